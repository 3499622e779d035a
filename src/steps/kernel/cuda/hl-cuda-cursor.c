/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Moving through the user's tokens, within limits, and failing. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

#include <glib/gi18n-lib.h>

/* A real kernel takes a few thousand steps. Templates and clones can multiply them without end. */
#define MAX_WORK 1000000
#define MAX_DEPTH 200

void
hl_cuda_fail (Translator *self, const HlToken *at, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  self->at = self->end;
  if (self->error != NULL)
    return;
  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  hl_place_fail (&self->error, at->place, "%s", text);
}

void
hl_cuda_fail_unknown (Translator *self, const HlToken *name)
{
  const char *text = name->text;
  const char *header = NULL;

  for (guint i = 0; i < self->unit->missing_headers->len && header == NULL; i++)
    if (!g_str_has_prefix (self->unit->missing_headers->pdata[i], "cuda")
        && !g_str_has_prefix (self->unit->missing_headers->pdata[i], "device_"))
      header = self->unit->missing_headers->pdata[i];

  if (name->kind == HL_TOKEN_KIND_END)
    hl_cuda_fail (self, name, _ ("The file ends too early; a bracket may be missing"));
  else if (name->kind != HL_TOKEN_KIND_WORD)
    hl_cuda_fail (self, name, _ ("“%s” cannot be translated here; write this as plain C"), text);
  else if (g_str_has_prefix (text, "__shfl") || g_str_has_suffix (text, "_sync")
           || hl_token_is_among (name, "__syncwarp __ballot __any __all __activemask"))
    hl_cuda_fail (
        self, name,
        _ ("“%s” needs warps, which OpenCL lacks; use __shared__ memory and __syncthreads()"),
        text);
  else if (hl_token_is_among (name, "new delete malloc free"))
    hl_cuda_fail (self, name,
                  _ ("“%s” needs a heap, which OpenCL lacks; use an array of a fixed size"), text);
  else if (hl_token_is_among (
               name,
               "asm __asm__ this throw try decltype thread_block_tile tiled_partition __half half "
               "__half2 half2 cudaSurfaceObject_t curandState memcpy memset "
               "tex1D tex1Dfetch tex3D tex2DLayered surf2Dread surf2Dwrite"))
    hl_cuda_fail (self, name,
                  _ ("“%s” cannot be translated to OpenCL C; use plain C with buffers or tex2D()"),
                  text);
  else if (header != NULL)
    hl_cuda_fail (self, name,
                  _ ("“%s” is not known in device code. Define it, or put its header beside the "
                     "file: “%s” was not found"),
                  text, header);
  else
    hl_cuda_fail (self, name, _ ("“%s” is not known in device code; define it in this file"), text);
}

/* Counts one step, and tells whether the translation goes on. */
gboolean
hl_cuda_spend (Translator *self)
{
  if (++self->work > MAX_WORK)
    hl_cuda_fail (self, self->at, _ ("This kernel is too large to translate"));
  return self->error == NULL;
}

/* If it returns TRUE, the caller lowers the depth again. */
gboolean
hl_cuda_descend (Translator *self)
{
  if (self->depth >= MAX_DEPTH)
    hl_cuda_fail (self, self->at, _ ("This is nested too deeply"));
  self->depth += self->error == NULL;
  return self->error == NULL;
}

void
hl_cuda_seek (Translator *self, const HlToken *to)
{
  self->at = self->error == NULL ? to : self->end;
}

const HlToken *
hl_cuda_next (Translator *self)
{
  const HlToken *token = self->at;

  if (hl_cuda_spend (self) && token < self->end)
    self->at++;
  return token;
}

gboolean
hl_cuda_sees (const Translator *self, const char *words)
{
  return hl_token_is_among (self->at, words);
}

gboolean
hl_cuda_take (Translator *self, const char *text)
{
  if (!hl_token_equals (self->at, text))
    return FALSE;
  hl_cuda_next (self);
  return TRUE;
}

const HlToken *
hl_cuda_expect (Translator *self, const char *text)
{
  const HlToken *token = self->at;

  if (token == self->end)
    hl_cuda_fail_unknown (self, token);
  else if (!hl_cuda_take (self, text))
    hl_cuda_fail (self, *text == ';' && token > self->first ? token - 1 : token,
                  _ ("Expected “%s” before “%s”"), text, token->text);
  return token;
}

gboolean
hl_cuda_is_before (const Translator *self, const char *closing)
{
  return self->at < self->end && !hl_token_equals (self->at, closing);
}

/* What follows @token, or the whole bracket that it opens. */
const HlToken *
hl_cuda_skip (const Translator *self, const HlToken *token)
{
  return MIN (token + self->partners[token - self->first] + 1, self->end);
}

/* Where the declaration of @name starts, or its line if that is later. */
const HlToken *
hl_cuda_find_start (const Translator *self, const HlToken *name)
{
  const HlToken *at = name;

  while (at > self->first && name - at < 16 && at[-1].place.line == name->place.line
         && !hl_token_is_among (at - 1, "; { }"))
    at--;
  return at;
}

/* The last name of "std::size_t". */
const HlToken *
hl_cuda_skip_qualifiers (const HlToken *token)
{
  token += hl_token_equals (token, "::");
  for (int i = 0; i < 8 && token->kind == HL_TOKEN_KIND_WORD && hl_token_equals (token + 1, "::");
       i++)
    token += 2;
  return token;
}
