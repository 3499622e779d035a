/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A build without the libraries of the optional formats. */

#include "io/hl-load.h"
#include "io/hl-save.h"

typedef struct
{
  const char *name, *title, *library;
  char start[16];
  const char *on_saving;
} Case;

static const Case cases[] = {
  { "a.heic", "HEIC", "libheif", "\0\0\0\20ftypheic", "only reads HEIC" },
  { "a.avif", "AVIF", "libavif", "\0\0\0\20ftypavif", "package of libavif" },
  { "a.jxl", "JPEG XL", "libjxl", "\xff\x0a", "package of libjxl" },
  { "a.exr", "OpenEXR", "OpenEXR", "\x76\x2f\x31\x01", "package of OpenEXR" },
};

static void
test_refusal (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (GBytes) bytes = g_bytes_new_static (self->start, sizeof self->start);
  g_autofree char *cure = g_strdup_printf (
      "built without %s; install the development package of %s", self->title, self->library);
  g_autoptr (GError) opening = NULL;
  g_autoptr (GError) saving = NULL;

  g_assert_null (hl_load_bytes (bytes, self->name, NULL, &opening));
  g_assert_error (opening, HL_ERROR, HL_ERROR_UNSUPPORTED);
  g_assert_nonnull (strstr (opening->message, cure));
  g_assert_cmpint (hl_load_measure (bytes).width, ==, 0);

  g_assert_false (hl_save_check (self->name, &saving));
  g_assert_nonnull (strstr (saving->message, self->on_saving));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/missing/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_refusal);
    }
  return g_test_run ();
}
