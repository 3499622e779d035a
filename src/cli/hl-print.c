/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-print.h"

#include "core/hl-text.h"

/* Control characters become question marks, except for those in @kept. */
G_GNUC_PRINTF (2, 0)
static char *
format_harmless (const char *kept, const char *format, va_list arguments)
{
  g_autofree char *text = hl_text_format_valid (format, arguments);
  GString *harmless = g_string_new (NULL);

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    {
      const gunichar c = g_utf8_get_char (at);

      g_string_append_unichar (harmless,
                               g_unichar_iscntrl (c) && strchr (kept, *at) == NULL ? '?' : c);
    }
  return g_string_free (harmless, FALSE);
}

void
hl_cli_print_line (const char *format, ...)
{
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, format);
  line = format_harmless ("", format, arguments);
  va_end (arguments);
  g_print ("%s\n", line);
}

void
hl_cli_remark (const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = format_harmless ("\n\t", format, arguments);
  va_end (arguments);
  g_printerr ("halation-cli: %s\n", message);
}

void
hl_cli_pass_on (const char *path, GStrv remarks)
{
  g_autofree char *name = path != NULL ? g_filename_display_name (path) : NULL;

  for (; remarks != NULL && *remarks != NULL; remarks++)
    if (name != NULL)
      hl_cli_remark ("%s: %s", name, *remarks);
    else
      hl_cli_remark ("%s", *remarks);
}

void
hl_cli_pass_on_report (const HlReport *report)
{
  g_auto (GStrv) remarks = hl_report_list_remarks (report);

  hl_cli_pass_on (NULL, remarks);
}
