/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/model/hl-settings.h"

static GSettingsSchema *
find_schema (const char *folder)
{
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);

  return source != NULL ? g_settings_schema_source_lookup (source, HL_APP_ID, FALSE) : NULL;
}

GSettings *
hl_settings_new (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *beside = g_path_get_dirname (program != NULL ? program : "/");
  g_autoptr (GSettingsSchema) schema = find_schema (beside);

  if (schema == NULL)
    schema = find_schema (HL_SCHEMADIR);
  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (HL_APP_ID);
}
