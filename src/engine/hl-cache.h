/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-surface.h"

/* Keeps surfaces within a budget of bytes, by dropping those that have gone unused the longest.
 * It starts as zeros. */
typedef struct
{
  guint64 budget;

  /* Private */
  guint64 bytes;
  GQueue entries; /* the last used first */
} HlCache;

/* The place of one surface. It starts as zeros, and must not move while it holds one. */
typedef struct
{
  HlSurface *surface; /* NULL once it has been dropped */
  gboolean favoured;  /* it is dropped only after all that are not */

  /* Private */
  gsize bytes;
  GList link;
} HlCacheEntry;

/* Puts a reference to @surface into the empty @entry. That may drop any entry, this one too. */
void hl_cache_add (HlCache *self, HlCacheEntry *entry, HlSurface *surface);

/* Counts @entry, which holds a surface, as just used. */
void hl_cache_touch (HlCache *self, HlCacheEntry *entry);

/* Empties @entry, if it is not empty. */
void hl_cache_drop (HlCache *self, HlCacheEntry *entry);

/* Drops what no longer fits. */
void hl_cache_set_budget (HlCache *self, guint64 budget);
