/* SPDX-License-Identifier: GPL-3.0-or-later */

typedef struct
{
  float depth, per_pixel, seed_high, seed_low;
} Grain;

/* A number in -1..1 for a point of a lattice. Whole
 * numbers give the same on every device. */
FUNCTION Real
hash (Bits key)
{
  key = (key ^ key >> 15) * 0x2c1b3c6du;
  key = (key ^ key >> 13) * 0x297a2d39u;
  return TO_REAL (key) * (1.0f / 2147483648.0f);
}

/* Those numbers, mixed between the points so that
 * the noise is as strong everywhere. */
FUNCTION Real
noise (Real x, Real y, uint seed)
{
  const uint right = 0x9e3779b1u, down = 0x85ebca77u;
  Bits column = TO_BITS (x), row = TO_BITS (y);
  Bits key = column * right + row * down + seed;
  Real a = ease (x - TO_REAL (column)), c = 1.0f - a;
  Real b = ease (y - TO_REAL (row)), d = 1.0f - b;
  Real sum = d * (c * hash (key)
                  + a * hash (key + right))
             + b * (c * hash (key + down)
                    + a * hash (key + down + right));

  return sum / ROOT ((a * a + c * c)
                     * (b * b + d * d));
}

/* Two lattices at an angle hide each other's rows.
 * The gain is 1 on average, and in the highlights. */
FUNCTION void
grain (Pixel *p, global const Grain *v)
{
  uint seed = (uint) v->seed_high << 16
              | (uint) v->seed_low;
  Real x = p->x * v->per_pixel;
  Real y = p->y * v->per_pixel;
  Real up = p->frame->height * v->per_pixel - y;
  Real sum = noise (x, y, seed)
    + noise (0.8f * x + 0.6f * y,
             0.6f * x + 0.8f * up, ~seed);
  Real room = 1 - ROOT (saturate (get_peak (p->c)));

  EACH_CHANNEL (p->c[i] *= 1 + v->depth * room * sum)
}

KERNEL (grain)
