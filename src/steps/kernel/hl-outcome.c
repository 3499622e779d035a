/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-outcome.h"

#include "core/hl-text.h"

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

  if (argument == NULL ? access->array != NULL && access->array->type.space == HL_SPACE_LOCAL
                       : argument->role == HL_ROLE_LOCAL)
    return _ ("The tile may be too small for the local size.");
  if (hl_binding_get_range (self->binding, &range, &wanted, NULL)
      && (stray->item[0] >= wanted.sides[0] || stray->item[1] >= wanted.sides[1]))
    return _ ("The range is rounded up to whole groups, so the kernel has to check its bounds.");
  if (argument != NULL && argument->role >= HL_ROLE_IN_PLACE)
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

/* Course hosts drop alpha, so many kernels leave it 0, or give it a colour's value. */
static gboolean
is_alpha_unmeant (const HlImage *image, const guint8 *written)
{
  guint possible = 0xf; /* it equals red, green, blue or zero in every pixel so far */

  for (gsize i = 0, count = hl_size_area (hl_image_get_size (image)); i < count && possible != 0;
       i++)
    {
      const guint8 *pixel = image->pixels + 4 * i;

      if (written == NULL || written[i])
        possible &= (pixel[3] == pixel[0]) | (pixel[3] == pixel[1]) << 1
                    | (pixel[3] == pixel[2]) << 2 | (pixel[3] == 0) << 3;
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

static gboolean
is_flat (const HlImage *image)
{
  return memcmp (image->pixels, image->pixels + 4, hl_image_get_byte_count (image) - 4) == 0;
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
  const double largest = hl_pixel_format_unpack (
      &format, g_bytes_get_data (hl_plan_get_argument (self->plan, index)->content, NULL), output);
  const gsize count = hl_size_area (hl_image_get_size (output));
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
      memset (output->pixels + 4 * i, 0, 4);
    else if (alpha == HL_ALPHA_OPAQUE)
      output->pixels[4 * i + 3] = 255;

  if (n_unwritten > 0)
    hl_notes_add_remark (
        self->notes,
        g_dngettext (GETTEXT_PACKAGE, "%lu pixel of “%s” was not written, and is transparent.",
                     "%lu pixels of “%s” were not written, and are transparent.", n_unwritten),
        (gulong) n_unwritten, name);
  else if (hl_scalar_is_real (format.scalar) && largest > SUSPICIOUS_SCALE)
    hl_notes_add_remark (
        self->notes,
        _ ("“%s” has values far above white, which is %g. If they run to 255, set full-scale=255."),
        name, format.white);
  else if (count > 1 && is_flat (output) && !is_flat (input))
    hl_notes_add_remark (
        self->notes,
        _ ("Every pixel of “%s” is the same. Check the values that the kernel was given."), name);
}

static char *
describe_picture (const HlArgument *argument)
{
  if (argument->role == HL_ROLE_OUTPUT)
    return g_strdup ("@output");
  return g_strdup (argument->picture.kind == HL_REFERENCE_SOURCE ? "@source" : "@input");
}

/* What an argument without a word has run with; NULL for a slider, which always has one. */
static char *
describe_guess (const HlRunOutcome *self, guint index)
{
  const HlArgument *argument = &self->binding->signature->arguments[index];
  double value;

  switch (argument->role)
    {
    case HL_ROLE_MEASURE:
      return hl_binding_measure (self->binding, index, &value, NULL) ? hl_text_format_number (value)
                                                                     : NULL;
    case HL_ROLE_VECTOR:
      return g_strdup ("0");
    case HL_ROLE_SAMPLER:
      return g_strdup (hl_binding_get_sampler (self->binding, index));
    case HL_ROLE_LOCAL:
      return g_strdup_printf ("%zu", hl_plan_get_argument (self->plan, index)->length
                                         / hl_type_get_size (argument->type));
    default:
      return argument->role >= HL_ROLE_INPUT ? describe_picture (argument) : NULL;
    }
}

/* Takes @text. A word that was given needs no guess. */
static void
note_guess (const HlRunOutcome *self, guint param, char *text)
{
  guint count;
  const HlParam *params = hl_step_get_params (self->binding->step, &count);

  if (text != NULL && hl_step_is_default (self->binding->step, param))
    g_hash_table_insert (self->notes->guesses, (gpointer) params[param].name, text);
  else
    g_free (text);
}

/* The first picture on each side speaks for the others that are like it. */
static void
note_layouts (const HlRunOutcome *self)
{
  const HlBinding *binding = self->binding;
  HlPixelLayout first[2] = { HL_PIXELS_AUTO, HL_PIXELS_AUTO };

  for (guint i = 0; i < binding->signature->n_arguments; i++)
    {
      const HlArgument *argument = &binding->signature->arguments[i];
      const char *layout = hl_layout_choices[binding->layouts[i]].name;
      const gboolean is_output = argument->role == HL_ROLE_OUTPUT;

      if (argument->role < HL_ROLE_INPUT || hl_binding_has_given_layout (binding, i))
        continue;
      if (first[is_output] == HL_PIXELS_AUTO)
        note_guess (self, is_output ? HL_KERNEL_OUTPUT_LAYOUT : HL_KERNEL_INPUT_LAYOUT,
                    g_strdup (layout));
      else if (binding->layouts[i] != first[is_output] && argument->layout_param > 0)
        note_guess (self, argument->layout_param, g_strdup (layout));
      if (first[is_output] == HL_PIXELS_AUTO)
        first[is_output] = binding->layouts[i];
    }
}

static void
note_guesses (const HlRunOutcome *self)
{
  const HlBinding *binding = self->binding;
  const HlRange *range = &self->plan->range;
  g_autoptr (GString) local = g_string_new (NULL);
  guint count;

  hl_step_get_params (binding->step, &count);
  for (guint axis = 0; axis < MIN (range->dimensions, range->local[2] > 1 ? 3 : 2); axis++)
    g_string_append_printf (local, "%s%zu", axis > 0 ? "x" : "", range->local[axis]);
  note_guess (self, HL_KERNEL_ENTRY_POINT, g_strdup (binding->signature->file->kernel_name));
  note_guess (self, HL_KERNEL_OUTPUT_SIZE, g_strdup ("WxH"));
  note_guess (self, HL_KERNEL_GLOBAL_SIZE, g_strdup (binding->global_size));
  note_guess (self, count - 1, g_strdup (local->str));
  note_layouts (self);
  for (guint i = 0; i < binding->signature->n_arguments; i++)
    note_guess (self, binding->signature->arguments[i].param, describe_guess (self, i));
}

static char *
list_words (const HlRunOutcome *self)
{
  const HlStep *step = self->binding->step;
  g_autofree char *path = hl_text_shell_word (hl_step_get_file (step)->path);
  GString *words = g_string_new (NULL);
  guint count;
  const HlParam *params = hl_step_get_params (step, &count);

  g_string_printf (words, "%s=%s", params[HL_KERNEL_FILE].name, path);
  for (guint i = HL_KERNEL_FILE + 1; i < count; i++)
    {
      const char *guess = g_hash_table_lookup (self->notes->guesses, params[i].name);
      g_autofree char *value = guess != NULL ? g_strdup (guess) : hl_step_format (step, i);
      g_autofree char *quoted = hl_text_shell_word (value);

      if (guess != NULL || !hl_step_is_default (step, i) || !(params[i].flags & HL_PARAM_OPTIONAL))
        g_string_append_printf (words, " %s=%s", params[i].name, quoted);
    }
  return g_string_free (words, FALSE);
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

static void
remark_on_argument (const HlRunOutcome *self, guint index)
{
  const HlBinding *binding = self->binding;
  const HlArgument *argument = &binding->signature->arguments[index];
  const char *name = argument->name;
  guint count;
  const HlParam *param = &hl_step_get_params (binding->step, &count)[argument->param];
  HlStepRemark *remark = NULL;

  if ((argument->role == HL_ROLE_VECTOR
       || (argument->role == HL_ROLE_SLIDER && param->flags & HL_PARAM_UNBOUNDED))
      && !hl_step_is_given (binding->step, argument->param))
    remark = hl_notes_add_remark (
        self->notes, _ ("“%s” has no value, so it is 0. Give it one with %s=…"), name, name);
  else if (hl_argument_is_read_picture (argument) && binding->layouts[index] == HL_PIXELS_GREY
           && !hl_binding_has_given_layout (binding, index) && binding->has_colour)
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

void
hl_outcome_take_notes (const HlRunOutcome *self)
{
  const HlBinding *binding = self->binding;
  const HlSignature *signature = binding->signature;

  note_guesses (self);
  self->notes->words = list_words (self);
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
  if (g_str_has_prefix (binding->global_size, "HxW")
      && hl_step_is_default (binding->step, HL_KERNEL_GLOBAL_SIZE))
    hl_notes_add_remark (self->notes, _ ("The kernel takes id 0 for the row, so its range is %s."),
                         binding->global_size);
  if (signature->file->usage.tile_side > 0 && signature->file->kernel->required_size[0] == 0
      && g_hash_table_contains (self->notes->guesses, "local-size"))
    hl_notes_add_remark (self->notes,
                         _ ("The kernel has a tile, and ran with a guess: local-size=%s."),
                         (const char *) g_hash_table_lookup (self->notes->guesses, "local-size"));
  if (!self->was_guarded)
    hl_notes_add_remark (
        self->notes,
        _ ("Halation cannot follow this code, so its reads and writes were not checked."));
}
