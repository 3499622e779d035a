/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/crop/hl-crop-plan.h"

#include "steps/hl-registry.h"

#include <math.h>

#define CROP "crop"
#define ROTATION "rotate"

/* What quarter turns and flips do to a point, about the centre: first the axes may be exchanged,
 * and then each is multiplied by 1 or −1. */
typedef struct
{
  gboolean swaps;
  int x, y;
} Orientation;

struct _HlCropPlan
{
  HlRecipe *recipe;
  guint place; /* of the crop, or where it is to be inserted */
  gboolean has_crop;
  int rotation; /* the step that straightens: just before the crop or after it; or −1 */
  HlSize input; /* of that step and of the crop */
  Orientation orientation; /* from the crop to the screen */
};

static gboolean
is_a (const HlStep *step, const char *name)
{
  return g_str_equal (step->type->name, name);
}

gboolean
hl_step_is_crop (const HlStep *step)
{
  return is_a (step, CROP);
}

static gboolean
is_set_to (const HlStep *step, const char *name, const char *value)
{
  g_autofree char *text = hl_step_format (step, (guint) hl_step_find_param (step, name));

  return g_str_equal (text, value);
}

static double
get_angle (const HlStep *rotation)
{
  return remainder (hl_step_get_real (rotation, (guint) hl_step_find_param (rotation, "angle")),
                    360);
}

static gboolean
can_straighten (const HlStep *step)
{
  return step->enabled && is_a (step, ROTATION) && fabs (get_angle (step)) <= HL_MAX_STRAIGHTENING;
}

/* FALSE if @step moves pixels in any other way. */
static gboolean
get_orientation (const HlStep *step, Orientation *orientation)
{
  static const Orientation quarters[] = {
    { FALSE, 1, 1 }, { TRUE, -1, 1 }, { FALSE, -1, -1 }, { TRUE, 1, -1 }
  };

  *orientation = quarters[0];
  if (!step->enabled || !hl_step_type_moves_pixels (step->type))
    return TRUE;
  if (is_a (step, "flip"))
    *orientation = (Orientation){ FALSE, is_set_to (step, "axis", "vertical") ? 1 : -1,
                                  is_set_to (step, "axis", "horizontal") ? 1 : -1 };
  else if (is_a (step, ROTATION)
           && fmod (get_angle (step), is_set_to (step, "canvas", "expand") ? 90 : 180) == 0)
    *orientation = quarters[(lround (get_angle (step) / 90) + 4) % 4];
  else
    return FALSE;
  return TRUE;
}

static Orientation
compose (Orientation first, Orientation then)
{
  return (Orientation){ first.swaps != then.swaps, then.x * (then.swaps ? first.y : first.x),
                        then.y * (then.swaps ? first.x : first.y) };
}

static Orientation
invert (Orientation self)
{
  return self.swaps ? (Orientation){ TRUE, self.y, self.x } : self;
}

/* Of the steps from @first on. */
static Orientation
find_orientation (const HlRecipe *recipe, guint first)
{
  Orientation all = { FALSE, 1, 1 }, own;

  for (guint i = first; i < hl_recipe_get_length (recipe); i++)
    if (get_orientation (hl_recipe_get (recipe, i), &own))
      all = compose (all, own);
  return all;
}

/* A mirror reverses a turn. */
static double
orient_angle (Orientation self, double angle)
{
  return (self.x == self.y) == self.swaps ? 0 - angle : angle;
}

static HlBox
orient_box (Orientation self, HlBox box)
{
  return self.swaps ? (HlBox){ self.x * box.y, self.y * box.x, box.height, box.width }
                    : (HlBox){ self.x * box.x, self.y * box.y, box.width, box.height };
}

static HlSize
orient_size (Orientation self, HlSize size)
{
  return self.swaps ? (HlSize){ size.height, size.width } : size;
}

static HlAspect
orient_aspect (Orientation self, HlAspect aspect)
{
  return self.swaps ? (HlAspect){ aspect.height, aspect.width } : aspect;
}

/* Whether a frame means the same on both sides of @step. A user's kernel may do anything. A resize
 * is tried on two shapes, since one with both sides given stretches all but one of them. */
static gboolean
can_pass (const HlStep *step)
{
  Orientation orientation;

  if (step->enabled && (step->type->flags & HL_STEP_SCALES))
    return !hl_size_equal (hl_step_get_size (step, (HlSize){ 2, 1 }),
                           hl_step_get_size (step, (HlSize){ 1, 2 }));
  return !(step->type->flags & HL_STEP_USER_CODE) && get_orientation (step, &orientation);
}

/* A new crop goes back past all that it can, and past one rotation, which it takes along. */
static void
find_place (HlCropPlan *self)
{
  const guint length = hl_recipe_get_length (self->recipe);
  guint tilts = 0;

  for (guint i = 0; i < length; i++)
    if (hl_step_is_crop (hl_recipe_get (self->recipe, i)))
      {
        self->has_crop = TRUE;
        self->place = i;
      }
  if (self->has_crop)
    return;
  for (self->place = length; self->place > 0; self->place--)
    {
      const HlStep *step = hl_recipe_get (self->recipe, self->place - 1);

      if (!can_pass (step) && (!can_straighten (step) || tilts++ > 0))
        break;
    }
}

/* One that is in use is preferred to one that stands at 0. */
static int
find_rotation (const HlCropPlan *self)
{
  int idle = -1;

  if (self->has_crop && self->place > 0
      && can_straighten (hl_recipe_get (self->recipe, self->place - 1)))
    return (int) self->place - 1;
  for (guint i = self->place + self->has_crop; i < hl_recipe_get_length (self->recipe); i++)
    {
      const HlStep *step = hl_recipe_get (self->recipe, i);

      if (!can_pass (step))
        return can_straighten (step) ? (int) i : idle;
      if (idle < 0 && can_straighten (step))
        idle = (int) i;
    }
  return idle;
}

