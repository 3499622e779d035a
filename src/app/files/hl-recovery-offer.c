/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/files/hl-recovery-offer.h"

#include "app/model/hl-snapshot.h"
#include "app/shell/hl-messages.h"

#include <glib/gi18n.h>

typedef struct
{
  GPtrArray *files;
  HlRestoreFunc restore;
} Offer;

static void
on_answer (GtkWindow *window, const char *id, gpointer data)
{
  g_autofree Offer *offer = data;
  g_autoptr (GPtrArray) files = offer->files;

  for (guint i = 0; files->len > 0 && !g_str_equal (id, "later"); i++)
    {
      HlSnapshotFile *file = g_ptr_array_steal_index (files, 0);

      if (g_str_equal (id, "discard"))
        hl_snapshot_file_delete (file);
      else
        offer->restore (window, file, i == 0);
    }
}

static char *
list_work (const GPtrArray *files)
{
  GString *text = g_string_new (_ ("Halation was ended before these changes were saved:"));

  g_string_append_c (text, '\n');
  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GVariant) snapshot =
          hl_snapshot_file_read (files->pdata[i], HL_SNAPSHOT_TYPE, NULL);

      g_string_append_printf (text, "\n%s",
                              snapshot != NULL ? hl_snapshot_get_name (snapshot)
                                               : _ ("A damaged record"));
    }
  return g_string_free (text, FALSE);
}

void
hl_recovery_offer (GtkWindow *window, HlRestoreFunc restore)
{
  g_autoptr (GPtrArray) files = hl_snapshot_file_claim_left ();
  g_autofree char *body = list_work (files);
  const HlQuestion question = {
    .heading = _ ("Restore Unsaved Work?"),
    .body = body,
    .default_id = "restore",
    .responses = { { "later", _ ("_Later") },
                   { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                   { "restore", _ ("_Restore"), ADW_RESPONSE_SUGGESTED } },
  };

  if (files->len > 0)
    hl_ask (window, &question, on_answer,
            g_memdup2 (&(Offer){ g_steal_pointer (&files), restore }, sizeof (Offer)));
}
