/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/causes/hl-cause.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *name, *title;
} words[HL_N_CAUSES] = {
  { "red-blue-swapped", N_ ("Red and blue swapped") },
  { "wrong-weights", N_ ("Other luminance weights") },
  { "shifted", N_ ("Shifted") },
  { "upside-down", N_ ("Flipped wrongly") },
  { "one-pass", N_ ("A pass went astray") },
  { "gain", N_ ("Too bright or too dark") },
  { "linear-sampler", N_ ("Linear sampler") },
  { "grey-glow", N_ ("Grey glow") },
  { "threshold-scale", N_ ("All pixels pass, or none") },
  { "overflow", N_ ("Overflow") },
  { "sheared", N_ ("Wrong row stride") },
  { "unwritten", N_ ("Black or unwritten") },
  { "wrong-filter", N_ ("Another filter") },
  { "wrong-channels", N_ ("Channels mixed up") },
  { "wrong-threshold", N_ ("Another threshold") },
  { "threshold-inverted", N_ ("Threshold inverted") },
  { "turned", N_ ("Turned or mirrored") },
  { "wrong-sampling", N_ ("Other sampling") },
  { "unchanged", N_ ("The input, unchanged") },
  { "wrong-stage", N_ ("Another stage’s image") },
  { "tile-seams", N_ ("Seams between tiles") },
  { "alpha", N_ ("Alpha only") },
  { "one-colour", N_ ("One colour") },
  { "inherited", N_ ("Follows from a wrong image") },
  { "border", N_ ("Another border") },
};

GStrv
hl_causes_get_names (guint causes)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; i < HL_N_CAUSES; i++)
    if (causes & (1U << i))
      g_strv_builder_add (builder, words[i].name);
  return g_strv_builder_end (builder);
}

const char *
hl_cause_get_title (HlCause cause)
{
  return _ (words[g_bit_nth_lsf (cause, -1)].title);
}

char *
hl_causes_describe (guint causes)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < HL_N_CAUSES; i++)
    if (causes & (1U << i))
      g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "", _ (words[i].title));
  return g_string_free (text, FALSE);
}
