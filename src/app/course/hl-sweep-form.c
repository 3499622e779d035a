/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/course/hl-sweep-form.h"

#include "app/widgets/hl-widgets.h"
#include "core/hl-text.h"
#include "engine/hl-recipe-text.h"

#define SUGGESTED_SIZES "size=32 64 128 256 512 1024"

struct _HlSweepForm
{
  GtkBox parent_instance;

  GtkTextBuffer *lines;
  GtkEditable *over;
  GtkLabel *mistake;

  char *folder;
};

G_DEFINE_FINAL_TYPE (HlSweepForm, hl_sweep_form, GTK_TYPE_BOX)

void
hl_sweep_form_fill (HlSweepForm *self,
                    const char *const *lines,
                    const char *over,
                    const char *folder)
{
  g_autofree char *text = g_strjoinv ("\n", (GStrv) lines);
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  gtk_text_buffer_set_text (self->lines, valid, -1);
  gtk_text_buffer_set_modified (self->lines, TRUE);
  gtk_editable_set_text (self->over, over);
  g_free (self->folder);
  self->folder = g_strdup (folder);
}

void
hl_sweep_form_suggest (HlSweepForm *self, HlDocument *document)
{
  const HlRecipe *recipe = hl_document_get_recipe (document);
  g_autofree char *words = hl_recipe_to_words (recipe);
  g_autoptr (GString) steps = g_string_new (*words != '\0' ? words : "blur");
  g_autofree char *typed_over = g_strdup (gtk_editable_get_text (self->over));
  g_autofree char *folder = NULL;
  g_autofree char *sequential = NULL;

  if (gtk_text_buffer_get_modified (self->lines))
    return;
  for (guint i = 0; i < hl_recipe_get_length (recipe) && folder == NULL; i++)
    if (hl_step_get_code (hl_recipe_get (recipe, i)) != NULL)
      {
        g_autofree char *prefix = NULL;

        folder = g_path_get_dirname (hl_step_get_code (hl_recipe_get (recipe, i))->path);
        prefix = g_strconcat ("file=", folder, "/", NULL);
        g_string_replace (steps, prefix, "file=", 0);
      }
  /* A user's kernel has no sequential C. */
  if (!hl_recipe_has_flags (recipe, HL_STEP_USER_CODE))
    sequential = g_strconcat ("path=reference ", steps->str, NULL);

  hl_sweep_form_fill (self, (const char *[]){ steps->str, sequential, NULL },
                      *typed_over != '\0' ? typed_over : SUGGESTED_SIZES, folder);
  gtk_text_buffer_set_modified (self->lines, FALSE);
}

/* The file of @step as @document runs it, or NULL. */
static const HlStepFile *
find_running (HlDocument *document, const HlStep *step)
{
  const HlRecipe *recipe = hl_document_get_recipe (document);

  for (guint i = 0; i < hl_recipe_get_length (recipe) && hl_step_get_code (step) != NULL; i++)
    {
      const HlStepFile *code = hl_step_get_code (hl_recipe_get (recipe, i));

      if (code != NULL && hl_recipe_get (recipe, i)->enabled
          && g_str_equal (code->path, hl_step_get_code (step)->path))
        return code;
    }
  return NULL;
}

static gboolean
carry_edits (HlDocument *document, HlRecipe *recipe, GError **error)
{
  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    {
      const HlStepFile *code = find_running (document, hl_recipe_get (recipe, i));

      if (code != NULL
          && !hl_step_set_file (hl_recipe_edit (recipe, i), code->path, code->text, error))
        return FALSE;
    }
  return TRUE;
}

/* Without the empty ones. */
static GStrv
get_lines (HlSweepForm *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  g_object_get (self->lines, "text", &text, NULL);
  lines = g_strsplit (text, "\n", -1);
  for (GStrv line = lines; *line != NULL; line++)
    if (*g_strstrip (*line) != '\0')
      g_strv_builder_add (builder, *line);
  return g_strv_builder_end (builder);
}

HlSweepRequest *
hl_sweep_form_read (HlSweepForm *self, HlDocument *document, const HlWish *wish)
{
  g_auto (GStrv) lines = get_lines (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (HlSweepRequest) request = hl_sweep_request_new (
      (const char *const *) lines, gtk_editable_get_text (self->over), wish, self->folder, &error);

  for (guint i = 0; error == NULL && i < request->lines->len; i++)
    carry_edits (document, hl_sweep_request_get_line (request, i)->recipe, &error);
  hl_label_show_text (self->mistake, error != NULL ? error->message : NULL);
  return error == NULL ? g_steal_pointer (&request) : NULL;
}

char *
hl_sweep_form_get_words (HlSweepForm *self)
{
  g_auto (GStrv) lines = get_lines (self);
  g_autofree char *over = hl_text_shell_word (gtk_editable_get_text (self->over));
  GString *words = g_string_new (NULL);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_autofree char *line = hl_text_shell_word (lines[i]);

      g_string_append_printf (words, "%s ", line);
    }
  g_string_append_printf (words, "--over %s", over);
  return g_string_free (words, FALSE);
}

char *
hl_sweep_form_list_strange_files (const HlSweepRequest *request, HlDocument *document)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  GString *files = g_string_new (NULL);

  for (guint line = 0; line < request->lines->len; line++)
    {
      const HlRecipe *recipe = hl_sweep_request_get_line (request, line)->recipe;

      for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
        {
          const HlStep *step = hl_recipe_get (recipe, i);
          const HlStepFile *code = hl_step_get_code (step);
          g_autofree char *name = code != NULL ? g_filename_display_name (code->path) : NULL;

          if (code != NULL && step->enabled && find_running (document, step) == NULL
              && g_hash_table_add (listed, code->path))
            g_string_append_printf (files, "\n%s", name);
        }
    }
  return g_string_free (files, FALSE);
}

static void
hl_sweep_form_finalize (GObject *object)
{
  g_free (HL_SWEEP_FORM (object)->folder);

  G_OBJECT_CLASS (hl_sweep_form_parent_class)->finalize (object);
}

static void
hl_sweep_form_class_init (HlSweepFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_sweep_form_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/course/hl-sweep-form.ui");
  gtk_widget_class_bind_template_child (widget_class, HlSweepForm, lines);
  gtk_widget_class_bind_template_child (widget_class, HlSweepForm, over);
  gtk_widget_class_bind_template_child (widget_class, HlSweepForm, mistake);
}

static void
hl_sweep_form_init (HlSweepForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
