/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/model/hl-document.h"
#include "app/photo/hl-folder-job.h"
#include "engine/hl-pipeline.h"
#include "engine/hl-recipe-text.h"
#include "lab/photo/hl-folder.h"
#include "lab/photo/hl-look-library.h"
#include "support/test-folder.h"

#include <glib/gstdio.h>

#define WIDTH 320
#define HEIGHT 240

static char *photos; /* a new folder for each test of them */

typedef enum
{
  DAY,   /* a bright sky over a third of it */
  NIGHT, /* small lamps, 40 pixels apart */
} Scene;

static HlImage *
paint (Scene scene)
{
  HlImage *image = hl_image_new (WIDTH, HEIGHT, NULL);

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      {
        const guint8 sky[] = { (guint8) (200 + x / 10), (guint8) (220 + x / 16), 245, 255 };
        const guint8 land[] = { 70, 100, 120, 255 }, dark[] = { 10, 10, 20, 255 };
        const guint8 lamp[] = { 255, 230, 170, 255 };
        const guint8 *day = y < HEIGHT / 3 ? sky : land;
        const guint8 *night = x % 40 < 4 && y % 40 < 4 ? lamp : dark;

        memcpy (hl_image_pixel (image, x, y), scene == DAY ? day : night, 4);
      }
  image->opaque = TRUE;
  return image;
}

static void
open_scene (HlDocument *document, Scene scene, const HlFormat *format)
{
  g_autoptr (HlImage) image = paint (scene);
  g_autoptr (HlMetadata) metadata = hl_metadata_new ();

  hl_document_open (document, &(HlPicture){ image, format, metadata }, NULL, "scene");
}

static void
set_steps (HlDocument *document, const char *line)
{
  g_autoptr (HlRecipe) recipe = hl_recipe_from_line (line, NULL, NULL);

  hl_document_set_recipe (document, recipe, NULL);
}

static void
choose (HlDocument *document, const char *line)
{
  g_autoptr (HlRecipe) look = hl_recipe_from_line (line, NULL, NULL);
  g_autoptr (HlRecipe) recipe = hl_document_try_look (document, look);

  hl_document_set_recipe (document, recipe, NULL);
}

static void
assert_steps (HlDocument *document, const char *expected)
{
  g_autofree char *words = hl_recipe_to_words (hl_document_get_recipe (document));

  g_assert_cmpstr (words, ==, expected);
}

static HlImage *
render (HlImage *source, const HlRecipe *recipe)
{
  g_autoptr (HlPipeline) pipeline =
      hl_pipeline_new (&(HlTarget){ .path = HL_PATH_REFERENCE }, source);

  return hl_pipeline_render (pipeline, recipe, HL_STAGE_FINAL, NULL, NULL);
}

static HlImage *
render_document (HlDocument *document)
{
  return render (hl_document_get_source (document), hl_document_get_recipe (document));
}

/* Takes @owned over. */
static int
count_white (HlImage *owned)
{
  g_autoptr (HlImage) image = owned;
  int count = 0;

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      count += hl_pixel_get_luminance (hl_image_pixel (image, x, y)) >= 253000;
  return count;
}

static void
test_a_day_is_not_burnt_and_a_night_glows (void)
{
  g_autoptr (HlDocument) document = hl_document_new ();
  g_autoptr (HlImage) night = NULL;

  open_scene (document, DAY, &hl_format_bmp);
  assert_steps (document, "bloom rotate");
  g_assert_cmpint (count_white (render_document (document)), >, WIDTH * HEIGHT * 3 / 10);

  open_scene (document, DAY, &hl_format_jpeg);
  g_assert_cmpint (count_white (render_document (document)), ==, 0);
  g_assert_false (hl_document_has_unsaved_steps (document));

  open_scene (document, NIGHT, &hl_format_jpeg);
  night = render_document (document);
  g_assert_cmpint (hl_image_pixel (night, 125, 121)[0], >, 60);
  g_assert_cmpint (hl_image_pixel (night, 141, 141)[0], <, 45);

  open_scene (document, DAY, &hl_format_bmp);
  assert_steps (document, "bloom rotate");
}

static void
test_no_look_burns_a_day (void)
{
  g_autoptr (GArray) looks = hl_look_library_list ();
  g_autoptr (HlImage) day = paint (DAY);

  g_assert_cmpuint (looks->len, >, 0);
  for (guint i = 0; i < looks->len; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (HlRecipe) look =
          hl_look_library_load (g_array_index (looks, HlNamedLook, i).name, &error);

      g_assert_no_error (error);
      g_assert_cmpint (count_white (render (day, look)), ==, 0);
    }
}

static void
test_a_given_recipe_stays (void)
{
  g_autoptr (HlDocument) document = hl_document_new ();

  set_steps (document, "bloom rotate");
  open_scene (document, DAY, &hl_format_jpeg);
  assert_steps (document, "bloom rotate");
}

static void
test_the_look_travels_and_the_frame_stays (void)
{
  g_autoptr (HlDocument) document = hl_document_new ();

  open_scene (document, DAY, &hl_format_jpeg);
  set_steps (document, "blur rotate angle=3 flip resize width=99");
  hl_document_turn (document, 1);

  choose (document, "grey rotate angle=40 enlarge bloom");
  assert_steps (document, "grey rotate angle=3 flip resize width=99 bloom "
                          "rotate angle=90 canvas=expand");
  g_assert_true (hl_document_is_turn (document, 5));
  hl_document_undo (document);
  assert_steps (document, "blur rotate angle=3 flip resize width=99 rotate angle=90 canvas=expand");

  choose (document, "grey resize fit=200");
  open_scene (document, NIGHT, &hl_format_jpeg);
  assert_steps (document, "rotate canvas=crop grey resize fit=200");
}

