/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-binding.h"

#include "core/hl-text.h"

#include <glib/gi18n-lib.h>

#define USUAL_GROUP 256
#define USUAL_GROUP_WIDTH 32
#define CUDA_GROUP_SIDE 16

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
  return argument->role == HL_ROLE_OUTPUT
                 || (argument->role == HL_ROLE_IN_PLACE && in == HL_PIXELS_AUTO)
             ? out
             : in;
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

      if (argument->role < HL_ROLE_INPUT)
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
  if (type->width == 3 || type->width == 4)
    return type->width == 3 ? HL_PIXELS_RGB : HL_PIXELS_RGBA;
  if (signature->has_planes && hl_name_get_channel (argument->name) >= 0)
    return HL_PIXELS_RED + (guint) hl_name_get_channel (argument->name);
  return HL_PIXELS_AUTO;
}

static gboolean
can_hold (const HlType *type, HlPixelLayout layout)
{
  if (type->kind == HL_TYPE_IMAGE)
    return layout != HL_PIXELS_PLANAR && layout != HL_PIXELS_PACKED;
  if (layout == HL_PIXELS_AUTO)
    return type->width == 1;
  return layout != HL_PIXELS_PACKED || type->scalar == HL_SCALAR_INT
         || type->scalar == HL_SCALAR_UINT;
}

