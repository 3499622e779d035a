/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/source/hl-unit.h"

#include "steps/kernel/source/hl-macros.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define MAX_INCLUDE_DEPTH 32
#define MAX_INCLUDES 1000

/* What kernels test for. The names that stand for numbers of OpenCL's own stay as they are. */
static const char *const predefined[] = {
  [HL_LANGUAGE_OPENCL] = "#define __OPENCL_VERSION__ 120\n#define __OPENCL_C_VERSION__ 120\n"
                         "#define CL_VERSION_1_0 100\n#define CL_VERSION_1_1 110\n"
                         "#define CL_VERSION_1_2 120\n#define CL_VERSION_2_0 200\n"
                         "#define __ENDIAN_LITTLE__ 1\n#define __IMAGE_SUPPORT__ 1\n"
                         "#define cl_khr_fp64 cl_khr_fp64\n"
                         "#define cl_khr_byte_addressable_store 1\n"
                         "#define cl_khr_global_int32_base_atomics 1\n"
                         "#define cl_khr_local_int32_base_atomics 1\n"
                         "#define CHAR_BIT 8\n#define UCHAR_MAX 255\n#define USHRT_MAX 65535\n"
                         "#define INT_MAX 2147483647\n#define UINT_MAX 4294967295U\n"
                         "#define FLT_MAX FLT_MAX\n#define FLT_EPSILON FLT_EPSILON\n"
                         "#define M_PI M_PI\n#define M_PI_F M_PI_F\n",
  [HL_LANGUAGE_CUDA] = "#define __CUDACC__ 1\n#define __NVCC__ 1\n#define __CUDA_ARCH__ 750\n"
                       "#define __cplusplus 201703L\n#define M_PI M_PI\n",
};

typedef struct
{
  HlUnit *unit;
  HlMacros *macros;
  GHashTable *given;         /* nullable */
  GHashTable *included_once; /* of paths */
  gsize length;              /* of all the files so far */
  int depth, n_includes;
} Reader;

/* One #if with its further branches. */
typedef struct
{
  HlPlace place;
  gboolean is_open; /* the present branch counts */
  gboolean is_done; /* no later one can */
} Condition;

typedef struct
{
  const char *path;
  GArray *conditions;
} File;

static gboolean read_file (Reader *self, const char *path, const char *text, GError **error);

static Condition *
get_innermost (const File *file)
{
  const guint count = file->conditions->len;

  return count > 0 ? &g_array_index (file->conditions, Condition, count - 1) : NULL;
}

static gboolean
is_open (const File *file)
{
  return get_innermost (file) == NULL || get_innermost (file)->is_open;
}

static HlToken
make_truth (const HlToken *at, gboolean truth)
{
  return (HlToken){ HL_TOKEN_KIND_NUMBER, truth ? "1" : "0", at->place };
}

/* @line is the name of the directive and what follows it. */
static gboolean
test (Reader *self, const HlToken *line, gsize count, gboolean *truth, GError **error)
{
  g_autoptr (GArray) plain = g_array_new (FALSE, FALSE, sizeof (HlToken));
  g_autoptr (GArray) expanded = g_array_new (FALSE, FALSE, sizeof (HlToken));
  gint64 value;

  if (hl_token_is_among (line, "ifdef ifndef") && count > 1)
    {
      *truth = hl_macros_has (self->macros, line[1].text) == hl_token_equals (line, "ifdef");
      return TRUE;
    }
  for (gsize i = 1; i < count; i++)
    {
      const gsize skip = i + 1 < count && hl_token_equals (&line[i + 1], "(") ? 2 : 1;
      HlToken token = line[i];

      if (hl_token_equals (&token, "defined") && i + skip < count)
        {
          token = make_truth (line, hl_macros_has (self->macros, line[i + skip].text));
          i += 2 * skip - 1;
        }
      g_array_append_val (plain, token);
    }
  if (!hl_macros_expand (self->macros, (HlToken *) plain->data, plain->len, expanded, error))
    return FALSE;
  for (guint i = 0; i < expanded->len; i++)
    {
      HlToken *token = &g_array_index (expanded, HlToken, i);

      if (token->kind == HL_TOKEN_KIND_WORD)
        *token = make_truth (token, hl_token_is_among (token, "true cl_khr_fp64"));
    }
  if (expanded->len == 0 || !hl_tokens_evaluate ((HlToken *) expanded->data, expanded->len, &value))
    return hl_place_fail (error, line->place, _ ("This condition cannot be worked out"));
  *truth = value != 0;
  return TRUE;
}

