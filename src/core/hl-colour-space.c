/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/hl-colour-space.h"

#include "core/hl-icc.h"

#define N_GREYS 64
#define MAX_OFFSET 0.3
#define N_OFFSETS 300
/* A plain power has no slope at 0, so it could not be undone there without a straight foot. */
#define MIN_KNEE (1.0 / 1024)
/* The many sRGB profiles differ by less than these. */
#define SAME_CURVE (0.6 / 255)
#define SAME_PRIMARIES 0.003

/* What a profile makes of the primaries and of the greys between black and white. */
typedef struct
{
  double to_xyz[3][3];
  double greys[N_GREYS];
} Measurement;

const HlColourSpace hl_colour_space_srgb = {
  .curve = { 2.4f, 0.055f / 1.055f, 0.04045f, 1 / 12.92f },
  .to_srgb = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
  .from_srgb = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
  .luminance = { 0.2126f, 0.7152f, 0.0722f },
};

static double
get_grey (int index)
{
  return (index + 1.0) / (N_GREYS + 1);
}

static gboolean
measure (HlIcc profile, Measurement *result)
{
  g_auto (HlIcc) xyz = cmsCreateXYZProfile ();
  cmsHTRANSFORM transform = cmsCreateTransform (profile, TYPE_RGB_DBL, xyz, TYPE_XYZ_DBL,
                                                INTENT_RELATIVE_COLORIMETRIC, 0);
  double colour[3], black[3], white[3];

  if (transform == NULL)
    return FALSE;
  cmsDoTransform (transform, ((double[]){ 0, 0, 0 }), black, 1);
  cmsDoTransform (transform, ((double[]){ 1, 1, 1 }), white, 1);
  for (int c = 0; c < 3; c++)
    {
      cmsDoTransform (transform, ((double[]){ c == 0, c == 1, c == 2 }), colour, 1);
      for (int row = 0; row < 3; row++)
        result->to_xyz[row][c] = colour[row] - black[row];
    }
  for (int i = 0; i < N_GREYS; i++)
    {
      cmsDoTransform (transform, ((double[]){ get_grey (i), get_grey (i), get_grey (i) }), colour,
                      1);
      result->greys[i] = (colour[1] - black[1]) / (white[1] - black[1]);
    }
  cmsDeleteTransform (transform);
  return white[1] > black[1];
}

/* In stored values. */
static double
find_misfit (const HlToneCurve *curve, const double *greys)
{
  double worst = 0;

  for (int i = 0; i < N_GREYS; i++)
    worst = fmax (worst, fabs (hl_tone_curve_encode (curve, (float) greys[i]) - get_grey (i)));
  return worst;
}

/* The curve with @offset that meets the middle grey, and whose foot is its tangent. */
static HlToneCurve
make_curve (double offset, const double *greys)
{
  const int middle = N_GREYS / 2;
  const double scale = 1 - offset;
  const double exact = log (greys[middle]) / log (scale * get_grey (middle) + offset);
  const double gamma = fmin (fmax (exact, 1), 6);
  const double knee = fmin (fmax (offset / (scale * (gamma - 1)), MIN_KNEE), 0.5);

  return (HlToneCurve){ (float) gamma, (float) offset, (float) knee,
                        (float) (pow (scale * knee + offset, gamma) / knee) };
}

static HlToneCurve
fit_curve (const double *greys)
{
  HlToneCurve best = hl_colour_space_srgb.curve;
  double least = find_misfit (&best, greys);

  if (least < SAME_CURVE)
    return best;
  for (int i = 0; i < N_OFFSETS; i++)
    {
      const HlToneCurve curve = make_curve (MAX_OFFSET * i / N_OFFSETS, greys);
      const double misfit = find_misfit (&curve, greys);

      if (misfit < least)
        {
          best = curve;
          least = misfit;
        }
    }
  return best;
}

/* @result takes the light of @from to that of @to, and white to white. Fails if the primaries of
 * either span no space. */
static gboolean
relate (const Measurement *from, const Measurement *to, float result[3][3])
{
  const double (*m)[3] = to->to_xyz;

  for (int row = 0; row < 3; row++)
    {
      const int a = (row + 1) % 3, b = (row + 2) % 3;
      double weights[3] = { 0 }, sum = 0;

      for (int c = 0; c < 3; c++)
        {
          for (int k = 0; k < 3; k++)
            weights[c] +=
                from->to_xyz[k][c]
                * (m[(k + 1) % 3][a] * m[(k + 2) % 3][b] - m[(k + 1) % 3][b] * m[(k + 2) % 3][a]);
          sum += weights[c];
        }
      if (!(fabs (sum) > 1e-4))
        return FALSE;
      for (int c = 0; c < 3; c++)
        result[row][c] = (float) (weights[c] / sum);
    }
  return TRUE;
}

static gboolean
has_srgb_primaries (const HlColourSpace *space)
{
  for (int i = 0; i < 9; i++)
    if (fabsf (space->to_srgb[i / 3][i % 3] - (float) (i % 4 == 0)) > SAME_PRIMARIES)
      return FALSE;
  return TRUE;
}

static const HlColourSpace *
intern (const HlColourSpace *space)
{
  G_LOCK_DEFINE_STATIC (known);
  static GSList *known;
  const GSList *link;

  G_LOCK (known);
  /* NOLINTBEGIN(bugprone-suspicious-memory-comparison): a second zero only costs an entry. */
  for (link = known; link != NULL && memcmp (link->data, space, sizeof *space) != 0;)
    link = link->next;
  /* NOLINTEND(bugprone-suspicious-memory-comparison) */
  if (link == NULL)
    link = known = g_slist_prepend (known, g_memdup2 (space, sizeof *space));
  G_UNLOCK (known);
  return link->data;
}

const HlColourSpace *
hl_colour_space_for_profile (GBytes *profile)
{
  const HlColourSpace *const srgb = &hl_colour_space_srgb;
  g_auto (HlIcc) own_profile = hl_icc_open (profile);
  g_auto (HlIcc) srgb_profile = own_profile != NULL ? cmsCreate_sRGBProfile () : NULL;
  Measurement own, standard;
  HlColourSpace space = { 0 };

  if (own_profile == NULL || !measure (own_profile, &own) || !measure (srgb_profile, &standard))
    return srgb;
  if (relate (&own, &standard, space.to_srgb) && relate (&standard, &own, space.from_srgb)
      && !has_srgb_primaries (&space))
    for (int i = 0; i < 9; i++)
      space.luminance[i % 3] += srgb->luminance[i / 3] * space.to_srgb[i / 3][i % 3];
  else
    {
      if (find_misfit (&srgb->curve, own.greys) < SAME_CURVE)
        return srgb;
      space = *srgb;
    }
  space.curve = fit_curve (own.greys);
  return intern (&space);
}
