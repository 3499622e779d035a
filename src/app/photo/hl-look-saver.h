/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/files/hl-kernel-questions.h"
#include "app/shell/hl-layout.h"

/* Gives the window the actions win.save-look, which asks for a name and adds the document's look to
 * the user's own, and win.show-looks, which opens their folder. */
void hl_look_saver_add_to (HlLayout *layout, HlDocument *document, HlKernelQuestions *questions);
