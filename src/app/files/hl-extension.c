/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/files/hl-extension.h"

gboolean
hl_extension_is (GFile *file, const char *extension)
{
  const char *path = g_file_peek_path (file);
  const char *dot = path != NULL ? strrchr (path, '.') : NULL;

  return dot != NULL && g_ascii_strcasecmp (dot + 1, extension) == 0;
}
