/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Any CUDA text is either refused in words, or becomes tokens whose brackets match. */

#include "fuzz-target.h"
#include "steps/kernel/cuda/hl-cuda.h"

static void
assert_balanced (const HlUnit *unit)
{
  int depth = 0;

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
  g_autoptr (GHashTable) hints = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (HlUnit) unit = NULL;
  g_autofree char *translation = NULL;

  /* An invented path must not lead out of the fuzzer's own folder. */
  if (strstr (text, "include") != NULL)
    return 0;
  unit = hl_unit_new ("k.cu", text, NULL, &error);
  if (unit == NULL || !hl_cuda_translate (unit, NULL, names, hints, &error))
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return 0;
    }
  assert_balanced (unit);
  translation = hl_cuda_format (unit);
  g_assert_true (g_utf8_validate (translation, -1, NULL));
  return 0;
}
