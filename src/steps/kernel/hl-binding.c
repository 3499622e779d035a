/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-binding.h"

#include "core/hl-text.h"
#include "steps/kernel/hl-groups.h"

#include <glib/gi18n-lib.h>

#define USUAL_SAMPLER "nearest edge"

static HlPixelLayout
get_given_layout (const HlBinding *self, guint index)
{
  const HlArgument *argument = &self->signature->arguments[index];
  const guint own = argument->layout_param > 0
                        ? hl_step_get_choice (self->step, argument->layout_param)
                        : HL_PIXELS_AUTO;
  const guint in = hl_step_get_choice (self->step, HL_KERNEL_INPUT_LAYOUT);
  const guint out = hl_step_get_choice (self->step, HL_KERNEL_OUTPUT_LAYOUT);

  if (own != HL_PIXELS_AUTO)
    return own;
  if (argument->role == HL_ROLE_IN_PLACE)
    return in != HL_PIXELS_AUTO ? in : out;
  return argument->role == HL_ROLE_OUTPUT ? out : in;
}

gboolean
hl_binding_has_given_layout (const HlBinding *self, guint index)
{
  return get_given_layout (self, index) != HL_PIXELS_AUTO;
}

/* Whether the kernel makes one channel out of the first channel of its images. */
static gboolean
works_on_one_channel (const HlSignature *signature)
{
  gboolean reads = FALSE;

  for (guint i = 0; i < signature->n_arguments; i++)
    {
      const HlArgument *argument = &signature->arguments[i];

      if (!hl_argument_is_picture (argument))
        continue;
      if (argument->type->kind == HL_TYPE_IMAGE ? !argument->usage.uses_only_red
                                                : argument->type->width > 1)
        return FALSE;
      reads |= argument->role == HL_ROLE_INPUT && argument->type->kind == HL_TYPE_IMAGE;
    }
  return reads && signature->n_outputs > 0;
}

static HlPixelLayout
guess_layout (const HlSignature *signature, const HlArgument *argument)
{
  const HlType *type = argument->type;
  const gboolean is_texture = signature->file->unit->language == HL_LANGUAGE_CUDA;

  if (type->kind == HL_TYPE_IMAGE)
    return (is_texture ? argument->usage.uses_only_red : works_on_one_channel (signature))
               ? HL_PIXELS_GREY
               : HL_PIXELS_RGBA;
  if (type->width == 3)
    return signature->clues.has_blue_first ? HL_PIXELS_BGR : HL_PIXELS_RGB;
  if (type->width == 4)
    return signature->clues.has_blue_first ? HL_PIXELS_BGRA : HL_PIXELS_RGBA;
  return argument->plane >= 0 ? HL_PIXELS_RED + (guint) argument->plane : HL_PIXELS_AUTO;
}

static gboolean
can_hold (const HlType *type, HlPixelLayout layout)
{
  if (type->kind == HL_TYPE_IMAGE)
    return layout != HL_PIXELS_PLANAR && layout != HL_PIXELS_PACKED;
  if (layout == HL_PIXELS_AUTO)
    return type->width == 1;
  return layout != HL_PIXELS_PACKED || hl_layout_can_pack (type->scalar);
}

gboolean
hl_binding_guess_layouts (HlBinding *self, GError **error)
{
  for (guint i = 0; i < self->signature->n_arguments; i++)
    {
      const HlArgument *argument = &self->signature->arguments[i];
      const HlPixelLayout given = get_given_layout (self, i);

      if (!hl_argument_is_picture (argument))
        continue;
      self->layouts[i] = given != HL_PIXELS_AUTO ? given : guess_layout (self->signature, argument);
      if (can_hold (argument->type, self->layouts[i]))
        continue;
      if (given == HL_PIXELS_AUTO)
        return hl_place_fail (error, argument->place,
                              _ ("Say what “%s” holds, as in %s-layout=rgba"), argument->name,
                              argument->name);
      return hl_fail (error, HL_ERROR_USAGE, _ ("“%s”, of type “%s”, cannot hold the layout %s"),
                      argument->name, argument->type->name->text, hl_layout_choices[given].name);
    }
  return TRUE;
}

static double
get_white (const HlBinding *self, HlScalar scalar)
{
  const double given = hl_step_get_real (self->step, HL_KERNEL_FULL_SCALE);

  if (given > 0 && hl_scalar_holds (scalar, given))
    return given;
  return hl_scalar_is_real (scalar) && !self->signature->clues.floats_run_to_255 ? 1 : 255;
}

/* @texel is what the kernel's functions read and write. */
static HlPixelFormat
get_image_format (HlPixelLayout layout, HlScalar texel, gboolean is_deep)
{
  const gboolean holds_floats = is_deep && texel == HL_SCALAR_FLOAT;

  return (HlPixelFormat){
    .layout = layout,
    .scalar = holds_floats             ? HL_SCALAR_FLOAT
              : texel == HL_SCALAR_INT ? HL_SCALAR_SHORT
                                       : HL_SCALAR_UCHAR,
    .pixel_stride = 4,
    .mark_stride = 4,
    .is_image = TRUE,
    .white = holds_floats ? 1 : 255,
  };
}

