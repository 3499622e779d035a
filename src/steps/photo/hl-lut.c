/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/photo/hl-cube.h"
#include "steps/photo/hl-shading.h"

#include <glib/gi18n-lib.h>

enum
{
  CUBE_FILE,
  AMOUNT
};

/* A value's place in a table is value · scale + shift. */
typedef struct
{
  float size, scale[3], shift[3];
} Domain;

typedef struct
{
  Domain curves, cube;
  float amount, is_srgb, spares_wide;
} Values;

/* A file as the kernels read it: four floats an entry, the curves first and then the cube. */
typedef struct
{
  Domain curves, cube;
  GBytes *entries;
} Table;

static Domain
get_domain (const HlCubeTable *table)
{
  Domain self = { (float) table->size };

  for (int i = 0; i < 3 && table->size > 0; i++)
    {
      self.scale[i] = (self.size - 1) / (table->max[i] - table->min[i]);
      self.shift[i] = -table->min[i] * self.scale[i];
    }
  return self;
}

static GBytes *
list_entries (const HlCube *cube)
{
  const gsize side = (gsize) cube->lattice.size, n_curves = (gsize) cube->curves.size;
  const gsize count = n_curves + side * side * side;
  float *entries = g_new0 (float, 4 * count);

  for (gsize i = 0; i < count; i++)
    memcpy (entries + 4 * i,
            i < n_curves ? cube->curves.rgb + 3 * i : cube->lattice.rgb + 3 * (i - n_curves),
            3 * sizeof (float));
  return g_bytes_new_take (entries, 4 * count * sizeof (float));
}

static void
table_free (gpointer data)
{
  g_bytes_unref (((Table *) data)->entries);
  g_free (data);
}

static gboolean
declare (const HlStepFile *file,
         const HlWord *words,
         guint n_words,
         HlDeclaration *declaration,
         GError **error)
{
  g_autoptr (HlCube) cube = hl_cube_parse (file->text, error);
  g_autofree char *name = g_filename_display_basename (file->path);

  if (cube == NULL)
    {
      g_prefix_error (error, "%s: ", name);
      return FALSE;
    }
  declaration->data = g_memdup2 (
      &(Table){ get_domain (&cube->curves), get_domain (&cube->lattice), list_entries (cube) },
      sizeof (Table));
  declaration->free_data = table_free;
  return TRUE;
}

static GBytes *
get_table (const HlStep *step)
{
  return ((const Table *) hl_step_get_declared_data (step))->entries;
}

static gboolean
ends_at_srgb (const Domain *d)
{
  return d->shift[0] == 0 && d->scale[0] == d->size - 1;
}

static void
prepare (const HlStep *step, const HlShaderFrame *frame, void *values)
{
  const Table *table = hl_step_get_declared_data (step);
  /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a miss only costs two conversions. */
  const gboolean is_srgb = memcmp (&frame->space, &hl_colour_space_srgb, sizeof frame->space) == 0;

  *(Values *) values =
      (Values){ table->curves, table->cube, (float) hl_step_get_real (step, AMOUNT),
                (float) is_srgb,
                (float) ends_at_srgb (table->curves.size > 0 ? &table->curves : &table->cube) };
}

/* The entry before a value, and the way past it. */
static int
locate (const Domain *d, int i, float value, float *past)
{
  const float place = fminf (fmaxf (value * d->scale[i] + d->shift[i], 0), d->size - 1);
  const int entry = (int) MIN (place, d->size - 2);

  *past = place - (float) entry;
  return entry;
}

static void
follow_curves (const float *table, const Domain *d, float c[3])
{
  for (int i = 0; i < 3; i++)
    {
      float past;
      const float *entry = table + 4 * locate (d, i, c[i], &past) + i;

      c[i] = (1 - past) * entry[0] + past * entry[4];
    }
}

/* A cell of the cube is cut into six tetrahedra. A colour's own has the corners on the way that
 * goes first along the axis on which it is furthest. */
