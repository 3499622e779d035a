/* SPDX-License-Identifier: GPL-3.0-or-later */

typedef struct
{
  float gain[3];
} Halation;

/* Light that passes through film is reflected back
 * into its red layer. Only what a pixel gets beyond
 * its own light counts, so a flat area is left as it
 * is. */
FUNCTION void
halation (Pixel *p, global const Halation *v)
{
  Real beyond[3];

  find_beyond (p, beyond);

  Real sum = 0.5f * beyond[0] + 0.4f * beyond[1]
             + 0.1f * beyond[2];

  sum = GREATER (sum, (Real) 0);
  EACH_CHANNEL (
    p->c[i] = lighten (p->c[i], v->gain[i] * sum))
}

KERNEL (halation)
