/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-outcome.h"

#include "steps/kernel/hl-groups.h"
#include "steps/kernel/hl-guesses.h"

#include <glib/gi18n-lib.h>

/* A float picture that goes this many times past white was meant to end at 255. */
#define SUSPICIOUS_SCALE 100

static void
place_remark (HlStepRemark *remark, HlPlace place)
{
  remark->file = place.file;
  remark->line = place.line;
  remark->column = place.column;
}

static const HlAccess *
find_access (const HlRunOutcome *self, const HlStray *stray)
{
  const GArray *accesses = self->binding->signature->file->flow->accesses;

  return stray->access >= 1 && stray->access <= accesses->len
             ? &g_array_index (accesses, HlAccess, stray->access - 1)
             : NULL;
}

static char *
describe_stray (const HlRunOutcome *self,
                const HlStray *stray,
                const HlAccess *access,
                gboolean writes)
{
  const HlUserFile *file = self->binding->signature->file;
  const guint region = MIN (stray->region, MAX (file->flow->regions->len, 1) - 1);
  const HlSymbol *symbol =
      access->array != NULL ? access->array : file->flow->regions->pdata[region];
  const char *name = hl_user_file_name_argument (file, symbol);
  const guint dimensions = self->plan->range.dimensions;
  g_autoptr (GString) item = g_string_new (NULL);
  HlSize size;

  for (guint axis = 0; axis < dimensions; axis++)
    g_string_append_printf (item, "%s%u", axis > 0 ? ", " : "", stray->item[axis]);
  if (symbol->type.kind != HL_TYPE_IMAGE)
    return g_strdup_printf (writes ? _ ("Work-item (%s) wrote to element %d of “%s”, which has %u.")
                                   : _ ("Work-item (%s) read element %d of “%s”, which has %u."),
                            item->str, stray->at[0], name, stray->length);
  size = hl_plan_get_argument (self->plan, region)->size;
  return g_strdup_printf (
      writes ? _ ("Work-item (%s) wrote to pixel (%d, %d), outside the image of %d × %d.")
             : _ ("Work-item (%s) read pixel (%d, %d), outside the image of %d × %d."),
      item->str, stray->at[0], stray->at[1], size.width, size.height);
}

static const char *
advise (const HlRunOutcome *self, const HlStray *stray, const HlAccess *access)
{
  const HlSignature *signature = self->binding->signature;
  const HlArgument *argument = access->array == NULL && stray->region < signature->n_arguments
                                   ? &signature->arguments[stray->region]
                                   : NULL;
  HlExtents wanted;
  HlRange range;

  if (argument != NULL && argument->role == HL_ROLE_LOCAL)
    return _ ("Check the index, or give the argument a larger count of elements.");
  if (access->array != NULL && access->array->type.space == HL_SPACE_LOCAL)
    return _ ("The tile may be too small for the local size.");
  if (hl_binding_get_range (self->binding, &range, &wanted, NULL)
      && (stray->item[0] >= wanted.sides[0] || stray->item[1] >= wanted.sides[1]))
    return _ ("The range is rounded up to whole groups, so the kernel has to check its bounds.");
  if (argument != NULL && hl_argument_is_written_picture (argument))
    return _ ("Check the index. If the result is meant to have another size, set output-size.");
  return _ ("Check the index.");
}

gboolean
hl_outcome_check_strays (const HlRunOutcome *self, GError **error)
{
  for (int writes = TRUE; self->was_guarded && writes >= FALSE; writes--)
    {
      const HlStray *stray = &hl_planning_get_log (self->plan)->strays[writes];
      const HlAccess *access = find_access (self, stray);
      g_autofree char *text = access != NULL ? describe_stray (self, stray, access, writes) : NULL;

      if (access != NULL && writes)
        return hl_place_fail (error, access->node->first->place, "%s %s", text,
                              advise (self, stray, access));
      if (access != NULL)
        place_remark (hl_notes_add_remark (self->notes, "%s %s", text,
                                           _ ("Another host may give another picture, or crash.")),
                      access->node->first->place);
    }
  return TRUE;
}

/* Course hosts drop alpha, so many kernels leave it 0, or give it a colour's value. And in floats,
 * a filter's weights leave it a hair below 1. */
static gboolean
is_alpha_unmeant (const HlImage *image, const guint8 *written)
{
  g_autofree guint8 *row = g_malloc_n ((gsize) image->width, 4);
  /* It equals red, green, blue, zero or that in every pixel so far. */
  guint possible = image->type == HL_PIXELS_FLOATS ? 0x1f : 0xf;
  gsize i = 0;

  for (int y = 0; y < image->height && possible != 0; y++)
    {
      hl_image_read_bytes (image, 0, y, image->width, row);
      for (const guint8 *pixel = row; pixel < row + 4 * (gsize) image->width; pixel += 4, i++)
        if (written == NULL || written[i])
          possible &= (pixel[3] == pixel[0]) | (pixel[3] == pixel[1]) << 1
                      | (pixel[3] == pixel[2]) << 2 | (pixel[3] == 0) << 3 | (pixel[3] == 255) << 4;
    }
  return possible != 0;
}

