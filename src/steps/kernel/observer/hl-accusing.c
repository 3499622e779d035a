/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeping findings, and turning taints into them. */

#include "config.h"

#include "steps/kernel/observer/hl-machine.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* One for each bit of a lane's log. */
#define MAX_FINDINGS 32
#define ACCUSATION_WORK 10

HlPlace
hl_machine_get_place (const HlMachine *self, const HlTerm *term)
{
  return term->token->place.file != NULL ? term->token->place : self->call->place;
}

char *
hl_machine_name_item (const HlMachine *self, gsize item)
{
  GString *name = g_string_new (NULL);
  gsize id[3], local_id[3];

  hl_machine_find_ids (self, item, id, local_id);
  for (guint axis = 0; axis < self->plan->range.dimensions; axis++)
    g_string_append_printf (name, "%s%" G_GSIZE_FORMAT, axis > 0 ? ", " : "(", id[axis]);
  return g_string_free (g_string_append_c (name, ')'), FALSE);
}

HlFinding *
hl_machine_accuse (HlMachine *self, HlFindingKind kind, const HlTerm *term, guint lane)
{
  const HlPlace place = hl_machine_get_place (self, term);
  const gsize item = self->group * self->n_lanes + lane;
  g_autofree char *name = NULL;
  HlFinding *finding;
  gsize local_id[3];

  self->work += ACCUSATION_WORK;
  if (self->is_stopped)
    return NULL;
  for (guint i = 0; i < self->findings->len; i++)
    {
      finding = self->findings->pdata[i];
      if (finding->kind == kind && finding->place.line == place.line
          && finding->place.file == place.file)
        {
          self->logs[lane].unplaced |= 1U << i;
          return NULL;
        }
    }
  if (self->findings->len == MAX_FINDINGS)
    return NULL;
  finding = hl_finding_new (kind, place);
  finding->dimensions = self->plan->range.dimensions;
  finding->size = self->result != NULL ? self->result->argument->size : (HlSize){ 0 };
  hl_machine_find_ids (self, item, finding->item, local_id);
  name = hl_machine_name_item (self, item);
  g_strlcpy (self->item_name, name, sizeof self->item_name);
  self->logs[lane].unplaced |= 1U << self->findings->len;
  g_ptr_array_add (self->findings, finding);
  return finding;
}

static const HlTerm *
get_source (const HlMachine *self, HlTaint taint)
{
  return self->code->terms->pdata[(taint >> 2) - 1];
}

static HlTaintKind
get_kind (HlTaint taint)
{
  return taint & 3;
}

static void
accuse_unset (HlMachine *self, const HlTerm *use, guint lane, HlTaint taint)
{
  const HlTerm *read = get_source (self, taint);
  HlFinding *finding = hl_machine_accuse (self, HL_FINDING_UNINITIALISED, read, lane);
  const int line = hl_machine_get_place (self, use).line;

  if (finding == NULL)
    return;
  if (read->kind == HL_TERM_CALL)
    finding->message = g_strdup_printf (_ ("For work-item %s, “%s” ends without a result, and line "
                                           "%d depends on it. Return a value on every path."),
                                        self->item_name, read->token->text, line);
  else
    finding->message = g_strdup_printf (
        _ ("Work-item %s reads “%s” before it is set, and line %d depends on it. Neither a "
           "variable nor local memory starts at 0: set all of it first."),
        self->item_name,
        read->kind == HL_TERM_ATOMIC ? read->operands[0]->token->text : read->token->text, line);
}

void
hl_machine_check_control (HlMachine *self, const HlTerm *term, const HlBatch *value)
{
  for (guint i = 0; value->taints != NULL && i < value->n_cells; i++)
    for (guint lane = 0; lane < self->n_lanes; lane++)
      if (self->mask.lanes[lane] && get_kind (hl_batch_get_taint (value, i, lane)) == HL_TAINT_UNSET
          && !self->is_stopped)
        accuse_unset (self, term, lane, hl_batch_get_taint (value, i, lane));
}

