/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-launch-plan.h"

static HlPlanArgument
describe (const HlArg *arg)
{
  HlPlanArgument argument = { arg->kind == HL_ARG_VALUE ? HL_PLAN_VALUE : HL_PLAN_BUFFER,
                              arg->size };
  const gboolean has_floats =
      arg->surface != NULL && hl_surface_get_pixel_type (arg->surface) == HL_PIXELS_FLOATS;

  argument.is_written = arg->kind == HL_ARG_SCRATCH || arg->kind >= HL_ARG_WRITE;
  if (arg->data != NULL)
    argument.content = g_bytes_new (arg->data, arg->size);
  if (arg->surface == NULL)
    return argument;
  argument.kind = arg->storage == HL_STORAGE_IMAGES ? HL_PLAN_IMAGE : HL_PLAN_BUFFER;
  argument.size = hl_surface_get_size (arg->surface);
  argument.texel = has_floats ? HL_TEXEL_FLOAT : HL_TEXEL_UNORM8;
  argument.pixel_length = 4 * (has_floats ? sizeof (float) : 1);
  argument.length = hl_size_area (argument.size) * argument.pixel_length;
  return argument;
}

HlPlan *
hl_launch_to_plan (const HlLaunch *launch, const HlTiming *timing)
{
  HlPlan *plan = hl_plan_new ();

  plan->range = (HlRange){
    timing->dimensions,
    { (gsize) timing->global.width, (gsize) timing->global.height, 1 },
    { (gsize) timing->local.width, (gsize) timing->local.height, 1 },
  };
  for (guint i = 0; i < HL_MAX_ARGS && launch->args[i].kind != HL_ARG_END; i++)
    g_array_append_vals (plan->arguments, (HlPlanArgument[]){ describe (&launch->args[i]) }, 1);
  return plan;
}

static gboolean
fetch (HlRun *run, HlSurface *surface, HlPlanArgument *argument, GError **error)
{
  HlImage *image = hl_surface_read (surface, run, error);

  if (image == NULL)
    return FALSE;
  argument->content = g_bytes_new_with_free_func (
      image->pixels, argument->length, (GDestroyNotify) hl_image_unref, hl_image_ref (image));
  return TRUE;
}

gboolean
hl_launch_show (HlRun *run, const HlLaunch *launch, const HlTiming *timing, GError **error)
{
  const HlWatcher *watcher = hl_run_get_watcher (run);
  g_autoptr (HlPlan) plan = NULL;

  if (watcher == NULL)
    return TRUE;
  plan = hl_launch_to_plan (launch, timing);
  for (guint i = 0; i < plan->arguments->len; i++)
    if (launch->args[i].kind == HL_ARG_READ
        && !fetch (run, launch->args[i].surface, hl_plan_get_argument (plan, i), error))
      return FALSE;
  return watcher->watch (&(HlWatchedLaunch){ hl_run_get_step (run), launch->program, launch->kernel,
                                             NULL, plan, launch->stage },
                         watcher->data, error);
}