static gboolean
rotates_first (const HlCropPlan *self)
{
  return self->rotation >= 0 && self->rotation < (int) self->place;
}

HlCropPlan *
hl_crop_plan_new (const HlRecipe *recipe, HlSize source, GError **error)
{
  g_autoptr (HlCropPlan) self = g_new0 (HlCropPlan, 1);

  self->recipe = hl_recipe_copy (recipe);
  find_place (self);
  self->rotation = find_rotation (self);
  self->orientation = find_orientation (recipe, self->place);
  if (!hl_recipe_check_length (
          hl_recipe_get_length (recipe) + !self->has_crop + (self->rotation < 0), error)
      || !hl_recipe_get_size (recipe, (HlStageId){ (int) self->place - 1 - rotates_first (self) },
                              source, &self->input, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
hl_crop_plan_free (HlCropPlan *self)
{
  hl_recipe_free (self->recipe);
  g_free (self);
}

const HlRecipe *
hl_crop_plan_get_recipe (const HlCropPlan *self)
{
  return self->recipe;
}

HlFraming
hl_crop_plan_get_framing (const HlCropPlan *self)
{
  const HlStep *rotation =
      self->rotation >= 0 ? hl_recipe_get (self->recipe, (guint) self->rotation) : NULL;
  const HlSize canvas =
      rotates_first (self) ? hl_step_get_size (rotation, self->input) : self->input;
  const HlStep *crop = self->has_crop ? hl_recipe_get (self->recipe, self->place) : NULL;
  const HlRect kept = crop != NULL ? hl_crop_get_rect (crop, canvas) : hl_rect_of_size (canvas);
  const HlBox box = { kept.x + (kept.width - canvas.width) / 2.0,
                      kept.y + (kept.height - canvas.height) / 2.0, kept.width, kept.height };

  return hl_framing_new (
      orient_size (self->orientation, self->input),
      rotation != NULL ? orient_angle (find_orientation (self->recipe, (guint) self->rotation),
                                       get_angle (rotation))
                       : 0,
      orient_aspect (self->orientation,
                     crop != NULL ? hl_crop_get_aspect (crop) : (HlAspect){ 0, 0 }),
      orient_box (self->orientation, box));
}

/* Moving it from the end keeps words such as "@2" true. */
static void
add_step (HlRecipe *recipe, const char *name, guint index)
{
  g_auto (HlStep) step = { 0 };

  hl_step_init (&step, hl_registry_find (name, NULL));
  hl_recipe_insert (recipe, G_MAXUINT, &step);
  hl_recipe_move (recipe, hl_recipe_get_length (recipe) - 1, index);
}

static void
set_rotation (HlStep *step, double angle)
{
  hl_step_set_number (step, (guint) hl_step_find_param (step, "angle"), angle);
  hl_step_set (step, "canvas", "same", NULL);
  /* Linear sampling would soften the whole photo. */
  if (angle != 0 && !is_set_to (step, "sampling", "nearest"))
    hl_step_set (step, "sampling", "cubic", NULL);
}

/* The recipe with the rotation set, and a crop at @place that is not yet. */
static HlRecipe *
straighten (const HlCropPlan *self, const HlFraming *framing, guint *place)
{
  HlRecipe *recipe = hl_recipe_copy (self->recipe);
  const double angle = orient_angle (self->orientation, framing->angle);
  int rotation = self->rotation;

  *place = self->place;
  if (angle != 0 && !rotates_first (self))
    {
      if (rotation < 0)
        add_step (recipe, ROTATION, *place);
      else
        hl_recipe_move (recipe, (guint) rotation, *place);
      rotation = (int) (*place)++;
    }
  if (rotation >= 0)
    set_rotation (hl_recipe_edit (recipe, (guint) rotation), angle);
  if (!self->has_crop)
    add_step (recipe, CROP, *place);
  return recipe;
}

static void
set_crop (const HlCropPlan *self, const HlFraming *framing, HlStep *step)
{
  const HlBox box = orient_box (invert (self->orientation), framing->frame);

  hl_crop_set (step, self->input, hl_box_round (box, self->input),
               orient_aspect (self->orientation, framing->aspect));
  step->enabled = TRUE;
}

HlRecipe *
hl_crop_plan_apply (const HlCropPlan *self, const HlFraming *framing)
{
  guint place;
  HlRecipe *recipe = straighten (self, framing, &place);
  HlStep *crop = hl_recipe_edit (recipe, place);

  set_crop (self, framing, crop);
  if (crop->type->is_neutral (crop, self->input) && hl_recipe_find_reader (recipe, place) < 0)
    hl_recipe_remove (recipe, place);
  return recipe;
}

HlRecipe *
hl_crop_plan_show (const HlCropPlan *self, const HlFraming *framing)
{
  guint place;
  HlRecipe *recipe = straighten (self, framing, &place);
  Orientation orientation;

  for (guint i = place; i < hl_recipe_get_length (recipe); i++)
    if (!get_orientation (hl_recipe_get (recipe, i), &orientation))
      hl_recipe_edit (recipe, i)->enabled = FALSE;
  return recipe;
}

HlSize
hl_crop_plan_measure (const HlCropPlan *self, const HlFraming *framing)
{
  g_auto (HlStep) crop = { 0 };

  hl_step_init (&crop, hl_registry_find (CROP, NULL));
  set_crop (self, framing, &crop);
  return orient_size (self->orientation, hl_step_get_size (&crop, self->input));
}
