/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/mark/hl-feedback.h"

#include "io/hl-save.h"
#include "lab/causes/hl-cause.h"

#include <glib/gi18n-lib.h>

#define MAX_PICTURE_SIDE 640

/* Every argument is escaped, so whatever a student has named a file stays text. */
G_GNUC_PRINTF (2, 3)
static void
append (GString *page, const char *format, ...)
{
  g_autofree char *markup = NULL;
  va_list arguments;

  va_start (arguments, format);
  markup = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);
  g_string_append (page, markup);
}

static void
append_head (GString *page, const HlAssignment *assignment, const HlGradebookRow *row)
{
  g_autoptr (GBytes) style = g_resources_lookup_data ("/org/halation/Halation/lab/feedback.css",
                                                      G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autofree char *title = g_strdup_printf (_ ("Feedback for %s"), row->name);
  g_autofree char *marks =
      g_strdup_printf (_ ("Marks: %g of %g"), row->marks, hl_assignment_sum_marks (assignment));

  /* Translators: the code of your language, for a web page. */
  append (page, "<!DOCTYPE html>\n<html lang=\"%s\">\n", C_ ("language", "en"));
  append (page,
          "<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<title>%s</title>\n<style>\n",
          title);
  /* The first line is the file's licence, which is not the page's. */
  g_string_append (page, strchr (g_bytes_get_data (style, NULL), '\n'));
  append (page, "</style>\n</head>\n<body>\n<h1>%s</h1>\n", title);
  if (hl_assignment_get_title (assignment) != NULL)
    append (page, "<p>%s</p>\n", hl_assignment_get_title (assignment));
  append (page, "<p class=\"marks\">%s</p>\n", marks);
}

static void
append_overview (GString *page, const HlAssignment *assignment, const HlGradebookRow *row)
{
  append (page, "<table>\n<tr><th>%s</th><th>%s</th><th>%s</th><th>%s</th></tr>\n", _ ("Task"),
          _ ("Verdict"), _ ("Marks"), _ ("In short"));
  for (guint i = 0; i < hl_assignment_count_tasks (assignment); i++)
    {
      const HlAssignedTask *task = hl_assignment_get_task (assignment, i);
      const HlGrade *grade = &row->grades[i];
      gboolean right = grade->status == HL_STATUS_RIGHT;
      g_autofree char *causes = grade->causes != 0 ? hl_causes_describe (grade->causes) : NULL;
      g_autofree char *absent = g_strdup_printf (_ ("No image is named %s."), task->name);

      append (page, "<tr><td>%s</td><td class=\"%s\">%s</td><td>%g / %g</td><td>", task->name,
              hl_status_get_name (grade->status), hl_status_get_title (grade->status),
              right * task->marks, task->marks);
      if (grade->status == HL_STATUS_WRONG)
        append (page, "<a href=\"#task-%u\">%s</a>", i, causes != NULL ? causes : _ ("See below"));
      else
        append (page, "%s", right ? grade->diagnosis : absent);
      g_string_append (page, "</td></tr>\n");
    }
  g_string_append (page, "</table>\n");
}

static gboolean
append_exhibit (GString *page, const HlVerdict *verdict, HlExhibit exhibit, GError **error)
{
  g_autoptr (HlImage) image = hl_verdict_get_exhibit (verdict, exhibit, MAX_PICTURE_SIDE);
  g_autoptr (GBytes) png =
      image != NULL ? hl_save_bytes (image, &hl_format_png, NULL, error) : NULL;
  g_autofree char *caption = hl_verdict_get_caption (verdict, exhibit);
  g_autofree char *encoded = NULL;

  if (png == NULL)
    return image == NULL;
  encoded = g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png));
  append (page, "<figure><img alt=\"%s\" src=\"data:image/png;base64,", caption);
  g_string_append (page, encoded);
  append (page, "\"><figcaption>%s</figcaption></figure>\n", caption);
  return TRUE;
}

static gboolean
append_verdict (GString *page, const HlVerdict *verdict, GError **error)
{
  g_autofree char *pixels = hl_difference_describe (&verdict->difference);

  append (page, "<p class=\"file\">%s</p>\n<p>%s</p>\n<div class=\"pictures\">\n", verdict->name,
          verdict->diagnosis);
  for (HlExhibit exhibit = 0; exhibit < HL_N_EXHIBITS; exhibit++)
    if (!append_exhibit (page, verdict, exhibit, error))
      return FALSE;
  g_string_append (page, "</div>\n");
  if (pixels != NULL)
    append (page, "<p class=\"pixels\">%s</p>\n", pixels);
  return TRUE;
}

static gboolean
append_tasks (GString *page,
              const HlAssignment *assignment,
              const HlGradebookRow *row,
              const HlCheck *check,
              GError **error)
{
  gboolean has_legend = FALSE;

  for (guint task = 0; task < hl_assignment_count_tasks (assignment); task++)
    {
      if (row->grades[task].status != HL_STATUS_WRONG)
        continue;
      if (!has_legend)
        append (page, "<p class=\"pixels\">%s</p>\n",
                _ ("A difference is black where your image is right, and brightest where it is "
                   "furthest off. Positions count from the top left, and colours are red, green "
                   "and blue, each 0 to 255."));
      has_legend = TRUE;
      append (page, "<section id=\"task-%u\">\n<h2>%s</h2>\n", task,
              hl_assignment_get_task (assignment, task)->name);
      for (guint i = 0; i < check->verdicts->len; i++)
        {
          const HlVerdict *verdict = check->verdicts->pdata[i];

          if (verdict->task == task && !verdict->ok && !append_verdict (page, verdict, error))
            return FALSE;
        }
      g_string_append (page, "</section>\n");
    }
  return TRUE;
}

GString *
hl_feedback_compose (const HlAssignment *assignment,
                     const HlGradebookRow *row,
                     const HlCheck *check,
                     GError **error)
{
  g_autoptr (GString) page = g_string_new (NULL);

  append_head (page, assignment, row);
  if (check == NULL)
    append (page, "<p class=\"wrong\">%s</p>\n<p>%s</p>\n",
            _ ("Your submission could not be read, so none of it has been checked."), row->fault);
  else
    {
      append_overview (page, assignment, row);
      for (GStrv remark = row->remarks; *remark != NULL; remark++)
        append (page, "<p>%s</p>\n", *remark);
      if (!append_tasks (page, assignment, row, check, error))
        return NULL;
    }
  g_string_append (page, "</body>\n</html>\n");
  return g_steal_pointer (&page);
}
