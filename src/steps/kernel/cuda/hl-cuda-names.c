/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a name means where it stands, and what it is called in OpenCL C. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

#include <glib/gi18n-lib.h>

static const char reserved[] =
    "half quad local kernel global constant private generic uniform pipe restrict read_only "
    "write_only read_write image1d_t image2d_t image3d_t sampler_t event_t complex imaginary "
    "vec_step typeof main size_t MAXFLOAT M_PI_F M_E_F barrier mem_fence abs abs_diff acos acosh "
    "acospi add_sat all any asin asinh asinpi atan atan2 atan2pi atanh atanpi bitselect cbrt ceil "
    "clamp clz copysign cos cosh cospi cross degrees distance dot erf erfc exp exp10 exp2 expm1 "
    "fabs fast_distance fast_length fast_normalize fdim floor fma fmax fmin fmod fract frexp hadd "
    "hypot ilogb isequal isfinite isgreater isinf isless isnan isnormal ldexp length lgamma log "
    "log10 log1p log2 logb mad mad24 mad_hi mad_sat max maxmag min minmag mix modf mul24 mul_hi "
    "nan nextafter normalize popcount pow pown powr prefetch radians remainder remquo rhadd rint "
    "rootn rotate round rsqrt select shuffle shuffle2 sign signbit sin sincos sinh sinpi "
    "smoothstep sqrt step sub_sat tan tanh tanpi tgamma trunc upsample get_work_dim get_global_id "
    "get_global_size get_global_offset get_local_id get_local_size get_group_id get_num_groups "
    "get_image_width get_image_height get_image_dim read_imagef read_imagei read_imageui";

static gboolean
is_reserved (const char *name)
{
  static const char *const families[] = { "convert_", "as_",   "atomic_", "atom_",
                                          "native_",  "half_", "vload",   "vstore" };
  g_autofree char *stem = g_strndup (name, strcspn (name, "123468"));
  Type type;

  for (gsize i = 0; i < G_N_ELEMENTS (families); i++)
    if (g_str_has_prefix (name, families[i]))
      {
        const char *rest = name + strlen (families[i]);

        return is_reserved (rest) || g_ascii_isdigit (*rest)
               || hl_token_is_among (
                   &(HlToken){ .text = rest },
                   "add sub inc dec and or xor xchg cmpxchg divide recip add_float");
      }
  return hl_token_is_among (&(HlToken){ .text = name }, reserved) || g_str_has_prefix (name, "CLK_")
         || ((hl_cuda_type_from_name (stem, &type) || strcmp (stem, "half") == 0)
             && strspn (name + strlen (stem), "123468") == strlen (name + strlen (stem)));
}

/* Starts to read at @at, where none of the present function's names is visible. */
void
hl_cuda_enter (Translator *self, Frame *frame, Function *function, const HlToken *at)
{
  *frame = (Frame){ function,           g_hash_table_new (g_str_hash, g_str_equal),
                    g_ptr_array_new (), 0,
                    self->at,           self->frame };
  self->frame = frame;
  hl_cuda_seek (self, at);
}

void
hl_cuda_leave (Translator *self)
{
  Frame *frame = self->frame;

  g_hash_table_unref (frame->symbols);
  g_ptr_array_unref (frame->declared);
  self->frame = frame->outer;
  hl_cuda_seek (self, frame->resume);
}

/* Ends a scope: only the first @count names of the frame stay. */
void
hl_cuda_forget (Translator *self, guint count)
{
  while (self->frame->declared->len > count)
    {
      const Symbol *symbol =
          g_ptr_array_steal_index (self->frame->declared, self->frame->declared->len - 1);

      g_hash_table_insert (self->frame->symbols, (gpointer) symbol->token->text, symbol->next);
    }
}

const char *
hl_cuda_name_local (Translator *self, const char *name)
{
  name = hl_cuda_print (self, "%s", name);
  if (self->error != NULL || !is_reserved (name))
    return name;
  do
    name = hl_cuda_print (self, "%s_", name);
  while (g_hash_table_contains (self->unit->words, name) && hl_cuda_spend (self));
  return name;
}

