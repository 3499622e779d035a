/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/mark/hl-gradebook.h"

#include <adwaita.h>

/* A gradebook as a table of students against tasks. Each cell is a toggle for the stateful action
 * "class.cell" (i), whose target is its row times the number of tasks, plus its task. */
GtkWidget *hl_class_table_new (HlGradebook *gradebook);
