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
  Real own[3];

  find_bright (p, own);

  Real beyond = 0.5f * (p->glow[0] - own[0])
                + 0.4f * (p->glow[1] - own[1])
                + 0.1f * (p->glow[2] - own[2]);

  beyond = GREATER (beyond, (Real) 0);
  EACH_CHANNEL (
    p->c[i] = lighten (p->c[i], v->gain[i] * beyond))
}

KERNEL (halation)
