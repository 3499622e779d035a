/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-model.h"

/* How far a right program's sum may lie from the exact one before it is rounded. */
#define SUM_SLACK 1.5F

/* How far floats may leave a luminance from the exact one, which is a number of thousandths. */
#define LUMINANCE_NOISE 0.0002

static const HlFilter no_filter = { { 0, 0, 1, 1 }, { 1 } };

typedef struct
{
  int x, y, channel;
} Byte;

void
hl_model_init (HlModel *self, const HlImage *input)
{
  *self = (HlModel){
    .size = hl_image_get_size (input),
    .input = input,
    .mix = HL_MIX_NONE,
    .gain = 1,
    .filter = no_filter,
  };
}

gboolean
hl_model_prepend (HlModel *self, const HlModel *earlier)
{
  if (earlier->addend != NULL || earlier->move.halves
      || (hl_move_turns (self->move) && hl_move_turns (earlier->move))
      || (self->gate.place != HL_GATE_NONE && earlier->gate.place != HL_GATE_NONE)
      || !hl_filter_convolve (&self->filter, &earlier->filter))
    return FALSE;

  for (int c = 0; c < 3; c++)
    {
      HlLevels row = self->mix.rows[c];

      self->mix.rows[c] = row[0] * earlier->mix.rows[0] + row[1] * earlier->mix.rows[1]
                          + row[2] * earlier->mix.rows[2];
    }
  if (hl_move_turns (earlier->move))
    self->move = earlier->move;
  if (earlier->gate.place != HL_GATE_NONE)
    {
      self->gate = earlier->gate;
      if (self->filters || self->addend != NULL)
        self->gate.place = HL_GATE_BEFORE_FILTER;
    }
  self->input = earlier->input;
  self->gain *= earlier->gain;
  self->filters |= earlier->filters;
  return TRUE;
}

/* Changes @byte to the one that is fetched in its place. FALSE if that is padding, or lies past
 * the end. */
static gboolean
trace_shear (const HlShear *shear, HlSize size, Byte *byte)
{
  gint64 row = shear->top_first ? byte->y : size.height - 1 - byte->y;
  gint64 offset =
      row * shear->fetched + 3 * byte->x + (shear->red_first ? byte->channel : 2 - byte->channel);
  int column = (int) (offset % shear->stored);

  if (!shear->rolls)
    row = offset / shear->stored;
  byte->x = column / 3;
  byte->y = (int) (shear->top_first ? row : size.height - 1 - row);
  byte->channel = shear->red_first ? column % 3 : 2 - column % 3;
  return byte->x < size.width && row < size.height;
}

static gboolean
load_sheared (const HlShear *shear, const HlImage *image, int x, int y, HlLevels *levels)
{
  gboolean known = TRUE;

  *levels = (HlLevels){ 0, 0, 0, 255 };
  for (int c = 0; c < 3; c++)
    {
      Byte byte = { x, y, c };

      if (trace_shear (shear, hl_image_get_size (image), &byte))
        (*levels)[c] = hl_levels_at (image, byte.x, byte.y)[byte.channel];
      else
        known = FALSE;
    }
  return known;
}

/* A pixel on the threshold becomes half of itself, give or take the other half. */
static inline void
apply_gate (const HlGate *gate, HlLevels *colour, HlLevels *doubt)
{
  float alpha = (*colour)[3];
  double luminance = alpha > 0 ? hl_levels_sum (*colour * gate->weights) * 255 / alpha : 0;
  double excess = gate->inverted ? gate->threshold - luminance : luminance - gate->threshold;

  if (gate->slack > 0 && fabs (excess) <= gate->slack + LUMINANCE_NOISE)
    *doubt = *colour = *colour / 2;
  else if (excess <= LUMINANCE_NOISE)
    *doubt = *colour = (HlLevels){ 0 };
}

/* For a window that lies within the image, and nothing to do but the sum. */
static HlLevels
sum_plainly (const HlImage *image, const HlFilter *filter, HlRect window)
{
  const float *weight = filter->weights;
  HlLevels sum = { 0 };

  /* A sum for each row lets the processor work on several rows at once. */
  for (int y = window.y; y < window.y + window.height; y++)
    {
      const guint8 *pixel = hl_image_pixel (image, window.x, y);
      HlLevels row = { 0 };

      for (int x = 0; x < window.width; x++, pixel += 4)
        row += *weight++ * hl_levels_of_pixel (pixel);
      sum += row;
    }
  return sum;
}