void
hl_machine_note_branch (HlMachine *self, const HlTerm *term, const HlBatch *value)
{
  for (guint lane = 0; value->taints != NULL && lane < self->n_lanes; lane++)
    if (self->mask.lanes[lane] && self->logs[lane].unset_branch == NULL
        && get_kind (hl_batch_get_taint (value, 0, lane)) == HL_TAINT_UNSET)
      {
        self->logs[lane].unset_branch = term;
        self->logs[lane].unset_taint = hl_batch_get_taint (value, 0, lane);
      }
}

/* A work-item past the picture's edge often computes with whatever its tile holds, and stores
 * nothing. That is harmless, unless no work-item stores anything. */
void
hl_machine_judge_branches (HlMachine *self)
{
  gboolean has_any_stored = FALSE;

  for (guint lane = 0; lane < self->n_lanes; lane++)
    has_any_stored |= self->logs[lane].has_stored;
  for (guint lane = 0; lane < self->n_lanes && !self->is_stopped; lane++)
    if (self->logs[lane].unset_branch != NULL && (self->logs[lane].has_stored || !has_any_stored))
      accuse_unset (self, self->logs[lane].unset_branch, lane, self->logs[lane].unset_taint);
}

static void
accuse_unset_alpha (HlMachine *self, const HlTerm *term, guint lane)
{
  HlFinding *finding = hl_machine_accuse (self, HL_FINDING_WARNING, term, lane);

  if (finding != NULL)
    finding->message = g_strdup_printf (_ ("Work-item %s writes a pixel whose alpha, .w, was never "
                                           "set. That only passes where the host drops alpha."),
                                        self->item_name);
}

static void
accuse_not_a_number (HlMachine *self, const HlTerm *term, guint lane)
{
  HlFinding *finding = hl_machine_accuse (self, HL_FINDING_NOT_A_NUMBER, term, lane);
  const HlTerm *source = self->logs[lane].nan_source;
  g_autofree char *cure = NULL;

  if (finding == NULL)
    return;
  if (source == NULL)
    cure = g_strdup (_ ("Look for a number that grows too large, or a division by 0."));
  else if (source->kind == HL_TERM_MATHS)
    cure = g_strdup_printf (
        _ ("“%s” on line %d gave one: keep its argument in range, as with fmax (v, 0.0f)."),
        source->token->text, hl_machine_get_place (self, source).line);
  else
    cure =
        g_strdup_printf (_ ("A division on line %d gave one: make sure that the divisor is not 0."),
                         hl_machine_get_place (self, source).line);
  finding->message = g_strdup_printf (_ ("Work-item %s writes a NaN or an infinity to “%s”. %s"),
                                      self->item_name, self->spots[lane].region->name, cure);
}

static void
accuse_overflow (HlMachine *self, guint lane, const HlTerm *conversion)
{
  HlFinding *finding = hl_machine_accuse (self, HL_FINDING_WARNING, conversion, lane);

  if (finding != NULL)
    finding->message =
        g_strdup_printf (_ ("Work-item %s turns a real into a %s that cannot hold it, and each "
                            "device makes another pixel of that. Clamp it first."),
                         self->item_name, hl_scalar_get_name (conversion->conversion.to));
}

void
hl_machine_check_stored (HlMachine *self,
                         const HlTerm *term,
                         guint lane,
                         const HlBatch *value,
                         const HlLeaf *leaves)
{
  const gboolean is_picture = hl_region_is_picture (self->spots[lane].region);

  self->logs[lane].has_stored = TRUE;
  for (guint i = 0; i < value->n_cells && !self->is_stopped; i++)
    {
      const HlTaint taint = hl_batch_get_taint (value, i, lane);
      const gboolean is_alpha_alone =
          is_picture && value->n_cells == 4 && i == 3 && hl_batch_get_taint (value, 2, lane) == 0;

      if (get_kind (taint) == HL_TAINT_UNSET && is_alpha_alone
          && self->spots[lane].region->argument->colour_length > 0)
        accuse_unset_alpha (self, term, lane);
      else if (get_kind (taint) == HL_TAINT_UNSET)
        accuse_unset (self, term, lane, taint);
      else if (is_picture && get_kind (taint) == HL_TAINT_OVERFLOW)
        accuse_overflow (self, lane, get_source (self, taint));
      else if (is_picture
               && (taint != 0
                   || (hl_scalar_is_real (leaves[i].scalar)
                       && !isfinite (hl_batch_get (value, i, lane).real))))
        accuse_not_a_number (self, term, lane);
    }
}
