/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/host/hl-host-layout.h"

/* Which channel goes where is not described a second time: it is read off what the real functions
 * make of one pixel, whose channels all differ from each other and from its luminance. */
static const guint8 probe[4] = { 200, 100, 50, 77 };
static const char channels[] = "rgba";

static HlPixelFormat
in_bytes (const HlPixelFormat *format)
{
  HlPixelFormat bytes = *format;

  bytes.scalar = HL_SCALAR_UCHAR;
  bytes.white = 255;
  return bytes;
}

/* The place of @level in the probe, or −1. */
static int
find_in_probe (guint8 level)
{
  const guint8 *found = memchr (probe, level, sizeof probe);

  return found != NULL ? (int) (found - probe) : -1;
}

/* One scalar of pixel i. */
static char *
locate (const HlPixelFormat *format, const char *data, guint position, HlSize size)
{
  if (format->layout == HL_PIXELS_PLANAR)
    return g_strdup_printf ("%s[%u * %zu + i]", data, position, hl_size_area (size));
  if (format->pixel_stride == 1)
    return g_strdup_printf ("%s[i]", data);
  return g_strdup_printf ("%s[%u * i + %u]", data, format->pixel_stride, position);
}

static char *
format_white (const HlPixelFormat *format)
{
  g_autoptr (GBytes) white = g_bytes_new (&format->white, sizeof format->white);

  return hl_c_format_numbers (HL_SCALAR_DOUBLE, white);
}

static void
open_loop (HlCText *body, HlSize size)
{
  hl_c_text_add (body, "for (size_t i = 0; i < %d * %d; i++)", size.width, size.height);
  hl_c_text_add (body, "  {");
}

/* The C for what has become @level in the probe. */
static char *
describe_level (guint8 level, gboolean is_deep)
{
  if (find_in_probe (level) >= 0)
    return g_strdup_printf ("p.%c", channels[find_in_probe (level)]);
  if (is_deep)
    return g_strdup (level == 255 ? "1" : "(0.299 * p.r + 0.587 * p.g + 0.114 * p.b)");
  return g_strdup (level == 255 ? "255" : "(299 * p.r + 587 * p.g + 114 * p.b + 500) / 1000");
}

/* Declares p, which is pixel i of @picture, as bytes unless it @stays_deep. */
static void
fetch_pixel (HlCText *body, const HlHostPicture *picture, gboolean stays_deep)
{
  if (stays_deep || picture->shape.type == HL_PIXELS_BYTES)
    {
      hl_c_text_add (body, "    %s p = %s[i];", stays_deep ? "DeepPixel" : "Pixel",
                     picture->pixels);
      return;
    }
  hl_c_text_add (body, "    Pixel p;");
  for (int c = 0; c < 4; c++)
    hl_c_text_add (body, "    p.%c = 255 * fminf (fmaxf (%s[i].%c, 0), 1) + 0.5f;", channels[c],
                   picture->pixels, channels[c]);
}

void
hl_host_layout_pack (HlCText *body,
                     const HlPixelFormat *format,
                     const HlHostPicture *picture,
                     const char *data)
{
  const HlPixelFormat bytes = in_bytes (format);
  g_autofree char *white = format_white (format);
  g_autoptr (HlImage) pixel = hl_image_new (1, 1, NULL);
  g_autoptr (GBytes) packed = NULL;
  const gboolean is_deep =
      picture->shape.type == HL_PIXELS_FLOATS && !hl_pixel_format_holds_levels (format);
  const guint8 *levels;

  memcpy (pixel->pixels, probe, sizeof probe);
  packed = hl_pixel_format_pack (&bytes, pixel, NULL);
  levels = g_bytes_get_data (packed, NULL);

  open_loop (body, picture->shape.size);
  fetch_pixel (body, picture, is_deep);
  for (guint position = 0; position < format->pixel_stride; position++)
    {
      g_autofree char *target = locate (format, data, position, picture->shape.size);
      g_autofree char *level = describe_level (levels[position], is_deep);

      if (levels[position] == 0)
        continue;
      if (is_deep && hl_scalar_is_real (format->scalar))
        hl_c_text_add (body, "    %s = %s * %s;", target, level, white);
      else if (is_deep)
        hl_c_text_add (body, "    %s = round (fmin (fmax (%s, 0), 1) * %s);", target, level, white);
      else if (format->white == 255)
        hl_c_text_add (body, "    %s = %s;", target, level);
      else if (hl_scalar_is_real (format->scalar))
        hl_c_text_add (body, "    %s = %s * %s / 255;", target, level, white);
      else
        hl_c_text_add (body, "    %s = round (%s * %s / 255);", target, level, white);
    }
  hl_c_text_add (body, "  }");
}

void
hl_host_layout_unpack (HlCText *body,
                       const HlPixelFormat *format,
                       const char *data,
                       const HlHostPicture *picture)
{
  const HlPixelFormat bytes = in_bytes (format);
  g_autofree char *white = format_white (format);
  g_autoptr (HlImage) pixel = hl_image_new (1, 1, NULL);
  const gboolean is_deep = picture->shape.type == HL_PIXELS_FLOATS;

  hl_pixel_format_unpack (&bytes, probe, pixel);
  open_loop (body, picture->shape.size);
  hl_c_text_add (body, "    %s *p = &%s[i];", is_deep ? "DeepPixel" : "Pixel", picture->pixels);
  for (int channel = 0; channel < 4; channel++)
    {
      const int position = find_in_probe (pixel->pixels[channel]);
      g_autofree char *value =
          locate (format, data, (guint) MAX (position, 0), picture->shape.size);

      /* A plane leaves the other colours alone. */
      if (pixel->pixels[channel] == 0)
        continue;
      if (position < 0)
        hl_c_text_add (body, "    p->%c = %d;", channels[channel], is_deep ? 1 : 255);
      else if (channel > 0 && pixel->pixels[channel] == pixel->pixels[0])
        hl_c_text_add (body, "    p->%c = p->r;", channels[channel]);
      else if (is_deep && channel < 3 && hl_scalar_is_real (format->scalar))
        hl_c_text_add (body, "    p->%c = isfinite (%s) ? fmin (fmax (%s / %s, -%d), %d) : %s > 0;",
                       channels[channel], value, value, white, HL_MAX_RESULT, HL_MAX_RESULT, value);
      else if (is_deep)
        hl_c_text_add (body, "    p->%c = fmin (fmax (%s / %s, 0), 1);", channels[channel], value,
                       white);
      else if (format->scalar == HL_SCALAR_UCHAR && format->white == 255)
        hl_c_text_add (body, "    p->%c = %s;", channels[channel], value);
      else
        hl_c_text_add (body, "    p->%c = lrint (255 * fmin (fmax (%s / %s, 0), 1));",
                       channels[channel], value, white);
    }
  hl_c_text_add (body, "  }");
}
