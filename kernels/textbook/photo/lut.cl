/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A value's place in a table is value · scale +
 * shift. The curves come first, then the cube. */
typedef struct
{
  float size, scale[3], shift[3];
} Domain;

typedef struct
{
  Domain curves, cube;
  float amount, is_srgb, spares_wide;
} Lut;

/* The entry before a value, and the way past it. */
FUNCTION Real
locate (global const Domain *d, int i,
        Real value, Real *past)
{
  Real place = value * d->scale[i] + d->shift[i];

  place = GREATER (place, (Real) 0);
  place = LESSER (place, (Real) (d->size - 1));

  Real entry = TO_REAL (TO_BITS (
    LESSER (place, (Real) (d->size - 2))));

  *past = place - entry;
  return entry;
}

FUNCTION Real
follow_curve (const Pixel *p, global const Lut *v,
              int i, Real value)
{
  Real sum[3] = { 0.0f, 0.0f, 0.0f }, past;
  Real entry = locate (&v->curves, i, value, &past);

  add_entry (p, sum, entry, 1.0f - past);
  add_entry (p, sum, entry + 1.0f, past);
  return sum[i];
}

/* A cell of the cube is cut into six tetrahedra. A
 * colour's own has the corners on the way that goes
 * first along the axis on which it is furthest. */
FUNCTION void
follow_cube (const Pixel *p, global const Lut *v,
             Real *c)
{
  float n = v->cube.size;
  float stride[3] = { 1, n, n * n };
  Real f[3], first = v->curves.size;

  EACH_CHANNEL (
    first += stride[i] * locate (&v->cube, i, c[i],
                                 &f[i]);
    c[i] = 0.0f)

  Real most = get_peak (f);
  Real least = LESSER (LESSER (f[0], f[1]), f[2]);
  Real mid = f[0] + f[1] + f[2] - most - least;
  Real last = first + 1 + n + n * n;

  add_entry (p, c, first, 1.0f - most);
  add_entry (p, c, first + (f[0] == most ? (Real) 1
    : f[1] == most ? (Real) n : (Real) (n * n)),
    most - mid);
  add_entry (p, c, last - (f[2] == least
    ? (Real) (n * n)
    : f[1] == least ? (Real) n : (Real) 1),
    mid - least);
  add_entry (p, c, last, least);
}

FUNCTION void
multiply (Real *c, global const float *matrix)
{
  const Real r = c[0], g = c[1], b = c[2];

  EACH_CHANNEL (c[i] = matrix[3 * i] * r
    + matrix[3 * i + 1] * g + matrix[3 * i + 2] * b)
}

FUNCTION Real
get_chroma (const Real *c)
{
  return get_peak (c)
         - LESSER (LESSER (c[0], c[1]), c[2]);
}

FUNCTION Curve
get_srgb (void)
{
  const Curve srgb = { 2.4f, 0.055f / 1.055f,
                       0.04045f, 1 / 12.92f };

  return srgb;
}

/* A table knows nothing beyond sRGB, so the light of
 * a wider colour that lies there is put aside. */
FUNCTION void
enter_srgb (Pixel *p, global const Lut *v, Real *wide)
{
  EACH_CHANNEL (
    p->c[i] = decode (p->frame->curve, p->c[i]))
  multiply (p->c, p->frame->to_srgb);
  EACH_CHANNEL (
    wide[i] = v->spares_wide
              * (p->c[i] - saturate (p->c[i]));
    p->c[i] = encode (get_srgb (), p->c[i] - wide[i]))
}

/* It comes back as far as the colour has stayed. */
FUNCTION void
leave_srgb (Pixel *p, const Real *wide, Real chroma)
{
  Real kept = saturate (get_chroma (p->c)
                        / (chroma + 1e-6f));

  EACH_CHANNEL (p->c[i] = kept * wide[i]
    + decode (get_srgb (), p->c[i]))
  multiply (p->c, p->frame->from_srgb);
  EACH_CHANNEL (
    p->c[i] = encode (p->frame->curve, p->c[i]))
}

/* The pixel comes as stored values, not as light. */
FUNCTION void
lut (Pixel *p, global const Lut *v)
{
  Real c[3], wide[3] = { 0.0f, 0.0f, 0.0f };

  if (!v->is_srgb)
    enter_srgb (p, v, wide);

  Real chroma = get_chroma (p->c);

  EACH_CHANNEL (c[i] = p->c[i])
  if (v->curves.size > 0)
    EACH_CHANNEL (c[i] = follow_curve (p, v, i, c[i]))
  if (v->cube.size > 0)
    follow_cube (p, v, c);
  EACH_CHANNEL (
    p->c[i] += v->amount * (c[i] - p->c[i]))
  if (!v->is_srgb)
    leave_srgb (p, wide, chroma);
}

KERNEL (lut)
