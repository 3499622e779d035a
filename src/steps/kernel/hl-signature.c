/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-signature.h"

#include "core/hl-text.h"
#include "steps/kernel/hl-layout.h"
#include "steps/kernel/hl-ranges.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define USUAL_INTEGER_MAX 16

typedef struct
{
  HlSignature *signature;
  HlDeclaration *declaration;
  const HlWord *words;
  guint n_words;
} Builder;

static void
free_signature (gpointer data)
{
  g_clear_pointer (&((HlSignature *) data)->file, hl_user_file_free);
  g_free (data);
}

static gboolean
names_argument_exactly (const HlSignature *self, const char *name)
{
  for (guint i = 0; i < self->n_arguments; i++)
    if (g_str_equal (name, self->arguments[i].name))
      return TRUE;
  return FALSE;
}

/* "" if none was given. */
static const char *
find_word (const Builder *self, const HlArgument *argument)
{
  const char *text = "";

  for (guint i = 0; i < self->n_words; i++)
    {
      const char *name = self->words[i].name;

      if (names_argument_exactly (self->signature, name) ? g_str_equal (name, argument->name)
                                                         : hl_text_same_name (name, argument->name))
        text = self->words[i].text;
    }
  return text;
}

static gboolean
check_type (const HlUserFile *file, const HlArgument *argument, GError **error)
{
  const HlType *type = argument->type;
  const GPtrArray *missing = file->unit->missing_headers;

  if (hl_text_same_name (argument->name, "file") || hl_text_same_name (argument->name, "enabled"))
    return hl_place_fail (
        error, argument->place,
        _ ("“%s” already names a setting of this step: call the argument something else"),
        argument->name);
  if (type->kind == HL_TYPE_OTHER || type->kind == HL_TYPE_AUTO
      || (type->shape[0] != '\0' && strchr (type->shape + 1, 'P') != NULL))
    {
      hl_place_fail (
          error, argument->place,
          _ ("Halation cannot fill “%s”, of type “%s”. It takes numbers, vectors, structs of "
             "numbers of one type, pointers to those, image2d_t and sampler_t."),
          argument->name, type->name->text);
      if (missing->len > 0 && error != NULL)
        {
          g_autofree char *message = (*error)->message;
          g_autofree char *header = g_utf8_make_valid (missing->pdata[0], -1);

          /* Translators: an error message, then a header's name. */
          (*error)->message =
              g_strdup_printf (_ ("%s “%s” is not beside the file."), message, header);
        }
      return FALSE;
    }
  return type->shape[0] == '\0' || type->space != HL_SPACE_PRIVATE
         || hl_place_fail (error, argument->place,
                           _ ("“%s” must be “global”, “constant” or “local”"), argument->name);
}

static gboolean
is_memory (const HlArgument *argument)
{
  return argument->type->kind == HL_TYPE_IMAGE
         || (argument->type->shape[0] != '\0' && argument->type->space != HL_SPACE_LOCAL);
}

static guint
count_read_memory (const HlSignature *self)
{
  guint count = 0;

  for (guint i = 0; i < self->n_arguments; i++)
    count += is_memory (&self->arguments[i]) && self->arguments[i].usage.mode & HL_ACCESS_READ;
  return count;
}

/* A mask of bytes is a picture, but one of floats is a filter. An image with nothing else to read
 * beside it is the picture, whatever its name. */
static gboolean
looks_like_table (const HlSignature *self, const HlArgument *argument)
{
  const HlType *type = argument->type;
  const gboolean is_named_so =
      argument->usage.mode == HL_ACCESS_READ && hl_name_is_table (argument->name);

  if (type->kind == HL_TYPE_IMAGE)
    return is_named_so && strcasestr (argument->name, "mask") == NULL
           && count_read_memory (self) > 1;
  return type->space == HL_SPACE_CONSTANT || hl_name_is_tally (argument->name)
         || (is_named_so && hl_scalar_get_size (type->scalar) > 1);
}