static char *
in_folder (const char *name)
{
  return g_build_filename (photos, name, NULL);
}

static void
write_text (const char *name, const char *text)
{
  g_autofree char *path = in_folder (name);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void
assert_listed (const char *name, guint expected_place, const char *expected)
{
  g_autofree char *path = in_folder (name);
  g_autoptr (GString) names = g_string_new (NULL);
  guint place;
  g_auto (GStrv) paths = hl_folder_list_pictures (path, &place);

  for (GStrv listed = paths; *listed != NULL; listed++)
    g_string_append (names, strrchr (*listed, '/'));
  g_assert_cmpstr (names->str, ==, expected);
  g_assert_cmpuint (place, ==, expected_place);
}

static void
test_listing (void)
{
  const char *names[] = { "a10.jpg", "B.PNG", "a9.jpg", "a9-halation.jpg", "a9.jpg~", ".a.jpg" };
  g_autofree char *folder = in_folder ("album.jpg");

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    write_text (names[i], "");
  g_mkdir (folder, 0700);
  assert_listed ("a10.jpg", 1, "/a9.jpg/a10.jpg/B.PNG");
  assert_listed ("a9-halation.jpg", 1, "/a9.jpg/a9-halation.jpg/a10.jpg/B.PNG");
  assert_listed ("gone", 3, "/a9.jpg/a10.jpg/B.PNG/gone");
}

/* A black pixel, and then a red one. */
static void
write_picture (const char *name)
{
  write_text (name, "P3 2 1 255 0 0 0 255 0 0\n");
}

static void
assert_result (const char *name, int left, int right)
{
  g_autofree char *path = in_folder (name);
  g_autoptr (HlPicture) picture = hl_load_file (path, NULL, NULL);

  g_assert_nonnull (picture);
  g_assert_cmpint (hl_image_pixel (picture->image, 0, 0)[0], ==, left);
  g_assert_cmpint (hl_image_pixel (picture->image, 1, 0)[0], ==, right);
}

static HlFolderJob *
plan_folder (HlDocument *document)
{
  g_autofree char *path = in_folder ("a.png");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (HlPicture) picture = NULL;

  write_picture ("a.png");
  write_picture ("b.gif");
  write_picture ("b.png");
  picture = hl_load_file (path, NULL, NULL);
  hl_document_open (document, picture, file, "a.png");
  set_steps (document, "grey flip");
  return hl_folder_job_new (document, photos, &(HlSaveOptions){ 0 });
}

static void
run (HlFolderJob *job, GCancellable *cancellable)
{
  const HlWish wish = { .has_path = TRUE, .path = HL_PATH_REFERENCE };

  g_assert_true (hl_folder_job_run (job, &wish, &(HlProgress){ cancellable }, NULL));
}

static void
test_a_folder (void)
{
  g_autoptr (HlDocument) document = hl_document_new ();
  g_autoptr (HlFolderJob) job = NULL;
  g_autofree char *summary = NULL;

  write_text ("a2.png", "not a picture");
  write_text ("a-halation.png", "someone's file");
  job = plan_folder (document);
  g_assert_cmpuint (hl_folder_job_count (job), ==, 4);
  g_assert_cmpuint (hl_folder_job_count_existing (job), ==, 1);
  run (job, NULL);

  g_assert_cmpuint (hl_folder_job_count_saved (job), ==, 3);
  assert_result ("a-halation.png", 76, 0);
  assert_result ("b-halation.png", 0, 76);
  assert_result ("b-2-halation.png", 0, 76);
  assert_result ("b.png", 0, 255);
  summary = hl_folder_job_summarise (job);
  g_assert_nonnull (strstr (summary, "a2.png"));
  g_assert_nonnull (strstr (summary, "a-halation.png~"));
  hl_folder_job_mark_saved (job, document);
  g_assert_false (hl_document_is_modified (document));
}

static void
test_skipping_and_cancelling (void)
{
  g_autoptr (HlDocument) document = hl_document_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (HlFolderJob) cancelled = plan_folder (document);
  g_autoptr (HlFolderJob) skipping = plan_folder (document);

  g_cancellable_cancel (cancellable);
  run (cancelled, cancellable);
  g_assert_cmpuint (hl_folder_job_count_existing (cancelled), ==, 0);

  write_picture ("a-halation.png");
  hl_folder_job_skip_existing (skipping);
  run (skipping, NULL);
  g_assert_cmpuint (hl_folder_job_count_saved (skipping), ==, 2);
  assert_result ("a-halation.png", 0, 255);
  hl_folder_job_mark_saved (skipping, document);
  g_assert_true (hl_document_is_modified (document));
}

static void
run_in_new_folder (gconstpointer test)
{
  photos = test_folder_new ();
  (*(const GTestFunc *) test) ();
  g_clear_pointer (&photos, test_folder_free);
}

int
main (int argc, char **argv)
{
  /* The looks of whoever runs the tests stay out. */
  g_setenv ("XDG_DATA_HOME", "/nonexistent", TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/looks/day-and-night", test_a_day_is_not_burnt_and_a_night_glows);
  g_test_add_func ("/looks/bundled", test_no_look_burns_a_day);
  g_test_add_func ("/looks/given-recipe", test_a_given_recipe_stays);
  g_test_add_func ("/looks/frame", test_the_look_travels_and_the_frame_stays);
  g_test_add_data_func ("/folder/listing", &(GTestFunc){ test_listing }, run_in_new_folder);
  g_test_add_data_func ("/folder/saving", &(GTestFunc){ test_a_folder }, run_in_new_folder);
  g_test_add_data_func ("/folder/skipping-and-cancelling",
                        &(GTestFunc){ test_skipping_and_cancelling }, run_in_new_folder);
  return g_test_run ();
}
