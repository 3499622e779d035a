/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/causes/hl-advice.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GString *text;
  const HlModel *model, *right;
  const char *input; /* the name of what the model reads, or NULL */
} Advice;

void
hl_advice_add (GString *text, const char *format, ...)
{
  va_list arguments;

  if (text->len > 0)
    g_string_append_c (text, ' ');
  va_start (arguments, format);
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);
}

/* Of the luminance, wherever the model has it wrong. */
static HlLevels
get_weights (const HlModel *model)
{
  return model->gate.place != HL_GATE_NONE ? model->gate.weights : model->mix.rows[1];
}

static gboolean
has_luminance (const HlModel *model)
{
  return model->gate.place != HL_GATE_NONE || hl_mix_is_grey (&model->mix);
}

/* Without the sign that a fitted zero may have. */
static double
tidy (double weight)
{
  return weight > -0.005 ? fabs (weight) : weight;
}

static void
advise_on_swap (const Advice *self)
{
  HlLevels right = get_weights (self->right);

  if (!has_luminance (self->right) || hl_levels_distance (get_weights (self->model), right) == 0)
    hl_advice_add (self->text,
                   _ ("Red and blue have changed places. A BMP file holds blue first, and most "
                      "other images hold red first: write the channels in the order that you read "
                      "them in."));
  else
    hl_advice_add (self->text,
                   _ ("The weights of red and blue are exchanged: red takes %.3g and blue %.3g, "
                      "whichever channel holds them. Red comes first in RGB and RGBA, and third in "
                      "the bytes of a BMP file."),
                   right[0], right[2]);
}

static void
advise_on_weights (const Advice *self)
{
  HlLevels found = get_weights (self->model);
  HlLevels right = get_weights (self->right);

  hl_advice_add (
      self->text,
      _ ("The luminance is about %.2f R + %.2f G + %.2f B, and should be %.3f R + %.3f G "
         "+ %.3f B."),
      tidy (found[0]), tidy (found[1]), tidy (found[2]), right[0], right[1], right[2]);
}

static void
advise_on_channels (const Advice *self)
{
  const char *const names[] = { _ ("red"), _ ("green"), _ ("blue") };

  if (hl_mix_is_grey (&self->model->mix))
    {
      hl_advice_add (self->text, _ ("It has turned grey: work on each channel by itself."));
      return;
    }
  for (int c = 0; c < 3; c++)
    {
      HlLevels row = self->model->mix.rows[c];

      if (hl_levels_distance (row, self->right->mix.rows[c]) > 0.02F)
        hl_advice_add (self->text, _ ("Its %s is about %.2f R + %.2f G + %.2f B."), names[c],
                       tidy (row[0]), tidy (row[1]), tidy (row[2]));
    }
  hl_advice_add (self->text, _ ("Look at which channels you read, and which you write."));
}

static void
advise_on_shift (const Advice *self)
{
  HlMove move = self->model->move;
  int distance = MAX (abs (move.dx - self->right->move.dx), abs (move.dy - self->right->move.dy));

  if (self->right->filters)
    hl_advice_add (self->text, _ ("The filter’s window is off centre: it has to reach as far to "
                                  "one side of the pixel as to the other."));
  else if (distance == 1 && (self->right->move.mirror_x || self->right->move.mirror_y))
    hl_advice_add (self->text, _ ("It is shifted by one pixel: a mirrored x is width − 1 − x, and "
                                  "a mirrored y is height − 1 − y. Look for a missing − 1."));
  else
    hl_advice_add (self->text,
                   g_dngettext (GETTEXT_PACKAGE,
                                "It is shifted by %d pixel: look at the offsets in the "
                                "coordinates that you read and write.",
                                "It is shifted by %d pixels: look at the offsets in the "
                                "coordinates that you read and write.",
                                (gulong) distance),
                   distance);
}

static char *
describe_move (HlMove move)
{
  const char *const ways[] = {
    _ ("the same way up as its input"),     _ ("mirrored left to right"),
    _ ("mirrored top to bottom"),           _ ("mirrored both ways"),
    _ ("mirrored about its main diagonal"), _ ("turned a quarter anticlockwise"),
    _ ("turned a quarter clockwise"),       _ ("mirrored about its other diagonal"),
  };

  if (move.angle > 0)
    return g_strdup_printf (_ ("turned %.4g° clockwise"), move.angle);
  if (move.angle < 0)
    return g_strdup_printf (_ ("turned %.4g° anticlockwise"), -move.angle);
  return g_strdup (ways[4 * move.transposed + 2 * move.mirror_y + move.mirror_x]);
}

