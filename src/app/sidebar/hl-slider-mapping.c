/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/sidebar/hl-slider-mapping.h"

#include <glib/gi18n.h>
#include <math.h>

static double
get_resolution (const HlParam *param)
{
  return pow (10, param->kind == HL_PARAM_REAL ? param->digits : 0);
}

double
hl_slider_mapping_get_position (const HlParam *param, double value)
{
  return param->flags & HL_PARAM_LOGARITHMIC ? log1p (MAX (value - param->min, 0)) : value;
}

double
hl_slider_mapping_get_value (const HlParam *param, double position)
{
  double value = param->flags & HL_PARAM_LOGARITHMIC ? param->min + expm1 (position) : position;

  /* Adding zero turns −0 into 0. */
  value = round (value * get_resolution (param)) / get_resolution (param) + 0.0;
  return CLAMP (value, param->min, param->max);
}

static const char *
get_unit (const HlParam *param)
{
  return param->unit != NULL ? _ (param->unit) : "";
}

char *
hl_slider_mapping_format (const HlParam *param, double value)
{
  const char *unit = get_unit (param);
  const char *gap = g_unichar_isalpha (g_utf8_get_char (unit)) ? " " : "";

  if (value == 0 && (param->flags & HL_PARAM_OPTIONAL))
    return g_strdup ("");
  /* A typed value may be finer than the slider, and is shown as it is. */
  if (round (value * get_resolution (param)) / get_resolution (param) != value)
    return g_strdup_printf ("%.10g%s%s", value, gap, unit);
  return g_strdup_printf ("%.*f%s%s", param->kind == HL_PARAM_REAL ? param->digits : 0, value, gap,
                          unit);
}

gboolean
hl_slider_mapping_parse (const HlParam *param, const char *typed, double *value, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (typed));

  if (g_str_has_suffix (text, get_unit (param)))
    text[strlen (text) - strlen (get_unit (param))] = '\0';

  *value = 0;
  return (*g_strstrip (text) == '\0' && (param->flags & HL_PARAM_OPTIONAL))
         || hl_param_parse (param, text, value, error);
}

/* The first of 1, 2, 5, 10, 20… that leaves some room past @size. */
static double
round_up (double size)
{
  const double unit = pow (10, floor (log10 (size)));

  return MIN (unit * (size < 2 * unit ? 2 : size < 5 * unit ? 5 : 10), G_MAXDOUBLE / 4);
}

gboolean
hl_slider_mapping_grow (HlParam *param, double value)
{
  if (value > param->max)
    param->max = round_up (value);
  else if (value < param->min)
    param->min = -MAX (round_up (-value), param->max);
  else
    return FALSE;
  if (param->kind == HL_PARAM_REAL)
    param->digits = (int) CLAMP (2 - floor (log10 (param->max - param->min)), 1, 9);
  return TRUE;
}

void
hl_slider_mapping_configure (const HlParam *param, GtkAdjustment *adjustment)
{
  double low = hl_slider_mapping_get_position (param, param->min);
  double high = hl_slider_mapping_get_position (param, param->max);
  double step = (high - low) / 100;

  if (!(param->flags & HL_PARAM_LOGARITHMIC) && step > 0)
    step = MAX (pow (10, floor (log10 (step))), 1 / get_resolution (param));
  gtk_adjustment_configure (adjustment, low, low, high, step, 10 * step, 0);
}
