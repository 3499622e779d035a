/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/host/hl-host-writer.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_FILE_STEM 64

void
hl_host_writer_init (HlHostWriter *self, HlHostCode *code, const HlRecording *recording)
{
  const GArray *pictures = hl_recording_get_pictures (recording);

  *self = (HlHostWriter){
    .code = code,
    .releases = g_ptr_array_new_with_free_func (g_free),
    .pictures = g_new0 (HlHostPicture, pictures->len),
    .handles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .clock_offsets = { NAN, NAN },
  };
  hl_c_text_init (&self->body);
  for (guint i = 0; i < pictures->len; i++)
    self->pictures[i].shape = g_array_index (pictures, HlRecordedPicture, i);
  self->pictures[0].stem = "source";
  self->pictures[0].pixels = hl_c_text_make_name (&self->body, "source", "pixels");
  g_ptr_array_add (self->releases, g_strdup ("free (source_pixels);"));
}

void
hl_host_writer_clear (HlHostWriter *self)
{
  hl_c_text_clear (&self->body);
  g_ptr_array_unref (self->releases);
  g_free (self->pictures);
  g_hash_table_unref (self->handles);
}

static char *
label_event (HlCallKind kind, const char *subject)
{
  switch (kind)
    {
    case HL_CALL_UPLOAD:
      /* Translators: this and the next three name an OpenCL command; %s is a variable. */
      return g_strdup_printf (_ ("Write %s"), subject);
    case HL_CALL_READ_BACK:
      return g_strdup_printf (_ ("Read %s"), subject);
    case HL_CALL_CLEAR:
      return g_strdup_printf (_ ("Fill %s"), subject);
    case HL_CALL_CROP:
      return g_strdup_printf (_ ("Copy to %s"), subject);
    case HL_CALL_LAUNCH:
    default:
      return g_utf8_make_valid (subject, -1);
    }
}

void
hl_host_writer_add_event (HlHostWriter *self,
                          const HlEventTimes *times,
                          gboolean ran_apart,
                          HlCallKind kind,
                          const char *subject)
{
  double *offset = &self->clock_offsets[ran_apart ? 1 : 0];
  HlHostEvent event = { NULL, kind == HL_CALL_LAUNCH, self->body.n_lines };

  if (times->host_ms == 0)
    return;
  if (isnan (*offset))
    *offset = times->host_ms - times->queued;
  event.label = label_event (kind, subject);
  event.queued = times->queued + *offset;
  event.started = times->started + *offset;
  event.ended = times->ended + *offset;
  g_array_append_val (self->code->events, event);
}

static const char *
release_later (HlHostWriter *self, const char *function, const char *handle)
{
  g_ptr_array_add (self->releases, g_strdup_printf ("CHECK (%s (%s));", function, handle));
  return handle;
}

static const char *
free_later (HlHostWriter *self, const char *memory)
{
  g_ptr_array_add (self->releases, g_strdup_printf ("free (%s);", memory));
  return memory;
}

const char *
hl_host_writer_allocate (HlHostWriter *self, const char *stem, HlScalar scalar, gsize length)
{
  const char *name = hl_c_text_make_name (&self->body, stem, "data");
  const char *type = hl_scalar_get_name (scalar);

  hl_c_text_add (&self->body, "cl_%s *%s = allocate (%zu * sizeof (cl_%s));", type, name,
                 length / hl_scalar_get_size (scalar), type);
  return free_later (self, name);
}

const char *
hl_host_writer_allocate_pixels (HlHostWriter *self, HlHostPicture *picture)
{
  const gboolean is_deep = picture->shape.type == HL_PIXELS_FLOATS;
  const char *type = is_deep ? "DeepPixel" : "Pixel";

  if (is_deep && !self->has_deep_pixels)
    hl_c_text_add (&self->body, "typedef struct { cl_float r, g, b, a; } DeepPixel;");
  self->has_deep_pixels |= is_deep;
  picture->pixels = hl_c_text_make_name (&self->body, picture->stem, "pixels");
  hl_c_text_add (&self->body, "%s *%s = allocate (%d * %d * sizeof (%s));", type, picture->pixels,
                 picture->shape.size.width, picture->shape.size.height, type);
  return free_later (self, picture->pixels);
}

const char *
hl_host_writer_add_table (HlHostWriter *self, const char *stem, HlScalar scalar, GBytes *bytes)
{
  const char *name = hl_c_text_make_name (&self->body, stem, "table");
  g_autofree char *numbers = hl_c_format_numbers (scalar, bytes);

  hl_c_text_add (&self->body, "static cl_%s %s[] = { %s };", hl_scalar_get_name (scalar), name,
                 numbers);
  return name;
}

