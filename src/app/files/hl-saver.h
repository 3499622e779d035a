/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/files/hl-exporter.h"
#include "app/shell/hl-layout.h"

/* Saves and copies the picture, and asks about unsaved changes. It owns these actions:
 *   win.save, win.save-as, win.copy
 *   win.save-stage   saves the stage that is shown, at full size */
#define HL_TYPE_SAVER (hl_saver_get_type ())
G_DECLARE_FINAL_TYPE (HlSaver, hl_saver, HL, SAVER, GObject)

HlSaver *hl_saver_new (HlLayout *layout, HlPreview *preview);

/* What the user chose in the last Save As. */
const HlSaveOptions *hl_saver_get_options (HlSaver *self);

/* To be called before the picture is closed or replaced. Waits for a save that is under way or, if
 * there are unsaved changes, asks whether to save them. The window is @callback's source object. */
void hl_saver_keep_work_async (HlSaver *self, GAsyncReadyCallback callback, gpointer data);
HlWork hl_saver_keep_work_finish (GAsyncResult *result);
