/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-planning.h"

#include "core/hl-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static void
free_numbers (gpointer numbers)
{
  if (numbers != NULL)
    g_array_unref (numbers);
}

static GArray *
get_named_buffer (const HlBinding *binding,
                  const HlArgument *argument,
                  const GPtrArray *earlier,
                  GError **error)
{
  const HlReference reference =
      hl_words_read_reference (hl_step_get_text (binding->step, argument->param));
  const HlNamedBuffer *found = hl_notes_find_buffer (earlier, reference.name);
  HlExtents count;

  if (argument->type->kind == HL_TYPE_IMAGE)
    hl_fail (error, HL_ERROR_USAGE,
             _ ("%s is an image, and takes @input, @source or a step’s number such as @1"),
             argument->name);
  else if (reference.count == NULL && found != NULL)
    return g_array_ref (found->numbers);
  else if (reference.count == NULL)
    hl_fail (error, HL_ERROR_USAGE,
             _ ("No earlier step makes @%s. Make it here with its length, as in %s=@%s:256"),
             reference.name, argument->name, reference.name);
  else if (!hl_words_read_extents (argument->name, reference.count, hl_binding_get_shape (binding),
                                   1, &count, error))
    return NULL;
  else if (count.sides[0] * argument->type->width > HL_MAX_NUMBERS)
    hl_fail (error, HL_ERROR_TOO_LARGE, _ ("A named buffer holds at most %d numbers"),
             HL_MAX_NUMBERS);
  else
    return g_array_set_size (g_array_new (FALSE, TRUE, sizeof (double)),
                             (guint) count.sides[0] * argument->type->width);
  return NULL;
}

gboolean
hl_planning_ask_for_numbers (const HlArgument *argument, GError **error)
{
  return hl_place_fail (
      error, argument->place,
      _ ("“%s” needs its numbers, as in %s='1 2 1', %s=gaussian:7x7 or %s=box:3x3. If "
         "it is a picture, type %s=@input"),
      argument->name, argument->name, argument->name, argument->name, argument->name);
}

/* An array that the kernel declares longer than the table is filled up with zeros, as CUDA's is. */
static GArray *
get_table (const HlBinding *binding, const HlArgument *argument, GError **error)
{
  const char *text = hl_step_get_text (binding->step, argument->param);
  const gint64 *lengths = argument->type->lengths;
  const gint64 declared = CLAMP (lengths[0], 0, 65536) * CLAMP (lengths[1], 1, 256);
  HlTable table;

  if (*text == '\0' && argument->usage.is_ignored)
    text = "0";
  if (*text == '\0'
      && (argument->usage.mode & HL_ACCESS_WRITE || hl_name_is_tally (argument->name)))
    hl_place_fail (error, argument->place,
                   _ ("“%s” is not a picture. Make a buffer for it with %s=@%s:256, or take an "
                      "earlier step’s with %s=@NAME"),
                   argument->name, argument->name, argument->name, argument->name);
  else if (*text == '\0')
    hl_planning_ask_for_numbers (argument, error);
  else if (hl_words_read_table (argument->name, text, &table, error))
    {
      while (table.numbers->len < declared)
        g_array_append_vals (table.numbers, &(double){ 0 }, 1);
      return table.numbers;
    }
  return NULL;
}

GPtrArray *
hl_planning_gather_numbers (const HlBinding *binding, const GPtrArray *earlier, GError **error)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (free_numbers);

  for (guint i = 0; i < binding->signature->n_arguments; i++)
    {
      const HlArgument *argument = &binding->signature->arguments[i];
      GArray *numbers = NULL;

      if (argument->role == HL_ROLE_TABLE || argument->role == HL_ROLE_BUFFER)
        {
          numbers = argument->role == HL_ROLE_TABLE
                        ? get_table (binding, argument, error)
                        : get_named_buffer (binding, argument, earlier, error);
          if (numbers == NULL)
            return NULL;
        }
      g_ptr_array_add (all, numbers);
    }
  return g_steal_pointer (&all);
}

/* Lays @count numbers out as elements of @type, of which there is at least one. */
static gboolean
fill (HlPlanArgument *target,
      const char *name,
      const HlType *type,
      const double *numbers,
      gsize count,
      GError **error)
{
  g_autofree void *data = NULL;

  target->length = (count + type->width - 1) / type->width * hl_type_get_size (type);
  data = g_malloc0 (target->length);
  for (gsize i = 0; i < count; i++)
    {
      g_autofree char *text = NULL;

      if (hl_scalar_holds (type->scalar, numbers[i])
          || (hl_scalar_is_real (type->scalar) && !isfinite (numbers[i])))
        {
          hl_scalar_store (type->scalar, data, i / type->width * type->stride + i % type->width,
                           numbers[i]);
          continue;
        }
      text = hl_text_format_number (numbers[i]);
      return hl_fail (error, HL_ERROR_USAGE, _ ("%s is of type “%s”, which cannot hold %s"), name,
                      hl_scalar_get_name (type->scalar), text);
    }
  target->content = g_bytes_new_take (g_steal_pointer (&data), target->length);
  return TRUE;
}

