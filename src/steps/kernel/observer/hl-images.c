/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Image objects and samplers, as section 8.2 of the OpenCL 1.2 specification has them. */

#include "config.h"

#include "steps/kernel/observer/hl-machine.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define TEXEL_WORK 14

/* A sampler's bits, as builtins.cl has them. */
enum
{
  NORMALIZED = 1,
  ADDRESS_NONE = 0,
  ADDRESS_EDGE = 2,
  ADDRESS_CLAMP = 4,
  ADDRESS_REPEAT = 6,
  ADDRESS_MIRROR = 8,
  ADDRESS_BITS = 14,
  NEAREST = 16,
  LINEAR = 32,
};

/* No picture is this large, but an unsigned −1 is. */
#define WRAPPED_COORDINATE 2e9

static const HlScalar texel_scalars[] = {
  [HL_TEXEL_UNORM8] = HL_SCALAR_UCHAR,
  [HL_TEXEL_UINT8] = HL_SCALAR_UCHAR,
  [HL_TEXEL_INT16] = HL_SCALAR_SHORT,
  [HL_TEXEL_FLOAT] = HL_SCALAR_FLOAT,
};

/* One lane's read. */
typedef struct
{
  HlMachine *machine;
  const HlTerm *term;
  guint lane;
  HlRegion *image;
  int sampler;
} Read;

/* The two texels along one axis, and the second one's share. */
typedef struct
{
  gint64 first, second;
  float share;
} Pair;

int
hl_sampler_get_bits (HlSampler self)
{
  static const int addresses[] = { ADDRESS_EDGE, ADDRESS_CLAMP, ADDRESS_REPEAT, ADDRESS_MIRROR };

  return (self.is_normalized ? NORMALIZED : 0) | addresses[self.address]
         | (self.is_linear ? LINEAR : NEAREST);
}

static HlRegion *
find_image (const HlMachine *self, const HlBatch *images, guint lane)
{
  const guint64 index = (guint64) hl_batch_get (images, 0, lane).whole;

  return index < self->plan->arguments->len
                 && hl_plan_get_argument (self->plan, (guint) index)->kind == HL_PLAN_IMAGE
             ? &self->regions[index]
             : NULL;
}

HlBatch
hl_machine_get_image_size (HlMachine *self, const HlTerm *term)
{
  const HlBatch images = hl_machine_evaluate (self, term->operands[0]);
  const HlBatch result = hl_machine_make_batch (self, 2, images.n_lanes);

  for (guint lane = 0; lane < images.n_lanes; lane++)
    {
      const HlRegion *image = find_image (self, &images, lane);

      result.cells[lane].whole = image != NULL ? image->argument->size.width : 0;
      result.cells[result.pitch + lane].whole = image != NULL ? image->argument->size.height : 0;
    }
  return result;
}

static gboolean
is_inside (HlSize size, gint64 x, gint64 y)
{
  return (guint64) x < (guint64) size.width && (guint64) y < (guint64) size.height;
}

static void
accuse_sampler (const Read *self, const char *what)
{
  HlFinding *finding =
      hl_machine_accuse (self->machine, HL_FINDING_SAMPLER, self->term, self->lane);

  if (finding != NULL)
    finding->message = g_strdup_printf (
        _ ("Work-item %s reads “%s” in a way that each device may answer differently. %s"),
        self->machine->item_name, self->image->name, _ (what));
}

/* What the standard leaves undefined about the sampler, untranslated; or NULL. */
static const char *
find_sampler_fault (const HlTerm *term, int sampler)
{
  const gboolean is_whole = term->operands[2]->type->scalar == HL_SCALAR_INT;

  if (is_whole && sampler & NORMALIZED)
    return N_ ("Its coordinates are whole numbers, but the sampler is normalised: use "
               "CLK_NORMALIZED_COORDS_FALSE.");
  if (sampler & LINEAR && term->type->scalar != HL_SCALAR_FLOAT)
    return N_ ("Only read_imagef can mix pixels: use CLK_FILTER_NEAREST.");
  if (is_whole && sampler & LINEAR)
    return N_ ("Its coordinates are whole numbers, but the sampler is linear: use "
               "CLK_FILTER_NEAREST, or a float2.");
  if ((sampler & ADDRESS_BITS) >= ADDRESS_REPEAT && !(sampler & NORMALIZED))
    return N_ ("Only a normalised sampler can repeat: use CLK_ADDRESS_CLAMP_TO_EDGE.");
  return NULL;
}

