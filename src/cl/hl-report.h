/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-device-info.h"
#include "core/hl-error.h"
#include "core/hl-notes.h"

typedef enum
{
  HL_PATH_REFERENCE,
  HL_PATH_TEXTBOOK,
  HL_PATH_TUNED,
} HlPath;

#define HL_N_PATHS 3

/* Where pixels live while a step runs. */
typedef enum
{
  HL_STORAGE_HOST,
  HL_STORAGE_BUFFERS,
  HL_STORAGE_IMAGES,
} HlStorage;

/* The `stage` of a change between bytes and floats. No real stage has such a name. */
#define HL_CONVERSION "(conversion)"

/* One kernel launch or, on the reference path, one step. Its strings are static or interned. */
typedef struct
{
  const char *name;    /* the kernel's, or that of the steps that it ran */
  const char *kernel;  /* in `program` */
  const char *program; /* for hl_program_get_source(); NULL if there is no bundled source */
  const char *stage;   /* the stage it helps to make; NULL if it makes several at once */
  int step;            /* its step's place in the recipe; -1 for shrinking to the view */
  double ms;           /* from OpenCL's profiling events, or the host's clock */
  gboolean cached;     /* it did not run this time; ms is from when it last did */
  gboolean is_summary; /* it helped to make its step's summary of the whole picture */
  double share;        /* of its step's picture that it made; 0 if its time does not follow that */
  guint dimensions;    /* of its range; 0 for sequential C */
  HlSize global, local;
  int global_depth, local_depth; /* of a 3-D range */
} HlTiming;

/* What a run cost, and where it ran. */
typedef struct
{
  HlDeviceInfo device;
  HlPath path;
  HlStorage storage;
  HlSize size;      /* the most pixels that a step computed: the picture, a part of it or a proxy */
  gboolean proxy;   /* the result is an approximation */
  GArray *timings;  /* of HlTiming, in the order of the recipe */
  GPtrArray *notes; /* of HlNotes, likewise */
  double upload_ms; /* of the source, when that last happened */
  double readback_ms;
} HlReport;

HlReport *hl_report_new (void);
HlReport *hl_report_copy (const HlReport *self);
void hl_report_free (HlReport *self);

/* The sum of the timings that really ran and belong to a step. */
double hl_report_get_kernel_ms (const HlReport *self);

/* The same with those that were cached: what the picture costs from its source. */
double hl_report_get_total_ms (const HlReport *self);

/* Of every timing, with those of shrinking to the view. */
double hl_report_get_frame_ms (const HlReport *self);

/* When zoomed in, one step may have made its whole picture and another just the part in view. This
 * scales such parts up to the whole, so that the times can be added and compared. A sliver, whose
 * time is mostly that of a launch, is left as it is. Returns whether there were any. */
gboolean hl_report_even_out (HlReport *self);

/* What its steps have remarked, each after its place if it has one. */
GStrv hl_report_list_remarks (const HlReport *self);

/* Names are for the command line and JSON; titles are translated. */
const char *hl_path_get_name (HlPath path);
const char *hl_path_get_title (HlPath path);
const char *hl_storage_get_name (HlStorage storage);
const char *hl_storage_get_title (HlStorage storage);

/* Fails with HL_ERROR_USAGE. */
gboolean hl_path_parse (const char *name, HlPath *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlReport, hl_report_free)
