/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-application.h"
#include "core/hl-locale.h"

int
main (int argc, char **argv)
{
  g_autoptr (GApplication) application = NULL;

  hl_locale_init ();
  application = hl_application_new ();
  return g_application_run (application, argc, argv);
}
