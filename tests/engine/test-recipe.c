/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "engine/hl-recipe-text.h"
#include "steps/hl-registry.h"
#include "support/test-engine.h"

static void
test_as_people_save_it (void)
{
  static const char *const texts[] = {
    "bloom threshold=200 intensity=1.5\ngrey\nrotate angle=12.5 enabled=false",
    "\xef\xbb\xbf"
    "bloom threshold=200 intensity=1.5\r\n\r\ngrey\r\nrotate angle=12.5 enabled=false\r\n",
    "BLOOM Threshold = 200\tintensity =1,5\rGray\rRotate ANGLE= 12,5 Enabled=False\r",
    "# it's a glow\n  bloom threshold='200' \"intensity=1.5\" # isn't it\n#\ngrey weights=BT601\n"
    "rotate \\\n angle=+1.25e1 \\\n  enabled=false\n\n",
    "bloom threshold=200.0 intensity=1,500 enabled=yes\ngrey enabled=ON\nrotate angle=12.5 "
    "enabled=no",
    "bloom threshold=200 intensity=1.5 enabled=1 grey rotate angle=12.5 enabled=Off",
    "bloom\xc2\xa0threshold=200 intensity=1.5 # caf\xe9\ngrey\nrotate angle=12.5 enabled=0",
  };
  static const char utf16[] = "\xff\xfeg\0r\0e\0y\0\r\0\n\0";
  g_autoptr (HlRecipe) wide = hl_recipe_from_text (utf16, sizeof utf16 - 1, NULL, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (HlRecipe) recipe = test_recipe (texts[i]);
      g_autofree char *words = hl_recipe_to_words (recipe);

      g_assert_cmpstr (words, ==,
                       "bloom threshold=200 intensity=1.5 grey rotate angle=12.5 enabled=false");
    }
  g_assert_cmpstr (hl_recipe_get (wide, 0)->type->name, ==, "grey");
}

static void
test_mistakes (void)
{
  static const char *const cases[][2] = {
    { "grey\n\nblom", "Line 3: *“blom”*“bloom”*" },
    { "# a\r\nbloom treshold=1", "Line 2: bloom: *“treshold”*“threshold”*" },
    { "rotate canvas=expnad", "Line 1: *“expnad”*“expand”*" },
    { "\nbloom threshold=256", "Line 2: *0..255*“256”" },
    { "bloom\n# blur\nsigma=3", "Line 3: A line starts with a step*“sigma=3”*" },
    { "bloom\n  enabled=false", "Line 2: A line starts with a step*" },
    { "resize width=1,000", "*“1,000” is ambiguous*" },
    { "resize height=1.000", "*“1.000” is ambiguous*" },
    { "resize width=2,500", "*“2,500” is ambiguous*" },
    { "enlarge factor=+2.000", "*ambiguous*" },
    { "\xff\xfegre", "*not a text file*UTF-16*" },
    { "bloom threshold=1.5", "*whole number*" },
    { "bloom threshold=", "*0..255*" },
    { "rotate angle=nan", "*finite*" },
    { "rotate angle=1e999", "*finite*" },
    { "threshold=3", "*must follow a step*" },
    { "flip\ngrey weights='bt601", "Line 2: *quotation*" },
    { "flip race.cu", "*“kernel file=race.cu”" },
    { "rotate angle 30", "*equals sign*“angle=1”" },
    { "'bloom threshold=1'", "*word of its own*" },
    { "flip axis=0", "*not “0”" },
    { "bloom\xc2\xa0threshold=−1", "*bloom: *0..255*" },
    { "resize", "*width*height*" },
    { "resize width=0", "*1..32768*" },
    { "blur sigma=4 method=window", "*at most 3*two-pass*" },
    { "flip enabled=nope", "*false|true, not “nope”" },
    { "bl\xffom", "*“bloom”*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (hl_recipe_from_text (cases[i][0], -1, NULL, &error));
      g_assert_error (error, HL_ERROR, HL_ERROR_USAGE);
      g_test_message ("%s", error->message);
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      g_assert_true (g_pattern_match_simple (cases[i][1], error->message));
    }
}

static void
add_random_step (HlRecipe *recipe, const HlStepType *type, GRand *random)
{
  g_auto (HlStep) step = { 0 };
  guint count;
  const HlParam *params;

  hl_step_init (&step, type);
  params = hl_step_get_params (&step, &count);
  for (guint i = 0; i < count; i++)
    if (hl_param_is_scalar (&params[i]))
      {
        double value = g_rand_double_range (random, params[i].min, params[i].max);

        if (params[i].kind == HL_PARAM_CHOICE)
          value = g_rand_int_range (random, 0, (int) hl_param_count_choices (&params[i]));
        hl_step_set_number (&step, i, value);
      }
  step.enabled = g_rand_boolean (random) && (type->check == NULL || type->check (&step, NULL));
  hl_recipe_insert (recipe, G_MAXUINT, &step);
}

static void
test_round_trip (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autoptr (HlRecipe) recipe = hl_recipe_new ();

  for (int round = 0; round < 20; round++)
    for (const HlStepType *const *type = hl_registry_get_types (); *type != NULL; type++)
      if (hl_step_type_get_file_param ((*type)) == NULL)
        add_random_step (recipe, *type, random);
  {
    g_autofree char *text = hl_recipe_to_text (recipe, NULL);
    g_autofree char *words = hl_recipe_to_words (recipe);
    g_autoptr (HlRecipe) from_text = test_recipe (text);
    g_autoptr (HlRecipe) from_words = test_recipe (words);

    g_assert_true (hl_recipe_equal (from_text, recipe));
    g_assert_true (hl_recipe_equal (from_words, recipe));
    hl_recipe_move (from_text, 0, 1);
    g_assert_false (hl_recipe_equal (from_text, recipe));
  }
}

static void
test_command (void)
{
  g_autoptr (HlRecipe) recipe = test_recipe ("bloom rotate angle=−3");
  g_autofree char *command =
      hl_recipe_to_command (recipe, "it's $HOME.png", "-o.png", HL_PATH_TEXTBOOK, 1);

  g_assert_cmpstr (command, ==,
                   "halation-cli apply 'it'\\''s $HOME.png' ./-o.png bloom rotate angle=-3 "
                   "--path textbook --device 1");
}

static void
test_swapped_axes (void)
{
  g_autoptr (HlRecipe) recipe = test_recipe ("rotate angle=30 rotate angle=-90 flip "
                                             "rotate angle=90 enabled=false rotate angle=180 "
                                             "rotate angle=631");
  const gboolean swapped[] = { FALSE, TRUE, TRUE, TRUE, TRUE, FALSE };

  g_assert_false (hl_recipe_swaps_axes (recipe, HL_STAGE_SOURCE));
  for (int i = 0; i < (int) G_N_ELEMENTS (swapped); i++)
    g_assert_cmpint (hl_recipe_swaps_axes (recipe, (HlStageId){ i, 0 }), ==, swapped[i]);
  g_assert_false (hl_recipe_swaps_axes (recipe, HL_STAGE_FINAL));
}

static void
test_limits (void)
{
  g_autoptr (HlRecipe) recipe = test_recipe ("enlarge factor=16 enlarge factor=16 resize width=9");
  g_autoptr (GError) error = NULL;
  HlSize size;

  g_assert_true (hl_recipe_get_size (recipe, HL_STAGE_FINAL, (HlSize){ 128, 1 }, &size, NULL));
  g_assert_true (hl_size_equal (size, (HlSize){ 9, 1 }));
  g_assert_false (hl_recipe_get_size (recipe, HL_STAGE_FINAL, (HlSize){ 129, 1 }, &size, &error));
  g_assert_error (error, HL_ERROR, HL_ERROR_TOO_LARGE);
}

static char *
repeat (const char *line, guint count)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    g_string_append (text, line);
  return g_string_free (text, FALSE);
}