const char *
hl_host_writer_create_image (HlHostWriter *self, const char *stem, HlTexel texel, HlSize size)
{
  static const char *const types[] = {
    [HL_TEXEL_UNORM8] = "CL_UNORM_INT8",
    [HL_TEXEL_UINT8] = "CL_UNSIGNED_INT8",
    [HL_TEXEL_INT16] = "CL_SIGNED_INT16",
    [HL_TEXEL_FLOAT] = "CL_FLOAT",
  };
  const char *name = hl_c_text_make_name (&self->body, stem, "image");

  self->uses_images = TRUE;
  hl_c_text_add (&self->body, "cl_mem %s = create_image (context, %s, %d, %d);", name, types[texel],
                 size.width, size.height);
  return release_later (self, "clReleaseMemObject", name);
}

static const char *
create_buffer (HlHostWriter *self,
               const char *stem,
               const char *flags,
               gsize length,
               const char *content)
{
  const char *name = hl_c_text_make_name (&self->body, stem, "buffer");

  hl_c_text_add (&self->body, "cl_mem %s = clCreateBuffer (context, %s, %zu, %s, &status);", name,
                 flags, length, content);
  hl_c_text_add (&self->body, "CHECK (status);");
  return release_later (self, "clReleaseMemObject", name);
}

const char *
hl_host_writer_create_buffer (HlHostWriter *self, const char *stem, gsize length)
{
  return create_buffer (self, stem, "CL_MEM_READ_WRITE", length, "NULL");
}

const char *
hl_host_writer_get_constants (HlHostWriter *self, const char *stem, HlScalar scalar, GBytes *bytes)
{
  g_autofree char *numbers = hl_c_format_numbers (scalar, bytes);
  g_autofree char *key = g_strjoin (" ", hl_scalar_get_name (scalar), numbers, NULL);
  const char *name = g_hash_table_lookup (self->handles, key);

  if (name != NULL)
    return name;
  name = create_buffer (self, stem, "CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR",
                        g_bytes_get_size (bytes),
                        hl_host_writer_add_table (self, stem, scalar, bytes));
  g_hash_table_insert (self->handles, g_steal_pointer (&key), (gpointer) name);
  return name;
}

const char *
hl_host_writer_create_sampler (HlHostWriter *self, const char *stem, HlSampler sampler)
{
  static const char *const modes[] = {
    [HL_ADDRESS_EDGE] = "CLAMP_TO_EDGE",
    [HL_ADDRESS_CLAMP] = "CLAMP",
    [HL_ADDRESS_REPEAT] = "REPEAT",
    [HL_ADDRESS_MIRROR] = "MIRRORED_REPEAT",
  };
  const char *name = hl_c_text_make_name (&self->body, stem, "sampler");

  hl_c_text_add (&self->body,
                 "cl_sampler %s = clCreateSampler (context, %s /* normalised */, CL_ADDRESS_%s, "
                 "CL_FILTER_%s, &status);",
                 name, sampler.is_normalized ? "CL_TRUE" : "CL_FALSE", modes[sampler.address],
                 sampler.is_linear ? "LINEAR" : "NEAREST");
  hl_c_text_add (&self->body, "CHECK (status);");
  return release_later (self, "clReleaseSampler", name);
}

