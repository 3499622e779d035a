/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/marking/hl-live-check.h"

#include "app/model/hl-watch.h"
#include "io/formats/hl-format.h"

/* Shared with the threads, and immutable once it has its key. */
typedef struct
{
  HlAnswerKey *key; /* NULL until it has been made */
  GStrv paths;
  double threshold;
} Order;

struct _HlLiveCheck
{
  GObject parent_instance;

  Order *order;
  GHashTable *watches; /* by folder */
  GCancellable *running;
  HlCheck *check;
  GError *error;
};

G_DEFINE_FINAL_TYPE (HlLiveCheck, hl_live_check, G_TYPE_OBJECT)

static void
order_clear (gpointer data)
{
  Order *order = data;

  g_clear_pointer (&order->key, hl_answer_key_unref);
  g_strfreev (order->paths);
}

static void
order_unref (gpointer order)
{
  g_atomic_rc_box_release_full (order, order_clear);
}

static void
check_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  const Order *order = data;
  GError *error = NULL;
  HlCheck *check = hl_check_paths (order->key, (const char *const *) order->paths, order->threshold,
                                   cancellable, &error);

  if (check != NULL)
    g_task_return_pointer (task, check, (GDestroyNotify) hl_check_free);
  else
    g_task_return_error (task, error);
}

static void
on_checked (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (HlLiveCheck) self = data;
  g_autoptr (HlCheck) old = NULL;

  if (g_task_get_cancellable (G_TASK (result)) != self->running)
    return;
  g_clear_object (&self->running);
  g_clear_error (&self->error);
  old = self->check;
  self->check = g_task_propagate_pointer (G_TASK (result), &self->error);
  g_signal_emit_by_name (self, "changed");
}

static void
interrupt (HlLiveCheck *self)
{
  g_cancellable_cancel (self->running);
  g_clear_object (&self->running);
}

static void
check (HlLiveCheck *self)
{
  g_autoptr (GTask) task = NULL;

  interrupt (self);
  self->running = g_cancellable_new ();
  task = g_task_new (NULL, self->running, on_checked, g_object_ref (self));
  g_task_set_task_data (task, g_atomic_rc_box_acquire (self->order), order_unref);
  g_task_run_in_thread (task, check_in_thread);
  g_signal_emit_by_name (self, "changed");
}

static gboolean
is_image (const char *path)
{
  return hl_format_for_file_name (path) != NULL || hl_path_is_zip (path);
}

/* A file is watched through its folder, since the stages beside it count too. */
static void
watch (HlLiveCheck *self, const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);
  const char *folder = g_file_test (path, G_FILE_TEST_IS_DIR) ? path : parent;
  HlWatch *watch;

  if (g_hash_table_contains (self->watches, folder))
    return;
  watch = hl_watch_new_for_folder (folder, is_image);
  g_signal_connect_object (watch, "changed", G_CALLBACK (check), self, G_CONNECT_SWAPPED);
  g_hash_table_insert (self->watches, g_strdup (folder), watch);
}

void
hl_live_check_stop (HlLiveCheck *self)
{
  interrupt (self);
  g_hash_table_remove_all (self->watches);
  g_clear_pointer (&self->order, order_unref);
  g_clear_pointer (&self->check, hl_check_free);
  g_clear_error (&self->error);
}

static void
on_key_made (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (HlLiveCheck) self = data;

  if (g_task_get_cancellable (G_TASK (result)) != self->running)
    return;
  g_clear_object (&self->running);
  self->order->key = hl_assignment_choice_make_key_finish (result, &self->error);
  if (self->order->key == NULL)
    {
      g_signal_emit_by_name (self, "changed");
      return;
    }
  for (GStrv path = self->order->paths; *path != NULL; path++)
    watch (self, *path);
  check (self);
}

void
hl_live_check_start (HlLiveCheck *self,
                     HlAssignmentChoice *choice,
                     const char *const *paths,
                     double threshold)
{
  hl_live_check_stop (self);
  self->order = g_atomic_rc_box_new (Order);
  *self->order = (Order){ NULL, g_strdupv ((GStrv) paths), threshold };
  self->running = g_cancellable_new ();
  hl_assignment_choice_make_key_async (choice, self->running, on_key_made, g_object_ref (self));
  g_signal_emit_by_name (self, "changed");
}

gboolean
hl_live_check_is_busy (HlLiveCheck *self)
{
  return self->running != NULL;
}

const HlCheck *
hl_live_check_get_check (HlLiveCheck *self)
{
  return self->check;
}

const GError *
hl_live_check_get_error (HlLiveCheck *self)
{
  return self->error;
}

static void
hl_live_check_finalize (GObject *object)
{
  HlLiveCheck *self = HL_LIVE_CHECK (object);

  hl_live_check_stop (self);
  g_hash_table_unref (self->watches);

  G_OBJECT_CLASS (hl_live_check_parent_class)->finalize (object);
}

static void
hl_live_check_class_init (HlLiveCheckClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_live_check_finalize;

  g_signal_new ("changed", HL_TYPE_LIVE_CHECK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
hl_live_check_init (HlLiveCheck *self)
{
  self->watches = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
}

HlLiveCheck *
hl_live_check_new (void)
{
  return g_object_new (HL_TYPE_LIVE_CHECK, NULL);
}
