/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/examine/hl-examine-tool.h"

#include "app/examine/hl-examine-panel.h"
#include "app/examine/hl-overlay.h"
#include "app/shell/hl-actions.h"
#include "app/shell/hl-messages.h"

#include <glib/gi18n.h>

#define MAX_ZOOM 128

typedef struct
{
  HlLayout *layout;
  HlDocument *document;
  HlExaminer *examiner;
  HlSpotlight *spotlight;
  HlCanvas *canvas;
} Tool;

/* Each number is −1 unless it is given. */
typedef struct
{
  int step, launch, mode, access, zoom;
  HlPixelPosition at;
} Words;

static gboolean
parse_mode (const char *text, int *mode, GError **error)
{
  static const char *const names[HL_N_SHOW_MODES] = { "groups", "reads", "warp", "replay",
                                                      "findings" };

  for (*mode = 0; *mode < HL_N_SHOW_MODES; ++*mode)
    if (g_str_equal (text, names[*mode]))
      return TRUE;
  return hl_fail (error, HL_ERROR_USAGE,
                  _ ("“show” is groups, reads, warp, replay or findings, and not “%s”"), text);
}

static gboolean
parse_word (Tool *self, const char *word, Words *words, GError **error)
{
  const int n_steps = (int) hl_recipe_get_length (hl_document_get_recipe (self->document));
  g_auto (GStrv) parts = g_strsplit_set (word, "=,", -1);
  const guint count = g_strv_length (parts);

  if (count == 3 && g_str_equal (parts[0], "at"))
    return hl_param_parse_int ("at", parts[1], 0, HL_MAX_SIDE, &words->at.x, error)
           && hl_param_parse_int ("at", parts[2], 0, HL_MAX_SIDE, &words->at.y, error);
  if (count == 2 && g_str_equal (parts[0], "show"))
    return parse_mode (parts[1], &words->mode, error);
  if (count == 2 && g_str_equal (parts[0], "step"))
    return hl_param_parse_int ("step", parts[1], 1, n_steps, &words->step, error);
  if (count == 2 && g_str_equal (parts[0], "launch"))
    return hl_param_parse_int ("launch", parts[1], 1, G_MAXINT, &words->launch, error);
  if (count == 2 && g_str_equal (parts[0], "access"))
    return hl_param_parse_int ("access", parts[1], 1, G_MAXINT, &words->access, error);
  if (count == 2 && g_str_equal (parts[0], "zoom"))
    return hl_param_parse_int ("zoom", parts[1], 0, MAX_ZOOM, &words->zoom, error);
  return count == 0
         || hl_fail (error, HL_ERROR_USAGE,
                     _ ("“%s” is none of step=, launch=, show=, at=X,Y, access= and zoom="), word);
}

static void
on_examine (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Tool *self = data;
  g_auto (GStrv) texts = g_strsplit (g_variant_get_string (parameter, NULL), " ", -1);
  g_autoptr (GError) error = NULL;
  Words words = { -1, -1, -1, -1, -1, { -1, -1 } };

  for (GStrv text = texts; *text != NULL; text++)
    if (!parse_word (self, *text, &words, &error))
      {
        hl_toast (hl_layout_get_window (self->layout), error->message);
        return;
      }
  hl_layout_show_tool (self->layout, "examine");
  if (words.step > 0 && words.step - 1 != hl_spotlight_get_state (self->spotlight)->step)
    hl_spotlight_set_step (self->spotlight, words.step - 1);
  if (words.launch > 0)
    hl_spotlight_set_launch (self->spotlight, (guint) words.launch - 1);
  if (words.mode >= 0)
    hl_spotlight_set_mode (self->spotlight, (HlShowMode) words.mode);
  if (words.at.x >= 0)
    hl_spotlight_set_pixel (self->spotlight, words.at, TRUE);
  if (words.access > 0)
    hl_spotlight_set_access (self->spotlight, (guint) words.access - 1);
  if (words.at.x >= 0 || words.zoom >= 0)
    hl_spotlight_reveal (self->spotlight, words.zoom);
}

static GtkWidget *
create_panel (gpointer data)
{
  Tool *self = data;

  return hl_examine_panel_new (self->document, self->examiner, self->spotlight, self->canvas);
}

static void
free_tool (gpointer tool)
{
  g_object_unref (((Tool *) tool)->spotlight);
  g_free (tool);
}

void
hl_examine_tool_add_to (HlLayout *layout,
                        HlPreview *preview,
                        HlExaminer *examiner,
                        HlCanvas *canvas)
{
  static const GActionEntry actions[] = { { "examine", on_examine, "s" } };
  Tool *self = g_new (Tool, 1);

  *self = (Tool){ layout, hl_preview_get_document (preview), examiner,
                  hl_spotlight_new (preview, examiner), canvas };
  g_object_set_data_full (G_OBJECT (layout), "hl-examine-tool", self, free_tool);
  hl_overlay_add_to (canvas, self->spotlight, examiner);
  hl_layout_add_lazy_tool (layout, "examine", _ ("Examine"), "<Control>e", create_panel, self);
  hl_actions_add_for_picture (hl_layout_get_window (layout), self->document, actions,
                              G_N_ELEMENTS (actions), self);
}
