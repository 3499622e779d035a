/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/profile/hl-benchmark-results.h"

#include "core/hl-text.h"

static void
clear_lane (gpointer data)
{
  g_array_unref (((HlLane *) data)->samples);
}

HlBenchmarkResults *
hl_benchmark_results_new (void)
{
  HlBenchmarkResults *self = g_new0 (HlBenchmarkResults, 1);

  self->lanes = g_array_new (FALSE, FALSE, sizeof (HlLane));
  self->remarks = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_array_set_clear_func (self->lanes, clear_lane);
  return self;
}

HlBenchmarkResults *
hl_benchmark_results_copy (const HlBenchmarkResults *self)
{
  HlBenchmarkResults *copy = hl_benchmark_results_new ();

  *copy = (HlBenchmarkResults){ self->title, self->axis,  self->note,   self->size,
                                self->runs,  copy->lanes, copy->remarks };
  for (guint i = 0; i < self->lanes->len; i++)
    {
      HlLane lane = *hl_benchmark_results_get_lane (self, i);

      lane.samples = g_array_set_size (g_array_copy (lane.samples), self->runs);
      g_array_append_val (copy->lanes, lane);
    }
  for (guint i = 0; i < self->remarks->len; i++)
    g_ptr_array_add (copy->remarks, g_strdup (self->remarks->pdata[i]));
  return copy;
}

void
hl_benchmark_results_free (HlBenchmarkResults *self)
{
  g_array_unref (self->lanes);
  g_ptr_array_unref (self->remarks);
  g_free (self);
}

void
hl_benchmark_add_remark (GPtrArray *remarks, const char *remark)
{
  if (!g_ptr_array_find_with_equal_func (remarks, remark, g_str_equal, NULL))
    g_ptr_array_add (remarks, g_strdup (remark));
}

HlScore
hl_benchmark_results_score (const HlBenchmarkResults *self, guint index)
{
  const HlLane *lane = hl_benchmark_results_get_lane (self, index);
  const HlLane *first = hl_benchmark_results_get_lane (self, 0);
  HlScore score = { hl_samples_get_kernel_stats (lane->samples, self->runs) };

  /* A step that changes nothing, such as a turn by 0°, may take no time at all. */
  if (score.ms.mean > 0)
    {
      score.gigabytes_per_second = (double) lane->bytes / 1e6 / score.ms.mean;
      if (first->path == HL_PATH_REFERENCE)
        score.speed_up =
            hl_samples_get_kernel_stats (first->samples, self->runs).mean / score.ms.mean;
    }
  return score;
}

char *
hl_benchmark_results_name_device (const HlBenchmarkResults *self, guint index)
{
  const HlDeviceInfo *device = &hl_benchmark_results_get_lane (self, index)->device;
  const char *type = hl_device_type_get_name (device->type);

  for (guint i = 0; i < self->lanes->len && device->index >= 0; i++)
    {
      const HlDeviceInfo *other = &hl_benchmark_results_get_lane (self, i)->device;

      if (other->type == device->type && other->index >= 0 && other->index != device->index)
        return g_strdup_printf ("%s %d", type, device->index);
    }
  return g_strdup (type);
}

char *
hl_benchmark_results_describe_lane (const HlBenchmarkResults *self, guint index)
{
  const HlLane *lane = hl_benchmark_results_get_lane (self, index);
  const HlLane *first = hl_benchmark_results_get_lane (self, 0);
  const HlLane *last = hl_benchmark_results_get_lane (self, self->lanes->len - 1);
  g_autofree char *device = hl_benchmark_results_name_device (self, index);

  if (first->device.index == last->device.index)
    return g_strdup (lane->detail);
  return g_strdup_printf ("%s, %s", device, lane->detail);
}

char *
hl_benchmark_results_to_csv (const HlBenchmarkResults *self)
{
  GString *csv =
      g_string_new ("step,device,device_type,path,storage,width,height,run,kernel_ms,wall_ms\n");

  for (guint i = 0; i < self->lanes->len; i++)
    for (guint run = 0; run < self->runs; run++)
      {
        const HlLane *lane = hl_benchmark_results_get_lane (self, i);
        HlSample sample = g_array_index (lane->samples, HlSample, run);
        char kernel[G_ASCII_DTOSTR_BUF_SIZE];
        char wall[G_ASCII_DTOSTR_BUF_SIZE];

        hl_text_append_cell (csv, lane->words);
        hl_text_append_cell (csv, lane->device.name);
        g_string_append_printf (csv, "%s,%s,%s,%d,%d,%u,%s,%s\n",
                                hl_device_type_get_name (lane->device.type),
                                hl_path_get_name (lane->path), hl_storage_get_name (lane->storage),
                                self->size.width, self->size.height, run + 1,
                                g_ascii_formatd (kernel, sizeof kernel, "%.6f", sample.kernel_ms),
                                g_ascii_formatd (wall, sizeof wall, "%.6f", sample.wall_ms));
      }
  return g_string_free (csv, FALSE);
}
