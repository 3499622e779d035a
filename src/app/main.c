/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-application.h"
#include "cl/hl-devices.h"
#include "core/hl-locale.h"
#include "core/hl-streams.h"
#include "steps/kernel/sandbox/hl-sandbox-child.h"

#include <stdio.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

int
main (int argc, char **argv)
{
  GApplication *application;
  int status;

  hl_streams_init ();
  hl_locale_init ();
  hl_sandbox_child_take_over (argc, argv);
  hl_devices_prepare_environment ();
  application = hl_application_new ();
  status = g_application_run (application, argc, argv);
  g_object_unref (application);

#ifdef __SANITIZE_ADDRESS__
  __lsan_do_leak_check ();
#endif
  /* A worker may still be inside the OpenCL compiler, whose exit handlers would pull its data out
   * from under it. */
  fflush (NULL);
  _exit (status);
}
