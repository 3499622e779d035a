/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/compare/hl-comparison.h"

#include <glib/gi18n-lib.h>

static gboolean
is_deep (const HlComparison *self)
{
  return self->found->type == HL_PIXELS_FLOATS || self->expected->type == HL_PIXELS_FLOATS;
}

/* Causes are looked for in 8 bits, where a difference in light above white has none. */
static gboolean
diagnose (HlComparison *self, const HlHistory *expected, GCancellable *cancellable, GError **error)
{
  g_autoptr (HlImage) found = hl_image_convert (self->found, HL_PIXELS_BYTES, error);
  g_auto (HlDifference) rounded = { 0 };
  const HlDifference *difference = self->same_size ? &self->difference : NULL;

  if (found == NULL)
    return FALSE;
  if (self->same_size && is_deep (self))
    {
      hl_difference_init (&rounded, found, hl_history_get_last (expected)->image, self->tolerance);
      difference = &rounded;
    }
  if (difference == NULL || difference->n_differing > 0)
    hl_diagnosis_init (&self->diagnosis, &(HlSymptoms){
                                             .found = found,
                                             .history = expected,
                                             .difference = difference,
                                             .tolerance = self->tolerance,
                                             .cancellable = cancellable,
                                         });
  return TRUE;
}

HlComparison *
hl_comparison_new (HlImage *found,
                   const HlHistory *expected,
                   int tolerance,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (HlComparison) self = g_new0 (HlComparison, 1);

  self->found = hl_image_ref (found);
  self->expected = hl_image_ref (hl_history_get_unrounded (expected));
  self->tolerance.levels = tolerance;
  self->same_size = hl_size_equal (hl_image_get_size (found), hl_image_get_size (self->expected));
  if (self->same_size)
    hl_difference_init (&self->difference, found, self->expected, self->tolerance);
  self->same = self->same_size && self->difference.n_differing == 0;
  if (!self->same && !diagnose (self, expected, cancellable, error))
    return NULL;
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&self);
}

void
hl_comparison_free (HlComparison *self)
{
  hl_diagnosis_clear (&self->diagnosis);
  hl_difference_clear (&self->difference);
  hl_image_unref (self->found);
  hl_image_unref (self->expected);
  g_free (self);
}

HlImage *
hl_comparison_draw (const HlComparison *self, GError **error)
{
  g_return_val_if_fail (self->same_size, NULL);

  return hl_difference_draw (&self->difference, self->found, self->expected, self->tolerance,
                             error);
}

char *
hl_comparison_describe (const HlComparison *self)
{
  int max_error = self->difference.max_error;

  if (!self->same_size)
    return g_strdup_printf (_ ("It has %d × %d pixels, and should have %d × %d."),
                            self->found->width, self->found->height, self->expected->width,
                            self->expected->height);
  if (!self->same)
    return hl_difference_describe (&self->difference);
  if (max_error == 0)
    return g_strdup (is_deep (self) ? _ ("No pixel differs by as much as half a level.")
                                    : _ ("Every pixel is the same."));
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "No pixel differs by more than %d level.",
                                       "No pixel differs by more than %d levels.",
                                       (gulong) max_error),
                          max_error);
}