/* One byte a pixel; NULL where all count as written. A picture that is worked on in place starts
 * whole. */
static guint8 *
find_written (const HlRunOutcome *self, guint index, gsize *n_unwritten)
{
  const HlArgument *argument = &self->binding->signature->arguments[index];
  const HlPixelFormat format = hl_binding_get_format (self->binding, index);
  const gsize count = hl_size_area (self->binding->sizes[index]);
  const guint8 *marks = self->was_guarded ? hl_planning_get_marks (self->plan, index) : NULL;
  g_autofree guint8 *written = NULL;

  *n_unwritten = 0;
  if (marks == NULL || argument->role == HL_ROLE_IN_PLACE || argument->usage.is_unseen
      || memchr (marks, 0, count * format.pixel_stride / format.mark_stride) == NULL)
    return NULL;
  written = g_malloc (count);
  for (gsize i = 0; i < count; i++)
    *n_unwritten += !(written[i] = (guint8) hl_pixel_format_is_marked (&format, marks, i, count));
  return g_steal_pointer (&written);
}

/* Whether some colour of a buffer of single channels was written in no pixel. */
static gboolean
lacks_channel (const HlRunOutcome *self, guint index)
{
  const HlArgument *argument = &self->binding->signature->arguments[index];
  const HlPixelFormat format = hl_binding_get_format (self->binding, index);
  const gsize count = hl_size_area (self->binding->sizes[index]);
  const guint8 *marks = self->was_guarded ? hl_planning_get_marks (self->plan, index) : NULL;
  guint seen = 0;

  if (marks == NULL || argument->role == HL_ROLE_IN_PLACE || argument->usage.is_unseen
      || format.mark_stride > 1 || format.pixel_stride < 3)
    return FALSE;
  for (gsize i = 0; i < count && seen != 7; i++)
    for (guint channel = 0; channel < 3; channel++)
      seen |= (guint) marks[format.layout == HL_PIXELS_PLANAR ? channel * count + i
                                                              : i * format.pixel_stride + channel]
              << channel;
  return seen != 7;
}

static gboolean
is_flat (const HlImage *image)
{
  const gsize step = hl_pixel_type_get_size (image->type);

  return memcmp (image->pixels, image->pixels + step, hl_image_get_byte_count (image) - step) == 0;
}

static double
unpack (const HlRunOutcome *self, guint index, const HlPixelFormat *format, HlImage *output)
{
  return hl_pixel_format_unpack (
      format, g_bytes_get_data (hl_plan_get_argument (self->plan, index)->content, NULL), output);
}

/* Whether all that the kernel reads runs to 255, so that a float result may well do so too. */
static gboolean
reads_only_levels (const HlBinding *binding)
{
  for (guint i = 0; i < binding->signature->n_arguments; i++)
    {
      const HlArgument *argument = &binding->signature->arguments[i];
      const HlScalar scalar =
          argument->type->kind == HL_TYPE_IMAGE ? argument->usage.texel : argument->type->scalar;

      if (hl_argument_is_read_picture (argument) && hl_scalar_is_real (scalar))
        return FALSE;
    }
  return TRUE;
}

/* Where three planes are written, the result has all of them. */
static void
add_planes (const HlRunOutcome *self, HlImage *output)
{
  const HlSignature *signature = self->binding->signature;

  for (guint i = 0; i < signature->n_arguments; i++)
    if (hl_argument_is_written_picture (&signature->arguments[i])
        && signature->arguments[i].plane >= 0)
      {
        HlPixelFormat format = hl_binding_get_format (self->binding, i);

        format.is_plane = format.layout >= HL_PIXELS_RED;
        unpack (self, i, &format, output);
      }
}

/* Returns the largest value, as a multiple of white. */
static double
unpack_picture (const HlRunOutcome *self, guint index, HlImage *output)
{
  const HlBinding *binding = self->binding;
  const HlArgument *argument = &binding->signature->arguments[index];
  HlPixelFormat format = hl_binding_get_format (binding, index);
  double largest = unpack (self, index, &format, output);

  if (argument->plane >= 0 && argument->stage == G_MAXUINT)
    add_planes (self, output);
  else if (largest > SUSPICIOUS_SCALE && format.white == 1 && !format.is_image
           && reads_only_levels (binding)
           && hl_step_is_default (binding->step, HL_KERNEL_FULL_SCALE))
    {
      format.white = 255;
      largest = unpack (self, index, &format, output);
      g_hash_table_insert (self->notes->guesses, (gpointer) "full-scale", g_strdup ("255"));
    }
  return largest;
}