static gboolean
follow_condition (Reader *self, const File *file, const HlToken *line, gsize count, GError **error)
{
  Condition *condition;

  if (hl_token_is_among (line, "if ifdef ifndef"))
    g_array_append_vals (file->conditions, &(Condition){ line->place, FALSE, !is_open (file) }, 1);
  condition = get_innermost (file);
  if (condition == NULL)
    return hl_place_fail (error, line->place, _ ("This #%s has no #if"), line->text);
  if (hl_token_equals (line, "endif"))
    {
      g_array_set_size (file->conditions, file->conditions->len - 1);
      return TRUE;
    }
  condition->is_open = !condition->is_done;
  if (condition->is_open && !hl_token_equals (line, "else")
      && !test (self, line, count, &condition->is_open, error))
    return FALSE;
  condition->is_done |= condition->is_open;
  return TRUE;
}

static char *
join (const HlToken *tokens, gsize count)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < count; i++)
    g_string_append_printf (text, "%s%s", i > 0 && tokens[i].after_space ? " " : "",
                            tokens[i].text);
  return g_string_free (text, FALSE);
}

/* A header that is not beside the file is the host's, and device code rarely needs it. */
static gboolean
include (Reader *self, const File *file, const HlToken *line, gsize count, GError **error)
{
  g_autofree char *quoted = join (line + 1, count - 1);
  g_autofree char *name = g_strndup (quoted + (*quoted != '\0'), MAX (strlen (quoted), 2) - 2);
  g_autofree char *includer = g_canonicalize_filename (file->path, NULL);
  g_autofree char *folder = g_path_get_dirname (includer);
  g_autofree char *path = g_canonicalize_filename (g_strdelimit (name, "\\", '/'), folder);
  g_autofree char *text = NULL;
  g_autoptr (GError) cause = NULL;
  GStatBuf status;

  if (g_hash_table_contains (self->included_once, path))
    return TRUE;
  if (*quoted == '"')
    g_ptr_array_add (self->unit->header_paths, g_string_chunk_insert (self->unit->strings, path));
  if (g_stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    {
      if (*quoted == '"')
        g_ptr_array_add (self->unit->missing_headers,
                         g_string_chunk_insert (self->unit->strings, name));
      return TRUE;
    }
  if (self->depth == MAX_INCLUDE_DEPTH || ++self->n_includes > MAX_INCLUDES
      || status.st_size > HL_UNIT_MAX_LENGTH)
    return hl_place_fail (error, line->place, _ ("The headers are too many or too long"));
  if (!g_file_get_contents (path, &text, NULL, &cause))
    return hl_place_fail (error, line->place, "%s", cause->message);
  return read_file (self, path, text, error);
}

static gboolean
keep_pragma (Reader *self, const File *file, const HlToken *line, gsize count, GError **error)
{
  g_autoptr (GArray) expanded = g_array_new (FALSE, FALSE, sizeof (HlToken));
  g_autofree char *rest = NULL;
  g_autofree char *text = NULL;

  if (count > 1 && hl_token_equals (&line[1], "once"))
    {
      g_hash_table_add (self->included_once, g_strdup (file->path));
      return TRUE;
    }
  if (!hl_macros_expand (self->macros, line + 1, count - 1, expanded, error))
    return FALSE;
  rest = join ((HlToken *) expanded->data, expanded->len);
  text = g_strconcat ("#pragma ", rest, NULL);
  g_array_append_vals (self->unit->tokens,
                       &(HlToken){ HL_TOKEN_KIND_PRAGMA,
                                   g_string_chunk_insert (self->unit->strings, text),
                                   line[-1].place },
                       1);
  return TRUE;
}

static gboolean
obey (Reader *self, const File *file, const HlToken *line, gsize count, GError **error)
{
  const gboolean names_macro = count > 1 && line[1].kind == HL_TOKEN_KIND_WORD;
  g_autofree char *text = NULL;

  if (hl_token_is_among (line, "if ifdef ifndef elif else endif"))
    return follow_condition (self, file, line, count, error);
  if (!is_open (file) || hl_token_is_among (line, "line warning"))
    return TRUE;
  if (hl_token_equals (line, "include"))
    return include (self, file, line, count, error);
  if (hl_token_equals (line, "pragma"))
    return keep_pragma (self, file, line, count, error);
  if (!hl_token_is_among (line, "define undef") || !names_macro)
    {
      text = join (line, count);
      return hl_token_equals (line, "error")
                 ? hl_place_fail (error, line->place, "#%s", text)
                 : hl_place_fail (error, line->place, _ ("“#%s” is not a directive"), text);
    }
  if (self->given != NULL && g_hash_table_contains (self->given, line[1].text))
    return TRUE;
  if (hl_token_equals (line, "define"))
    return hl_macros_define (self->macros, line + 1, count - 1, error);
  hl_macros_undefine (self->macros, line[1].text);
  return TRUE;
}

/* The tokens of @text without its comments, which go to the unit. */
static GArray *
split (Reader *self, const char *path, const char *text)
{
  g_autofree char *name = g_filename_display_basename (path);
  GArray *tokens = hl_tokenise (text, name, self->unit->strings);
  guint kept = 0;

  for (guint i = 0; i < tokens->len; i++)
    {
      const HlToken token = g_array_index (tokens, HlToken, i);

      if (token.kind == HL_TOKEN_KIND_COMMENT)
        g_array_append_val (self->unit->comments, token);
      else
        g_array_index (tokens, HlToken, kept++) = token;
      if (token.kind == HL_TOKEN_KIND_WORD && *path != '\0')
        g_hash_table_add (self->unit->words, (gpointer) token.text);
    }
  return g_array_set_size (tokens, kept);
}

static gboolean
starts_directive (const HlToken *token)
{
  return token->starts_line && hl_token_equals (token, "#");
}

static gboolean
read_file (Reader *self, const char *path, const char *text, GError **error)
{
  g_autoptr (GArray) conditions = g_array_new (FALSE, FALSE, sizeof (Condition));
  g_autoptr (GArray) tokens = NULL;
  const File file = { path, conditions };
  gboolean ok = TRUE;

  self->length += strlen (text);
  if (self->length > HL_UNIT_MAX_LENGTH)
    return hl_fail (error, HL_ERROR_KERNEL, _ ("A kernel file with its headers may have %d MB"),
                    HL_UNIT_MAX_LENGTH >> 20);
  tokens = split (self, path, text);
  self->depth++;
  for (const HlToken *at = (HlToken *) tokens->data, *end; ok && at->kind != HL_TOKEN_KIND_END;
       at = end)
    {
      const gboolean is_directive = starts_directive (at);

      for (end = at + 1; end->kind != HL_TOKEN_KIND_END
                         && !(is_directive ? end->starts_line : starts_directive (end));)
        end++;
      if (is_directive && end > at + 1)
        ok = obey (self, &file, at + 1, (gsize) (end - at - 1), error);
      else if (!is_directive && is_open (&file))
        ok = hl_macros_expand (self->macros, at, (gsize) (end - at), self->unit->tokens, error);
    }
  if (ok && get_innermost (&file) != NULL)
    return hl_place_fail (error, get_innermost (&file)->place, _ ("This #if has no #endif"));
  if (--self->depth == 0 && *path != '\0')
    g_array_append_vals (self->unit->tokens, &g_array_index (tokens, HlToken, tokens->len - 1), 1);
  return ok;
}

/* A comment may well speak of the other language. */
HlLanguage
hl_language_tell (const char *text)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (4096);
  g_autoptr (GArray) tokens = NULL;

  if (strstr (text, "__global__") == NULL || strlen (text) > HL_UNIT_MAX_LENGTH)
    return HL_LANGUAGE_OPENCL;
  tokens = hl_tokenise (text, "", strings);
  for (guint i = 1; i < tokens->len; i++)
    {
      const HlToken *token = &g_array_index (tokens, HlToken, i - 1);

      if (hl_token_equals (token, "__global__")
          && (i == 1 || !hl_token_equals (token - 1, "define")))
        return HL_LANGUAGE_CUDA;
    }
  return HL_LANGUAGE_OPENCL;
}

