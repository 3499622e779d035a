/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/hl-error.h"

G_DEFINE_QUARK (hl - error - quark, hl_error)

gboolean
hl_fail (GError **error, HlError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (HL_ERROR, (int) code, format, arguments));
  va_end (arguments);
  return FALSE;
}
