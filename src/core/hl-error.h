/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#define HL_ERROR (hl_error_quark ())

/* Messages are translated, name the cause and, where there is one, the cure. They are plain text,
 * never markup. Cancellation and file-system faults use G_IO_ERROR. */
typedef enum
{
  HL_ERROR_FAILED,
  HL_ERROR_USAGE,         /* a wrong word or value from the user; the command line exits with 2 */
  HL_ERROR_NO_DEVICE,     /* the OpenCL device that was asked for cannot be had */
  HL_ERROR_OPENCL,        /* an OpenCL call failed */
  HL_ERROR_OUT_OF_MEMORY, /* on the host or on the device */
  HL_ERROR_TOO_LARGE,     /* past Halation's limits or the device's */
  HL_ERROR_UNSUPPORTED,   /* a format or variant that is not read or written */
  HL_ERROR_DAMAGED,       /* a file that is cut off or corrupt */
  HL_ERROR_KERNEL,        /* a user's kernel did not build, crashed or ran out of time */
} HlError;

GQuark hl_error_quark (void);

/* Sets @error in the HL_ERROR domain and returns FALSE, for `return hl_fail (…)`. */
gboolean hl_fail (GError **error, HlError code, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* The same in G_IO_ERROR for an errno @code: with @cause or, if that is NULL, the system's
 * words. */
gboolean hl_fail_errno (GError **error, int code, const char *cause);
