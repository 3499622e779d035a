/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/causes/hl-ranking.h"

#define MISTAKE 4
#define MAX_COST (4 * MISTAKE + 3)

/* Following from a wrong picture, or another border, is less than a mistake. A family that bends to
 * fit many pictures is more, so that it is named only where a narrower one fails. */
static int
get_cost (guint causes)
{
  static const struct
  {
    guint causes;
    int extra;
  } extras[] = {
    { HL_CAUSE_BORDER, -3 },
    { HL_CAUSE_INHERITED, -2 },
    { HL_CAUSE_UNCHANGED | HL_CAUSE_WRONG_STAGE, 1 },
    { HL_CAUSE_UNWRITTEN | HL_CAUSE_WRONG_THRESHOLD | HL_CAUSE_WRONG_SAMPLING, 2 },
    { HL_CAUSE_WRONG_FILTER | HL_CAUSE_WRONG_CHANNELS, MISTAKE + 2 },
  };
  int cost = MISTAKE * hl_causes_count (causes);

  for (guint i = 0; i < G_N_ELEMENTS (extras); i++)
    cost += extras[i].extra * hl_causes_count (causes & extras[i].causes);
  return cost;
}

static gboolean
is_simpler (const HlRanking *self, guint causes)
{
  return get_cost (causes) < (self->start != NULL ? get_cost (self->best.causes) : MAX_COST + 1);
}

gboolean
hl_ranking_would_take (const HlRanking *self, guint causes)
{
  return is_simpler (self, causes) && !hl_probes_are_spent (self->probes);
}

/* Where nothing has been added, any mistake that makes the added term vanish would fit. */
static gboolean
blames_unseen_term (const HlProbes *probes, const HlModel *model)
{
  if (model->addend == NULL || model->causes == 0 || model->causes & HL_CAUSE_INHERITED)
    return FALSE;
  for (guint i = 0; i < probes->tests->len; i++)
    {
      HlPosition at = g_array_index (probes->tests, HlPosition, i);

      if (hl_levels_peak (hl_probes_get_levels (probes, at) - hl_model_get_addend (model, at))
          > (float) probes->tolerance + 0.5F)
        return FALSE;
    }
  return TRUE;
}

gboolean
hl_ranking_offer (HlRanking *self, const HlStart *start, const HlModel *model)
{
  HlModel confirmed;

  if (!hl_ranking_would_take (self, model->causes)
      || !hl_probes_allow (self->probes, model, self->probes->tests)
      || blames_unseen_term (self->probes, model))
    return FALSE;
  confirmed = *model;
  if (!hl_probes_confirm (self->probes, &confirmed))
    return FALSE;
  if (is_simpler (self, confirmed.causes))
    {
      self->start = start;
      self->best = confirmed;
    }
  return (confirmed.causes & ~HL_CAUSE_BORDER) == model->causes;
}
