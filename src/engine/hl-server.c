/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-server.h"

#include "engine/hl-session.h"

#include <glib/gi18n-lib.h>

#define SETTLE_DELAY (150 * G_TIME_SPAN_MILLISECOND)
/* A longer run gains little from being warm, and repeating it would hold up a save. */
#define MAX_REPEATED_MS 1000
#define SPEED_UP_DELAY (400 * G_TIME_SPAN_MILLISECOND)

struct _HlTask
{
  HlRequest *request;
  GTask *task;
  HlTaskFunc func;
  gpointer data;
  GDestroyNotify destroy;
  HlSession *session; /* from its first slice on */
  gboolean ended;
};

struct _HlServer
{
  HlOutbox *outbox;
  HlDevices *devices;
  char *notices; /* as last posted */
  HlSession *session;
  HlTicket ticket;
  gboolean owes_exact; /* the ticket still needs its exact frame */
  gboolean untried;    /* a user's kernel in it has not yet given a frame */
  gboolean cold; /* its times are of a first run, which also waits for code and fresh memory */
  gint64 next_chore;
  HlRecipe *compared;      /* what the speed-up is, or is being, measured for */
  GCancellable *comparing; /* cancelled once that no longer holds */
};

/* The sequential half of a speed-up measurement, which runs on a thread of its own. */
typedef struct
{
  HlOutbox *outbox;
  HlImage *picture;
  HlRecipe *recipe;
  GCancellable *cancellable;
  HlSpeedUp result;
} Comparison;

HlTask *
hl_task_new (const HlRequest *request,
             GTask *task,
             HlTaskFunc func,
             gpointer data,
             GDestroyNotify destroy)
{
  HlTask *self = g_new (HlTask, 1);

  *self = (HlTask){ hl_request_copy (request), g_object_ref (task), func, data, destroy };
  return self;
}

static gboolean
do_nothing (gpointer data)
{
  return G_SOURCE_REMOVE;
}

void
hl_task_free (HlTask *self)
{
  g_autoptr (GSource) release = g_idle_source_new ();

  if (self->destroy != NULL)
    self->destroy (self->data);
  if (!self->ended)
    g_task_return_new_error (self->task, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                             _ ("The work was cancelled"));
  g_clear_pointer (&self->session, hl_session_unref);
  hl_request_free (self->request);
  /* The task's last reference may be the last to a widget, which must end on its own thread. */
  g_source_set_callback (release, do_nothing, self->task, g_object_unref);
  g_source_attach (release, g_task_get_context (self->task));
  g_free (self);
}

HlServer *
hl_server_new (HlOutbox *outbox)
{
  HlServer *self = g_new0 (HlServer, 1);

  self->outbox = outbox;
  self->devices = hl_devices_new ();
  self->notices = g_strdup ("");
  self->next_chore = G_MAXINT64;
  hl_outbox_post_devices (outbox, self->devices, self->notices);
  return self;
}

static void
stop_comparing (HlServer *self)
{
  g_cancellable_cancel (self->comparing);
  g_clear_object (&self->comparing);
  g_clear_pointer (&self->compared, hl_recipe_free);
}

void
hl_server_free (HlServer *self)
{
  stop_comparing (self);
  g_clear_pointer (&self->ticket.request, hl_request_free);
  g_clear_pointer (&self->session, hl_session_unref);
  hl_devices_free (self->devices);
  g_free (self->notices);
  g_free (self);
}

/* The session that draws the frames, if it suits @request; otherwise a new one. */
static HlSession *
find_session (HlServer *self, const HlRequest *request, GString *notices, GError **error)
{
  HlSession *current = self->session;
  HlTarget target;

  if (!hl_target_choose (&target, self->devices, &request->wish, notices, error))
    return NULL;
  if (current != NULL && current->source == request->source
      && current->target.device == target.device && current->target.path == target.path)
    return hl_session_ref (current);
  return hl_session_new (request->source, &target);
}

static gboolean
same_steps (const HlRecipe *a, const HlRecipe *b)
{
  if (hl_recipe_get_length (a) != hl_recipe_get_length (b))
    return FALSE;
  for (guint i = 0; i < hl_recipe_get_length (a); i++)
    if (hl_recipe_get (a, i)->type != hl_recipe_get (b, i)->type
        || !hl_recipe_get (a, i)->enabled != !hl_recipe_get (b, i)->enabled)
      return FALSE;
  return TRUE;
}

static gboolean
has_new_code (const HlRecipe *before, const HlRecipe *recipe)
{
  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (hl_step_get_code (hl_recipe_get (recipe, i)) != NULL
        && (i >= hl_recipe_get_length (before)
            || hl_step_get_code (hl_recipe_get (before, i))
                   != hl_step_get_code (hl_recipe_get (recipe, i))))
      return TRUE;
  return FALSE;
}

/* Whether a second run, for warm times, is worth its cost. A user's kernel would print twice. */
static gboolean
is_worth_repeating (const HlFrame *frame, const HlRecipe *recipe)
{
  return frame->kind == HL_FRAME_EXACT && !hl_recipe_has_flags (recipe, HL_STEP_USER_CODE)
         && hl_report_get_frame_ms (frame->report) < MAX_REPEATED_MS;
}

