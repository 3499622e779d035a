/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/files/hl-step-files.h"

#include "app/files/hl-extension.h"
#include "app/shell/hl-choosers.h"
#include "app/shell/hl-messages.h"
#include "app/widgets/hl-widgets.h"
#include "engine/hl-recipe-text.h"
#include "steps/hl-registry.h"

#include <glib/gi18n.h>

#define NEW_STEP G_MAXUINT

/* Where a file is to go. */
typedef struct
{
  HlDocument *document;
  const HlStepType *type;
  guint index; /* of the step whose file it replaces, or NEW_STEP */
} Place;

/* Such as "F.cube", with what those files are called. NULL if @type reads none. */
static const HlChoice *
get_form (const HlStepType *type)
{
  const HlParam *param = hl_step_type_get_file_param (type);

  return param != NULL && !(type->flags & HL_STEP_USER_CODE) ? param->choices : NULL;
}

static const char *
get_suffix (const HlStepType *type)
{
  return strrchr (get_form (type)->name, '.') + 1;
}

const HlStepType *
hl_step_files_find_type (GFile *file)
{
  for (const HlStepType *const *type = hl_registry_get_types (); *type != NULL; type++)
    if (get_form (*type) != NULL && hl_extension_is (file, get_suffix (*type)))
      return *type;
  return NULL;
}

static gboolean
put_file (const Place *place, const char *path, GError **error)
{
  const HlRecipe *recipe = hl_document_get_recipe (place->document);
  const guint length = hl_recipe_get_length (recipe);
  /* The steps may have changed while a chooser was open. */
  const gboolean replaces =
      place->index < length && hl_recipe_get (recipe, place->index)->type == place->type;
  g_autofree char *text = hl_recipe_read_step_file (place->type, path, error);
  g_auto (HlStep) step = { 0 };

  if (text == NULL || (!replaces && !hl_recipe_check_length (length + 1, error)))
    return FALSE;
  if (replaces)
    hl_step_init_copy (&step, hl_recipe_get (recipe, place->index));
  else
    hl_step_init (&step, place->type);
  if (!hl_step_set_file (&step, path, text, error))
    return FALSE;

  step.enabled = TRUE;
  if (replaces)
    hl_document_set_step (place->document, place->index, &step, NULL);
  else
    hl_document_add_step (place->document, &step);
  return TRUE;
}

static void
use_file (GtkWindow *window, const char *path, gpointer place)
{
  g_autoptr (GError) error = NULL;

  if (!put_file (place, path, &error))
    hl_show_error (window, _ ("Could Not Use the File"), error);
}

void
hl_step_files_open (GtkWindow *window, HlDocument *document, GFile *file)
{
  use_file (window, g_file_peek_path (file),
            &(Place){ document, hl_step_files_find_type (file), NEW_STEP });
}

static void
choose (GtkWindow *window, Place wanted)
{
  Place *place = g_memdup2 (&wanted, sizeof wanted);
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  GtkFileChooserNative *chooser;

  gtk_file_filter_set_name (filter, _ (get_form (place->type)->label));
  gtk_file_filter_add_suffix (filter, get_suffix (place->type));
  chooser = hl_chooser_new_for_opening (hl_step_type_get_title (place->type), filter);
  g_object_set_data_full (G_OBJECT (chooser), "hl-place", place, g_free);
  hl_choose (window, chooser, use_file, place);
}

void
hl_step_files_choose (GtkWindow *window, HlDocument *document, const HlStepType *type)
{
  choose (window, (Place){ document, type, NEW_STEP });
}

static void
on_choose_another (GtkWidget *button, const Place *place)
{
  choose (GTK_WINDOW (gtk_widget_get_root (button)), *place);
}

void
hl_step_files_add_button (HlDocument *document, GtkBox *card, guint index)
{
  const HlStepType *type = hl_recipe_get (hl_document_get_recipe (document), index)->type;
  GtkWidget *button;
  Place *place;

  if (get_form (type) == NULL)
    return;
  place = g_memdup2 (&(Place){ document, type, index }, sizeof *place);
  button = gtk_button_new_with_label (_ ("Choose Another File…"));
  hl_button_set_ellipsize (button, PANGO_ELLIPSIZE_END);
  gtk_widget_add_css_class (button, "flat");
  gtk_widget_add_css_class (button, "sibling");
  g_object_set_data_full (G_OBJECT (button), "hl-place", place, g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (on_choose_another), place);
  gtk_box_append (card, button);
}
