/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-examiner.h"

#include <adwaita.h>

/* An examiner's findings. The chosen one is selected, and says all that there is to say. */
#define HL_TYPE_FINDING_LIST (hl_finding_list_get_type ())
G_DECLARE_FINAL_TYPE (HlFindingList, hl_finding_list, HL, FINDING_LIST, AdwBin)

void hl_finding_list_follow (HlFindingList *self, HlExaminer *examiner);
