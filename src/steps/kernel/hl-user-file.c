/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-user-file.h"

#include "cl/hl-program.h"
#include "core/hl-text.h"
#include "steps/kernel/cuda/hl-cuda.h"
#include "steps/kernel/hl-words.h"
#include "steps/kernel/source/hl-guard.h"

#include <glib/gi18n-lib.h>

#define MODE_SUFFIX "__mode"

/* Without the first, NVIDIA's compiler leaves a misspelt function to its linker, which knows no
 * lines. It also wants to be asked for doubles. */
#define PREAMBLE                                                                                   \
  "#pragma clang diagnostic error \"-Wimplicit-function-declaration\"\n"                           \
  "#define halation_mul24(a, b) ((a) * (b))\n#define halation_mad24(a, b, c) ((a) * (b) + (c))\n"  \
  "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif"

void
hl_user_file_free (HlUserFile *self)
{
  g_clear_pointer (&self->guarded, hl_listing_free);
  g_clear_pointer (&self->plain, hl_listing_free);
  g_clear_pointer (&self->flow, hl_flow_free);
  g_clear_pointer (&self->syntax, hl_syntax_free);
  g_clear_pointer (&self->unit, hl_unit_free);
  g_ptr_array_unref (self->kernel_names);
  g_ptr_array_unref (self->overridden);
  g_hash_table_unref (self->hints);
  g_free (self);
}

/* The translation of CUDA adds an underscore to a name that OpenCL has taken, and gives a texture a
 * second argument for its mode. */
const char *
hl_user_file_name_argument (const HlUserFile *self, const HlSymbol *parameter)
{
  g_autoptr (GString) name = g_string_new (parameter->name->text);
  const gboolean is_cuda = self->unit->language == HL_LANGUAGE_CUDA;
  const gboolean is_mode = is_cuda && g_str_has_suffix (name->str, MODE_SUFFIX);

  if (is_mode)
    g_string_truncate (name, name->len - strlen (MODE_SUFFIX));
  if (is_cuda && g_str_has_suffix (name->str, "_")
      && !g_hash_table_contains (self->unit->words, name->str))
    g_string_truncate (name, name->len - 1);
  return g_intern_string (g_string_append (name, is_mode ? "-mode" : "")->str);
}

/* The exact letter case wins, then any. */
static const char *
find_name (const char *wanted, const char *const *names, guint count)
{
  const char *found = NULL;

  for (guint i = 0; i < count; i++)
    if (g_str_equal (names[i], wanted)
        || (found == NULL && g_ascii_strcasecmp (names[i], wanted) == 0))
      found = names[i];
  return found;
}

static gboolean
fail_without_kernel (const HlUserFile *self, const char *entry_point, GError **error)
{
  const HlPlace top = { self->name, 1, 1 };
  g_autoptr (GString) names = g_string_new (NULL);

  if (self->syntax->broken_kernel != NULL)
    return hl_place_fail (error, self->syntax->broken_kernel->place,
                          _ ("A kernel begins “kernel void”, its name, and its arguments in "
                             "parentheses with commas between them"));
  if (self->kernel_names->len == 0)
    return hl_place_fail (
        error, top,
        _ ("There is no kernel in this file. One begins “kernel void”, or in CUDA "
           "“__global__ void”."));
  for (guint i = 0; i < self->kernel_names->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            (const char *) self->kernel_names->pdata[i]);
  return hl_fail (error, HL_ERROR_USAGE, _ ("“%s” has no kernel “%s”, but these: %s"), self->name,
                  entry_point, names->str);
}

