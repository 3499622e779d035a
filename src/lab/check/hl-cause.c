/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/check/hl-cause.h"

static const char *const names[HL_N_CAUSES] = {
  "red-blue-swapped", "wrong-weights", "shifted",         "upside-down", "one-pass", "gain",
  "linear-sampler",   "grey-glow",     "threshold-scale", "overflow",    "sheared",  "unwritten",
  "inherited",        "border",
};

GStrv
hl_causes_get_names (guint causes)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; i < HL_N_CAUSES; i++)
    if (causes & (1U << i))
      g_strv_builder_add (builder, names[i]);
  return g_strv_builder_end (builder);
}
