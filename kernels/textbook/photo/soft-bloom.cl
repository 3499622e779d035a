/* SPDX-License-Identifier: GPL-3.0-or-later */

typedef struct
{
  float gain[3], saturation, blacks;
} SoftBloom;

/* Lays the blurred light over the picture, tinted,
 * and less of it where the picture is dark. */
FUNCTION void
soft_bloom (Pixel *p, global const SoftBloom *v)
{
  if (v->saturation != 1.0f || v->blacks != 0.0f)
    {
      Real grey = get_luminance (p, p->glow);
      Real own = GREATER (get_peak (p->c), (Real) 0);
      Real share = 1 - v->blacks / (1 + 10 * own);

      EACH_CHANNEL (p->glow[i] = share * GREATER (
        grey + v->saturation * (p->glow[i] - grey),
        (Real) 0))
    }
  EACH_CHANNEL (p->c[i] = lighten (
    p->c[i], v->gain[i] * p->glow[i]))
}

KERNEL (soft_bloom)
