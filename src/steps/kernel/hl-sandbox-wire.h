/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-image.h"
#include "steps/kernel/hl-signature.h"

/* What passes between a sandbox and its child. Both are the same executable, so structs travel as
 * they are, each followed by its text. The child answers every order, in turn. */

#define HL_WIRE_ARGUMENT "--kernel-child" /* followed by the device's index */
#define HL_WIRE_SOCKET 3
#define HL_WIRE_PIXELS 4 /* shared memory: an order's input, then its output in the same place */

/* Begins a line of the child's output when a kernel writes outside its image; x and y follow. */
#define HL_WIRE_STRAY "halation-stray-write "

typedef enum
{
  HL_ORDER_BUILD, /* its text is the source */
  HL_ORDER_RUN,   /* its text is the kernel's name */
} HlOrderKind;

typedef union
{
  float real;
  gint32 integer;
} HlScalar;

typedef struct
{
  HlOrderKind kind;
  guint32 program; /* a number of the sandbox's choosing */
  guint32 text_length;
  gboolean new_input; /* otherwise the last one is used again */
  HlSize size, group;
  guint32 n_scalars;
  HlScalar scalars[HL_MAX_SCALARS];
} HlOrder;

typedef struct
{
  double ms;
  HlSize local;
  gboolean guarded; /* a stray write would have been printed */
  HlError code;
  guint32 text_length; /* of the error's message; 0 on success */
} HlAnswer;

/* Moves the image's pixels into shared memory, or out of it. */
gboolean hl_wire_put_pixels (int fd, const HlImage *image, GError **error);
gboolean hl_wire_take_pixels (int fd, HlImage *image, GError **error);

/* Both wait for every byte, and return FALSE if the other side has gone. */
gboolean hl_wire_send (int fd, const void *data, gsize size);
gboolean hl_wire_receive (int fd, void *data, gsize size);