static void
accuse_pixel (const Read *self, gint64 x, gint64 y, gboolean writes)
{
  HlFinding *finding =
      hl_machine_accuse (self->machine, HL_FINDING_OUT_OF_BOUNDS, self->term, self->lane);
  const HlSize size = self->image->argument->size;

  if (finding != NULL)
    finding->message = g_strdup_printf (
        writes
            ? _ ("Work-item %s writes pixel (%ld, %ld), outside “%s”, which has %d × %d. Return "
                 "early where x >= width || y >= height, and mind that the last pixel is at the "
                 "size minus 1.")
            : _ ("Work-item %s reads pixel (%ld, %ld), outside “%s”, which has %d × %d, with no "
                 "addressing mode. Clamp to the size minus 1, or use CLK_ADDRESS_CLAMP_TO_EDGE."),
        self->machine->item_name, (long) x, (long) y, self->image->name, size.width, size.height);
}

/* Adds @weight times the texel to @colour. */
static inline void
add_texel (const Read *self, gint64 x, gint64 y, float weight, float colour[4])
{
  const HlPlanArgument *argument = self->image->argument;
  const HlSize size = argument->size;
  const gsize offset =
      (gsize) (CLAMP (y, 0, size.height - 1) * size.width + CLAMP (x, 0, size.width - 1))
      * self->image->element_size;
  const guint8 *bytes = self->image->data + offset;
  const gsize channel_size = self->image->element_size / 4;

  if (weight == 0 || ((self->sampler & ADDRESS_BITS) == ADDRESS_CLAMP && !is_inside (size, x, y)))
    return;
  for (gsize i = 0; i < 4; i++)
    if (argument->texel == HL_TEXEL_UNORM8)
      colour[i] += weight * ((float) bytes[i] / 255);
    else if (argument->texel == HL_TEXEL_FLOAT)
      colour[i] += weight * (float) hl_cell_load (HL_SCALAR_FLOAT, bytes + 4 * i).real;
    else
      colour[i] +=
          weight
          * (float) hl_cell_load (texel_scalars[argument->texel], bytes + channel_size * i).whole;
  if (self->machine->touches == NULL)
    return;
  self->machine->spots[self->lane] = (HlSpot){ self->image, offset };
  hl_machine_note_touch (self->machine, self->term, self->lane, 0, FALSE);
}

static Pair
find_pair (int sampler, float coordinate, int side)
{
  const int mode = sampler & NORMALIZED ? sampler & ADDRESS_BITS : ADDRESS_NONE;
  float at = mode == ADDRESS_REPEAT   ? coordinate - floorf (coordinate)
             : mode == ADDRESS_MIRROR ? fabsf (coordinate - 2 * rintf (coordinate / 2))
                                      : coordinate;
  Pair pair;

  at = fminf (fmaxf (sampler & NORMALIZED ? at * (float) side : at, -(float) WRAPPED_COORDINATE),
              (float) WRAPPED_COORDINATE);
  at -= sampler & LINEAR ? 0.5F : 0;
  pair = (Pair){ (gint64) floorf (at), (gint64) floorf (at) + 1,
                 sampler & LINEAR ? at - floorf (at) : 0 };
  if (mode == ADDRESS_REPEAT)
    pair = (Pair){ (pair.first + side) % side, pair.second % side, pair.share };
  return pair;
}

static void
sample (const Read *self, float u, float v, float colour[4])
{
  const HlSize size = self->image->argument->size;
  const Pair x = find_pair (self->sampler, u, size.width),
             y = find_pair (self->sampler, v, size.height);
  const gint64 nearest_x = x.share < 0.5F ? x.first : x.second,
               nearest_y = y.share < 0.5F ? y.first : y.second;

  if (!isfinite (u) || !isfinite (v))
    accuse_sampler (self, N_ ("A coordinate is not a number: look for a division by 0."));
  else if (MAX (u, v) > WRAPPED_COORDINATE)
    accuse_sampler (self, N_ ("A coordinate has gone below 0 in an unsigned type, and wrapped "
                              "around to billions: keep coordinates in an int."));
  else if ((self->sampler & ADDRESS_BITS) == ADDRESS_NONE
           && !is_inside (size, nearest_x, nearest_y))
    accuse_pixel (self, nearest_x, nearest_y, FALSE);
  add_texel (self, x.first, y.first, (1 - x.share) * (1 - y.share), colour);
  if (!(self->sampler & LINEAR))
    return;
  add_texel (self, x.second, y.first, x.share * (1 - y.share), colour);
  add_texel (self, x.first, y.second, (1 - x.share) * y.share, colour);
  add_texel (self, x.second, y.second, x.share * y.share, colour);
}