/* A name that nothing else at file scope has. */
const char *
hl_cuda_name_global (Translator *self, const char *name)
{
  const char *stem = hl_cuda_name_local (self, name);
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (self->taken, stem));

  name = stem;
  if (count++ > 0)
    while (name = hl_cuda_print (self, "%s_%u", stem, count),
           g_hash_table_contains (self->unit->words, name) && hl_cuda_spend (self))
      count++;
  g_hash_table_insert (self->taken, (gpointer) stem, GUINT_TO_POINTER (count));
  return name;
}

Symbol *
hl_cuda_define (Translator *self, const HlToken *name, Role role, Type type)
{
  Symbol *symbol = hl_cuda_allocate (self, sizeof (Symbol));
  const Item *item = g_hash_table_lookup (self->items, name->text);

  *symbol = (Symbol){ role, name, hl_cuda_name_local (self, name->text), type,
                      hl_cuda_space (self, "private") };
  if (self->frame->function == NULL)
    {
      /* Namespaces are not told apart, so a second one of a name must not pass for the first. */
      symbol->next = g_hash_table_lookup (self->globals, name->text);
      g_hash_table_insert (self->globals, (gpointer) name->text, symbol);
      return symbol;
    }
  /* It would hide a variable that this function may have to pass on, or a structure's tag, which is
   * its only name in the output. */
  if (item != NULL && item->parameters == NULL && (item->is_on_device || item->is_type))
    symbol->name = hl_cuda_print (self, "%s_", symbol->name);
  symbol->next = g_hash_table_lookup (self->frame->symbols, name->text);
  g_hash_table_insert (self->frame->symbols, (gpointer) name->text, symbol);
  g_ptr_array_add (self->frame->declared, symbol);
  return symbol;
}

static void
read_item (Translator *self, Item *item, const HlToken *use)
{
  Frame frame;
  guint n_statements;

  if (item->template != NULL)
    hl_cuda_fail (self, use,
                  _ ("“%s” is a template that is no function; write it out for one type"),
                  use->text);
  if (!hl_cuda_descend (self))
    return;
  item->is_being_read = TRUE;
  hl_cuda_enter (self, &frame, NULL, item->start);
  hl_cuda_read_declaration (self, &n_statements);
  hl_cuda_leave (self);
  item->is_being_read = FALSE;
  self->depth--;
}

/* The variable, number or type, if the user has one of this name. */
Symbol *
hl_cuda_find (Translator *self, const HlToken *name)
{
  const gboolean is_qualified = name > self->first && hl_token_equals (name - 1, "::");
  Symbol *symbol = is_qualified ? NULL : g_hash_table_lookup (self->frame->symbols, name->text);
  Item *item = g_hash_table_lookup (self->items, name->text);

  if (symbol != NULL || item == NULL || item->parameters != NULL)
    return symbol != NULL || !is_qualified ? symbol
                                           : g_hash_table_lookup (self->frame->symbols, name->text);
  if (item->next != NULL && item->next->parameters == NULL && !item->is_type)
    hl_cuda_fail (self, name, _ ("“%s” is declared more than once; give each its own name"),
                  name->text);
  if (!g_hash_table_contains (self->globals, name->text) && !item->is_being_read)
    read_item (self, item, name);
  return g_hash_table_lookup (self->globals, name->text);
}

/* Notes that the present function needs @symbol from its caller. */
void
hl_cuda_pass (Translator *self, Symbol *symbol)
{
  const Function *function = self->frame->function;

  if (function == NULL)
    hl_cuda_fail (self, symbol->token, _ ("“%s” has no value before the kernel runs"),
                  symbol->token->text);
  else if (function->passed->len == MAX_ARGUMENTS)
    hl_cuda_fail (self, symbol->token, _ ("This kernel is too large to translate"));
  else if (!g_ptr_array_find (function->passed, symbol, NULL))
    g_ptr_array_add (function->passed, symbol);
}
