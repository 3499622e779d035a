/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/mark/hl-marking.h"

#include "lab/mark/hl-feedback.h"

/* Each thread holds one submission's images, and together they should hold no more than this. */
#define MEMORY_BUDGET ((gsize) 2 << 30)

typedef struct
{
  const HlAnswerKey *key;
  const HlMarkingOptions *options;
  HlGradebook *gradebook;
  GAsyncQueue *finished; /* of Outcome */
  gint failed;           /* atomic */
} Marking;

typedef struct
{
  GError *error;
  GStrv remarks;
} Outcome;

static gboolean
write_feedback (const Marking *self,
                guint index,
                const HlCheck *check,
                GStrvBuilder *remarks,
                GError **error)
{
  const HlGradebookRow *row = &self->gradebook->rows[index];
  g_autofree char *name = g_strconcat (row->name, ".html", NULL);
  g_autofree char *path = g_build_filename (self->options->feedback_folder, name, NULL);
  g_autoptr (GString) page = hl_feedback_compose (self->gradebook->assignment, row, check, error);

  return page != NULL
         && hl_file_write (path, page->str, page->len, self->options->backup, remarks, error);
}

static void
mark_row (gpointer row, gpointer data)
{
  Marking *self = data;
  guint index = (guint) ((HlGradebookRow *) row - self->gradebook->rows);
  GCancellable *cancellable = self->options->progress.cancellable;
  g_autoptr (GStrvBuilder) remarks = g_strv_builder_new ();
  Outcome *outcome = g_new0 (Outcome, 1);

  if (!g_atomic_int_get (&self->failed) && !g_cancellable_is_cancelled (cancellable))
    {
      g_autoptr (GError) fault = NULL;
      g_autoptr (HlCheck) check =
          hl_check_submission (self->key, self->gradebook->rows[index].path,
                               self->options->threshold, cancellable, &fault);

      hl_gradebook_enter (self->gradebook, index, check, fault);
      if (self->options->feedback_folder != NULL && !g_cancellable_is_cancelled (cancellable)
          && !write_feedback (self, index, check, remarks, &outcome->error))
        g_atomic_int_set (&self->failed, TRUE);
    }
  outcome->remarks = g_strv_builder_end (remarks);
  g_async_queue_push (self->finished, outcome);
}

/* An image is held as a file, as pixels, and beside the one that is expected of that student. */
static int
count_threads (const HlAnswerKey *key)
{
  gsize each = 3 * hl_image_get_byte_count (hl_answer_key_get_source (key))
               * hl_assignment_count_tasks (hl_answer_key_get_assignment (key));

  return (int) CLAMP (MEMORY_BUDGET / each, 1, g_get_num_processors ());
}

HlGradebook *
hl_mark (const HlAnswerKey *key,
         const char *const *paths,
         const HlMarkingOptions *options,
         GStrvBuilder *remarks,
         GError **error)
{
  g_autoptr (HlGradebook) gradebook = hl_gradebook_new (hl_answer_key_get_assignment (key), paths);
  g_autoptr (GAsyncQueue) finished = g_async_queue_new ();
  Marking self = { key, options, gradebook, finished };
  GError *fault = NULL;
  GThreadPool *pool;

  if (options->feedback_folder != NULL && !hl_file_make_folder (options->feedback_folder, error))
    return NULL;

  pool = g_thread_pool_new (mark_row, &self, count_threads (key), FALSE, NULL);
  hl_progress_update (&options->progress, 0, NULL);
  for (guint i = 0; i < gradebook->n_rows; i++)
    g_thread_pool_push (pool, &gradebook->rows[i], NULL);
  for (guint i = 0; i < gradebook->n_rows; i++)
    {
      g_autofree Outcome *outcome = g_async_queue_pop (finished);

      if (remarks != NULL)
        g_strv_builder_addv (remarks, (const char **) outcome->remarks);
      g_strfreev (outcome->remarks);
      if (fault == NULL)
        fault = g_steal_pointer (&outcome->error);
      g_clear_error (&outcome->error);
      if (fault == NULL)
        hl_progress_update (&options->progress, (i + 1.0) / gradebook->n_rows, &fault);
    }
  g_thread_pool_free (pool, FALSE, TRUE);

  if (fault == NULL)
    return g_steal_pointer (&gradebook);
  g_propagate_error (error, fault);
  return NULL;
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  g_autofree char *first = g_filename_display_basename (*(const char *const *) a);
  g_autofree char *second = g_filename_display_basename (*(const char *const *) b);
  g_autofree char *first_key = g_utf8_collate_key_for_filename (first, -1);
  g_autofree char *second_key = g_utf8_collate_key_for_filename (second, -1);

  return strcmp (first_key, second_key);
}

GStrv
hl_list_submissions (const char *folder, GError **error)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, error);
  GPtrArray *paths;
  const char *name;

  if (listing == NULL)
    return NULL;
  paths = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  while ((name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (!hl_path_is_litter (name)
          && (hl_path_is_archive (name) || g_file_test (path, G_FILE_TEST_IS_DIR)))
        g_ptr_array_add (paths, g_steal_pointer (&path));
    }
  g_ptr_array_sort (paths, compare_paths);
  return (GStrv) g_ptr_array_free (paths, FALSE);
}
