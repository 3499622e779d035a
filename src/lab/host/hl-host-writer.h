/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-recording.h"
#include "lab/host/hl-c-text.h"
#include "lab/host/hl-host-files.h"
#include "steps/kernel/source/hl-syntax.h"

/* The main() of a host program while it is being written, and the statements that every kind of
 * launch needs. Names of its variables belong to `body`. The program is in English in any locale.
 */

/* Where the program has one of the recording's pictures so far. */
typedef struct
{
  HlRecordedPicture shape;
  const char *stem;           /* of its variables' names; interned */
  const char *pixels, *image; /* the variables; either may be NULL */
  const char *leaky_kernel;   /* that made it and left holes, which the program cannot tell */
} HlHostPicture;

typedef struct
{
  HlHostCode *code;
  HlCText body;
  GPtrArray *releases; /* statements for its end */
  HlHostPicture *pictures;
  GHashTable *handles; /* what a program or a table was made from → its variable */
  gboolean uses_images, has_deep_pixels;
  double clock_offsets[2]; /* from a device's clock to the host's: in this process, and apart */
} HlHostWriter;

void hl_host_writer_init (HlHostWriter *self, HlHostCode *code, const HlRecording *recording);
void hl_host_writer_clear (HlHostWriter *self);

/* Notes that the next statement enqueues the command that had @times. A user's kernel runs in a
 * process apart, whose clock need not be the same. */
void hl_host_writer_add_event (HlHostWriter *self,
                               const HlEventTimes *times,
                               gboolean ran_apart,
                               HlCallKind kind,
                               const char *subject);

/* Each of these declares a variable, and returns its name. */

/* Of @length zeroed bytes. */
const char *
hl_host_writer_allocate (HlHostWriter *self, const char *stem, HlScalar scalar, gsize length);

const char *
hl_host_writer_add_table (HlHostWriter *self, const char *stem, HlScalar scalar, GBytes *bytes);
const char *
hl_host_writer_create_image (HlHostWriter *self, const char *stem, HlTexel texel, HlSize size);
const char *hl_host_writer_create_buffer (HlHostWriter *self, const char *stem, gsize length);
const char *hl_host_writer_create_sampler (HlHostWriter *self, const char *stem, HlSampler sampler);

/* A read-only buffer with these numbers; one that the program has already, if it can. */
const char *
hl_host_writer_get_constants (HlHostWriter *self, const char *stem, HlScalar scalar, GBytes *bytes);

/* The texts of a program's two files, and the names that they should have if those are free. */
typedef struct
{
  const char *prelude_name, *prelude, *name, *text;
  const char *options; /* or NULL */
} HlHostProgram;

/* Adds the files and builds them, unless that has been done. */
const char *hl_host_writer_get_program (HlHostWriter *self, const HlHostProgram *program);

/* Gives a picture host memory, and returns that. */
const char *hl_host_writer_allocate_pixels (HlHostWriter *self, HlHostPicture *picture);

/* Writes @data to @memory, which has the kind and size of @shape, or reads it back. */
void hl_host_writer_transfer (HlHostWriter *self,
                              HlCallKind direction,
                              const HlPlanArgument *shape,
                              const char *memory,
                              const char *data);

/* Creates the kernel, sets its arguments and enqueues it. @handles has the variable for each
 * argument that is memory or a sampler. */
void hl_host_writer_launch (HlHostWriter *self,
                            const HlCall *call,
                            const char *program,
                            const HlSymbol *declaration,
                            const char *const *handles);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HlHostWriter, hl_host_writer_clear)
