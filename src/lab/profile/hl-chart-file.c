/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/profile/hl-chart-file.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n-lib.h>

/* A4 on its side, in points. */
#define PAGE_WIDTH 842
#define PAGE_HEIGHT 595
#define MARGIN 48
#define FONT "Sans 13px"

#define PNG_SCALE 2

static cairo_status_t
collect (void *data, const unsigned char *bytes, unsigned int length)
{
  g_byte_array_append (data, bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_page (const HlChartPage *chart, const char *name, GByteArray *content)
{
  cairo_surface_t *page;

  if (g_str_has_suffix (name, ".pdf"))
    {
      page = cairo_pdf_surface_create_for_stream (collect, content, PAGE_WIDTH, PAGE_HEIGHT);
      cairo_pdf_surface_set_metadata (page, CAIRO_PDF_METADATA_TITLE, chart->title);
      cairo_pdf_surface_set_metadata (page, CAIRO_PDF_METADATA_CREATOR, "Halation " HL_VERSION);
    }
  else if (g_str_has_suffix (name, ".svg"))
    page = cairo_svg_surface_create_for_stream (collect, content, PAGE_WIDTH, PAGE_HEIGHT);
  else
    {
      page = cairo_image_surface_create (CAIRO_FORMAT_RGB24, PNG_SCALE * PAGE_WIDTH,
                                         PNG_SCALE * PAGE_HEIGHT);
      cairo_surface_set_device_scale (page, PNG_SCALE, PNG_SCALE);
    }
  return page;
}

static cairo_status_t
draw_page (const HlChartPage *chart, cairo_surface_t *page)
{
  PangoFontDescription *font = pango_font_description_from_string (FONT);
  HlChartStyle style = { { 0.1, 0.1, 0.12 }, { 0.384, 0.627, 0.918 }, font };
  cairo_t *cr = cairo_create (page);
  cairo_status_t status;

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  cairo_translate (cr, MARGIN, MARGIN);
  chart->draw (chart->data, cr, PAGE_WIDTH - 2 * MARGIN, PAGE_HEIGHT - 2 * MARGIN, &style);
  status = cairo_status (cr);
  cairo_destroy (cr);
  pango_font_description_free (font);
  return status;
}

gboolean
hl_chart_file_check_name (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);

  return g_regex_match_simple ("\\.(pdf|svg|png)\\z", name, G_REGEX_CASELESS, 0)
         || hl_fail (error, HL_ERROR_USAGE,
                     _ ("Cannot save the chart as “%s”: end its name in .pdf, .svg or .png"), name);
}

gboolean
hl_chart_file_write (const HlChartPage *chart,
                     const char *path,
                     HlBackup backup,
                     GStrvBuilder *remarks,
                     GError **error)
{
  g_autoptr (GByteArray) content = g_byte_array_new ();
  g_autofree char *lower = g_ascii_strdown (path, -1);
  g_autofree char *name = g_filename_display_basename (path);
  cairo_surface_t *page;
  cairo_status_t status;

  if (!hl_chart_file_check_name (path, error))
    return FALSE;

  page = create_page (chart, lower, content);
  status = draw_page (chart, page);
  if (status == CAIRO_STATUS_SUCCESS && cairo_surface_get_type (page) == CAIRO_SURFACE_TYPE_IMAGE)
    status = cairo_surface_write_to_png_stream (page, collect, content);
  cairo_surface_finish (page);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (page);
  cairo_surface_destroy (page);

  if (status != CAIRO_STATUS_SUCCESS)
    return hl_fail (error, HL_ERROR_FAILED, _ ("Cannot draw the chart for “%s”: %s"), name,
                    cairo_status_to_string (status));
  return hl_file_write (path, content->data, content->len, backup, remarks, error);
}
