/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Any text is either refused in words, or is a recipe that prints and reads back as itself. */

#include "engine/hl-recipe-text.h"
#include "fuzz-target.h"

/* A recipe reads the kernel file that it names, and an invented path must not lead out of the
 * fuzzer's own folder. */
static gboolean
may_leave_folder (const uint8_t *data, size_t size)
{
  return memchr (data, '/', size) != NULL;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HlRecipe) recipe = NULL;
  g_autoptr (HlRecipe) again = NULL;
  g_autofree char *text = NULL;

  if (may_leave_folder (data, size))
    return 0;
  recipe = hl_recipe_from_text ((const char *) data, (gssize) size, NULL, &error);
  g_assert_true ((recipe == NULL) != (error == NULL));
  if (recipe == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return 0;
    }
  text = hl_recipe_to_text (recipe, NULL);
  again = hl_recipe_from_text (text, -1, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (hl_recipe_equal (recipe, again));
  return 0;
}
