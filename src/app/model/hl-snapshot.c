/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/model/hl-snapshot.h"

#include "engine/hl-recipe-text.h"
#include "steps/hl-registry.h"

#include <glib/gi18n.h>

enum
{
  FIELD_URI,
  FIELD_STAMP,
  FIELD_NAME,
  FIELD_STEPS,
  FIELD_TURNED,
  FIELD_EDITS,
};

/* Code is kept as it ran. Any other file is only named, since it may be large and is never edited
 * here. */
static GVariant *
describe_step (const HlStep *step)
{
  const HlStepFile *file = hl_step_get_file (step), *code = hl_step_get_code (step);
  guint count;
  const HlParam *params = hl_step_get_params (step, &count);
  GVariantBuilder settings;

  g_variant_builder_init (&settings, G_VARIANT_TYPE ("a{ss}"));
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *value = hl_step_format (step, i);

      if (value != NULL
          && (!hl_step_is_default (step, i)
              || (hl_step_is_given (step, i) && (params[i].flags & HL_PARAM_UNBOUNDED))))
        g_variant_builder_add (&settings, "{ss}", params[i].name, value);
    }
  if (!step->enabled)
    g_variant_builder_add (&settings, "{ss}", "enabled", "false");
  return g_variant_new ("(s^ay^aya{ss})", step->type->name, file != NULL ? file->path : "",
                        code != NULL ? code->text : "", &settings);
}

static char *
name_work (HlDocument *document, GFile *picture)
{
  g_autofree char *name = picture != NULL ? g_file_get_basename (picture) : NULL;

  if (hl_document_get_source (document) != NULL)
    return g_strdup (hl_document_get_name (document));
  return name != NULL ? g_filename_display_name (name) : g_strdup (_ ("Steps without a picture"));
}

GVariant *
hl_snapshot_take (HlDocument *document, HlKernels *kernels, GFile *picture, const char *stamp)
{
  const HlRecipe *recipe = hl_document_get_recipe (document);
  const guint length = hl_recipe_get_length (recipe);
  g_autofree char *uri = picture != NULL ? g_file_get_uri (picture) : g_strdup ("");
  g_autofree char *name = name_work (document, picture);
  g_autoptr (GVariant) edits = g_variant_ref_sink (hl_kernels_get_edits (kernels));
  g_autoptr (GPtrArray) steps = g_ptr_array_new ();

  if (!hl_document_has_unsaved_steps (document) && g_variant_n_children (edits) == 0)
    return NULL;

  for (guint i = 0; i < length; i++)
    g_ptr_array_add (steps, describe_step (hl_recipe_get (recipe, i)));
  return g_variant_ref_sink (g_variant_new (
      "(sss@*b@*)", uri, stamp != NULL ? stamp : "", name,
      g_variant_new_array (G_VARIANT_TYPE ("(sayaya{ss})"), (GVariant **) steps->pdata, length),
      hl_document_is_turn (document, length - 1), edits));
}

GFile *
hl_snapshot_get_picture (GVariant *snapshot)
{
  const char *uri;

  g_variant_get_child (snapshot, FIELD_URI, "&s", &uri);
  return *uri != '\0' ? g_file_new_for_uri (uri) : NULL;
}

const char *
hl_snapshot_get_stamp (GVariant *snapshot)
{
  const char *stamp;

  g_variant_get_child (snapshot, FIELD_STAMP, "&s", &stamp);
  return stamp;
}

const char *
hl_snapshot_get_name (GVariant *snapshot)
{
  const char *name;

  g_variant_get_child (snapshot, FIELD_NAME, "&s", &name);
  return name;
}

static gboolean
add_step (HlRecipe *recipe, GVariant *described, GError **error)
{
  g_autoptr (GVariantIter) settings = NULL;
  g_auto (HlStep) step = { 0 };
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (HlWord));
  g_autofree char *data = NULL;
  const char *name, *path, *text;
  HlWord word;
  const HlStepType *type;

  g_variant_get (described, "(&s^&ay^&aya{ss})", &name, &path, &text, &settings);
  type = hl_registry_find (name, error);
  if (type == NULL)
    return FALSE;
  if (hl_step_type_get_file_param (type) != NULL && !(type->flags & HL_STEP_USER_CODE))
    {
      text = data = hl_recipe_read_step_file (type, path, error);
      if (data == NULL)
        return FALSE;
    }
  hl_step_init (&step, type);
  while (g_variant_iter_next (settings, "{&s&s}", &word.name, &word.text))
    if (hl_step_type_get_file_param (type) != NULL)
      g_array_append_val (words, word);
    else if (!hl_step_set (&step, word.name, word.text, error))
      return FALSE;
  if (hl_step_type_get_file_param (type) != NULL
      && !hl_step_load (&step, path, text, (const HlWord *) words->data, words->len, error))
    return FALSE;
  hl_recipe_insert (recipe, G_MAXUINT, &step);
  return TRUE;
}

gboolean
hl_snapshot_restore (GVariant *snapshot, HlDocument *document, HlKernels *kernels, GError **error)
{
  g_autoptr (GVariant) steps = g_variant_get_child_value (snapshot, FIELD_STEPS);
  g_autoptr (GVariant) edits = g_variant_get_child_value (snapshot, FIELD_EDITS);
  g_autoptr (HlRecipe) recipe = hl_recipe_new ();
  gboolean turned;

  for (gsize i = 0; i < g_variant_n_children (steps); i++)
    {
      g_autoptr (GVariant) step = g_variant_get_child_value (steps, i);

      if (!add_step (recipe, step, error))
        return FALSE;
    }
  g_variant_get_child (snapshot, FIELD_TURNED, "b", &turned);
  hl_document_restore (document, recipe, turned);
  hl_kernels_restore_edits (kernels, edits);
  return TRUE;
}
