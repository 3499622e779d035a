/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/sidebar/hl-binding-list.h"

#include "steps/kernel/hl-signature.h"

#include <glib/gi18n.h>

#define MAX_SUGGESTED_STEPS 8

/* Suggestions are parted by bars. */
typedef struct
{
  const char *help, *suggestions;
} Advice;

static const Advice step_advice[] = {
  [HL_KERNEL_INPUT_LAYOUT] = { N_ ("How the pixels lie in what the kernel reads") },
  [HL_KERNEL_OUTPUT_LAYOUT] = { N_ ("How the pixels lie in what the kernel writes") },
  [HL_KERNEL_OUTPUT_SIZE] = { N_ ("Such as 640x480. W and H are the input’s width and height"),
                              "WxH|HxW|2Wx2H|0.5Wx0.5H" },
  [HL_KERNEL_GLOBAL_SIZE] = { N_ ("The range of work-items. W, H and the channels C are the "
                                  "output’s, and letters side by side multiply"),
                              "WxH|HxW|WH|WHC|WxHxC|W|H|256" },
  [HL_KERNEL_OUTPUT_ALPHA] = { N_ ("Whether the alpha that the kernel writes is meant") },
  [HL_KERNEL_FULL_SCALE] = { N_ ("The value of white in a buffer"), "1|255|65535" },
};

static const Advice role_advice[] = {
  [HL_ROLE_VECTOR] = { N_ ("The vector’s numbers, such as 1 2") },
  [HL_ROLE_MEASURE] = { N_ ("Its name suggests one of the picture’s sizes") },
  [HL_ROLE_SAMPLER] = { N_ ("Any of nearest, linear, clamp, edge, repeat and normalized"),
                        "nearest edge|nearest clamp|linear edge|linear clamp|linear edge "
                        "normalized|"
                        "linear repeat normalized" },
  [HL_ROLE_LOCAL] = { N_ ("How many elements of local memory each work-group gets") },
  [HL_ROLE_TABLE] = { N_ ("Numbers such as 1 2 1, or a filter such as gaussian:7x7"),
                      "gaussian:3x3|gaussian:5x5|gaussian:7x7|gaussian:7|box:3x3|@input" },
  [HL_ROLE_BUFFER] = { N_ ("@NAME:COUNT makes a buffer of zeros, and @NAME takes an earlier "
                           "step’s") },
  [HL_ROLE_INPUT] = { N_ ("The step’s @input, the opened picture as @source, or an earlier step’s "
                          "result such as @1"),
                      "@input|@source" },
  [HL_ROLE_IN_PLACE] = { N_ ("The picture that it starts as, or @output to start it empty"),
                         "@input|@source|@output" },
  [HL_ROLE_OUTPUT] = { N_ ("@output for a picture, or @NAME:COUNT for a buffer of numbers"),
                       "@output" },
};

static const Advice local_size_advice = { N_ ("The size of a work-group"),
                                          "8x8|16x16|32x8|32x32|64|256" };
static const Advice layout_advice = { N_ ("How the pixels lie in this picture") };
static const Advice macro_advice = { N_ ("Takes the place of the value in the file") };

typedef struct
{
  GArray *fields;
  const HlRecipe *recipe;
  const HlStep *step;
  guint index;
  const HlNotes *notes;
} Lister;

static void
clear_field (gpointer data)
{
  HlBindingField *field = data;

  g_free (field->given);
  g_free (field->guess);
  g_strfreev (field->suggestions);
}

/* Takes @text over. */
static void
suggest (HlBindingField *field, char *text)
{
  const guint count = g_strv_length (field->suggestions);

  field->suggestions = g_renew (char *, field->suggestions, count + 2);
  field->suggestions[count] = text;
  field->suggestions[count + 1] = NULL;
}

static HlBindingField *
add_field (const Lister *self, guint index, const Advice *advice)
{
  guint count;
  const HlParam *param = &hl_step_get_params (self->step, &count)[index];
  HlBindingField field = {
    .name = g_intern_string (param->name),
    .label = param->label == param->name ? param->name : _ (param->label),
    .help = _ (advice->help),
    .blank = param->kind == HL_PARAM_CHOICE ? param->choices[0].name
             : param->kind == HL_PARAM_REAL ? "0"
                                            : "",
    .suggestions = g_strsplit (advice->suggestions != NULL ? advice->suggestions : "", "|", -1),
  };

  if (!hl_step_is_default (self->step, index))
    field.given = hl_step_format (self->step, index);
  else if (self->notes != NULL)
    field.guess = g_strdup (g_hash_table_lookup (self->notes->guesses, param->name));
  for (guint i = 1; param->kind == HL_PARAM_CHOICE && param->choices[i].name != NULL; i++)
    suggest (&field, g_strdup (param->choices[i].name));
  g_array_append_val (self->fields, field);
  return &g_array_index (self->fields, HlBindingField, self->fields->len - 1);
}

