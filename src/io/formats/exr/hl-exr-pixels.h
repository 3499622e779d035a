/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"

#include <openexr.h>

/* The first part of a file, on its way into the image of `decoding`. */
typedef struct
{
  HlDecoding *decoding;
  exr_context_t context;
  exr_attr_box2i_t stored, shown; /* the data window, and the display window that the image is */
  int channels[4];                /* where in the file's list R, G, B and A are, or -1 */
  gboolean header_read;
  gboolean past_end; /* the library has asked for more than the file has */
} HlExrPart;

/* Turns a @result into an error. */
gboolean hl_exr_check (const HlExrPart *self, exr_result_t result, GError **error);

/* OpenEXR has two interfaces for C. The core reads any channels in full precision, but in 3.1
 * neither DWA compression nor subsampled chroma. The older one reads those, but only as halves, and
 * only the channels outside any layer. */
gboolean hl_exr_read_chunks (const HlExrPart *self, GError **error);
gboolean hl_exr_read_halves (const HlExrPart *self, GError **error);

/* A flame adds light and hides nothing, so it has colour under an alpha of 0, which straight alpha
 * would lose. In a file with such light, this raises alpha wherever the colour exceeds it. */
void hl_exr_cover_emission (HlDecoding *self);
