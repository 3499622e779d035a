/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/hl-error.h"

G_DEFINE_QUARK (HlError, hl_error)

gboolean
hl_fail (GError **error, HlError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (HL_ERROR, (int) code, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
hl_fail_errno (GError **error, int code, const char *cause)
{
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code),
                       cause != NULL ? cause : g_strerror (code));
  return FALSE;
}
