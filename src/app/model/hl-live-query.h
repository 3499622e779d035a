/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"

#include <gtk/gtk.h>

/* Keeps what a widget shows about the pipeline up to date, through tasks of the worker. It runs
 * only while the widget is mapped, one task at a time and after the frame, and rests between tasks,
 * so a drag keeps most of the worker for itself. */
typedef struct _HlLiveQuery HlLiveQuery;

typedef struct
{
  /* A job, or NULL if there is nothing to do. @first_changed is the first step that differs from
   * the last job's: -1 if anything may, G_MAXINT if none does. */
  gpointer (*prepare) (GtkWidget *widget, int first_changed);
  /* A short slice of the job, on the worker's thread. Returns whether there is more to do. */
  gboolean (*work) (gpointer job, const HlWorkspace *workspace, GError **error);
  /* The job has ended, or has failed part of the way. The canvas reports what went wrong. */
  void (*show) (GtkWidget *widget, gpointer job);
  /* On either thread. */
  GDestroyNotify free;
} HlLiveQueryFuncs;

/* @widget frees it when it is disposed. */
HlLiveQuery *
hl_live_query_new (GtkWidget *widget, HlPreview *preview, const HlLiveQueryFuncs *funcs);
void hl_live_query_free (HlLiveQuery *self);

/* Asks for a job although the picture is the same. */
void hl_live_query_wake (HlLiveQuery *self);
