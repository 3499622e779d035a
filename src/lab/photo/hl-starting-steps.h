/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"
#include "io/hl-load.h"

/* Every picture starts with a bloom and a rotation. */

/* Whether @picture is not one of the course's: those are 8-bit BMP or PNM files, which a student's
 * program can read without a library, or are too small to publish. */
gboolean hl_picture_is_photo (const HlPicture *picture);

/* The course's, at their defaults. */
HlRecipe *hl_starting_steps_for_course (void);

/* A soft bloom that suits the light in @image, and a rotation that leaves no empty corners. */
HlRecipe *hl_starting_steps_for_photo (const HlImage *image);

/* Whichever of the two suits @picture. */
HlRecipe *hl_starting_steps_new (const HlPicture *picture);
