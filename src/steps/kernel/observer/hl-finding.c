/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/observer/hl-finding.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *name, *title;
} kinds[] = {
  [HL_FINDING_OUT_OF_BOUNDS] = { "out-of-bounds", N_ ("Out of bounds") },
  [HL_FINDING_UNWRITTEN] = { "unwritten", N_ ("Unwritten pixels") },
  [HL_FINDING_RACE] = { "race", N_ ("Race") },
  [HL_FINDING_DIVERGENT_BARRIER] = { "divergent-barrier", N_ ("Divergent barrier") },
  [HL_FINDING_UNINITIALISED] = { "uninitialised", N_ ("Unset value") },
  [HL_FINDING_SAMPLER] = { "sampler", N_ ("Undefined read") },
  [HL_FINDING_NOT_A_NUMBER] = { "not-a-number", N_ ("Not a number") },
  [HL_FINDING_WARNING] = { "warning", N_ ("Warning") },
};

HlFinding *
hl_finding_new (HlFindingKind kind, HlPlace place)
{
  HlFinding *self = g_atomic_rc_box_new (HlFinding);

  *self = (HlFinding){ kind, .place = place };
  return self;
}

HlFinding *
hl_finding_ref (HlFinding *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_finding (gpointer data)
{
  g_free (((HlFinding *) data)->message);
  g_free (((HlFinding *) data)->pixels);
}

void
hl_finding_unref (HlFinding *self)
{
  g_atomic_rc_box_release_full (self, clear_finding);
}

void
hl_finding_add_pixel (HlFinding *self, gsize index)
{
  if (self->pixels == NULL)
    self->pixels = g_malloc0 (hl_size_area (self->size) / 8 + 1);
  self->pixels[index / 8] |= (guint8) (1U << index % 8);
}

const char *
hl_finding_kind_get_name (HlFindingKind kind)
{
  return kinds[kind].name;
}

const char *
hl_finding_kind_get_title (HlFindingKind kind)
{
  return _ (kinds[kind].title);
}