static void
advise_on_move (const Advice *self)
{
  HlMove move = self->model->move;
  HlMove right = self->right->move;
  g_autofree char *found = describe_move (move);
  g_autofree char *wanted = describe_move (right);

  /* Translators: each %s is a phrase such as “mirrored left to right”. */
  hl_advice_add (self->text,
                 hl_move_turns (right) ? _ ("It is %s, and should be %s.") : _ ("It is %s."), found,
                 wanted);
  if (move.angle != 0 || right.angle != 0)
    hl_advice_add (self->text, _ ("Look at the sign of the angle, at which way y runs, and at "
                                  "degrees against radians."));
  else if (move.transposed != right.transposed)
    hl_advice_add (self->text, _ ("Look for an x and a y that have changed places."));
  else if (hl_move_turns (right))
    hl_advice_add (self->text, _ ("Look at which coordinate you mirror, and at which image you "
                                  "save under this name."));
  if (self->model->causes & HL_CAUSE_UPSIDE_DOWN && move.mirror_x == right.mirror_x)
    hl_advice_add (self->text, _ ("A BMP file starts with its bottom row: save the rows in the "
                                  "order in which you loaded them."));
}

static void
advise_on_passes (const Advice *self)
{
  HlRect found = self->model->filter.window;
  HlRect right = self->right->filter.window;

  if (self->input != NULL && !(self->model->causes & HL_CAUSE_INHERITED))
    hl_advice_add (self->text,
                   _ ("This pass has read “%s”: give it what the pass before it wrote."),
                   self->input);
  else if (hl_model_has_two_passes (self->right)
           && MAX (found.width, found.height) > MAX (right.width, right.height) + 2)
    hl_advice_add (self->text, _ ("Both passes of the blur run in the same direction: one has to "
                                  "run along x, and the other along y."));
  else if (hl_model_has_two_passes (self->right))
    hl_advice_add (self->text, _ ("Only one pass of the blur shows: the second has to read what "
                                  "the first wrote, and run in the other direction."));
  else if (MAX (found.width, found.height) <= 2)
    hl_advice_add (self->text, _ ("This pass has changed nothing: see that it runs, and that you "
                                  "save the image that it writes."));
  else
    hl_advice_add (self->text, right.width > 1
                                   ? _ ("This pass runs along y, and should run along x.")
                                   : _ ("This pass runs along x, and should run along y."));
}

static void
advise_on_gain (const Advice *self)
{
  double found = self->model->gain * hl_filter_sum (&self->model->filter);
  double right = self->right->gain * hl_filter_sum (&self->right->filter);

  if (self->model->gain >= 255)
    hl_advice_add (self->text,
                   _ ("It is far too bright, as if it were multiplied by 255 once too "
                      "often: a float pixel runs from 0 to 1, and a byte from 0 to 255."));
  else if (self->right->filters)
    hl_advice_add (self->text,
                   _ ("The filter’s weights add up to %.3f instead of %.3g: look for a "
                      "typo in your table, and at what you divide by."),
                   found, round (100 * right) / 100);
  else
    hl_advice_add (self->text,
                   self->right->addend != NULL
                       ? _ ("What is added is %.2f times as bright as it should be.")
                       : _ ("It is %.2f times as bright as it should be."),
                   found / right);
}

/* Where the fitted weights are more than noise. */
static HlSize
measure_filter (const HlFilter *filter)
{
  HlRect window = filter->window;
  int left = G_MAXINT, right = 0, top = G_MAXINT, bottom = 0;
  float largest = 0;

  for (int i = 0; i < hl_filter_count (filter); i++)
    largest = MAX (largest, fabsf (filter->weights[i]));
  for (int i = 0; i < hl_filter_count (filter); i++)
    if (fabsf (filter->weights[i]) >= largest / 10)
      {
        left = MIN (left, i % window.width);
        right = MAX (right, i % window.width);
        top = MIN (top, i / window.width);
        bottom = MAX (bottom, i / window.width);
      }
  return (HlSize){ right - left + 1, bottom - top + 1 };
}

static void
advise_on_filter (const Advice *self)
{
  const HlFilter *found = &self->model->filter;
  const HlFilter *right = &self->right->filter;
  HlSize size = measure_filter (found);
  double offset = 0;

  for (int axis = 0; axis < 2; axis++)
    offset = MAX (offset,
                  fabs (hl_filter_get_centre (found, axis) - hl_filter_get_centre (right, axis)));

  if (!self->right->filters)
    hl_advice_add (self->text,
                   _ ("Compared with the right image, each pixel is mixed with its "
                      "neighbours, mostly within %d × %d."),
                   size.width, size.height);
  else
    hl_advice_add (self->text,
                   _ ("It was made with other weights. The right ones span %d × %d, add up to %.2f "
                      "and give the pixel itself %.3f. Yours lie mostly within %d × %d, add up to "
                      "%.2f and give it %.3f."),
                   right->window.width, right->window.height, tidy (hl_filter_sum (right)),
                   hl_filter_get (right, 0, 0), size.width, size.height,
                   tidy (hl_filter_sum (found)), tidy (hl_filter_get (found, 0, 0)));
  if (self->right->filters && offset > 0.75)
    hl_advice_add (self->text, _ ("They also lie to one side: for an offset i from −r to r, the "
                                  "weight is at index i + r of the table."));
}

