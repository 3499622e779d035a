/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-pipeline.h"
#include "support/test-images.h"

/* The machine's default device, which every test shares. A machine without one fails. */
HlTarget test_target (HlPath path);

/* The same device as the tuned path sees it if it is of @type, and has no more than these limits;
 * 0 leaves one as it is. It belongs to @devices, which is new. */
HlTarget test_target_like (HlDevices *devices,
                           HlPath path,
                           HlDeviceType type,
                           int max_group,
                           int local_memory,
                           int max_image_side);

/* A test that is given an HlPath. */
typedef struct
{
  const char *name;
  GTestDataFunc run;
} TestOnPaths;

/* Adds each of @tests, which end with an empty one, once for each path. */
void test_add_on_paths (const TestOnPaths *tests);

const HlStepType *test_find_type (const char *name);

/* The examples of @type. For `lut`, they name tables that last as long as the program. */
const HlExample *test_list_examples (const HlStepType *type);

HlRecipe *test_recipe (const char *text);

/* The final result of the recipe @text. */
HlImage *test_render (HlTarget target, HlImage *source, const char *text);

/* The same as a new variable, in a test that is given a `path`. */
#define RENDER(name, source, text)                                                                 \
  g_autoptr (HlImage) (name) = test_render (test_target (GPOINTER_TO_UINT (path)), (source), (text))

/* What @query asks of the final result of the recipe @text. */
HlImage *test_ask (HlPipeline *pipeline, const char *text, HlQuery query);

#define TEST_DEEP_TOLERANCE 0.05

/* In levels: how far a deep result of @type may be off on @target, where bytes may be off by
 * @tolerance. */
double test_get_deep_tolerance (HlTarget target, const HlStepType *type, int tolerance);
