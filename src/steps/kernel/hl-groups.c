/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-groups.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define USUAL_GROUP 256
#define USUAL_GROUP_WIDTH 32
#define CUDA_GROUP_SIDE 16
#define MAX_GROUP_SIDE 1024

/* A kernel that shares memory often halves its group repeatedly, so it gets a power of two. */
static gsize
largest_divisor (const HlGroupNeeds *needs, gsize number, gsize limit)
{
  const gboolean needs_power = needs->signature->file->usage.has_local_memory;
  gsize divisor = CLAMP (limit, 1, number);

  while (number % divisor != 0 || (needs_power && (divisor & (divisor - 1)) != 0))
    divisor--;
  return divisor;
}

/* The block of a CUDA file's launch. One of a single thread is a placeholder. */
static gboolean
read_launch (const HlUserFile *file, HlExtents *group)
{
  const char *hint = g_hash_table_lookup (file->hints, "local-size");

  return hint != NULL && !g_str_equal (hint, "1")
         && hl_words_read_extents ("", hint, (HlShape){ 0 }, 3, group, NULL);
}

/* 0 unless @text is a whole-number expression that could be a group's side. */
static gsize
evaluate_side (const char *text)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (64);
  g_autoptr (GArray) tokens = hl_tokenise (text, "", strings);
  gint64 side;

  return hl_tokens_evaluate ((const HlToken *) tokens->data, tokens->len - 1, &side) && side > 1
                 && side <= MAX_GROUP_SIDE
             ? (gsize) side
             : 0;
}

typedef struct
{
  gsize side;
  HlSideName name;
} MacroSide;

/* The macro that best names a group's side; all 0 if there is none. */
static MacroSide
find_macro_side (const HlUserFile *file, guint axis)
{
  MacroSide best = { 0 };
  GHashTableIter iter;
  gpointer name, text;

  for (g_hash_table_iter_init (&iter, file->unit->constants);
       g_hash_table_iter_next (&iter, &name, &text);)
    {
      const HlSideName kind = hl_name_get_group_side (name, axis);

      if (kind > best.name && evaluate_side (text) > 0)
        best = (MacroSide){ evaluate_side (text), kind };
    }
  return best;
}

gboolean
hl_groups_is_stated (const HlUserFile *file)
{
  const MacroSide macro = find_macro_side (file, 0);
  /* Else the group may be as large as the tile, or as the tile with its halo. */
  const gboolean has_no_halo =
      file->usage.tile.height == 0 || (gsize) file->usage.tile.height == macro.side;
  /* As with the 256 bins of a histogram, in a file whose other kernels have blocks of 16 × 16. */
  const gboolean may_be_for_others = file->usage.dimensions == 1 && file->usage.tile.height == 0
                                     && (gsize) file->usage.tile.width > 4 * macro.side;
  HlExtents group;

  return file->kernel->required_size[0] > 0 || read_launch (file, &group)
         || (!may_be_for_others
             && (macro.name >= HL_SIDE_NAME_GROUP || (macro.side > 0 && has_no_halo)));
}

static gsize
round_down_to_power (gsize number)
{
  return number > 0 ? (gsize) 1 << (g_bit_storage (number) - 1) : 0;
}

/* A tile is a power of two along each side, and perhaps a halo. All 0 if there is none. */
static HlExtents
fit_into_tile (const HlUsage *usage, guint dimensions)
{
  const gsize width = (gsize) usage->tile.width, height = (gsize) usage->tile.height;
  const gsize side = round_down_to_power ((gsize) sqrt ((double) width));

  if (height > 0 && dimensions == 1)
    return (HlExtents){ 0 };
  if (height > 0)
    return (HlExtents){ 2,
                        { round_down_to_power (MIN (width, USUAL_GROUP_WIDTH)),
                          round_down_to_power (MIN (height, USUAL_GROUP_WIDTH)) } };
  if (usage->row_questions & HL_ASKS_LOCAL_ID)
    return (HlExtents){ 2, { side, side } };
  return (HlExtents){ 2, { round_down_to_power (width), 1 } };
}

/* From the macros or, without any, from a tile. */
static HlExtents
infer_group (const HlUserFile *file, guint dimensions)
{
  const HlExtents fitted = fit_into_tile (&file->usage, dimensions);
  const gboolean is_row =
      file->usage.row_questions == HL_ASKS_GLOBAL_ID && file->usage.tile.height == 0;
  HlExtents group = { dimensions, { 1, 1, 1 } };

  for (guint axis = 0; axis < (is_row ? 1 : MIN (dimensions, 2)); axis++)
    {
      const MacroSide macro = find_macro_side (file, axis);

      group.sides[axis] = macro.side > 0 ? macro.side : fitted.sides[axis];
    }
  return group;
}

static double
count_items (const gsize sides[3])
{
  return (double) sides[0] * (double) sides[1] * (double) sides[2];
}

