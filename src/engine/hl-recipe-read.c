/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/hl-text.h"
#include "engine/hl-recipe-text.h"
#include "steps/hl-registry.h"

#include <glib/gi18n-lib.h>

#define MAX_RECIPE_MEBIBYTES 1
#define NO_BREAK_SPACE "\xc2\xa0"

typedef struct
{
  char *name;
  char *value; /* NULL for a word that starts a step */
  guint line;  /* 0 on a command line */
} Word;

static void
clear_word (gpointer data)
{
  g_free (((Word *) data)->name);
  g_free (((Word *) data)->value);
}

static GArray *
new_words (void)
{
  GArray *words = g_array_new (FALSE, FALSE, sizeof (Word));

  g_array_set_clear_func (words, clear_word);
  return words;
}

/* "a=b", "a = b", "a= b" and "a =b" are all one setting. */
static void
add_words (GArray *words, const char *const *texts, guint line)
{
  for (; *texts != NULL; texts++)
    {
      g_autoptr (GString) text = g_string_new (*texts);
      const char *equals;
      Word word = { .line = line };

      if (strchr (text->str, '=') == NULL && texts[1] != NULL && texts[1][0] == '=')
        g_string_append (text, *++texts);
      equals = strchr (text->str, '=');
      if (equals != NULL && equals[1] == '\0' && texts[1] != NULL)
        g_string_append (text, *++texts);

      word.name = g_strstrip (g_strndup (text->str, strcspn (text->str, "=")));
      if (equals != NULL)
        word.value = g_strdup (strchr (text->str, '=') + 1);
      g_array_append_val (words, word);
    }
}

static gboolean
name_line (guint line, GError **error)
{
  if (line > 0)
    g_prefix_error (error, _ ("Line %u: "), line);
  return FALSE;
}

/* Every line of the result ends with a line feed alone. */
static char *
unify_line_ends (const char *text)
{
  GString *unified = g_string_new (NULL);

  for (; *text != '\0'; text++)
    if (text[0] != '\r' || text[1] != '\n')
      g_string_append_c (unified, *text == '\r' ? '\n' : *text);
  return g_string_free (unified, FALSE);
}

/* A file that starts with UTF-16's byte-order mark is converted. The bytes of any other stay as
 * they are, like a command line's, since a kernel's file name need not be UTF-8. */
static char *
decode (const char *bytes, gsize length, GError **error)
{
  gboolean wide =
      length >= 2 && (memcmp (bytes, "\xff\xfe", 2) == 0 || memcmp (bytes, "\xfe\xff", 2) == 0);
  g_autofree char *text =
      wide ? g_convert (bytes, (gssize) length, "UTF-8", "UTF-16", NULL, &length, NULL)
           : g_strndup (bytes, length);

  if (text == NULL || strlen (text) != length)
    {
      hl_fail (error, HL_ERROR_USAGE,
               _ ("This is not a text file in UTF-8, or in UTF-16 with a byte-order mark"));
      return NULL;
    }
  return g_steal_pointer (&text);
}

/* Reads a pipe too, and gives up on an endless one. */
static char *
read_file (const char *path, guint mebibytes, gsize *length, GError **error)
{
  const gsize limit = (gsize) mebibytes << 20;
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  g_autofree char *bytes = g_malloc0 (limit + 2);
  g_autofree char *name = g_filename_display_name (path);

  if (stream == NULL
      || !g_input_stream_read_all (G_INPUT_STREAM (stream), bytes, limit + 1, length, NULL, error))
    return NULL;
  if (*length > limit)
    {
      hl_fail (error, HL_ERROR_USAGE, _ ("“%s” is too long: the limit is %u MiB"), name, mebibytes);
      return NULL;
    }
  return g_steal_pointer (&bytes);
}

char *
hl_recipe_read_step_file (const HlStepType *type, const char *path, GError **error)
{
  gsize length;
  g_autofree char *bytes =
      read_file (path, (guint) hl_step_type_get_file_param (type)->max, &length, error);

  return bytes != NULL ? decode (bytes, length, error) : NULL;
}

static gboolean
is_file_setting (const HlStep *step, const Word *word)
{
  const HlParam *param = hl_step_type_get_file_param (step->type);

  return param != NULL && hl_text_same_name (word->name, param->name);
}

