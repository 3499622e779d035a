/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/host/hl-host-calls.h"

#include "cl/hl-launch.h"
#include "cl/hl-program.h"
#include "engine/hl-recipe-text.h"
#include "lab/host/hl-host-user.h"
#include "steps/kernel/source/hl-unit.h"

#include <glib/gi18n-lib.h>

/* A step's words may hold a long table. */
#define MAX_HEADING 400

typedef struct
{
  HlHostWriter *writer;
  const HlRecipe *recipe;
  GHashTable *named_buffers;
  gboolean *on_device; /* for each picture, whether a built-in step needs it there */
  int step;            /* of the last heading */
} Calls;

static const char *
get_image (HlHostWriter *writer, int index, const char *stem)
{
  HlHostPicture *picture = &writer->pictures[index];

  if (picture->stem == NULL)
    picture->stem = g_intern_string (stem);
  if (picture->image == NULL)
    picture->image = hl_host_writer_create_image (
        writer, picture->stem,
        picture->shape.type == HL_PIXELS_FLOATS ? HL_TEXEL_FLOAT : HL_TEXEL_UNORM8,
        picture->shape.size);
  return picture->image;
}

static void
write_transfer (const Calls *self, const HlCall *call)
{
  HlHostWriter *writer = self->writer;
  HlHostPicture *picture = &writer->pictures[call->picture];
  const gboolean uploads = call->kind == HL_CALL_UPLOAD;

  if (uploads ? picture->image != NULL || !self->on_device[call->picture] : picture->pixels != NULL)
    return;
  if (uploads)
    {
      hl_c_text_add_comment (&writer->body, "Send the pixels to the device. With CL_TRUE, the call "
                                            "returns only once it has them.");
      get_image (writer, call->picture, NULL);
    }
  else
    {
      hl_c_text_add_comment (&writer->body, "Fetch the pixels. The queue keeps its order, so this "
                                            "also waits for the kernels.");
      hl_host_writer_allocate_pixels (writer, picture);
    }
  hl_host_writer_add_event (writer, &call->times, FALSE, call->kind, picture->image);
  hl_host_writer_transfer (writer, call->kind,
                           &(HlPlanArgument){ HL_PLAN_IMAGE, .size = picture->shape.size },
                           picture->image, picture->pixels);
}

static void
write_clear (HlHostWriter *writer, const HlCall *call, const char *stem)
{
  const HlSize size = writer->pictures[call->picture].shape.size;
  const char *image;

  hl_c_text_add_comment (&writer->body, "New memory holds anything, and the next kernel may leave "
                                        "pixels out. So clear it first.");
  image = get_image (writer, call->picture, stem);
  hl_host_writer_add_event (writer, &call->times, FALSE, call->kind, image);
  hl_c_text_add (&writer->body,
                 "CHECK (clEnqueueFillImage (queue, %s, (cl_float[]){0,0,0,0}, origin, "
                 "(size_t[]){%d,%d,1}, 0, NULL, NULL));",
                 image, size.width, size.height);
}

static void
write_crop (HlHostWriter *writer, const HlCall *call)
{
  const HlHostPicture *whole = &writer->pictures[call->whole];
  HlHostPicture *part = &writer->pictures[call->picture];
  const HlRect rect = call->rect;

  part->stem = "part";
  part->leaky_kernel = whole->leaky_kernel;
  hl_c_text_add_comment (&writer->body, "Only this part of the picture is needed.");
  if (whole->image == NULL)
    {
      hl_host_writer_allocate_pixels (writer, part);
      hl_c_text_add (&writer->body, "for (int i = 0; i < %d * %d; i++)", rect.width, rect.height);
      hl_c_text_add (&writer->body, "  %s[i] = %s[(%d + i / %d) * %d + %d + i %% %d];",
                     part->pixels, whole->pixels, rect.y, rect.width, whole->shape.size.width,
                     rect.x, rect.width);
      return;
    }
  get_image (writer, call->picture, NULL);
  hl_host_writer_add_event (writer, &call->times, FALSE, call->kind, part->image);
  hl_c_text_add (&writer->body,
                 "CHECK (clEnqueueCopyImage (queue, %s, %s, (size_t[]){%d,%d,0}, origin, "
                 "(size_t[]){%d,%d,1}, 0, NULL, NULL));",
                 whole->image, part->image, rect.x, rect.y, rect.width, rect.height);
}

static const HlSymbol *
find_kernel (const HlSyntax *syntax, const char *name)
{
  for (guint i = 0; i < syntax->symbols->len; i++)
    {
      const HlSymbol *symbol = syntax->symbols->pdata[i];

      if (symbol->is_kernel && hl_token_equals (symbol->name, name))
        return symbol;
    }
  return NULL;
}