static void
add_tap (HlPrediction *sum, const HlModel *self, gboolean is_input, HlPosition at, float weight)
{
  const HlImage *image = is_input ? self->input : self->addend;
  gboolean sheared = self->loading.stored != 0 && !(is_input && self->input_in_place);
  int x = CLAMP (at.x, 0, image->width - 1);
  int y = CLAMP (at.y, 0, image->height - 1);
  HlLevels levels = hl_levels_at (image, x, y);
  HlLevels doubt = { 0 };
  gboolean known = !sheared || load_sheared (&self->loading, image, x, y, &levels);

  if (is_input && self->gate.place == HL_GATE_BEFORE_FILTER)
    apply_gate (&self->gate, &levels, &doubt);
  sum->peak = hl_levels_max (sum->peak, levels + doubt);
  if (is_input && self->ceiling > 0)
    {
      HlLevels half_excess =
          hl_levels_max (levels - self->ceiling, (HlLevels){ 0 }) * (HlLevels){ 0.5F, 0.5F, 0.5F };

      levels -= half_excess;
      doubt += half_excess;
    }
  sum->colour += weight * levels;
  sum->doubt += fabsf (weight) * doubt;
  if (!known || x != at.x || y != at.y)
    {
      sum->outer += weight * levels;
      sum->outside += fabsf (weight);
    }
}

/* Linear sampling, in doubt by as much as other sampling, or a centre half a pixel away, could
 * change. */
static HlPrediction
read_turned (const HlModel *self, HlPosition at)
{
  const HlImage *image = self->input;
  double radians = self->move.angle * G_PI / 180;
  double u = at.x + 0.5 - self->size.width / 2.0;
  double v = at.y + 0.5 - self->size.height / 2.0;
  double x = u * cos (radians) + v * sin (radians) + image->width / 2.0 - 0.5;
  double y = v * cos (radians) - u * sin (radians) + image->height / 2.0 - 0.5;
  HlRect around = { (int) floor (x) - 1, (int) floor (y) - 1, 4, 4 };
  HlPrediction result = { 0 };

  if (!hl_rect_contains (hl_rect_of_size (hl_image_get_size (image)), around))
    return (HlPrediction){ .outside = 1 };
  for (int j = around.y + 1; j <= around.y + 2; j++)
    for (int i = around.x + 1; i <= around.x + 2; i++)
      result.colour +=
          (float) ((1 - fabs (x - i)) * (1 - fabs (y - j))) * hl_levels_at (image, i, j);
  for (int k = 0; k < 16; k++)
    {
      HlLevels step =
          hl_levels_abs (hl_levels_at (image, around.x + k % 4, around.y + k / 4) - result.colour);

      for (int c = 0; c < 3; c++)
        result.doubt[c] = MAX (result.doubt[c], step[c]);
    }
  return result;
}

static HlPrediction
read_filtered (const HlModel *self, gboolean is_input, HlPosition at)
{
  const HlImage *image = is_input ? self->input : self->addend;
  const HlFilter *filter = is_input || !self->filters ? &self->filter : &no_filter;
  HlSize size = hl_image_get_size (image);
  HlRect window = filter->window;
  HlPrediction sum = { 0 };

  if (self->move.angle != 0)
    return read_turned (self, at);
  if (!(is_input && self->input_in_place))
    at = hl_move_apply (self->move, at, size);
  window.x += at.x;
  window.y += at.y;

  if (self->loading.stored == 0 && self->ceiling == 0 && self->gate.place != HL_GATE_BEFORE_FILTER
      && hl_rect_contains (hl_rect_of_size (size), window))
    sum.colour = sum_plainly (image, filter, window);
  else
    for (int y = 0; y < window.height; y++)
      for (int x = 0; x < window.width; x++)
        add_tap (&sum, self, is_input, (HlPosition){ window.x + x, window.y + y },
                 filter->weights[y * window.width + x]);
  return sum;
}

static inline HlLevels
apply_mix (const HlChannelMix *mix, HlLevels levels)
{
  return (HlLevels){ hl_levels_sum (mix->rows[0] * levels), hl_levels_sum (mix->rows[1] * levels),
                     hl_levels_sum (mix->rows[2] * levels), levels[3] };
}

