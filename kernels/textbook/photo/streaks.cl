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
  Real beyond[3];

  find_beyond (p, beyond);
  EACH_CHANNEL (p->c[i] = lighten (p->c[i],
    v->gain[i] * GREATER (beyond[i], (Real) 0)))
}

KERNEL (streaks)
