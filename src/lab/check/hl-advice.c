/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/check/hl-advice.h"

#include <glib/gi18n-lib.h>

static const char *
advise_on_swap (const HlAttempt *attempt)
{
  if (attempt->swaps_channels)
    return _ ("Red and blue have changed places: a BMP holds blue, green, red, so swap them either "
              "on both loading and saving, or on neither.");
  return _ (
      "The red and blue weights are exchanged: a BMP holds blue, green, red, so give 0.114 to "
      "the first channel and 0.299 to the third.");
}

static const char *
advise_on_weights (const HlAttempt *attempt)
{
  if (attempt->weights[0] == attempt->weights[1])
    return _ ("The luminance is the plain mean of the channels: use 0.299 R + 0.587 G + 0.114 B.");
  return _ ("The luminance has the weights of Rec. 709: use 0.299 R + 0.587 G + 0.114 B.");
}

static const char *
advise_on_shift (const HlAttempt *attempt)
{
  if (attempt->kind == HL_TASK_FLIP)
    return _ (
        "The image is shifted by one pixel: mirror with width − 1 − x and height − 1 − y, not "
        "with width − x and height − y.");
  if (hl_attempt_blurs (attempt))
    return _ ("The blur’s window is off centre: let its offsets run from −3 to 3.");
  return _ ("The image is shifted by one pixel: read and write at the same coordinates.");
}

static const char *
advise_on_order (const HlAttempt *attempt)
{
  if (attempt->kind == HL_TASK_FLIP)
    return _ (
        "This is the wrong flip, or its rows are in the wrong order: Task1a mirrors x, Task1b "
        "mirrors y and Task1c both, and a BMP starts with its bottom row.");
  return _ ("The image is upside down: a BMP starts with its bottom row, so save the rows in the "
            "order in which you loaded them.");
}

static const char *
advise_on_passes (const HlAttempt *attempt)
{
  if (attempt->kind == HL_TASK_GLOW && attempt->across + attempt->down == 1)
    return _ ("This pass runs in the wrong direction or reads the wrong image: Task4b blurs Task4a "
              "along x, and Task4c blurs Task4b along y.");
  if (attempt->across == 2 || attempt->down == 2)
    return _ ("Both passes of the blur run in the same direction: change the direction before you "
              "enqueue the second.");
  return _ (
      "Only one pass of the blur shows: the second must read what the first wrote, and run in "
      "the other direction.");
}

static const char *
advise_on_sampler (const HlAttempt *attempt)
{
  return _ ("Each read averages 2 × 2 pixels, as a linear sampler does at whole coordinates: use "
            "CLK_FILTER_NEAREST.");
}

static const char *
advise_on_glow (const HlAttempt *attempt)
{
  return _ ("The bright pixels have turned grey: compare the luminance with the threshold, but "
            "write the pixel’s own colour.");
}

static const char *
advise_on_scale (const HlAttempt *attempt)
{
  if (attempt->threshold > 255)
    return _ ("No pixel passes, as if a threshold of 0..255 met pixels of 0..1: divide it by 255.");
  return _ ("The threshold is on another scale than the pixels: have both in 0..255, or both in "
            "0..1.");
}

static const char *
advise_on_overflow (const HlAttempt *attempt)
{
  if (attempt->overflow == HL_OVERFLOW_WRAPS)
    return _ ("Sums above 255 wrap around to dark values: clamp them before you store them.");
  return _ (
      "The whole pixel turns white when one channel overflows: clamp each channel by itself.");
}

static const char *
advise_on_shear (const HlAttempt *attempt)
{
  return _ ("The rows slide sideways, so their stride is wrong: a BMP row is 3 × width bytes, "
            "padded to a multiple of 4, and a row in memory has no padding.");
}

static const char *
advise_on_strip (const HlAttempt *attempt)
{
  return _ ("Some or all of the image was never written: make the global size cover every pixel, "
            "look at the error code of each OpenCL call, and wait for the read-back.");
}

static const char *
advise_on_border (const HlAttempt *attempt)
{
  return _ ("The outer pixels come from another addressing mode than CLK_ADDRESS_CLAMP_TO_EDGE, "
            "which the assignment allows.");
}

static const struct
{
  HlCause cause;
  const char *(*advise) (const HlAttempt *attempt);
} advice[] = {
  { HL_CAUSE_RED_BLUE_SWAPPED, advise_on_swap }, { HL_CAUSE_WRONG_WEIGHTS, advise_on_weights },
  { HL_CAUSE_SHIFTED, advise_on_shift },         { HL_CAUSE_UPSIDE_DOWN, advise_on_order },
  { HL_CAUSE_ONE_PASS, advise_on_passes },       { HL_CAUSE_LINEAR_SAMPLER, advise_on_sampler },
  { HL_CAUSE_GREY_GLOW, advise_on_glow },        { HL_CAUSE_THRESHOLD_SCALE, advise_on_scale },
  { HL_CAUSE_OVERFLOW, advise_on_overflow },     { HL_CAUSE_SHEARED, advise_on_shear },
  { HL_CAUSE_UNWRITTEN, advise_on_strip },       { HL_CAUSE_BORDER, advise_on_border },
};

void
hl_advice_give (HlVerdict *verdict, const HlAttempt *attempt)
{
  if (attempt->causes & HL_CAUSE_GAIN)
    hl_verdict_say (verdict,
                    _ ("The blur’s weights add up to %.3f instead of 1: look for a typo in your "
                       "table."),
                    attempt->gain * hl_stencil_sum (&attempt->taps));
  for (guint i = 0; i < G_N_ELEMENTS (advice); i++)
    if (attempt->causes & advice[i].cause)
      hl_verdict_say (verdict, "%s", advice[i].advise (attempt));
}
