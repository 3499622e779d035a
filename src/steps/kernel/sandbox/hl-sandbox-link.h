/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/sandbox/hl-sandbox-wire.h"

/* One child process, as its parent sees it. */
typedef struct _HlLink HlLink;

typedef enum
{
  HL_OUTCOME_ANSWERED,
  HL_OUTCOME_CANCELLED,
  HL_OUTCOME_TIMED_OUT,
  HL_OUTCOME_CRASHED,
} HlOutcome;

/* After any outcome but an answer, the link is good for nothing but hl_link_free(). */
typedef struct
{
  HlOutcome outcome;
  HlAnswer answer;
  char *message; /* the answer's; NULL on success */
} HlReply;

HlLink *hl_link_new (int device, GError **error);

/* Kills the child, without waiting for it. */
void hl_link_free (HlLink *self);

/* The file descriptor of the memory that both sides share. */
int hl_link_get_memory (const HlLink *self);

/* Sends @order with @text, and waits up to @seconds. What the child prints is passed on, unless it
 * @is_quiet. The caller frees the reply's message. */
HlReply hl_link_ask (HlLink *self,
                     HlOrder order,
                     const char *text,
                     double seconds,
                     gboolean is_quiet,
                     GCancellable *cancellable);
