/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/hl-binding.h"
#include "steps/kernel/sandbox/hl-sandbox.h"

/* Settles what the code alone does not tell: how many channels a buffer of scalars has, and which
 * range fills the output. It runs the guarded kernel of @task on buffers with room to spare, and
 * sees how far it reaches. With a NULL @task, it goes by the types alone. */
gboolean hl_trial_complete_binding (HlBinding *binding,
                                    HlSandbox *sandbox,
                                    const HlSandboxTask *task,
                                    GError **error);
