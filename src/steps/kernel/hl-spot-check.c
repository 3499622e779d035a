/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-spot-check.h"

#include "steps/kernel/observer/hl-observer.h"

/* Little beside the build that it follows. */
#define BUDGET (HL_OBSERVER_BUDGET / 200)

static gboolean
escapes_guard (HlFindingKind kind)
{
  return kind == HL_FINDING_UNINITIALISED || kind == HL_FINDING_RACE
         || kind == HL_FINDING_DIVERGENT_BARRIER;
}

gboolean
hl_spot_check (const HlUserFile *file, const HlPlan *plan, HlNotes *notes)
{
  g_autoptr (HlObserver) observer =
      hl_observer_new (file->plain, file->kernel->name->text, plan, NULL);
  g_autoptr (HlObservation) observation =
      observer != NULL ? hl_observer_run (observer, BUDGET, NULL, NULL) : NULL;

  for (guint i = 0; observation != NULL && i < observation->findings->len; i++)
    {
      const HlFinding *finding = observation->findings->pdata[i];
      HlStepRemark *remark;

      if (!escapes_guard (finding->kind))
        continue;
      remark = hl_notes_add_remark (notes, "%s", finding->message);
      remark->file = finding->place.file;
      remark->line = finding->place.line;
      remark->column = finding->place.column;
      return FALSE;
    }
  return TRUE;
}
