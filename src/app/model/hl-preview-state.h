/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-frame.h"

#include <glib-object.h>

/* How far the worker has got with the newest request. Any new request leads back to WAITING. */
typedef enum
{
  HL_PREVIEW_EMPTY,     /* nothing has been asked for */
  HL_PREVIEW_WAITING,   /* no answer yet, though older requests may be getting theirs */
  HL_PREVIEW_PREPARING, /* the source shows while kernels are being built */
  HL_PREVIEW_PROXY,     /* an approximation shows, and the exact frame will follow */
  HL_PREVIEW_EXACT,
  HL_PREVIEW_FAILED,
} HlPreviewState;

#define HL_TYPE_PREVIEW_STATE (hl_preview_state_get_type ())
GType hl_preview_state_get_type (void);

/* What a request asks to see. */
typedef enum
{
  HL_SUBJECT_STEPS,    /* a stage of the document's steps */
  HL_SUBJECT_PICTURE,  /* the source or a substitute, which no step has touched */
  HL_SUBJECT_STAND_IN, /* the source, because the steps have failed on it */
} HlSubject;

/* What to do with a frame. */
typedef struct
{
  gboolean is_stand_in;    /* it leaves the error of the steps as it is */
  gboolean reports_steps;  /* its report is about the document's steps on the open picture */
  gboolean follows_edit;   /* an edit was waiting for it, so its delay is worth showing */
  gboolean needs_stand_in; /* it failed, and nothing of the open picture has been shown yet */
} HlAnswer;

/* Remembers what each request was for, until the worker has answered a later one. */
typedef struct _HlRequestLog HlRequestLog;

HlRequestLog *hl_request_log_new (void);
void hl_request_log_free (HlRequestLog *self);

HlPreviewState hl_request_log_get_state (const HlRequestLog *self);

/* Whether the newest request is for a stand-in. */
gboolean hl_request_log_is_standing_in (const HlRequestLog *self);

/* @serial is from hl_worker_request(). */
void hl_request_log_add (HlRequestLog *self, guint64 serial, HlSubject subject);

/* The newest request was made because of an edit. */
void hl_request_log_mark_edit (HlRequestLog *self);
void hl_request_log_forget_edits (HlRequestLog *self);

/* Another picture was opened, so the requests made so far are about the wrong one. */
void hl_request_log_change_source (HlRequestLog *self);

/* Takes note of a frame. The worker may skip requests, and answer one several times, but it never
 * goes back to an older one. */
HlAnswer hl_request_log_answer (HlRequestLog *self, guint64 serial, HlFrameKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlRequestLog, hl_request_log_free)