HlPixelFormat
hl_binding_get_format (const HlBinding *self, guint index)
{
  const HlArgument *argument = &self->signature->arguments[index];
  const HlType *type = argument->type;
  const HlPixelLayout layout = self->layouts[index];
  const guint channels = hl_layout_count_channels (layout);

  /* Hosts pass the same bytes to a char as to a uchar. */
  const HlScalar scalar = type->scalar == HL_SCALAR_CHAR ? HL_SCALAR_UCHAR : type->scalar;

  if (type->kind == HL_TYPE_IMAGE)
    return get_image_format (layout, argument->usage.texel, self->is_deep[index]);
  return (HlPixelFormat){
    .layout = layout,
    .scalar = scalar,
    .pixel_stride = channels == 3 && type->stride == 4 && layout != HL_PIXELS_PLANAR ? 4 : channels,
    .mark_stride = type->stride,
    .white = get_white (self, scalar),
  };
}

gboolean
hl_binding_loses_depth (const HlBinding *self, guint index)
{
  HlPixelFormat format;

  if (!hl_argument_is_picture (&self->signature->arguments[index]) || !self->is_deep[index])
    return FALSE;
  format = hl_binding_get_format (self, index);
  return !hl_scalar_is_real (format.scalar)
         && (format.layout == HL_PIXELS_PACKED || format.white < G_MAXUINT16);
}

/* The first picture on that @side, preferably a buffer; or −1. */
static int
find_picture (const HlBinding *self, HlSide side)
{
  int found = -1;

  for (guint i = self->signature->n_arguments; i-- > 0;)
    {
      const HlArgument *argument = &self->signature->arguments[i];

      if ((side == HL_SIDE_OUTPUT ? hl_argument_is_written_picture (argument)
                                  : hl_argument_is_read_picture (argument))
          && (found < 0 || hl_argument_is_pixel_buffer (argument)))
        found = (int) i;
    }
  return found;
}

static gboolean
has_measure (const HlSignature *signature, HlMeasure measure, HlSide side)
{
  for (guint i = 0; i < signature->n_arguments; i++)
    if (signature->arguments[i].measure == measure
        && (side == HL_SIDE_EITHER || hl_name_get_side (signature->arguments[i].name) == side))
      return TRUE;
  return FALSE;
}

/* Before a trial has told, a kernel that is asked for channels is offered colour. */
static guint
count_channels (const HlBinding *self, int picture)
{
  if (picture >= 0 && self->layouts[picture] != HL_PIXELS_AUTO)
    return hl_layout_count_channels (self->layouts[picture]);
  return self->has_alpha && has_measure (self->signature, HL_MEASURE_CHANNELS, HL_SIDE_EITHER) ? 4
                                                                                               : 3;
}

HlShape
hl_binding_get_shape (const HlBinding *self)
{
  const int output = find_picture (self, HL_SIDE_OUTPUT),
            input = find_picture (self, HL_SIDE_INPUT);
  const gboolean output_tells =
      output >= 0 && (input < 0 || self->layouts[output] != HL_PIXELS_AUTO);

  return (HlShape){ self->output_size, count_channels (self, output_tells ? output : input) };
}

gsize
hl_binding_count_buffer_elements (const HlBinding *self)
{
  if (find_picture (self, HL_SIDE_INPUT) >= 0 || self->signature->n_outputs > 0)
    return 0;
  for (guint i = 0; i < self->signature->n_arguments; i++)
    if (self->signature->arguments[i].role == HL_ROLE_BUFFER)
      return self->numbers[i]->len / self->signature->arguments[i].type->width;
  return 0;
}

void
hl_binding_guess_global_size (HlBinding *self)
{
  static const char *const by_dimensions[] = { "1", "WH", "WxH", "WxHxC" };
  /* An image's channels are read together, so they make no third axis. */
  const gboolean has_only_images = hl_step_get_storage (self->step) == HL_STORAGE_IMAGES;
  const guint dimensions = MIN (self->signature->file->usage.dimensions, has_only_images ? 2 : 3);

  if (dimensions == 1 && hl_binding_count_buffer_elements (self) > 0)
    g_snprintf (self->global_size, sizeof self->global_size, "%zu",
                hl_binding_count_buffer_elements (self));
  else if (dimensions == 1 && self->signature->clues.has_three_planes)
    g_strlcpy (self->global_size, "WHC", sizeof self->global_size);
  else
    g_strlcpy (self->global_size, by_dimensions[dimensions], sizeof self->global_size);
}

static const char *
get_global_size (const HlBinding *self)
{
  const char *given = hl_step_get_text (self->step, HL_KERNEL_GLOBAL_SIZE);

  return *given != '\0' ? given : self->global_size;
}

