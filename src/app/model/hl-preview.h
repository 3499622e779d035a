/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-document.h"
#include "app/model/hl-preview-state.h"
#include "engine/hl-schedule.h"
#include "engine/hl-worker.h"

/* Keeps a picture of a document up to date, through the worker. It has no widgets.
 *
 * Properties, read-only:
 *   state (HlPreviewState)
 *   notices (string)  why a device was passed over, or that there is none; else empty
 *   grid (boolean)    see hl_preview_get_grid()
 *
 * Signals, without arguments unless they are given:
 *   frame             a new frame, or a new error, has arrived
 *   painted (double)  an edit has reached the screen, after so many ms
 *   devices-changed
 *   wish-changed      the device or the path that is asked for
 *   stage-changed     the stage that is shown, or the substitute
 *   speed-up-changed */
#define HL_TYPE_PREVIEW (hl_preview_get_type ())
G_DECLARE_FINAL_TYPE (HlPreview, hl_preview, HL, PREVIEW, GObject)

HlPreview *hl_preview_new (HlDocument *document);

HlDocument *hl_preview_get_document (HlPreview *self);
HlWorker *hl_preview_get_worker (HlPreview *self);

/* The document, the wish, the stage and the view as they are now, for a task of the worker. It
 * borrows its pointers, so pass it on at once. Its source is NULL until a picture is opened. */
HlRequest hl_preview_get_request (HlPreview *self);

/* Empty until the worker has found them. */
const HlDeviceInfo *hl_preview_get_devices (HlPreview *self, guint *count);
const char *hl_preview_get_notices (HlPreview *self);

/* @device is as hl_devices_open() takes it. */
void hl_preview_set_device (HlPreview *self, const char *device);
void hl_preview_set_path (HlPreview *self, HlPath path);

/* HL_STAGE_FINAL at first, and again after an edit that the stage would hide: an edit of a later
 * step, or one that removes, replaces or switches off the stage's own step. */
HlStageId hl_preview_get_stage (HlPreview *self);
void hl_preview_set_stage (HlPreview *self, HlStageId stage);

/* Shows @image, under the caption @title, in place of the document. NULL ends that, and so does
 * any edit or choice of a stage. */
void hl_preview_set_substitute (HlPreview *self, HlImage *image, const char *title);
HlImage *hl_preview_get_substitute (HlPreview *self);

/* Shows the result of @steps in place of the document's, and reports no times. NULL ends that. */
void hl_preview_set_trial (HlPreview *self, const HlRecipe *steps);

/* Shows the source for as long as a key is held, without forgetting the stage. */
void hl_preview_set_peeking (HlPreview *self, gboolean peeking);

/* What is shown, in words; NULL for the final result. */
char *hl_preview_describe (HlPreview *self);

/* For the canvas. */
void hl_preview_set_view (HlPreview *self, const HlView *view, gboolean with_original);
void hl_preview_mark_painted (HlPreview *self, double paint_ms);

/* Called when GTK is about to paint. It waits for a frame that is only a moment away. */
void hl_preview_catch_frame (HlPreview *self);

/* The canvas was hidden, which would add to the delay of the edits so far. Do not report it. */
void hl_preview_mark_unseen (HlPreview *self);

/* Whether a slider that is easier to set against a grid is being held. */
gboolean hl_preview_get_grid (HlPreview *self);
void hl_preview_set_grid (HlPreview *self, gboolean grid);

/* The last frame that has a picture, or NULL. Valid until the next "frame". */
const HlFrame *hl_preview_get_frame (HlPreview *self);

/* The last report about the document's own steps on this picture, or NULL. Valid until the next
 * "frame" or picture. */
const HlReport *hl_preview_get_report (HlPreview *self);

/* A copy whose times can be added and compared. They are @estimated (nullable) if those of a zoomed
 * view had to be scaled up: see hl_report_even_out(). There must be a report. */
HlReport *hl_preview_copy_even_report (HlPreview *self, gboolean *estimated);

/* An HlScheduled for each of the document's steps. It must have a picture. */
GArray *hl_preview_make_schedule (HlPreview *self);

/* Why the last request could not be shown, or NULL. */
const GError *hl_preview_get_error (HlPreview *self);

/* The place in the recipe of the step that caused that error, or -1. */
int hl_preview_get_failed_step (HlPreview *self);

/* Whether the state is EXACT or FAILED, so that the picture will not change by itself. */
gboolean hl_preview_is_settled (HlPreview *self);

/* NULL until it has been measured. */
const HlSpeedUp *hl_preview_get_speed_up (HlPreview *self);
