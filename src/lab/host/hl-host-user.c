/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/host/hl-host-user.h"

#include "lab/host/hl-host-kernel-text.h"
#include "lab/host/hl-host-layout.h"
#include "steps/kernel/hl-user-launch.h"

#include <glib/gi18n-lib.h>

/* A named buffer, as the host holds it between two kernels. */
typedef struct
{
  const char *data;
  const HlType *type;
  gsize length;
} NamedBuffer;

typedef struct
{
  HlHostWriter *writer;
  const HlCall *call;
  const HlUserLaunch *detail;
  const HlStep *step;
  const HlSignature *signature;
  GHashTable *named_buffers;
  const char *handles[HL_MAX_REGIONS], *data[HL_MAX_REGIONS]; /* on the device, and on the host */
} Launch;

static const char *
allocate_scalars (const Launch *self, guint index, HlScalar scalar)
{
  return hl_host_writer_allocate (self->writer, self->signature->arguments[index].name, scalar,
                                  hl_plan_get_argument (self->call->plan, index)->length);
}

/* Whether what the kernel writes to the argument at @index is the result, just as it is. Floats
 * have to be made finite first. */
static gboolean
writes_pixels (const Launch *self, guint index)
{
  return self->writer->pictures[self->detail->result].shape.type == HL_PIXELS_BYTES
         && hl_pixel_format_is_native (&self->detail->formats[index], HL_PIXELS_BYTES);
}

static const char *
prepare_picture (const Launch *self, guint index)
{
  const char *name = self->signature->arguments[index].name;
  const HlPixelFormat *format = &self->detail->formats[index];
  const HlPictureUse use = g_array_index (self->call->uses, HlPictureUse, index);
  HlCText *body = &self->writer->body;
  const char *data;

  if (use.read == HL_NO_PICTURE)
    {
      hl_c_text_add_comment (body, "\"%s\" is for the kernel to write, and starts as zeros.", name);
      return use.written != HL_NO_PICTURE && writes_pixels (self, index)
                 ? hl_host_writer_allocate_pixels (self->writer,
                                                   &self->writer->pictures[use.written])
                 : allocate_scalars (self, index, format->scalar);
    }
  /* A result that needs converting is read back into this memory, so it gets its own. */
  if (hl_pixel_format_is_native (format, self->writer->pictures[use.read].shape.type)
      && (use.written == HL_NO_PICTURE || writes_pixels (self, index)))
    {
      hl_c_text_add_comment (body, "\"%s\" takes the pixels as they are.", name);
      return self->writer->pictures[use.read].pixels;
    }
  hl_c_text_add_comment (body, "\"%s\" takes the picture as %s, in the layout %s.", name,
                         hl_scalar_get_name (format->scalar),
                         hl_layout_choices[format->layout].name);
  data = allocate_scalars (self, index, format->scalar);
  hl_host_layout_pack (body, format, &self->writer->pictures[use.read], data);
  return data;
}

static void
remember_buffer (const Launch *self, guint index, const char *data)
{
  const HlArgument *argument = &self->signature->arguments[index];
  const NamedBuffer buffer = { data, argument->type,
                               hl_plan_get_argument (self->call->plan, index)->length };

  g_hash_table_insert (self->named_buffers, (gpointer) argument->picture.name,
                       g_memdup2 (&buffer, sizeof buffer));
}

static gboolean
makes_buffer (const Launch *self, const HlArgument *argument)
{
  return hl_words_read_reference (hl_step_get_text (self->step, argument->param)).count != NULL;
}

static const char *
prepare_named_buffer (const Launch *self, guint index, GError **error)
{
  const HlArgument *argument = &self->signature->arguments[index];
  const HlType *type = argument->type;
  const NamedBuffer *earlier = g_hash_table_lookup (self->named_buffers, argument->picture.name);
  HlCText *body = &self->writer->body;
  const char *data;

  if (makes_buffer (self, argument))
    {
      hl_c_text_add_comment (body, "\"%s\" is a new buffer, and starts as zeros.", argument->name);
      return allocate_scalars (self, index, type->scalar);
    }
  hl_c_text_add_comment (body, "\"%s\" takes what an earlier kernel has left.", argument->name);
  if (earlier != NULL && earlier->type->scalar == type->scalar
      && earlier->type->width == type->width && earlier->type->stride == type->stride)
    return earlier->data;
  if (earlier == NULL || earlier->type->width != earlier->type->stride
      || type->width != type->stride)
    {
      hl_fail (error, HL_ERROR_UNSUPPORTED,
               _ ("No host code can be written for “%s”: give @%s the same type in every kernel"),
               argument->name, argument->picture.name);
      return NULL;
    }
  data = allocate_scalars (self, index, type->scalar);
  hl_c_text_add (body, "for (size_t i = 0; i < %zu; i++)",
                 earlier->length / hl_scalar_get_size (earlier->type->scalar));
  hl_c_text_add (body, "  %s[i] = %s[i];", data, earlier->data);
  return data;
}

static const char *
prepare_table (const Launch *self, guint index)
{
  static const HlScalar texels[] = { [HL_TEXEL_UNORM8] = HL_SCALAR_UCHAR,
                                     [HL_TEXEL_UINT8] = HL_SCALAR_UCHAR,
                                     [HL_TEXEL_INT16] = HL_SCALAR_SHORT,
                                     [HL_TEXEL_FLOAT] = HL_SCALAR_FLOAT };
  const HlArgument *argument = &self->signature->arguments[index];
  const HlPlanArgument *planned = hl_plan_get_argument (self->call->plan, index);

  hl_c_text_add_comment (&self->writer->body, "\"%s\" is a table of numbers.", argument->name);
  return hl_host_writer_add_table (self->writer, argument->name,
                                   planned->kind == HL_PLAN_IMAGE ? texels[planned->texel]
                                                                  : argument->type->scalar,
                                   planned->content);
}