static HlRole
choose_memory_role (const HlSignature *self, HlArgument *argument, const char *word)
{
  const gboolean is_output = hl_name_get_side (argument->name) == HL_SIDE_OUTPUT;
  HlAccessMode *mode = &argument->usage.mode;

  if (*mode == 0)
    *mode = is_output ? HL_ACCESS_WRITE : HL_ACCESS_READ;
  argument->picture = hl_words_read_reference (word);
  if (argument->picture.kind == HL_REFERENCE_BUFFER)
    return HL_ROLE_BUFFER;
  if (argument->picture.kind == HL_REFERENCE_OUTPUT)
    return HL_ROLE_OUTPUT;
  if (argument->picture.kind != HL_REFERENCE_NONE)
    return *mode & HL_ACCESS_WRITE ? HL_ROLE_IN_PLACE : HL_ROLE_INPUT;
  if (*word != '\0' || looks_like_table (self, argument))
    return HL_ROLE_TABLE;
  return *mode == HL_ACCESS_READ    ? HL_ROLE_INPUT
         : *mode == HL_ACCESS_WRITE ? HL_ROLE_OUTPUT
                                    : HL_ROLE_IN_PLACE;
}

guint
hl_signature_count_role (const HlSignature *self, HlRole role)
{
  guint count = 0;

  for (guint i = 0; i < self->n_arguments; i++)
    count += self->arguments[i].role == role;
  return count;
}

/* A buffer that is read and written is worked on in place. But if it is named as an output and
 * there is another picture to read, the kernel only sums into it. */
static void
assign_memory_roles (const Builder *self)
{
  HlSignature *signature = self->signature;

  for (guint i = 0; i < signature->n_arguments; i++)
    if (is_memory (&signature->arguments[i]))
      signature->arguments[i].role = choose_memory_role (
          signature, &signature->arguments[i], find_word (self, &signature->arguments[i]));
  for (guint i = 0; i < signature->n_arguments; i++)
    {
      HlArgument *argument = &signature->arguments[i];

      if (argument->role == HL_ROLE_IN_PLACE && argument->picture.kind == HL_REFERENCE_NONE
          && hl_name_get_side (argument->name) == HL_SIDE_OUTPUT
          && hl_signature_count_role (signature, HL_ROLE_INPUT)
                     + hl_signature_count_role (signature, HL_ROLE_IN_PLACE)
                 > 1)
        argument->role = HL_ROLE_OUTPUT;
    }
}

static guint
add_input (HlDeclaration *declaration, HlReference picture)
{
  const int step = picture.kind == HL_REFERENCE_SOURCE ? HL_INPUT_SOURCE : picture.step;

  if (picture.kind == HL_REFERENCE_INPUT)
    return 0;
  g_array_append_vals (declaration->inputs, &(HlInput){ HL_EXTENT_WHOLE, step }, 1);
  return declaration->inputs->len - 1;
}

/* Three buffers that are named for red, green and blue make one picture. */
static void
find_planes (HlSignature *self, gboolean (*is_on_side) (const HlArgument *))
{
  HlArgument *planes[3] = { NULL };

  for (guint i = self->n_arguments; i-- > 0;)
    {
      HlArgument *argument = &self->arguments[i];
      const int channel = hl_name_get_channel (argument->name);

      if (is_on_side (argument) && argument->type->width == 1 && channel >= 0)
        planes[channel] = argument;
    }
  if (planes[0] != NULL && planes[1] != NULL && planes[2] != NULL)
    for (int channel = 0; channel < 3; channel++)
      planes[channel]->plane = channel;
}

/* A kernel that takes one picture apart is meant to show the parts. */
static gboolean
reads_whole_picture (const HlSignature *self)
{
  for (guint i = 0; i < self->n_arguments; i++)
    if (hl_argument_is_read_picture (&self->arguments[i]) && self->arguments[i].plane < 0)
      return TRUE;
  return FALSE;
}

/* The first argument that takes this size of the input, or NULL. */
static const HlSymbol *
find_size (const HlSignature *self, HlMeasure measure)
{
  for (guint i = 0; i < self->n_arguments; i++)
    if (self->arguments[i].measure == measure
        && hl_name_get_side (self->arguments[i].name) != HL_SIDE_OUTPUT)
      return self->file->kernel->parameters->pdata[i];
  return NULL;
}

static HlRegions
find_read_buffers (const HlSignature *self)
{
  HlRegions regions = 0;

  for (guint i = 0; i < self->n_arguments; i++)
    if (hl_argument_is_read_picture (&self->arguments[i])
        && hl_argument_is_pixel_buffer (&self->arguments[i]))
      regions |= (HlRegions) 1 << i;
  return regions;
}

