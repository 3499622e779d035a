/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-faults.h"

#include <glib/gi18n-lib.h>

gboolean
hl_fail_cut_off (GError **error)
{
  return hl_fail (error, HL_ERROR_DAMAGED,
                  _ ("The file is cut off; copy or download it again if you can"));
}

gboolean
hl_fail_damaged (GError **error, const char *detail)
{
  /* Libraries quote the file's own bytes. */
  g_autofree char *text = g_utf8_make_valid (detail, -1);

  return hl_fail (error, HL_ERROR_DAMAGED, _ ("The file is damaged (%s)"), text);
}

gboolean
hl_fail_memory (GError **error)
{
  return hl_fail (error, HL_ERROR_OUT_OF_MEMORY, _ ("There is not enough memory"));
}

gboolean
hl_fail_variant (GError **error, const char *format, const char *variant)
{
  /* Translators: a file format such as BMP, then what is unusual about the file. */
  return hl_fail (error, HL_ERROR_UNSUPPORTED, _ ("This kind of %s file is not supported: %s"),
                  format, variant);
}

gboolean
hl_fail_raw (GError **error)
{
  return hl_fail (error, HL_ERROR_UNSUPPORTED,
                  _ ("It is a camera’s raw file; develop it into a JPEG, PNG or TIFF first, with a "
                     "program such as darktable"));
}
