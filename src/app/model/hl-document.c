/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/model/hl-document.h"

#include "engine/hl-recipe-text.h"
#include "lab/photo/hl-look.h"
#include "lab/photo/hl-starting-steps.h"

#include <math.h>

#define TURN_STEP "rotate canvas=expand"
#define MAX_HISTORY 1000

typedef struct
{
  HlRecipe *recipe;
  gboolean turned; /* its last step is the quarter turn */
} State;

struct _HlDocument
{
  GObject parent_instance;

  HlImage *source;
  HlMetadata *metadata;
  const HlFormat *format;
  GFile *file;
  char *file_name;
  char *name;

  HlRecipe *starting; /* the steps that suit the picture */
  gboolean has_steps; /* some were given while it waited for its first picture */

  GArray *history; /* of State; never empty */
  guint now;
  gconstpointer gesture;

  HlRecipe *saved_recipe; /* NULL if the steps were restored, and so were never saved */
  char *saved_path;
  char *saved_stamp;

  gboolean can_undo, can_redo, modified;
};

enum
{
  PROP_CAN_UNDO = 1,
  PROP_CAN_REDO,
  PROP_MODIFIED,
  N_PROPS,
};

enum
{
  SOURCE_CHANGED,
  RECIPE_CHANGED,
  SAVED,
  N_SIGNALS,
};

static GParamSpec *properties[N_PROPS];
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (HlDocument, hl_document, G_TYPE_OBJECT)

static void
clear_state (gpointer state)
{
  hl_recipe_free (((State *) state)->recipe);
}

static State *
get_state (HlDocument *self)
{
  return &g_array_index (self->history, State, self->now);
}

static void
update_property (HlDocument *self, guint id, gboolean *field, gboolean value)
{
  if (*field == value)
    return;
  *field = value;
  g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
}

static void
announce (HlDocument *self, guint signal)
{
  update_property (self, PROP_CAN_UNDO, &self->can_undo, self->now > 0);
  update_property (self, PROP_CAN_REDO, &self->can_redo, self->now + 1 < self->history->len);
  update_property (self, PROP_MODIFIED, &self->modified, hl_document_is_modified (self));
  g_signal_emit (self, signals[signal], 0);
}

/* A built-in step's local size changes only its speed, so it is not saved. */
static HlRecipe *
copy_as_saved (const HlRecipe *recipe)
{
  HlRecipe *copy = hl_recipe_copy (recipe);

  hl_recipe_reset_transient (copy);
  return copy;
}

/* Takes @recipe over. */
static void
start_history (HlDocument *self, HlRecipe *recipe)
{
  State state = { recipe };

  g_array_set_size (self->history, 0);
  g_array_append_val (self->history, state);
  self->now = 0;
  self->gesture = NULL;
  g_clear_pointer (&self->saved_recipe, hl_recipe_free);
  self->saved_recipe = copy_as_saved (recipe);
}

/* Takes @state's recipe over. */
static void
commit (HlDocument *self, State state, gconstpointer gesture)
{
  self->has_steps |= self->source == NULL;
  if (hl_recipe_equal (state.recipe, get_state (self)->recipe))
    {
      clear_state (&state);
      return;
    }

  if (gesture != NULL && gesture == self->gesture)
    self->now--;
  g_array_set_size (self->history, self->now + 1);
  /* A drag that is back where it began leaves nothing to undo. */
  if (hl_recipe_equal (state.recipe, get_state (self)->recipe))
    {
      clear_state (&state);
      self->gesture = NULL;
    }
  else
    {
      g_array_append_val (self->history, state);
      self->now++;
      self->gesture = gesture;
    }

  if (self->history->len > MAX_HISTORY)
    {
      g_array_remove_index (self->history, 0);
      self->now--;
    }
  announce (self, RECIPE_CHANGED);
}

