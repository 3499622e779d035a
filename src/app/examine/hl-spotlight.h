/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/examine/hl-footprint.h"
#include "app/examine/hl-group-map.h"
#include "app/model/hl-examiner.h"

typedef enum
{
  HL_SHOW_GROUPS,
  HL_SHOW_READS,
  HL_SHOW_WARP,
  HL_SHOW_REPLAY,
  HL_SHOW_FINDINGS,
} HlShowMode;

#define HL_N_SHOW_MODES 5

static inline gboolean
hl_show_mode_has_item (HlShowMode mode)
{
  return mode == HL_SHOW_GROUPS || mode == HL_SHOW_READS || mode == HL_SHOW_WARP;
}

typedef struct
{
  gboolean is_open; /* if not, only findings are shown: the editor's */
  HlShowMode mode;
  int step;
  gboolean shows_input, step_fails;

  guint launch_index;
  const HlExaminedLaunch *launch; /* NULL until the step has been examined */
  gboolean has_marks;             /* one of its findings has pixels */
  HlGroupMap map;
  guint serial; /* changes with the launch and its map */

  HlPixelPosition pixel; /* of the launch's picture */
  gboolean is_pinned;    /* it does not follow the pointer */
  gboolean is_tracing;
  HlFootprint *footprint; /* of the last pixel that was traced, or NULL */
  guint access_index;
  HlWarpAccess *access; /* there whenever the footprint is */

  double progress; /* of the replay, in 0 … 1 */
  gboolean is_playing;
  guint32 seed;
} HlSpotlightState;

/* The part of an examination that is being looked at. While it is open, the examined step and the
 * preview's stage follow each other. It has no widgets.
 *
 * Signals:
 *   changed          anything in its state
 *   reveal (double)  its pixel should come into view, at that zoom unless it is negative */
#define HL_TYPE_SPOTLIGHT (hl_spotlight_get_type ())
G_DECLARE_FINAL_TYPE (HlSpotlight, hl_spotlight, HL, SPOTLIGHT, GObject)

#define HL_SAME_ZOOM (-1.0)

HlSpotlight *hl_spotlight_new (HlPreview *preview, HlExaminer *examiner);

const HlSpotlightState *hl_spotlight_get_state (HlSpotlight *self);

/* Whether the launch can be drawn on the preview's picture: it is up to date, and their pixels lie
 * in the same places. So nothing is drawn, and nothing slowed, while a slider moves. */
gboolean hl_spotlight_fits_picture (HlSpotlight *self);

void hl_spotlight_set_open (HlSpotlight *self, gboolean open);
void hl_spotlight_set_mode (HlSpotlight *self, HlShowMode mode);
void hl_spotlight_set_step (HlSpotlight *self, int step);
void hl_spotlight_set_shows_input (HlSpotlight *self, gboolean shows_input);

/* What is out of range becomes the nearest, once the step has been examined. */
void hl_spotlight_set_launch (HlSpotlight *self, guint index);
void hl_spotlight_set_pixel (HlSpotlight *self, HlPixelPosition pixel, gboolean pinned);
void hl_spotlight_set_access (HlSpotlight *self, guint index);

/* Emits "reveal", once the step has been examined. */
void hl_spotlight_reveal (HlSpotlight *self, double zoom);

/* Chooses a finding that has a pixel within @reach of @pixel, or none. */
void hl_spotlight_choose_finding_near (HlSpotlight *self, HlPixelPosition pixel, int reach);

/* Playing on from the end starts again, in another order. */
void hl_spotlight_set_playing (HlSpotlight *self, gboolean playing);
void hl_spotlight_set_progress (HlSpotlight *self, double progress);
