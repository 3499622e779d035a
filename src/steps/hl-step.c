/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/hl-step.h"

#include "core/hl-text.h"

#include <glib/gi18n-lib.h>

#define ENABLED "enabled"

static void
clear_attachment (gpointer data)
{
  HlAttachment *self = data;

  g_free (self->path);
  g_free (self->text);
}

static void
set_defaults (HlStep *self)
{
  guint count;
  const HlParam *params = hl_step_get_params (self, &count);

  for (guint i = 0; i < HL_MAX_PARAMS; i++)
    self->values[i] = i < count ? params[i].initial : 0;
}

void
hl_step_init (HlStep *self, const HlStepType *type)
{
  *self = (HlStep){ .type = type, .enabled = TRUE };
  set_defaults (self);
}

void
hl_step_init_copy (HlStep *self, const HlStep *other)
{
  *self = *other;
  if (self->attachment != NULL)
    g_atomic_rc_box_acquire (self->attachment);
}

void
hl_step_clear (HlStep *self)
{
  if (self->attachment != NULL)
    g_atomic_rc_box_release_full (g_steal_pointer (&self->attachment), clear_attachment);
}

static gboolean
same_attachment (const HlAttachment *a, const HlAttachment *b)
{
  return a == b
         || (a != NULL && b != NULL && g_strcmp0 (a->path, b->path) == 0
             && g_strcmp0 (a->text, b->text) == 0);
}

gboolean
hl_step_equal (const HlStep *self, const HlStep *other)
{
  for (guint i = 0; i < HL_MAX_PARAMS; i++)
    if (self->values[i] != other->values[i])
      return FALSE;
  return self->type == other->type && !self->enabled == !other->enabled
         && hl_size_equal (self->group, other->group)
         && same_attachment (self->attachment, other->attachment);
}

const HlParam *
hl_step_get_params (const HlStep *self, guint *count)
{
  if (self->attachment != NULL)
    {
      *count = self->attachment->n_params;
      return self->attachment->params;
    }
  *count = 0;
  while (self->type->params != NULL && self->type->params[*count].name != NULL)
    (*count)++;
  return self->type->params;
}

int
hl_step_find_param (const HlStep *self, const char *name)
{
  guint count;
  const HlParam *params = hl_step_get_params (self, &count);
  int found = -1;

  /* A kernel's arguments may differ in letter case alone. */
  for (guint i = 0; i < count; i++)
    if (g_str_equal (name, params[i].name)
        || (found < 0 && hl_text_same_name (name, params[i].name)))
      found = (int) i;
  return found;
}

static gboolean
set_enabled (HlStep *self, const char *text, GError **error)
{
  static const char *const spellings[][2] = {
    { "false", "true" },
    { "no", "yes" },
    { "off", "on" },
    { "0", "1" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    for (int truth = FALSE; truth <= TRUE; truth++)
      if (hl_text_same_name (text, spellings[i][truth]))
        {
          self->enabled = truth;
          return TRUE;
        }
  /* The nearest word may well be the opposite, so none is suggested. */
  return hl_fail (error, HL_ERROR_USAGE, _ ("%s must be one of %s, not “%s”"), ENABLED,
                  "false|true", text);
}

gboolean
hl_step_set (HlStep *self, const char *name, const char *text, GError **error)
{
  const char *names[HL_MAX_PARAMS + 2] = { NULL };
  int index = hl_step_find_param (self, name);
  guint count;
  const HlParam *params = hl_step_get_params (self, &count);

  if (hl_text_same_name (name, ENABLED))
    return set_enabled (self, text, error);
  if (index >= 0)
    return hl_param_parse (&params[index], text, &self->values[index], error);

  for (guint i = 0; i < count; i++)
    names[i] = params[i].name;
  names[count] = ENABLED;
  return hl_fail (error, HL_ERROR_USAGE, _ ("There is no parameter “%s”. Did you mean “%s”?"), name,
                  hl_text_nearest (name, names));
}

gboolean
hl_step_reset (HlStep *self, const char *words, GError **error)
{
  g_auto (GStrv) settings = g_strsplit (words != NULL ? words : "", " ", -1);

  set_defaults (self);
  for (char **setting = settings; *setting != NULL; setting++)
    {
      g_auto (GStrv) sides = g_strsplit (*setting, "=", 2);

      if (sides[0] != NULL && !hl_step_set (self, sides[0], sides[1] ? sides[1] : "", error))
        return FALSE;
    }
  return TRUE;
}

gboolean
hl_step_attach (HlStep *self, const char *path, const char *text, GError **error)
{
  HlAttachment *attachment = self->type->attach (path, text, error);
  g_auto (HlStep) before = { 0 };

  if (attachment == NULL)
    return FALSE;
  before = *self;
  self->attachment = attachment;
  set_defaults (self);
  for (guint i = 0; i < attachment->n_params; i++)
    {
      const HlParam *param = &attachment->params[i];
      int old = hl_step_find_param (&before, param->name);
      g_autofree char *value = old >= 0 ? hl_text_format_number (before.values[old]) : NULL;

      if (value != NULL)
        (void) hl_param_parse (param, value, &self->values[i], NULL);
    }
  return TRUE;
}

HlSize
hl_step_get_size (const HlStep *self, HlSize input)
{
  return self->enabled && self->type->get_size != NULL ? self->type->get_size (self->values, input)
                                                       : input;
}

guint
hl_step_type_count_stages (const HlStepType *self)
{
  guint earlier = 0;

  while (self->stages != NULL && self->stages[earlier].name != NULL)
    earlier++;
  return earlier + 1;
}

const HlStage *
hl_step_type_get_stage (const HlStepType *self, guint stage)
{
  static const HlStage result = { "result", N_ ("Result") };

  return stage < hl_step_type_count_stages (self) - 1 ? &self->stages[stage] : &result;
}
