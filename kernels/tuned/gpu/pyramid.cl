/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The glow's pyramid for a GPU. The textbook's launches a kernel for each octave, down and up, and
 * most of those are too small to outweigh their launch. But the filters are separable, so here a
 * group takes a whole row or column through every octave in local memory. Three launches then make
 * a pyramid of any height.
 *
 * The host defines LONGEST_LINE, the most texels in such a row or column, and DOUBLED_ROWS, of
 * which a grid's height is a multiple. */

constant sampler_t clear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

#define BINOMIAL(texel, i)                                                                         \
  (0.03125f * (texel (i) + texel (i + 5)) + 0.15625f * (texel (i + 1) + texel (i + 4))             \
   + 0.3125f * (texel (i + 2) + texel (i + 3)))

/* Two texels, one above the other, which share their reads. */
kernel void
glow_halve_pairs (IMAGES)
{
  const int2 at = (int2) (get_global_id (0), 2 * get_global_id (1));
  float4 rows[8];

  if (at.x >= size.x || at.y >= size.y)
    return;
#define FINE(x) read_imagef (input, clear, 2 * at - 2 + (int2) (x, y))
  UNROLLED for (int y = 0; y < 8; y++)
    rows[y] = BINOMIAL (FINE, 0);
#define ROW(y) rows[y]
  write_imagef (output, at, BINOMIAL (ROW, 0));
  if (at.y + 1 < size.y)
    write_imagef (output, at + (int2) (0, 1), BINOMIAL (ROW, 2));
}

/* The first or, if @is_second, the other half of the middle one of @three texels. */
INLINE float4
get_half (const float4 *three, bool is_second)
{
  return (is_second ? 0.0625f : 0.3125f) * three[0] + 0.625f * three[1]
         + (is_second ? 0.3125f : 0.0625f) * three[2];
}

/* A column of DOUBLED_ROWS texels, which share their reads. */
kernel void
glow_double_columns (IMAGES)
{
  const int2 at = (int2) (get_global_id (0), DOUBLED_ROWS * get_global_id (1));
  float4 rows[DOUBLED_ROWS / 2 + 2];

  if (at.x >= size.x || at.y >= size.y)
    return;
  UNROLLED for (int y = 0; y < DOUBLED_ROWS / 2 + 2; y++)
    {
      float4 three[3];

      UNROLLED for (int x = 0; x < 3; x++)
        three[x] = read_imagef (input, clear, at / 2 - 1 + (int2) (x, y));
      rows[y] = get_half (three, at.x % 2);
    }
  UNROLLED for (int y = 0; y < DOUBLED_ROWS; y++)
    write_imagef (output, at + (int2) (0, y), get_half (rows + y / 2, y % 2));
}

/* A line of @length texels is followed in local memory by its octaves, each half as long. */
INLINE int
get_start (int length, int octave)
{
  return 2 * (length - (length >> octave));
}

#define EACH_TEXEL(i, count) for (int i = get_local_id (0); i < (count); i += get_local_size (0))

INLINE float4
read_octave (local const float4 *line, int length, int octave, int i)
{
  return i >= 0 && i < length >> octave ? line[get_start (length, octave) + i] : (float4) 0.0f;
}

INLINE void
halve_line (local float4 *line, int length, int octaves)
{
  for (int octave = 1; octave <= octaves; octave++)
    {
      barrier (CLK_LOCAL_MEM_FENCE);
#define FINER(k) read_octave (line, length, octave - 1, 2 * i - 2 + k)
      EACH_TEXEL (i, length >> octave)
        line[get_start (length, octave) + i] = BINOMIAL (FINER, 0);
    }
}

/* From the coarsest on, each octave is doubled into the next finer one, of which @kept stays. */
INLINE void
double_line (local float4 *line, int length, int octaves, float kept)
{
  for (int octave = octaves; octave > 0; octave--)
    {
      local float4 *finer = line + get_start (length, octave - 1);

      barrier (CLK_LOCAL_MEM_FENCE);
      EACH_TEXEL (i, length >> (octave - 1))
        {
          float4 three[3];

          UNROLLED for (int k = 0; k < 3; k++)
            three[k] = read_octave (line, length, octave, i / 2 - 1 + k);
          finer[i] = kept * finer[i] + get_half (three, i % 2);
        }
    }
}

/* Halves each row of @width texels @octaves times. The output has the results side by side. */
kernel void
glow_halve_rows (IMAGES, int width, int octaves)
{
  local float4 line[2 * LONGEST_LINE];
  const int y = get_group_id (1);

  EACH_TEXEL (x, width)
    line[x] = read_imagef (input, clear, (int2) (x, y));
  halve_line (line, width, octaves);
  barrier (CLK_LOCAL_MEM_FENCE);
  EACH_TEXEL (x, size.x)
    write_imagef (output, (int2) (x, y), line[width + x]);
}

/* Halves each column of that as often as its rows were, and doubles it back. */
kernel void
glow_blur_columns (IMAGES, int width, int octaves, float weight, float last_weight)
{
  local float4 line[2 * LONGEST_LINE];
  const int x = get_group_id (1);
  int octave = 1;

  while (width + x >= get_start (width, octave + 1))
    octave++;
  EACH_TEXEL (y, size.y)
    line[y] = read_imagef (input, clear, (int2) (x, y));
  halve_line (line, size.y, octave);
  double_line (line, size.y, octave, 0.0f);
  EACH_TEXEL (y, size.y)
    write_imagef (output, (int2) (x, y), (octave < octaves ? weight : last_weight) * line[y]);
}

/* Doubles the rows of that back, and sums them with @weight of the @finest octave. */
kernel void
glow_double_rows (IMAGES, read_only image2d_t finest, int octaves, float weight)
{
  local float4 line[2 * LONGEST_LINE];
  const int y = get_group_id (1);

  EACH_TEXEL (x, size.x)
    {
      line[x] = weight * read_imagef (finest, clear, (int2) (x, y));
      line[size.x + x] = read_imagef (input, clear, (int2) (x, y));
    }
  double_line (line, size.x, octaves, 1.0f);
  EACH_TEXEL (x, size.x)
    write_imagef (output, (int2) (x, y), line[x]);
}
