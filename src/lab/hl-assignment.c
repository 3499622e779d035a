/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/hl-assignment.h"

#include "core/hl-text.h"
#include "io/formats/hl-format.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const HlTask tasks[HL_N_TASKS] = {
  { "Task1a", HL_TASK_FLIP, TRUE, FALSE },
  { "Task1b", HL_TASK_FLIP, FALSE, TRUE },
  { "Task1c", HL_TASK_FLIP, TRUE, TRUE },
  { "Task2", HL_TASK_GREY, FALSE, FALSE, "grey weights=bt601" },
  { "Task3a", HL_TASK_BLUR, TRUE, TRUE, "blur method=window" },
  { "Task3b", HL_TASK_BLUR, TRUE, TRUE, "blur method=two-pass" },
  { "Task3c", HL_TASK_BLUR, TRUE, TRUE, "blur method=window-1d" },
  { "Task4a", HL_TASK_BRIGHT, FALSE, FALSE, "bloom", 0 },
  { "Task4b", HL_TASK_GLOW, TRUE, FALSE, "bloom", 1 },
  { "Task4c", HL_TASK_GLOW, TRUE, TRUE, "bloom", 2 },
  { "Task4d", HL_TASK_SUM, TRUE, TRUE, "bloom", 3 },
};

const HlTask *
hl_assignment_get_task (guint index)
{
  g_return_val_if_fail (index < HL_N_TASKS, NULL);

  return &tasks[index];
}

const HlTask *
hl_assignment_find_task (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  char *dot = strrchr (name, '.');

  if (dot == NULL || hl_format_for_file_name (name) == NULL)
    return NULL;
  *dot = '\0';
  for (guint i = 0; i < HL_N_TASKS; i++)
    if (g_ascii_strcasecmp (name, tasks[i].name) == 0)
      return &tasks[i];
  return NULL;
}

gboolean
hl_assignment_parse_threshold (const char *text, gboolean whole, double *value, GError **error)
{
  if (hl_text_parse_number (text, value) && *value >= 0 && *value <= 255
      && (!whole || *value == floor (*value)))
    return TRUE;
  return hl_fail (error, HL_ERROR_USAGE,
                  whole ? _ ("The threshold must be a whole number in 0..255, not “%s”")
                        : _ ("The threshold must be a number in 0..255, not “%s”"),
                  text);
}
