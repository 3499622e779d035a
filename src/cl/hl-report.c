/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-report.h"

#include "core/hl-text.h"

#include <glib/gi18n-lib.h>

#define MIN_SCALED_SHARE 0.05

static const char *const path_names[] = { "reference", "textbook", "tuned", NULL };

HlReport *
hl_report_new (void)
{
  HlReport *self = g_new0 (HlReport, 1);

  self->timings = g_array_new (FALSE, FALSE, sizeof (HlTiming));
  self->notes = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_notes_unref);
  return self;
}

HlReport *
hl_report_copy (const HlReport *self)
{
  HlReport *copy = g_memdup2 (self, sizeof *self);

  copy->timings = g_array_copy (self->timings);
  copy->notes = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_notes_unref);
  for (guint i = 0; i < self->notes->len; i++)
    g_ptr_array_add (copy->notes, hl_notes_ref (self->notes->pdata[i]));
  return copy;
}

void
hl_report_free (HlReport *self)
{
  g_array_unref (self->timings);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

double
hl_report_get_kernel_ms (const HlReport *self)
{
  double sum = 0;

  for (guint i = 0; i < self->timings->len; i++)
    {
      const HlTiming *timing = &g_array_index (self->timings, HlTiming, i);

      if (!timing->cached && timing->step >= 0)
        sum += timing->ms;
    }
  return sum;
}

double
hl_report_get_total_ms (const HlReport *self)
{
  double sum = 0;

  for (guint i = 0; i < self->timings->len; i++)
    if (g_array_index (self->timings, HlTiming, i).step >= 0)
      sum += g_array_index (self->timings, HlTiming, i).ms;
  return sum;
}

double
hl_report_get_frame_ms (const HlReport *self)
{
  double sum = 0;

  for (guint i = 0; i < self->timings->len; i++)
    sum += g_array_index (self->timings, HlTiming, i).ms;
  return sum;
}

gboolean
hl_report_even_out (HlReport *self)
{
  gboolean has_whole = FALSE, scaled = FALSE;

  for (guint i = 0; i < self->timings->len; i++)
    has_whole |= g_array_index (self->timings, HlTiming, i).share == 1;
  for (guint i = 0; has_whole && i < self->timings->len; i++)
    {
      HlTiming *timing = &g_array_index (self->timings, HlTiming, i);

      if (timing->share >= MIN_SCALED_SHARE && timing->share < 1)
        {
          timing->ms /= timing->share;
          timing->share = 1;
          scaled = TRUE;
        }
    }
  return scaled;
}

GStrv
hl_report_list_remarks (const HlReport *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; i < self->notes->len; i++)
    {
      const GArray *remarks = ((const HlNotes *) self->notes->pdata[i])->remarks;

      for (guint k = 0; k < remarks->len; k++)
        {
          g_autofree char *text =
              hl_step_remark_to_string (&g_array_index (remarks, HlStepRemark, k));

          g_strv_builder_add (builder, text);
        }
    }
  return g_strv_builder_end (builder);
}

const char *
hl_path_get_name (HlPath path)
{
  return path_names[path];
}

const char *
hl_path_get_title (HlPath path)
{
  static const char *const titles[] = { N_ ("Reference"), N_ ("Textbook"), N_ ("Tuned") };

  return _ (titles[path]);
}

const char *
hl_storage_get_name (HlStorage storage)
{
  static const char *const names[] = { "host", "buffers", "images" };

  return names[storage];
}

const char *
hl_storage_get_title (HlStorage storage)
{
  static const char *const titles[] = { N_ ("host memory"), N_ ("buffers"), N_ ("image objects") };

  return _ (titles[storage]);
}

gboolean
hl_path_parse (const char *name, HlPath *path, GError **error)
{
  for (*path = 0; *path < HL_N_PATHS; (*path)++)
    if (hl_text_same_name (name, path_names[*path]))
      return TRUE;
  return hl_fail (error, HL_ERROR_USAGE,
                  _ ("“%s” is not a path: give reference, textbook or tuned"), name);
}
