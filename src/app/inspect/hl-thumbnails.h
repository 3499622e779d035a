/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-worker.h"

#include <gtk/gtk.h>

/* A live query's job: small proxies of the stages in @list from place @first on, with the colours
 * and the checkerboard of @request. */
gpointer hl_thumbnails_new (GArray *list, guint first, const HlRequest *request, int scale);
gboolean hl_thumbnails_work (gpointer job, const HlWorkspace *workspace, GError **error);
void hl_thumbnails_free (gpointer job);

/* NULL if the one at @place was not made. It belongs to the job. */
GdkPaintable *hl_thumbnails_get (gpointer job, guint place);
