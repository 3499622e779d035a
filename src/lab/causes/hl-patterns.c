/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-patterns.h"

#define MIN_TILE 4
#define MAX_TILE 512

/* Seams are looked for in a part of the picture that is at most this wide and high. */
#define MAX_SEAM_SIDE 1536

/* How far from a seam its errors may reach. */
#define MAX_HALO 12

/* The middles of the tiles prove nothing by being clean unless, at the rate of the seams, they
 * would have had this many wrong pixels. */
#define LEAST_EVIDENCE 30

#define MAX_FRAME 8
#define LEAST_FRAME_PIXELS 8

/* The error in each column, or in each row, of the part that is looked at. */
typedef struct
{
  int start, length;
  double errors[MAX_SEAM_SIDE];
} Profile;

/* Tiles start where the position minus the phase is a multiple of the period. */
typedef struct
{
  int period, phase;
} Grid;

gboolean
hl_pattern_is_alpha (const HlImage *found,
                     const HlImage *expected,
                     const HlDifference *difference,
                     HlTolerance tolerance)
{
  const HlTolerance on_black = { tolerance.levels, .ignores_alpha = TRUE };

  for (guint i = 0; i < difference->positions->len; i++)
    {
      HlPosition at = g_array_index (difference->positions, HlPosition, i);
      const guint8 *a = hl_image_pixel (found, at.x, at.y);
      const guint8 *b = hl_image_pixel (expected, at.x, at.y);

      if (hl_difference_at (found, expected, at, on_black) <= tolerance.levels)
        continue;
      for (int c = 0; c < 3; c++)
        if (abs (a[c] - b[c]) > tolerance.levels)
          return FALSE;
    }
  return TRUE;
}

static int
get_offset (Grid grid, int position)
{
  return (position + grid.period - grid.phase) % grid.period;
}

/* How much worse the lines beside a seam are than those in the middle of a tile; 0 unless most
 * seams show it. */
static double
measure_contrast (const Profile *profile, Grid grid)
{
  int half = grid.period / 2;
  int n_seams = 0;
  int n_showing = 0;
  double contrast = 0;

  for (int i = half; i < profile->length - half; i++)
    if (get_offset (grid, profile->start + i) == 0)
      {
        const double *errors = profile->errors + i;
        double seam = errors[-1] + errors[0];
        double middle = errors[-half] + errors[half - 1];

        n_seams++;
        n_showing += seam > 1.25 * middle;
        contrast += seam - middle;
      }
  return n_showing >= 2 && 2 * n_showing > n_seams ? contrast / n_seams : 0;
}

/* Tiles start at one end of the @side or the other, since a BMP's rows start at the bottom. A
 * multiple of the period shows as much contrast, so a longer one has to be clearly better. */
static Grid
find_grid (const Profile *profile, int side)
{
  Grid best = { 0 };
  double most = 0;

  for (int period = MIN_TILE; period <= MAX_TILE; period++)
    for (int end = 0; end < 2; end++)
      {
        Grid grid = { period, end * side % period };
        double contrast = measure_contrast (profile, grid);

        if (contrast > (period == best.period ? 1 : 1.6) * most)
          {
            most = contrast;
            best = grid;
          }
      }
  return best;
}

static int
get_distance_to_seam (Grid grid, int position)
{
  int offset = grid.period > 0 ? get_offset (grid, position) : 0;

  return grid.period > 0 ? MIN (offset, grid.period - 1 - offset) : G_MAXINT;
}

static gboolean
is_in_middle (Grid grid, int position)
{
  return get_distance_to_seam (grid, position) >= MIN ((grid.period - 1) / 2, MAX_HALO);
}

/* It keeps clear of the picture's edge, where other things go wrong. */
static void
place_profile (Profile *profile, int first, int side)
{
  profile->length = CLAMP (side - 2 * MAX_FRAME, 0, MAX_SEAM_SIDE);
  profile->start = MAX (MIN (first - MAX_TILE, side - MAX_FRAME - profile->length), MAX_FRAME);
}

gboolean
hl_pattern_is_seams (const HlImage *found,
                     const HlImage *expected,
                     const HlDifference *difference,
                     HlTolerance tolerance,
                     HlSize *tile)
{
  Profile columns = { 0 }, rows = { 0 };
  double n_middle = 0, n_seam = 0, n_wrong = 0;
  Grid across, down;

  place_profile (&columns, difference->first.x, found->width);
  place_profile (&rows, difference->first.y, found->height);
  for (int y = 0; y < rows.length; y++)
    for (int x = 0; x < columns.length; x++)
      {
        HlPosition at = { columns.start + x, rows.start + y };
        int error = MAX (hl_difference_at (found, expected, at, tolerance) - tolerance.levels, 0);

        columns.errors[x] += error;
        rows.errors[y] += error;
      }
  across = find_grid (&columns, found->width);
  down = find_grid (&rows, found->height);

  for (int y = rows.start; y < rows.start + rows.length; y++)
    for (int x = columns.start; x < columns.start + columns.length; x++)
      {
        gboolean wrong =
            hl_difference_at (found, expected, (HlPosition){ x, y }, tolerance) > tolerance.levels;
        gboolean middle = is_in_middle (across, x) && is_in_middle (down, y);
        gboolean seam = MIN (get_distance_to_seam (across, x), get_distance_to_seam (down, y)) == 0;

        if (middle && wrong)
          return FALSE;
        n_middle += middle;
        n_seam += seam;
        n_wrong += seam && wrong;
      }
  *tile = (HlSize){ across.period, down.period };
  return n_wrong >= LEAST_EVIDENCE && n_middle * n_wrong >= LEAST_EVIDENCE * n_seam;
}

int
hl_pattern_measure_frame (HlSize size, const HlDifference *difference)
{
  int widest = MIN (MAX_FRAME, MIN (size.width, size.height) / 8);
  guint counts[4] = { 0 };
  int frame = 0;

  for (guint i = 0; i < difference->positions->len; i++)
    {
      HlPosition at = g_array_index (difference->positions, HlPosition, i);
      int depths[4] = { at.x, size.width - 1 - at.x, at.y, size.height - 1 - at.y };
      int nearest = 0;

      for (int side = 1; side < 4; side++)
        if (depths[side] < depths[nearest])
          nearest = side;
      if (depths[nearest] >= widest)
        return 0;
      counts[nearest]++;
      frame = MAX (frame, depths[nearest] + 1);
    }
  return MAX (MIN (counts[0], counts[1]), MIN (counts[2], counts[3])) >= LEAST_FRAME_PIXELS ? frame
                                                                                            : 0;
}

gboolean
hl_pattern_is_one_colour (const HlImage *image)
{
  return memcmp (image->pixels, image->pixels + 4, hl_image_get_byte_count (image) - 4) == 0;
}
