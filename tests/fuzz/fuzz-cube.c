/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Any text is either refused with its line, or gives tables that are safe to look colours up in. */

#include "fuzz-target.h"
#include "steps/photo/hl-cube.h"

#include <math.h>

static void
check_table (const HlCubeTable *table, int rows)
{
  g_assert_cmpint (table->size, !=, 1);
  for (int c = 0; c < 3; c++)
    g_assert_true (table->min[c] < table->max[c]
                   && isfinite ((float) table->size / (table->max[c] - table->min[c])));
  for (int i = 0; i < 3 * rows; i++)
    g_assert_true (isfinite (table->rgb[i]));
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *text = g_strndup ((const char *) data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (HlCube) cube = hl_cube_parse (text, &error);

  g_assert_true ((cube == NULL) != (error == NULL));
  if (cube == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      g_assert_true (g_str_has_prefix (error->message, "Line "));
      return 0;
    }
  g_assert_cmpint (cube->curves.size + cube->lattice.size, >, 0);
  check_table (&cube->curves, cube->curves.size);
  check_table (&cube->lattice, cube->lattice.size * cube->lattice.size * cube->lattice.size);
  return 0;
}
