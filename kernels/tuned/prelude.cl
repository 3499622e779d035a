/* SPDX-License-Identifier: GPL-3.0-or-later */

#define INLINE static inline __attribute__ ((always_inline))
