/* SPDX-License-Identifier: GPL-3.0-or-later */

typedef struct
{
  float depth, inner, steepness;
} Vignette;

/* The radius is 0 in the middle and 1 in a corner.
 * The gain is squared so that the fade looks even. */
FUNCTION void
vignette (Pixel *p, global const Vignette *v)
{
  Real x = p->x * (2.0f / p->frame->width) - 1.0f;
  Real y = p->y * (2.0f / p->frame->height) - 1.0f;
  Real radius = ROOT (0.5f * (x * x + y * y));
  Real gain = 1.0f - v->depth * ease (
    (radius - v->inner) * v->steepness);

  EACH_CHANNEL (p->c[i] *= gain * gain)
}

KERNEL (vignette)
