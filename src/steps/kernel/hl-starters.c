/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-starters.h"

#include "cl/hl-program.h"
#include "steps/hl-registry.h"
#include "steps/kernel/hl-kernel.h"
#include "steps/kernel/hl-signature.h"
#include "steps/kernel/source/hl-spans.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *name, *file, *title;
} examples[] = {
  { "template", "examples/template.cl", N_ ("Template") },
  { "edges", "examples/edges.cl", N_ ("Edges") },
  { "emboss", "examples/emboss.cl", N_ ("Emboss") },
  { "vignette", "examples/vignette.cl", N_ ("Vignette") },
  { "swirl", "examples/swirl.cl", N_ ("Swirl") },
  { "cuda", "examples/cuda.cu", N_ ("CUDA") },
  { "grey-buffer", "lessons/grey.cl", N_ ("Grey on a Buffer") },
  { "grey-cuda", "lessons/grey.cu", N_ ("Grey in CUDA") },
  { "groups", "lessons/groups.cl", N_ ("Groups") },
  { "sampler", "lessons/sampler.cl", N_ ("Sampler") },
  { "normalised", "lessons/normalised.cl", N_ ("Repeat") },
  { "channels", "lessons/channels.cl", N_ ("Channels") },
  { "stride", "lessons/stride.cl", N_ ("Stride") },
  { "hits", "lessons/hits.cl", N_ ("Scatter Hits") },
  { "blur-window", "lessons/blur-window.cl", N_ ("Window Blur") },
  { "blur-pass", "lessons/blur-pass.cl", N_ ("Blur Pass") },
  { "blur-tile", "lessons/blur-tile.cl", N_ ("Tiled Pass") },
  { "blur-fused", "lessons/blur-fused.cl", N_ ("Fused Blur") },
  { "flip-tile", "lessons/flip-tile.cl", N_ ("Tiled Flip") },
  { "bug-guard", "lessons/bug-guard.cl", N_ ("Bug 1") },
  { "bug-shared", "lessons/bug-shared.cl", N_ ("Bug 2") },
  { "bug-barrier", "lessons/bug-barrier.cl", N_ ("Bug 3") },
};

/* The prelude, then the file up to the end of one kernel, less the kernels before it. */
static char *
copy_kernel (const char *source, const GArray *spans, guint index)
{
  g_autofree char *prelude = hl_program_get_prelude ("textbook/");
  GString *copy = g_string_new (prelude);
  /* The prelude has brought the licence line already. */
  const char *from = source + strcspn (source, "\n");

  for (guint i = 0; i <= index; i++)
    {
      const HlKernelSpan *span = &g_array_index (spans, HlKernelSpan, i);

      g_string_append_len (copy, from,
                           MAX (source + (i < index ? span->start : span->end) - from, 0));
      from = source + span->end + strspn (source + span->end, "\n");
    }
  return g_string_free (g_string_append_c (copy, '\n'), FALSE);
}

/* A pass of a step that has several needs more than a picture and sliders, and one without sliders
 * only resizes. */
static gboolean
runs_by_itself (const char *text)
{
  g_auto (HlStep) step = { 0 };
  const HlSignature *signature;

  hl_step_init (&step, &hl_step_kernel);
  if (!hl_step_set_file (&step, "copy.cl", text, NULL))
    return FALSE;
  signature = hl_signature_of (&step);
  return signature->n_outputs == 1 && hl_step_count_scalars (&step) > 0
         && signature->n_arguments == 2 + hl_step_count_scalars (&step);
}

static void
add_copies (GArray *starters, const char *source)
{
  g_autoptr (GArray) spans = hl_spans_find_kernels (source);

  for (guint i = 0; i < spans->len; i++)
    {
      g_autofree char *text = copy_kernel (source, spans, i);

      if (runs_by_itself (text))
        g_array_append_vals (starters,
                             &(HlStarter){ g_array_index (spans, HlKernelSpan, i).kernel, NULL,
                                           g_steal_pointer (&text) },
                             1);
    }
}

static void
clear_starter (gpointer data)
{
  g_free (((HlStarter *) data)->text);
}

GArray *
hl_starters_list (void)
{
  GArray *starters = g_array_new (FALSE, FALSE, sizeof (HlStarter));

  g_array_set_clear_func (starters, clear_starter);
  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      HlStarter starter = { examples[i].name, _ (examples[i].title),
                            hl_program_get_source (examples[i].file) };

      g_array_append_val (starters, starter);
    }
  for (const HlStepType *const *type = hl_registry_get_types (); *type != NULL; type++)
    {
      g_autofree char *file = g_strdup_printf ("textbook/%s.cl", (*type)->name);
      g_autofree char *source = hl_program_get_source (file);

      if (source != NULL)
        add_copies (starters, source);
    }
  return starters;
}
