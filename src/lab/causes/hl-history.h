/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-pipeline.h"
#include "lab/causes/hl-model.h"

/* One picture on the way to the expected one. */
typedef struct
{
  HlImage *image;
  char *title; /* translated */
  HlStageId id;

  /* Each is NULL where no model fits. */
  HlModel *from_previous; /* makes it from the picture before */
  HlModel *to_last;       /* makes the expected picture from it */
} HlHistoryEntry;

/* How the expected picture came about: the source, the last few stages, and a model of each step
 * between them. The models are fitted to the pictures, so a user's kernel gets one like any other
 * step. It never changes once it is made, and any thread may read it. */
typedef struct _HlHistory HlHistory;

/* Renders the stages of @recipe up to @stage, on the thread of @pipeline. */
HlHistory *hl_history_new (HlPipeline *pipeline,
                           const HlRecipe *recipe,
                           HlStageId stage,
                           GCancellable *cancellable,
                           GError **error);

/* What @self would be if the entry @index were @image, made by @model. The later pictures are
 * rendered by their models; NULL, and no error, if one has none. */
HlHistory *hl_history_branch (const HlHistory *self,
                              guint index,
                              HlImage *image,
                              const HlModel *model,
                              GError **error);

HlHistory *hl_history_ref (HlHistory *self);
void hl_history_unref (HlHistory *self);

/* The source is the first, and the expected picture the last. */
guint hl_history_get_length (const HlHistory *self);
const HlHistoryEntry *hl_history_get (const HlHistory *self, guint index);
const HlHistoryEntry *hl_history_get_last (const HlHistory *self);

/* The entries' pictures are of bytes. This is the last of them with any depth that it had. */
HlImage *hl_history_get_unrounded (const HlHistory *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlHistory, hl_history_unref)
