/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-outputs.h"

HlOutputs *
hl_outputs_new (HlCache *cache)
{
  HlOutputs *self = g_new0 (HlOutputs, 1);

  self->cache = cache;
  return self;
}

static void
drop (HlOutputs *self)
{
  hl_cache_drop (self->cache, &self->result.entry);
  hl_cache_drop (self->cache, &self->summary.entry);
  hl_step_times_clear (&self->times);
}

void
hl_outputs_free (HlOutputs *self)
{
  drop (self);
  g_clear_pointer (&self->notes, hl_notes_unref);
  g_free (self);
}

void
hl_outputs_drop_unfinished (HlOutputs *self)
{
  if (self->times.awaits_result || self->times.awaits_summary)
    drop (self);
  self->times.is_tiled = FALSE;
}

gboolean
hl_outputs_cover (const HlOutputs *self, HlRect rect, gboolean allow_approximate)
{
  return self->result.entry.surface != NULL && hl_rect_contains (self->rect, rect)
         && (allow_approximate || !self->result.approximate);
}

static void
keep (HlOutputs *self, HlKept *kept, HlSurface *surface, gboolean approximate)
{
  hl_cache_drop (self->cache, &kept->entry);
  hl_cache_add (self->cache, &kept->entry, surface);
  kept->approximate = approximate;
}

void
hl_outputs_keep_result (HlOutputs *self, HlSurface *result, HlRect rect, gboolean approximate)
{
  keep (self, &self->result, result, approximate);
  self->rect = rect;
  self->times.awaits_result = TRUE;
}

void
hl_outputs_keep_summary (HlOutputs *self, HlSurface *summary, gboolean approximate)
{
  keep (self, &self->summary, summary, approximate);
  self->times.awaits_summary = TRUE;
}

void
hl_outputs_unpin (HlOutputs *self)
{
  g_clear_pointer (&self->result.pinned, hl_surface_unref);
  g_clear_pointer (&self->summary.pinned, hl_surface_unref);
}
