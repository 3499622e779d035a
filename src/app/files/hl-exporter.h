/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"
#include "io/hl-save.h"

#include <gtk/gtk.h>

/* Renders at full size and encodes, both off the main thread, for a file or the clipboard. Exports
 * run one at a time and in order, so a later save never lands before an earlier one.
 *
 * Signal:
 *   name-wanted (GTask *task)   the user would rather Save As than replace a changed file; the
 *                               handler takes over the task (nullable) that was waiting */
#define HL_TYPE_EXPORTER (hl_exporter_get_type ())
G_DECLARE_FINAL_TYPE (HlExporter, hl_exporter, HL, EXPORTER, GObject)

/* The result of a task that waits to close or replace the picture. */
typedef enum
{
  HL_WORK_HELD,     /* the user has cancelled, or a save has failed */
  HL_WORK_RELEASED, /* the picture may be let go of */
  HL_WORK_SAVED,    /* but it may have been edited meanwhile, so ask again */
} HlWork;

HlExporter *hl_exporter_new (GtkWindow *window, HlPreview *preview);

/* Only the user's choices and the backup are read from @options. With a NULL @path the picture goes
 * to the clipboard. */
void hl_exporter_export (HlExporter *self,
                         HlStageId stage,
                         const char *path,
                         const HlSaveOptions *options);

/* Saves where the last save went, but asks first if another program has changed that file. */
void hl_exporter_export_again (HlExporter *self, const HlSaveOptions *options);

gboolean hl_exporter_is_busy (HlExporter *self);

/* Takes over @task (nullable), and returns an HlWork on it when the last export ends or one fails.
 */
void hl_exporter_await (HlExporter *self, GTask *task);
