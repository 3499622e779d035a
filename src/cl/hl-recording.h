/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-plan.h"
#include "cl/hl-surface.h"

/* What was enqueued on a device, in order and with its values. Once it is finished it has no
 * handles, and may go to any thread. */
typedef struct _HlRecording HlRecording;

/* A surface as it was written once. */
typedef struct
{
  HlSize size;
  HlPixelType type;
} HlRecordedPicture;

#define HL_NO_PICTURE (-1)

typedef enum
{
  HL_CALL_UPLOAD,
  HL_CALL_READ_BACK,
  HL_CALL_CLEAR,
  HL_CALL_CROP,
  HL_CALL_LAUNCH,
} HlCallKind;

/* The pictures behind one argument of a launch; either may be HL_NO_PICTURE. */
typedef struct
{
  int read, written;
} HlPictureUse;

typedef struct
{
  HlCallKind kind;
  int step;           /* its place in the recipe */
  HlEventTimes times; /* all 0 if the device had no part in it */
  int picture;        /* that is moved, cleared or cut out; its place among the pictures */

  /* Of a crop */
  int whole;
  HlRect rect;

  /* Of a launch */
  const char *program, *options, *kernel, *stage; /* as in HlLaunch; NULL for a user's kernel */
  HlPlan *plan;                                   /* a picture in it has no content */
  GArray *uses;                                   /* of HlPictureUse, one an argument */
  gpointer detail; /* whatever the step that added the launch wants known; freed with g_free() */
} HlCall;

/* Records @device until hl_recording_finish(), which must be called. */
HlRecording *hl_recording_start (HlDevice *device);

/* Waits for the device, and fills in the times. */
gboolean hl_recording_finish (HlRecording *self, GError **error);
void hl_recording_free (HlRecording *self);

/* The one under way on @run's device, or NULL. */
HlRecording *hl_recording_of (const HlRun *run);

/* For a launch that ran elsewhere. It takes @plan over, and the caller fills in the rest. The
 * result is valid as long as @self. */
HlCall *hl_recording_add_launch (HlRecording *self, const HlRun *run, HlPlan *plan);

/* The picture that @surface holds, and the new one that it is about to hold. */
int hl_recording_find_picture (HlRecording *self, const HlSurface *surface);
int hl_recording_add_picture (HlRecording *self, const HlSurface *surface);

/* Of HlCall pointers. */
const GPtrArray *hl_recording_get_calls (const HlRecording *self);

/* Of HlRecordedPicture. The first is the source. */
const GArray *hl_recording_get_pictures (const HlRecording *self);

/* The picture that the host looked at last. */
int hl_recording_get_result (const HlRecording *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlRecording, hl_recording_free)