gboolean
hl_binding_guess_layouts (HlBinding *self, GError **error)
{
  for (guint i = 0; i < self->signature->n_arguments; i++)
    {
      const HlArgument *argument = &self->signature->arguments[i];
      const HlPixelLayout given = get_given_layout (self, i);

      if (argument->role < HL_ROLE_INPUT)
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

HlPixelFormat
hl_binding_get_format (const HlBinding *self, guint index)
{
  const HlArgument *argument = &self->signature->arguments[index];
  const HlType *type = argument->type;
  const HlPixelLayout layout = self->layouts[index];
  const guint channels = hl_layout_count_channels (layout);
  const double full_scale = hl_step_get_real (self->step, HL_KERNEL_FULL_SCALE);
  /* Hosts pass the same bytes to a char as to a uchar. */
  const HlScalar scalar = type->scalar == HL_SCALAR_CHAR ? HL_SCALAR_UCHAR : type->scalar;

  if (type->kind == HL_TYPE_IMAGE)
    return (HlPixelFormat){
      layout, argument->usage.texel == HL_SCALAR_INT ? HL_SCALAR_SHORT : HL_SCALAR_UCHAR,
      4,      4,
      TRUE,   255
    };
  return (HlPixelFormat){
    .layout = layout,
    .scalar = scalar,
    .pixel_stride = channels == 3 && type->stride == 4 && layout != HL_PIXELS_PLANAR ? 4 : channels,
    .mark_stride = type->stride,
    .white = full_scale > 0 && hl_scalar_holds (scalar, full_scale) ? full_scale
             : hl_scalar_is_real (scalar)                           ? 1
                                                                    : 255,
  };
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

/* For a kernel that has no picture: the elements of its first named buffer, or 0. */
static gsize
count_buffer_elements (const HlBinding *self)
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
  const guint dimensions = self->signature->file->usage.dimensions;

  if (dimensions == 1 && count_buffer_elements (self) > 0)
    g_snprintf (self->global_size, sizeof self->global_size, "%zu", count_buffer_elements (self));
  else
    g_strlcpy (self->global_size, by_dimensions[dimensions], sizeof self->global_size);
}

static const char *
get_global_size (const HlBinding *self)
{
  const char *given = hl_step_get_text (self->step, HL_KERNEL_GLOBAL_SIZE);

  return *given != '\0' ? given : self->global_size;
}

static gsize
largest_divisor (gsize number, gsize limit)
{
  gsize divisor = CLAMP (limit, 1, number);

  while (number % divisor != 0)
    divisor--;
  return divisor;
}

/* The side of a group that a macro or a square tile suggests, or 0. A tile is a power of two, with
 * a halo. */
static gsize
find_group_side (const HlUserFile *file, guint dimensions)
{
  guint64 side = dimensions > 1 && file->usage.tile_side > 0
                     ? 1U << (g_bit_storage ((gulong) MIN (file->usage.tile_side, 32)) - 1)
                     : 0;
  GHashTableIter iter;
  gpointer name, text;
  int best = 0;

  for (g_hash_table_iter_init (&iter, file->unit->constants);
       g_hash_table_iter_next (&iter, &name, &text);)
    if (hl_name_rank_as_group_side (name) > best
        && g_ascii_string_to_unsigned (text, 10, 2, 1024, &side, NULL))
      best = hl_name_rank_as_group_side (name);
  return side;
}

/* Where the kernel shares memory, it was written for some size. */
static gboolean
guess_tiled_group (const HlBinding *self, const HlExtents *wanted, gsize local[3])
{
  const HlUserFile *file = self->signature->file;
  const char *hint = g_hash_table_lookup (file->hints, "local-size");
  const gsize side = find_group_side (file, wanted->dimensions);
  HlExtents group = { 2, { side, wanted->dimensions > 1 ? side : 1, 1 } };

  if (!file->usage.has_local_memory
      || (hint != NULL && !hl_words_read_extents ("", hint, (HlShape){ 0 }, 3, &group, NULL))
      || group.sides[0] == 0 || group.sides[0] * group.sides[1] * group.sides[2] > self->max_group)
    return FALSE;
  /* A tile that has room for the usual group may be meant for any, and then has no bounds check. */
  if (file->unit->language == HL_LANGUAGE_OPENCL && side >= USUAL_GROUP_WIDTH
      && wanted->dimensions > 1 && (wanted->sides[0] % side != 0 || wanted->sides[1] % side != 0))
    return FALSE;
  memcpy (local, group.sides, sizeof group.sides);
  return TRUE;
}

/* CUDA kernels check their bounds, but for those that take a row or a column each. OpenCL's often
 * do not. */
static void
guess_group (const HlBinding *self, const HlExtents *wanted, gsize local[3])
{
  const gsize items = MIN (self->max_group, USUAL_GROUP);
  const gboolean is_short =
      wanted->dimensions == 1 && wanted->sides[0] < hl_size_area (self->output_size) / 2;
  const HlSize most = self->device.max_group_size;

  if (guess_tiled_group (self, wanted, local))
    return;
  if (self->signature->file->unit->language == HL_LANGUAGE_CUDA && !is_short
      && items == USUAL_GROUP)
    {
      local[0] = wanted->dimensions == 1 ? USUAL_GROUP : CUDA_GROUP_SIDE;
      local[1] = USUAL_GROUP / local[0];
      return;
    }
  local[0] =
      largest_divisor (wanted->sides[0], MIN (MIN (items, (gsize) most.width),
                                              wanted->dimensions == 1 ? items : USUAL_GROUP_WIDTH));
  local[1] = largest_divisor (wanted->sides[1], MIN (items / local[0], (gsize) most.height));
}

static gboolean
choose_group (const HlBinding *self, const HlExtents *wanted, gsize local[3], GError **error)
{
  const gint64 *required = self->signature->file->kernel->required_size;
  const HlSize given = hl_step_get_local_size (self->step);
  const gsize given_sides[3] = { (gsize) given.width, (gsize) given.height,
                                 (gsize) hl_step_get_local_depth (self->step) };

  for (int axis = 0; axis < 3; axis++)
    {
      local[axis] = required[0] > 0   ? (gsize) CLAMP (required[axis], 1, G_MAXINT32)
                    : given.width > 0 ? given_sides[axis]
                                      : 1;
      if (given.width > 0 && local[axis] != given_sides[axis])
        return hl_fail (error, HL_ERROR_USAGE,
                        _ ("The kernel requires a local size of %d × %d × %d"), (int) required[0],
                        (int) required[1], (int) required[2]);
    }
  if (required[0] <= 0 && given.width == 0)
    guess_group (self, wanted, local);
  else if (required[0] <= 0 && wanted->dimensions == 1)
    {
      local[0] *= local[1];
      local[1] = 1;
    }
  return ((double) local[0] * (double) local[1] * (double) local[2] <= (double) self->max_group
          && hl_size_fits ((HlSize){ (int) local[0], (int) local[1] }, self->device.max_group_size))
         || hl_fail (error, HL_ERROR_USAGE,
                     _ ("A local size of %d × %d is too large: “%s” takes at most %d work-items in "
                        "a group of this kernel, and %d × %d along its sides"),
                     (int) local[0], (int) local[1], self->device.name, (int) self->max_group,
                     self->device.max_group_size.width, self->device.max_group_size.height);
}

gboolean
hl_binding_get_range (const HlBinding *self, HlRange *range, HlExtents *wanted, GError **error)
{
  HlExtents extents;

  if (!hl_words_read_extents ("global-size", get_global_size (self), hl_binding_get_shape (self), 3,
                              &extents, error)
      || !choose_group (self, &extents, range->local, error))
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
  if (count_buffer_elements (self) > 0)
    return (double) count_buffer_elements (self);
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

  return *given != '\0' ? given : hint != NULL ? hint : "nearest edge";
}
