/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/hl-json.h"

#include "lab/causes/hl-cause.h"

#include <math.h>
#include <stdio.h>

static JsonBuilder *
name_next (JsonBuilder *json, const char *name)
{
  return name != NULL ? json_builder_set_member_name (json, name) : json;
}

void
hl_json_add_string (JsonBuilder *json, const char *name, const char *value)
{
  g_autofree char *valid = value != NULL ? g_utf8_make_valid (value, -1) : NULL;

  if (valid != NULL)
    json_builder_add_string_value (name_next (json, name), valid);
  else
    json_builder_add_null_value (name_next (json, name));
}

void
hl_json_add_int (JsonBuilder *json, const char *name, gint64 value)
{
  json_builder_add_int_value (name_next (json, name), value);
}

void
hl_json_add_double (JsonBuilder *json, const char *name, double value)
{
  if (isfinite (value))
    json_builder_add_double_value (name_next (json, name), value);
  else
    json_builder_add_null_value (name_next (json, name));
}

void
hl_json_add_boolean (JsonBuilder *json, const char *name, gboolean value)
{
  json_builder_add_boolean_value (name_next (json, name), value);
}

void
hl_json_add_stats (JsonBuilder *json, const char *name, const HlStats *stats)
{
  hl_json_begin_object (json, name);
  hl_json_add_double (json, "mean", stats->mean);
  hl_json_add_double (json, "median", stats->median);
  hl_json_add_double (json, "min", stats->min);
  hl_json_add_double (json, "max", stats->max);
  hl_json_add_double (json, "p95", stats->p95);
  hl_json_add_double (json, "deviation", stats->deviation);
  json_builder_end_object (json);
}

void
hl_json_add_device (JsonBuilder *json, const char *name, const HlDeviceInfo *device)
{
  hl_json_begin_object (json, name);
  hl_json_add_string (json, "name", device->name);
  hl_json_add_string (json, "type", hl_device_type_get_name (device->type));
  if (device->index >= 0)
    {
      hl_json_add_int (json, "index", device->index);
      hl_json_add_string (json, "platform", device->platform);
      hl_json_add_string (json, "version", device->version);
      hl_json_add_string (json, "driver", device->driver);
      hl_json_add_int (json, "compute_units", device->compute_units);
      hl_json_add_int (json, "memory_bytes", (gint64) device->memory);
      hl_json_add_int (json, "max_group", (gint64) device->max_group);
      hl_json_add_int (json, "max_image_width", device->max_image.width);
      hl_json_add_int (json, "max_image_height", device->max_image.height);
    }
  json_builder_end_object (json);
}

void
hl_json_begin_object (JsonBuilder *json, const char *name)
{
  json_builder_begin_object (name_next (json, name));
}

void
hl_json_begin_array (JsonBuilder *json, const char *name)
{
  json_builder_begin_array (name_next (json, name));
}

static void
add_buffer (JsonBuilder *json, const HlNamedBuffer *buffer)
{
  hl_json_begin_array (json, buffer->name);
  for (guint i = 0; i < buffer->numbers->len; i++)
    {
      const double number = g_array_index (buffer->numbers, double, i);

      if (!isfinite (number))
        hl_json_add_string (json, NULL, NULL);
      else if (number == floor (number) && fabs (number) < (double) G_MAXINT64)
        hl_json_add_int (json, NULL, (gint64) number);
      else
        json_builder_add_double_value (json, number);
    }
  json_builder_end_array (json);
}

void
hl_json_add_notes (JsonBuilder *json, const GPtrArray *notes)
{
  hl_json_begin_array (json, "bindings");
  for (guint i = 0; i < notes->len; i++)
    hl_json_add_string (json, NULL, ((const HlNotes *) notes->pdata[i])->words);
  json_builder_end_array (json);
  hl_json_begin_object (json, "buffers");
  for (guint i = 0; i < notes->len; i++)
    {
      const GArray *buffers = ((const HlNotes *) notes->pdata[i])->buffers;

      for (guint k = 0; k < buffers->len; k++)
        {
          const HlNamedBuffer *buffer = &g_array_index (buffers, HlNamedBuffer, k);

          if (hl_notes_find_buffer (notes, buffer->name) == buffer)
            add_buffer (json, buffer);
        }
    }
  json_builder_end_object (json);
}

void
hl_json_add_report (JsonBuilder *json, const HlReport *report)
{
  hl_json_add_device (json, "device", &report->device);
  hl_json_add_string (json, "path", hl_path_get_name (report->path));
  hl_json_add_string (json, "storage", hl_storage_get_name (report->storage));
  hl_json_add_string (json, "clock",
                      report->device.index < 0 || report->device.timed_by_host ? "host" : "device");
  hl_json_add_double (json, "upload_ms", report->upload_ms);
  hl_json_add_double (json, "readback_ms", report->readback_ms);
  hl_json_begin_array (json, "kernels");
  for (guint i = 0; i < report->timings->len; i++)
    {
      const HlTiming *timing = &g_array_index (report->timings, HlTiming, i);

      hl_json_begin_object (json, NULL);
      hl_json_add_string (json, "name", timing->name);
      hl_json_add_int (json, "step", timing->step + 1);
      hl_json_add_double (json, "ms", timing->ms);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

static void
add_colour (JsonBuilder *json, const char *name, const int *levels)
{
  hl_json_begin_array (json, name);
  for (int c = 0; c < 3; c++)
    hl_json_add_int (json, NULL, levels[c]);
  json_builder_end_array (json);
}

void
hl_json_add_difference (JsonBuilder *json, const HlDifference *difference)
{
  if (difference == NULL)
    {
      hl_json_add_string (json, "max_error", NULL);
      hl_json_add_string (json, "differing_pixels", NULL);
    }
  else
    {
      hl_json_add_int (json, "max_error", difference->max_error);
      hl_json_add_int (json, "differing_pixels", (gint64) difference->n_differing);
    }

  if (difference == NULL || difference->n_differing == 0)
    {
      hl_json_add_string (json, "first_difference", NULL);
      return;
    }
  hl_json_begin_object (json, "first_difference");
  hl_json_add_int (json, "x", difference->first.x);
  hl_json_add_int (json, "y", difference->first.y);
  add_colour (json, "found", difference->first_found);
  add_colour (json, "expected", difference->first_expected);
  json_builder_end_object (json);
}

void
hl_json_add_causes (JsonBuilder *json, guint causes)
{
  g_auto (GStrv) names = hl_causes_get_names (causes);

  hl_json_begin_array (json, "causes");
  for (GStrv name = names; *name != NULL; name++)
    hl_json_add_string (json, NULL, *name);
  json_builder_end_array (json);
}

void
hl_json_print (JsonBuilder *json)
{
  g_autoptr (JsonNode) root = json_builder_get_root (json);
  g_autofree char *text = json_to_string (root, TRUE);
  g_autoptr (GString) escaped = g_string_new (text);

  /* Some versions of JSON-GLib let this one control character through. */
  g_string_replace (escaped, "\x1f", "\\u001f", 0);
  puts (escaped->str);
}
