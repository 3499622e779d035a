/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/sidebar/hl-binding-list.h"

#include <gtk/gtk.h>

/* A field for one word, with a menu of suggestions. A guess is its placeholder.
 *
 * Signal:
 *   entered (const char *text)   typed, chosen, or the field's `blank` */
#define HL_TYPE_BINDING_ROW (hl_binding_row_get_type ())
G_DECLARE_FINAL_TYPE (HlBindingRow, hl_binding_row, HL, BINDING_ROW, GtkBox)

/* Text that is being typed stays, unless the given word has changed. */
void hl_binding_row_set_field (HlBindingRow *self, const HlBindingField *field);
const char *hl_binding_row_get_word (HlBindingRow *self);

/* Shows the given word again, in place of text that was typed but not entered. */
void hl_binding_row_drop_typing (HlBindingRow *self);

/* For the handler of "entered", to refuse the text. */
void hl_binding_row_show_problem (HlBindingRow *self, const char *message);