/* The first picture that is written is the result, which is the last stage. */
static void
assign_pictures (const Builder *self)
{
  HlSignature *signature = self->signature;
  GArray *stages = self->declaration->stages;
  guint n_read = 0;

  g_array_append_vals (self->declaration->inputs, &(HlInput){ HL_EXTENT_WHOLE }, 1);
  find_planes (signature, hl_argument_is_read_picture);
  if (!reads_whole_picture (signature))
    find_planes (signature, hl_argument_is_written_picture);
  for (guint i = 0; i < signature->n_arguments; i++)
    {
      HlArgument *argument = &signature->arguments[i];

      if (hl_argument_is_read_picture (argument))
        {
          if (argument->picture.kind == HL_REFERENCE_NONE)
            argument->picture.kind =
                n_read == 1 && argument->plane < 0 ? HL_REFERENCE_SOURCE : HL_REFERENCE_INPUT;
          argument->input = add_input (self->declaration, argument->picture);
          n_read++;
        }
      if (hl_argument_is_written_picture (argument) && signature->n_outputs++ > 0)
        {
          argument->stage = stages->len;
          g_array_append_vals (stages, &(HlStage){ argument->name, argument->name }, 1);
        }
      else
        argument->stage = G_MAXUINT;
      if (hl_argument_is_pixel_buffer (argument) || argument->role == HL_ROLE_BUFFER)
        self->declaration->storage = HL_STORAGE_BUFFERS;
    }
}

/* "inner_radius" is labelled "Inner radius". */
static const char *
make_label (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  char *label = g_strstrip (g_strdelimit (valid, "_", ' '));

  label[0] = g_ascii_toupper (label[0]);
  return label[0] != '\0' ? g_intern_string (label) : name;
}

static HlParam
describe_slider (const HlArgument *argument)
{
  const HlScalar scalar = argument->type->scalar;
  const gboolean is_level =
      scalar == HL_SCALAR_UCHAR || strcasestr (argument->name, "thresh") != NULL;
  HlParam param = { argument->name, .flags = HL_PARAM_MAIN | HL_PARAM_UNBOUNDED, .max = 1 };

  param.label = param.description = make_label (param.name);
  param.kind = hl_scalar_is_real (scalar) ? HL_PARAM_REAL : HL_PARAM_INTEGER;
  if (hl_token_equals (argument->type->name, "bool"))
    param.flags |= HL_PARAM_TRUTH;
  else if (param.kind == HL_PARAM_INTEGER)
    param.max = is_level && hl_scalar_holds (scalar, 255) ? 255 : USUAL_INTEGER_MAX;
  else if (g_ascii_strncasecmp (param.name, "sin", 3) == 0
           || g_ascii_strncasecmp (param.name, "cos", 3) == 0)
    param.min = -1;
  return param;
}

static guint
add_param (const Builder *self, HlParam param)
{
  g_array_append_val (self->declaration->params, param);
  return self->declaration->params->len - 1;
}

static guint
add_word (const Builder *self, const char *name, guint flags)
{
  return add_param (self, (HlParam){ name, name, name, .kind = HL_PARAM_TEXT,
                                     .flags = flags | HL_PARAM_OPTIONAL });
}

/* "row" and "col" are sizes only as a pair, and if no other argument gives the width. */
static gboolean
is_lone_row_or_column (const HlSignature *self, const char *name)
{
  guint n_singular = 0, n_sides = 0;

  for (guint i = 0; i < self->n_arguments; i++)
    {
      const HlMeasure measure = hl_name_get_measure (self->arguments[i].name, FALSE, FALSE);

      n_sides += measure == HL_MEASURE_WIDTH || measure == HL_MEASURE_HEIGHT;
      n_singular += hl_name_is_row_or_column (self->arguments[i].name) ? 1 : 0;
    }
  return hl_name_is_row_or_column (name) && (n_singular != 2 || n_sides != 2);
}

static HlMeasure
find_measure (const HlSignature *self, const HlArgument *argument)
{
  const guint dimensions = self->file->usage.dimensions;
  gboolean has_buffer = FALSE, has_width = FALSE, may_be_count;

  for (guint i = 0; i < self->n_arguments; i++)
    {
      has_buffer |= hl_argument_is_pixel_buffer (&self->arguments[i]);
      has_width |= hl_name_get_measure (self->arguments[i].name, FALSE, FALSE) == HL_MEASURE_WIDTH;
    }
  may_be_count = dimensions < 2 && !has_width
                 && (has_buffer || hl_signature_count_role (self, HL_ROLE_BUFFER) > 0);
  if (is_lone_row_or_column (self, argument->name))
    return HL_MEASURE_NONE;
  return hl_name_get_measure (argument->name, may_be_count,
                              dimensions == 2 && has_buffer && has_width);
}

