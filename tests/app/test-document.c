/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/model/hl-document.h"

static void
log_property (GObject *document, GParamSpec *pspec, GString *log)
{
  gboolean value;

  g_object_get (document, pspec->name, &value, NULL);
  g_string_append_printf (log, "%c%s", value ? '+' : '-', pspec->name);
}

static void
assert_notified (GString *log, const char *expected)
{
  g_assert_cmpstr (log->str, ==, expected);
  g_string_truncate (log, 0);
}

static void
test_properties (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (HlDocument) document = hl_document_new ();
  g_autoptr (HlImage) image = hl_image_new (2, 2, NULL);
  g_autoptr (HlMetadata) metadata = hl_metadata_new ();

  g_signal_connect (document, "notify", G_CALLBACK (log_property), log);
  hl_document_open (document, &(HlPicture){ .image = image, .metadata = metadata }, NULL, "pasted");
  assert_notified (log, "+modified");
  hl_document_mark_saved (document, "pasted.png", "", hl_document_get_recipe (document));
  assert_notified (log, "-modified");
  hl_document_turn (document, 1);
  assert_notified (log, "+can-undo+modified");
  hl_document_turn (document, 1);
  assert_notified (log, "");
  hl_document_undo (document);
  assert_notified (log, "+can-redo");
  hl_document_undo (document);
  assert_notified (log, "-can-undo-modified");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/document/properties", test_properties);
  return g_test_run ();
}