/* One number stands for all of a vector's. */
static gboolean
plan_vector (const HlBinding *binding,
             const HlArgument *argument,
             HlPlanArgument *target,
             GError **error)
{
  const char *text = hl_step_get_text (binding->step, argument->param);
  g_autoptr (GArray) numbers = NULL;
  HlTable table;

  if (!hl_words_read_table (argument->name, *text != '\0' ? text : "0", &table, error))
    return FALSE;
  numbers = table.numbers;
  if (numbers->len != 1 && numbers->len != argument->type->width)
    return hl_fail (error, HL_ERROR_USAGE, _ ("%s takes %u numbers, not “%s”"), argument->name,
                    argument->type->width, text);
  while (numbers->len < argument->type->width)
    g_array_append_vals (numbers, &(double){ g_array_index (numbers, double, 0) }, 1);
  return fill (target, argument->name, argument->type, (const double *) numbers->data, numbers->len,
               error);
}

/* Each number fills the four channels of a texel. */
static gboolean
plan_table_image (const HlBinding *binding,
                  const HlArgument *argument,
                  HlPlanArgument *target,
                  GError **error)
{
  g_autoptr (GArray) numbers = NULL;
  g_autoptr (GArray) texels = g_array_new (FALSE, FALSE, sizeof (double));
  const gboolean is_real = argument->usage.texel == HL_SCALAR_FLOAT,
                 is_signed = argument->usage.texel == HL_SCALAR_INT;
  const HlType type = { HL_TYPE_NUMBER,
                        is_real     ? HL_SCALAR_FLOAT
                        : is_signed ? HL_SCALAR_SHORT
                                    : HL_SCALAR_UCHAR,
                        1, 1 };
  HlTable table;

  if (!hl_words_read_table (argument->name, hl_step_get_text (binding->step, argument->param),
                            &table, error))
    return FALSE;
  numbers = table.numbers;
  for (guint i = 0; i < 4 * numbers->len; i++)
    g_array_append_vals (texels, &g_array_index (numbers, double, i / 4), 1);
  *target = (HlPlanArgument){ HL_PLAN_IMAGE, .size = table.size,
                              .texel = is_real     ? HL_TEXEL_FLOAT
                                       : is_signed ? HL_TEXEL_INT16
                                                   : HL_TEXEL_UINT8 };
  return fill (target, argument->name, &type, (const double *) texels->data, texels->len, error);
}

static gboolean
plan_local (const HlBinding *binding,
            const HlArgument *argument,
            const HlRange *range,
            HlPlanArgument *target,
            GError **error)
{
  const char *text = hl_step_get_text (binding->step, argument->param);
  HlExtents count = { 3, { range->local[0], range->local[1], range->local[2] } };

  if (*text != '\0'
      && !hl_words_read_extents (argument->name, text, hl_binding_get_shape (binding), 2, &count,
                                 error))
    return FALSE;
  *target = (HlPlanArgument){ HL_PLAN_LOCAL,
                              MIN (count.sides[0] * count.sides[1] * count.sides[2], G_MAXINT32)
                                  * hl_type_get_size (argument->type) };
  return TRUE;
}

static gboolean
plan_picture (const HlBinding *binding, guint index, HlPlanArgument *target, GError **error)
{
  const HlArgument *argument = &binding->signature->arguments[index];
  const HlPixelFormat format = hl_binding_get_format (binding, index);
  const HlScalar texel = argument->usage.texel;

  *target = (HlPlanArgument){
    .kind = format.is_image ? HL_PLAN_IMAGE : HL_PLAN_BUFFER,
    .length = hl_pixel_format_get_length (&format, binding->sizes[index]),
    .size = binding->sizes[index],
    .pixel_length = hl_scalar_get_size (format.scalar)
                    * (format.layout == HL_PIXELS_PLANAR ? 1 : format.pixel_stride),
    .is_written = hl_argument_is_written_picture (argument),
    .is_read_back = hl_argument_is_written_picture (argument),
  };
  if (format.pixel_stride == 4 || format.layout == HL_PIXELS_PACKED)
    target->colour_length = target->pixel_length / 4 * 3;
  if (format.is_image)
    target->texel = format.scalar == HL_SCALAR_FLOAT ? HL_TEXEL_FLOAT
                    : texel == HL_SCALAR_FLOAT       ? HL_TEXEL_UNORM8
                    : texel == HL_SCALAR_UINT        ? HL_TEXEL_UINT8
                                                     : HL_TEXEL_INT16;
  /* The guard counts bytes in 32 bits. */
  return target->length < G_MAXUINT32
         || hl_fail (error, HL_ERROR_TOO_LARGE,
                     _ ("The picture is too large for a kernel on “%s”; resize it first"),
                     binding->device.name);
}

