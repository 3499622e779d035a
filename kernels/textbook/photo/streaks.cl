/* SPDX-License-Identifier: GPL-3.0-or-later */

typedef struct
{
  float gain[3];
} Streaks;

/* The glow is the bright light, smeared along lines.
 * Only what a pixel gets beyond its own light counts,
 * so a bright sky is left as it is. */
FUNCTION void
streaks (Pixel *p, global const Streaks *v)
{
  Real own[3];

  find_bright (p, own);
  EACH_CHANNEL (
    Real beyond = p->glow[i] - own[i];
    p->c[i] = lighten (p->c[i],
      v->gain[i] * GREATER (beyond, (Real) 0)))
}

KERNEL (streaks)
