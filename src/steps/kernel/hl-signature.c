/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-signature.h"

#include "core/hl-text.h"
#include "steps/kernel/hl-problems.h"
#include "steps/kernel/hl-tokens.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#define NUMBER "([-+]?(?:\\d+(?:[.,]\\d+)?|\\.\\d+)(?:[eE][-+]?\\d+)?)[fF]?"
#define RANGE NUMBER "\\s*\\.\\.\\.?\\s*" NUMBER "(\\s*=\\s*(?:" NUMBER ")?)?"

#define FAIL_AT(token, ...)                                                                        \
  hl_problems_fail (error, path, (token)->line, (token)->column, __VA_ARGS__)

typedef struct
{
  const HlToken *first;       /* where a problem with it is shown */
  const HlToken *type, *name; /* NULL if missing */
  const HlToken *access;      /* read_only, write_only or read_write; or NULL */
  gboolean plain;             /* it has nothing but these and harmless qualifiers */
  const HlToken *end;         /* the comma or parenthesis after it, or the end of the text */
} Argument;

/* OpenCL's keywords may have two underscores in front. */
static gboolean
is_keyword (const HlToken *token, const char *keyword)
{
  HlToken bare = *token;

  if (bare.length > 2 && strncmp (bare.start, "__", 2) == 0)
    {
      bare.start += 2;
      bare.length -= 2;
    }
  return hl_token_is (&bare, keyword);
}

static const char *
intern_token (const HlToken *token)
{
  g_autofree char *text = g_strndup (token->start, token->length);

  return g_intern_string (text);
}

/* The first token from @token on that is neither a comment nor part of an attribute. */
static const HlToken *
skip_asides (const HlToken *token)
{
  gboolean in_attribute = FALSE;
  int depth = 0;

  for (; token->kind != HL_TOKEN_END; token++)
    if (in_attribute)
      {
        depth += hl_token_is (token, "(") - hl_token_is (token, ")");
        in_attribute = depth > 0 || token->kind == HL_TOKEN_COMMENT;
      }
    else if (hl_token_is (token, "__attribute__"))
      in_attribute = TRUE;
    else if (token->kind != HL_TOKEN_COMMENT)
      break;
  return token;
}

static Argument
read_argument (const HlToken *token)
{
  Argument argument = { .first = skip_asides (token), .plain = TRUE };

  for (token = argument.first;
       token->kind != HL_TOKEN_END && !hl_token_is (token, ",") && !hl_token_is (token, ")");
       token = skip_asides (token + 1))
    if (is_keyword (token, "read_only") || is_keyword (token, "write_only")
        || is_keyword (token, "read_write"))
      argument.access = token;
    else if (is_keyword (token, "const") || is_keyword (token, "private"))
      continue;
    else if (token->kind != HL_TOKEN_WORD || argument.name != NULL)
      argument.plain = FALSE;
    else if (argument.type == NULL)
      argument.type = token;
    else
      argument.name = token;
  argument.end = token;
  return argument;
}

static gboolean
has_type (const Argument *argument, const char *type)
{
  return argument->plain && argument->name != NULL && hl_token_is (argument->type, type);
}

static gboolean
is_image (const Argument *argument, gboolean written)
{
  if (!has_type (argument, "image2d_t"))
    return FALSE;
  if (argument->access == NULL)
    return !written;
  return is_keyword (argument->access, written ? "write_only" : "read_only");
}

/* An argument's comments follow its name: before its comma, or after that on the same line. */
static gboolean
may_describe (const Argument *argument, const HlToken *token)
{
  if (token <= argument->end)
    return TRUE;
  return token->line == argument->end->line
         && (token->kind == HL_TOKEN_COMMENT || hl_token_is (token, "{"));
}

static gboolean
fetch_number (const GMatchInfo *match, int group, const HlParam *param, double *value)
{
  g_autofree char *text = g_match_info_fetch (match, group);

  if (text == NULL || !hl_text_parse_number (text, value))
    return FALSE;
  if (param->kind == HL_PARAM_REAL)
    return fabs (*value) <= FLT_MAX;
  return *value == floor (*value) && *value >= G_MININT32 && *value <= G_MAXINT32;
}

