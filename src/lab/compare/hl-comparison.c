/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/compare/hl-comparison.h"

#include <glib/gi18n-lib.h>

HlComparison *
hl_comparison_new (HlImage *found,
                   const HlHistory *expected,
                   int tolerance,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (HlComparison) self = g_new0 (HlComparison, 1);

  self->found = hl_image_ref (found);
  self->expected = hl_image_ref (hl_history_get_last (expected)->image);
  self->tolerance.levels = tolerance;
  self->same_size = hl_size_equal (hl_image_get_size (found), hl_image_get_size (self->expected));
  if (self->same_size)
    hl_difference_init (&self->difference, found, self->expected, self->tolerance);
  self->same = self->same_size && self->difference.n_differing == 0;
  if (!self->same)
    hl_diagnosis_init (&self->diagnosis,
                       &(HlSymptoms){
                           .found = found,
                           .history = expected,
                           .difference = self->same_size ? &self->difference : NULL,
                           .tolerance = self->tolerance,
                           .cancellable = cancellable,
                       });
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
    return g_strdup (_ ("Every pixel is the same."));
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "No pixel differs by more than %d level.",
                                       "No pixel differs by more than %d levels.",
                                       (gulong) max_error),
                          max_error);
}
