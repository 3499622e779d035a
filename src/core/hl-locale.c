/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/hl-locale.h"

#include <glib/gi18n.h>
#include <locale.h>

void
hl_locale_init (void)
{
  /* `meson devenv` sets this, so that a build is translated before it is installed. */
  const char *folder = g_getenv ("HALATION_LOCALEDIR");

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder != NULL ? folder : HL_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
