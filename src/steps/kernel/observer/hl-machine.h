/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* What the observer's files share. The machine runs all the work-items of a group in step, as a GPU
 * runs a warp: each term is evaluated once, for every lane, and a mask says which lanes it counts
 * for. So a barrier has nothing to wait for, and only divides time into epochs. */

#include "cl/hl-plan.h"
#include "steps/kernel/code/hl-term.h"
#include "steps/kernel/observer/hl-finding.h"
#include "steps/kernel/observer/hl-touch.h"

/* What is wrong with a scalar, and the term that it first came out of; 0 if nothing is. It spreads
 * through arithmetic, and becomes a finding only where it makes a difference. */
typedef guint32 HlTaint;

typedef enum
{
  HL_TAINT_UNSET = 1,    /* without a term, it has not been read yet */
  HL_TAINT_NOT_A_NUMBER, /* a NaN or an infinity that was made a whole number */
  HL_TAINT_OVERFLOW,
} HlTaintKind;

static inline HlTaint
hl_taint_new (HlTaintKind kind, const HlTerm *term)
{
  return (term->index + 1) << 2 | kind;
}

/* A value for each lane. It lasts until the end of its statement. */
typedef struct
{
  HlCell *cells;
  HlTaint *taints; /* laid out as the cells; NULL if there are none */
  guint n_cells;
  guint n_lanes; /* 1 if all lanes share it */
  gsize pitch;   /* from one component to the next; 0 if they are all the same */
} HlBatch;

static inline gsize
hl_batch_index (const HlBatch *self, guint cell, guint lane)
{
  return cell * self->pitch + (self->n_lanes > 1 ? lane : 0);
}

static inline HlCell
hl_batch_get (const HlBatch *self, guint cell, guint lane)
{
  return self->cells[hl_batch_index (self, cell, lane)];
}

static inline HlTaint
hl_batch_get_taint (const HlBatch *self, guint cell, guint lane)
{
  return self->taints != NULL ? self->taints[hl_batch_index (self, cell, lane)] : 0;
}

/* A variable that has no address. */
typedef struct
{
  HlBatch value; /* one of the two below */
  HlBatch shared, varied;
  guint n_declared; /* the lanes that it exists for */
} HlSlot;

/* The last access of one kind to a granule of memory. */
typedef struct
{
  guint32 item; /* its number plus 1; 0 if there was none */
  guint32 epoch;
  guint32 term;
  guint16 bytes; /* a bit for each */
  guint16 is_atomic;
} HlVisit;

typedef struct
{
  HlVisit writer, readers[2];
  guint16 written; /* a bit for each byte that anyone has */
} HlShadow;

/* An argument's memory, or a variable's. */
typedef struct
{
  const char *name;
  HlSpace space;
  const HlPlanArgument *argument; /* or NULL */
  gsize length;                   /* in bytes; a private region has them for each lane */
  gsize element_size;
  guint8 *data;
  gboolean is_borrowed; /* `data` is the plan's, and is copied before a write */
  HlTaint *taints;      /* for each byte of private and local memory */
  HlShadow **pages;     /* NULL unless work-items may race for it */
  guint granule_shift;
  const HlTerm *first_write;
  gboolean has_race;
} HlRegion;

/* A pointer is its region's index plus 1 in the upper bits, plus an offset that may be negative. */
#define HL_REGION_SHIFT 44

static inline gint64
hl_region_get_address (guint index)
{
  return (gint64) (index + 1) << HL_REGION_SHIFT;
}

static inline gboolean
hl_region_is_picture (const HlRegion *self)
{
  return self->argument != NULL && self->argument->pixel_length > 0;
}

/* Where one lane's access goes. */
typedef struct
{
  HlRegion *region; /* NULL if the lane is masked, or strays */
  gsize offset;
} HlSpot;

/* What is remembered of a lane while its group runs. */
typedef struct
{
  guint32 unplaced; /* a bit for each finding that waits for the lane to write a pixel */
  gsize last_pixel; /* plus 1 */
  const HlTerm *nan_source;
  const HlTerm *unset_branch; /* the first that an unset value has decided, with its taint */
  HlTaint unset_taint;
  gboolean has_stored; /* into global memory */
} HlLaneLog;

