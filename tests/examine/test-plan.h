/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/observer/hl-observer.h"

/* The observer for a kernel with @body, from line 1 on, or NULL with @error. It runs on 32 × 8
 * pixels in groups of 32 × 2, and may use what the head below declares. */
static inline HlObserver *
test_observer_new (const char *body, GError **error)
{
  enum
  {
    WIDTH = 32,
    HEIGHT = 8,
    LENGTH = 4 * WIDTH * HEIGHT
  };
  static const char head[] =
      "kernel void k (global const uchar4 *in, global float *out, read_only image2d_t picture, "
      "global int *bins) {"
      "const int x = get_global_id (0), y = get_global_id (1), i = y * 32 + x, own = i % 64;"
      "const int2 at = (int2) (x, y); local int tile[64];";
  g_autoptr (HlListing) listing = hl_listing_new ();
  g_autoptr (HlPlan) plan = hl_plan_new ();
  guint8 pixels[LENGTH];

  for (gsize i = 0; i < LENGTH; i++)
    pixels[i] = (guint8) (i / 4);
  plan->range = (HlRange){ 2, { WIDTH, HEIGHT, 1 }, { WIDTH, 2, 1 } };
  g_array_append_vals (
      plan->arguments,
      (const HlPlanArgument[]){
          { HL_PLAN_BUFFER, LENGTH, { WIDTH, HEIGHT }, 4, .content = g_bytes_new (pixels, LENGTH) },
          { HL_PLAN_BUFFER, LENGTH, { WIDTH, HEIGHT }, 4, 3, .is_written = TRUE },
          { HL_PLAN_IMAGE, LENGTH, { WIDTH, HEIGHT }, 4, .content = g_bytes_new (pixels, LENGTH) },
          { HL_PLAN_BUFFER, 16 * sizeof (gint32), .is_written = TRUE },
      },
      4);
  hl_listing_add_text (listing, head);
  hl_listing_add_file (listing, "k.cl", body);
  hl_listing_add_text (listing, "}");
  return hl_observer_new (listing, "k", plan, error);
}