static gboolean
prepare_argument (Launch *self, guint index, GError **error)
{
  const HlArgument *argument = &self->signature->arguments[index];
  const HlPlanArgument *planned = hl_plan_get_argument (self->call->plan, index);
  HlHostWriter *writer = self->writer;

  if (planned->kind == HL_PLAN_SAMPLER)
    {
      hl_c_text_add_comment (&writer->body, "\"%s\" says how an image is read.", argument->name);
      self->handles[index] =
          hl_host_writer_create_sampler (writer, argument->name, planned->sampler);
    }
  if (planned->kind != HL_PLAN_BUFFER && planned->kind != HL_PLAN_IMAGE)
    return TRUE;

  self->data[index] = argument->role == HL_ROLE_TABLE    ? prepare_table (self, index)
                      : argument->role == HL_ROLE_BUFFER ? prepare_named_buffer (self, index, error)
                                                         : prepare_picture (self, index);
  if (self->data[index] == NULL)
    return FALSE;
  self->handles[index] =
      planned->kind == HL_PLAN_IMAGE
          ? hl_host_writer_create_image (writer, argument->name, planned->texel, planned->size)
          : hl_host_writer_create_buffer (writer, argument->name, planned->length);
  hl_host_writer_add_event (writer, &planned->upload_times, TRUE, HL_CALL_UPLOAD,
                            self->handles[index]);
  hl_host_writer_transfer (writer, HL_CALL_UPLOAD, planned, self->handles[index],
                           self->data[index]);
  return TRUE;
}

static void
read_back (const Launch *self, guint index, const char *data)
{
  const HlPlanArgument *planned = hl_plan_get_argument (self->call->plan, index);

  hl_host_writer_add_event (self->writer, &planned->readback_times, TRUE, HL_CALL_READ_BACK,
                            self->handles[index]);
  hl_host_writer_transfer (self->writer, HL_CALL_READ_BACK, planned, self->handles[index], data);
}

static void
take_picture (const Launch *self, guint index)
{
  const HlPixelFormat *format = &self->detail->formats[index];
  HlHostPicture *result = &self->writer->pictures[self->detail->result];
  HlCText *body = &self->writer->body;

  hl_c_text_add_comment (body,
                         "Fetch \"%s\". The queue keeps its order, so this also waits for "
                         "the kernel.",
                         self->signature->arguments[index].name);
  if (result->pixels == NULL)
    hl_host_writer_allocate_pixels (self->writer, result);
  read_back (self, index, writes_pixels (self, index) ? result->pixels : self->data[index]);
  if (!writes_pixels (self, index))
    hl_host_layout_unpack (body, format, self->data[index], result);
}

static void
finish_picture (const Launch *self)
{
  HlHostPicture *result = &self->writer->pictures[self->detail->result];
  HlCText *body = &self->writer->body;

  if (result->pixels == NULL)
    *result = self->writer->pictures[self->detail->input];
  else if (self->detail->makes_opaque)
    {
      hl_c_text_add_comment (body, "The kernel's alpha is not meant as transparency.");
      hl_c_text_add (body, "for (size_t i = 0; i < %d * %d; i++)", result->shape.size.width,
                     result->shape.size.height);
      hl_c_text_add (body, "  %s[i].a = %d;", result->pixels,
                     result->shape.type == HL_PIXELS_BYTES ? 255 : 1);
    }
  if (self->detail->has_holes)
    result->leaky_kernel = self->signature->file->kernel_name;
}

static void
take_results (const Launch *self)
{
  for (guint i = 0; i < self->signature->n_arguments; i++)
    {
      const HlArgument *argument = &self->signature->arguments[i];
      const gboolean is_read_back = hl_plan_get_argument (self->call->plan, i)->is_read_back;

      if (g_array_index (self->call->uses, HlPictureUse, i).written != HL_NO_PICTURE)
        take_picture (self, i);
      if (argument->role == HL_ROLE_BUFFER && is_read_back)
        {
          hl_c_text_add_comment (&self->writer->body, "Fetch \"%s\", to print it or to pass it on.",
                                 argument->name);
          read_back (self, i, self->data[i]);
        }
      if (argument->role == HL_ROLE_BUFFER && (is_read_back || makes_buffer (self, argument)))
        remember_buffer (self, i, self->data[i]);
    }
}

gboolean
hl_host_user_write (HlHostWriter *writer,
                    const HlCall *call,
                    const HlStep *step,
                    GHashTable *named_buffers,
                    GError **error)
{
  Launch self = { writer, call, call->detail, step, hl_signature_of (step), named_buffers };
  const HlUserFile *file = self.signature->file;
  g_autofree char *support = hl_host_kernel_text_get_support (file);
  g_autofree char *text = hl_host_kernel_text_get (file, hl_step_get_file (step)->text);
  const char *program =
      hl_host_writer_get_program (writer, &(HlHostProgram){ "support", support, file->name, text });

  writer->pictures[self.detail->result].stem = file->kernel_name;
  for (guint i = 0; i < self.signature->n_arguments; i++)
    if (!prepare_argument (&self, i, error))
      return FALSE;
  hl_c_text_add_comment (&writer->body, "Launch %s.", file->kernel_name);
  hl_host_writer_launch (writer, call, program, file->kernel, self.handles);
  take_results (&self);
  finish_picture (&self);
  return TRUE;
}
