/* SPDX-License-Identifier: GPL-3.0-or-later */

/* CUDA's barrier does not wait for a thread that has returned, but OpenCL's must be reached by the
 * whole group. So a work-item that returns early jumps from barrier to barrier instead. That works
 * for the barriers that stand directly in the kernel's body. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

#define FLAG "halation_returned"

static void
insert_after (Node *node, Code code)
{
  code.last->next = node->next;
  node->next = code.first;
}

/* Each barrier that is a statement of @body itself and follows a `return`. */
static GPtrArray *
find_barriers (Code body)
{
  GPtrArray *found = g_ptr_array_new ();
  gboolean may_have_returned = FALSE;
  int depth = 0;

  for (Node *node = body.first; node != body.last; node = node->next)
    {
      depth += hl_token_is_among (&node->token, "{ (") - hl_token_is_among (&node->token, "} )");
      may_have_returned |= hl_token_equals (&node->token, "return");
      if (may_have_returned && depth == 1 && hl_token_is_among (&node->token, "; }")
          && hl_token_equals (&node->next->token, "barrier"))
        g_ptr_array_add (found, node->next);
    }
  return found;
}

/* Makes each `return;` from @node up to @barrier jump there, and makes whoever jumped return after
 * it. Returns the barrier's last node. */
static Node *
lead_to_barrier (Translator *self, Node *node, Node *barrier, const char *label)
{
  Node *previous = node, *end = barrier;

  for (; node != barrier; previous = node, node = node->next)
    if (hl_token_equals (&node->token, "return") && hl_token_equals (&node->next->token, ";"))
      {
        node->token.text = "goto";
        node->next->token.text = "}";
        node->next->token.after_space = TRUE;
        insert_after (previous, hl_cuda_write (self, &node->token, " { " FLAG " = true;"));
        insert_after (node, hl_cuda_write (self, &node->token, " @;", label));
      }
  insert_after (previous, hl_cuda_write (self, &barrier->token, " @:", label));
  barrier->token.after_space = TRUE;
  while (!hl_token_equals (&end->token, ";"))
    end = end->next;
  insert_after (end, hl_cuda_write (self, &end->token, " if (" FLAG ") return;"));
  return end;
}

void
hl_cuda_lead_returns_to_barriers (Translator *self, Code body)
{
  g_autoptr (GPtrArray) barriers = self->error == NULL ? find_barriers (body) : g_ptr_array_new ();
  Node *node = body.first;

  for (guint i = 0; i < barriers->len; i++)
    node = lead_to_barrier (self, node, barriers->pdata[i],
                            hl_cuda_print (self, "halation_barrier_%u", i + 1));
  if (barriers->len > 0)
    insert_after (body.first, hl_cuda_write (self, &body.first->token, " bool " FLAG " = false;"));
}