static inline void
read_colour (const Read *self, HlCell x, HlCell y, float colour[4])
{
  const char *fault = find_sampler_fault (self->term, self->sampler);

  if (fault != NULL)
    accuse_sampler (self, fault);
  if (self->term->operands[2]->type->scalar == HL_SCALAR_FLOAT)
    {
      sample (self, (float) x.real, (float) y.real, colour);
      return;
    }
  if ((self->sampler & ADDRESS_BITS) == ADDRESS_NONE
      && !is_inside (self->image->argument->size, x.whole, y.whole))
    accuse_pixel (self, x.whole, y.whole, FALSE);
  add_texel (self, x.whole, y.whole, 1, colour);
}

HlBatch
hl_machine_read_image (HlMachine *self, const HlTerm *term)
{
  const HlBatch images = hl_machine_evaluate (self, term->operands[0]);
  const HlBatch samplers = hl_machine_evaluate (self, term->operands[1]);
  const HlBatch at = hl_machine_evaluate (self, term->operands[2]);
  const HlBatch result = hl_machine_make_batch (self, 4, self->n_lanes);
  const gboolean is_real = term->type->scalar == HL_SCALAR_FLOAT;

  hl_machine_check_control (self, term, &at);
  self->work += (gint64) self->n_lanes * TEXEL_WORK * (samplers.cells[0].whole & LINEAR ? 4 : 1);
  for (guint lane = 0; lane < self->n_lanes; lane++)
    {
      const Read read = { self, term, lane, find_image (self, &images, lane),
                          (int) hl_batch_get (&samplers, 0, lane).whole };
      float colour[4] = { 0 };

      if (self->mask.lanes[lane] && read.image != NULL)
        {
          read_colour (&read, hl_batch_get (&at, 0, lane), hl_batch_get (&at, 1, lane), colour);
          self->n_reads += hl_region_is_picture (read.image);
        }
      for (guint i = 0; i < 4; i++)
        result.cells[i * result.pitch + lane] =
            is_real ? (HlCell){ .real = colour[i] } : (HlCell){ .whole = lrintf (colour[i]) };
    }
  self->n_accesses++;
  return result;
}

/* Returns whether that has changed the texel. */
static gboolean
write_texel (HlSpot spot, const HlTerm *term, const HlBatch *colour, guint lane, HlLeaf leaves[4])
{
  const HlTexel texel = spot.region->argument->texel;
  const HlConversion conversion = { term->operands[2]->type->scalar, texel_scalars[texel], TRUE,
                                    rint };
  gboolean changes = FALSE;

  for (guint i = 0; i < 4; i++)
    {
      HlCell cell = hl_batch_get (colour, i, lane);
      guint8 *bytes;

      leaves[i] = (HlLeaf){ i * (guint) spot.region->element_size / 4, conversion.to };
      bytes = spot.region->data + spot.offset + leaves[i].offset;
      if (texel == HL_TEXEL_UNORM8 && conversion.from == HL_SCALAR_FLOAT)
        cell.real = (float) cell.real * 255;
      hl_convert (&conversion, &cell, &cell, 1);
      changes |= hl_cell_load (conversion.to, bytes).whole != cell.whole;
      hl_cell_store (conversion.to, bytes, cell);
    }
  return changes;
}

void
hl_machine_write_image (HlMachine *self, const HlTerm *term)
{
  const HlBatch images = hl_machine_evaluate (self, term->operands[0]);
  const HlBatch at = hl_machine_evaluate (self, term->operands[1]);
  const HlBatch colour = hl_machine_evaluate (self, term->operands[2]);

  hl_machine_check_control (self, term, &at);
  self->work += (gint64) self->n_lanes * 8 * TEXEL_WORK;
  for (guint lane = 0; lane < self->n_lanes; lane++)
    {
      const gint64 x = hl_batch_get (&at, 0, lane).whole, y = hl_batch_get (&at, 1, lane).whole;
      HlRegion *image = self->mask.lanes[lane] ? find_image (self, &images, lane) : NULL;
      HlLeaf leaves[4];
      gboolean changes;

      self->spots[lane].region = NULL;
      if (image == NULL)
        continue;
      hl_region_make_writable (image, term);
      if (!is_inside (image->argument->size, x, y))
        {
          accuse_pixel (&(Read){ self, term, lane, image }, x, y, TRUE);
          continue;
        }
      self->spots[lane] =
          (HlSpot){ image, (gsize) (y * image->argument->size.width + x) * image->element_size };
      hl_machine_check_stored (self, term, lane, &colour, term->operands[2]->type->leaves);
      changes = write_texel (self->spots[lane], term, &colour, lane, leaves);
      if (image->pages != NULL)
        hl_machine_visit (self, term, lane, changes ? HL_VISIT_WRITE : HL_VISIT_REWRITE, leaves, 4);
    }
  hl_machine_tally (self, term, 0, TRUE);
}
