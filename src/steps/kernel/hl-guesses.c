/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-guesses.h"

#include "core/hl-text.h"

typedef struct
{
  const HlBinding *binding;
  const HlPlan *plan;
  HlNotes *notes;
} Run;

static char *
describe_picture (const HlArgument *argument)
{
  if (argument->role == HL_ROLE_OUTPUT)
    return g_strdup ("@output");
  return g_strdup (argument->picture.kind == HL_REFERENCE_SOURCE ? "@source" : "@input");
}

/* What an argument without a word has run with; NULL for a slider, which always has one. */
static char *
describe_guess (const Run *self, guint index)
{
  const HlArgument *argument = &self->binding->signature->arguments[index];
  double value;

  switch (argument->role)
    {
    case HL_ROLE_MEASURE:
      return hl_binding_measure (self->binding, index, &value, NULL) ? hl_text_format_number (value)
                                                                     : NULL;
    case HL_ROLE_VECTOR:
      return g_strdup ("0");
    case HL_ROLE_SAMPLER:
      return g_strdup (hl_binding_get_sampler (self->binding, index));
    case HL_ROLE_LOCAL:
      return g_strdup_printf ("%zu", hl_plan_get_argument (self->plan, index)->length
                                         / hl_type_get_size (argument->type));
    default:
      return hl_argument_is_picture (argument) ? describe_picture (argument) : NULL;
    }
}

/* Takes @text. A word that was given needs no guess. */
static void
note_guess (const Run *self, guint param, char *text)
{
  guint count;
  const HlParam *params = hl_step_get_params (self->binding->step, &count);

  if (text != NULL && hl_step_is_default (self->binding->step, param))
    g_hash_table_insert (self->notes->guesses, (gpointer) params[param].name, text);
  else
    g_free (text);
}

/* The first picture on each side speaks for the others that are like it. */
static void
note_layouts (const Run *self)
{
  const HlBinding *binding = self->binding;
  HlPixelLayout first[2] = { HL_PIXELS_AUTO, HL_PIXELS_AUTO };

  for (guint i = 0; i < binding->signature->n_arguments; i++)
    {
      const HlArgument *argument = &binding->signature->arguments[i];
      const char *layout = hl_layout_choices[binding->layouts[i]].name;
      const gboolean is_output = argument->role == HL_ROLE_OUTPUT;

      if (!hl_argument_is_picture (argument) || hl_binding_has_given_layout (binding, i))
        continue;
      if (first[is_output] == HL_PIXELS_AUTO)
        note_guess (self, is_output ? HL_KERNEL_OUTPUT_LAYOUT : HL_KERNEL_INPUT_LAYOUT,
                    g_strdup (layout));
      else if (binding->layouts[i] != first[is_output] && argument->layout_param > 0)
        note_guess (self, argument->layout_param, g_strdup (layout));
      if (first[is_output] == HL_PIXELS_AUTO)
        first[is_output] = binding->layouts[i];
    }
}

static void
note_guesses (const Run *self)
{
  const HlBinding *binding = self->binding;
  const HlRange *range = &self->plan->range;
  g_autoptr (GString) local = g_string_new (NULL);
  guint count;

  hl_step_get_params (binding->step, &count);
  for (guint axis = 0; axis < MIN (range->dimensions, range->local[2] > 1 ? 3 : 2); axis++)
    g_string_append_printf (local, "%s%zu", axis > 0 ? "x" : "", range->local[axis]);
  note_guess (self, HL_KERNEL_ENTRY_POINT, g_strdup (binding->signature->file->kernel_name));
  note_guess (self, HL_KERNEL_OUTPUT_SIZE,
              g_strdup (binding->signature->clues.swaps_sides ? "HxW" : "WxH"));
  note_guess (self, HL_KERNEL_GLOBAL_SIZE, g_strdup (binding->global_size));
  note_guess (self, count - 1, g_strdup (local->str));
  if (binding->signature->clues.floats_run_to_255)
    note_guess (self, HL_KERNEL_FULL_SCALE, g_strdup ("255"));
  note_layouts (self);
  for (guint i = 0; i < binding->signature->n_arguments; i++)
    note_guess (self, binding->signature->arguments[i].param, describe_guess (self, i));
}

static char *
list_words (const Run *self)
{
  const HlStep *step = self->binding->step;
  g_autofree char *path = hl_text_shell_word (hl_step_get_file (step)->path);
  GString *words = g_string_new (NULL);
  guint count;
  const HlParam *params = hl_step_get_params (step, &count);

  g_string_printf (words, "%s=%s", params[HL_KERNEL_FILE].name, path);
  for (guint i = HL_KERNEL_FILE + 1; i < count; i++)
    {
      const char *guess = g_hash_table_lookup (self->notes->guesses, params[i].name);
      g_autofree char *value = guess != NULL ? g_strdup (guess) : hl_step_format (step, i);
      g_autofree char *quoted = hl_text_shell_word (value);

      if (guess != NULL || !hl_step_is_default (step, i) || !(params[i].flags & HL_PARAM_OPTIONAL))
        g_string_append_printf (words, " %s=%s", params[i].name, quoted);
    }
  return g_string_free (words, FALSE);
}

void
hl_guesses_note (const HlBinding *binding, const HlPlan *plan, HlNotes *notes)
{
  const Run self = { binding, plan, notes };

  note_guesses (&self);
  notes->words = list_words (&self);
}