void
hl_outcome_take_picture (const HlRunOutcome *self,
                         guint index,
                         const HlImage *input,
                         HlImage *output)
{
  const HlBinding *binding = self->binding;
  const char *name = binding->signature->arguments[index].name;
  const HlPixelFormat format = hl_binding_get_format (binding, index);
  const double largest = unpack_picture (self, index, output);
  const gsize count = hl_size_area (hl_image_get_size (output));
  const gsize step = hl_pixel_type_get_size (output->type);
  HlAlphaMode alpha = hl_step_get_choice (binding->step, HL_KERNEL_OUTPUT_ALPHA);
  gsize n_unwritten;
  g_autofree guint8 *written = find_written (self, index, &n_unwritten);

  if (alpha == HL_ALPHA_AUTO)
    {
      alpha = !binding->has_alpha && !hl_image_scan_opaque (output)
                      && is_alpha_unmeant (output, written)
                  ? HL_ALPHA_OPAQUE
                  : HL_ALPHA_KEEP;
      g_hash_table_insert (self->notes->guesses, (gpointer) "output-alpha",
                           g_strdup (alpha == HL_ALPHA_KEEP ? "keep" : "opaque"));
    }
  for (gsize i = 0; i < count && (alpha == HL_ALPHA_OPAQUE || written != NULL); i++)
    if (written != NULL && !written[i])
      memset (output->pixels + step * i, 0, step);
    else if (alpha == HL_ALPHA_OPAQUE && output->type == HL_PIXELS_BYTES)
      output->pixels[4 * i + 3] = 255;
    else if (alpha == HL_ALPHA_OPAQUE)
      hl_image_float_pixel (output, 0, 0)[4 * i + 3] = 1;

  if (n_unwritten > 0)
    hl_notes_add_remark (
        self->notes,
        g_dngettext (GETTEXT_PACKAGE, "%lu pixel of “%s” was not written, and is transparent.",
                     "%lu pixels of “%s” were not written, and are transparent.", n_unwritten),
        (gulong) n_unwritten, name);
  else if (lacks_channel (self, index))
    hl_notes_add_remark (self->notes, _ ("A colour channel of “%s” was never written, and is 0."),
                         name);
  else if (hl_scalar_is_real (format.scalar) && !format.is_image && largest > SUSPICIOUS_SCALE)
    hl_notes_add_remark (
        self->notes,
        _ ("“%s” has values far above white, which is %g. If they run to 255, set full-scale=255."),
        name, format.white);
  else if (count > 1 && is_flat (output) && !is_flat (input))
    hl_notes_add_remark (
        self->notes,
        _ ("Every pixel of “%s” is the same. Check the values that the kernel was given."), name);
}

static void
remark_on_other_kernels (const HlRunOutcome *self)
{
  const HlUserFile *file = self->binding->signature->file;
  g_autoptr (GString) others = g_string_new (NULL);

  for (guint i = 1; i < file->kernel_names->len; i++)
    g_string_append_printf (others, "%s%s", i > 1 ? ", " : "",
                            (const char *) file->kernel_names->pdata[i]);
  if (others->len > 0 && hl_step_is_default (self->binding->step, HL_KERNEL_ENTRY_POINT))
    hl_notes_add_remark (
        self->notes,
        _ ("The first kernel, “%s”, has run. entry-point chooses one of the others: %s."),
        file->kernel_name, others->str);
}

/* Whether the kernel would run just as well on colour: it maps elements one by one and knows no
 * width, or it may mean to show the red of an image. */
static gboolean
may_be_meant_for_colour (const HlSignature *signature, const HlArgument *input)
{
  const gboolean is_image = input->type->kind == HL_TYPE_IMAGE;

  for (guint i = 0; i < signature->n_arguments; i++)
    if (is_image ? hl_argument_is_pixel_buffer (&signature->arguments[i])
                 : signature->arguments[i].measure == HL_MEASURE_WIDTH)
      return FALSE;
  return signature->n_outputs > 0 && (is_image || signature->file->usage.dimensions == 1);
}

/* With whole coordinates, a sampler's mode matters only at the edge. */
static gboolean
is_sampler_in_doubt (const HlBinding *binding, const HlArgument *argument)
{
  return argument->role == HL_ROLE_SAMPLER && binding->signature->clues.samples_at_fractions
         && hl_step_is_default (binding->step, argument->param)
         && !g_hash_table_contains (binding->signature->file->hints, argument->name);
}

