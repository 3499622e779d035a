/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/check/hl-submission.h"

#include "io/formats/hl-format.h"
#include "io/hl-zip.h"

#include <dirent.h>
#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* The images may take this much, or so many bytes a pixel for each task if that is more. */
#define MAX_BYTES ((guint64) 256 << 20)
#define MAX_BYTES_PER_PIXEL 8

#define MAX_ENTRIES 100000
#define MAX_FILES_PER_TASK 8
#define MAX_STRAYS 12
#define MAX_ZIP_DEPTH 2

static void
free_file (gpointer data)
{
  HlSubmittedFile *file = data;

  g_free (file->path);
  g_free (file->name);
  g_free (file->fault);
  g_bytes_unref (file->bytes);
  g_free (file);
}

HlSubmission *
hl_submission_new (const HlAnswerKey *key, GCancellable *cancellable)
{
  HlSubmission *self = g_new (HlSubmission, 1);
  const HlAssignment *assignment = hl_answer_key_get_assignment (key);
  guint64 pixels = 0;

  for (guint i = 0; i < hl_assignment_count_tasks (assignment); i++)
    pixels += hl_size_area (
        hl_image_get_size (hl_history_get_last (hl_answer_key_get_history (key, i))->image));
  *self = (HlSubmission){
    .files = g_ptr_array_new_with_free_func (free_file),
    .strays = g_ptr_array_new_with_free_func (g_free),
    .faults = g_ptr_array_new_with_free_func (g_free),
    .assignment = assignment,
    .cancellable = cancellable,
    .max_bytes = MAX (MAX_BYTES, MAX_BYTES_PER_PIXEL * pixels),
  };
  return self;
}

void
hl_submission_free (HlSubmission *self)
{
  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->strays);
  g_ptr_array_unref (self->faults);
  g_free (self);
}

gboolean
hl_path_is_zip (const char *path)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL && g_ascii_strcasecmp (dot, ".zip") == 0;
}

gboolean
hl_path_is_archive (const char *path)
{
  static const char *const others[] = { ".7z", ".bz2", ".gz", ".rar", ".tar", ".tgz", ".xz", NULL };
  const char *dot = strrchr (path, '.');
  g_autofree char *extension = g_ascii_strdown (dot != NULL ? dot : "", -1);

  return hl_path_is_zip (path) || g_strv_contains (others, extension);
}

gboolean
hl_path_is_litter (const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, "/", -1);

  for (GStrv part = parts; *part != NULL; part++)
    if (g_str_equal (*part, "__MACOSX") || (**part == '.' && (*part)[strspn (*part, ".")] != '\0'))
      return TRUE;
  return FALSE;
}

static guint
count_files (const HlSubmission *self, guint task)
{
  guint count = 0;

  for (guint i = 0; i < self->files->len; i++)
    count += ((const HlSubmittedFile *) self->files->pdata[i])->task == task;
  return count;
}

gboolean
hl_submission_has_task (const HlSubmission *self, guint task)
{
  return count_files (self, task) > 0;
}

static gboolean
count_entry (HlSubmission *self, GError **error)
{
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error)
         && (++self->n_entries <= MAX_ENTRIES
             || hl_fail (error, HL_ERROR_TOO_LARGE, _ ("It holds more than %'d files"),
                         MAX_ENTRIES));
}

static gboolean
count_bytes (HlSubmission *self, guint64 count, GError **error)
{
  g_autofree char *limit = NULL;

  if (count <= self->max_bytes - self->n_bytes)
    {
      self->n_bytes += count;
      return TRUE;
    }
  limit = g_format_size_full (self->max_bytes, G_FORMAT_SIZE_IEC_UNITS);
  return hl_fail (error, HL_ERROR_TOO_LARGE, _ ("It unpacks to more than the limit of %s"), limit);
}

/* Sets @file to a new one, without its bytes, if @name is a task's; else to NULL. */
static gboolean
add_file (HlSubmission *self,
          const char *path,
          const char *name,
          HlSubmittedFile **file,
          GError **error)
{
  int task = hl_assignment_find_task (self->assignment, name);
  g_autofree char *base = g_path_get_basename (name);

  *file = NULL;
  if (task < 0)
    {
      if (self->strays->len < MAX_STRAYS
          && (hl_format_for_file_name (base) != NULL || hl_path_is_archive (base)
              || g_ascii_strncasecmp (base, "Task", 4) == 0))
        g_ptr_array_add (self->strays, g_filename_display_name (name));
      return TRUE;
    }
  if (count_files (self, (guint) task) == MAX_FILES_PER_TASK)
    return hl_fail (error, HL_ERROR_TOO_LARGE, _ ("It holds more than %d files for %s"),
                    MAX_FILES_PER_TASK,
                    hl_assignment_get_task (self->assignment, (guint) task)->name);
  *file = g_new (HlSubmittedFile, 1);
  **file = (HlSubmittedFile){ (guint) task, g_strdup (path), g_filename_display_name (name) };
  g_ptr_array_add (self->files, *file);
  return TRUE;
}

/* A part that cannot be read leaves the rest to be marked, but a limit holds for the whole. */
static gboolean
note_fault (HlSubmission *self, const char *name, const GError *fault, GError **error)
{
  g_autofree char *display = g_filename_display_name (name);

  if (g_error_matches (fault, HL_ERROR, HL_ERROR_TOO_LARGE)
      || g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_propagate_error (error, g_error_copy (fault));
      return FALSE;
    }
  if (self->faults->len < MAX_STRAYS)
    g_ptr_array_add (self->faults, g_strdup_printf ("%s: %s.", display, fault->message));
  return TRUE;
}