/* A term as the kernel has it, before the picture is saved. */
static HlPrediction
compute (const HlModel *self, gboolean is_input, HlPosition at)
{
  HlPrediction result = read_filtered (self, is_input, at);

  if (is_input && self->gate.place == HL_GATE_AFTER_FILTER)
    apply_gate (&self->gate, &result.colour, &result.doubt);
  if (is_input == self->input_in_place)
    return result;

  result.colour = apply_mix (&self->mix, result.colour);
  if (result.outside > 0 || hl_levels_sum (result.doubt) > 0)
    {
      result.doubt = hl_levels_abs (apply_mix (&self->mix, result.doubt));
      result.outer = apply_mix (&self->mix, result.outer);
      result.peak = apply_mix (&self->mix, result.peak);
    }
  return result;
}

static HlPrediction
compute_and_save (const HlModel *self, gboolean is_input, HlPosition at)
{
  HlPrediction result = { .colour = { 0, 0, 0, 255 } };

  if (self->saving.stored == 0 || (is_input && self->input_in_place))
    return compute (self, is_input, at);

  for (int c = 0; c < 3; c++)
    {
      Byte byte = { at.x, at.y, c };
      HlPrediction origin = { .outside = 1 };

      if (trace_shear (&self->saving, self->size, &byte))
        origin = compute (self, is_input, (HlPosition){ byte.x, byte.y });
      result.colour[c] = origin.colour[byte.channel];
      result.doubt[c] = origin.doubt[byte.channel];
      result.outside = MAX (result.outside, origin.outside);
    }
  return result;
}

HlPrediction
hl_model_get_term (const HlModel *self, HlPosition at)
{
  return compute_and_save (self, TRUE, at);
}

HlLevels
hl_model_get_addend (const HlModel *self, HlPosition at)
{
  return self->addend != NULL ? compute_and_save (self, FALSE, at).colour : (HlLevels){ 0 };
}

/* Clamping is left to whoever knows how much doubt to add first. */
static HlLevels
apply_overflow (HlOverflow overflow, HlLevels sum, HlLevels seen)
{
  gboolean seen_white = hl_levels_sum (seen) == 3 * 255;

  if (overflow == HL_OVERFLOW_WHITENS
      && hl_levels_peak (sum) > 255 + (seen_white ? -SUM_SLACK : SUM_SLACK))
    return (HlLevels){ 255, 255, 255, 255 };
  for (int c = 0; c < 3 && overflow == HL_OVERFLOW_WRAPS; c++)
    sum[c] -= 256 * floorf ((sum[c] + 0.5F + (seen[c] < 128 ? SUM_SLACK : -SUM_SLACK)) / 256);
  return sum;
}

HlPrediction
hl_model_predict (const HlModel *self, HlPosition at, HlLevels seen)
{
  HlPrediction result = hl_model_get_term (self, at);

  result.colour *= self->gain;
  result.doubt *= self->gain;
  result.outer *= self->gain;
  result.outside *= self->gain;
  result.peak *= self->gain;
  if (self->addend != NULL)
    {
      HlPrediction addend = compute_and_save (self, FALSE, at);
      float opacity = addend.colour[3] / 255;

      /* The gain also multiplies the rounding of the input. */
      result.doubt += MAX (self->gain - 1, 0) / 2;
      result.colour = result.colour * opacity + addend.colour;
      result.outer *= opacity;
      result.peak += addend.colour;
      result.outside += addend.outside;
      for (int c = 0; c < 3 && opacity < 1; c++)
        result.colour[c] = MIN (result.colour[c], addend.colour[3]);
    }
  result.colour = apply_overflow (self->overflow, result.colour, seen);
  return result;
}

HlImage *
hl_model_render (const HlModel *self, const HlImage *choices, GError **error)
{
  HlImage *image = hl_image_new (self->size.width, self->size.height, error);
  HlModel model = *self;

  if (image == NULL)
    return NULL;
  if (choices == NULL)
    model.gate.slack = 0;
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        HlLevels choice = choices != NULL ? hl_levels_at (choices, x, y) : (HlLevels){ 0 };
        HlPrediction prediction = hl_model_predict (&model, (HlPosition){ x, y }, choice);
        guint8 *pixel = hl_image_pixel (image, x, y);

        if (choices != NULL)
          prediction.colour += hl_levels_peak (choice) > 0 ? prediction.doubt : -prediction.doubt;
        for (int c = 0; c < 3; c++)
          pixel[c] = (guint8) lrintf (CLAMP (prediction.colour[c], 0, 255));
        pixel[3] = 255;
      }
  image->opaque = TRUE;
  return image;
}