static guint
count_alike (const HlSignature *signature, const HlArgument *picture)
{
  guint count = 0;

  for (guint i = 0; i < signature->n_arguments; i++)
    count +=
        signature->arguments[i].role >= HL_ROLE_INPUT
        && (signature->arguments[i].role == HL_ROLE_OUTPUT) == (picture->role == HL_ROLE_OUTPUT);
  return count;
}

static void
suggest_earlier_buffers (const Lister *self, HlBindingField *field)
{
  for (guint i = 0; i < self->index; i++)
    {
      const HlStep *step = hl_recipe_get (self->recipe, i);
      const HlSignature *signature =
          hl_step_get_code (step) != NULL ? hl_signature_of (step) : NULL;

      for (guint k = 0; signature != NULL && k < signature->n_arguments; k++)
        if (signature->arguments[k].role == HL_ROLE_BUFFER
            && strchr (hl_step_get_text (step, signature->arguments[k].param), ':') != NULL)
          suggest (field, g_strconcat ("@", signature->arguments[k].picture.name, NULL));
    }
}

/* Without a guess of its own, a picture has its side's layout. */
static void
add_layout (const Lister *self, const HlArgument *picture)
{
  const char *side = picture->role == HL_ROLE_OUTPUT ? "output-layout" : "input-layout";
  HlBindingField *field = add_field (self, picture->layout_param, &layout_advice);

  for (guint i = 0; i < self->fields->len && field->guess == NULL; i++)
    {
      const HlBindingField *other = &g_array_index (self->fields, HlBindingField, i);

      if (g_str_equal (other->name, side))
        field->guess = g_strdup (other->given != NULL ? other->given : other->guess);
    }
}

static void
add_argument (const Lister *self, const HlArgument *argument)
{
  const HlRole role = argument->role;
  /* Numbers that the kernel writes are of use only in a named buffer. */
  const gboolean is_tally = role == HL_ROLE_TABLE && (argument->usage.mode & HL_ACCESS_WRITE);
  HlBindingField *field =
      add_field (self, argument->param, &role_advice[is_tally ? HL_ROLE_BUFFER : role]);

  field->is_value = role == HL_ROLE_VECTOR || role == HL_ROLE_TABLE || role == HL_ROLE_BUFFER;
  field->is_missing = role == HL_ROLE_TABLE && field->given == NULL;
  if (hl_argument_is_read_picture (argument))
    for (guint i = MAX (self->index, MAX_SUGGESTED_STEPS) - MAX_SUGGESTED_STEPS; i < self->index;
         i++)
      suggest (field, g_strdup_printf ("@%u", i + 1));
  if (role >= HL_ROLE_TABLE && role != HL_ROLE_INPUT && argument->type->kind != HL_TYPE_IMAGE)
    suggest (field, g_strdup_printf ("@%s:256", argument->name));
  if (field->is_value && role != HL_ROLE_VECTOR)
    suggest_earlier_buffers (self, field);

  /* For a side's only picture, the step's own word says the same. */
  if (argument->layout_param > 0
      && (count_alike (hl_signature_of (self->step), argument) > 1
          || !hl_step_is_default (self->step, argument->layout_param)))
    add_layout (self, argument);
}

/* A word that can change nothing is left out, unless it was given. */
static gboolean
has_use (const HlSignature *signature, HlKernelParam param)
{
  gboolean reads = FALSE, has_own_output = FALSE, has_buffer = FALSE;

  for (guint i = 0; i < signature->n_arguments; i++)
    {
      reads |= hl_argument_is_read_picture (&signature->arguments[i]);
      has_own_output |= signature->arguments[i].role == HL_ROLE_OUTPUT;
      has_buffer |= hl_argument_is_pixel_buffer (&signature->arguments[i]);
    }
  if (param == HL_KERNEL_INPUT_LAYOUT)
    return reads;
  if (param == HL_KERNEL_OUTPUT_LAYOUT)
    return has_own_output;
  if (param == HL_KERNEL_FULL_SCALE)
    return has_buffer;
  return param == HL_KERNEL_GLOBAL_SIZE || signature->n_outputs > 0;
}

