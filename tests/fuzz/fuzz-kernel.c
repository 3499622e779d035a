/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Any text, OpenCL or CUDA, is either refused in words, or becomes a step with a program to build.
 */

#include "fuzz-target.h"
#include "steps/kernel/cuda/hl-cuda.h"
#include "steps/kernel/hl-kernel.h"
#include "steps/kernel/hl-signature.h"

static void
check_translation (const HlUnit *unit)
{
  g_autofree char *text = hl_cuda_format (unit);
  int depth = 0;

  g_assert_true (g_utf8_validate (text, -1, NULL));
  for (guint i = 0; i < unit->tokens->len; i++)
    {
      const HlToken *token = &g_array_index (unit->tokens, HlToken, i);

      g_assert_nonnull (token->place.file);
      depth += hl_token_is_among (token, "( [ {") - hl_token_is_among (token, ") ] }");
      g_assert_cmpint (depth, >=, 0);
    }
  g_assert_cmpint (depth, ==, 0);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *text = g_strndup (size > 0 ? (const char *) data : "", size);
  g_autoptr (GError) error = NULL;
  g_auto (HlStep) step = { 0 };
  const HlUserFile *file;

  /* An invented path must not lead out of the fuzzer's own folder. */
  if (strstr (text, "include") != NULL)
    return 0;
  hl_step_init (&step, &hl_step_kernel);
  if (!hl_step_set_file (&step, "k.cl", text, &error))
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return 0;
    }
  file = hl_signature_of (&step)->file;
  g_assert_cmpuint (file->plain->text->len, >, 0);

  if (file->unit->language == HL_LANGUAGE_CUDA)
    check_translation (file->unit);
  return 0;
}