/* The name that is wanted, without its folder and extension, in letters that need no quoting. */
static char *
make_file_stem (const char *wanted)
{
  g_autofree char *base = g_path_get_basename (wanted);
  const char *dot = strrchr (base, '.');
  char *stem = g_strndup (
      base, MIN (dot != NULL && dot > base ? (gsize) (dot - base) : strlen (base), MAX_FILE_STEM));

  return g_strcanon (stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_');
}

/* Returns its name. Some file systems take no notice of letter case. */
static const char *
add_file (HlHostWriter *self, const char *wanted, const char *text)
{
  g_autofree char *stem = make_file_stem (wanted);
  GArray *files = self->code->files;

  for (int number = 1;; number++)
    {
      g_autofree char *name =
          number > 1 ? g_strdup_printf ("%s-%d.cl", stem, number) : g_strconcat (stem, ".cl", NULL);
      guint i = 0;

      while (i < files->len
             && g_ascii_strcasecmp (hl_host_code_get_file (self->code, i)->name, name))
        i++;
      if (i == files->len)
        g_array_append_vals (files, &(HlHostFile){ g_steal_pointer (&name), g_strdup (text) }, 1);
      if (g_str_equal (hl_host_code_get_file (self->code, i)->text, text))
        return hl_host_code_get_file (self->code, i)->name;
    }
}

const char *
hl_host_writer_get_program (HlHostWriter *self, const HlHostProgram *program)
{
  const char *prelude = add_file (self, program->prelude_name, program->prelude);
  const char *file = add_file (self, program->name, program->text);
  g_autofree char *stem = make_file_stem (file);
  g_autofree char *inputs = g_strdup_printf ("\"%s\", \"%s\", \"%s\"", prelude, file,
                                             program->options != NULL ? program->options : "");
  const char *name = g_hash_table_lookup (self->handles, inputs);

  if (name != NULL)
    return name;
  name = hl_c_text_make_name (&self->body, stem, "program");
  hl_c_text_add (&self->body, "cl_program %s = build (context, device, %s);", name, inputs);
  g_hash_table_insert (self->handles, g_steal_pointer (&inputs), (gpointer) name);
  return release_later (self, "clReleaseProgram", name);
}

void
hl_host_writer_transfer (HlHostWriter *self,
                         HlCallKind direction,
                         const HlPlanArgument *shape,
                         const char *memory,
                         const char *data)
{
  const char *verb = direction == HL_CALL_UPLOAD ? "Write" : "Read";

  if (shape->kind == HL_PLAN_IMAGE)
    hl_c_text_add (
        &self->body,
        "CHECK (clEnqueue%sImage (queue, %s, CL_TRUE, origin, (size_t[]){%d,%d,1}, 0, 0, "
        "%s, 0, NULL, NULL));",
        verb, memory, shape->size.width, shape->size.height, data);
  else
    hl_c_text_add (&self->body,
                   "CHECK (clEnqueue%sBuffer (queue, %s, CL_TRUE, 0, %zu, %s, 0, NULL, NULL));",
                   verb, memory, shape->length, data);
}

/* The size and the address that clSetKernelArg() takes. */
static char *
describe_argument (const HlPlanArgument *argument, HlScalar scalar, const char *handle)
{
  const char *type = hl_scalar_get_name (scalar);
  const gsize count = argument->length / hl_scalar_get_size (scalar);
  g_autofree char *numbers = NULL;

  if (argument->kind == HL_PLAN_LOCAL)
    return g_strdup_printf ("%zu * sizeof (cl_%s), NULL", count, type);
  if (argument->kind != HL_PLAN_VALUE)
    return g_strdup_printf ("sizeof (cl_%s), &%s",
                            argument->kind == HL_PLAN_SAMPLER ? "sampler" : "mem", handle);
  numbers = hl_c_format_numbers (scalar, argument->content);
  if (count == 1)
    return g_strdup_printf ("sizeof (cl_%s), &(cl_%s){ %s }", type, type, numbers);
  if (count <= 16 && (count & (count - 1)) == 0)
    return g_strdup_printf ("sizeof (cl_%s%zu), (cl_%s[]){ %s }", type, count, type, numbers);
  return g_strdup_printf ("%zu * sizeof (cl_%s), (cl_%s[]){ %s }", count, type, type, numbers);
}

static char *
format_sides (const gsize *sides, guint count)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "%s%zu", i > 0 ? "," : "", sides[i]);
  return g_string_free (text, FALSE);
}

void
hl_host_writer_launch (HlHostWriter *self,
                       const HlCall *call,
                       const char *program,
                       const HlSymbol *declaration,
                       const char *const *handles)
{
  const HlRange *range = &call->plan->range;
  g_autofree char *global = format_sides (range->global, range->dimensions);
  g_autofree char *local = format_sides (range->local, range->dimensions);
  g_autofree char *name = g_strescape (declaration->name->text, NULL);

  hl_c_text_add (&self->body, "kernel = clCreateKernel (%s, \"%s\", &status);", program, name);
  hl_c_text_add (&self->body, "CHECK (status);");
  for (guint i = 0; i < call->plan->arguments->len; i++)
    {
      const HlSymbol *parameter = declaration->parameters->pdata[i];
      const HlPlanArgument *argument = hl_plan_get_argument (call->plan, i);
      g_autofree char *value = describe_argument (argument, parameter->type.scalar, handles[i]);
      g_autofree char *note = g_strconcat (
          parameter->name->text, argument->kind == HL_PLAN_LOCAL ? ", for each group" : "", NULL);

      hl_c_text_add (&self->body, "CHECK (clSetKernelArg (kernel, %u, %s));", i, value);
      if (handles[i] == NULL)
        hl_c_text_annotate (&self->body, note);
    }
  hl_host_writer_add_event (self, &call->times, call->program == NULL, HL_CALL_LAUNCH,
                            declaration->name->text);
  hl_c_text_add (
      &self->body,
      "CHECK (clEnqueueNDRangeKernel (queue, kernel, %u, NULL, (size_t[]){%s} /* work-items "
      "*/, (size_t[]){%s} /* in a group */, 0, NULL, NULL));",
      range->dimensions, global, local);
  hl_c_text_add (&self->body, "CHECK (clReleaseKernel (kernel));");
}
