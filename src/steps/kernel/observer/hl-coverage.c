/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Who wrote each pixel, and which pixels no one did. */

#include "config.h"

#include "steps/kernel/observer/hl-machine.h"

#include <glib/gi18n-lib.h>

/* The number of a work-item that wrote some of the pixel, plus 1; or 0. */
static guint32
find_writer (const HlRegion *region, gsize pixel)
{
  const gsize length = region->argument->pixel_length,
              plane = hl_size_area (region->argument->size) * length;

  for (gsize start = pixel * length; start < region->length; start += plane)
    for (gsize at = start; at < start + length; at += (gsize) 1 << region->granule_shift)
      {
        const HlShadow *shadow = hl_region_find_shadow (region, at);

        if (shadow != NULL && shadow->writer.item != 0)
          return shadow->writer.item;
      }
  return 0;
}

/* Whether every byte of the pixel's colour was written. Its alpha may be left out. */
static gboolean
is_whole (const HlRegion *region, gsize pixel)
{
  const HlPlanArgument *argument = region->argument;
  const gsize length =
      argument->colour_length > 0 ? argument->colour_length : argument->pixel_length;

  for (gsize start = pixel * argument->pixel_length; start < region->length;
       start += hl_size_area (argument->size) * argument->pixel_length)
    for (gsize at = start; at < start + length; at++)
      {
        const HlShadow *shadow = hl_region_find_shadow (region, at);

        if (shadow == NULL || !(shadow->written >> at % ((gsize) 1 << region->granule_shift) & 1))
          return FALSE;
      }
  return TRUE;
}

guint32 *
hl_machine_list_writers (const HlMachine *self)
{
  guint32 *writers;

  if (self->result == NULL || self->result->pages == NULL)
    return NULL;
  writers = g_new (guint32, hl_size_area (self->result->argument->size));
  for (gsize i = 0; i < hl_size_area (self->result->argument->size); i++)
    writers[i] = find_writer (self->result, i);
  return writers;
}

/* @first is an unwritten pixel, and @written the rectangle around the @n_written pixels. */
static const char *
advise (const HlRegion *region, gsize first, HlRect written, gsize n_written)
{
  const HlSize size = region->argument->size;
  const int side = MIN (size.width, size.height);
  const gboolean is_solid = hl_size_area (hl_rect_size (written)) == n_written;

  if (find_writer (region, first) != 0)
    return _ ("Only some of the channels are written there: write red, green and blue.");
  if (n_written == 0)
    return _ ("Check the condition around the write, and the values that the kernel is given.");
  if (is_solid && written.x == 0 && written.y == 0 && written.width == side
      && written.height == side)
    return _ ("Only a square is written, so rows and columns are swapped: id 0 is the column, and "
              "id 1 the row.");
  if (is_solid && 2 * written.width > size.width && 2 * written.height > size.height)
    return _ ("They lie along the border, and hold whatever the memory did. Write them too, "
              "reading the nearest pixel inside.");
  if (region->has_race)
    return _ ("Gather, and do not scatter: let each work-item write its own pixel, and work out "
              "where to read.");
  return _ ("They hold whatever the memory did. Check the index, the range, and that every path "
            "writes a pixel.");
}

static void
examine_picture (HlMachine *self, const HlRegion *region)
{
  const HlSize size = region->argument->size;
  g_autoptr (HlFinding) finding =
      hl_finding_new (HL_FINDING_UNWRITTEN, self->code->kernel->name->place);
  int left = size.width, top = size.height, right = 0, bottom = 0;
  gsize count = 0, first = 0;

  finding->size = size;
  for (gsize i = 0; i < hl_size_area (size); i++)
    if (!is_whole (region, i))
      {
        first = count++ == 0 ? i : first;
        hl_finding_add_pixel (finding, i);
      }
    else
      {
        const int x = (int) (i % (gsize) size.width), y = (int) (i / (gsize) size.width);

        left = MIN (left, x);
        top = MIN (top, y);
        right = MAX (right, x + 1);
        bottom = y + 1;
      }
  if (count == 0)
    return;
  if (region->first_write != NULL)
    finding->place = hl_machine_get_place (self, region->first_write);
  finding->message = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "No work-item writes %lu pixel of “%s”, at (%d, %d). %s",
                   "No work-item writes %lu pixels of “%s”, the first at (%d, %d). %s", count),
      (gulong) count, region->name, (int) (first % (gsize) size.width),
      (int) (first / (gsize) size.width),
      advise (region, first, (HlRect){ left, top, right - left, bottom - top },
              hl_size_area (size) - count));
  g_ptr_array_add (self->findings, g_steal_pointer (&finding));
}

/* A picture that is worked on in place starts whole. */
void
hl_machine_find_unwritten (HlMachine *self)
{
  for (const HlRegion *region = self->regions; region < self->regions + self->plan->arguments->len;
       region++)
    if (hl_region_is_picture (region) && region->argument->is_written
        && region->argument->content == NULL)
      examine_picture (self, region);
}
