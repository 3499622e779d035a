/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"

/* A parameter that a scene shows. */
typedef struct
{
  guint step;
  const char *name; /* interned */
} HlSlider;

typedef enum
{
  HL_PANEL_NONE,
  HL_PANEL_STAGES,
  HL_PANEL_SIDE_BY_SIDE,
  HL_PANEL_SPLIT,
  HL_PANEL_INSPECTOR,
  HL_PANEL_SOURCE,
  HL_PANEL_SOURCE_WITH_C,
  HL_PANEL_TUNED_SOURCE,
  HL_PANEL_EDITOR,
  HL_PANEL_EXAMINE,
  HL_PANEL_COMPARE,
  HL_PANEL_PROFILE,
  HL_PANEL_HOST_CODE,
} HlPanel;

/* A state of the window, with words for the audience. It owns all that it points to. */
typedef struct
{
  char *title, *caption;
  char *picture; /* its absolute path; NULL for the one that is open */
  HlRecipe *recipe;
  HlPath path;
  HlStageId stage;
  HlPanel panel;
  double zoom;         /* 0 fits the picture */
  double at_x, at_y;   /* the point of interest, as 0..1 of the picture */
  GArray *sliders;     /* of HlSlider; NULL for each step's main one */
  GStrv highlight;     /* phrases whose lines of code are marked, or NULL */
  const char *overlay; /* what Examine draws; static, or NULL */
  HlRecipe *compared;  /* the steps to compare with, or NULL */
  char *sweep;         /* as the command line's words, or NULL */
  char *problem;       /* why it cannot be shown, or NULL. With one, it has no steps and no panel */
} HlScene;

/* One that shows the picture as it is. */
HlScene *hl_scene_new (const char *title);
void hl_scene_free (HlScene *self);

/* The names of its keys in a file, in the order in which to set them; NULL past the last. */
const char *hl_scene_get_key (guint index);

/* Files are named from @folder on. A kernel's is read, but not run. */
gboolean
hl_scene_set (HlScene *self, guint key, const char *text, const char *folder, GError **error);

/* The text that hl_scene_set() takes, or NULL for a default. */
char *hl_scene_format (const HlScene *self, guint key, const char *folder);

/* The parameter's index in its step of @recipe, or -1 if that has no such slider or list. */
int hl_slider_find (const HlSlider *self, const HlRecipe *recipe);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlScene, hl_scene_free)
