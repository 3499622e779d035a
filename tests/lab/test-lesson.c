/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "engine/hl-recipe-text.h"
#include "lab/lesson/hl-bundled-lessons.h"
#include "steps/hl-excerpt.h"
#include "support/test-folder.h"

#include <glib/gstdio.h>

#define KERNEL "kernel void k (image2d_t in, write_only image2d_t out, float gain) {}"

/* The folder of all files that the tests write. */
static char *folder;

static char *
make_path (const char *name)
{
  return g_build_filename (folder, name, NULL);
}

static char *
write_file (const char *name, const char *text)
{
  char *path = make_path (name);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

static HlLesson *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  HlLesson *lesson = hl_lesson_from_text (text, folder, &error);

  g_assert_no_error (error);
  return lesson;
}

static HlScene *
get_scene (const HlLesson *lesson, guint index)
{
  g_assert_cmpuint (index, <, lesson->scenes->len);
  return lesson->scenes->pdata[index];
}

static void
assert_begins (const char *text, const char *start)
{
  g_autofree char *head = g_strndup (text, strlen (start));

  g_assert_cmpstr (head, ==, start);
}

static void
test_as_typed (void)
{
  g_autoptr (HlLesson) lesson =
      parse ("# Week 3\n\n  [Light]  \nsliders = Sigma, blur.sigma; 1.threshold\n"
             "stage=Bright\nsteps = bloom threshold = 90 blur sigma=2,5\n"
             "caption=100 % <b>\\nmore \ncaption[xx]=other\npath=Textbook\npanel=\n"
             "zoom=250 %\nat=12,5%, 75%\npicture=a b.png\n[Bare]\n");
  const HlScene *scene = get_scene (lesson, 0), *bare = get_scene (lesson, 1);
  g_autofree char *words = hl_recipe_to_words (scene->recipe);
  g_autofree char *picture = make_path ("a b.png");

  g_assert_cmpstr (scene->problem, ==, NULL);
  g_assert_cmpstr (scene->title, ==, "Light");
  g_assert_cmpstr (scene->caption, ==, "100 % <b>\nmore");
  g_assert_cmpstr (words, ==, "bloom threshold=90 blur sigma=2.5");
  g_assert_cmpstr (scene->picture, ==, picture);
  g_assert_cmpint (scene->path, ==, HL_PATH_TEXTBOOK);
  g_assert_true (hl_stage_id_equal (scene->stage, (HlStageId){ 0, 0 }));
  g_assert_true (scene->zoom == 2.5 && scene->at_x == 0.125 && scene->at_y == 0.75);
  g_assert_cmpuint (scene->sliders->len, ==, 3);
  g_assert_cmpuint (g_array_index (scene->sliders, HlSlider, 0).step, ==, 0);
  g_assert_cmpuint (g_array_index (scene->sliders, HlSlider, 1).step, ==, 1);

  g_assert_cmpuint (hl_recipe_get_length (bare->recipe), ==, 0);
  g_assert_true (bare->sliders == NULL && bare->zoom == 0 && bare->path == HL_PATH_TUNED);
}

