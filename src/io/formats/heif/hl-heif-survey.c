/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* The boxes are those of ISO/IEC 23008-12. Judging them is left to the libraries. */

#include "io/codec/hl-boxes.h"
#include "io/formats/heif/hl-heif.h"

#define ITEM_IS_HIDDEN 1
#define HEVC_CHROMA_OFFSET 16

typedef struct
{
  HlExtras extras;
  GHashTable *pictures; /* the numbers of all that may be shown */
  GHashTable *parts;    /* and of those that belong to the main one, or to another */
  gboolean has_grey_hevc, has_colour_hevc;
} Survey;

static gboolean
mentions (const HlBox *box, const char *text)
{
  return memmem (box->data, box->length, text, strlen (text)) != NULL;
}

static guint
take_version (HlBox *box)
{
  return hl_box_take_number (box, 4) >> 24;
}

static gpointer
take_item (HlBox *box, gboolean wide)
{
  return GUINT_TO_POINTER (hl_box_take_number (box, wide ? 4 : 2));
}

static void
read_items (Survey *self, HlBox list)
{
  HlBox item;

  take_item (&list, take_version (&list) > 0); /* their count */
  while (hl_box_take_box (&list, &item))
    {
      const guint32 version_and_flags = hl_box_take_number (&item, 4);
      gpointer number = take_item (&item, version_and_flags >> 24 > 2);

      hl_box_take_number (&item, 2);
      if (item.length < 4)
        continue;
      item.type = item.data;
      if (hl_box_is (&item, "tmap"))
        self->extras |= HL_EXTRA_GAIN_MAP;
      else if (!(version_and_flags & ITEM_IS_HIDDEN)
               && (hl_box_is (&item, "hvc1") || hl_box_is (&item, "av01")
                   || hl_box_is (&item, "grid") || hl_box_is (&item, "iovl")))
        g_hash_table_add (self->pictures, number);
    }
}

static void
read_references (Survey *self, HlBox list)
{
  const gboolean wide = take_version (&list) > 0;
  HlBox reference;

  while (hl_box_take_box (&list, &reference))
    {
      gpointer from = take_item (&reference, wide);

      hl_box_take_number (&reference, 2); /* the count */
      if (hl_box_is (&reference, "thmb") || hl_box_is (&reference, "auxl"))
        g_hash_table_add (self->parts, from);
      while (hl_box_is (&reference, "dimg") && reference.length > 0)
        g_hash_table_add (self->parts, take_item (&reference, wide));
    }
}

static HlExtras
name_auxiliary (const HlBox *kind)
{
  if (mentions (kind, "auxiliary:alpha") || mentions (kind, "hevc:2015:auxid:1"))
    return 0;
  if (mentions (kind, "auxiliary:depth") || mentions (kind, "hevc:2015:auxid:2"))
    return HL_EXTRA_DEPTH_MAP;
  return mentions (kind, "gainmap") ? HL_EXTRA_GAIN_MAP : HL_EXTRA_LAYERS;
}

static gboolean
read_properties (Survey *self, HlBox list, GError **error)
{
  HlBox property;

  while (hl_box_take_box (&list, &property))
    if (hl_box_is (&property, "auxC"))
      self->extras |= name_auxiliary (&property);
    else if (hl_box_is (&property, "hvcC") && property.length > HEVC_CHROMA_OFFSET)
      *(property.data[HEVC_CHROMA_OFFSET] & 3 ? &self->has_colour_hevc : &self->has_grey_hevc) =
          TRUE;
    else if (hl_box_is (&property, "ispe") && take_version (&property) == 0)
      {
        const gint64 width = hl_box_take_number (&property, 4);
        const gint64 height = hl_box_take_number (&property, 4);

        if (width > 0 && height > 0 && !hl_image_check_size (width, height, error))
          return FALSE;
      }
  return TRUE;
}

static gboolean
read_meta (Survey *self, HlBox list, GError **error)
{
  HlBox box, properties;

  take_version (&list);
  while (hl_box_take_box (&list, &box))
    if (hl_box_is (&box, "pitm"))
      g_hash_table_add (self->parts, take_item (&box, take_version (&box) > 0));
    else if (hl_box_is (&box, "iinf"))
      read_items (self, box);
    else if (hl_box_is (&box, "iref"))
      read_references (self, box);
    else if (hl_box_is (&box, "iprp") && hl_box_take_box (&box, &properties)
             && !read_properties (self, properties, error))
      return FALSE;
  return TRUE;
}

static gboolean
stands_alone (gpointer number, gpointer value, gpointer parts)
{
  return !g_hash_table_contains (parts, number);
}

gboolean
hl_heif_survey (HlDecoding *self, GError **error)
{
  g_autoptr (GHashTable) pictures = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) parts = g_hash_table_new (NULL, NULL);
  Survey survey = { .pictures = pictures, .parts = parts };
  HlBox file = { NULL, self->data, self->length }, box;

  while (hl_box_take_box (&file, &box))
    if (hl_box_is (&box, "moov"))
      survey.extras |= HL_EXTRA_PAGES;
    /* Google's and Samsung's motion photos. */
    else if (hl_box_is (&box, "mpvd")
             || (hl_box_is (&box, "sefd") && mentions (&box, "MotionPhoto_Data")))
      survey.extras |= HL_EXTRA_VIDEO;
    else if (hl_box_is (&box, "meta") && !read_meta (&survey, box, error))
      return FALSE;

  if (g_hash_table_find (pictures, stands_alone, parts) != NULL)
    survey.extras |= HL_EXTRA_PAGES;
  self->metadata->extras = survey.extras;
  self->metadata->grey = survey.has_grey_hevc && !survey.has_colour_hevc;
  return TRUE;
}
