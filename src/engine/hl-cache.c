/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-cache.h"

static void
recount (HlCache *self, HlCacheEntry *entry)
{
  self->bytes -= entry->bytes;
  entry->bytes = hl_surface_get_byte_count (entry->surface);
  self->bytes += entry->bytes;
}

static void
put_first (HlCache *self, HlCacheEntry *entry)
{
  /* A surface grows when it is read in another storage, and the last one used has been read. */
  if (self->entries.head != NULL)
    recount (self, self->entries.head->data);
  g_queue_push_head_link (&self->entries, &entry->link);
  recount (self, entry);
}

static HlCacheEntry *
find_least_wanted (const HlCache *self)
{
  for (const GList *link = self->entries.tail; link != NULL; link = link->prev)
    if (!((HlCacheEntry *) link->data)->favoured)
      return link->data;
  return self->entries.tail->data;
}

void
hl_cache_set_budget (HlCache *self, guint64 budget)
{
  self->budget = budget;
  while (self->bytes > budget)
    hl_cache_drop (self, find_least_wanted (self));
}

void
hl_cache_add (HlCache *self, HlCacheEntry *entry, HlSurface *surface)
{
  if (hl_surface_get_byte_count (surface) > self->budget)
    return;
  entry->surface = hl_surface_ref (surface);
  entry->link.data = entry;
  put_first (self, entry);
  hl_cache_set_budget (self, self->budget);
}

void
hl_cache_touch (HlCache *self, HlCacheEntry *entry)
{
  g_queue_unlink (&self->entries, &entry->link);
  put_first (self, entry);
}

void
hl_cache_drop (HlCache *self, HlCacheEntry *entry)
{
  if (entry->surface == NULL)
    return;
  g_queue_unlink (&self->entries, &entry->link);
  self->bytes -= entry->bytes;
  entry->bytes = 0;
  g_clear_pointer (&entry->surface, hl_surface_unref);
}