/* @stem names what the kernel writes. */
static const char *
write_memory (HlHostWriter *writer,
              const HlCall *call,
              guint index,
              const HlSymbol *parameter,
              const char *stem)
{
  const HlPlanArgument *argument = hl_plan_get_argument (call->plan, index);
  const HlPictureUse use = g_array_index (call->uses, HlPictureUse, index);
  const char *name = parameter->name->text;

  if (argument->kind == HL_PLAN_VALUE)
    return NULL;
  if (argument->kind == HL_PLAN_IMAGE)
    return get_image (writer, MAX (use.read, use.written), stem);
  if (argument->content != NULL)
    return hl_host_writer_get_constants (writer, name, parameter->type.scalar, argument->content);
  return hl_host_writer_create_buffer (writer, name, argument->length);
}

/* The kernel's own text tells the names and the types of its arguments. */
static gboolean
write_textbook_launch (HlHostWriter *writer, const HlCall *call, const char *step, GError **error)
{
  g_autofree char *prelude = hl_program_get_prelude (call->program);
  g_autofree char *text = hl_program_get_source (call->program);
  g_autofree char *both = g_strconcat (prelude, text, NULL);
  g_autoptr (HlUnit) unit = hl_unit_new (call->program, both, NULL, error);
  g_autoptr (HlSyntax) syntax = NULL;
  const HlHostProgram program = { "prelude", prelude, call->program, text, call->options };
  const char *stem = call->stage == NULL || g_str_equal (call->stage, HL_CONVERSION) ? call->kernel
                     : g_str_equal (call->stage, "result")                           ? step
                                                                                     : call->stage;
  const char *handles[HL_MAX_ARGS];
  const HlSymbol *declaration;
  const char *built;

  if (unit == NULL)
    return FALSE;
  syntax = hl_syntax_new ((const HlToken *) unit->tokens->data);
  declaration = find_kernel (syntax, call->kernel);
  if (declaration == NULL || declaration->parameters->len != call->plan->arguments->len)
    return hl_fail (error, HL_ERROR_UNSUPPORTED, _ ("No host code can be written for “%s”"),
                    call->kernel);

  built = hl_host_writer_get_program (writer, &program);
  for (guint i = 0; i < call->plan->arguments->len; i++)
    handles[i] = write_memory (writer, call, i, declaration->parameters->pdata[i], stem);
  hl_host_writer_launch (writer, call, built, declaration, handles);
  return TRUE;
}

static void
write_heading (Calls *self, int index)
{
  const HlStep *step = hl_recipe_get (self->recipe, (guint) index);
  const HlStepFile *file = hl_step_get_file (step);
  g_autofree char *folder = file != NULL ? g_path_get_dirname (file->path) : NULL;
  g_autoptr (HlRecipe) alone = hl_recipe_new ();
  g_autofree char *words = NULL;

  if (index == self->step)
    return;
  self->step = index;
  hl_recipe_insert (alone, 0, step);
  words = g_strchomp (hl_recipe_to_text (alone, folder));
  hl_c_text_add_comment (&self->writer->body, "---- Step %d: %.*s ----", index + 1, MAX_HEADING,
                         words);
}

static gboolean
check_inputs (const HlHostWriter *writer, const HlCall *call, GError **error)
{
  for (guint i = 0; i < call->uses->len; i++)
    {
      const int read = g_array_index (call->uses, HlPictureUse, i).read;

      if (read != HL_NO_PICTURE && writer->pictures[read].leaky_kernel != NULL)
        return hl_fail (error, HL_ERROR_UNSUPPORTED,
                        _ ("“%s” leaves pixels unwritten, and a host program cannot tell which. "
                           "Write them all, or make it the last step"),
                        writer->pictures[read].leaky_kernel);
    }
  return TRUE;
}

static gboolean
write_launch (Calls *self, const HlCall *call, GError **error)
{
  const HlStep *step = hl_recipe_get (self->recipe, (guint) call->step);

  if (!check_inputs (self->writer, call, error))
    return FALSE;
  if (call->program == NULL)
    return hl_host_user_write (self->writer, call, step, self->named_buffers, error);

  hl_c_text_add_comment (&self->writer->body, "Launch %s.", call->kernel);
  return write_textbook_launch (self->writer, call, step->type->name, error);
}