static void
remark_on_argument (const HlRunOutcome *self, guint index)
{
  const HlBinding *binding = self->binding;
  const HlArgument *argument = &binding->signature->arguments[index];
  const char *name = argument->name;
  guint count;
  const HlParam *param = &hl_step_get_params (binding->step, &count)[argument->param];
  const gboolean needs_value =
      argument->role == HL_ROLE_VECTOR
      || (argument->role == HL_ROLE_SLIDER && param->flags & HL_PARAM_UNBOUNDED);
  const gboolean lost_colour = hl_argument_is_read_picture (argument) && binding->has_colour
                               && binding->layouts[index] == HL_PIXELS_GREY
                               && !hl_binding_has_given_layout (binding, index);
  HlStepRemark *remark = NULL;

  if (argument->usage.is_ignored)
    return;
  if (needs_value && !hl_step_is_given (binding->step, argument->param))
    remark = hl_notes_add_remark (
        self->notes, _ ("“%s” has no value, so it is 0. Give it one with %s=…"), name, name);
  else if (is_sampler_in_doubt (binding, argument))
    remark = hl_notes_add_remark (
        self->notes,
        _ ("“%s” has no value, so it takes the nearest pixel by pixel coordinates. Give it another "
           "as in %s='linear normalized'"),
        name, name);
  else if (lost_colour && may_be_meant_for_colour (binding->signature, argument))
    remark = hl_notes_add_remark (
        self->notes,
        _ ("“%s” gets the picture in grey. If it is meant for colour, set input-layout."), name);
  else if (hl_argument_is_pixel_buffer (argument) && argument->role == HL_ROLE_INPUT
           && !hl_size_equal (binding->sizes[index], binding->input_size))
    remark =
        hl_notes_add_remark (self->notes, _ ("“%s” has %d × %d pixels, unlike the step’s input."),
                             name, binding->sizes[index].width, binding->sizes[index].height);
  if (remark != NULL)
    place_remark (remark, argument->place);
}

static gboolean
is_rounded_up (const HlRunOutcome *self)
{
  HlExtents wanted;
  HlRange range;

  return hl_binding_get_range (self->binding, &range, &wanted, NULL)
         && memcmp (range.global, wanted.sides, sizeof wanted.sides) != 0;
}

static void
remark_on_groups (const HlRunOutcome *self)
{
  const HlUserFile *file = self->binding->signature->file;
  const char *guess = g_hash_table_lookup (self->notes->guesses, "local-size");
  const HlNode *barrier = file->usage.barrier_after_return;
  const gboolean depends_on_size =
      file->usage.tile.width > 0 || hl_usage_has_fixed_group (&file->usage);

  if (depends_on_size && guess != NULL && !hl_groups_is_stated (file))
    hl_notes_add_remark (self->notes,
                         _ ("The kernel has a tile, and ran with a guess: local-size=%s."), guess);
  if (barrier == NULL && is_rounded_up (self))
    barrier = file->usage.barrier_within_if;
  if (barrier != NULL)
    place_remark (
        hl_notes_add_remark (
            self->notes, _ ("Some of a group may not reach this barrier, and then the picture is "
                            "undefined. Check the bounds after the last barrier.")),
        barrier->first->place);
}

static void
remark_on_depth (const HlRunOutcome *self)
{
  const HlSignature *signature = self->binding->signature;

  for (guint i = 0; i < signature->n_arguments && signature->n_outputs > 0; i++)
    if (hl_binding_loses_depth (self->binding, i) && !signature->arguments[i].usage.is_ignored)
      {
        place_remark (hl_notes_add_remark (self->notes,
                                           _ ("“%s” holds whole numbers, so the picture loses its "
                                              "depth here, and any light above white. Floats keep "
                                              "both."),
                                           signature->arguments[i].name),
                      signature->arguments[i].place);
        return;
      }
}

void
hl_outcome_take_notes (const HlRunOutcome *self)
{
  const HlBinding *binding = self->binding;
  const HlSignature *signature = binding->signature;

  hl_guesses_note (binding, self->plan, self->notes);
  remark_on_other_kernels (self);
  for (guint i = 0; i < signature->n_arguments; i++)
    {
      remark_on_argument (self, i);
      if (signature->arguments[i].role == HL_ROLE_BUFFER)
        g_array_append_vals (self->notes->buffers,
                             &(HlNamedBuffer){ signature->arguments[i].picture.name,
                                               hl_planning_get_numbers (self->plan, binding, i) },
                             1);
    }
  remark_on_groups (self);
  remark_on_depth (self);
  if (!self->was_guarded)
    hl_notes_add_remark (
        self->notes,
        _ ("Halation cannot follow this code, so its reads and writes were not checked."));
}