static void
post (HlServer *self, HlFrame *frame)
{
  const HlRecipe *recipe = self->ticket.request->recipe;

  self->untried = FALSE;
  self->owes_exact = frame->kind == HL_FRAME_PROXY;
  self->next_chore = G_MAXINT64;
  self->cold = self->cold && (self->owes_exact || is_worth_repeating (frame, recipe));
  if (self->owes_exact || self->cold)
    self->next_chore = g_get_monotonic_time () + SETTLE_DELAY;
  else if (frame->kind == HL_FRAME_EXACT && self->compared == NULL
           && hl_recipe_resolve (recipe, HL_STAGE_FINAL).step >= 0
           && !hl_recipe_has_flags (recipe, HL_STEP_USER_CODE))
    self->next_chore = g_get_monotonic_time () + SPEED_UP_DELAY;

  frame->serial = self->ticket.serial;
  frame->requested_ms = self->ticket.requested_ms;
  hl_outbox_post_frame (self->outbox, frame);
}

void
hl_server_answer (HlServer *self, HlTicket ticket)
{
  g_autoptr (HlRequest) before = self->ticket.request;
  g_autoptr (GString) notices = g_string_new (NULL);
  const HlRecipe *recipe = ticket.request->recipe;
  GError *error = NULL;
  HlSession *session = find_session (self, ticket.request, notices, &error);
  gboolean outdated = session != self->session || !before || !same_steps (before->recipe, recipe);
  HlFrame *frame;

  self->ticket = ticket;
  /* A changed value reruns kernels that are warm already, so it needs no second run. */
  self->cold = outdated || (self->cold && hl_recipe_equal (before->recipe, recipe));
  g_clear_pointer (&self->session, hl_session_unref);
  self->session = session;
  if (outdated || (self->compared != NULL && !hl_recipe_equal (self->compared, recipe)))
    stop_comparing (self);
  if (outdated)
    hl_outbox_post_speed_up (self->outbox, NULL, NULL);
  if (session != NULL && !g_str_equal (notices->str, self->notices))
    {
      g_free (self->notices);
      self->notices = g_strdup (notices->str);
      hl_outbox_post_devices (self->outbox, self->devices, self->notices);
    }

  /* New code may loop for ever. So it runs as a chore, which the next edit can interrupt. */
  self->untried |= before != NULL && has_new_code (before->recipe, recipe);
  if (self->untried && session != NULL)
    {
      self->owes_exact = TRUE;
      self->next_chore = 0;
      return;
    }

  frame =
      session != NULL ? hl_session_draw (session, ticket.request) : hl_frame_new (HL_FRAME_FAILED);
  if (session == NULL)
    frame->error = error;
  post (self, frame);
}

static gpointer
finish_comparison (gpointer data)
{
  g_autofree Comparison *self = data;

  if (hl_speed_up_time_reference (&self->result, self->picture, self->recipe, self->cancellable,
                                  NULL))
    hl_outbox_post_speed_up (self->outbox, &self->result, self->cancellable);
  g_object_unref (self->cancellable);
  hl_recipe_free (self->recipe);
  hl_image_unref (self->picture);
  hl_outbox_unref (self->outbox);
  return NULL;
}

/* A speed-up that cannot be measured is simply not shown: the frame has reported any fault. */
static void
start_comparison (HlServer *self, GCancellable *cancellable)
{
  const HlRecipe *recipe = self->ticket.request->recipe;
  Comparison comparison = { 0 };

  self->next_chore = G_MAXINT64;
  comparison.picture =
      hl_speed_up_time_path (&comparison.result, self->session->pipeline, &self->session->target,
                             self->session->source, recipe, cancellable, NULL);
  if (comparison.picture == NULL)
    return;
  self->compared = hl_recipe_copy (recipe);
  self->comparing = g_cancellable_new ();
  comparison.outbox = hl_outbox_ref (self->outbox);
  comparison.recipe = hl_recipe_copy (recipe);
  comparison.cancellable = g_object_ref (self->comparing);
  g_thread_unref (
      g_thread_new ("hl-reference", finish_comparison, g_memdup2 (&comparison, sizeof comparison)));
}

gint64
hl_server_get_next_chore (const HlServer *self)
{
  return self->next_chore;
}

void
hl_server_do_chore (HlServer *self, GCancellable *cancellable)
{
  g_autoptr (HlFrame) frame = NULL;

  if (self->owes_exact)
    frame = hl_session_settle (self->session, self->ticket.request, cancellable);
  else if (self->cold)
    frame = hl_session_repeat (self->session, self->ticket.request, cancellable);
  else
    start_comparison (self, cancellable);

  if (frame == NULL || g_cancellable_is_cancelled (cancellable))
    return;
  /* After a proxy, this was the first run at full size. */
  self->cold = self->cold && self->owes_exact;
  post (self, g_steal_pointer (&frame));
}

gboolean
hl_server_run_task (HlServer *self, HlTask *task)
{
  GError *error = NULL;

  if (!g_cancellable_set_error_if_cancelled (g_task_get_cancellable (task->task), &error)
      && task->session == NULL)
    task->session = find_session (self, task->request, NULL, &error);
  if (error != NULL)
    g_task_return_error (task->task, error);
  task->ended =
      error != NULL
      || task->func (task->task,
                     &(HlWorkspace){ self->devices, task->session->target, task->session->source,
                                     task->request->recipe, task->session->pipeline },
                     task->data)
             == G_SOURCE_REMOVE;
  return !task->ended;
}