static gboolean
choose_kernel (HlUserFile *self, const char *entry_point, GError **error)
{
  const GPtrArray *symbols = self->syntax->symbols;
  const gboolean is_cuda = self->unit->language == HL_LANGUAGE_CUDA;
  const HlToken *broken = self->syntax->broken_kernel;

  for (guint i = 0; i < symbols->len && !is_cuda; i++)
    if (((const HlSymbol *) symbols->pdata[i])->is_kernel
        && ((const HlSymbol *) symbols->pdata[i])->body != NULL)
      g_ptr_array_add (self->kernel_names,
                       (gpointer) ((const HlSymbol *) symbols->pdata[i])->name->text);
  for (guint i = 0; i < self->kernel_names->len; i++)
    self->kernel_names->pdata[i] = (gpointer) g_intern_string (self->kernel_names->pdata[i]);
  if (entry_point != NULL)
    self->kernel_name = find_name (entry_point, (const char *const *) self->kernel_names->pdata,
                                   self->kernel_names->len);
  else if (self->kernel_names->len > 0)
    self->kernel_name = self->kernel_names->pdata[0];

  /* A translation holds one kernel, perhaps under another name. */
  for (guint i = 0; i < symbols->len && self->kernel == NULL && self->kernel_name != NULL; i++)
    {
      const HlSymbol *symbol = symbols->pdata[i];

      if (symbol->is_kernel && symbol->body != NULL
          && (is_cuda || hl_token_equals (symbol->name, self->kernel_name)))
        self->kernel = symbol;
    }
  if (self->kernel == NULL
      || (entry_point == NULL && broken != NULL && broken < self->kernel->name))
    return fail_without_kernel (self, entry_point, error);
  if (self->kernel->parameters->len > HL_MAX_REGIONS)
    return hl_place_fail (error, self->kernel->name->place,
                          _ ("A kernel takes at most %d arguments"), HL_MAX_REGIONS);
  for (guint i = 0; i < self->kernel->parameters->len; i++)
    {
      const HlSymbol *parameter = self->kernel->parameters->pdata[i];

      if (parameter->name == NULL)
        return hl_place_fail (error, parameter->first->place,
                              _ ("This argument needs a type and a name"));
    }
  return TRUE;
}

/* Books pass the work-item functions' results to mul24 and mad24, which is ambiguous where size_t
 * has 64 bits. */
static void
widen_products_of_ids (HlUnit *unit)
{
  HlToken *tokens = (HlToken *) unit->tokens->data;

  /* As in `mad24 ( get_group_id ( 1 ) , get_num_groups`. */
  for (guint i = 0; i + 7 < unit->tokens->len; i++)
    if (g_str_has_prefix (tokens[i + 2].text, "get_")
        && g_str_has_prefix (tokens[i + 7].text, "get_")
        && hl_token_is_among (&tokens[i], "mul24 mad24"))
      tokens[i].text = hl_token_equals (&tokens[i], "mul24") ? "halation_mul24" : "halation_mad24";
}

static HlUserFile *
parse (const HlStepFile *file, const char *entry_point, GHashTable *macros, GError **error)
{
  g_autofree char *name = g_filename_display_basename (file->path);
  g_autoptr (HlUserFile) self = g_new (HlUserFile, 1);

  *self = (HlUserFile){
    .name = g_intern_string (name),
    .kernel_names = g_ptr_array_new (),
    .hints = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .overridden = g_ptr_array_new (),
  };
  if (g_str_has_prefix (file->text, "\xff\xfe") || g_str_has_prefix (file->text, "\xfe\xff"))
    {
      hl_place_fail (error, (HlPlace){ self->name, 1, 1 },
                     _ ("This file is in UTF-16. Save it as UTF-8."));
      return NULL;
    }
  if ((self->unit = hl_unit_new (file->path, file->text, macros, error)) == NULL
      || (self->unit->language == HL_LANGUAGE_CUDA
          && !hl_cuda_translate (self->unit, entry_point, self->kernel_names, self->hints, error)))
    return NULL;
  widen_products_of_ids (self->unit);
  self->syntax = hl_syntax_new ((const HlToken *) self->unit->tokens->data);
  if (self->syntax->is_too_deep)
    {
      hl_place_fail (error, (HlPlace){ self->name, 1, 1 }, _ ("The code is nested too deeply"));
      return NULL;
    }
  return choose_kernel (self, entry_point, error) ? g_steal_pointer (&self) : NULL;
}

