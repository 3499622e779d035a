/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/hl-remarks.h"

#include "core/hl-text.h"

void
hl_remarks_add (GStrvBuilder *remarks, const char *format, ...)
{
  g_autofree char *sentence = NULL;
  va_list arguments;

  if (remarks == NULL)
    return;
  va_start (arguments, format);
  sentence = hl_text_format_valid (format, arguments);
  va_end (arguments);
  g_strv_builder_add (remarks, sentence);
}
