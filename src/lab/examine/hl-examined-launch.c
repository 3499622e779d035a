/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/examine/hl-examined-launch.h"

#include "cl/hl-program.h"
#include "lab/examine/hl-slips.h"
#include "steps/kernel/hl-signature.h"

HlListing *
hl_watched_launch_list (const HlWatchedLaunch *launch, const HlStep *step, const char **kernel)
{
  HlListing *listing = hl_listing_new ();
  g_autofree char *prelude = NULL;
  g_autofree char *source = NULL;
  g_autofree char *name = NULL;

  if (launch->program == NULL)
    {
      const HlUserFile *file = hl_signature_of (step)->file;

      *kernel = file->kernel->name->text;
      listing->is_from_cuda = file->plain->is_from_cuda;
      g_string_assign (listing->text, file->plain->text->str);
      g_array_append_vals (listing->places, file->plain->places->data, file->plain->places->len);
      return listing;
    }
  prelude = hl_program_get_prelude (launch->program);
  source = hl_program_get_source (launch->program);
  name = g_path_get_basename (launch->program);
  *kernel = launch->kernel;
  hl_listing_add_text (listing, prelude);
  hl_listing_add_file (listing, name, source);
  return listing;
}

HlExaminedLaunch *
hl_examined_launch_new (const HlWatchedLaunch *launch, const HlStep *step)
{
  HlExaminedLaunch *self = g_new (HlExaminedLaunch, 1);
  const int result = hl_plan_find_result (launch->plan);
  const char *kernel;
  g_autoptr (HlListing) listing = hl_watched_launch_list (launch, step, &kernel);
  g_autoptr (GError) error = NULL;

  *self = (HlExaminedLaunch){
    .step = launch->step,
    .kernel = g_intern_string (launch->kernel),
    .program = launch->program,
    .stage = g_intern_string (launch->stage),
    .range = launch->plan->range,
    .size = result >= 0 ? hl_plan_get_argument (launch->plan, (guint) result)->size : (HlSize){ 0 },
    .findings = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_finding_unref),
    .observer = hl_observer_new (listing, kernel, launch->plan, &error),
  };
  if (error != NULL)
    self->gap = g_strdup (error->message);
  if (launch->program == NULL)
    hl_slips_find (hl_signature_of (step)->file, launch->warnings, self->findings);
  for (guint i = 0; i < self->findings->len; i++)
    ((HlFinding *) self->findings->pdata[i])->step = self->step;
  return self;
}

void
hl_examined_launch_free (HlExaminedLaunch *self)
{
  g_ptr_array_unref (self->findings);
  g_clear_pointer (&self->observer, hl_observer_unref);
  g_clear_pointer (&self->observation, hl_observation_free);
  g_clear_pointer (&self->trace, hl_group_trace_free);
  g_free (self->gap);
  g_free (self);
}

gboolean
hl_examined_launch_observe (HlExaminedLaunch *self,
                            gint64 budget,
                            GCancellable *cancellable,
                            GError **error)
{
  if (self->observer == NULL)
    return TRUE;
  if ((self->observation = hl_observer_run (self->observer, budget, cancellable, error)) == NULL)
    return FALSE;
  self->gap = g_strdup (self->observation->gap);
  for (guint i = 0; i < self->observation->findings->len; i++)
    {
      HlFinding *finding = self->observation->findings->pdata[i];

      finding->step = self->step;
      g_ptr_array_add (self->findings, hl_finding_ref (finding));
    }
  return TRUE;
}

void
hl_examined_launch_let_go (HlExaminedLaunch *self)
{
  g_clear_pointer (&self->observer, hl_observer_unref);
  if (self->observation != NULL)
    {
      g_clear_pointer (&self->observation->writers, g_free);
      g_clear_pointer (&self->observation->contents, g_ptr_array_unref);
    }
  for (guint i = 0; i < self->findings->len; i++)
    g_clear_pointer (&((HlFinding *) self->findings->pdata[i])->pixels, g_free);
}
