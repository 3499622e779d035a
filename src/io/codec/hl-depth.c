/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-depth.h"

#include "core/hl-error.h"

#include <glib/gi18n-lib.h>

static const struct
{
  HlDepth depth;
  const char *word;
} words[] = {
  { HL_DEPTH_SOURCE, "source" },
  { HL_DEPTH_8, "8" },
  { HL_DEPTH_16, "16" },
  { HL_DEPTH_FLOAT, "float" },
};

const char *
hl_depth_get_word (HlDepth depth)
{
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (words[i].depth == depth)
      return words[i].word;
  g_return_val_if_reached (NULL);
}

gboolean
hl_depth_parse (const char *word, HlDepth *depth, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (words[i].word, word) == 0)
      {
        *depth = words[i].depth;
        return TRUE;
      }
  return hl_fail (error, HL_ERROR_USAGE, _ ("--depth takes source, 8, 16 or float, not “%s”"),
                  word);
}

char *
hl_depth_describe (HlDepth depth)
{
  return g_strdup_printf (hl_depth_is_float (depth) ? _ ("%u-bit floats") : _ ("%u-bit integers"),
                          hl_depth_get_bits (depth));
}
