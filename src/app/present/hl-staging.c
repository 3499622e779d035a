/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/present/hl-staging.h"

#include "engine/hl-recipe-text.h"

/* What opens a panel: any of a page, a tool, the code that Kernel Source shows, and a toggle. Of
 * those that are open, a scene keeps the last. */
static const struct
{
  const char *page, *tool, *code, *toggle;
} panels[] = {
  [HL_PANEL_NONE] = { NULL },
  [HL_PANEL_STAGES] = { .toggle = "stages" },
  [HL_PANEL_SIDE_BY_SIDE] = { .toggle = "side-by-side" },
  [HL_PANEL_SPLIT] = { .toggle = "split" },
  [HL_PANEL_INSPECTOR] = { .tool = "inspector" },
  [HL_PANEL_SOURCE] = { .tool = "source", .code = "textbook" },
  [HL_PANEL_SOURCE_WITH_C] = { .tool = "source", .code = "beside" },
  [HL_PANEL_TUNED_SOURCE] = { .tool = "source", .code = "tuned" },
  [HL_PANEL_EDITOR] = { .tool = "editor" },
  [HL_PANEL_EXAMINE] = { .tool = "examine" },
  [HL_PANEL_COMPARE] = { .tool = "compare" },
  [HL_PANEL_PROFILE] = { .page = "profile" },
  [HL_PANEL_HOST_CODE] = { .page = "host-code" },
};

static GActionGroup *
get_actions (const HlStaging *self)
{
  return G_ACTION_GROUP (hl_layout_get_window (self->layout));
}

static void
set_state (const HlStaging *self, const char *action, GVariant *state)
{
  g_action_group_change_action_state (get_actions (self), action, state);
}

static gboolean
has_state (const HlStaging *self, const char *action, GVariant *wanted)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (get_actions (self), action);
  g_autoptr (GVariant) held = g_variant_ref_sink (wanted);

  return g_variant_equal (state, held);
}

static void
apply_steps (const HlStaging *self, const HlScene *scene)
{
  g_autoptr (HlRecipe) recipe = hl_recipe_copy (scene->recipe);
  guint n_devices;

  /* Without a device, the built-in steps still run in sequential C. */
  hl_preview_get_devices (self->preview, &n_devices);
  if (n_devices > 0 || hl_preview_get_request (self->preview).wish.has_path)
    set_state (self, "path", g_variant_new_string (hl_path_get_name (scene->path)));
  hl_kernels_carry_edits (self->kernels, recipe);
  /* One undo goes back to before the lesson. */
  hl_document_set_recipe (hl_preview_get_document (self->preview), recipe, self);
}

static void
examine (const HlStaging *self, const HlScene *scene)
{
  const HlImage *source = hl_document_get_source (hl_preview_get_document (self->preview));
  const HlStageId id = hl_recipe_resolve (scene->recipe, scene->stage);
  HlSize size;

  if (id.step >= 0
      && hl_recipe_get_size (scene->recipe, id, hl_image_get_size (source), &size, NULL))
    g_action_group_activate_action (
        get_actions (self), "examine",
        g_variant_new_printf ("step=%d show=%s at=%d,%d", id.step + 1, scene->overlay,
                              MIN ((int) (scene->at_x * size.width), size.width - 1),
                              MIN ((int) (scene->at_y * size.height), size.height - 1)));
}

static void
apply_panel (const HlStaging *self, const HlScene *scene)
{
  const char *const none[] = { NULL };
  const char *tool = panels[scene->panel].tool, *page = panels[scene->panel].page;

  for (HlPanel panel = 0; panel < G_N_ELEMENTS (panels); panel++)
    if (panels[panel].toggle != NULL)
      set_state (self, panels[panel].toggle, g_variant_new_boolean (panel == scene->panel));
  if (panels[scene->panel].code != NULL)
    set_state (self, "code", g_variant_new_string (panels[scene->panel].code));
  set_state (self, "highlight",
             g_variant_new_strv (
                 scene->highlight != NULL ? (const char *const *) scene->highlight : none, -1));
  hl_layout_show_tool (self->layout, tool != NULL ? tool : "");
  hl_layout_show_page (self->layout, page != NULL ? page : "editor");
}

void
hl_staging_apply (const HlStaging *self, const HlScene *scene, const char *folder, gboolean trusted)
{
  /* An earlier scene's sweep would spoil this one's times. */
  if (scene->panel != HL_PANEL_PROFILE)
    hl_profile_page_stop_timing (self->profile);
  apply_steps (self, scene);
  apply_panel (self, scene);
  hl_preview_set_stage (self->preview, scene->stage);
  hl_canvas_look_at (self->canvas, scene->zoom, scene->at_x, scene->at_y);

  if (scene->panel == HL_PANEL_INSPECTOR)
    set_state (self, "pixel", g_variant_new ("(dd)", scene->at_x, scene->at_y));
  if (scene->overlay != NULL)
    examine (self, scene);
  if (scene->compared != NULL)
    g_action_group_activate_action (
        get_actions (self), "compare-with",
        g_variant_new_take_string (hl_recipe_to_words (scene->compared)));
  if (scene->sweep != NULL)
    hl_profile_page_sweep (self->profile, scene->sweep, folder, trusted);
}

static gboolean
is_open (const HlStaging *self, HlPanel panel)
{
  if (panels[panel].page != NULL)
    return hl_layout_shows_page (self->layout, panels[panel].page);
  if (panels[panel].toggle != NULL)
    return has_state (self, panels[panel].toggle, g_variant_new_boolean (TRUE));
  return panels[panel].tool != NULL
         && has_state (self, "tool", g_variant_new_string (panels[panel].tool))
         && (panels[panel].code == NULL
             || has_state (self, "code", g_variant_new_string (panels[panel].code)));
}

HlScene *
hl_staging_capture (const HlStaging *self, const char *title)
{
  const HlRequest request = hl_preview_get_request (self->preview);
  g_autoptr (GVariant) pixel = g_action_group_get_action_state (get_actions (self), "pixel");
  HlScene *scene = hl_scene_new (title);

  hl_recipe_free (scene->recipe);
  scene->recipe = hl_recipe_copy (request.recipe);
  scene->path = request.wish.has_path ? request.wish.path : HL_PATH_TUNED;
  scene->stage = request.stage;
  scene->zoom = request.view.zoom;
  scene->at_x = request.view.centre_x;
  scene->at_y = request.view.centre_y;
  for (HlPanel panel = 0; panel < G_N_ELEMENTS (panels); panel++)
    if (is_open (self, panel))
      scene->panel = panel;
  if (scene->panel == HL_PANEL_INSPECTOR)
    g_variant_get (pixel, "(dd)", &scene->at_x, &scene->at_y);
  if (scene->panel == HL_PANEL_PROFILE)
    scene->sweep = hl_profile_page_get_sweep (self->profile);
  return scene;
}