static void
advise_on_scale (const Advice *self)
{
  hl_advice_add (self->text,
                 _ ("Every pixel passes the threshold, as when a threshold of 0..1 meets a "
                    "luminance of 0..255, or a division of integers makes it 0. Have both on one "
                    "scale."));
}

static void
advise_on_threshold (const Advice *self)
{
  hl_advice_add (self->text, _ ("It was made with a threshold of %.4g, not %.4g."),
                 self->model->gate.threshold, self->right->gate.threshold);
}

static void
advise_on_overflow (const Advice *self)
{
  hl_advice_add (self->text,
                 self->model->overflow == HL_OVERFLOW_WRAPS
                     ? _ ("Values beyond 0..255 wrap around: clamp them before you store them.")
                     : _ ("The whole pixel turns white when one channel overflows: clamp each "
                          "channel by itself."));
}

static void
advise_on_stage (const Advice *self)
{
  hl_advice_add (self->text,
                 self->model->addend != NULL
                     ? _ ("What has been added is “%s”: look at which image the kernel is given.")
                     : _ ("This is the image of “%s”: look at which image you read back and save."),
                 self->input);
}

static void
advise_on_inheritance (const Advice *self)
{
  hl_advice_add (
      self->text,
      (self->model->causes & ~HL_CAUSE_BORDER) == HL_CAUSE_INHERITED
          ? _ ("It follows correctly from your %s, which is wrong: mend the first wrong stage.")
          : _ ("It also builds on your %s, which is wrong."),
      self->input);
}

/* Each has either a function or a sentence. */
static const struct
{
  guint causes;
  void (*advise) (const Advice *self);
  const char *sentence;
} table[] = {
  { HL_CAUSE_UPSIDE_DOWN | HL_CAUSE_TURNED, advise_on_move },
  { HL_CAUSE_SHIFTED, advise_on_shift },
  { HL_CAUSE_SHEARED, NULL,
    N_ ("The rows slide sideways, so their stride is wrong: a row of a BMP file is 3 × width "
        "bytes, padded to a multiple of 4, and a row in memory has no padding.") },
  { HL_CAUSE_RED_BLUE_SWAPPED, advise_on_swap },
  { HL_CAUSE_WRONG_WEIGHTS, advise_on_weights },
  { HL_CAUSE_WRONG_CHANNELS, advise_on_channels },
  { HL_CAUSE_ONE_PASS, advise_on_passes },
  { HL_CAUSE_WRONG_FILTER, advise_on_filter },
  { HL_CAUSE_GAIN, advise_on_gain },
  { HL_CAUSE_LINEAR_SAMPLER, NULL,
    N_ ("Each read averages 2 × 2 pixels, as a linear sampler does at whole coordinates: use "
        "CLK_FILTER_NEAREST, or read at the pixel’s centre.") },
  { HL_CAUSE_WRONG_SAMPLING, NULL,
    N_ ("The angle is right, but the pixels are read differently: look at nearest against linear "
        "sampling, and at the centre, which is half the width and height when a pixel’s own is at "
        "x + 0.5.") },
  { HL_CAUSE_GREY_GLOW, NULL,
    N_ ("The bright pixels have turned grey: compare the luminance with the threshold, but write "
        "the pixel’s own colour.") },
  { HL_CAUSE_THRESHOLD_SCALE, advise_on_scale },
  { HL_CAUSE_THRESHOLD_INVERTED, NULL,
    N_ ("The dark pixels are kept and the bright ones dropped: keep a pixel if its luminance is "
        "above the threshold.") },
  { HL_CAUSE_WRONG_THRESHOLD, advise_on_threshold },
  { HL_CAUSE_OVERFLOW, advise_on_overflow },
  { HL_CAUSE_UNCHANGED, NULL,
    N_ ("This is the input, unchanged: see that the kernel runs, and that you read back and save "
        "its output.") },
  { HL_CAUSE_WRONG_STAGE, advise_on_stage },
  { HL_CAUSE_UNWRITTEN, NULL,
    N_ ("Part of the image was never written: make the global size cover every pixel, and look at "
        "the test by which a work-item returns early.") },
  { HL_CAUSE_BORDER, NULL,
    N_ ("The outer pixels are treated in another way than by repeating the edge.") },
  { HL_CAUSE_INHERITED, advise_on_inheritance },
};

void
hl_advise (GString *text, const HlModel *model, const HlStart *start)
{
  const Advice self = { text, model, &start->model, start->name };

  for (guint i = 0; i < G_N_ELEMENTS (table); i++)
    if (model->causes & table[i].causes && table[i].advise != NULL)
      table[i].advise (&self);
    else if (model->causes & table[i].causes)
      hl_advice_add (text, "%s", _ (table[i].sentence));
}