GArray *
hl_binding_list_new (const HlRecipe *recipe, guint index, const HlNotes *notes)
{
  const HlStep *step = hl_recipe_get (recipe, index);
  const Lister self = { g_array_new (FALSE, FALSE, sizeof (HlBindingField)), recipe, step, index,
                        notes };
  const HlSignature *signature = hl_signature_of (step);
  const GPtrArray *macros = signature->file->overridden;
  guint count;

  g_array_set_clear_func (self.fields, clear_field);
  hl_step_get_params (step, &count);
  for (HlKernelParam param = HL_KERNEL_INPUT_LAYOUT; param < G_N_ELEMENTS (step_advice); param++)
    {
      if (has_use (signature, param) || !hl_step_is_default (step, param))
        add_field (&self, param, &step_advice[param]);
      if (param == HL_KERNEL_GLOBAL_SIZE)
        add_field (&self, count - 1, &local_size_advice);
    }
  for (guint i = 0; i < signature->n_arguments; i++)
    if (signature->arguments[i].role != HL_ROLE_SLIDER)
      add_argument (&self, &signature->arguments[i]);
  for (guint i = 0; i < macros->len; i++)
    add_field (&self, (guint) hl_step_find_param (step, macros->pdata[i]), &macro_advice)
        ->is_value = TRUE;
  return self.fields;
}

static void
append_field (GString *markup, const char *gap, const HlBindingField *field, gboolean with_name)
{
  g_autofree char *part = NULL;

  if (field->given != NULL)
    part = g_markup_printf_escaped ("<b>%s%s%s</b>", with_name ? field->name : "",
                                    with_name ? "=" : "", field->given);
  else if (field->guess != NULL && !with_name)
    part = g_markup_escape_text (field->guess, -1);
  if (part != NULL)
    g_string_append_printf (markup, "%s%s", markup->len > 0 ? gap : "", part);
}

char *
hl_binding_list_sum_up (const GArray *fields)
{
  static const char *const always[] = { "input-layout", "output-layout", "global-size",
                                        "local-size", NULL };
  GString *markup = g_string_new (NULL);

  for (int named = FALSE; named <= TRUE; named++)
    for (guint i = 0; i < fields->len; i++)
      {
        const HlBindingField *field = &g_array_index (fields, HlBindingField, i);

        if (!field->is_value && g_strv_contains (always, field->name) != named)
          append_field (markup, g_str_equal (field->name, "output-layout") ? " → " : " · ", field,
                        named);
      }
  return g_string_free (markup, FALSE);
}

/* An argument's name alone may be any word of the message, so it counts only before a "=" or at the
 * start. */
gboolean
hl_binding_field_is_named_in (const HlBindingField *field, const char *message)
{
  g_autofree char *name = g_regex_escape_string (field->name, -1);
  g_autofree char *pattern = strchr (field->name, '-') != NULL
                                 ? g_strdup_printf ("\\b%s\\b", name)
                                 : g_strdup_printf ("\\b%s=|(^|: )%s\\b", name, name);

  return g_regex_match_simple (pattern, message, G_REGEX_RAW, 0);
}

GStrv
hl_binding_list_macros (const HlStep *step)
{
  const HlUnit *unit = hl_signature_of (step)->file->unit;
  g_autoptr (GList) names =
      g_list_sort (g_hash_table_get_keys (unit->constants), (GCompareFunc) strcmp);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (const GList *link = names; link != NULL; link = link->next)
    {
      const char *value = g_hash_table_lookup (unit->constants, link->data);
      g_autofree char *word = g_strconcat (link->data, "=", value, NULL);

      if (g_ascii_isdigit (*value) && g_hash_table_contains (unit->words, link->data)
          && !g_str_has_prefix (link->data, "__") && !g_str_has_prefix (link->data, "CL")
          && hl_step_find_param (step, link->data) < 0 && g_utf8_validate (word, -1, NULL))
        g_strv_builder_add (builder, word);
    }
  return g_strv_builder_end (builder);
}
