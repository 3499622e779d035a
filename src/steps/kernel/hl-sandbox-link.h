/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/hl-sandbox-wire.h"

/* One child process, as its parent sees it. */
typedef struct _HlLink HlLink;

typedef enum
{
  HL_OUTCOME_ANSWERED,
  HL_OUTCOME_CANCELLED,
  HL_OUTCOME_TIMED_OUT,
  HL_OUTCOME_CRASHED,
  HL_OUTCOME_STRAYED, /* the kernel wrote outside its image */
} HlOutcome;

/* After any outcome but an answer, the link is good for nothing but hl_link_free(). */
typedef struct
{
  HlOutcome outcome;
  HlAnswer answer;
  char *message; /* the answer's; NULL on success */
  int stray_x, stray_y;
  gboolean flooded; /* the kernel printed more than is kept */
} HlReply;

HlLink *hl_link_new (int device, GError **error);

/* Kills the child, without waiting for it. */
void hl_link_free (HlLink *self);

/* The file descriptor of the memory that both sides share. */
int hl_link_get_pixels (const HlLink *self);

/* Sends @order with @text, and waits up to @seconds. The caller frees the reply's message. */
HlReply hl_link_ask (HlLink *self,
                     HlOrder order,
                     const char *text,
                     double seconds,
                     GCancellable *cancellable);
