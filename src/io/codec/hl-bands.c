/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-bands.h"

#include "core/hl-geometry.h"

#define BAND_PIXELS (1 << 18)

typedef struct
{
  HlBand band;
  GError *error;
  GAsyncQueue *done; /* holds the slot itself once its band is made */
} Slot;

int
hl_bands_choose_height (int width)
{
  return 16 * MAX (1, BAND_PIXELS / 16 / width);
}

static void
make_band (gpointer item, gpointer data)
{
  const HlBands *self = data;
  Slot *slot = item;

  self->make (&slot->band, self->data, &slot->error);
  g_async_queue_push (slot->done, slot);
}

/* Without a @pool, the band is made at once. */
static void
start_band (const HlBands *self, GThreadPool *pool, Slot *slot, int index)
{
  slot->band.y = index * self->band_height;
  slot->band.rows = MIN (self->band_height, self->height - slot->band.y);
  g_byte_array_set_size (slot->band.output, 0);
  if (pool != NULL)
    g_thread_pool_push (pool, slot, NULL);
  else
    make_band (slot, (gpointer) self);
}

static gboolean
finish_band (const HlBands *self, Slot *slot, GError **error)
{
  g_async_queue_pop (slot->done);
  if (slot->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&slot->error));
      return FALSE;
    }
  return (self->take == NULL || self->take (&slot->band, self->data, error))
         && hl_progress_update (self->progress,
                                (double) (slot->band.y + slot->band.rows) / self->height, error);
}

gboolean
hl_bands_run (const HlBands *self, GError **error)
{
  int n_bands = hl_count_parts (self->height, self->band_height);
  int n_threads = MIN (n_bands, (int) g_get_num_processors ());
  int n_slots = MIN (n_bands, 4 * n_threads);
  g_autofree Slot *slots = g_new0 (Slot, n_slots);
  GThreadPool *pool = NULL;
  gboolean ok = TRUE;

  if (n_threads > 1)
    pool = g_thread_pool_new (make_band, (gpointer) self, n_threads, TRUE, NULL);
  /* A system that is out of threads still gets its file. */
  if (pool != NULL && g_thread_pool_get_num_threads (pool) == 0)
    g_thread_pool_free (g_steal_pointer (&pool), TRUE, FALSE);

  for (int i = 0; i < n_slots; i++)
    {
      slots[i].band.output = g_byte_array_new ();
      slots[i].done = g_async_queue_new ();
      start_band (self, pool, &slots[i], i);
    }
  for (int i = 0; ok && i < n_bands; i++)
    {
      ok = finish_band (self, &slots[i % n_slots], error);
      if (ok && i + n_slots < n_bands)
        start_band (self, pool, &slots[i % n_slots], i + n_slots);
    }

  if (pool != NULL)
    g_thread_pool_free (pool, TRUE, TRUE);
  for (int i = 0; i < n_slots; i++)
    {
      g_byte_array_unref (slots[i].band.output);
      g_async_queue_unref (slots[i].done);
      g_clear_error (&slots[i].error);
    }
  return ok;
}
