/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-report.h"
#include "core/hl-stats.h"
#include "lab/causes/hl-difference.h"

#include <json-glib/json-glib.h>

/* Each of these adds a member called @name to the open object or, if @name is NULL, a value to the
 * open array. */

/* @value may be NULL, or a file name that is not UTF-8. */
void hl_json_add_string (JsonBuilder *json, const char *name, const char *value);
void hl_json_add_int (JsonBuilder *json, const char *name, gint64 value);
void hl_json_add_double (JsonBuilder *json, const char *name, double value);
void hl_json_add_boolean (JsonBuilder *json, const char *name, gboolean value);
void hl_json_add_stats (JsonBuilder *json, const char *name, const HlStats *stats);
void hl_json_add_device (JsonBuilder *json, const char *name, const HlDeviceInfo *device);
void hl_json_begin_object (JsonBuilder *json, const char *name);
void hl_json_begin_array (JsonBuilder *json, const char *name);

/* Adds several members to the open object: where the work ran, its kernels and its transfers. */
void hl_json_add_report (JsonBuilder *json, const HlReport *report);

/* Adds "bindings" and "buffers" from an array of HlNotes. */
void hl_json_add_notes (JsonBuilder *json, const GPtrArray *notes);

/* Adds "max_error", "differing_pixels" and "first_difference", which are null if @difference is. */
void hl_json_add_difference (JsonBuilder *json, const HlDifference *difference);

/* Adds "causes" from a set of HlCause. */
void hl_json_add_causes (JsonBuilder *json, guint causes);

/* Prints the finished document on stdout, as UTF-8 in any locale. */
void hl_json_print (JsonBuilder *json);
