/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-reach.h"

#include <glib/gi18n-lib.h>

/* In a planar picture, a pixel's values lie a plane apart. One work-item touches all three of them
 * or, on a 3-D range, neighbours along the third axis touch one each. */
static gboolean
is_planar (const HlReach *self, const HlBinding *binding, guint index)
{
  const HlRegionLog *log = &self->regions[index];
  const gint64 area = (gint64) hl_size_area (binding->sizes[index]), lowest = ~log->first_lowest;

  if (binding->signature->clues.has_three_planes)
    return TRUE;
  if (binding->signature->file->usage.dimensions == 3)
    return log->next_lowest == 0 || ABS (~log->next_lowest - lowest) > 2;
  return log->first_lowest != 0 && log->first_highest - lowest > 2 * area
         && log->first_highest - lowest < 3 * area - 3 * (gint64) binding->sizes[index].width;
}

/* Whether the kernel moves pixels, and never looks into them. */
static gboolean
is_mere_copy (const HlSignature *signature)
{
  for (guint i = 0; i < signature->n_arguments; i++)
    if (hl_argument_is_picture (&signature->arguments[i])
        && !signature->arguments[i].usage.is_copied)
      return FALSE;
  return TRUE;
}

static HlPixelLayout
choose_layout (const HlReach *self, const HlBinding *binding, guint index, guint channels)
{
  const HlArgument *argument = &binding->signature->arguments[index];
  const gboolean has_blue_first = binding->signature->clues.has_blue_first;

  if (channels == 4)
    return has_blue_first ? HL_PIXELS_BGRA : HL_PIXELS_RGBA;
  if (channels == 3 && is_planar (self, binding, index))
    return HL_PIXELS_PLANAR;
  if (channels == 3)
    return has_blue_first ? HL_PIXELS_BGR : HL_PIXELS_RGB;
  return hl_layout_can_pack (argument->type->scalar)
                 && (binding->signature->file->usage.unpacks_bytes
                     || is_mere_copy (binding->signature))
             ? HL_PIXELS_PACKED
             : HL_PIXELS_GREY;
}

/* Whether the argument was taken for a picture, though only a few of its elements are touched. */
static gboolean
is_barely_touched (const HlReach *self, const HlBinding *binding, guint index)
{
  const HlSignature *signature = binding->signature;
  const HlArgument *argument = &signature->arguments[index];
  /* That one is a picture by its name, and the fault lies with the range or a value. */
  const gboolean is_only_output = argument->role == HL_ROLE_OUTPUT && signature->n_outputs == 1
                                  && hl_name_get_side (argument->name) != HL_SIDE_EITHER;

  return hl_argument_is_pixel_buffer (argument) && self->channels[index] == 0
         && self->regions[index].reach > 0 && hl_step_is_default (binding->step, argument->param)
         && !is_only_output;
}

gboolean
hl_reach_refuse_tables (const HlReach *self, const HlBinding *binding, GError **error)
{
  const HlSignature *signature = binding->signature;
  gboolean reads_picture = FALSE;

  for (guint i = 0; i < signature->n_arguments; i++)
    reads_picture |=
        hl_argument_is_read_picture (&signature->arguments[i])
        && (!hl_argument_is_pixel_buffer (&signature->arguments[i]) || self->channels[i] > 0);
  for (guint i = 0; i < signature->n_arguments && reads_picture; i++)
    {
      const HlArgument *argument = &signature->arguments[i];
      const guint32 reach = self->regions[i].reach;

      if (!is_barely_touched (self, binding, i))
        continue;
      if (argument->role == HL_ROLE_INPUT)
        return hl_planning_ask_for_numbers (argument, error);
      return hl_place_fail (
          error, argument->place,
          _ ("The kernel writes only the first %u elements of “%s”. Make a buffer for it, as in "
             "%s=@%s:256. If it is a picture, type %s=@output"),
          reach, argument->name, argument->name, argument->name, argument->name);
    }
  return TRUE;
}

/* Whether a layout that was given for another buffer suits this one too. */
static gboolean
suits (HlPixelLayout layout, const HlType *type, guint channels)
{
  return layout != HL_PIXELS_AUTO && hl_layout_count_channels (layout) == channels
         && (layout != HL_PIXELS_PACKED || hl_layout_can_pack (type->scalar));
}

void
hl_reach_settle_layouts (const HlReach *self, HlBinding *binding)
{
  const HlSignature *signature = binding->signature;
  HlPixelLayout given = HL_PIXELS_AUTO;
  guint most_channels = 0;

  for (guint i = 0; i < signature->n_arguments; i++)
    if (hl_argument_is_pixel_buffer (&signature->arguments[i])
        && signature->arguments[i].type->width == 1)
      {
        most_channels = MAX (most_channels, self->channels[i]);
        if (hl_binding_has_given_layout (binding, i))
          given = binding->layouts[i];
      }
  for (guint i = 0; i < signature->n_arguments; i++)
    if (hl_argument_is_pixel_buffer (&signature->arguments[i])
        && binding->layouts[i] == HL_PIXELS_AUTO)
      {
        const guint channels = self->channels[i] > 0 ? self->channels[i] : MAX (most_channels, 1);
        binding->layouts[i] = suits (given, signature->arguments[i].type, channels)
                                  ? given
                                  : choose_layout (self, binding, i, channels);
      }
}