static gboolean
add_scalar (const Builder *self, guint index, GError **error)
{
  const HlUserFile *file = self->signature->file;
  HlArgument *argument = &self->signature->arguments[index];
  HlParam param = describe_slider (argument);

  if (!hl_ranges_read (&param, file->kernel, index, file->unit->comments, error))
    return FALSE;
  if (param.kind == HL_PARAM_INTEGER && param.flags & HL_PARAM_UNBOUNDED)
    argument->measure = find_measure (self->signature, argument);
  /* Enough decimals for at least a hundred positions of the slider. */
  if (param.kind == HL_PARAM_REAL)
    param.digits = (int) CLAMP (2 - floor (log10 (param.max - param.min)), 1, 9);
  argument->role = argument->measure != HL_MEASURE_NONE ? HL_ROLE_MEASURE : HL_ROLE_SLIDER;
  argument->param = argument->role == HL_ROLE_SLIDER ? add_param (self, param)
                                                     : add_word (self, argument->name, 0);
  return TRUE;
}

static gboolean
add_argument (const Builder *self, guint index, GError **error)
{
  HlArgument *argument = &self->signature->arguments[index];
  const HlType *type = argument->type;
  g_autofree char *layout = g_strconcat (argument->name, "-layout", NULL);
  const char *layout_name = g_intern_string (layout);

  if (type->kind == HL_TYPE_SAMPLER)
    argument->role = HL_ROLE_SAMPLER;
  else if (type->space == HL_SPACE_LOCAL)
    argument->role = HL_ROLE_LOCAL;
  else if (!is_memory (argument) && type->width == 1)
    return add_scalar (self, index, error);
  else if (!is_memory (argument))
    argument->role = HL_ROLE_VECTOR;

  argument->param = add_word (self, argument->name, is_memory (argument) ? HL_PARAM_DECLARES : 0);
  /* For an argument called "input" or "output", the step's own word has that name. */
  if (hl_argument_is_picture (argument) && !hl_text_same_name (argument->name, "input")
      && !hl_text_same_name (argument->name, "output"))
    argument->layout_param =
        add_param (self, (HlParam){ layout_name, layout_name, layout_name, .kind = HL_PARAM_CHOICE,
                                    .flags = HL_PARAM_OPTIONAL | HL_PARAM_BINDING,
                                    .choices = hl_layout_choices });
  return TRUE;
}

gboolean
hl_signature_declare (const HlStepFile *file,
                      const HlWord *words,
                      guint n_words,
                      HlDeclaration *declaration,
                      GError **error)
{
  HlSignature *signature = g_new0 (HlSignature, 1);
  const Builder self = { signature, declaration, words, n_words };

  declaration->data = signature;
  declaration->free_data = free_signature;
  declaration->storage = HL_STORAGE_IMAGES;
  if ((signature->file = hl_user_file_new (file, words, n_words, error)) == NULL)
    return FALSE;

  declaration->code = signature->file->plain->text->str;
  declaration->title = g_intern_string (signature->file->kernel_name);
  signature->n_arguments = signature->file->kernel->parameters->len;
  for (guint i = 0; i < signature->n_arguments; i++)
    {
      const HlSymbol *parameter = signature->file->kernel->parameters->pdata[i];

      signature->arguments[i] =
          (HlArgument){ hl_user_file_name_argument (signature->file, parameter), &parameter->type,
                        parameter->name->place, signature->file->usage.arguments[i], .plane = -1 };
      if (!check_type (signature->file, &signature->arguments[i], error))
        return FALSE;
    }
  assign_memory_roles (&self);
  assign_pictures (&self);

  for (guint i = 0; i < signature->n_arguments; i++)
    if (!add_argument (&self, i, error))
      return FALSE;
  signature->clues = hl_clues_find (signature->file->flow, find_read_buffers (signature),
                                    find_size (signature, HL_MEASURE_WIDTH),
                                    find_size (signature, HL_MEASURE_HEIGHT));
  for (guint i = 0; i < signature->file->overridden->len; i++)
    add_word (&self, signature->file->overridden->pdata[i], HL_PARAM_DECLARES);
  return TRUE;
}