static void
test_refused_files (void)
{
  static const char *const cases[][2] = {
    { "steps=grey\n", "Line 1: A scene begins" },
    { "[A]\ncaption=one\ntwo\n", "Line 3: Write a scene’s name" },
    { "[A]\n\n[B\n", "Line 3: Write a scene’s name" },
    { "[caf\xe9]\n", "Line 1: " },
    { "[A]\n[B]\n[A]\n", "Line 3: “A” is there a second time" },
    { "[A]\nzoom=1\nzoom =2\n", "Line 3: “zoom” is there a second time" },
    { "[Halation Lesson]\nnew=1\nversion=2\n[A]\n",
      "Line 3: This Halation reads lessons of version 1" },
    { "[Halation Lesson]\ntitel=x\n[A]\n",
      "Line 2: There is no key “titel”. Did you mean “title”?" },
    { "[Halation Lesson]\n", "A lesson has from 1" },
    { "", "A lesson has from 1" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (hl_lesson_from_text (cases[i][0], "/", &error));
      assert_begins (error->message, cases[i][1]);
    }
}

static void
test_a_faulty_scene_spares_the_others (void)
{
  static const char *const cases[][2] = {
    { "step=grey", "There is no key “step”. Did you mean “steps”?" },
    { "steps[de]=grey", "There is no key" },
    { "steps=blur sigma=99", "blur: " },
    { "steps=kernel file=missing.cl", "kernel: " },
    { "steps=blur 'sigma=2", "A quotation mark" },
    { "stage=brihgt\nsteps=bloom", "There is no “brihgt” here. Did you mean “bright”?" },
    { "sliders=2.sigma\nsteps=bloom", "There is no “2.sigma”" },
    { "panel=inspecter", "There is no “inspecter” here. Did you mean “inspector”?" },
    { "overlay=group", "There is no “group” here" },
    { "path=fast", "“fast” is not a path" },
    { "zoom=400", "Give “fit” or a percentage" },
    { "zoom=-1%", "Give “fit” or a percentage" },
    { "at=120 80", "Give percentages" },
    { "caption=C:\\pictures", "Write a backslash twice" },
    { "title=caf\xe9", "This text is not in UTF-8" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf ("[A]\n\n[B]\n%s\n[C]\nsteps=grey\n", cases[i][0]);
      g_autofree char *problem = g_strconcat ("Line 4: ", cases[i][1], NULL);
      g_autoptr (HlLesson) lesson = parse (text);

      assert_begins (get_scene (lesson, 1)->problem, problem);
      g_assert_cmpuint (hl_recipe_get_length (get_scene (lesson, 1)->recipe), ==, 0);
      g_assert_cmpuint (hl_recipe_get_length (get_scene (lesson, 2)->recipe), ==, 1);
    }
}

static void
test_adding_a_scene (void)
{
  static const char typed[] = "# Mine\n[Scene 2]\nsteps =  grey\n";
  static const char keys[] =
      "title=[x]=\\\\\ncaption=a\\nb\npicture=in.png\nsteps=bloom sigma=2 kernel file='a b.cl' "
      "gain=0.5\n"
      "path=textbook\nstage=1.horizontal\npanel=compare\nzoom=350%\nat=12.3456% 100%\n"
      "sliders=2.gain 1.sigma\nhighlight=for (;x\ncompare=kernel file='a b.cl'\n";
  g_autofree char *kernel = write_file ("a b.cl", KERNEL);
  g_autofree char *path = write_file ("mine.lesson", typed);
  g_autofree char *source = g_strconcat ("[S]\n", keys, NULL);
  g_autofree char *expected = g_strconcat (typed, "\n[Scene 3]\n", keys, NULL);
  g_autoptr (HlLesson) lesson = parse (source);
  g_autoptr (GPtrArray) kernels = hl_lesson_list_kernels (lesson);
  HlScene *scene = get_scene (lesson, 0);
  g_autofree char *added = NULL, *fresh = NULL, *kept = NULL;

  g_assert_cmpuint (kernels->len, ==, 1);
  g_assert_cmpstr (kernels->pdata[0], ==, kernel);
  g_assert_true (hl_lesson_add_scene (path, scene, FALSE, HL_BACKUP_NEVER, NULL, NULL));
  added = hl_recipe_load_text (path, NULL);
  g_assert_cmpstr (added, ==, expected);

  g_assert_true (hl_lesson_add_scene (path, scene, TRUE, HL_BACKUP_NEVER, NULL, NULL));
  fresh = hl_recipe_load_text (path, NULL);
  assert_begins (fresh, "[Halation Lesson]\nversion=1\n\n[Scene 1]\ntitle=");

  /* A file that is no lesson stays as it is. */
  g_assert_false (hl_lesson_add_scene (kernel, scene, FALSE, HL_BACKUP_NEVER, NULL, NULL));
  kept = hl_recipe_load_text (kernel, NULL);
  g_assert_cmpstr (kept, ==, KERNEL);
}

/* What Kernel Source shows for @scene. */
static char *
get_code (const HlScene *scene)
{
  const HlStageId id = hl_recipe_resolve (scene->recipe, scene->stage);
  const HlStep *step = hl_recipe_get (scene->recipe, (guint) id.step);
  g_autofree char *kernel = NULL, *loop = NULL;
  HlStageCode code;
  int n_lines;

  if (hl_step_get_code (step) != NULL)
    return g_strdup (hl_step_get_code (step)->text);
  code = step->type->get_stage_code (step, id.stage);
  kernel = hl_excerpt_new (code.program, code.kernel, &n_lines);
  if (scene->panel == HL_PANEL_SOURCE_WITH_C)
    loop = hl_excerpt_new (code.c_file, code.c_function, &n_lines);
  return g_strconcat (kernel, loop, NULL);
}

static void
test_bundled (gconstpointer name)
{
  g_autofree char *text = hl_bundled_lessons_get_text (name);
  g_autoptr (HlLesson) lesson = NULL;

  g_assert_true (hl_bundled_lessons_unpack (folder, NULL, NULL));
  lesson = parse (text);
  g_assert_true (hl_bundled_lessons_contain (lesson, text));
  for (guint i = 0; i < lesson->scenes->len; i++)
    {
      const HlScene *scene = get_scene (lesson, i);
      g_autofree char *code = scene->highlight != NULL ? get_code (scene) : NULL;

      g_assert_cmpstr (scene->problem, ==, NULL);
      for (guint k = 0; code != NULL && scene->highlight[k] != NULL; k++)
        g_assert_nonnull (strstr (code, scene->highlight[k]));
    }
}

static void
test_only_what_ships_is_trusted (void)
{
  g_autofree char *text = hl_bundled_lessons_get_text ("faster-blur");
  g_autofree char *longer =
      g_strconcat (text, "[More]\nsteps=kernel file=blur-pass.cl R=1\n", NULL);
  g_autofree char *changed = NULL, *backup = make_path ("blur-pass.cl~"), *kept = NULL;
  g_autoptr (HlLesson) lesson = NULL;

  g_assert_true (hl_bundled_lessons_unpack (folder, NULL, NULL));
  lesson = parse (text);
  g_assert_false (hl_bundled_lessons_contain (lesson, longer));

  /* As the editor would save it. */
  changed = make_path ("blur-pass.cl");
  g_assert_true (hl_file_write (changed, KERNEL, strlen (KERNEL), HL_BACKUP_NEVER, NULL, NULL));
  g_assert_false (hl_bundled_lessons_contain (lesson, text));
  g_assert_true (hl_bundled_lessons_unpack (folder, NULL, NULL));
  g_assert_true (hl_bundled_lessons_contain (lesson, text));
  kept = hl_recipe_load_text (backup, NULL);
  g_assert_cmpstr (kept, ==, KERNEL);
}

int
main (int argc, char **argv)
{
  int status;

  g_test_init (&argc, &argv, NULL);
  folder = test_folder_new ();
  g_test_add_func ("/as-typed", test_as_typed);
  g_test_add_func ("/refused-files", test_refused_files);
  g_test_add_func ("/a-faulty-scene-spares-the-others", test_a_faulty_scene_spares_the_others);
  g_test_add_func ("/adding-a-scene", test_adding_a_scene);
  g_test_add_func ("/only-what-ships-is-trusted", test_only_what_ships_is_trusted);
  for (const char *const *name = hl_bundled_lessons_list (); *name != NULL; name++)
    {
      g_autofree char *path = g_strconcat ("/bundled/", *name, NULL);

      g_test_add_data_func (path, *name, test_bundled);
    }
  status = g_test_run ();
  test_folder_free (folder);
  return status;
}