typedef struct
{
  guint8 *lanes;
  guint count;
} HlMask;

typedef struct
{
  const HlCode *code;
  const HlPlan *plan;
  GCancellable *cancellable;
  guint n_lanes;
  gsize group, group_id[3];

  HlMask mask;
  HlMask *broken;    /* the lanes that have left the innermost loop or switch */
  HlMask *continued; /* and those that wait for the loop's next turn */
  HlMask *waiting;   /* by label: the lanes that have jumped ahead to it */
  HlBatch old_value;
  const HlFunction *function;
  const HlToken *call; /* the innermost in the user's code */
  guint depth;
  HlSlot *slots; /* by variable */

  HlRegion *regions; /* by argument, and then by variable */
  guint n_regions;
  HlRegion *result;               /* the picture that findings are drawn on, or NULL */
  HlSpot *spots;                  /* by lane */
  guint32 epochs[2], first_epoch; /* of global and local memory; and the group's first */
  gboolean lacks_fence[2];        /* a barrier of this group has left that memory out */
  gsize shadow_bytes;

  guint8 *scratch;
  gsize scratch_used;
  GPtrArray *blocks;
  gint64 work, max_work;
  gboolean is_stopped; /* nothing that happens from then on counts */

  GPtrArray *findings;
  HlLaneLog *logs; /* by lane */
  char item_name[64];
  gsize n_reads, n_writes, n_local_reads, n_warp_accesses, n_sectors;
  GArray *touches; /* or NULL */
  guint n_accesses;
} HlMachine;

#define HL_MAX_TOUCHES (1 << 19)

/* hl-machine.c */

HlMachine *hl_machine_new (const HlCode *code, const HlPlan *plan, GCancellable *cancellable);
void hl_machine_free (HlMachine *self);

/* The bytes that a machine would take for its variables. */
double hl_machine_measure (const HlCode *code, const HlPlan *plan);

/* Returns FALSE if it had to stop. */
gboolean hl_machine_run_group (HlMachine *self, gsize group);

/* Of the work-item with that number. */
void hl_machine_find_ids (const HlMachine *self, gsize item, gsize global_id[3], gsize local_id[3]);

/* These last until the end of the statement, and are not cleared. */
gpointer hl_machine_take (HlMachine *self, gsize size);
HlBatch hl_machine_make_batch (HlMachine *self, guint n_cells, guint n_lanes);

/* Gives a batch that has none taints, all 0. */
void hl_machine_add_taints (HlMachine *self, HlBatch *batch);
HlBatch hl_machine_copy_batch (HlMachine *self, const HlBatch *batch);

/* Puts @from's @cell into @to's @to_cell, for the lanes of @mask, or for all if that is NULL. */
void hl_batch_copy_cell (HlBatch *to,
                         guint to_cell,
                         const HlBatch *from,
                         guint cell,
                         const HlMask *mask);

/* hl-control.c */

HlBatch hl_machine_evaluate (HlMachine *self, const HlTerm *term);
HlBatch hl_machine_call (HlMachine *self,
                         const HlFunction *function,
                         const HlTerm *term,
                         const HlBatch *arguments);

/* hl-values.c: a term without side effects. */

HlBatch hl_machine_operate (HlMachine *self, const HlTerm *term);
HlBatch hl_machine_convert (HlMachine *self, const HlTerm *term);
HlBatch hl_machine_do_maths (HlMachine *self, const HlTerm *term);
HlBatch hl_machine_sum (HlMachine *self, const HlTerm *term);
HlBatch hl_machine_select (HlMachine *self, const HlTerm *term);
HlBatch hl_machine_join (HlMachine *self, const HlTerm *term);
HlBatch hl_machine_get_id (HlMachine *self, const HlTerm *term);
HlBatch hl_machine_pick (HlMachine *self, const HlTerm *swizzle, const HlBatch *vector);

/* hl-variables.c */

void hl_machine_declare (HlMachine *self, const HlVariable *variable, gboolean is_zeroed);