static gboolean
is_argument (const HlUserFile *self, const char *name)
{
  for (guint i = 0; i < self->kernel->parameters->len; i++)
    if (hl_text_same_name (name,
                           hl_user_file_name_argument (self, self->kernel->parameters->pdata[i])))
      return TRUE;
  return FALSE;
}

/* Only a constant may be set, and nothing else that the code declares. */
static const HlSymbol *
find_symbol (const HlUserFile *self, const char *name)
{
  const HlSymbol *found = NULL;

  for (guint i = 0; i < self->syntax->symbols->len; i++)
    {
      const HlSymbol *symbol = self->syntax->symbols->pdata[i];

      if (symbol->name != NULL && hl_token_equals (symbol->name, name)
          && (found == NULL || symbol->is_file_scope))
        found = symbol;
    }
  return found;
}

static gboolean
is_settable_constant (const HlSymbol *symbol)
{
  return symbol->is_file_scope && symbol->value != NULL && symbol->type.kind == HL_TYPE_NUMBER;
}

/* The name of the macro or constant that @word sets, interned and spelt as in the file; or NULL.
 * @self is NULL if the file makes no sense without a macro. Then only words in capitals count. */
static const char *
resolve_word (const HlUserFile *self, const HlStepFile *file, const HlWord *word)
{
  g_autofree const char **mentioned = NULL;
  const HlSymbol *symbol;
  const char *name;
  guint count;

  if (strchr (word->name, '-') != NULL || *word->text == '\0' || *word->text == '@')
    return NULL;
  if (self == NULL)
    return strpbrk (word->name, G_CSET_a_2_z) == NULL && strstr (file->text, word->name) != NULL
               ? g_intern_string (word->name)
               : NULL;
  if (is_argument (self, word->name) && !g_hash_table_contains (self->unit->constants, word->name))
    return NULL;
  mentioned = (const char **) g_hash_table_get_keys_as_array (self->unit->words, &count);
  name = find_name (word->name, mentioned, count);
  symbol = name != NULL ? find_symbol (self, name) : NULL;
  return symbol == NULL || is_settable_constant (symbol) ? g_intern_string (name) : NULL;
}

/* How many numbers a constant of this type holds. An array without a length takes any count. */
static double
count_room (const HlType *type)
{
  if (type->shape[0] == '\0')
    return type->width;
  return type->lengths[0] > 0
             ? (double) type->lengths[0] * (double) MAX (type->lengths[1], 1) * type->width
             : G_MAXDOUBLE;
}

/* The C for a constant's first value. */
static char *
write_value (const HlSymbol *constant, const char *text, GError **error)
{
  const gboolean is_array = constant->type.shape[0] != '\0';
  g_autoptr (GString) value = g_string_new (NULL);
  g_autoptr (GArray) numbers = NULL;
  HlTable table;

  if (!hl_words_read_table (constant->name->text, text, &table, error))
    return NULL;
  numbers = table.numbers;
  if (!is_array)
    g_string_append_printf (value, "(%s%.0u) ", hl_scalar_get_name (constant->type.scalar),
                            constant->type.width > 1 ? constant->type.width : 0);
  for (guint i = 0; i < numbers->len; i++)
    {
      const double number = g_array_index (numbers, double, i);
      g_autofree char *digits = hl_text_format_number (number);

      if (!hl_scalar_holds (constant->type.scalar, number) || i >= count_room (&constant->type))
        {
          hl_fail (error, HL_ERROR_USAGE, _ ("“%s” does not fit into %s"), text,
                   constant->name->text);
          return NULL;
        }
      g_string_append_printf (value, "%s(%s) %s",
                              i > 0      ? ", "
                              : is_array ? "{ "
                                         : "(",
                              hl_scalar_get_name (constant->type.scalar), digits);
    }
  return g_strconcat (value->str, is_array ? " }" : ")", NULL);
}

