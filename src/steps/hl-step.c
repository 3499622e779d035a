/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/hl-step.h"

#include "core/hl-text.h"

#include <glib/gi18n-lib.h>

#define ENABLED "enabled"

static guint
count_params (const HlStep *self)
{
  return self->declaration->params->len;
}

static const HlParam *
get_param (const HlStep *self, guint index)
{
  return &g_array_index (self->declaration->params, HlParam, index);
}

static HlDeclaration *
declaration_new (const HlStepType *type)
{
  HlDeclaration *self = g_atomic_rc_box_new (HlDeclaration);

  *self = (HlDeclaration){ g_array_new (FALSE, FALSE, sizeof (HlParam)),
                           g_array_new (TRUE, FALSE, sizeof (HlInput)),
                           g_array_new (TRUE, FALSE, sizeof (HlStage)) };
  for (const HlParam *param = type->params; param->name != NULL; param++)
    g_array_append_vals (self->params, param, 1);
  return self;
}

static void
clear_declaration (gpointer data)
{
  HlDeclaration *self = data;

  g_array_unref (self->params);
  g_array_unref (self->inputs);
  g_array_unref (self->stages);
  if (self->data != NULL)
    self->free_data (self->data);
}

static void
declaration_unref (HlDeclaration *self)
{
  g_atomic_rc_box_release_full (self, clear_declaration);
}

/* Takes @declaration, and adds the local size to it. That changes only a built-in step's time, but
 * the result of a user's kernel may depend on it. */
static void
init_declared (HlStep *self, const HlStepType *type, HlDeclaration *declaration)
{
  GArray *params = declaration->params;
  const HlParam local_size = {
    .name = "local-size",
    .label = N_ ("Local size"),
    .description = N_ ("Local size"),
    .kind = HL_PARAM_SIZE,
    .flags = HL_PARAM_OPTIONAL | (type->flags & HL_STEP_USER_CODE ? 0 : HL_PARAM_TRANSIENT),
  };

  g_array_append_val (params, local_size);
  *self = (HlStep){ type, TRUE, declaration, g_new (HlValue, params->len) };
  for (guint i = 0; i < params->len; i++)
    self->values[i] = hl_value_new_default (get_param (self, i));
}

void
hl_step_init (HlStep *self, const HlStepType *type)
{
  init_declared (self, type, declaration_new (type));
}

void
hl_step_init_copy (HlStep *self, const HlStep *other)
{
  *self = (HlStep){ other->type, other->enabled, g_atomic_rc_box_acquire (other->declaration),
                    g_new (HlValue, count_params (other)) };
  for (guint i = 0; i < count_params (self); i++)
    self->values[i] = hl_value_copy (&other->values[i]);
}

void
hl_step_clear (HlStep *self)
{
  for (guint i = 0; self->declaration != NULL && i < count_params (self); i++)
    hl_value_clear (&self->values[i]);
  g_clear_pointer (&self->values, g_free);
  g_clear_pointer (&self->declaration, declaration_unref);
}

gboolean
hl_step_equal (const HlStep *self, const HlStep *other)
{
  if (self->type != other->type || !self->enabled != !other->enabled
      || count_params (self) != count_params (other)
      || (self->declaration != other->declaration
          && g_strcmp0 (self->declaration->code, other->declaration->code) != 0))
    return FALSE;
  for (guint i = 0; i < count_params (self); i++)
    if (!hl_value_equal (&self->values[i], &other->values[i])
        || !g_str_equal (get_param (self, i)->name, get_param (other, i)->name))
      return FALSE;
  return TRUE;
}

const HlParam *
hl_step_get_params (const HlStep *self, guint *count)
{
  *count = count_params (self);
  return get_param (self, 0);
}

guint
hl_step_count_scalars (const HlStep *self)
{
  guint count = 0;

  for (guint i = 0; i < count_params (self); i++)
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
  for (guint i = 0; i < count_params (self); i++)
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

  g_return_val_if_fail (index < count_params (self) && self->values[index].kind == kind, &zero);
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
  return (int) get_value (self, index, HL_PARAM_INTEGER)->integer;
}

