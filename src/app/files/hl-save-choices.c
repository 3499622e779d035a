/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/files/hl-save-choices.h"

#include <glib/gi18n.h>

/* Asks the steps, since the full-size pixels are not computed until after the dialog. */
static gboolean
may_be_transparent (HlDocument *document, HlStageId stage)
{
  const HlRecipe *recipe = hl_document_get_recipe (document);
  const HlStageId last = hl_recipe_resolve (recipe, stage);
  const HlImage *source = hl_document_get_source (document);
  gboolean opaque = source->opaque || hl_image_scan_opaque (source);
  HlSize size = hl_image_get_size (source);

  if (!hl_recipe_get_size (recipe, last, size, &(HlSize){ 0 }, NULL))
    return FALSE;
  for (int i = 0; i <= last.step; i++)
    {
      const HlStep *step = hl_recipe_get (recipe, (guint) i);
      g_autoptr (HlSurface) input = hl_surface_new (NULL, size, HL_PIXELS_BYTES);
      const HlSize output = hl_step_get_size (step, size);
      const HlJob job = {
        .step = step,
        .stage = i == last.step ? last.stage : hl_step_count_stages (step) - 1,
        .input_size = size,
        .output_size = output,
        .input_rect = { 0, 0, size.width, size.height },
        .output_rect = { 0, 0, output.width, output.height },
        .input = input,
      };

      hl_surface_set_opaque (input, opaque);
      if (step->enabled && step->type->is_opaque != NULL)
        opaque = step->type->is_opaque (&job);
      size = output;
    }
  return !opaque;
}

/* GTK cannot be asked which choices a chooser has, and warns when it is asked for another. */
static void
add_choice (GtkFileChooser *chooser,
            const char *id,
            const char *label,
            const char **options,
            const char **labels,
            const char *chosen)
{
  gtk_file_chooser_add_choice (chooser, id, label, options, labels);
  gtk_file_chooser_set_choice (chooser, id, chosen);
  g_object_set_data (G_OBJECT (chooser), id, chooser);
}

static const char *
get_choice (GtkFileChooser *chooser, const char *id)
{
  return g_object_get_data (G_OBJECT (chooser), id) != NULL
             ? gtk_file_chooser_get_choice (chooser, id)
             : NULL;
}

static void
add_quality (GtkFileChooser *chooser, int quality)
{
  const char *qualities[] = { "0", "100", "95", "90", "85", "80", "70", "60", "50", NULL };
  const char *labels[G_N_ELEMENTS (qualities)];
  g_autofree char *chosen = g_strdup_printf ("%d", quality);

  memcpy (labels, qualities, sizeof labels);
  labels[0] = C_ ("quality", "Automatic");
  add_choice (chooser, "quality", _ ("Compression quality"), qualities, labels, chosen);
}

static void
add_depth (GtkFileChooser *chooser, HlDepth depth)
{
  const char *words[] = { "source", "8", "16", "float", NULL };
  const char *labels[] = { C_ ("depth", "As Opened"), _ ("8 Bits"), _ ("16 Bits"),
                           C_ ("depth", "Float"), NULL };

  add_choice (chooser, "depth", _ ("Depth"), words, labels, hl_depth_get_word (depth));
}

/* Every background is a grey, so a choice's id is its grey value. */
static void
add_background (GtkFileChooser *chooser, const guint8 background[3])
{
  const char *greys[] = { "0", "128", "255", NULL };
  const char *labels[] = { _ ("Black"), _ ("Grey"), _ ("White"), NULL };
  g_autofree char *chosen = g_strdup_printf ("%d", background[0]);

  add_choice (chooser, "background", _ ("JPEG and BMP background"), greys, labels, chosen);
}

static void
add_box (GtkFileChooser *chooser, const char *id, const char *label, gboolean ticked)
{
  add_choice (chooser, id, label, NULL, NULL, ticked ? "true" : "false");
}

void
hl_save_choices_add (GtkFileChooser *chooser,
                     HlDocument *document,
                     HlStageId stage,
                     const HlSaveOptions *options)
{
  add_quality (chooser, options->quality);
  add_depth (chooser, options->depth);
  if (may_be_transparent (document, stage))
    add_background (chooser, options->background);
  if (!hl_stage_id_equal (stage, HL_STAGE_FINAL))
    return;
  add_box (chooser, "strip", _ ("Leave out all metadata"), options->strip);
  if (hl_document_get_metadata (document)->has_location)
    add_box (chooser, "location", _ ("Keep GPS position"), options->keep_location);
}

static int
read_number (GtkFileChooser *chooser, const char *id)
{
  const char *text = get_choice (chooser, id);

  return text != NULL ? (int) g_ascii_strtoll (text, NULL, 10) : 0;
}

static gboolean
read_box (GtkFileChooser *chooser, const char *id)
{
  return g_strcmp0 (get_choice (chooser, id), "true") == 0;
}

static HlDepth
read_depth (GtkFileChooser *chooser)
{
  const char *word = get_choice (chooser, "depth");
  HlDepth depth;

  return word != NULL && hl_depth_parse (word, &depth, NULL) ? depth : HL_DEPTH_SOURCE;
}

HlSaveOptions
hl_save_choices_read (GtkFileChooser *chooser)
{
  guint8 grey = (guint8) read_number (chooser, "background");

  return (HlSaveOptions){
    .quality = read_number (chooser, "quality"),
    .depth = read_depth (chooser),
    .strip = read_box (chooser, "strip"),
    .keep_location = read_box (chooser, "location"),
    .background = { grey, grey, grey },
  };
}

void
hl_save_choices_append_words (GString *command, const HlSaveOptions *options)
{
  const guint8 *background = options->background;

  if (options->quality > 0)
    g_string_append_printf (command, " --quality %d", options->quality);
  if (options->depth != HL_DEPTH_SOURCE)
    g_string_append_printf (command, " --depth %s", hl_depth_get_word (options->depth));
  if (options->strip)
    g_string_append (command, " --strip");
  else if (options->keep_location)
    g_string_append (command, " --keep-location");
  if ((background[0] | background[1] | background[2]) != 0)
    g_string_append_printf (command, " --background %02x%02x%02x", background[0], background[1],
                            background[2]);
}
