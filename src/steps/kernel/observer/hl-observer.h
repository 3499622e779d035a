/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-plan.h"
#include "steps/kernel/observer/hl-finding.h"
#include "steps/kernel/observer/hl-touch.h"
#include "steps/kernel/source/hl-listing.h"

/* Runs one launch of a kernel on the host, a work-group at a time, and watches all that it does. It
 * needs no device, gives the same answer every time, and can neither crash nor hang. An observer
 * never changes, so any thread may use it. Reference-counted. */
typedef struct _HlObserver HlObserver;

/* In units of about a nanosecond. Past it, a sample of the groups is observed. */
#define HL_OBSERVER_BUDGET G_GINT64_CONSTANT (3000000000)

typedef struct
{
  GPtrArray *findings; /* of HlFinding */
  gsize n_groups, n_observed;
  char *gap; /* a sentence on what was not observed, or NULL */

  /* Means over the observed work-items */
  double reads, writes; /* of pictures */
  double local_reads;
  double sectors; /* that a warp touches in one access to a picture in a buffer; 0 if none did */

  /* For each pixel of the result, 1 + the number of the work-item that wrote it, or 0. Work-items
   * are numbered group by group, with id 0 counting fastest. NULL where there is a gap. */
  guint32 *writers;
  GPtrArray *contents; /* by argument: the GBytes that the kernel has left in it, or NULL */
} HlObservation;

/* The work-item that wrote a pixel, and all that its group did to pictures. */
typedef struct
{
  gsize global_id[3], local_id[3], group_id[3];
  guint lane;
  GArray *touches; /* of HlTouch */
  gboolean is_cut_short;
} HlGroupTrace;

/* Keeps what it needs of @plan. Fails with HL_ERROR_UNSUPPORTED for code that it cannot follow. */
HlObserver *
hl_observer_new (const HlListing *listing, const char *kernel, const HlPlan *plan, GError **error);
HlObserver *hl_observer_ref (HlObserver *self);
void hl_observer_unref (HlObserver *self);

const HlPlan *hl_observer_get_plan (const HlObserver *self);

/* Only cancelling makes it fail. */
HlObservation *
hl_observer_run (const HlObserver *self, gint64 budget, GCancellable *cancellable, GError **error);

/* Runs one group again. NULL if no work-item is known to write that pixel of the result or, in a
 * kernel that writes no picture, to read it. */
HlGroupTrace *
hl_observer_trace (const HlObserver *self, const HlObservation *observation, int x, int y);

void hl_observation_free (HlObservation *self);
void hl_group_trace_free (HlGroupTrace *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlObserver, hl_observer_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlObservation, hl_observation_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlGroupTrace, hl_group_trace_free)
