/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/examine/hl-wording.h"

#include <glib/gi18n.h>

#define TIMES "\u00a0×\u00a0"

static GString *
join (const gsize numbers[3], guint dimensions, const char *separator)
{
  GString *text = g_string_new (NULL);

  for (guint axis = 0; axis < dimensions; axis++)
    g_string_append_printf (text, "%s%" G_GSIZE_FORMAT, axis > 0 ? separator : "", numbers[axis]);
  return text;
}

char *
hl_wording_format_id (const gsize id[3], guint dimensions)
{
  GString *text = join (id, dimensions, ", ");

  if (dimensions > 1)
    g_string_append_c (g_string_prepend_c (text, '('), ')');
  return g_string_free (text, FALSE);
}

char *
hl_wording_name_finding (const HlFinding *finding)
{
  /* Translators: a kind of fault, such as “Race”. */
  return g_strdup_printf (_ ("%s, line %d"), hl_finding_kind_get_title (finding->kind),
                          finding->place.line);
}

char *
hl_wording_sum_up (const HlExamination *examination)
{
  const guint faults = hl_examination_count_faults (examination);
  const guint warnings = examination->findings->len - faults;

  if (faults > 0)
    return g_strdup_printf (ngettext ("%u fault found", "%u faults found", faults), faults);
  if (warnings > 0)
    return g_strdup_printf (ngettext ("%u warning", "%u warnings", warnings), warnings);
  if (examination->launches->len == 0)
    return g_strdup (_ ("With these values, the step launches no kernel"));
  if (examination->gaps->len > 0)
    return g_strdup (_ ("Not fully examined"));
  return g_strdup (((const HlExaminedLaunch *) examination->launches->pdata[0])->program != NULL
                       ? _ ("No faults found in the textbook version")
                       : _ ("No faults found"));
}

char *
hl_wording_describe_range (const HlSpotlightState *state)
{
  const HlRange *range = &state->launch->range;
  const gsize counts[] = { range->global[0] / range->local[0], range->global[1] / range->local[1],
                           range->global[2] / range->local[2] };
  g_autoptr (GString) global = join (range->global, range->dimensions, TIMES);
  g_autoptr (GString) local = join (range->local, range->dimensions, TIMES);
  g_autoptr (GString) groups = join (counts, range->dimensions, TIMES);

  /* Translators: each is a size, such as “16 × 16” or “256”. */
  return g_strdup_printf (_ ("%s work-items in %s groups of %s"), global->str, groups->str,
                          local->str);
}

char *
hl_wording_describe_means (const HlSpotlightState *state)
{
  const HlObservation *observation = state->launch->observation;

  if (observation == NULL || (state->mode == HL_SHOW_WARP && observation->sectors == 0))
    return NULL;
  if (state->mode == HL_SHOW_WARP)
    return g_strdup_printf (_ ("Sectors per access, over all warps: %.3g"), observation->sectors);
  return g_strdup_printf (_ ("Per work-item: reads %.4g · writes %.4g · local reads %.4g"),
                          observation->reads, observation->writes, observation->local_reads);
}

char *
hl_wording_describe_pixel (const HlSpotlightState *state)
{
  const HlFootprint *footprint = state->footprint;
  const HlPixelPosition at = footprint != NULL ? footprint->pixel : state->pixel;

  if (hl_size_area (state->launch->size) == 0)
    return g_strdup (_ ("This kernel touches no picture"));
  if (footprint != NULL || state->is_tracing)
    return g_strdup_printf (_ ("Pixel (%d, %d)"), at.x, at.y);
  return g_strdup_printf (state->map.writers != NULL
                              ? _ ("Pixel (%d, %d): no work-item writes it")
                              : _ ("Pixel (%d, %d): its work-item is not known"),
                          at.x, at.y);
}

static const char *
qualify_map (const HlSpotlightState *state)
{
  if (state->map.writers != NULL || (state->is_tracing && state->footprint == NULL))
    return NULL;
  if (state->map.follows_ids)
    return _ (
        "The groups are drawn as if every work-item had the pixel at its id, as this one has.");
  return _ (
      "The groups cannot be drawn or replayed: it is not known which of them has each pixel.");
}

