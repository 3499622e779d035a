/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/host/hl-host-code.h"

#include "core/hl-remarks.h"
#include "engine/hl-pipeline.h"
#include "lab/host/hl-host-calls.h"

#include <glib/gi18n-lib.h>

static void
clear_file (gpointer data)
{
  g_free (((HlHostFile *) data)->name);
  g_free (((HlHostFile *) data)->text);
}

static void
clear_event (gpointer data)
{
  g_free (((HlHostEvent *) data)->label);
}

void
hl_host_code_free (HlHostCode *self)
{
  g_array_unref (self->files);
  g_array_unref (self->events);
  g_free (self);
}

static HlImage *
make_like_bmp (HlImage *picture, GError **error)
{
  g_autoptr (HlImage) source = hl_image_convert (picture, HL_PIXELS_BYTES, error);
  HlImage *flat;

  if (source == NULL || source->opaque)
    return g_steal_pointer (&source);
  if ((flat = hl_image_new (source->width, source->height, error)) == NULL)
    return NULL;
  for (gsize i = 0; i < hl_image_get_byte_count (flat); i++)
    flat->pixels[i] =
        i % 4 == 3 ? 255 : (guint8) ((source->pixels[i] * source->pixels[i | 3] + 127) / 255);
  flat->opaque = TRUE;
  flat->space = source->space;
  return flat;
}

static HlRecording *
record (HlDevice *device,
        HlImage *source,
        const HlRecipe *recipe,
        GCancellable *cancellable,
        GError **error)
{
  g_autoptr (HlPipeline) pipeline =
      hl_pipeline_new (&(HlTarget){ device, HL_PATH_TEXTBOOK }, source);
  g_autoptr (HlRecording) recording = hl_recording_start (device);
  const HlQuery query = { HL_STAGE_FINAL, .once = TRUE, .literal = TRUE };
  g_autoptr (HlImage) result = hl_pipeline_query (pipeline, recipe, &query, cancellable, error);

  return hl_recording_finish (recording, result != NULL ? error : NULL) && result != NULL
             ? g_steal_pointer (&recording)
             : NULL;
}

HlHostCode *
hl_host_code_new (HlDevice *device,
                  HlImage *source,
                  const HlRecipe *recipe,
                  GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (HlHostCode) self = g_new (HlHostCode, 1);
  g_autoptr (HlRecording) recording = NULL;
  g_autoptr (HlImage) input = NULL;

  *self = (HlHostCode){ g_array_new (FALSE, TRUE, sizeof (HlHostFile)),
                        g_array_new (FALSE, FALSE, sizeof (HlHostEvent)),
                        *hl_device_get_info (device), source->type != HL_PIXELS_BYTES };
  g_array_set_clear_func (self->files, clear_file);
  g_array_set_clear_func (self->events, clear_event);
  if (hl_recipe_resolve (recipe, HL_STAGE_FINAL).step < 0)
    {
      hl_fail (error, HL_ERROR_USAGE, _ ("A host program needs a step that is switched on"));
      return NULL;
    }
  if ((input = make_like_bmp (source, error)) == NULL
      || (recording = record (device, input, recipe, cancellable, error)) == NULL
      || !hl_host_calls_write (self, recording, recipe, error))
    return NULL;
  return g_steal_pointer (&self);
}

/* The one of @recipe's kernel files that lies at @path, or NULL. */
static const HlStepFile *
find_kernel_at (const HlRecipe *recipe, const char *path)
{
  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    {
      const HlStepFile *file = hl_step_get_file (hl_recipe_get (recipe, i));

      if (file != NULL && hl_file_is_same (file->path, path))
        return file;
    }
  return NULL;
}

static gboolean
check_target (const HlHostFile *file, const HlRecipe *recipe, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *present = NULL;

  if (find_kernel_at (recipe, path) == NULL)
    return hl_file_check_writable (path, error);
  return (g_file_get_contents (path, &present, NULL, NULL) && g_str_equal (present, file->text))
         || hl_fail (error, HL_ERROR_USAGE,
                     _ ("“%s” is your kernel, and would be replaced: choose another folder"), name);
}

gboolean
hl_host_code_save (const HlHostCode *self,
                   const HlRecipe *recipe,
                   const char *folder,
                   HlBackup backup,
                   GStrvBuilder *remarks,
                   GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  if (!hl_file_make_folder (folder, error))
    return FALSE;
  for (guint i = 0; i < self->files->len; i++)
    {
      g_ptr_array_add (paths,
                       g_build_filename (folder, hl_host_code_get_file (self, i)->name, NULL));
      if (!check_target (hl_host_code_get_file (self, i), recipe, paths->pdata[i], error))
        return FALSE;
    }
  for (guint i = 0; i < self->files->len; i++)
    {
      const char *text = hl_host_code_get_file (self, i)->text;

      if (find_kernel_at (recipe, paths->pdata[i]) == NULL
          && !hl_file_write (paths->pdata[i], text, strlen (text), backup, remarks, error))
        return FALSE;
    }
  if (self->is_rounded)
    hl_remarks_add (remarks, _ ("The program reads a 24-bit BMP, so it is written for this picture "
                                "rounded to 8 bits."));
  return TRUE;
}