/* @values maps the first token of a constant's value to the text that takes its place. */
static HlListing *
write_listing (const HlUserFile *self, GHashTable *values)
{
  g_autofree char *prelude = self->unit->language == HL_LANGUAGE_CUDA
                                 ? hl_program_get_source ("user/cuda.cl")
                                 : g_strdup ("");
  g_autoptr (GHashTable) kernel_heads = g_hash_table_new (NULL, NULL);
  HlListing *listing = hl_listing_new ();
  const HlToken *token = (const HlToken *) self->unit->tokens->data, *head_end = token;

  for (guint i = 0; i < self->syntax->symbols->len; i++)
    if (((const HlSymbol *) self->syntax->symbols->pdata[i])->is_kernel)
      g_hash_table_add (kernel_heads,
                        (gpointer) ((const HlSymbol *) self->syntax->symbols->pdata[i])->opening);
  listing->is_from_cuda = self->unit->language == HL_LANGUAGE_CUDA;
  hl_listing_add_text (listing, PREAMBLE);
  hl_listing_add_text (listing, prelude);
  for (; token->kind != HL_TOKEN_KIND_END; token++)
    {
      const char *value = g_hash_table_lookup (values, token);

      if (g_hash_table_contains (kernel_heads, token))
        head_end = hl_token_find_closing (token);
      hl_listing_add_line (listing,
                           value != NULL      ? value
                           : token < head_end ? hl_guard_spell_parameter (token)
                                              : token->text,
                           token->place);
    }
  return listing;
}

static gboolean
write_listings (HlUserFile *self, GHashTable *constants, GError **error)
{
  g_autoptr (GHashTable) values = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autofree char *guard = hl_guard_write (self->flow);
  GHashTableIter iter;
  gpointer name, text;

  for (g_hash_table_iter_init (&iter, constants); g_hash_table_iter_next (&iter, &name, &text);)
    {
      const HlSymbol *constant = find_symbol (self, name);
      char *value;

      if (constant == NULL || !is_settable_constant (constant))
        continue;
      if ((value = write_value (constant, text, error)) == NULL)
        return FALSE;
      for (const HlToken *token = constant->value->first; token < constant->value->end; token++)
        g_hash_table_insert (values, (gpointer) token,
                             token == constant->value->first ? value : g_strdup (""));
    }
  self->plain = write_listing (self, values);
  if (guard != NULL)
    {
      self->guarded = write_listing (self, values);
      hl_listing_add_text (self->guarded, guard);
    }
  return TRUE;
}

HlUserFile *
hl_user_file_new (const HlStepFile *file, const HlWord *words, guint n_words, GError **error)
{
  g_autoptr (GHashTable) macros = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) constants = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) overridden = g_ptr_array_new ();
  g_autoptr (HlUserFile) self = NULL;
  g_autoptr (GError) failure = NULL;
  const char *entry_point = NULL;

  for (guint i = 0; i < n_words; i++)
    if (hl_text_same_name (words[i].name, HL_ENTRY_POINT))
      entry_point = *words[i].text != '\0' ? words[i].text : NULL;

  /* Only the file tells an argument from a macro, so with macros it is read twice. */
  self = parse (file, entry_point, NULL, &failure);
  for (guint i = 0; i < n_words; i++)
    {
      const char *name = resolve_word (self, file, &words[i]);

      if (name != NULL
          && g_hash_table_insert (self != NULL && find_symbol (self, name) != NULL ? constants
                                                                                   : macros,
                                  (gpointer) name, (gpointer) words[i].text))
        g_ptr_array_add (overridden, (gpointer) name);
    }
  if (g_hash_table_size (macros) > 0)
    {
      g_clear_pointer (&self, hl_user_file_free);
      g_clear_error (&failure);
      self = parse (file, entry_point, macros, &failure);
    }
  if (self == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }
  g_ptr_array_extend (self->overridden, overridden, NULL, NULL);
  self->flow = hl_flow_new (self->syntax, self->kernel);
  hl_usage_find (&self->usage, self->flow);
  return write_listings (self, constants, error) ? g_steal_pointer (&self) : NULL;
}
