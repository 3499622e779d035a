/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/crop/hl-framing.h"

#include <math.h>

/* Near its edge, a turned picture is mixed with the transparency around it. This clears the reach
 * of cubic sampling, even once the frame has been rounded to pixels. */
#define SOFT_EDGE 3
#define MIN_SIDE 8
#define SLACK 1e-6
#define HALVINGS 40

/* A rectangle about the picture's centre that the frame must stay in. */
typedef struct
{
  double cosine, sine, width, height;
} Bound;

enum
{
  CANVAS,
  PICTURE,
  N_BOUNDS
};

static Bound
get_bound (const HlFraming *self, int which)
{
  const double width = self->size.width, height = self->size.height;
  const double inset = MIN (2 * SOFT_EDGE, MIN (width, height) / 2);
  const double radians = self->angle * G_PI / 180;

  return which == CANVAS || self->angle == 0
             ? (Bound){ 1, 0, width, height }
             : (Bound){ cos (radians), sin (radians), width - inset, height - inset };
}

/* The smallest box around @box that is upright in @bound's own axes. */
static HlBox
see_from (Bound bound, HlBox box)
{
  const double c = bound.cosine, s = bound.sine;

  return (HlBox){ box.x * c + box.y * s, box.y * c - box.x * s,
                  box.width * fabs (c) + box.height * fabs (s),
                  box.width * fabs (s) + box.height * fabs (c) };
}

static gboolean
fits (const HlFraming *self, HlBox box)
{
  for (int i = 0; i < N_BOUNDS; i++)
    {
      const Bound bound = get_bound (self, i);
      const HlBox seen = see_from (bound, box);

      if (2 * fabs (seen.x) + seen.width > bound.width + SLACK
          || 2 * fabs (seen.y) + seen.height > bound.height + SLACK)
        return FALSE;
    }
  return TRUE;
}

/* How many times larger @box could be, in the middle. */
static double
get_room (const HlFraming *self, HlBox box)
{
  double room = G_MAXDOUBLE;

  for (int i = 0; i < N_BOUNDS; i++)
    {
      const Bound bound = get_bound (self, i);
      const HlBox seen = see_from (bound, box);

      room = fmin (room, fmin (bound.width / seen.width, bound.height / seen.height));
    }
  return room;
}

static HlBox
scale (HlBox box, double factor)
{
  return (HlBox){ box.x, box.y, factor * box.width, factor * box.height };
}

/* The last box that fits on the way from one that does to @goal. */
static HlBox
approach (const HlFraming *self, HlBox good, HlBox goal)
{
  for (int i = 0; i < HALVINGS; i++)
    {
      const HlBox middle = { (good.x + goal.x) / 2, (good.y + goal.y) / 2,
                             (good.width + goal.width) / 2, (good.height + goal.height) / 2 };

      *(fits (self, middle) ? &good : &goal) = middle;
    }
  return good;
}

static HlBox
push_into (Bound bound, HlBox box)
{
  const HlBox seen = see_from (bound, box);
  const double play_x = fmax (bound.width - seen.width, 0) / 2;
  const double play_y = fmax (bound.height - seen.height, 0) / 2;
  const double x = CLAMP (seen.x, -play_x, play_x), y = CLAMP (seen.y, -play_y, play_y);

  return (HlBox){ x * bound.cosine - y * bound.sine, x * bound.sine + y * bound.cosine, box.width,
                  box.height };
}

/* Moves @box until it fits, and shrinks it only if that is not enough. */
static HlBox
fit (const HlFraming *self, HlBox box)
{
  box = scale (box, fmin (get_room (self, box), 1));
  for (int i = 0; i < HALVINGS; i++)
    box = push_into (get_bound (self, i % N_BOUNDS), box);
  return approach (self, (HlBox){ 0, 0, box.width, box.height }, box);
}

HlFraming
hl_framing_new (HlSize size, double angle, HlAspect aspect, HlBox wanted)
{
  HlFraming self = { .size = size, .aspect = aspect, .wanted = wanted };

  hl_framing_set_angle (&self, angle);
  return self;
}

void
hl_framing_set_angle (HlFraming *self, double angle)
{
  self->angle = angle;
  self->frame = fit (self, self->wanted);
}

