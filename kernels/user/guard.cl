/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The checks of a guarded kernel. They take and return addresses as numbers, so that one function
 * serves every address space. The structs of the log are those of hl-guard.h, which explains them.
 */

typedef struct
{
  uint access, item[3], region;
  int at[2];
  uint length;
} HalationStray;

typedef struct
{
  uint length, marks, reach, first_lowest, first_highest, next_lowest;
} HalationRegionLog;

typedef struct
{
  uchar zeros[128], junk[128];
  HalationStray strays[2];
  uint is_trial;
  HalationRegionLog regions[HALATION_MAX_REGIONS];
} HalationLog;

/* A work-item's own copy of what each check needs. */
typedef struct
{
  global HalationLog *log;
  global uchar *marks;
  uint is_trial;
  ulong starts[HALATION_REGIONS];
  uint lengths[HALATION_REGIONS], first_marks[HALATION_REGIONS];
} HalationGuard;

#define HALATION_INLINE __attribute__ ((always_inline))

/* The bytes of each region's elements. */
constant uint halation_units[] = { HALATION_UNITS };

HALATION_INLINE void
halation_start (HalationGuard *guard, global HalationLog *log, global uchar *marks)
{
  guard->log = log;
  guard->marks = marks;
  guard->is_trial = log->is_trial;
#pragma unroll
  for (int i = 0; i < HALATION_REGIONS; i++)
    {
      guard->starts[i] = 0;
      guard->lengths[i] = 0;
      guard->first_marks[i] = log->regions[i].marks;
    }
}

HALATION_INLINE void
halation_add_array (HalationGuard *guard, int region, ulong start, uint length)
{
  guard->starts[region] = start;
  guard->lengths[region] = length;
}

HALATION_INLINE void
halation_add_buffer (HalationGuard *guard, int region, ulong start)
{
  halation_add_array (guard, region, start, guard->log->regions[region].length);
}

void
halation_report (global HalationStray *stray, uint access, uint region, long x, int y, uint length)
{
  if (stray->access != 0 || atomic_cmpxchg (&stray->access, 0, access) != 0)
    return;
  stray->item[0] = get_global_id (0);
  stray->item[1] = get_global_id (1);
  stray->item[2] = get_global_id (2);
  stray->region = region;
  stray->at[0] = (int) x;
  stray->at[1] = y;
  stray->length = length;
}

void
halation_measure (global HalationRegionLog *log, uint first, uint end)
{
  if (log->reach < end)
    atomic_max (&log->reach, end);
  if (get_global_id (0) != 0 || get_global_id (1) != 0 || get_global_id (2) > 1)
    return;
  atomic_max (get_global_id (2) == 0 ? &log->first_lowest : &log->next_lowest, ~first);
  if (get_global_id (2) == 0)
    atomic_max (&log->first_highest, end);
}

/* @address if its @size bytes lie in the array, and else the array's start. */
HALATION_INLINE ulong
halation_check_array (HalationGuard *guard,
                      ulong address,
                      uint size,
                      ulong start,
                      uint length,
                      uint access,
                      int writes)
{
  if (address - start <= length - size)
    return address;
  halation_report (&guard->log->strays[writes], access, HALATION_MAX_REGIONS,
                   (long) (address - start) / (long) size, 0, length / size);
  return start;
}

/* @address if its @size bytes lie in one of the @regions, and else a harmless one. */
HALATION_INLINE ulong
halation_check_pointer (HalationGuard *guard,
                        ulong address,
                        uint size,
                        ulong regions,
                        uint access,
                        int writes)
{
  ulong nearest_start = 0;
  uint nearest = 0, nearest_length = 0;

#pragma unroll
  for (int i = 0; i < HALATION_REGIONS; i++)
    {
      const ulong offset = address - guard->starts[i];
      const uint unit = halation_units[i];

      if (!(regions >> i & 1) || guard->lengths[i] == 0)
        continue;
      if (offset < guard->lengths[i] && offset + size <= guard->lengths[i])
        {
          const uint first = (uint) offset / unit, count = (size + unit - 1) / unit;

          for (uint k = 0; writes && guard->first_marks[i] != UINT_MAX && k < count; k++)
            guard->marks[guard->first_marks[i] + first + k] = 1;
          if (guard->is_trial)
            halation_measure (&guard->log->regions[i], first, first + count);
          return address;
        }
      if (nearest_length == 0 || abs ((long) offset) < abs ((long) (address - nearest_start)))
        {
          nearest = i;
          nearest_start = guard->starts[i];
          nearest_length = guard->lengths[i];
        }
    }
  halation_report (&guard->log->strays[writes], access, nearest,
                   (long) (address - nearest_start) / (long) halation_units[nearest], 0,
                   nearest_length / halation_units[nearest]);
  if (regions & HALATION_GLOBAL)
    return (size_t) (writes ? guard->log->junk : guard->log->zeros);
  return nearest_start;
}

HALATION_INLINE bool
halation_check_pixel (HalationGuard *guard,
                      int2 at,
                      int width,
                      int height,
                      int region,
                      uint access,
                      int writes)
{
  if ((uint) at.x >= width || (uint) at.y >= height)
    {
      halation_report (&guard->log->strays[writes], access, region, at.x, at.y, 0);
      return false;
    }
  if (writes)
    guard->marks[guard->first_marks[region] + (size_t) at.y * width + at.x] = 1;
  return true;
}

#define HALATION_IMAGE_FUNCTIONS(suffix, Colour)                                                   \
  HALATION_INLINE Colour halation_read_image##suffix (read_only image2d_t image, int2 at,          \
                                                      HalationGuard *guard, int region,            \
                                                      uint access, int writes)                     \
  {                                                                                                \
    if (halation_check_pixel (guard, at, get_image_width (image), get_image_height (image),        \
                              region, access, 0))                                                  \
      return read_image##suffix (image, at);                                                       \
    return 0;                                                                                      \
  }                                                                                                \
  HALATION_INLINE void halation_write_image##suffix (write_only image2d_t image, int2 at,          \
                                                     Colour colour, HalationGuard *guard,          \
                                                     int region, uint access, int writes)          \
  {                                                                                                \
    if (halation_check_pixel (guard, at, get_image_width (image), get_image_height (image),        \
                              region, access, 1))                                                  \
      write_image##suffix (image, at, colour);                                                     \
  }

HALATION_IMAGE_FUNCTIONS (f, float4)
HALATION_IMAGE_FUNCTIONS (i, int4)
HALATION_IMAGE_FUNCTIONS (ui, uint4)
