/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/model/hl-word-memory.h"

#include "steps/kernel/hl-signature.h"

/* The words that one step is without. */
typedef struct
{
  char *path;
  const char *kernel; /* that the step ran afterwards; interned */
  GHashTable *words;  /* interned name → text */
  GHashTable *wishes; /* likewise: those that the code was not yet fit for when they were given */
} Lost;

struct _HlWordMemory
{
  GHashTable *steps; /* place in the recipe → Lost */
};

static void
free_lost (gpointer data)
{
  Lost *lost = data;

  g_free (lost->path);
  g_hash_table_unref (lost->words);
  g_hash_table_unref (lost->wishes);
  g_free (lost);
}

HlWordMemory *
hl_word_memory_new (void)
{
  HlWordMemory *self = g_new (HlWordMemory, 1);

  self->steps = g_hash_table_new_full (NULL, NULL, NULL, free_lost);
  return self;
}

void
hl_word_memory_free (HlWordMemory *self)
{
  g_hash_table_unref (self->steps);
  g_free (self);
}

static gboolean
is_given (const HlStep *step, const char *name)
{
  const int index = hl_step_find_param (step, name);

  return index >= 0 && hl_step_is_given (step, (guint) index);
}

/* A kernel whose name is being retyped is still the one at that place in the file. */
static void
follow_renaming (const HlStep *before, HlStep *step)
{
  const HlUserFile *old = hl_signature_of (before)->file;
  const GPtrArray *names = hl_signature_of (step)->file->kernel_names;
  guint place;

  if (is_given (before, HL_ENTRY_POINT) && !is_given (step, HL_ENTRY_POINT)
      && names->len == old->kernel_names->len
      && g_ptr_array_find (old->kernel_names, old->kernel_name, &place))
    hl_step_set (step, HL_ENTRY_POINT, names->pdata[place], NULL);
}

/* A word that was given in the meantime wins. */
static gboolean
give_back (gpointer name, gpointer text, gpointer step)
{
  return is_given (step, name) || hl_step_set (step, name, text, NULL);
}

static Lost *
ensure_lost (HlWordMemory *self, guint index)
{
  Lost *lost = g_hash_table_lookup (self->steps, GUINT_TO_POINTER (index));

  if (lost == NULL)
    {
      lost = g_new0 (Lost, 1);
      lost->words = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
      lost->wishes = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
      g_hash_table_insert (self->steps, GUINT_TO_POINTER (index), lost);
    }
  return lost;
}

static void
keep (GHashTable *words, const HlWord *word)
{
  g_hash_table_insert (words, (gpointer) g_intern_string (word->name), g_strdup (word->text));
}

/* These two kinds decide whether a text can be read at all. */
static gboolean
shapes_code (const char *name, const char *text)
{
  return g_str_equal (name, HL_ENTRY_POINT)
         || (strpbrk (name, G_CSET_a_2_z) == NULL && strstr (text, name) != NULL);
}

static gboolean
load_wishes (Lost *lost,
             HlStep *step,
             const GArray *given,
             const char *path,
             const char *text,
             GError **error)
{
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (HlWord));
  guint count;
  const HlParam *params = hl_step_get_params (step, &count);
  GHashTableIter iter;
  gpointer name, value;

  for (guint i = 0; i < given->len; i++)
    {
      const HlWord *word = &g_array_index (given, HlWord, i);

      if (shapes_code (word->name, text) && !g_hash_table_contains (lost->wishes, word->name)
          && (params[hl_step_find_param (step, word->name)].flags & HL_PARAM_DECLARES))
        g_array_append_vals (words, word, 1);
    }
  for (g_hash_table_iter_init (&iter, lost->wishes); g_hash_table_iter_next (&iter, &name, &value);)
    g_array_append_vals (words, &(HlWord){ name, value }, 1);
  return hl_step_load (step, path, text, (const HlWord *) words->data, words->len, error);
}

/* Only a fault in the code lets the wishes wait. */
static gboolean
give_text (Lost *lost,
           HlStep *step,
           const GArray *given,
           const char *path,
           const char *text,
           GError **error)
{
  g_autoptr (GError) failure = NULL;
  gboolean is_loaded =
      g_hash_table_size (lost->wishes) > 0 && load_wishes (lost, step, given, path, text, &failure);

  if (g_error_matches (failure, HL_ERROR, HL_ERROR_KERNEL))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  g_hash_table_remove_all (lost->wishes);
  return is_loaded || hl_step_set_file (step, path, text, error);
}

/* A kernel and the macros that it needs can only come back together. */
static void
give_back_kernel (const Lost *lost, HlStep *step, const char *path, const char *text)
{
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (HlWord));
  GHashTableIter iter;
  gpointer name, value;

  if (is_given (step, HL_ENTRY_POINT) || !g_hash_table_contains (lost->words, HL_ENTRY_POINT))
    return;
  for (g_hash_table_iter_init (&iter, lost->words); g_hash_table_iter_next (&iter, &name, &value);)
    if (shapes_code (name, text))
      g_array_append_vals (words, &(HlWord){ name, value }, 1);
  if (!hl_step_load (step, path, text, (const HlWord *) words->data, words->len, NULL))
    hl_step_set (step, HL_ENTRY_POINT, g_hash_table_lookup (lost->words, HL_ENTRY_POINT), NULL);
}

gboolean
hl_word_memory_set_file (HlWordMemory *self,
                         HlRecipe *recipe,
                         guint index,
                         const char *path,
                         const char *text,
                         GError **error)
{
  HlStep *step = hl_recipe_edit (recipe, index);
  g_autoptr (GArray) words = hl_step_list_words (step);
  Lost *lost = ensure_lost (self, index);
  g_auto (HlStep) before = { 0 };
  gboolean is_given_text;

  hl_step_init_copy (&before, step);
  is_given_text = give_text (lost, step, words, path, text, error);
  if (is_given_text)
    {
      for (guint i = 0; i < words->len; i++)
        keep (lost->words, &g_array_index (words, HlWord, i));
      /* Which other words there are depends on the kernel. */
      follow_renaming (&before, step);
      give_back_kernel (lost, step, path, text);
      g_hash_table_foreach_remove (lost->words, give_back, step);
    }
  g_free (lost->path);
  lost->path = g_strdup (hl_step_get_code (step)->path);
  lost->kernel = hl_step_get_title (step);
  return is_given_text;
}

gboolean
hl_word_memory_wish (HlWordMemory *self, guint index, const char *text, const HlWord *word)
{
  if (*word->text == '\0' || !shapes_code (word->name, text))
    return FALSE;
  keep (ensure_lost (self, index)->wishes, word);
  return TRUE;
}

static gboolean
is_gone (gpointer place, gpointer data, gpointer recipe)
{
  const Lost *lost = data;
  const guint index = GPOINTER_TO_UINT (place);
  const HlStep *step = index < hl_recipe_get_length (recipe) ? hl_recipe_get (recipe, index) : NULL;

  return step == NULL || lost->path == NULL || hl_step_get_code (step) == NULL
         || hl_step_get_title (step) != lost->kernel
         || !g_str_equal (hl_step_get_code (step)->path, lost->path);
}

void
hl_word_memory_follow (HlWordMemory *self, const HlRecipe *recipe)
{
  g_hash_table_foreach_remove (self->steps, is_gone, (gpointer) recipe);
}