static gboolean
define_given (Reader *self, GError **error)
{
  GHashTableIter iter;
  gpointer name, value;

  for (g_hash_table_iter_init (&iter, self->given); g_hash_table_iter_next (&iter, &name, &value);)
    {
      g_autofree char *line = g_strconcat (name, " ", value, NULL);
      g_autoptr (GArray) tokens = split (self, "", line);

      if (!hl_macros_define (self->macros, (HlToken *) tokens->data, tokens->len - 1, error))
        return FALSE;
    }
  return TRUE;
}

static void
list_constants (Reader *self)
{
  g_autoptr (GPtrArray) names =
      g_ptr_array_copy ((GPtrArray *) hl_macros_get_used (self->macros), NULL, NULL);

  for (guint i = 0; i < names->len; i++)
    {
      g_autoptr (GArray) tokens = g_array_new (FALSE, FALSE, sizeof (HlToken));
      g_autofree char *text = NULL;

      if (!hl_macros_expand (self->macros, &(HlToken){ HL_TOKEN_KIND_WORD, names->pdata[i] }, 1,
                             tokens, NULL))
        return;
      text = join ((HlToken *) tokens->data, tokens->len);
      g_hash_table_insert (self->unit->constants, names->pdata[i],
                           g_string_chunk_insert (self->unit->strings, text));
    }
}

