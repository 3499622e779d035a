/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-document.h"

#include <gtk/gtk.h>

/* If the step at @index runs a kernel file, gives its @card a button that opens it in the editor.
 */
void hl_edit_button_add_to (HlDocument *document, GtkBox *card, guint index);
