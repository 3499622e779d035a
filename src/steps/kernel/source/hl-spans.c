/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/source/hl-spans.h"

#include "core/hl-text.h"
#include "steps/kernel/source/hl-token.h"

/* The byte at which each line starts. */
static GArray *
index_lines (const char *text)
{
  GArray *starts = g_array_new (FALSE, FALSE, sizeof (gsize));

  g_array_append_vals (starts, &(gsize){ (gsize) (hl_text_skip_mark (text) - text) }, 1);
  for (const char *at = text; *at != '\0'; at++)
    if (at[0] == '\n' || (at[0] == '\r' && at[1] != '\n'))
      g_array_append_vals (starts, &(gsize){ (gsize) (at + 1 - text) }, 1);
  return starts;
}

static gsize
get_offset (const GArray *lines, const HlToken *token)
{
  return g_array_index (lines, gsize, token->place.line - 1) + (gsize) token->place.column - 1;
}

/* From a kernel's keyword to its body's brace. Sets @name if there is such a head. */
static const HlToken *
read_head (const HlToken *token, const HlToken **name)
{
  gboolean has_void = FALSE;

  for (*name = NULL; token->kind != HL_TOKEN_KIND_END && !hl_token_is_among (token, "{ ; ) = #");
       token++)
    {
      has_void |= hl_token_equals (token, "void");
      if (!hl_token_equals (token, "("))
        continue;
      if (has_void && *name == NULL && !g_str_has_prefix (token[-1].text, "__"))
        *name = token - 1;
      if ((token = hl_token_find_closing (token))->kind == HL_TOKEN_KIND_END)
        break;
    }
  return token;
}

GArray *
hl_spans_find_kernels (const char *text)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (4096);
  g_autoptr (GArray) tokens = hl_tokenise (text, "", strings);
  g_autoptr (GArray) lines = index_lines (text);
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (HlKernelSpan));
  const HlToken *beginning = &g_array_index (tokens, HlToken, 0), *name;

  for (const HlToken *token = beginning; token->kind != HL_TOKEN_KIND_END;
       token += token->kind != HL_TOKEN_KIND_END)
    if (hl_token_is_among (token, "kernel __kernel __global__"))
      {
        const HlToken *first =
            token > beginning && token[-1].kind == HL_TOKEN_KIND_COMMENT ? token - 1 : token;

        token = read_head (token, &name);
        if (name == NULL || !hl_token_equals (token, "{"))
          continue;
        token = hl_token_find_closing (token);
        g_array_append_vals (spans,
                             &(HlKernelSpan){ g_intern_string (name->text),
                                              get_offset (lines, first),
                                              get_offset (lines, token) + strlen (token->text),
                                              first->place.line, token->place.line },
                             1);
      }
  return spans;
}
