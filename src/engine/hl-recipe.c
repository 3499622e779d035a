/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-recipe.h"

#include <glib/gi18n-lib.h>

struct _HlRecipe
{
  GArray *steps;
};

HlRecipe *
hl_recipe_new (void)
{
  HlRecipe *self = g_new0 (HlRecipe, 1);

  self->steps = g_array_new (FALSE, FALSE, sizeof (HlStep));
  g_array_set_clear_func (self->steps, (GDestroyNotify) hl_step_clear);
  return self;
}

HlRecipe *
hl_recipe_copy (const HlRecipe *self)
{
  HlRecipe *copy = hl_recipe_new ();

  for (guint i = 0; i < self->steps->len; i++)
    hl_recipe_insert (copy, i, hl_recipe_get (self, i));
  return copy;
}

void
hl_recipe_free (HlRecipe *self)
{
  g_array_unref (self->steps);
  g_free (self);
}

guint
hl_recipe_count_common (const HlRecipe *self, const HlRecipe *other)
{
  guint count = 0;

  while (count < MIN (self->steps->len, other->steps->len)
         && hl_step_equal (hl_recipe_get (self, count), hl_recipe_get (other, count)))
    count++;
  return count;
}

gboolean
hl_recipe_equal (const HlRecipe *self, const HlRecipe *other)
{
  return self->steps->len == other->steps->len
         && hl_recipe_count_common (self, other) == self->steps->len;
}

guint
hl_recipe_get_length (const HlRecipe *self)
{
  return self->steps->len;
}

gboolean
hl_recipe_check_length (guint length, GError **error)
{
  return length <= HL_MAX_STEPS
         || hl_fail (error, HL_ERROR_USAGE,
                     _ ("Too many steps: a recipe may have %d, and this would have %u"),
                     HL_MAX_STEPS, length);
}

const HlStep *
hl_recipe_get (const HlRecipe *self, guint index)
{
  g_return_val_if_fail (index < self->steps->len, NULL);
  return &g_array_index (self->steps, HlStep, index);
}

HlStep *
hl_recipe_edit (HlRecipe *self, guint index)
{
  return (HlStep *) hl_recipe_get (self, index);
}

void
hl_recipe_insert (HlRecipe *self, guint index, const HlStep *step)
{
  HlStep copy;

  hl_step_init_copy (&copy, step);
  g_array_insert_val (self->steps, MIN (index, self->steps->len), copy);
}

/* Where the step at @index stands once the one at @from has moved to @to. */
static guint
follow_move (guint index, guint from, guint to)
{
  if (index == from)
    return to;
  index -= index > from;
  return index + (index >= to);
}

static void
renumber_inputs (HlStep *step, guint length, guint from, guint to)
{
  guint count;
  const HlParam *params = hl_step_get_params (step, &count);

  for (guint i = 0; i < count; i++)
    {
      const char *text = params[i].kind == HL_PARAM_TEXT ? hl_step_get_text (step, i) : "";
      g_autofree char *word = NULL;
      guint64 number;

      if (*text != '@' || !g_ascii_string_to_unsigned (text + 1, 10, 1, length, &number, NULL))
        continue;
      word = g_strdup_printf ("@%u", follow_move ((guint) number - 1, from, to) + 1);
      if (!g_str_equal (word, text))
        hl_step_set (step, params[i].name, word, NULL);
      params = hl_step_get_params (step, &count);
    }
}

void
hl_recipe_move (HlRecipe *self, guint from, guint to)
{
  g_auto (HlStep) step = { 0 };

  hl_step_init_copy (&step, hl_recipe_get (self, from));
  g_array_remove_index (self->steps, from);
  hl_recipe_insert (self, to, &step);
  for (guint i = 0; i < self->steps->len; i++)
    renumber_inputs (hl_recipe_edit (self, i), self->steps->len, from, to);
}

void
hl_recipe_remove (HlRecipe *self, guint index)
{
  hl_recipe_move (self, index, self->steps->len - 1);
  g_array_remove_index (self->steps, self->steps->len - 1);
}

int
hl_recipe_find_reader (const HlRecipe *self, guint index)
{
  for (guint i = 0; i < self->steps->len; i++)
    for (const HlInput *input = hl_step_get_inputs (hl_recipe_get (self, i));
         input->extent != HL_EXTENT_END; input++)
      if (input->step == (int) index + 1 && i != index)
        return (int) i;
  return -1;
}

void
hl_recipe_reset_transient (HlRecipe *self)
{
  for (guint i = 0; i < self->steps->len; i++)
    hl_step_reset_transient (hl_recipe_edit (self, i));
}

gboolean
hl_recipe_has_flags (const HlRecipe *self, guint flags)
{
  for (guint i = 0; i < self->steps->len; i++)
    if (hl_recipe_get (self, i)->enabled && (hl_recipe_get (self, i)->type->flags & flags) != 0)
      return TRUE;
  return FALSE;
}

gboolean
hl_recipe_swaps_axes (const HlRecipe *self, HlStageId id)
{
  gboolean swapped = FALSE;

  for (int i = 0; i <= id.step && i < (int) self->steps->len; i++)
    {
      const HlStep *step = hl_recipe_get (self, (guint) i);

      if (step->enabled && step->type->swaps_axes != NULL && step->type->swaps_axes (step))
        swapped = !swapped;
    }
  return swapped;
}

HlStageId
hl_recipe_resolve (const HlRecipe *self, HlStageId id)
{
  for (int i = MIN (id.step, (int) self->steps->len - 1); i >= 0; i--)
    {
      const HlStep *step = hl_recipe_get (self, (guint) i);
      guint result = hl_step_count_stages (step) - 1;

      if (step->enabled)
        return (HlStageId){ i, i == id.step ? MIN (id.stage, result) : result };
    }
  return HL_STAGE_SOURCE;
}

static gboolean
check_step (const HlStep *step, int index, GError **error)
{
  for (const HlInput *input = hl_step_get_inputs (step); input->extent != HL_EXTENT_END; input++)
    if (input->step > index)
      return hl_fail (error, HL_ERROR_USAGE,
                      _ ("@%d does not come before this step, which is number %d"), input->step,
                      index + 1);
  return step->type->check == NULL || step->type->check (step, error);
}

/* Takes @size through the steps up to @last. Returns the first that fails, or -1. */
static int
follow_size (const HlRecipe *self, int last, HlSize *size, GError **error)
{
  for (int i = 0; i <= last && i < (int) self->steps->len; i++)
    {
      const HlStep *step = hl_recipe_get (self, (guint) i);
      gboolean valid = !step->enabled || check_step (step, i, error);

      if (valid)
        *size = hl_step_get_size (step, *size);
      if (!valid || !hl_image_check_size (size->width, size->height, error))
        {
          g_prefix_error (error, "%s: ", step->type->name);
          return i;
        }
    }
  return -1;
}

gboolean
hl_recipe_get_size (const HlRecipe *self, HlStageId id, HlSize source, HlSize *size, GError **error)
{
  *size = source;
  return hl_recipe_check_length (self->steps->len, error)
         && follow_size (self, id.step, size, error) < 0;
}

int
hl_recipe_find_fault (const HlRecipe *self, HlSize source)
{
  return follow_size (self, G_MAXINT, &source, NULL);
}