static gboolean
end_alike (const HlRecipe *a, const HlRecipe *b)
{
  g_auto (HlStep) last = { 0 };
  const HlStep *other;

  if (hl_recipe_get_length (a) == 0 || hl_recipe_get_length (b) == 0)
    return FALSE;
  hl_step_init_copy (&last, hl_recipe_get (a, hl_recipe_get_length (a) - 1));
  other = hl_recipe_get (b, hl_recipe_get_length (b) - 1);
  last.enabled = other->enabled;
  return hl_step_equal (&last, other);
}

/* Takes @recipe over. A quarter turn becomes an ordinary step once it is changed or moved. */
static void
commit_recipe (HlDocument *self, HlRecipe *recipe, gconstpointer gesture)
{
  const State *old = get_state (self);

  commit (self, (State){ recipe, old->turned && end_alike (recipe, old->recipe) }, gesture);
}

static guint
count_before_turn (HlDocument *self)
{
  const State *state = get_state (self);

  return hl_recipe_get_length (state->recipe) - (state->turned ? 1 : 0);
}

static HlRecipe *
copy_without_turn (HlDocument *self)
{
  HlRecipe *recipe = hl_recipe_copy (get_state (self)->recipe);

  if (get_state (self)->turned)
    hl_recipe_remove (recipe, count_before_turn (self));
  return recipe;
}

HlRecipe *
hl_document_copy_look (HlDocument *self)
{
  g_autoptr (HlRecipe) steps = copy_without_turn (self);

  return hl_look_carry (steps, self->starting);
}

gboolean
hl_document_has_starting_look (HlDocument *self)
{
  g_autoptr (HlRecipe) look = hl_document_copy_look (self);
  g_autoptr (HlRecipe) saved = copy_as_saved (look);

  return hl_recipe_equal (saved, self->starting);
}

HlRecipe *
hl_document_try_look (HlDocument *self, const HlRecipe *look)
{
  const State *state = get_state (self);
  g_autoptr (HlRecipe) steps = copy_without_turn (self);
  HlRecipe *recipe = hl_look_apply (look, steps);

  if (state->turned)
    hl_recipe_insert (recipe, G_MAXUINT, hl_recipe_get (state->recipe, count_before_turn (self)));
  return recipe;
}

static void
travel (HlDocument *self, guint to)
{
  self->now = to;
  self->gesture = NULL;
  announce (self, RECIPE_CHANGED);
}

static void
forget_picture (HlDocument *self)
{
  g_clear_pointer (&self->source, hl_image_unref);
  g_clear_pointer (&self->metadata, hl_metadata_unref);
  g_clear_object (&self->file);
  g_clear_pointer (&self->file_name, g_free);
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->saved_path, g_free);
  g_clear_pointer (&self->saved_stamp, g_free);
}

static void
hl_document_finalize (GObject *object)
{
  HlDocument *self = HL_DOCUMENT (object);

  forget_picture (self);
  hl_recipe_free (self->starting);
  g_array_unref (self->history);
  g_clear_pointer (&self->saved_recipe, hl_recipe_free);

  G_OBJECT_CLASS (hl_document_parent_class)->finalize (object);
}

