/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "bench-support.h"

#include "core/hl-stats.h"
#include "engine/hl-recipe-text.h"
#include "io/hl-load.h"

#define MIN_RUNS 3
#define MAX_RUNS 30
#define ENOUGH_MS 500

double
bench_time (double (*job) (gpointer data), gpointer data)
{
  double times[MAX_RUNS];
  double spent = 0;
  gsize runs = 0;

  job (data);
  for (; runs < MIN_RUNS || (runs < MAX_RUNS && spent < ENOUGH_MS); runs++)
    {
      double started = hl_now_ms ();
      double own = job (data);

      times[runs] = own > 0 ? own : hl_now_ms () - started;
      spent += times[runs];
    }
  return hl_stats_of (times, runs).median;
}

void
bench_check (const GError *error)
{
  if (error == NULL)
    return;
  g_printerr ("%s\n", error->message);
  exit (EXIT_FAILURE);
}

HlImage *
bench_load (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HlPicture) picture = hl_load_file (path, NULL, &error);

  bench_check (error);
  return hl_image_ref (picture->image);
}

HlRecipe *
bench_parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  HlRecipe *recipe = hl_recipe_from_text (text, -1, NULL, &error);

  bench_check (error);
  return recipe;
}

HlTarget
bench_open (HlDevices *devices, const char *device)
{
  g_autoptr (GError) error = NULL;
  HlTarget target = { hl_devices_open (devices, device, NULL, &error), HL_PATH_TUNED };

  bench_check (error);
  return target;
}

double
bench_get (const HlRecipe *recipe, const char *name)
{
  const HlStep *step = hl_recipe_get (recipe, 0);

  return hl_step_get_number (step, hl_step_find_param (step, name));
}

gboolean
bench_is (const HlRecipe *recipe, const char *step)
{
  return g_str_equal (hl_recipe_get (recipe, 0)->type->name, step);
}
