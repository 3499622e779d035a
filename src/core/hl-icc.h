/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <lcms2.h>

/* An open ICC profile. Little CMS's own handle is a plain pointer, which g_auto() cannot free. */
typedef cmsHPROFILE HlIcc;

/* NULL unless @bytes (nullable) are a profile. */
static inline HlIcc
hl_icc_open (GBytes *bytes)
{
  gsize length = 0;
  const void *data = bytes != NULL ? g_bytes_get_data (bytes, &length) : NULL;

  return length > 0 ? cmsOpenProfileFromMem (data, (cmsUInt32Number) length) : NULL;
}

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (HlIcc, cmsCloseProfile, NULL)
