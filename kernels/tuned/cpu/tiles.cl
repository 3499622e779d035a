/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How rotation walks a picture: in square tiles, which keep the slanted reads in the cache.
 *
 * The host defines TILE, their side. */

/* `turn` is where the first pixel's centre lands, then the cosine and the sine, all with 32
 * fraction bits. `lines` has a pixel of each cache line that a tile reads, counted from where its
 * corner lands: `lines_a_row` of them for each of its rows. */
#define TURNING long4 turn, int opaque, global const int *restrict lines, int lines_a_row

#define FOR_OWN_ROWS(left, y, size)                                                                \
  FOR_OWN_TASKS (tile, count_parts ((size).s0, TILE) * count_parts ((size).s1, TILE))              \
    for (int left = tile % count_parts ((size).s0, TILE) * TILE,                                   \
             y = tile / count_parts ((size).s0, TILE) * TILE, end = LESSER (y + TILE, (size).s1);  \
         y < end; y++)

/* Along one row of a tile, @step pixels at a time. */
#define FOR_RUNS(x, left, size, step)                                                              \
  for (int x = left; x < LESSER (left + TILE, (size).s0); x += step)

/* Reads along a slant defeat the processor's own prefetching. So each row of a tile asks for its
 * share of what the next tile will read. A pixel has @words words. */
INLINE void
prefetch_next_tile (global const uint *input, int2 size, int words, int left, int y, TURNING)
{
  const int row = y & (TILE - 1);
  const long column = (turn.x + (left + TILE) * turn.z + (y - row) * turn.w) >> 32;
  const long top = (turn.y - (left + TILE) * turn.w + (y - row) * turn.z) >> 32;

  if (LESSER (column, top) > -TILE && column < size.x + TILE && top < size.y + TILE)
    for (int i = row * lines_a_row; i < (row + 1) * lines_a_row; i++)
      PREFETCH (input + words * (top * size.x + column + lines[i]));
}

#define PREFETCH_NEXT_TILE(input, size, words, left, y)                                            \
  prefetch_next_tile ((global const uint *) (input), size, words, left, y, turn, opaque, lines,    \
                      lines_a_row)