gboolean
hl_binding_get_range (const HlBinding *self, HlRange *range, HlExtents *wanted, GError **error)
{
  const HlGroupNeeds needs = { self->step,        self->signature,
                               self->device,      self->max_group,
                               self->output_size, hl_binding_count_buffer_elements (self) > 0 };
  HlExtents extents;

  if (!hl_words_read_extents ("global-size", get_global_size (self), hl_binding_get_shape (self), 3,
                              &extents, error)
      || !hl_groups_choose (&needs, &extents, range->local, error))
    return FALSE;
  range->dimensions = extents.dimensions;
  for (guint axis = 0; axis < 3; axis++)
    {
      range->global[axis] =
          (extents.sides[axis] + range->local[axis] - 1) / range->local[axis] * range->local[axis];
      if (range->local[axis] > 1)
        range->dimensions = MAX (range->dimensions, axis + 1);
    }
  if (wanted != NULL)
    *wanted = extents;
  return TRUE;
}

/* A size without a side belongs to the input, unless another argument gives the input's. */
static HlSide
find_side (const HlSignature *signature, const HlArgument *argument)
{
  const HlSide side = hl_name_get_side (argument->name);

  if (side != HL_SIDE_EITHER)
    return side;
  return has_measure (signature, argument->measure, HL_SIDE_INPUT) ? HL_SIDE_OUTPUT : HL_SIDE_INPUT;
}

/* Of two pitches that do not say, the second is the output's. */
static double
measure_pitch (const HlBinding *self, guint index)
{
  const HlSignature *signature = self->signature;
  const HlArgument *argument = &signature->arguments[index];
  HlSide side = find_side (signature, argument);
  HlPixelFormat format;
  gboolean in_bytes;
  int picture;

  for (guint i = 0; i < index; i++)
    if (signature->arguments[i].measure == HL_MEASURE_PITCH
        && find_side (signature, &signature->arguments[i]) == side)
      side = HL_SIDE_OUTPUT;
  picture = find_picture (self, side);
  if (picture < 0 || !hl_argument_is_pixel_buffer (&signature->arguments[picture]))
    picture = find_picture (self, side == HL_SIDE_INPUT ? HL_SIDE_OUTPUT : HL_SIDE_INPUT);
  if (picture < 0)
    return self->output_size.width;
  format = hl_binding_get_format (self, (guint) picture);
  in_bytes = signature->file->usage.counts_bytes || strcasestr (argument->name, "byte") != NULL;
  return (double) self->sizes[picture].width
         * (format.layout == HL_PIXELS_AUTO     ? HL_TRIAL_PITCH
            : format.layout == HL_PIXELS_PLANAR ? 1
                                                : format.pixel_stride)
         * (in_bytes ? (double) hl_scalar_get_size (format.scalar) : 1.0 / format.mark_stride);
}

/* As many as the range has, if that goes by channels. */
static double
measure_count (const HlBinding *self, HlSize size)
{
  if (hl_binding_count_buffer_elements (self) > 0)
    return (double) hl_binding_count_buffer_elements (self);
  return (double) hl_size_area (size)
         * (strpbrk (get_global_size (self), "Cc") != NULL ? hl_binding_get_shape (self).channels
                                                           : 1);
}

gboolean
hl_binding_measure (const HlBinding *self, guint index, double *value, GError **error)
{
  const HlArgument *argument = &self->signature->arguments[index];
  const char *given = hl_step_get_text (self->step, argument->param);
  const HlSide side = find_side (self->signature, argument);
  const HlSize size = side == HL_SIDE_OUTPUT || find_picture (self, side) < 0
                          ? self->output_size
                          : self->sizes[find_picture (self, side)];
  HlExtents extents;
  gint64 number;

  if (g_ascii_string_to_signed (given, 10, G_MININT64, G_MAXINT64, &number, NULL))
    *value = (double) number;
  else if (*given != '\0'
           && !hl_words_read_extents (argument->name, given, hl_binding_get_shape (self), 1,
                                      &extents, error))
    return FALSE;
  else if (*given != '\0')
    *value = (double) extents.sides[0];
  else if (argument->measure == HL_MEASURE_CHANNELS)
    *value = count_channels (self, find_picture (self, side));
  else if (argument->measure == HL_MEASURE_PITCH)
    *value = measure_pitch (self, index);
  else if (argument->measure == HL_MEASURE_COUNT)
    *value = measure_count (self, size);
  else
    *value = argument->measure == HL_MEASURE_WIDTH ? size.width : size.height;
  return TRUE;
}

const char *
hl_binding_get_sampler (const HlBinding *self, guint index)
{
  const HlArgument *argument = &self->signature->arguments[index];
  const char *given = hl_step_get_text (self->step, argument->param);
  const char *hint = g_hash_table_lookup (self->signature->file->hints, argument->name);

  if (*given != '\0')
    return given;
  /* Whole numbers are never normalized coordinates, whatever the host says. */
  if (hint == NULL
      || (strstr (hint, "normalized") != NULL && !self->signature->clues.samples_at_fractions))
    return USUAL_SAMPLER;
  return hint;
}
