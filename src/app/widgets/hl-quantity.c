/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/widgets/hl-quantity.h"

#include <glib/gi18n.h>

char *
hl_quantity_ms (double ms)
{
  int decimals = ms < 0.9995 ? 3 : ms < 9.995 ? 2 : ms < 99.95 ? 1 : 0;

  if (ms >= 999.5)
    /* Translators: a time in seconds. */
    return g_strdup_printf (_ ("%.2f s"), ms / 1000);
  /* Translators: a time in milliseconds. */
  return g_strdup_printf (_ ("%.*f ms"), decimals, ms);
}

char *
hl_quantity_ratio (double ratio)
{
  return g_strdup_printf ("%.*f×", ratio < 0.995 ? 2 : ratio < 9.95 ? 1 : 0, ratio);
}

char *
hl_quantity_size (HlSize size)
{
  return g_strdup_printf ("%d × %d", size.width, size.height);
}
