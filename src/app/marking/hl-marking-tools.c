/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/marking/hl-marking-tools.h"

#include "app/marking/hl-check-panel.h"
#include "app/marking/hl-class-page.h"
#include "app/shell/hl-messages.h"
#include "lab/mark/hl-marking.h"

#include <glib/gi18n.h>

struct _HlMarkingTools
{
  GtkWindow *window;
  HlDocument *document;
  HlAssignmentChoice *choice;
  HlCheckPanel *panel;
  HlClassPage *page;
};

HlMarkingTools *
hl_marking_tools_add_to (HlLayout *layout, HlPreview *preview, HlCanvas *canvas)
{
  HlMarkingTools *self = g_new (HlMarkingTools, 1);

  self->window = hl_layout_get_window (layout);
  self->document = hl_preview_get_document (preview);
  self->choice = hl_assignment_choice_add_to (self->window, preview);
  self->panel = hl_check_panel_add_to (layout, preview, canvas, self->choice);
  self->page = hl_class_page_add_to (layout, self->document, self->choice);
  g_object_set_data_full (G_OBJECT (self->window), "hl-marking-tools", self, g_free);
  return self;
}

static gboolean
holds_images (const HlAssignment *assignment, const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    if (hl_assignment_find_task (assignment, name) >= 0)
      return TRUE;
  return FALSE;
}

/* Several folders or zips are a class. So is one folder that holds such, and no task's image. */
static void
check_or_mark (HlMarkingTools *self, const char *const *paths, guint n_submissions)
{
  const HlAssignment *assignment = hl_assignment_choice_get (self->choice);
  g_auto (GStrv) within = paths[1] == NULL && !holds_images (assignment, paths[0])
                              ? hl_list_submissions (paths[0], NULL)
                              : NULL;

  if (within != NULL && within[0] != NULL)
    hl_class_page_mark (self->page, (const char *const *) within);
  else if (n_submissions > 1)
    hl_class_page_mark (self->page, paths);
  else
    hl_check_panel_check (self->panel, paths);
}

gboolean
hl_marking_tools_take_files (HlMarkingTools *self, GSList *files)
{
  gboolean has_source = hl_document_get_source (self->document) != NULL;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) paths = NULL;
  gboolean has_assignment = FALSE;
  guint n_submissions = 0;

  for (; files != NULL; files = files->next)
    {
      const char *path = g_file_peek_path (files->data);
      gboolean is_submission =
          path != NULL && (hl_path_is_archive (path) || g_file_test (path, G_FILE_TEST_IS_DIR));

      if (path != NULL && !has_assignment && g_str_has_suffix (path, HL_ASSIGNMENT_SUFFIX))
        {
          has_assignment = TRUE;
          hl_assignment_choice_open (self->choice, path);
        }
      /* With nothing to check it against, a task's image is a picture like any other. */
      else if (is_submission
               || (path != NULL && has_source
                   && hl_assignment_find_task (hl_assignment_choice_get (self->choice), path) >= 0))
        g_strv_builder_add (builder, path);
      n_submissions += is_submission;
    }
  paths = g_strv_builder_end (builder);
  if (paths[0] == NULL)
    return has_assignment;

  if (has_source)
    check_or_mark (self, (const char *const *) paths, n_submissions);
  else
    hl_toast (self->window,
              _ ("To check a folder, first open the picture that its images were made from"));
  return TRUE;
}
