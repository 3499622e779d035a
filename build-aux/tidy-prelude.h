/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Only clang-tidy reads this. It would spend most of its time in the thousands of inline functions
 * that GLib and GTK define for g_autoptr, and none of its checks follows a cleanup. */

#define __GLIB_H_INSIDE__
#include <glib/gmacros.h>
#undef __GLIB_H_INSIDE__

#undef G_DEFINE_AUTOPTR_CLEANUP_FUNC
#undef _GLIB_DEFINE_AUTOPTR_CHAINUP
#undef g_autoptr
#undef g_autolist

#define G_DEFINE_AUTOPTR_CLEANUP_FUNC(Type, function)
#define _GLIB_DEFINE_AUTOPTR_CHAINUP(Type, Parent)
#define g_autoptr(Type) Type *
#define g_autolist(Type) GList *
