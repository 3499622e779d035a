/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/mark/hl-gradebook.h"

/* One student's page of feedback: HTML that holds its own pictures, so that it can be sent alone.
 * @check is NULL if the submission could not be read. */
GString *hl_feedback_compose (const HlAssignment *assignment,
                              const HlGradebookRow *row,
                              const HlCheck *check,
                              GError **error);