static void
test_step_limit (void)
{
  g_autofree char *most = repeat ("flip\r\n", HL_MAX_STEPS);
  g_autofree char *more = repeat ("flip ", HL_MAX_STEPS + 1);
  g_auto (GStrv) words = g_strsplit (g_strchomp (more), " ", -1);
  g_autoptr (HlRecipe) recipe = test_recipe (most);
  GError *errors[3] = { NULL };
  HlSize size = { 1, 1 };

  g_assert_true (hl_recipe_get_size (recipe, HL_STAGE_FINAL, size, &size, NULL));
  hl_recipe_insert (recipe, 0, hl_recipe_get (recipe, 0));
  g_assert_false (hl_recipe_get_size (recipe, HL_STAGE_FINAL, size, &size, &errors[0]));
  g_assert_null (hl_recipe_from_text (more, -1, NULL, &errors[1]));
  g_assert_null (hl_recipe_from_words ((const char *const *) words, &errors[2]));
  for (gsize i = 0; i < G_N_ELEMENTS (errors); i++)
    {
      g_assert_error (errors[i], HL_ERROR, HL_ERROR_USAGE);
      g_assert_true (g_pattern_match_simple ("Too many steps*2000*2001", errors[i]->message));
      g_error_free (errors[i]);
    }
}

static void
test_many_lines (void)
{
  g_autofree char *blank = repeat ("\r\n", 500000);
  g_autofree char *text = g_strconcat (blank, "blom", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (hl_recipe_from_text (text, -1, NULL, &error));
  g_assert_true (g_str_has_prefix (error->message, "Line 500001: "));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/as-people-save-it", test_as_people_save_it);
  g_test_add_func ("/mistakes", test_mistakes);
  g_test_add_func ("/round-trip", test_round_trip);
  g_test_add_func ("/swapped-axes", test_swapped_axes);
  g_test_add_func ("/command", test_command);
  g_test_add_func ("/limits", test_limits);
  g_test_add_func ("/step-limit", test_step_limit);
  g_test_add_func ("/many-lines", test_many_lines);
  return g_test_run ();
}
