/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/model/hl-kernels.h"

#include "app/model/hl-watch.h"
#include "app/model/hl-word-memory.h"
#include "cl/hl-program.h"
#include "engine/hl-recipe-text.h"
#include "steps/kernel/hl-kernel.h"
#include "steps/kernel/source/hl-spans.h"

#define MAX_WATCHED_HEADERS 64

typedef struct
{
  HlKernelFile *file;
  char *given; /* the last text that its steps were given */
  GError *problem;
} Entry;

struct _HlKernels
{
  GObject parent_instance;

  HlDocument *document;
  GHashTable *entries; /* by path */
  GHashTable *headers; /* path → HlWatch */
  HlWordMemory *memory;
  Entry *current;
  gboolean choosing; /* the user asked for a new file, so none is current */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (HlKernels, hl_kernels, G_TYPE_OBJECT)

static void
emit_changed (HlKernels *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
runs (const HlStep *step, const char *path)
{
  return hl_step_get_code (step) != NULL && g_str_equal (hl_step_get_code (step)->path, path);
}

static void
set_given (Entry *entry, const char *text)
{
  g_free (entry->given);
  entry->given = g_strdup (text);
}

/* Gives the entry's text to the steps of @recipe that run the file at @path. */
static void
give_text (Entry *entry, HlWordMemory *memory, HlRecipe *recipe, const char *path)
{
  g_autofree char *text = NULL;

  g_clear_error (&entry->problem);
  text = hl_kernel_file_get_bytes (entry->file, &entry->problem);
  for (guint i = 0; i < hl_recipe_get_length (recipe) && entry->problem == NULL; i++)
    if (runs (hl_recipe_get (recipe, i), path))
      {
        hl_word_memory_set_file (memory, recipe, i, hl_kernel_file_get_path (entry->file), text,
                                 &entry->problem);
        set_given (entry, hl_step_get_code (hl_recipe_get (recipe, i))->text);
      }
}

void
hl_kernels_use_file_text (HlKernels *self, HlKernelFile *file)
{
  const char *path = hl_kernel_file_get_path (file);
  g_autoptr (HlRecipe) recipe = hl_recipe_copy (hl_document_get_recipe (self->document));

  give_text (g_hash_table_lookup (self->entries, path), self->memory, recipe, path);
  hl_document_set_recipe (self->document, recipe, file);
  emit_changed (self);
}

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  g_object_unref (entry->file);
  g_free (entry->given);
  g_clear_error (&entry->problem);
  g_free (entry);
}

/* Takes @file over. */
static Entry *
add_entry (HlKernels *self, HlKernelFile *file, const char *given)
{
  Entry *entry = g_new0 (Entry, 1);

  entry->file = file;
  entry->given = g_strdup (given);
  g_signal_connect_object (file, "edited", G_CALLBACK (hl_kernels_use_file_text), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (file, "state-changed", G_CALLBACK (emit_changed), self,
                           G_CONNECT_SWAPPED);
  g_hash_table_insert (self->entries, g_strdup (hl_kernel_file_get_path (file)), entry);
  return entry;
}

static Entry *
ensure_entry (HlKernels *self, const char *path, const char *text)
{
  Entry *entry = g_hash_table_lookup (self->entries, path);

  return entry != NULL ? entry : add_entry (self, hl_kernel_file_new (path, text), text);
}

/* The first that runs @entry's file, or -1. */
static int
find_step (HlKernels *self, const Entry *entry)
{
  const HlRecipe *recipe = hl_document_get_recipe (self->document);

  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (runs (hl_recipe_get (recipe, i), hl_kernel_file_get_path (entry->file)))
      return (int) i;
  return -1;
}

int
hl_kernels_find_step (HlKernels *self)
{
  return self->current != NULL ? find_step (self, self->current) : -1;
}

/* The text of a step that an undo has taken back from @entry's, or NULL. */
static const char *
get_undone_text (HlKernels *self, const Entry *entry)
{
  const HlRecipe *recipe = hl_document_get_recipe (self->document);

  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    {
      const HlStep *step = hl_recipe_get (recipe, i);

      if (runs (step, hl_kernel_file_get_path (entry->file))
          && !g_str_equal (hl_step_get_code (step)->text, entry->given))
        return hl_step_get_code (step)->text;
    }
  return NULL;
}

gboolean
hl_kernels_is_undone (HlKernels *self)
{
  return self->current != NULL && get_undone_text (self, self->current) != NULL;
}

HlKernelFile *
hl_kernels_find_undone (HlKernels *self)
{
  g_autoptr (GList) entries = g_hash_table_get_values (self->entries);

  for (const GList *link = entries; link != NULL; link = link->next)
    if (get_undone_text (self, link->data) != NULL)
      return ((Entry *) link->data)->file;
  return NULL;
}

void
hl_kernels_use_step_text (HlKernels *self, HlKernelFile *file)
{
  const char *text =
      get_undone_text (self, g_hash_table_lookup (self->entries, hl_kernel_file_get_path (file)));

  if (text != NULL)
    hl_kernel_file_set_bytes (file, text);
}

/* A step whose code comes out the same stays as it is. */
static void
on_header_changed (HlKernels *self)
{
  g_autoptr (GList) entries = g_hash_table_get_values (self->entries);

  for (const GList *link = entries; link != NULL; link = link->next)
    if (find_step (self, link->data) >= 0 && get_undone_text (self, link->data) == NULL)
      hl_kernels_use_file_text (self, ((Entry *) link->data)->file);
}

static void
watch_headers (HlKernels *self, const HlStep *step)
{
  const GPtrArray *paths = hl_kernel_get_headers (step);

  for (guint i = 0; i < paths->len && g_hash_table_size (self->headers) < MAX_WATCHED_HEADERS; i++)
    if (!g_hash_table_contains (self->headers, paths->pdata[i]))
      {
        HlWatch *watch = hl_watch_new_for_file (paths->pdata[i]);

        g_signal_connect_object (watch, "changed", G_CALLBACK (on_header_changed), self,
                                 G_CONNECT_SWAPPED);
        g_hash_table_insert (self->headers, g_strdup (paths->pdata[i]), watch);
      }
}

static void
on_recipe_changed (HlKernels *self)
{
  const HlRecipe *recipe = hl_document_get_recipe (self->document);
  Entry *last = NULL;

  hl_word_memory_follow (self->memory, recipe);
  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    {
      const HlStepFile *code = hl_step_get_code (hl_recipe_get (recipe, i));

      if (code == NULL)
        continue;
      last = ensure_entry (self, code->path, code->text);
      watch_headers (self, hl_recipe_get (recipe, i));
    }
  if (!self->choosing && hl_kernels_find_step (self) < 0)
    self->current = last;
  emit_changed (self);
}

/* Refuses the same files as a recipe does, except for faults in the code, which the editor can
 * mend. */
static char *
read_kernel (const char *path, GError **error)
{
  g_autofree char *setting = g_strconcat ("file=", path, NULL);
  g_autoptr (GError) refusal = NULL;
  g_autoptr (HlRecipe) recipe =
      hl_recipe_from_words ((const char *[]){ hl_step_kernel.name, setting, NULL }, &refusal);
  char *text = NULL;

  if (recipe != NULL || g_error_matches (refusal, HL_ERROR, HL_ERROR_KERNEL))
    g_file_get_contents (path, &text, NULL, error);
  else
    g_propagate_error (error, g_steal_pointer (&refusal));
  return text;
}

gboolean
hl_kernels_add (HlKernels *self, const char *path, GError **error)
{
  g_auto (HlStep) step = { 0 };
  g_autofree char *stand_in = hl_program_get_source ("user/stand-in.cl");
  g_autofree char *text = NULL;
  Entry *entry = g_hash_table_lookup (self->entries, path);

  if (!hl_recipe_check_length (hl_recipe_get_length (hl_document_get_recipe (self->document)) + 1,
                               error))
    return FALSE;
  if (entry != NULL)
    text = hl_kernel_file_get_bytes (entry->file, error);
  else
    text = read_kernel (path, error);
  if (text == NULL)
    return FALSE;

  entry = ensure_entry (self, path, text);
  g_clear_error (&entry->problem);
  hl_step_init (&step, &hl_step_kernel);
  if (!hl_step_set_file (&step, path, text, &entry->problem)
      && !hl_step_set_file (&step, path, stand_in, error))
    return FALSE;
  set_given (entry, hl_step_get_code (&step)->text);
  hl_document_add_own_step (self->document, &step);
  hl_kernels_set_current (self, path);
  return TRUE;
}

gboolean
hl_kernels_save_as (HlKernels *self,
                    const char *path,
                    HlBackup backup,
                    GStrvBuilder *remarks,
                    GError **error)
{
  g_autoptr (HlRecipe) recipe = hl_recipe_copy (hl_document_get_recipe (self->document));
  g_autofree char *old_path = g_strdup (hl_kernel_file_get_path (self->current->file));
  g_autofree char *text = NULL;
  g_autoptr (HlKernelFile) old_file = g_object_ref (self->current->file);
  g_autofree char *last_good = g_strdup (self->current->given);

  if (g_str_equal (path, old_path) || hl_file_is_same (path, old_path))
    return hl_kernel_file_save (old_file, remarks, error);
  text = hl_kernel_file_get_bytes (old_file, error);
  if (text == NULL || !hl_file_write (path, text, strlen (text), backup, remarks, error))
    return FALSE;

  self->current = NULL;
  g_hash_table_remove (self->entries, path);
  self->current = ensure_entry (self, path, text);
  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (runs (hl_recipe_get (recipe, i), old_path)
        && !hl_step_set_file (hl_recipe_edit (recipe, i), path, last_good, error))
      return FALSE;
  give_text (self->current, self->memory, recipe, path);
  hl_document_set_recipe (self->document, recipe, NULL);
  hl_kernel_file_reload (old_file);
  return TRUE;
}

void
hl_kernels_carry_edits (HlKernels *self, HlRecipe *recipe)
{
  GHashTableIter iter;
  gpointer path, entry;

  for (g_hash_table_iter_init (&iter, self->entries);
       g_hash_table_iter_next (&iter, &path, &entry);)
    give_text (entry, self->memory, recipe, path);
}

HlKernelFile *
hl_kernels_find_unsaved (HlKernels *self, gboolean in_steps)
{
  g_autoptr (GList) entries = g_hash_table_get_values (self->entries);

  for (const GList *link = entries; link != NULL; link = link->next)
    {
      HlKernelFile *file = ((Entry *) link->data)->file;

      hl_kernel_file_settle (file);
      if (hl_kernel_file_is_unsaved (file) && (!in_steps || find_step (self, link->data) >= 0))
        return file;
    }
  return NULL;
}

GVariant *
hl_kernels_get_edits (HlKernels *self)
{
  g_autoptr (GList) entries = g_hash_table_get_values (self->entries);
  GVariantBuilder all;

  g_variant_builder_init (&all, G_VARIANT_TYPE (HL_KERNELS_EDITS_TYPE));
  for (const GList *link = entries; link != NULL; link = link->next)
    {
      GVariant *edits = hl_kernel_file_get_edits (((Entry *) link->data)->file);

      if (edits != NULL)
        g_variant_builder_add_value (&all, edits);
    }
  return g_variant_builder_end (&all);
}

void
hl_kernels_restore_edits (HlKernels *self, GVariant *all)
{
  g_autoptr (GList) entries = NULL;

  self->current = NULL;
  for (gsize i = 0; i < g_variant_n_children (all); i++)
    {
      g_autoptr (GVariant) edits = g_variant_get_child_value (all, i);

      add_entry (self, hl_kernel_file_new_from_edits (edits), "");
    }
  on_recipe_changed (self);

  /* The files may have changed while no window was watching them. */
  entries = g_hash_table_get_values (self->entries);
  for (const GList *link = entries; link != NULL; link = link->next)
    hl_kernel_file_settle (((Entry *) link->data)->file);
}

HlKernelFile *
hl_kernels_get_current (HlKernels *self)
{
  return self->current != NULL ? self->current->file : NULL;
}

void
hl_kernels_set_current (HlKernels *self, const char *path)
{
  self->current = path != NULL ? g_hash_table_lookup (self->entries, path) : NULL;
  self->choosing = self->current == NULL;
  emit_changed (self);
}

const GError *
hl_kernels_get_problem (HlKernels *self)
{
  return self->current != NULL ? self->current->problem : NULL;
}

static const HlStep *
get_step (HlKernels *self, guint index)
{
  return hl_recipe_get (hl_document_get_recipe (self->document), index);
}

static Entry *
get_entry (HlKernels *self, guint index)
{
  const HlStepFile *code = hl_step_get_code (get_step (self, index));

  return ensure_entry (self, code->path, code->text);
}

const GError *
hl_kernels_get_step_problem (HlKernels *self, guint index)
{
  return get_entry (self, index)->problem;
}

GStrv
hl_kernels_list_entry_points (HlKernels *self, guint index)
{
  const Entry *entry = get_entry (self, index);
  const GPtrArray *names = hl_kernel_get_entry_points (get_step (self, index));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *text =
      entry->problem != NULL ? hl_kernel_file_get_bytes (entry->file, NULL) : NULL;
  g_autoptr (GArray) spans = text != NULL ? hl_spans_find_kernels (text) : NULL;

  for (guint i = 0; i < (spans != NULL ? spans->len : names->len); i++)
    g_strv_builder_add (builder, spans != NULL ? g_array_index (spans, HlKernelSpan, i).kernel
                                               : names->pdata[i]);
  return g_strv_builder_end (builder);
}

/* A file may need a macro or two before it can be read, or before another of its kernels can. */
static gboolean
wish_for_word (HlKernels *self, guint index, const HlWord *word)
{
  HlKernelFile *file = get_entry (self, index)->file;
  g_autofree char *text = hl_kernel_file_get_bytes (file, NULL);

  if (text == NULL || !hl_word_memory_wish (self->memory, index, text, word))
    return FALSE;
  hl_document_end_gesture (self->document);
  hl_kernels_use_file_text (self, file);
  hl_document_end_gesture (self->document);
  return TRUE;
}

gboolean
hl_kernels_set_word (HlKernels *self,
                     guint index,
                     const char *name,
                     const char *text,
                     GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_auto (HlStep) step = { 0 };

  hl_step_init_copy (&step, get_step (self, index));
  /* A step that is at fault already may need several words to be mended. */
  if (hl_step_set (&step, name, text, &failure) && step.type->check (get_step (self, index), NULL))
    step.type->check (&step, &failure);
  if ((get_entry (self, index)->problem != NULL
       || g_error_matches (failure, HL_ERROR, HL_ERROR_KERNEL))
      && wish_for_word (self, index, &(HlWord){ name, text }))
    return TRUE;
  if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  hl_document_set_step (self->document, index, &step, NULL);
  return TRUE;
}

static void
hl_kernels_finalize (GObject *object)
{
  HlKernels *self = HL_KERNELS (object);

  g_hash_table_unref (self->entries);
  g_hash_table_unref (self->headers);
  hl_word_memory_free (self->memory);
  g_object_unref (self->document);
  G_OBJECT_CLASS (hl_kernels_parent_class)->finalize (object);
}

static void
hl_kernels_class_init (HlKernelsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_kernels_finalize;
  changed_signal = g_signal_new ("changed", HL_TYPE_KERNELS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
hl_kernels_init (HlKernels *self)
{
  self->entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_entry);
  self->headers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->memory = hl_word_memory_new ();
}

HlKernels *
hl_kernels_new (HlDocument *document)
{
  HlKernels *self = g_object_new (HL_TYPE_KERNELS, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "recipe-changed", G_CALLBACK (on_recipe_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
