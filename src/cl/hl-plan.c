/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-plan.h"

static void
clear_argument (gpointer data)
{
  g_clear_pointer (&((HlPlanArgument *) data)->content, g_bytes_unref);
}

HlPlan *
hl_plan_new (void)
{
  HlPlan *self = g_new0 (HlPlan, 1);

  self->arguments = g_array_new (FALSE, TRUE, sizeof (HlPlanArgument));
  g_array_set_clear_func (self->arguments, clear_argument);
  return self;
}

HlPlan *
hl_plan_copy (const HlPlan *self)
{
  HlPlan *copy = hl_plan_new ();

  copy->range = self->range;
  g_array_append_vals (copy->arguments, self->arguments->data, self->arguments->len);
  for (guint i = 0; i < copy->arguments->len; i++)
    if (hl_plan_get_argument (copy, i)->content != NULL)
      g_bytes_ref (hl_plan_get_argument (copy, i)->content);
  return copy;
}

int
hl_plan_find_result (const HlPlan *self)
{
  int found = -1;

  for (guint i = 0; i < self->arguments->len; i++)
    {
      const HlPlanArgument *argument = hl_plan_get_argument (self, i);

      if (argument->pixel_length > 0 && argument->is_written)
        return (int) i;
      if (argument->pixel_length > 0 && found < 0)
        found = (int) i;
    }
  return found;
}

void
hl_plan_free (HlPlan *self)
{
  g_array_unref (self->arguments);
  g_free (self);
}