/* A comment without a range is prose, and changes nothing. */
static gboolean
read_range (HlParam *param, const char *path, const HlToken *comment, GError **error)
{
  g_autoptr (GRegex) regex = g_regex_new (RANGE, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  gboolean readable;

  if (!g_regex_match_full (regex, comment->start, (gssize) comment->length, 0, 0, &match, NULL))
    return TRUE;

  readable =
      fetch_number (match, 1, param, &param->min) && fetch_number (match, 2, param, &param->max);
  param->initial = CLAMP (0, param->min, param->max);
  if (readable && g_match_info_get_match_count (match) > 3)
    readable = fetch_number (match, 4, param, &param->initial);

  if (!readable && param->kind == HL_PARAM_INTEGER)
    return FAIL_AT (comment, _ ("The range of “%s” needs whole numbers, as in /* 1..8 = 2 */"),
                    param->name);
  if (!readable)
    return FAIL_AT (comment, _ ("The range of “%s” should read like /* 0..2 = 1 */"), param->name);
  if (param->min >= param->max)
    return FAIL_AT (comment, _ ("The range of “%s” must go from a lower number to a higher one"),
                    param->name);
  if (param->initial < param->min || param->initial > param->max)
    return FAIL_AT (comment, _ ("The default of “%s” lies outside its range"), param->name);
  return TRUE;
}

/* "inner_radius" is labelled "Inner radius". */
static const char *
make_label (const char *name)
{
  g_autofree char *label = g_strstrip (g_strdelimit (g_strdup (name), "_", ' '));

  label[0] = g_ascii_toupper (label[0]);
  return label[0] != '\0' ? g_intern_string (label) : name;
}

static gboolean
is_taken (const HlSignature *self, const char *name)
{
  for (guint i = 0; i < self->n_params; i++)
    if (hl_text_same_name (self->params[i].name, name))
      return TRUE;
  return hl_text_same_name (name, "file") || hl_text_same_name (name, "enabled");
}

static gboolean
add_scalar (HlSignature *self, const char *path, const Argument *argument, GError **error)
{
  HlParam param = { .flags = HL_PARAM_MAIN, .max = 1 };

  if (!has_type (argument, "float") && !has_type (argument, "int"))
    return FAIL_AT (argument->first,
                    _ ("After its two images, a kernel takes only “float” and “int” arguments, "
                       "with commas between them"));
  if (self->n_params == HL_MAX_SCALARS)
    return FAIL_AT (argument->first, _ ("A kernel takes at most %d arguments after its two images"),
                    HL_MAX_SCALARS);

  param.name = intern_token (argument->name);
  param.label = param.description = make_label (param.name);
  param.kind = has_type (argument, "int") ? HL_PARAM_INTEGER : HL_PARAM_REAL;
  if (is_taken (self, param.name))
    return FAIL_AT (argument->name,
                    _ ("“%s” already names a setting of this step: call the argument something "
                       "else"),
                    param.name);

  for (const HlToken *token = argument->name; may_describe (argument, token); token++)
    if (token->kind == HL_TOKEN_COMMENT && !read_range (&param, path, token, error))
      return FALSE;
  /* Enough decimals for at least a hundred positions of the slider. */
  if (param.kind == HL_PARAM_REAL)
    param.digits = (int) CLAMP (2 - floor (log10 (param.max - param.min)), 1, 9);
  self->params[self->n_params++] = param;
  return TRUE;
}

static gboolean
read_arguments (HlSignature *self, const char *path, const HlToken *opening, GError **error)
{
  Argument argument = read_argument (opening + 1);

  if (!is_image (&argument, FALSE))
    return FAIL_AT (argument.first,
                    _ ("The kernel’s first argument must be a “read_only image2d_t”"));
  if (hl_token_is (argument.end, ","))
    argument = read_argument (argument.end + 1);
  if (!is_image (&argument, TRUE))
    return FAIL_AT (argument.first,
                    _ ("The kernel’s second argument must be a “write_only image2d_t”"));

  while (hl_token_is (argument.end, ","))
    {
      argument = read_argument (argument.end + 1);
      if (!add_scalar (self, path, &argument, error))
        return FALSE;
    }
  if (argument.end->kind == HL_TOKEN_END)
    return FAIL_AT (opening, _ ("This parenthesis is never closed"));
  return TRUE;
}

static const HlToken *
find_keyword (const HlToken *token)
{
  while (token->kind != HL_TOKEN_END && !is_keyword (token, "kernel"))
    token++;
  return token;
}

static const HlToken *
find_name (const HlToken *keyword)
{
  const HlToken *name = skip_asides (keyword + 1);

  return hl_token_is (name, "void") ? skip_asides (name + 1) : name;
}

gboolean
hl_signature_read (HlSignature *self, const char *path, const char *text, GError **error)
{
  g_autoptr (GArray) tokens = hl_tokens_split (text);
  const HlToken *keyword = find_keyword (&g_array_index (tokens, HlToken, 0));
  const HlToken *name;

  if (keyword->kind == HL_TOKEN_END)
    return hl_problems_fail (error, path, 1, 1,
                             _ ("There is no kernel in this file. One begins “kernel void”."));

  name = find_name (keyword);
  if (name->kind != HL_TOKEN_WORD || !hl_token_is (skip_asides (name + 1), "("))
    return FAIL_AT (keyword, _ ("A kernel begins “kernel void”, its name and a parenthesis"));

  *self = (HlSignature){ .kernel = intern_token (name) };
  return read_arguments (self, path, skip_asides (name + 1), error);
}

static const HlToken *
find_closing_brace (const HlToken *token)
{
  for (int depth = 0; token->kind != HL_TOKEN_END; token++)
    if (hl_token_is (token, "{"))
      depth++;
    else if (hl_token_is (token, "}") && --depth == 0)
      break;
  return token;
}

GArray *
hl_signature_find_kernels (const char *text)
{
  g_autoptr (GArray) tokens = hl_tokens_split (text);
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (HlKernelSpan));
  const HlToken *beginning = &g_array_index (tokens, HlToken, 0);

  for (const HlToken *keyword = find_keyword (beginning); keyword->kind != HL_TOKEN_END;)
    {
      const HlToken *first =
          keyword > beginning && keyword[-1].kind == HL_TOKEN_COMMENT ? keyword - 1 : keyword;
      const HlToken *last = find_closing_brace (keyword);
      HlKernelSpan span = {
        .kernel = intern_token (find_name (keyword)),
        .start = (gsize) (first->start - text),
        .end = (gsize) (last->start - text) + last->length,
        .first_line = first->line,
        .last_line = last->line,
      };

      g_array_append_val (spans, span);
      keyword = find_keyword (last);
    }
  return spans;
}