static void
hl_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  HlDocument *self = HL_DOCUMENT (object);

  switch (id)
    {
    case PROP_CAN_UNDO:
      g_value_set_boolean (value, self->can_undo);
      break;
    case PROP_CAN_REDO:
      g_value_set_boolean (value, self->can_redo);
      break;
    case PROP_MODIFIED:
      g_value_set_boolean (value, self->modified);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
hl_document_class_init (HlDocumentClass *klass)
{
  static const char *const names[N_SIGNALS] = { "source-changed", "recipe-changed", "saved" };
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = hl_document_finalize;
  object_class->get_property = hl_document_get_property;

  properties[PROP_CAN_UNDO] = g_param_spec_boolean ("can-undo", NULL, NULL, FALSE, flags);
  properties[PROP_CAN_REDO] = g_param_spec_boolean ("can-redo", NULL, NULL, FALSE, flags);
  properties[PROP_MODIFIED] = g_param_spec_boolean ("modified", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], HL_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
hl_document_init (HlDocument *self)
{
  self->history = g_array_new (FALSE, FALSE, sizeof (State));
  g_array_set_clear_func (self->history, clear_state);
  self->starting = hl_starting_steps_for_course ();
  start_history (self, hl_recipe_copy (self->starting));
}

HlDocument *
hl_document_new (void)
{
  return g_object_new (HL_TYPE_DOCUMENT, NULL);
}

void
hl_document_open (HlDocument *self, const HlPicture *picture, GFile *file, const char *name)
{
  g_autoptr (HlRecipe) before = hl_recipe_copy (get_state (self)->recipe);
  g_autoptr (HlRecipe) look = hl_document_copy_look (self);
  const gboolean is_first = self->source == NULL;
  const gboolean starts_afresh = is_first ? !self->has_steps : hl_document_has_starting_look (self);

  hl_recipe_free (self->starting);
  self->starting = hl_starting_steps_new (picture);
  /* The first picture gets given steps as they are. Restored ones must still count as unsaved. */
  if (starts_afresh)
    start_history (self, hl_recipe_copy (self->starting));
  else if (!is_first)
    start_history (self, hl_look_carry (look, self->starting));
  else if (self->saved_recipe != NULL)
    start_history (self, hl_recipe_copy (before));

  forget_picture (self);
  self->source = hl_image_ref (picture->image);
  self->metadata = hl_metadata_ref (picture->metadata);
  self->format = picture->format;
  g_set_object (&self->file, file);
  self->file_name = g_strdup (name);
  self->name = g_filename_display_name (name);

  announce (self, SOURCE_CHANGED);
  if (!hl_recipe_equal (before, get_state (self)->recipe))
    announce (self, RECIPE_CHANGED);
}

void
hl_document_restore (HlDocument *self, const HlRecipe *recipe, gboolean turned)
{
  start_history (self, hl_recipe_copy (recipe));
  self->has_steps = TRUE;
  get_state (self)->turned = turned && hl_recipe_get_length (recipe) > 0;
  g_clear_pointer (&self->saved_recipe, hl_recipe_free);
  announce (self, RECIPE_CHANGED);
}

HlImage *
hl_document_get_source (HlDocument *self)
{
  return self->source;
}

HlMetadata *
hl_document_get_metadata (HlDocument *self)
{
  return self->metadata;
}

const HlFormat *
hl_document_get_format (HlDocument *self)
{
  return self->format;
}

gboolean
hl_document_is_photo (HlDocument *self)
{
  return hl_picture_is_photo (&(HlPicture){ .image = self->source, .format = self->format });
}

GFile *
hl_document_get_file (HlDocument *self)
{
  return self->file;
}

const char *
hl_document_get_path (HlDocument *self)
{
  return self->file != NULL ? g_file_peek_path (self->file) : NULL;
}

const char *
hl_document_get_name (HlDocument *self)
{
  return self->name;
}

char *
hl_document_derive_name (HlDocument *self, const char *suffix, const char *extension)
{
  return hl_format_derive_name (self->file_name, suffix, extension);
}

const HlRecipe *
hl_document_get_recipe (HlDocument *self)
{
  return get_state (self)->recipe;
}

void
hl_document_set_recipe (HlDocument *self, const HlRecipe *recipe, gconstpointer gesture)
{
  commit_recipe (self, hl_recipe_copy (recipe), gesture);
}

void
hl_document_set_step (HlDocument *self, guint index, const HlStep *step, gconstpointer gesture)
{
  HlRecipe *recipe = hl_recipe_copy (get_state (self)->recipe);

  hl_step_clear (hl_recipe_edit (recipe, index));
  hl_step_init_copy (hl_recipe_edit (recipe, index), step);
  commit_recipe (self, recipe, gesture);
}

void
hl_document_end_gesture (HlDocument *self)
{
  self->gesture = NULL;
}

void
hl_document_suggest (HlDocument *self, guint index, HlStep *step)
{
  HlStageId before = { (int) MIN (index, count_before_turn (self)) - 1, G_MAXUINT };
  HlSize input;

  for (guint i = 0; i < hl_recipe_get_length (self->starting); i++)
    {
      const HlStep *starting = hl_recipe_get (self->starting, i);
      guint count;
      const HlParam *params = hl_step_get_params (starting, &count);

      for (guint j = 0; starting->type == step->type && j < count; j++)
        if (hl_param_is_scalar (&params[j]) && !hl_step_is_default (starting, j))
          hl_step_set_number (step, j, hl_step_get_number (starting, j));
    }
  if (step->type->suggest != NULL && self->source != NULL
      && hl_recipe_get_size (get_state (self)->recipe, before, hl_image_get_size (self->source),
                             &input, NULL))
    step->type->suggest (step, input);
}

guint
hl_document_add_step (HlDocument *self, const HlStep *step)
{
  HlRecipe *recipe = hl_recipe_copy (get_state (self)->recipe);
  guint index = count_before_turn (self);

  hl_recipe_insert (recipe, index, step);
  commit_recipe (self, recipe, NULL);
  return index;
}

void
hl_document_add_own_step (HlDocument *self, const HlStep *step)
{
  g_autoptr (HlRecipe) steps = copy_without_turn (self);
  HlRecipe *recipe = hl_recipe_copy (get_state (self)->recipe);
  guint index = count_before_turn (self);

  if (hl_recipe_equal (steps, self->starting))
    while (index > 0)
      hl_recipe_remove (recipe, --index);
  hl_recipe_insert (recipe, index, step);
  commit_recipe (self, recipe, NULL);
}

void
hl_document_reset (HlDocument *self)
{
  commit (self, (State){ hl_recipe_copy (self->starting) }, NULL);
}

void
hl_document_turn (HlDocument *self, int quarters)
{
  g_autoptr (HlRecipe) turn = hl_recipe_from_text (TURN_STEP, -1, NULL, NULL);
  HlStep *step = hl_recipe_edit (turn, 0);
  int angle = hl_step_find_param (step, "angle");
  guint index = count_before_turn (self);
  const State *old = get_state (self);
  State state = { copy_without_turn (self) };

  if (old->turned && hl_recipe_get (old->recipe, index)->enabled)
    quarters += (int) lround (hl_step_get_number (hl_recipe_get (old->recipe, index), angle) / 90);
  quarters = (quarters % 4 + 4) % 4;
  hl_step_set_number (step, angle, quarters == 3 ? -90 : 90 * quarters);

  state.turned = quarters != 0;
  if (state.turned)
    hl_recipe_insert (state.recipe, index, step);
  commit (self, state, NULL);
}

gboolean
hl_document_is_turn (HlDocument *self, guint index)
{
  return get_state (self)->turned && index == count_before_turn (self);
}

void
hl_document_undo (HlDocument *self)
{
  if (self->can_undo)
    travel (self, self->now - 1);
}

void
hl_document_redo (HlDocument *self)
{
  if (self->can_redo)
    travel (self, self->now + 1);
}

gboolean
hl_document_has_unsaved_steps (HlDocument *self)
{
  g_autoptr (HlRecipe) recipe = copy_as_saved (get_state (self)->recipe);

  return self->saved_recipe == NULL
         || (self->source != NULL && !hl_recipe_equal (recipe, self->saved_recipe));
}

gboolean
hl_document_is_modified (HlDocument *self)
{
  gboolean on_no_disk = self->file == NULL && self->saved_path == NULL;

  return self->source != NULL && (on_no_disk || hl_document_has_unsaved_steps (self));
}

const char *
hl_document_get_saved_path (HlDocument *self)
{
  return self->saved_path;
}

const char *
hl_document_get_saved_stamp (HlDocument *self)
{
  return self->saved_stamp;
}

void
hl_document_mark_saved (HlDocument *self,
                        const char *path,
                        const char *stamp,
                        const HlRecipe *recipe)
{
  g_free (self->saved_path);
  self->saved_path = g_strdup (path);
  g_free (self->saved_stamp);
  self->saved_stamp = g_strdup (stamp);
  g_clear_pointer (&self->saved_recipe, hl_recipe_free);
  self->saved_recipe = copy_as_saved (recipe);
  announce (self, SAVED);
}
