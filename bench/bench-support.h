/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-pipeline.h"

/* What the benchmark's programs share. They are tools: any fault ends them. */

/* Runs @job until its time is known, and returns the median in milliseconds. @job returns its own
 * time, or 0 to be timed by the wall clock. */
double bench_time (double (*job) (gpointer data), gpointer data);

void bench_check (const GError *error);
HlImage *bench_load (const char *path);
HlRecipe *bench_parse (const char *text);
HlTarget bench_open (HlDevices *devices, const char *device);

/* A parameter of the recipe's first step. */
double bench_get (const HlRecipe *recipe, const char *name);
gboolean bench_is (const HlRecipe *recipe, const char *step);