static gboolean
load_file (HlStep *step, const Word *settings, guint count, const char *folder, GError **error)
{
  /* “..” leads out of the real folder, not out of a link to it. */
  g_autofree char *real = folder != NULL ? realpath (folder, NULL) : NULL;
  g_autofree char *base = g_canonicalize_filename (folder != NULL ? folder : ".", NULL);
  g_autofree char *path = NULL;
  g_autofree char *text = NULL;
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (HlWord));
  const char *name = NULL;

  for (guint i = 0; i < count; i++)
    if (is_file_setting (step, &settings[i]))
      name = settings[i].value;
    else
      g_array_append_vals (words, &(HlWord){ settings[i].name, g_strstrip (settings[i].value) }, 1);
  if (name == NULL)
    return hl_fail (error, HL_ERROR_USAGE, _ ("Name its file with file=NAME"));
  path = g_canonicalize_filename (name, real != NULL && strstr (name, "..") != NULL ? real : base);
  text = hl_recipe_read_step_file (step->type, path, error);
  return text != NULL
         && hl_step_load (step, path, text, (const HlWord *) words->data, words->len, error);
}

gboolean
hl_recipe_is_kernel_name (const char *name)
{
  return g_str_has_suffix (name, ".cl") || g_str_has_suffix (name, ".cu");
}

static const HlStepType *
find_type (const HlRecipe *recipe, const Word *word, GError **error)
{
  guint length = hl_recipe_get_length (recipe);

  if (strchr (word->name, ' ') != NULL)
    hl_fail (
        error, HL_ERROR_USAGE,
        _ ("Give each step and each setting as a word of its own, without quotes around several"));
  else if (word->value != NULL && word->line > 0)
    hl_fail (error, HL_ERROR_USAGE,
             _ ("A line starts with a step: “%s=%s” must follow a step on the same line"),
             word->name, word->value);
  else if (word->value != NULL)
    hl_fail (error, HL_ERROR_USAGE, _ ("“%s=%s” must follow a step, as in “bloom threshold=180”"),
             word->name, word->value);
  else if (hl_recipe_is_kernel_name (word->name))
    hl_fail (error, HL_ERROR_USAGE, _ ("A kernel file needs its step, as in “kernel file=%s”"),
             word->name);
  else if (length > 0 && hl_registry_find (word->name, NULL) == NULL
           && hl_step_find_param (hl_recipe_get (recipe, length - 1), word->name) >= 0)
    hl_fail (error, HL_ERROR_USAGE, _ ("A setting needs an equals sign, as in “%s=1”"), word->name);
  else
    return hl_registry_find (word->name, error);
  return NULL;
}

/* @words are a step's name, and then its @count settings. */
static gboolean
add_step (HlRecipe *recipe, const Word *words, guint count, const char *folder, GError **error)
{
  const HlStepType *type = find_type (recipe, &words[0], error);
  g_auto (HlStep) step = { 0 };
  const guint line = words[0].line;
  gboolean valid = TRUE;

  if (type == NULL)
    return name_line (line, error);

  hl_step_init (&step, type);
  /* The file declares the other parameters, wherever it stands among them. */
  if (hl_step_type_get_file_param (type) != NULL)
    valid = load_file (&step, words + 1, count, folder, error);
  else
    for (guint i = 1; valid && i <= count; i++)
      valid = hl_step_set (&step, words[i].name, g_strstrip (words[i].value), error);
  if (!valid || (step.enabled && type->check != NULL && !type->check (&step, error)))
    {
      g_prefix_error (error, "%s: ", type->name);
      return name_line (line, error);
    }
  hl_recipe_insert (recipe, G_MAXUINT, &step);
  return TRUE;
}

/* A message may quote bytes that are not UTF-8. */
static HlRecipe *
refuse (GError **error)
{
  if (error != NULL)
    {
      g_autofree char *message = (*error)->message;

      (*error)->message = g_utf8_make_valid (message, -1);
    }
  return NULL;
}

static HlRecipe *
assemble (GArray *array, const char *folder, GError **error)
{
  g_autoptr (HlRecipe) recipe = hl_recipe_new ();
  const Word *words = (const Word *) array->data;
  guint n_steps = 0;

  for (guint i = 0; i < array->len; i++)
    n_steps += words[i].value == NULL;
  if (!hl_recipe_check_length (n_steps, error))
    return NULL;

  for (guint first = 0, end = 1; first < array->len; first = end++)
    {
      while (end < array->len && words[end].value != NULL && words[end].line == words[first].line)
        end++;
      if (!add_step (recipe, words + first, end - first - 1, folder, error))
        return refuse (error);
    }
  return g_steal_pointer (&recipe);
}

