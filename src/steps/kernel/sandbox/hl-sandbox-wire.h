/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-plan.h"

/* What passes between a sandbox and its child. Both are the same executable, so structs travel as
 * they are, each followed by its text. The child answers every order, in turn. */

#define HL_WIRE_ARGUMENT "--kernel-child" /* followed by the device's index */
#define HL_WIRE_SOCKET 3
#define HL_WIRE_MEMORY 4 /* shared: an order's plan, and then what is read back in its place */

typedef enum
{
  HL_ORDER_BUILD,   /* its text is the source */
  HL_ORDER_LOG,     /* the answer's text is what the compiler said of a program that it built */
  HL_ORDER_INQUIRE, /* about the kernel that its text names */
  HL_ORDER_RUN,     /* that kernel */
} HlOrderKind;

typedef struct
{
  HlOrderKind kind;
  guint32 program; /* a number of the sandbox's choosing */
  guint32 text_length;
} HlOrder;

typedef struct
{
  double ms;
  gsize max_group;
  HlError code;
  guint32 text_length; /* of the error's message; 0 on success */
} HlAnswer;

/* A plan with the content that is to be uploaded. */
gboolean hl_wire_put_plan (int fd, const HlPlan *plan, GError **error);
HlPlan *hl_wire_take_plan (int fd, GError **error);

/* The content that has been read back, and the times of the events. */
gboolean hl_wire_put_results (int fd, const HlPlan *plan, GError **error);
gboolean hl_wire_take_results (int fd, HlPlan *plan, GError **error);

/* Both wait for every byte, and return FALSE if the other side has gone. */
gboolean hl_wire_send (int fd, const void *data, gsize size);
gboolean hl_wire_receive (int fd, void *data, gsize size);
