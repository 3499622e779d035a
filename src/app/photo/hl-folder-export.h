/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/files/hl-saver.h"

/* Saves every picture of the open one's folder with its look. That runs on a thread with a device
 * of its own, so the user can go on editing. It owns the action win.apply-to-folder. */
#define HL_TYPE_FOLDER_EXPORT (hl_folder_export_get_type ())
G_DECLARE_FINAL_TYPE (HlFolderExport, hl_folder_export, HL, FOLDER_EXPORT, GObject)

HlFolderExport *hl_folder_export_new (HlLayout *layout, HlPreview *preview, HlSaver *saver);
