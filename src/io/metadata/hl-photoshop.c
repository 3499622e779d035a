/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/metadata/hl-photoshop.h"

#include "io/codec/hl-bytes.h"
#include "io/metadata/hl-previews.h"

#define SIGNATURE "8BIM"
#define MIN_HEADER_LENGTH 12
#define DATASET_MARK 0x1c
#define DATASET_HEADER_LENGTH 5
#define RESOLUTION_LENGTH 16

typedef enum
{
  RESOURCE_RESOLUTION = 1005,
  RESOURCE_WORKING_PATH = 1025,
  RESOURCE_IPTC = 1028,
  RESOURCE_OLD_THUMBNAIL = 1033,
  RESOURCE_THUMBNAIL = 1036,
  RESOURCE_PROFILE = 1039,
  RESOURCE_EXIF = 1058,
  RESOURCE_XMP = 1060,
  RESOURCE_FIRST_PATH = 2000,
  RESOURCE_LAST_PLUG_IN = 4999,
} ResourceId;

typedef struct
{
  const guint8 *start; /* of its signature */
  guint id;
  const guint8 *data;
  gsize length;
} Resource;

/* Moves @resource, which starts out empty, to the next whole one. */
static gboolean
next_resource (GBytes *resources, Resource *resource)
{
  gsize total, header;
  const guint8 *all = g_bytes_get_data (resources, &total);
  const gsize at = resource->start == NULL
                       ? 0
                       : (gsize) (resource->data - all) + resource->length + resource->length % 2;

  if (at + MIN_HEADER_LENGTH > total)
    return FALSE;
  /* The name is a counted string, padded to an even length. */
  header = MIN_HEADER_LENGTH + (all[at + 6] & ~1U);
  if (at + header > total)
    return FALSE;
  *resource = (Resource){ all + at, hl_read_be (all + at + 4, 2), all + at + header,
                          hl_read_be (all + at + header - 4, 4) };
  return resource->length <= total - at - header;
}

static void
append_resource (GByteArray *to, guint id, const guint8 *data, gsize length)
{
  guint8 header[MIN_HEADER_LENGTH] = SIGNATURE;

  hl_write_be (header + 4, 2, id);
  hl_write_be (header + 8, 4, (guint32) length);
  g_byte_array_append (to, header, sizeof header);
  g_byte_array_append (to, data, (guint) length);
  g_byte_array_append (to, (const guint8 *) "", length % 2);
}

void
hl_photoshop_add (HlMetadata *metadata, const guint8 *data, gsize length)
{
  GByteArray *all = metadata->photoshop != NULL ? g_bytes_unref_to_array (metadata->photoshop)
                                                : g_byte_array_new ();

  if (length > 0 && data[0] == DATASET_MARK)
    append_resource (all, RESOURCE_IPTC, data, length);
  else
    g_byte_array_append (all, data, (guint) length);
  metadata->photoshop = g_byte_array_free_to_bytes (all);
}

/* A dataset is a mark, a record, a number and a length. A length with its top bit set counts the
 * bytes of the real one. Datasets 200 to 202 of record 2 are a preview. */
static void
append_iptc (GByteArray *to, const guint8 *data, gsize length)
{
  g_autoptr (GByteArray) kept = g_byte_array_new ();

  for (gsize at = 0, size; length - at >= DATASET_HEADER_LENGTH && data[at] == DATASET_MARK;
       at += size)
    {
      const guint8 *dataset = data + at;
      const guint stated = hl_read_be (dataset + 3, 2), digits = stated & 0x7fff;

      size = DATASET_HEADER_LENGTH + digits;
      if (stated != digits && digits >= 1 && digits <= 4 && size <= length - at)
        size += hl_read_be (dataset + DATASET_HEADER_LENGTH, digits);
      if (size > length - at)
        break;
      if (dataset[1] != 2 || dataset[2] < 200 || dataset[2] > 202)
        g_byte_array_append (kept, dataset, (guint) size);
    }
  if (kept->len > 0)
    append_resource (to, RESOURCE_IPTC, kept->data, kept->len);
}

static void
append_swapped_resolution (GByteArray *to, const guint8 *data)
{
  guint8 swapped[RESOLUTION_LENGTH];

  memcpy (swapped, data + RESOLUTION_LENGTH / 2, RESOLUTION_LENGTH / 2);
  memcpy (swapped + RESOLUTION_LENGTH / 2, data, RESOLUTION_LENGTH / 2);
  append_resource (to, RESOURCE_RESOLUTION, swapped, sizeof swapped);
}

/* Paths trace the old pixels, and a plug-in's data may be anything. */
static gboolean
is_lasting (const Resource *resource)
{
  const guint id = resource->id;

  return memcmp (resource->start, SIGNATURE, strlen (SIGNATURE)) == 0
         && id != RESOURCE_OLD_THUMBNAIL && id != RESOURCE_THUMBNAIL && id != RESOURCE_PROFILE
         && id != RESOURCE_WORKING_PATH && (id < RESOURCE_EXIF || id > RESOURCE_XMP)
         && (id < RESOURCE_FIRST_PATH || id > RESOURCE_LAST_PLUG_IN);
}

/* One of the two may be padded. */
static gboolean
repeats (const Resource *resource, const Resource *earlier)
{
  return earlier->start != NULL && resource->id == earlier->id
         && resource->length <= earlier->length + 3 && earlier->length <= resource->length + 3
         && memcmp (resource->data, earlier->data, MIN (resource->length, earlier->length)) == 0;
}

GBytes *
hl_photoshop_revise (GBytes *resources, const HlRevision *revision)
{
  g_autoptr (GByteArray) kept = g_byte_array_new ();
  Resource iptc = { 0 };

  for (Resource resource = { 0 }; next_resource (resources, &resource);)
    {
      /* A TIFF file holds its IPTC data twice. */
      if (!is_lasting (&resource) || repeats (&resource, &iptc))
        continue;
      if (resource.id == RESOURCE_IPTC && iptc.start == NULL)
        iptc = resource;
      if (resource.id == RESOURCE_IPTC)
        append_iptc (kept, resource.data, resource.length);
      else if (resource.id == RESOURCE_RESOLUTION && resource.length == RESOLUTION_LENGTH
               && revision->axes_swapped)
        append_swapped_resolution (kept, resource.data);
      else
        append_resource (kept, resource.id, resource.data, resource.length);
    }
  hl_previews_erase (kept->data, kept->len);
  return kept->len > 0 ? g_byte_array_free_to_bytes (g_steal_pointer (&kept)) : NULL;
}

GBytes *
hl_photoshop_get_iptc (GBytes *resources)
{
  for (Resource resource = { 0 }; resources != NULL && next_resource (resources, &resource);)
    if (resource.id == RESOURCE_IPTC && resource.length > 0)
      return g_bytes_new (resource.data, resource.length);
  return NULL;
}