/* The size that the kernel was written for, if it depends on one. */
static gboolean
guess_own_group (const HlGroupNeeds *needs, const HlExtents *wanted, gsize local[3])
{
  const HlUserFile *file = needs->signature->file;
  const gboolean is_fixed = hl_usage_has_fixed_group (&file->usage);
  HlExtents group;
  gboolean is_roomy, divides;

  if (!file->usage.has_local_memory && !is_fixed)
    return FALSE;
  if (!read_launch (file, &group))
    group = infer_group (file, wanted->dimensions);
  /* A kernel that counts on its size would be wrong in a smaller group, so it is refused later. */
  if (count_items (group.sides) <= 1
      || (count_items (group.sides) > (double) needs->max_group && !is_fixed))
    return FALSE;

  /* An OpenCL tile with room for the usual group may be meant for any that divides the range. */
  is_roomy = file->unit->language == HL_LANGUAGE_OPENCL && !is_fixed && wanted->dimensions > 1
             && group.sides[0] >= USUAL_GROUP_WIDTH && group.sides[1] > 1;
  divides = wanted->sides[0] % group.sides[0] == 0 && wanted->sides[1] % group.sides[1] == 0;
  if (is_roomy && !divides)
    return FALSE;
  memcpy (local, group.sides, sizeof group.sides);
  return TRUE;
}

/* Whether the whole range has to be one group: the kernel knows only its local id, or it is a scan
 * whose barriers are meant to hold back every work-item. */
static gboolean
wants_one_group (const HlGroupNeeds *needs)
{
  const HlUsage *usage = &needs->signature->file->usage;
  const gboolean is_scan = usage->has_barrier && usage->local_bytes == 0 && needs->has_only_buffers;

  return is_scan || (usage->questions & (HL_ASKS_GLOBAL_ID | HL_ASKS_GROUP_ID)) == 0;
}

/* CUDA kernels check their bounds, so they get the usual block, and the range is rounded up. Those
 * that take a row or a column each often do not, nor do OpenCL's: they get a group that divides the
 * range. */
static void
guess_group (const HlGroupNeeds *needs, const HlExtents *wanted, gsize local[3])
{
  const gsize items = MIN (needs->max_group, USUAL_GROUP);
  const gboolean is_short =
      wanted->dimensions == 1 && wanted->sides[0] < hl_size_area (needs->output_size) / 2;
  const guint ids = needs->signature->file->usage.questions
                    & (HL_ASKS_GLOBAL_ID | HL_ASKS_LOCAL_ID | HL_ASKS_GROUP_ID);
  const gboolean takes_pixel_per_group = ids == HL_ASKS_GROUP_ID;
  const HlSize most = needs->device.max_group_size;

  if (takes_pixel_per_group || guess_own_group (needs, wanted, local))
    return;
  if (wants_one_group (needs) && count_items (wanted->sides) <= (double) needs->max_group)
    {
      memcpy (local, wanted->sides, sizeof wanted->sides);
      return;
    }
  if (needs->signature->file->unit->language == HL_LANGUAGE_CUDA && !is_short
      && items == USUAL_GROUP)
    {
      local[0] = wanted->dimensions == 1 ? USUAL_GROUP : CUDA_GROUP_SIDE;
      local[1] = USUAL_GROUP / local[0];
      return;
    }
  local[0] = largest_divisor (
      needs, wanted->sides[0],
      MIN (MIN (items, (gsize) most.width), wanted->dimensions == 1 ? items : USUAL_GROUP_WIDTH));
  local[1] = largest_divisor (needs, wanted->sides[1], MIN (items / local[0], (gsize) most.height));
}

gboolean
hl_groups_choose (const HlGroupNeeds *needs,
                  const HlExtents *wanted,
                  gsize local[3],
                  GError **error)
{
  const gint64 *required = needs->signature->file->kernel->required_size;
  const HlSize given = hl_step_get_local_size (needs->step);
  const gsize given_sides[3] = { (gsize) given.width, (gsize) given.height,
                                 (gsize) hl_step_get_local_depth (needs->step) };

  for (int axis = 0; axis < 3; axis++)
    {
      local[axis] = required[0] > 0   ? (gsize) CLAMP (required[axis], 1, G_MAXINT32)
                    : given.width > 0 ? given_sides[axis]
                                      : 1;
      if (given.width > 0 && local[axis] != given_sides[axis])
        return hl_fail (error, HL_ERROR_USAGE,
                        _ ("The kernel requires a local size of %d × %d × %d"), (int) required[0],
                        (int) required[1], (int) required[2]);
    }
  if (required[0] <= 0 && given.width == 0)
    {
      guess_group (needs, wanted, local);
      /* As with `threadIdx.z` for the channel. */
      if (needs->signature->file->usage.depth_questions == HL_ASKS_LOCAL_ID)
        local[2] = wanted->sides[2];
    }
  else if (required[0] <= 0 && wanted->dimensions == 1)
    {
      local[0] *= local[1];
      local[1] = 1;
    }
  return (count_items (local) <= (double) needs->max_group
          && hl_size_fits ((HlSize){ (int) local[0], (int) local[1] },
                           needs->device.max_group_size))
         || hl_fail (error, HL_ERROR_USAGE,
                     _ ("A local size of %d × %d is too large: “%s” takes at most %d work-items in "
                        "a group of this kernel, and %d × %d along its sides"),
                     (int) local[0], (int) local[1], needs->device.name, (int) needs->max_group,
                     needs->device.max_group_size.width, needs->device.max_group_size.height);
}