static gboolean
plan_argument (const HlBinding *binding,
               guint index,
               const HlRange *range,
               HlPlanArgument *target,
               GError **error)
{
  const HlArgument *argument = &binding->signature->arguments[index];
  const GArray *numbers = binding->numbers[index];
  double value;

  switch (argument->role)
    {
    case HL_ROLE_SLIDER:
      value = hl_step_get_number (binding->step, argument->param);
      return fill (target, argument->name, argument->type, &value, 1, error);
    case HL_ROLE_MEASURE:
      return hl_binding_measure (binding, index, &value, error)
             && fill (target, argument->name, argument->type, &value, 1, error);
    case HL_ROLE_VECTOR:
      return plan_vector (binding, argument, target, error);
    case HL_ROLE_SAMPLER:
      target->kind = HL_PLAN_SAMPLER;
      return hl_words_read_sampler (argument->name, hl_binding_get_sampler (binding, index),
                                    &target->sampler, error);
    case HL_ROLE_LOCAL:
      return plan_local (binding, argument, range, target, error);
    case HL_ROLE_TABLE:
    case HL_ROLE_BUFFER:
      if (argument->type->kind == HL_TYPE_IMAGE)
        return plan_table_image (binding, argument, target, error);
      *target = (HlPlanArgument){ HL_PLAN_BUFFER,
                                  .is_written = (argument->usage.mode & HL_ACCESS_WRITE) != 0 };
      target->is_read_back = target->is_written && argument->role == HL_ROLE_BUFFER;
      return fill (target, argument->name, argument->type, (const double *) numbers->data,
                   numbers->len, error);
    default:
      return plan_picture (binding, index, target, error);
    }
}

static gboolean
check_local_memory (const HlBinding *binding, const HlPlan *plan, GError **error)
{
  double needed = binding->signature->file->usage.local_bytes;

  for (guint i = 0; i < plan->arguments->len; i++)
    if (hl_plan_get_argument (plan, i)->kind == HL_PLAN_LOCAL)
      needed += (double) hl_plan_get_argument (plan, i)->length;
  return needed <= (double) binding->device.local_memory
         || hl_place_fail (error, binding->signature->file->kernel->name->place,
                           _ ("The kernel needs %.0f bytes of local memory, and “%s” has %.0f. "
                              "Make its tile smaller."),
                           needed, binding->device.name, (double) binding->device.local_memory);
}

HlPlan *
hl_planning_make_plan (const HlBinding *binding, GError **error)
{
  g_autoptr (HlPlan) plan = hl_plan_new ();

  g_array_set_size (plan->arguments, binding->signature->n_arguments);
  if (!hl_binding_get_range (binding, &plan->range, NULL, error))
    return NULL;
  for (guint i = 0; i < plan->arguments->len; i++)
    if (!plan_argument (binding, i, &plan->range, hl_plan_get_argument (plan, i), error))
      return NULL;
  return check_local_memory (binding, plan, error) ? g_steal_pointer (&plan) : NULL;
}

void
hl_planning_add_guard (HlPlan *plan, const HlBinding *binding, gboolean is_trial)
{
  HlGuardLog log = { .is_trial = (guint32) is_trial };
  gsize n_marks = 0;

  for (guint i = 0; i < HL_MAX_REGIONS; i++)
    log.regions[i].marks = G_MAXUINT32;
  for (guint i = 0; i < binding->signature->n_arguments; i++)
    {
      const HlArgument *argument = &binding->signature->arguments[i];
      const HlPlanArgument *planned = hl_plan_get_argument (plan, i);

      log.regions[i].length = (guint32) planned->length;
      if (!hl_argument_is_written_picture (argument))
        continue;
      log.regions[i].marks = (guint32) n_marks;
      n_marks += planned->kind == HL_PLAN_IMAGE
                     ? hl_size_area (planned->size)
                     : planned->length / hl_type_get_size (argument->type) + 1;
    }
  g_array_append_vals (
      plan->arguments,
      (HlPlanArgument[]){
          { HL_PLAN_BUFFER, sizeof log, .is_written = TRUE, .is_read_back = TRUE,
            .content = g_bytes_new (&log, sizeof log) },
          { HL_PLAN_BUFFER, n_marks + 1, .is_written = TRUE, .is_read_back = TRUE },
      },
      2);
}

const HlGuardLog *
hl_planning_get_log (const HlPlan *plan)
{
  return g_bytes_get_data (hl_plan_get_argument (plan, plan->arguments->len - 2)->content, NULL);
}

const guint8 *
hl_planning_get_marks (const HlPlan *plan, guint index)
{
  gsize length;
  const guint8 *marks =
      g_bytes_get_data (hl_plan_get_argument (plan, plan->arguments->len - 1)->content, &length);
  const guint32 start = hl_planning_get_log (plan)->regions[index].marks;

  return start < length ? marks + start : NULL;
}

GArray *
hl_planning_get_numbers (const HlPlan *plan, const HlBinding *binding, guint index)
{
  const HlType *type = binding->signature->arguments[index].type;
  const HlPlanArgument *planned = hl_plan_get_argument (plan, index);
  GArray *numbers;

  if (!planned->is_read_back)
    return g_array_ref (binding->numbers[index]);
  numbers = g_array_copy (binding->numbers[index]);
  for (guint i = 0; i < numbers->len; i++)
    g_array_index (numbers, double, i) =
        hl_scalar_load (type->scalar, g_bytes_get_data (planned->content, NULL),
                        i / type->width * type->stride + i % type->width);
  return numbers;
}
