/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/hl-step.h"

#include "core/hl-text.h"

#include <glib/gi18n-lib.h>

#define ENABLED "enabled"

static const HlParam *
get_param (const HlStep *self, guint index)
{
  return &g_array_index (self->params, HlParam, index);
}

static GArray *
copy_type_params (const HlStepType *type)
{
  GArray *params = g_array_new (FALSE, FALSE, sizeof (HlParam));

  for (const HlParam *param = type->params; param->name != NULL; param++)
    g_array_append_vals (params, param, 1);
  return params;
}

/* Takes @params, and adds the local size to them. That changes only a built-in step's time, but the
 * result of a user's kernel may depend on it. */
static void
init_with_params (HlStep *self, const HlStepType *type, GArray *params)
{
  const HlParam local_size = {
    .name = "local-size",
    .kind = HL_PARAM_SIZE,
    .flags = HL_PARAM_OPTIONAL | (type->flags & HL_STEP_USER_CODE ? 0 : HL_PARAM_TRANSIENT),
  };

  g_array_append_val (params, local_size);
  *self = (HlStep){ type, TRUE, params, g_new (HlValue, params->len) };
  for (guint i = 0; i < params->len; i++)
    self->values[i] = hl_value_new_default (get_param (self, i));
}

void
hl_step_init (HlStep *self, const HlStepType *type)
{
  init_with_params (self, type, copy_type_params (type));
}

void
hl_step_init_copy (HlStep *self, const HlStep *other)
{
  *self = (HlStep){ other->type, other->enabled, g_array_ref (other->params),
                    g_new (HlValue, other->params->len) };
  for (guint i = 0; i < self->params->len; i++)
    self->values[i] = hl_value_copy (&other->values[i]);
}

void
hl_step_clear (HlStep *self)
{
  for (guint i = 0; self->params != NULL && i < self->params->len; i++)
    hl_value_clear (&self->values[i]);
  g_clear_pointer (&self->values, g_free);
  g_clear_pointer (&self->params, g_array_unref);
}

gboolean
hl_step_equal (const HlStep *self, const HlStep *other)
{
  if (self->type != other->type || !self->enabled != !other->enabled
      || self->params->len != other->params->len)
    return FALSE;
  for (guint i = 0; i < self->params->len; i++)
    if (!hl_value_equal (&self->values[i], &other->values[i]))
      return FALSE;
  return TRUE;
}

const HlParam *
hl_step_get_params (const HlStep *self, guint *count)
{
  *count = self->params->len;
  return get_param (self, 0);
}

guint
hl_step_count_scalars (const HlStep *self)
{
  guint count = 0;

  for (guint i = 0; i < self->params->len; i++)
    count += hl_param_is_scalar (get_param (self, i)) ? 1 : 0;
  return count;
}

static gboolean
takes_text (const HlParam *param)
{
  return param->kind != HL_PARAM_FILE && (param->flags & HL_PARAM_TRANSIENT) == 0;
}

int
hl_step_find_param (const HlStep *self, const char *name)
{
  int found = -1;

  /* A kernel's arguments may differ in letter case alone, so an exact match wins. */
  for (guint i = 0; i < self->params->len; i++)
    {
      const HlParam *param = get_param (self, i);

      if (takes_text (param)
          && (g_str_equal (name, param->name)
              || (found < 0 && hl_text_same_name (name, param->name))))
        found = (int) i;
    }
  return found;
}

static const HlValue *
get_value (const HlStep *self, guint index, HlParamKind kind)
{
  static const HlValue zero;

  g_return_val_if_fail (index < self->params->len && self->values[index].kind == kind, &zero);
  return &self->values[index];
}

double
hl_step_get_real (const HlStep *self, guint index)
{
  return get_value (self, index, HL_PARAM_REAL)->real;
}

int
hl_step_get_integer (const HlStep *self, guint index)
{
  return get_value (self, index, HL_PARAM_INTEGER)->integer;
}

guint
hl_step_get_choice (const HlStep *self, guint index)
{
  return get_value (self, index, HL_PARAM_CHOICE)->choice;
}

double
hl_step_get_number (const HlStep *self, guint index)
{
  g_return_val_if_fail (index < self->params->len, 0);
  return hl_value_get_number (&self->values[index]);
}

void
hl_step_set_number (HlStep *self, guint index, double number)
{
  g_return_if_fail (index < self->params->len && hl_param_is_scalar (get_param (self, index)));
  self->values[index] = hl_value_new_number (self->values[index].kind, number);
}

gboolean
hl_step_is_default (const HlStep *self, guint index)
{
  const HlValue initial = hl_value_new_default (get_param (self, index));

  return hl_value_equal (&self->values[index], &initial);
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
  const int index = hl_step_find_param (self, name);
  g_autofree const char **names = NULL;
  guint count = 0;

  if (hl_text_same_name (name, ENABLED))
    return set_enabled (self, text, error);
  if (index >= 0)
    return hl_value_parse (&self->values[index], get_param (self, (guint) index), text, error);

  names = g_new0 (const char *, self->params->len + 2);
  for (guint i = 0; i < self->params->len; i++)
    if (takes_text (get_param (self, i)))
      names[count++] = get_param (self, i)->name;
  names[count] = ENABLED;
  return hl_fail (error, HL_ERROR_USAGE, _ ("There is no parameter “%s”. Did you mean “%s”?"), name,
                  hl_text_nearest (name, names));
}

