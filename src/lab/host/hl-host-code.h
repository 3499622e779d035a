/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"
#include "io/hl-file.h"
#include "lab/host/hl-host-files.h"

/* Runs @recipe, and records that. @source is first rounded to 8 bits and put on black, as a 24-bit
 * BMP has it. What cannot be written is an HL_ERROR_UNSUPPORTED that names it. With a @cancellable,
 * a CPU waits after each kernel, which the events show. */
HlHostCode *hl_host_code_new (HlDevice *device,
                              HlImage *source,
                              const HlRecipe *recipe,
                              GCancellable *cancellable,
                              GError **error);
void hl_host_code_free (HlHostCode *self);

/* Writes the files into @folder, as hl_file_write() does. It writes none if one could not be, or
 * would take the place of one of @recipe's kernel files. */
gboolean hl_host_code_save (const HlHostCode *self,
                            const HlRecipe *recipe,
                            const char *folder,
                            HlBackup backup,
                            GStrvBuilder *remarks,
                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlHostCode, hl_host_code_free)