/* Declares it, and sets it. */
void hl_machine_pass (HlMachine *self,
                      const HlVariable *variable,
                      const HlTerm *term,
                      const HlBatch *value);
HlBatch hl_machine_read_variable (HlMachine *self, const HlVariable *variable, const HlTerm *term);

/* Of a variable, a dereference or a swizzle. */
HlBatch hl_machine_read (HlMachine *self, const HlTerm *term);
HlBatch hl_machine_assign (HlMachine *self, const HlTerm *term);

/* hl-memory.c */

/* Some scalars of the value at an address. */
typedef struct
{
  const HlTerm *term;
  const HlDataType *type;
  HlBatch address;
  const HlLeaf *leaves;
  guint n_leaves;
} HlAccessed;

HlBatch hl_machine_offset (HlMachine *self, const HlTerm *term);
HlBatch hl_machine_load (HlMachine *self, const HlAccessed *accessed);
void hl_machine_store (HlMachine *self, const HlAccessed *accessed, const HlBatch *value);
HlBatch hl_machine_do_atomic (HlMachine *self, const HlTerm *term);
void hl_region_make_writable (HlRegion *self, const HlTerm *term);

/* hl-images.c */

/* The value that a sampler has in the code. */
int hl_sampler_get_bits (HlSampler self);

HlBatch hl_machine_get_image_size (HlMachine *self, const HlTerm *term);
HlBatch hl_machine_read_image (HlMachine *self, const HlTerm *term);
void hl_machine_write_image (HlMachine *self, const HlTerm *term);

/* hl-races.c */

typedef enum
{
  HL_VISIT_READ,
  HL_VISIT_WRITE,
  HL_VISIT_REWRITE, /* of the value that was there */
  HL_VISIT_ATOMIC,
} HlVisitKind;

void hl_region_watch (HlRegion *self);
void hl_region_unwatch (HlRegion *self);

/* What is known of the byte at @offset; NULL if nothing has touched its page. */
const HlShadow *hl_region_find_shadow (const HlRegion *self, gsize offset);

/* A lane touches the @leaves at its spot, which is in a region that is watched. */
void hl_machine_visit (HlMachine *self,
                       const HlTerm *term,
                       guint lane,
                       HlVisitKind kind,
                       const HlLeaf *leaves,
                       guint n_leaves);
void hl_machine_pass_barrier (HlMachine *self, const HlTerm *term);

/* hl-tally.c */

/* Counts the access of @length bytes that is in `spots`. */
void hl_machine_tally (HlMachine *self, const HlTerm *term, gsize length, gboolean writes);

/* For a trace: the lane touches the pixel at its spot. */
void hl_machine_note_touch (HlMachine *self,
                            const HlTerm *term,
                            guint lane,
                            gsize length,
                            gboolean writes);

/* Gives the findings that still wait for a pixel the best there is. */
void hl_machine_place_findings (HlMachine *self);

/* hl-accusing.c */

HlPlace hl_machine_get_place (const HlMachine *self, const HlTerm *term);

/* Notes a fault. If it is the first of its kind on that line, it returns the finding, for the
 * caller to give it a message, and `item_name` is the lane's. */
HlFinding *hl_machine_accuse (HlMachine *self, HlFindingKind kind, const HlTerm *term, guint lane);
char *hl_machine_name_item (const HlMachine *self, gsize item);

/* @value is an index or a coordinate of @term. */
void hl_machine_check_control (HlMachine *self, const HlTerm *term, const HlBatch *value);

/* @value decides which way @term goes. That is only judged as the group ends. */
void hl_machine_note_branch (HlMachine *self, const HlTerm *term, const HlBatch *value);
void hl_machine_judge_branches (HlMachine *self);

/* The lane stores @value, whose scalars are those of @leaves, into global memory at its spot. */
void hl_machine_check_stored (HlMachine *self,
                              const HlTerm *term,
                              guint lane,
                              const HlBatch *value,
                              const HlLeaf *leaves);

/* hl-coverage.c: both are for after every group has run. */

void hl_machine_find_unwritten (HlMachine *self);
guint32 *hl_machine_list_writers (const HlMachine *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlMachine, hl_machine_free)