char *
hl_step_format (const HlStep *self, guint index)
{
  const HlParam *param = get_param (self, index);

  return takes_text (param) ? hl_value_format (&self->values[index], param) : NULL;
}

static void
reset_value (HlStep *self, guint index)
{
  hl_value_clear (&self->values[index]);
  self->values[index] = hl_value_new_default (get_param (self, index));
}

gboolean
hl_step_reset (HlStep *self, const char *words, GError **error)
{
  g_auto (GStrv) settings = g_strsplit (words != NULL ? words : "", " ", -1);

  for (guint i = 0; i < self->params->len; i++)
    if (hl_param_is_scalar (get_param (self, i)))
      reset_value (self, i);
  for (char **setting = settings; *setting != NULL; setting++)
    {
      g_auto (GStrv) sides = g_strsplit (*setting, "=", 2);

      if (sides[0] != NULL && !hl_step_set (self, sides[0], sides[1] ? sides[1] : "", error))
        return FALSE;
    }
  return TRUE;
}

void
hl_step_reset_transient (HlStep *self)
{
  for (guint i = 0; i < self->params->len; i++)
    if (get_param (self, i)->flags & HL_PARAM_TRANSIENT)
      reset_value (self, i);
}

HlSize
hl_step_get_local_size (const HlStep *self)
{
  return get_value (self, self->params->len - 1, HL_PARAM_SIZE)->size;
}

void
hl_step_set_local_size (HlStep *self, HlSize size)
{
  self->values[self->params->len - 1].size = size;
}

const HlParam *
hl_step_type_get_file_param (const HlStepType *type)
{
  for (const HlParam *param = type->params; param->name != NULL; param++)
    if (param->kind == HL_PARAM_FILE)
      return param;
  return NULL;
}

/* By way of text, since a parameter may have changed its kind or its range. */
static void
carry_values (HlStep *self, const HlStep *before)
{
  for (guint i = 0; i < self->params->len; i++)
    {
      const HlParam *param = get_param (self, i);
      const int old = takes_text (param) ? hl_step_find_param (before, param->name) : -1;
      g_autofree char *text = old >= 0 ? hl_step_format (before, (guint) old) : NULL;

      if (text != NULL)
        (void) hl_value_parse (&self->values[i], param, text, NULL);
    }
}

gboolean
hl_step_set_file (HlStep *self, const char *path, const char *text, GError **error)
{
  const HlStepType *type = self->type;
  g_autoptr (GArray) params = copy_type_params (type);
  g_auto (HlStep) before = { 0 };
  HlValue file = hl_value_new_file (path, text);

  if (!type->read_file (file.file, params, error))
    {
      hl_value_clear (&file);
      return FALSE;
    }
  before = *self;
  init_with_params (self, type, g_steal_pointer (&params));
  self->enabled = before.enabled;
  self->values[hl_step_type_get_file_param (type) - type->params] = file;
  carry_values (self, &before);
  return TRUE;
}

const HlStepFile *
hl_step_get_file (const HlStep *self)
{
  const HlParam *param = hl_step_type_get_file_param (self->type);

  return param != NULL ? self->values[param - self->type->params].file : NULL;
}

const HlStepFile *
hl_step_get_code (const HlStep *self)
{
  return self->type->flags & HL_STEP_USER_CODE ? hl_step_get_file (self) : NULL;
}

HlSize
hl_step_get_size (const HlStep *self, HlSize input)
{
  return self->enabled && self->type->get_size != NULL ? self->type->get_size (self, input) : input;
}

const HlInput *
hl_step_get_inputs (const HlStep *self)
{
  static const HlInput region[] = { { HL_EXTENT_REGION }, { HL_EXTENT_END } };

  return self->type->inputs != NULL ? self->type->inputs : region;
}

gboolean
hl_step_has_input (const HlStep *self, HlExtent extent)
{
  for (const HlInput *input = hl_step_get_inputs (self); input->extent != HL_EXTENT_END; input++)
    if (input->extent == extent)
      return TRUE;
  return FALSE;
}

guint
hl_step_count_stages (const HlStep *self)
{
  const HlStage *stages = self->type->stages;
  guint earlier = 0;

  while (stages != NULL && stages[earlier].name != NULL)
    earlier++;
  return earlier + 1;
}

const HlStage *
hl_step_get_stage (const HlStep *self, guint stage)
{
  static const HlStage result = { "result", N_ ("Result") };

  return stage < hl_step_count_stages (self) - 1 ? &self->type->stages[stage] : &result;
}
