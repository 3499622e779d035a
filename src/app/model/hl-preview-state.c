/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/model/hl-preview-state.h"

typedef struct
{
  guint64 serial;
  HlSubject subject;
  gboolean is_edit; /* until it has had a picture */
  gboolean has_old_source;
} Request;

struct _HlRequestLog
{
  GArray *requests; /* of Request, from the last one that was answered to the newest */
  HlPreviewState state;
  gboolean source_was_shown; /* by a frame other than a stand-in */
};

G_DEFINE_ENUM_TYPE (HlPreviewState,
                    hl_preview_state,
                    G_DEFINE_ENUM_VALUE (HL_PREVIEW_EMPTY, "empty"),
                    G_DEFINE_ENUM_VALUE (HL_PREVIEW_WAITING, "waiting"),
                    G_DEFINE_ENUM_VALUE (HL_PREVIEW_PREPARING, "preparing"),
                    G_DEFINE_ENUM_VALUE (HL_PREVIEW_PROXY, "proxy"),
                    G_DEFINE_ENUM_VALUE (HL_PREVIEW_EXACT, "exact"),
                    G_DEFINE_ENUM_VALUE (HL_PREVIEW_FAILED, "failed"))

static Request *
get_request (const HlRequestLog *self, guint index)
{
  return &g_array_index (self->requests, Request, index);
}

static Request *
get_newest (const HlRequestLog *self)
{
  return get_request (self, self->requests->len - 1);
}

HlRequestLog *
hl_request_log_new (void)
{
  HlRequestLog *self = g_new0 (HlRequestLog, 1);

  self->requests = g_array_new (FALSE, FALSE, sizeof (Request));
  return self;
}

void
hl_request_log_free (HlRequestLog *self)
{
  g_array_unref (self->requests);
  g_free (self);
}

HlPreviewState
hl_request_log_get_state (const HlRequestLog *self)
{
  return self->state;
}

gboolean
hl_request_log_is_standing_in (const HlRequestLog *self)
{
  return self->state != HL_PREVIEW_EMPTY && get_newest (self)->subject == HL_SUBJECT_STAND_IN;
}

void
hl_request_log_add (HlRequestLog *self, guint64 serial, HlSubject subject)
{
  g_array_append_vals (self->requests, &(Request){ .serial = serial, .subject = subject }, 1);
  self->state = HL_PREVIEW_WAITING;
}

void
hl_request_log_mark_edit (HlRequestLog *self)
{
  /* Until a picture has been shown, the wait is for opening it, and not for the edit. */
  if (self->state == HL_PREVIEW_WAITING && self->source_was_shown)
    get_newest (self)->is_edit = TRUE;
}

void
hl_request_log_forget_edits (HlRequestLog *self)
{
  for (guint i = 0; i < self->requests->len; i++)
    get_request (self, i)->is_edit = FALSE;
}

void
hl_request_log_change_source (HlRequestLog *self)
{
  for (guint i = 0; i < self->requests->len; i++)
    get_request (self, i)->has_old_source = TRUE;
  self->source_was_shown = FALSE;
  hl_request_log_forget_edits (self);
}

/* Drops the requests before @serial. It shows their edits too, so it counts as one in their
 * place. */
static Request *
skip_to (HlRequestLog *self, guint64 serial)
{
  guint skipped = 0;

  for (; skipped + 1 < self->requests->len && get_request (self, skipped)->serial < serial;
       skipped++)
    get_request (self, skipped + 1)->is_edit |= get_request (self, skipped)->is_edit;
  g_array_remove_range (self->requests, 0, skipped);
  return get_request (self, 0);
}

static gboolean
has_waiting_edit (const HlRequestLog *self)
{
  for (guint i = 0; i < self->requests->len; i++)
    if (get_request (self, i)->is_edit)
      return TRUE;
  return FALSE;
}

HlAnswer
hl_request_log_answer (HlRequestLog *self, guint64 serial, HlFrameKind kind)
{
  static const HlPreviewState state_after[] = {
    [HL_FRAME_PREPARING] = HL_PREVIEW_PREPARING,
    [HL_FRAME_PROXY] = HL_PREVIEW_PROXY,
    [HL_FRAME_EXACT] = HL_PREVIEW_EXACT,
    [HL_FRAME_FAILED] = HL_PREVIEW_FAILED,
  };
  Request *request = skip_to (self, serial);
  gboolean is_newest = request == get_newest (self);
  HlAnswer answer = { .is_stand_in = request->subject == HL_SUBJECT_STAND_IN };

  if (is_newest)
    self->state =
        answer.is_stand_in && kind == HL_FRAME_EXACT ? HL_PREVIEW_FAILED : state_after[kind];
  if (answer.is_stand_in)
    return answer;
  if (kind == HL_FRAME_FAILED)
    return (HlAnswer){ .needs_stand_in = is_newest && !self->source_was_shown };

  answer.reports_steps = request->subject == HL_SUBJECT_STEPS && !request->has_old_source;
  answer.follows_edit = has_waiting_edit (self);
  request->is_edit = FALSE;
  self->source_was_shown |= !request->has_old_source;
  return answer;
}