HlUnit *
hl_unit_new (const char *path, const char *text, GHashTable *macros, GError **error)
{
  g_autoptr (HlUnit) unit = g_new (HlUnit, 1);
  g_autoptr (HlMacros) defined = NULL;
  g_autoptr (GHashTable) once = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Reader reader;

  *unit = (HlUnit){
    .language = hl_language_tell (text),
    .strings = g_string_chunk_new (4096),
    .tokens = g_array_new (FALSE, FALSE, sizeof (HlToken)),
    .comments = g_array_new (FALSE, FALSE, sizeof (HlToken)),
    .words = g_hash_table_new (g_str_hash, g_str_equal),
    .header_paths = g_ptr_array_new (),
    .constants = g_hash_table_new (g_str_hash, g_str_equal),
    .missing_headers = g_ptr_array_new (),
  };
  defined = hl_macros_new (unit->strings);
  reader = (Reader){ unit, defined, macros, once };
  if (!read_file (&reader, "", predefined[unit->language], error)
      || (macros != NULL && !define_given (&reader, error))
      || !read_file (&reader, *path != '\0' ? path : "kernel.cl", text, error))
    return NULL;
  list_constants (&reader);
  return g_steal_pointer (&unit);
}

void
hl_unit_free (HlUnit *self)
{
  g_ptr_array_unref (self->missing_headers);
  g_hash_table_unref (self->constants);
  g_ptr_array_unref (self->header_paths);
  g_hash_table_unref (self->words);
  g_array_unref (self->comments);
  g_array_unref (self->tokens);
  g_string_chunk_free (self->strings);
  g_free (self);
}
