/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-cause.h"
#include "lab/causes/hl-filter.h"
#include "lab/causes/hl-levels.h"

#define HL_LUMINANCE_WEIGHTS ((HlLevels){ 0.299F, 0.587F, 0.114F })

/* A luminance this close to the threshold may fall either way. */
#define HL_THRESHOLD_SLACK 0.01

/* Where in its input a pixel comes from. The fields apply in their order. */
typedef struct
{
  gboolean halves; /* it takes every other pixel */
  gboolean transposed;
  gboolean mirror_x, mirror_y;
  int dx, dy;
  double angle; /* clockwise about the centre, in degrees; if not 0, it replaces the rest */
} HlMove;

/* Rows of three-byte pixels that were laid out with one stride and fetched with another. */
typedef struct
{
  int stored, fetched; /* in bytes; both 0 if nothing went wrong */
  gboolean top_first;  /* unlike in a BMP */
  gboolean red_first;  /* likewise */
  gboolean rolls;      /* a row runs on into its own start, not into the next row */
} HlShear;

typedef enum
{
  HL_GATE_NONE,
  HL_GATE_BEFORE_FILTER,
  HL_GATE_AFTER_FILTER,
} HlGatePlace;

/* Turns a pixel black unless its luminance is above a threshold. */
typedef struct
{
  HlGatePlace place;
  HlLevels weights;
  double threshold, slack;
  gboolean inverted;
  gboolean is_guessed; /* so the expected picture may have another threshold */
} HlGate;

/* For each of red, green and blue, how much it takes of each channel. */
typedef struct
{
  HlLevels rows[3];
} HlChannelMix;

#define HL_MIX_NONE ((HlChannelMix){ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } })

typedef enum
{
  HL_OVERFLOW_CLAMPS,
  HL_OVERFLOW_WRAPS,
  HL_OVERFLOW_WHITENS,
} HlOverflow;

/* A way of making a picture from another, right or with mistakes:
 *
 *     addend + gain × mix (filter (gate (input))), each read where `move` says.
 *
 * It can be run for a single pixel. That makes it cheap to try thousands, since the first pixel
 * refutes most. It borrows its images. */
typedef struct
{
  guint causes; /* of HlCause: the mistakes in it */
  HlSize size;  /* of what it makes */
  const HlImage *input;
  const HlImage *addend;   /* or NULL */
  gboolean input_in_place; /* the move, the shears and the mix are for the addend alone */

  HlShear loading, saving;
  HlMove move;
  HlGate gate;
  gboolean filters; /* the task is to filter; if not, a filter is the sampler's, and reads both */
  HlChannelMix mix;
  float gain;
  float ceiling; /* levels above this may have been clamped after a first pass; or 0 */
  HlOverflow overflow;
  gboolean truncates; /* each pass rounds down */
  HlFilter filter;
} HlModel;

typedef struct
{
  HlLevels colour;
  HlLevels doubt; /* how far from that it may be, to either side */
  HlLevels outer; /* the part of `colour` that stands in for pixels beyond the edge */
  float outside;  /* and the weight of those */
  HlLevels peak;  /* if there are any, the brightest levels among all that were read */
} HlPrediction;

/* A copy of @input. */
void hl_model_init (HlModel *self, const HlImage *input);

/* Makes @self start from the input of @earlier, which made its own. The result is only a guess,
 * since not every pair fits into one model. FALSE if this one cannot. */
gboolean hl_model_prepend (HlModel *self, const HlModel *earlier);

/* What it writes at @at. Where overflow could go either way, it goes towards @seen. */
HlPrediction hl_model_predict (const HlModel *self, HlPosition at, HlLevels seen);

/* The two terms of that: what the gain multiplies, and what this is added to. */
HlPrediction hl_model_get_term (const HlModel *self, HlPosition at);
HlLevels hl_model_get_addend (const HlModel *self, HlPosition at);

/* The whole picture, on black. A pixel on the threshold falls as in @choices (nullable). */
HlImage *hl_model_render (const HlModel *self, const HlImage *choices, GError **error);

/* Whether its filter reaches along both axes, and so may have been run as two passes. */
static inline gboolean
hl_model_has_two_passes (const HlModel *self)
{
  return self->filters && self->filter.window.width > 2 && self->filter.window.height > 2;
}

static inline gboolean
hl_move_same_way_up (HlMove a, HlMove b)
{
  return a.transposed == b.transposed && a.mirror_x == b.mirror_x && a.mirror_y == b.mirror_y
         && a.angle == b.angle;
}

static inline gboolean
hl_move_turns (HlMove self)
{
  return !hl_move_same_way_up (self, (HlMove){ 0 });
}

/* For a move without an angle, into a picture of @size. The result may lie outside it. */
static inline HlPosition
hl_move_apply (HlMove self, HlPosition at, HlSize size)
{
  int x = (self.transposed ? at.y : at.x) * (1 + self.halves);
  int y = (self.transposed ? at.x : at.y) * (1 + self.halves);

  return (HlPosition){ (self.mirror_x ? size.width - 1 - x : x) + self.dx,
                       (self.mirror_y ? size.height - 1 - y : y) + self.dy };
}

static inline HlChannelMix
hl_mix_of_grey (HlLevels weights)
{
  return (HlChannelMix){ { weights, weights, weights } };
}

/* Whether all three channels come out alike. */
static inline gboolean
hl_mix_is_grey (const HlChannelMix *self)
{
  return hl_levels_distance (self->rows[0], self->rows[1]) < 0.01F
         && hl_levels_distance (self->rows[2], self->rows[1]) < 0.01F;
}
