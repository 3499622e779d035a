/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"
#include "app/model/hl-examiner.h"
#include "app/shell/hl-layout.h"

/* Adds the tool "examine", its overlay on @canvas, and the action win.examine (s). That opens the
 * tool and takes any of these words, in which steps and launches count from 1:
 *   step=N launch=N show=groups|reads|warp|replay|findings at=X,Y access=N zoom=N */
void hl_examine_tool_add_to (HlLayout *layout,
                             HlPreview *preview,
                             HlExaminer *examiner,
                             HlCanvas *canvas);