guint
hl_step_get_choice (const HlStep *self, guint index)
{
  return get_value (self, index, HL_PARAM_CHOICE)->choice;
}

const char *
hl_step_get_text (const HlStep *self, guint index)
{
  const char *text = get_value (self, index, HL_PARAM_TEXT)->text;

  return text != NULL ? text : "";
}

double
hl_step_get_number (const HlStep *self, guint index)
{
  g_return_val_if_fail (index < count_params (self), 0);
  return hl_value_get_number (&self->values[index]);
}

void
hl_step_set_number (HlStep *self, guint index, double number)
{
  g_return_if_fail (index < count_params (self) && hl_param_is_scalar (get_param (self, index)));
  self->values[index] = hl_value_new_number (self->values[index].kind, number);
  self->values[index].is_given = TRUE;
}

gboolean
hl_step_is_given (const HlStep *self, guint index)
{
  return self->values[index].is_given || !hl_step_is_default (self, index);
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

static gboolean
set_word (HlStep *self, const char *name, const char *text, GError **error)
{
  const int index = hl_step_find_param (self, name);
  g_autofree const char **names = NULL;
  guint count = 0;

  if (hl_text_same_name (name, ENABLED))
    return set_enabled (self, text, error);
  if (index >= 0)
    return hl_value_parse (&self->values[index], get_param (self, (guint) index), text, error);

  names = g_new0 (const char *, count_params (self) + 2);
  for (guint i = 0; i < count_params (self); i++)
    if (takes_text (get_param (self, i)))
      names[count++] = get_param (self, i)->name;
  names[count] = ENABLED;
  return hl_fail (error, HL_ERROR_USAGE, _ ("There is no parameter “%s”. Did you mean “%s”?"), name,
                  hl_text_nearest (name, names));
}

/* Makes @self anew from @file and @words. Those before @first_strict are dropped if they do not
 * fit. */
static gboolean
declare (HlStep *self,
         const HlValue *file,
         const HlWord *words,
         guint n_words,
         guint first_strict,
         GError **error)
{
  const HlStepType *type = self->type;
  HlDeclaration *declaration = declaration_new (type);
  g_auto (HlStep) step = { 0 };

  if (!type->declare (file->file, words, n_words, declaration, error))
    {
      declaration_unref (declaration);
      return FALSE;
    }
  init_declared (&step, type, declaration);
  step.enabled = self->enabled;
  step.values[hl_step_type_get_file_param (type) - type->params] = hl_value_copy (file);
  for (guint i = 0; i < n_words; i++)
    if (!set_word (&step, words[i].name, words[i].text, i >= first_strict ? error : NULL)
        && i >= first_strict)
      return FALSE;
  hl_step_clear (self);
  hl_step_init_copy (self, &step);
  return TRUE;
}

static void
clear_word (gpointer data)
{
  g_free ((char *) ((HlWord *) data)->text);
}

/* What has been set, but for parameters with one of the flags @without. */
static GArray *
list_given_words (const HlStep *self, guint without)
{
  GArray *words = g_array_new (FALSE, FALSE, sizeof (HlWord));

  g_array_set_clear_func (words, clear_word);
  for (guint i = 0; i < count_params (self); i++)
    if (takes_text (get_param (self, i)) && hl_step_is_given (self, i)
        && !(get_param (self, i)->flags & without))
      g_array_append_vals (words, &(HlWord){ get_param (self, i)->name, hl_step_format (self, i) },
                           1);
  return words;
}

GArray *
hl_step_list_words (const HlStep *self)
{
  return list_given_words (self, 0);
}

gboolean
hl_step_set (HlStep *self, const char *name, const char *text, GError **error)
{
  const int index = hl_step_find_param (self, name);
  g_autoptr (GArray) words = NULL;
  g_auto (HlStep) before = { 0 };

  if (hl_step_get_file (self) == NULL || hl_text_same_name (name, ENABLED)
      || (index >= 0 && !(get_param (self, (guint) index)->flags & HL_PARAM_DECLARES)))
    return set_word (self, name, text, error);

  hl_step_init_copy (&before, self);
  if (index >= 0)
    hl_value_parse (&before.values[index], get_param (self, (guint) index), "", NULL);
  words = list_given_words (&before, 0);
  if (*text != '\0' || index < 0)
    g_array_append_vals (words, &(HlWord){ name, g_strdup (text) }, 1);
  return declare (
      self, &before.values[hl_step_type_get_file_param (self->type) - self->type->params],
      (const HlWord *) words->data, words->len, words->len - (*text != '\0' || index < 0), error);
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

  for (guint i = 0; i < count_params (self); i++)
    if (hl_param_is_scalar (get_param (self, i))
        || (get_param (self, i)->kind == HL_PARAM_TEXT && get_param (self, i)->choices != NULL))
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
  for (guint i = 0; i < count_params (self); i++)
    if (get_param (self, i)->flags & HL_PARAM_TRANSIENT)
      reset_value (self, i);
}

HlSize
hl_step_get_local_size (const HlStep *self)
{
  return get_value (self, count_params (self) - 1, HL_PARAM_SIZE)->size;
}

int
hl_step_get_local_depth (const HlStep *self)
{
  return MAX (get_value (self, count_params (self) - 1, HL_PARAM_SIZE)->depth, 1);
}

void
hl_step_set_local_size (HlStep *self, HlSize size)
{
  self->values[count_params (self) - 1] = (HlValue){ HL_PARAM_SIZE, .size = size };
}

const char *
hl_step_type_get_title (const HlStepType *type)
{
  return type->title_context != NULL
             ? g_dpgettext2 (GETTEXT_PACKAGE, type->title_context, type->title)
             : _ (type->title);
}

const HlParam *
hl_step_type_get_file_param (const HlStepType *type)
{
  for (const HlParam *param = type->params; param->name != NULL; param++)
    if (param->kind == HL_PARAM_FILE)
      return param;
  return NULL;
}

gboolean
hl_step_load (HlStep *self,
              const char *path,
              const char *text,
              const HlWord *words,
              guint n_words,
              GError **error)
{
  HlValue file = hl_value_new_file (path, text);
  const gboolean ok = declare (self, &file, words, n_words, 0, error);

  hl_value_clear (&file);
  return ok;
}

/* A word that the new text has no use for, such as the name of a kernel that is gone, gives way. */
gboolean
hl_step_set_file (HlStep *self, const char *path, const char *text, GError **error)
{
  HlValue file = hl_value_new_file (path, text);
  g_autoptr (GArray) all = list_given_words (self, 0);
  g_autoptr (GArray) plain = list_given_words (self, HL_PARAM_DECLARES);
  g_autoptr (GError) failure = NULL;
  gboolean ok = declare (self, &file, (const HlWord *) all->data, all->len, all->len, &failure);

  if (g_error_matches (failure, HL_ERROR, HL_ERROR_USAGE))
    ok = declare (self, &file, (const HlWord *) plain->data, plain->len, plain->len, error);
  else if (!ok)
    g_propagate_error (error, g_steal_pointer (&failure));
  hl_value_clear (&file);
  return ok;
}

const char *
hl_step_get_title (const HlStep *self)
{
  return self->declaration->title != NULL ? self->declaration->title
                                          : hl_step_type_get_title (self->type);
}

gconstpointer
hl_step_get_declared_data (const HlStep *self)
{
  return self->declaration->data;
}

HlStorage
hl_step_get_storage (const HlStep *self)
{
  return self->declaration->storage;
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

  if (self->declaration->inputs->len > 0)
    return (const HlInput *) self->declaration->inputs->data;
  return self->type->inputs != NULL ? self->type->inputs : region;
}

static const HlStage *
get_stages (const HlStep *self)
{
  return self->declaration->stages->len > 0 ? (const HlStage *) self->declaration->stages->data
                                            : self->type->stages;
}

guint
hl_step_count_stages (const HlStep *self)
{
  const HlStage *stages = get_stages (self);
  guint earlier = 0;

  while (stages != NULL && stages[earlier].name != NULL)
    earlier++;
  return earlier + 1;
}

const HlStage *
hl_step_get_stage (const HlStep *self, guint stage)
{
  static const HlStage result = { "result", N_ ("Result") };

  return stage < hl_step_count_stages (self) - 1 ? &get_stages (self)[stage] : &result;
}