static gboolean
write_call (Calls *self, const HlCall *call, GError **error)
{
  if (call->kind == HL_CALL_LAUNCH || call->kind == HL_CALL_CLEAR)
    write_heading (self, call->step);
  if (call->kind == HL_CALL_LAUNCH)
    return write_launch (self, call, error);
  if (call->kind == HL_CALL_CLEAR)
    write_clear (self->writer, call, hl_recipe_get (self->recipe, (guint) call->step)->type->name);
  else if (call->kind == HL_CALL_CROP)
    write_crop (self->writer, call);
  else
    write_transfer (self, call);
  return TRUE;
}

/* The source is uploaded even if only a user's kernel reads it, which gets a copy of its own. */
static void
mark_on_device (const HlCall *call, gboolean *on_device)
{
  if (call->kind == HL_CALL_CROP)
    on_device[call->whole] = TRUE;
  for (guint i = 0; call->program != NULL && i < call->uses->len; i++)
    if (g_array_index (call->uses, HlPictureUse, i).read != HL_NO_PICTURE)
      on_device[g_array_index (call->uses, HlPictureUse, i).read] = TRUE;
}

static void
write_ending (HlHostWriter *writer, const HlHostPicture *result)
{
  hl_c_text_add_comment (&writer->body, "Save the result, and give everything back.");
  hl_c_text_add (&writer->body, "write_bmp (argv[2], %s, %d, %d);", result->pixels,
                 result->shape.size.width, result->shape.size.height);
  for (guint i = writer->releases->len; i > 0; i--)
    hl_c_text_add (&writer->body, "%s", (const char *) writer->releases->pdata[i - 1]);
}

static void
replace_number (GString *text, const char *marker, int number)
{
  g_autofree char *digits = g_strdup_printf ("%d", number);

  g_string_replace (text, marker, digits, 0);
}

/* Puts the body into the template, and counts the events from its top and from the first. */
static void
assemble (const HlHostWriter *writer)
{
  HlHostCode *code = writer->code;
  g_autofree char *template = hl_program_get_source ("host/host.c.in");
  g_auto (GStrv) parts = g_strsplit (strstr (template, "\n\n") + 2, "@IMAGES@", 3);
  const double start =
      code->events->len > 0 ? g_array_index (code->events, HlHostEvent, 0).queued : 0;
  GString *text = g_string_new (NULL);
  int lines_before = 0;

  g_string_printf (text, "%s%s%s", parts[0], writer->uses_images ? parts[1] : "", parts[2]);
  replace_number (text, "@WIDTH@", writer->pictures[0].shape.size.width);
  replace_number (text, "@HEIGHT@", writer->pictures[0].shape.size.height);
  g_string_replace (
      text, "@DEVICE@",
      code->device.type == HL_DEVICE_CPU ? "CL_DEVICE_TYPE_CPU" : "CL_DEVICE_TYPE_GPU", 1);
  for (const char *at = text->str; !g_str_has_prefix (at, "@CALLS@"); at++)
    lines_before += *at == '\n';
  g_string_replace (text, "@CALLS@", writer->body.text->str, 1);
  g_array_prepend_vals (code->files,
                        &(HlHostFile){ g_strdup ("host.c"), g_string_free (text, FALSE) }, 1);

  for (guint i = 0; i < code->events->len; i++)
    {
      HlHostEvent *event = &g_array_index (code->events, HlHostEvent, i);

      event->line += lines_before;
      event->queued -= start;
      event->started -= start;
      event->ended -= start;
    }
}

gboolean
hl_host_calls_write (HlHostCode *code,
                     const HlRecording *recording,
                     const HlRecipe *recipe,
                     GError **error)
{
  const GPtrArray *calls = hl_recording_get_calls (recording);
  g_autofree gboolean *on_device = g_new0 (gboolean, hl_recording_get_pictures (recording)->len);
  g_autoptr (GHashTable) named_buffers = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_auto (HlHostWriter) writer = { 0 };
  Calls self = { &writer, recipe, named_buffers, on_device, .step = -1 };

  hl_host_writer_init (&writer, code, recording);
  if (code->is_rounded)
    hl_c_text_add_comment (&writer.body, "The picture was deeper than a BMP's 8 bits a channel. "
                                         "These are the calls for it once it is rounded to those.");
  for (guint i = 0; i < calls->len; i++)
    mark_on_device (calls->pdata[i], on_device);
  for (guint i = 0; i < calls->len; i++)
    if (!write_call (&self, calls->pdata[i], error))
      return FALSE;
  write_ending (&writer, &writer.pictures[hl_recording_get_result (recording)]);
  assemble (&writer);
  return TRUE;
}