/* It is the wanted frame that changes, so that a frame which filled the upright picture still does.
 */
static void
reshape (HlFraming *self, double width, double height)
{
  const HlFraming upright = { .size = self->size };
  const HlBox shape = { self->wanted.x, self->wanted.y, width, height };

  self->wanted = scale (shape, get_room (&upright, shape) / get_room (&upright, self->wanted));
  self->frame = fit (self, self->wanted);
}

void
hl_framing_set_aspect (HlFraming *self, HlAspect aspect)
{
  self->aspect = aspect;
  if (aspect.width > 0)
    reshape (self, aspect.width, aspect.height);
}

void
hl_framing_swap (HlFraming *self)
{
  self->aspect = (HlAspect){ self->aspect.height, self->aspect.width };
  reshape (self, self->frame.height, self->frame.width);
}

/* What lies opposite @grip stays where it is. */
static HlBox
resize (HlBox box, HlGrip grip, double width, double height)
{
  return (HlBox){ box.x + grip.x * (width - box.width) / 2,
                  box.y + grip.y * (height - box.height) / 2, width, height };
}

/* When one side has met an edge, the other goes on. */
static HlBox
stretch_freely (const HlFraming *self, HlGrip grip, double width, double height)
{
  HlBox box = self->frame;

  width = fmax (width, fmin (box.width, MIN_SIDE));
  height = fmax (height, fmin (box.height, MIN_SIDE));
  box = approach (self, box, resize (box, grip, width, height));
  box = approach (self, box, resize (box, grip, width, box.height));
  return approach (self, box, resize (box, grip, box.width, height));
}

/* A corner goes to the nearest point on the frame's diagonal. An edge takes the sides next to it
 * along, and slides the frame if one of them is in the way. */
static HlBox
stretch_in_shape (const HlFraming *self, HlGrip grip, double width, double height)
{
  const HlBox box = self->frame;
  const double across = ABS (grip.x) * box.width, down = ABS (grip.y) * box.height;
  const double asked = (across * width + down * height) / (across * across + down * down);
  const double factor = fmax (asked, fmin (MIN_SIDE / fmin (box.width, box.height), 1));
  const HlBox goal = resize (box, grip, factor * box.width, factor * box.height);

  return grip.x != 0 && grip.y != 0 ? approach (self, box, goal) : fit (self, goal);
}

void
hl_framing_drag (HlFraming *self, HlGrip grip, double dx, double dy)
{
  const HlBox box = self->frame;
  const double width = box.width + grip.x * dx, height = box.height + grip.y * dy;

  if (grip.x == 0 && grip.y == 0)
    self->frame = fit (self, (HlBox){ box.x + dx, box.y + dy, box.width, box.height });
  else if (self->aspect.width > 0)
    self->frame = stretch_in_shape (self, grip, width, height);
  else
    self->frame = stretch_freely (self, grip, width, height);
  self->wanted = self->frame;
}

/* A small frame keeps a middle to be moved by. */
static int
find_edge (double offset, double length, double reach)
{
  if (fabs (offset) < fmax (length / 2 - reach, length / 4))
    return 0;
  return offset < 0 ? -1 : 1;
}

gboolean
hl_framing_find_grip (const HlFraming *self, double x, double y, double reach, HlGrip *grip)
{
  const HlBox box = self->frame;

  *grip =
      (HlGrip){ find_edge (x - box.x, box.width, reach), find_edge (y - box.y, box.height, reach) };
  return fabs (x - box.x) <= box.width / 2 + reach && fabs (y - box.y) <= box.height / 2 + reach;
}

/* The size comes first, so that a frame keeps it as it moves. */
HlRect
hl_box_round (HlBox self, HlSize size)
{
  const int width = CLAMP ((int) lround (self.width), 1, size.width);
  const int height = CLAMP ((int) lround (self.height), 1, size.height);
  const int x = (int) lround (self.x + (size.width - width) / 2.0);
  const int y = (int) lround (self.y + (size.height - height) / 2.0);

  return (HlRect){ CLAMP (x, 0, size.width - width), CLAMP (y, 0, size.height - height), width,
                   height };
}