char *
hl_wording_qualify (const HlSpotlightState *state)
{
  if (state->mode == HL_SHOW_REPLAY && hl_group_map_is_known (&state->map))
    return g_strjoin (" ",
                      _ ("This is only one of the possible orders. A device may run the groups in "
                         "any, so a kernel must not depend on it."),
                      qualify_map (state), NULL);
  if (state->mode == HL_SHOW_REPLAY || state->mode == HL_SHOW_GROUPS)
    return g_strdup (qualify_map (state));
  if (state->mode == HL_SHOW_FINDINGS || state->footprint == NULL)
    return NULL;
  if (state->footprint->trace->is_cut_short)
    return g_strdup (_ ("This group does so much that only its first accesses are shown."));
  if (state->mode == HL_SHOW_WARP && state->access->sectors->len == 0)
    return g_strdup (
        _ ("Only a buffer has sectors to show: the device lays an image out as it likes."));
  return NULL;
}

char *
hl_wording_name_subject (const HlSpotlightState *state)
{
  const HlGroupTrace *trace = state->footprint->trace;
  const guint dimensions = state->launch->range.dimensions;
  g_autofree char *global = hl_wording_format_id (trace->global_id, dimensions);
  g_autofree char *group = hl_wording_format_id (trace->group_id, dimensions);
  g_autofree char *local = hl_wording_format_id (trace->local_id, dimensions);

  if (state->mode == HL_SHOW_WARP)
    /* Translators: a warp is 32 work-items that a GPU runs in step, and each is a lane of it. */
    return g_strdup_printf (_ ("Group %s · warp %u · lane %u"), group, trace->lane / HL_WARP_SIZE,
                            trace->lane % HL_WARP_SIZE);
  return g_strdup_printf (_ ("Global %s · group %s · local %s"), global, group, local);
}

static char *
format_pixels (gsize count)
{
  return g_strdup_printf (ngettext ("%lu pixel", "%lu pixels", (gulong) count), (gulong) count);
}

char *
hl_wording_describe_item_reads (const HlFootprint *footprint)
{
  g_autofree char *pixels = format_pixels (hl_touched_count_pixels (&footprint->item_reads));
  g_autofree char *id =
      hl_wording_format_id (footprint->trace->global_id, footprint->launch->range.dimensions);

  /* Translators: an id such as “(3, 4)”, and then “49 pixels”. */
  return g_strdup_printf (_ ("Work-item %s reads %s"), id, pixels);
}

char *
hl_wording_describe_group_reads (const HlFootprint *footprint)
{
  const gsize count = hl_touched_count_pixels (&footprint->group_reads);
  g_autofree char *pixels = format_pixels (count);

  if (footprint->group_reads.n_touches > count)
    /* Translators: %s is “49 pixels”, and the number is above 1. */
    return g_strdup_printf (_ ("Its group reads %s, in %u reads"), pixels,
                            footprint->group_reads.n_touches);
  /* Translators: %s is “49 pixels”. */
  return g_strdup_printf (_ ("Its group reads %s, once each"), pixels);
}

char *
hl_wording_describe_access (const HlWarpAccess *access)
{
  g_autofree char *pixels =
      format_pixels (hl_touched_count_pixels (&(HlTouched){ access->pixels }));

  /* Translators: %s is “32 pixels”. */
  return g_strdup_printf (access->writes ? _ ("Line %d writes %s at once")
                                         : _ ("Line %d reads %s at once"),
                          access->line, pixels);
}

char *
hl_wording_describe_sectors (const HlWarpAccess *access)
{
  const guint count = access->sectors->len;

  return g_strdup_printf (
      ngettext ("%u sector: %u of %u bytes are used", "%u sectors: %u of %u bytes are used", count),
      count, access->n_bytes, count * HL_SECTOR_BYTES);
}

void
hl_wording_add_numbered (GStrvBuilder *builder, guint index, const char *name)
{
  /* Translators: the number and the name of a step or a kernel. */
  g_autofree char *text = g_strdup_printf (_ ("%u. %s"), index + 1, name);

  g_strv_builder_add (builder, text);
}