static GBytes *
unpack (HlSubmission *self, HlZip *zip, GError **error)
{
  return count_bytes (self, hl_zip_get_size (zip), error) ? hl_zip_read (zip, error) : NULL;
}

/* @zip is NULL if it could not be opened. @prefix is its name within the submission. */
static gboolean
add_zip (HlSubmission *self,
         HlZip *zip,
         const char *path,
         const char *prefix,
         int depth,
         GError **error)
{
  const char *entry = NULL;

  while (zip != NULL && hl_zip_next (zip, &entry, error) && count_entry (self, error))
    {
      g_autofree char *name = entry != NULL ? g_build_filename (prefix, entry, NULL) : NULL;
      g_autofree char *inner = entry != NULL ? g_build_filename (path, entry, NULL) : NULL;
      HlSubmittedFile *file;

      if (entry == NULL)
        return TRUE;
      if (!hl_zip_is_at_file (zip) || hl_path_is_litter (entry))
        continue;
      if (hl_path_is_zip (entry) && depth < MAX_ZIP_DEPTH)
        {
          g_autoptr (GError) fault = NULL;
          g_autoptr (GBytes) bytes = unpack (self, zip, &fault);
          g_autoptr (HlZip) nested = bytes != NULL ? hl_zip_open_bytes (bytes, &fault) : NULL;
          guint n_before = self->files->len;

          if (add_zip (self, nested, inner, name, depth + 1, &fault))
            continue;
          g_ptr_array_set_size (self->files, (int) n_before);
          if (!note_fault (self, name, fault, error))
            return FALSE;
        }
      else if (!add_file (self, inner, name, &file, error)
               || (file != NULL && (file->bytes = unpack (self, zip, error)) == NULL))
        return FALSE;
    }
  return FALSE;
}

static gboolean
add_zip_file (HlSubmission *self, const char *path, const char *prefix, GError **error)
{
  g_autoptr (HlZip) zip = hl_zip_open (path, error);
  guint n_before = self->files->len;

  if (add_zip (self, zip, path, prefix, 1, error))
    return TRUE;
  g_ptr_array_set_size (self->files, (int) n_before);
  return FALSE;
}

static gboolean
add_image_file (HlSubmission *self,
                const char *path,
                const char *name,
                goffset size,
                GError **error)
{
  g_autoptr (GError) fault = NULL;
  HlSubmittedFile *file;
  char *content;
  gsize length;

  if (!add_file (self, path, name, &file, error)
      || (file != NULL && !count_bytes (self, (guint64) size, error)))
    return FALSE;
  if (file != NULL && g_file_get_contents (path, &content, &length, &fault))
    file->bytes = g_bytes_new_take (content, length);
  else if (file != NULL)
    file->fault = g_strdup (fault->message);
  return TRUE;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static gboolean
add_folder (HlSubmission *self, const char *path, const char *prefix, gboolean deep, GError **error)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (g_free);
  DIR *folder = opendir (path);
  const struct dirent *entry;

  if (folder == NULL)
    return hl_fail_errno (error, errno, NULL);
  while (entries->len <= MAX_ENTRIES && (entry = readdir (folder)) != NULL)
    if (entry->d_name[0] != '.')
      g_ptr_array_add (entries, g_strdup (entry->d_name));
  closedir (folder);
  g_ptr_array_sort (entries, compare_names);

  for (guint i = 0; i < entries->len; i++)
    {
      g_autofree char *child = g_build_filename (path, entries->pdata[i], NULL);
      g_autofree char *name = g_build_filename (prefix, entries->pdata[i], NULL);
      g_autoptr (GError) fault = NULL;
      GStatBuf status;

      if (!count_entry (self, error))
        return FALSE;
      if (hl_path_is_litter (name) || (deep ? g_lstat : g_stat) (child, &status) != 0)
        continue;
      if (deep && S_ISDIR (status.st_mode))
        add_folder (self, child, name, deep, &fault);
      else if (deep && S_ISREG (status.st_mode) && hl_path_is_zip (name))
        add_zip_file (self, child, name, &fault);
      else if (S_ISREG (status.st_mode))
        add_image_file (self, child, name, status.st_size, &fault);
      else if (S_ISLNK (status.st_mode) && hl_assignment_find_task (self->assignment, name) >= 0)
        hl_fail (&fault, HL_ERROR_UNSUPPORTED, _ ("It is a link, which is not followed"));
      if (fault != NULL && !note_fault (self, name, fault, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
hl_submission_add (HlSubmission *self, const char *path, gboolean deep, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    return hl_fail_errno (error, errno, NULL);
  if (S_ISDIR (status.st_mode))
    return add_folder (self, path, "", deep, error);
  if (!S_ISREG (status.st_mode))
    return hl_fail (error, HL_ERROR_UNSUPPORTED, _ ("It is neither a folder nor a file"));
  if (hl_path_is_zip (name) || (deep && hl_format_for_file_name (name) == NULL))
    return add_zip_file (self, path, "", error);
  return add_image_file (self, path, name, status.st_size, error);
}
