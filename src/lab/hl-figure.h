/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-pipeline.h"
#include "engine/hl-view.h"
#include "io/hl-file.h"

#include <pango/pangocairo.h>

/* A step's input and its stages, side by side and each with its caption. It is reference-counted,
 * and belongs to the thread that renders it until that is done. */
typedef struct _HlFigure HlFigure;

/* The step is the one at @id or, if that has only a result, the last before it that has stages.
 * The tiles share @view's size, and each looks where @view does. @caption_height is in the view's
 * pixels. @colours is nullable. */
HlFigure *hl_figure_new (const HlRecipe *recipe,
                         HlStageId id,
                         HlSize source,
                         const HlView *view,
                         int caption_height,
                         HlColourTransform *colours);
HlFigure *hl_figure_ref (HlFigure *self);
void hl_figure_unref (HlFigure *self);

/* Renders one more tile. Returns whether there are more to do: never after an error. */
gboolean hl_figure_render_next (HlFigure *self, HlPipeline *pipeline, GError **error);

/* The tiles take no more than the view's size, and may take less. */
HlSize hl_figure_get_size (const HlFigure *self);

/* The captions, with commas between them. */
char *hl_figure_describe (const HlFigure *self);

/* The captions get the colour of @cr's source. */
void hl_figure_draw (const HlFigure *self, cairo_t *cr);

/* As a PNG, in black on white. */
gboolean hl_figure_save (const HlFigure *self,
                         const char *path,
                         HlBackup backup,
                         GStrvBuilder *remarks,
                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlFigure, hl_figure_unref)
