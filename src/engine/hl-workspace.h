/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-pipeline.h"

/* What a task may use while it runs on the worker's thread. */
typedef struct
{
  HlDevices *devices;
  HlTarget target; /* for the task's request */
  HlImage *source; /* that request's */
  const HlRecipe *recipe;
  HlPipeline *pipeline; /* for that source and target, shared with the frames */
} HlWorkspace;

/* One slice of a task. Frames are served between slices, so keep each short. It ends the task by
 * returning a result through @task, and then returns G_SOURCE_REMOVE; G_SOURCE_CONTINUE asks for
 * another slice. */
typedef gboolean (*HlTaskFunc) (GTask *task, const HlWorkspace *workspace, gpointer data);