static void
follow_cube (const float *table, const Domain *d, float c[3])
{
  const int n = (int) d->size, stride[3] = { 4, 4 * n, 4 * n * n };
  const float *corner = table;
  float past[3];

  for (int i = 0; i < 3; i++)
    corner += stride[i] * locate (d, i, c[i], &past[i]);
  memcpy (c, corner, 3 * sizeof (float));
  for (int turn = 0; turn < 3; turn++)
    {
      const float most = hl_get_peak (past);
      const int axis = past[0] == most ? 0 : past[1] == most ? 1 : 2;

      for (int i = 0; i < 3; i++)
        c[i] += most * (corner[stride[axis] + i] - corner[i]);
      corner += stride[axis];
      past[axis] = -1;
    }
}

static void
multiply (float c[3], const float matrix[3][3])
{
  const float r = c[0], g = c[1], b = c[2];

  for (int i = 0; i < 3; i++)
    c[i] = matrix[i][0] * r + matrix[i][1] * g + matrix[i][2] * b;
}

static float
get_chroma (const float c[3])
{
  return hl_get_peak (c) - MIN (MIN (c[0], c[1]), c[2]);
}

/* A table knows nothing beyond sRGB, so a wider colour's light out there is put aside. */
static void
enter_srgb (HlShadedPixel *p, const Values *v, float wide[3])
{
  for (int i = 0; i < 3; i++)
    p->c[i] = hl_tone_curve_decode (&p->frame->space.curve, p->c[i]);
  multiply (p->c, p->frame->space.to_srgb);
  for (int i = 0; i < 3; i++)
    {
      wide[i] = v->spares_wide * (p->c[i] - hl_saturate (p->c[i]));
      p->c[i] = hl_tone_curve_encode (&hl_colour_space_srgb.curve, p->c[i] - wide[i]);
    }
}

/* It comes back as far as the colour has stayed. */
static void
leave_srgb (HlShadedPixel *p, const float wide[3], float chroma)
{
  const float kept = hl_saturate (get_chroma (p->c) / (chroma + 1e-6f));

  for (int i = 0; i < 3; i++)
    p->c[i] = hl_tone_curve_decode (&hl_colour_space_srgb.curve, p->c[i]) + kept * wide[i];
  multiply (p->c, p->frame->space.from_srgb);
  for (int i = 0; i < 3; i++)
    p->c[i] = hl_tone_curve_encode (&p->frame->space.curve, p->c[i]);
}

static void
lut (HlShadedPixel *p, const void *values)
{
  const Values *v = values;
  float c[3], wide[3] = { 0 }, chroma;

  if (v->is_srgb == 0)
    enter_srgb (p, v, wide);
  chroma = get_chroma (p->c);
  memcpy (c, p->c, sizeof c);
  if (v->curves.size > 0)
    follow_curves (p->table, &v->curves, c);
  if (v->cube.size > 0)
    follow_cube (p->table + 4 * (int) v->curves.size, &v->cube, c);
  for (int i = 0; i < 3; i++)
    p->c[i] += v->amount * (c[i] - p->c[i]);
  if (v->is_srgb == 0)
    leave_srgb (p, wide, chroma);
}

static gboolean
is_neutral (const HlStep *step, HlSize input)
{
  return hl_step_get_real (step, AMOUNT) == 0;
}

static const HlShader shader = {
  .function = "lut",
  .is_encoded = TRUE,
  .prepare = prepare,
  .shade = lut,
  .get_table = get_table,
};

static const HlChoice file_form[] = { { "F.cube", N_ ("Colour Tables") }, { NULL } };

static const HlParam params[] = {
  [CUBE_FILE] = {
      .name = "file",
      .kind = HL_PARAM_FILE,
      .max = HL_CUBE_MAX_MEBIBYTES,
      .choices = file_form,
  },
  [AMOUNT] = {
      .name = "amount",
      .label = N_ ("Amount"),
      .description = N_ ("Colour table amount"),
      .flags = HL_PARAM_MAIN,
      .max = 1,
      .initial = 1,
      .digits = 2,
  },
  { NULL },
};

const HlStepType hl_step_lut = {
  .name = "lut",
  .title = N_ ("Colour Table"),
  .summary = N_ ("Map colours through a .cube file"),
  .group = HL_GROUP_PHOTO,
  .flags = HL_STEP_UNROUNDED,
  .params = params,
  .examples = (const HlExample[]){ { NULL } },
  .declare = declare,
  .is_neutral = is_neutral,
  HL_SHADED_BY (shader),
};