HlRecipe *
hl_recipe_from_words (const char *const *texts, GError **error)
{
  return hl_recipe_from_words_in (texts, NULL, error);
}

HlRecipe *
hl_recipe_from_words_in (const char *const *texts, const char *folder, GError **error)
{
  g_autoptr (GArray) words = new_words ();

  add_words (words, texts, 0);
  return assemble (words, folder, error);
}

/* The length of the line at @text. As in a shell, a line break within quotes or after a backslash
 * does not end it. @code is set to the length before any comment. */
static gsize
measure_line (const char *text, gsize *code)
{
  gboolean between_words = TRUE;
  char quote = '\0';
  gsize i;

  for (i = 0; text[i] != '\0' && (quote != '\0' || text[i] != '\n'); i++)
    {
      if (between_words && text[i] == '#')
        break;
      between_words = quote == '\0' && g_ascii_isspace (text[i]);
      if (text[i] == '\\' && quote != '\'' && text[i + 1] != '\0')
        i++;
      else if (text[i] == quote)
        quote = '\0';
      else if (quote == '\0' && (text[i] == '\'' || text[i] == '"'))
        quote = text[i];
    }
  *code = i;
  while (text[i] != '\0' && text[i] != '\n')
    i++;
  return i + (text[i] == '\n');
}

/* Adds the words in @length bytes of @text, which are quoted as for a shell. */
static gboolean
add_line (GArray *words, const char *text, gsize length, guint line, GError **error)
{
  g_autofree char *code = g_strndup (text, length);
  g_autoptr (GError) fault = NULL;
  g_auto (GStrv) texts = NULL;

  /* Text from a web page has no-break spaces. In quotes, one may belong to a file's name. */
  if (strpbrk (code, "'\"") == NULL)
    for (gsize i = 0; i + 1 < length; i++)
      if (memcmp (code + i, NO_BREAK_SPACE, 2) == 0)
        code[i] = code[i + 1] = ' ';

  if (g_shell_parse_argv (code, NULL, &texts, &fault))
    add_words (words, (const char *const *) texts, line);
  else if (fault->code != G_SHELL_ERROR_EMPTY_STRING)
    {
      hl_fail (error, HL_ERROR_USAGE, _ ("A quotation mark is not closed"));
      return name_line (line, error);
    }
  return TRUE;
}

HlRecipe *
hl_recipe_from_text (const char *bytes, gssize length, const char *folder, GError **error)
{
  g_autofree char *decoded = decode (bytes, length < 0 ? strlen (bytes) : (gsize) length, error);
  g_autofree char *text = decoded != NULL ? unify_line_ends (hl_text_skip_mark (decoded)) : NULL;
  g_autoptr (GArray) words = new_words ();
  guint line = 1;

  if (text == NULL)
    return NULL;
  for (const char *next = text; *next != '\0';)
    {
      gsize code_length;
      const char *end = next + measure_line (next, &code_length);

      if (!add_line (words, next, code_length, line, error))
        return NULL;
      for (; next < end; next++)
        line += *next == '\n';
    }
  return assemble (words, folder, error);
}

HlRecipe *
hl_recipe_load (const char *path, GError **error)
{
  gsize length;
  g_autofree char *bytes = read_file (path, MAX_RECIPE_MEBIBYTES, &length, error);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_filename_display_name (path);
  HlRecipe *recipe;

  if (bytes == NULL)
    return NULL;
  recipe = hl_recipe_from_text (bytes, (gssize) length, folder, error);
  if (recipe == NULL)
    g_prefix_error (error, "%s: ", name);
  return recipe;
}

HlRecipe *
hl_recipe_from_line (const char *line, const char *folder, GError **error)
{
  g_autoptr (GArray) words = new_words ();

  return add_line (words, line, strlen (line), 0, error) ? assemble (words, folder, error) : NULL;
}

char *
hl_recipe_load_text (const char *path, GError **error)
{
  gsize length;
  g_autofree char *bytes = read_file (path, MAX_RECIPE_MEBIBYTES, &length, error);
  g_autofree char *text = bytes != NULL ? decode (bytes, length, error) : NULL;

  return text != NULL ? unify_line_ends (hl_text_skip_mark (text)) : NULL;
}
