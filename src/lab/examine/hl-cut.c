/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/examine/hl-cut.h"

#include "steps/kernel/hl-signature.h"

#include <glib/gi18n-lib.h>

#define MAX_WIDTH 256
#define ODD_SIZE ((HlSize){ 61, 37 })

/* The observer may well go through a picture of this many pixels in full. */
#define SMALL_PICTURE (1 << 19)

gboolean
hl_cut_is_needed (HlSize source, const GPtrArray *launches)
{
  gboolean is_needed = source.width == source.height || hl_size_area (source) > SMALL_PICTURE;

  for (guint i = 0; i < launches->len; i++)
    {
      const HlObservation *observation =
          ((const HlExaminedLaunch *) launches->pdata[i])->observation;

      is_needed |= observation != NULL && observation->gap != NULL;
    }
  return is_needed && launches->len > 0 && MIN (source.width, source.height) > 1;
}

/* 256 is more often the number of levels. */
static gboolean
is_size (HlSize source, double number)
{
  return (number != 256 && (number == source.width || number == source.height))
         || number == (double) hl_size_area (source);
}

static gboolean
has_size_in_code (const HlUserFile *file, HlSize source)
{
  for (guint i = 0; i < file->flow->functions->len; i++)
    {
      const HlSymbol *function = file->flow->functions->pdata[i];

      for (const HlToken *token = function->body; token < function->end; token++)
        if (token->kind == HL_TOKEN_KIND_NUMBER
            && (is_size (source, g_ascii_strtod (token->text, NULL))
                || (source.width > 256 && g_ascii_strtod (token->text, NULL) == source.width - 1)))
          return TRUE;
    }
  for (guint i = 0; i < file->syntax->symbols->len; i++)
    {
      const HlSymbol *symbol = file->syntax->symbols->pdata[i];

      if (symbol->is_file_scope && symbol->value != NULL
          && is_size (source, g_ascii_strtod (symbol->value->first->text, NULL)))
        return TRUE;
    }
  return FALSE;
}

/* A size that is typed as a number stays when the picture changes. */
static gboolean
has_size_in_words (const HlStep *step, HlSize source)
{
  const HlSignature *signature = hl_signature_of (step);
  gboolean has_size = FALSE;

  for (guint i = 0; i < signature->n_arguments; i++)
    {
      const HlArgument *argument = &signature->arguments[i];

      if (argument->role == HL_ROLE_SLIDER)
        has_size |= is_size (source, hl_step_get_number (step, argument->param));
      else if (argument->role == HL_ROLE_MEASURE && argument->measure != HL_MEASURE_CHANNELS
               && signature->n_outputs > 0)
        has_size |= g_regex_match_simple ("^\\d+$", hl_step_get_text (step, argument->param), 0, 0);
    }
  return has_size
         || g_regex_match_simple ("(^|x)\\d+(x|$)", hl_step_get_text (step, HL_KERNEL_OUTPUT_SIZE),
                                  G_REGEX_CASELESS, 0)
         || (signature->n_outputs > 0
             && g_regex_match_simple ("(^|x)\\d\\d+(x|$)",
                                      hl_step_get_text (step, HL_KERNEL_GLOBAL_SIZE),
                                      G_REGEX_CASELESS, 0));
}

char *
hl_cut_find_obstacle (HlSize source, const HlRecipe *recipe)
{
  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    {
      const HlStep *step = hl_recipe_get (recipe, i);

      if (step->enabled && hl_step_get_code (step) != NULL
          && (has_size_in_words (step, source)
              || has_size_in_code (hl_signature_of (step)->file, source)))
        return g_strdup_printf (_ ("step %u seems to be made for this size."), i + 1);
    }
  return NULL;
}

static HlImage *
cut_middle (const HlImage *source, int width, int height, GError **error)
{
  return hl_image_crop (
      source, (HlRect){ (source->width - width) / 2, (source->height - height) / 2, width, height },
      error);
}

/* Its sides are powers of two, which the usual local sizes divide. */
HlImage *
hl_cut_make (const HlImage *source, GError **error)
{
  const int width =
      1 << (g_bit_storage ((gulong) MIN (MIN (source->width, 2 * source->height), MAX_WIDTH)) - 1);

  return cut_middle (source, width, width / 2, error);
}

static gboolean
has_whole_groups (const HlExaminedLaunch *launch)
{
  const gsize *local = launch->range.local;

  if (launch->range.dimensions == 1)
    return hl_size_area (launch->size) % local[0] == 0;
  return (gsize) launch->size.width % local[0] == 0 && (gsize) launch->size.height % local[1] == 0;
}

gboolean
hl_cut_is_fair (const HlExaminedLaunch *on_cut, const GPtrArray *launches)
{
  for (guint i = 0; i < launches->len && on_cut->program == NULL; i++)
    if (((const HlExaminedLaunch *) launches->pdata[i])->step == on_cut->step)
      return has_whole_groups (on_cut) || !has_whole_groups (launches->pdata[i]);
  return TRUE;
}

/* A kernel that is told no size cannot be meant to check one. */
gboolean
hl_cut_needs_odd_sides (const HlExaminedLaunch *launch, const HlStep *step)
{
  const HlSignature *signature = launch->program == NULL ? hl_signature_of (step) : NULL;

  return signature != NULL && signature->file->unit->language == HL_LANGUAGE_CUDA
         && hl_signature_count_role (signature, HL_ROLE_MEASURE) > 0
         && hl_size_area (launch->size) > 0 && has_whole_groups (launch);
}

HlImage *
hl_cut_make_odd (const HlImage *source, GError **error)
{
  return cut_middle (source, MIN ((source->width - 1) | 1, ODD_SIZE.width),
                     MIN ((source->height - 1) | 1, ODD_SIZE.height), error);
}
