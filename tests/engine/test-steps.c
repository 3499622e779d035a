/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "engine/hl-recipe-text.h"
#include "steps/hl-excerpt.h"
#include "steps/hl-explanation.h"
#include "steps/hl-registry.h"
#include "support/test-engine.h"

#define KERNEL(scalars) "kernel void k (image2d_t in, write_only image2d_t out, " scalars ") {}"

/* One integer for each word of the file. */
static gboolean
declare_words (const HlStepFile *file,
               const HlWord *given,
               guint n_given,
               HlDeclaration *declaration,
               GError **error)
{
  g_auto (GStrv) words = g_strsplit (file->text, " ", -1);

  for (char **word = words; *word != NULL; word++)
    g_array_append_vals (declaration->params,
                         &(HlParam){ g_intern_string (*word), .kind = HL_PARAM_INTEGER, .max = 9 },
                         1);
  return TRUE;
}

static void
test_a_file_need_not_be_code (void)
{
  static const HlParam params[] = { { "table", .kind = HL_PARAM_FILE }, { NULL } };
  static const HlStepType type = { "look-up", .params = params, .declare = declare_words };
  g_autoptr (HlRecipe) recipe = hl_recipe_new ();
  g_autofree char *words = NULL;
  g_auto (HlStep) step = { 0 };

  hl_step_init (&step, &type);
  g_assert_true (hl_step_set_file (&step, "/t", "a b c d e f g h i j k l m n o p q r s t", NULL));
  g_assert_cmpuint (hl_step_count_scalars (&step), ==, 20);
  g_assert_true (hl_step_set (&step, "t", "7", NULL));
  g_assert_nonnull (hl_step_get_file (&step));
  g_assert_null (hl_step_get_code (&step));

  hl_recipe_insert (recipe, 0, &step);
  g_assert_true (hl_step_set (&step, "t", "8", NULL));
  words = hl_recipe_to_words (recipe);
  g_assert_cmpstr (words, ==, "look-up table=/t t=7");
}

static void
test_only_a_kernel_stores_its_local_size (void)
{
  g_autoptr (HlRecipe) recipe = test_recipe ("flip");
  g_autofree char *text = NULL;
  g_auto (HlStep) step = { 0 };

  hl_step_init (&step, hl_registry_find ("kernel", NULL));
  g_assert_true (hl_step_set_file (&step, "/k.cl", KERNEL ("int local_size /* 0..9 */"), NULL));
  g_assert_true (hl_step_set (&step, "local-size", "8 × 4", NULL));
  g_assert_true (hl_step_set (&step, "local_size", "3", NULL));
  g_assert_false (hl_step_set (&step, "local-size", "8x0", NULL));
  g_assert_false (hl_step_set (&step, "local-size",
                               "8\xd7"
                               "4",
                               NULL));
  g_assert_true (
      hl_step_set_file (&step, "/k.cl", KERNEL ("float a, float local_size /* 0..4 */"), NULL));
  hl_recipe_insert (recipe, 1, &step);

  g_assert_false (hl_step_set (hl_recipe_edit (recipe, 0), "local-size", "2x2", NULL));
  hl_step_set_local_size (hl_recipe_edit (recipe, 0), (HlSize){ 2, 2 });
  text = hl_recipe_to_text (recipe, NULL);
  g_assert_cmpstr (text, ==,
                   "flip axis=horizontal\nkernel file=/k.cl a=0 local_size=3 local-size=8x4\n");

  hl_recipe_reset_transient (recipe);
  g_assert_cmpint (hl_step_get_local_size (hl_recipe_get (recipe, 0)).width, ==, 0);
  g_assert_cmpint (hl_step_get_local_size (hl_recipe_get (recipe, 1)).width, ==, 8);
}

static HlImage *
render (HlPipeline *pipeline, const HlRecipe *recipe, HlStageId id, HlRect region)
{
  const HlQuery query = { .stage = id, .region = region, .literal = TRUE };
  HlImage *pixels = hl_pipeline_query (pipeline, recipe, &query, NULL, NULL);

  g_assert_nonnull (pixels);
  return pixels;
}

/* The last line must arrive at what the textbook kernels make of the pixel at (@x, @y). */
static void
check_explanation (const HlRecipe *recipe, int tolerance, HlImage *source, int x, int y)
{
  const HlStep *step = hl_recipe_get (recipe, 0);
  const HlRect pixel = { x, y, 1, 1 };
  const HlRect window = hl_rect_clamp (
      hl_rect_grow (pixel, step->type->get_margin != NULL ? step->type->get_margin (step) : 0),
      hl_image_get_size (source));
  HlTarget target = test_target (HL_PATH_TEXTBOOK);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (HlImage) result = render (pipeline, recipe, HL_STAGE_FINAL, pixel);
  const HlPixelValue value = hl_pixel_value_at (result, 0, 0);
  g_autoptr (HlImage) neighbours = NULL;
  g_autoptr (GArray) lines = NULL;
  HlPixelQuestion question = { step, hl_step_count_stages (step) - 1, target.path,
                               .x = x - window.x, .y = y - window.y };
  HlStageId mixed = HL_STAGE_SOURCE;
  const HlLine *last;

  for (guint stage = 0; stage < question.stage; stage++)
    if (hl_step_get_stage (step, stage)->is_mixed)
      mixed = (HlStageId){ 0, stage };
  question.neighbours = neighbours = render (pipeline, recipe, mixed, window);
  question.input = hl_pixel_value_at (source, x, y);
  lines = hl_explanation_new (&question);
  last = &g_array_index (lines, HlLine, lines->len - 1);

  g_assert_cmpint (last->kind, ==, HL_LINE_TOTAL);
  for (int c = 0; c < 3; c++)
    g_assert_cmpfloat_with_epsilon (
        last->has_colour ? last->colour[c] : g_ascii_strtod (strrchr (last->text, ' '), NULL),
        value.levels[c], value.is_deep ? 0.02 : tolerance + 0.51);
}

static void
test_explanations (gconstpointer data)
{
  const HlStepType *type = data;
  g_autoptr (HlImage) source = test_image_noise (40, 30, FALSE, 4);
  g_autoptr (HlImage) deep = test_image_deep_noise (40, 30, FALSE, 4);

  for (const HlExample *example = test_list_examples (type); example->words != NULL; example++)
    {
      g_autofree char *text = g_strjoin (" ", type->name, example->words, NULL);
      g_autoptr (HlRecipe) recipe = test_recipe (text);

      check_explanation (recipe, example->tolerance, source, 20, 14);
      check_explanation (recipe, example->tolerance, source, 1, 29);
      check_explanation (recipe, example->tolerance, deep, 20, 14);
    }
}

/* What a presentation has room for. */
#define SLIDE_COLUMNS 54
#define SLIDE_LINES 25

static void
check_excerpt (const char *file, const char *name, gboolean is_slide)
{
  int n_lines;
  g_autofree char *text = hl_excerpt_new (file, name, &n_lines);
  g_auto (GStrv) lines = NULL;

  g_assert_nonnull (text);
  if (!is_slide)
    return;
  g_assert_cmpint (n_lines, <=, SLIDE_LINES);
  lines = g_strsplit (text, "\n", -1);
  g_assert_cmpstr (lines[n_lines - 1], ==, "}");
  for (guint i = 0; lines[i] != NULL; i++)
    g_assert_cmpint (g_utf8_strlen (lines[i], -1), <=, SLIDE_COLUMNS);
}

/* The kernel that a stage names is the last to run for it. */
static void
test_stage_code (gconstpointer data)
{
  const HlStepType *type = data;
  const HlTarget target = test_target (HL_PATH_TEXTBOOK);
  /* A glow's grid has the picture's shape, so a flat picture is the cheapest. */
  g_autoptr (HlImage) source = test_image_noise (64, 8, FALSE, 4);

  for (const HlExample *example = test_list_examples (type); example->words != NULL; example++)
    {
      g_autofree char *text = g_strjoin (" ", type->name, example->words, NULL);
      g_autoptr (HlRecipe) recipe = test_recipe (text);
      const HlStep *step = hl_recipe_get (recipe, 0);

      for (guint stage = 0; stage < hl_step_count_stages (step); stage++)
        {
          const HlStageCode code = type->get_stage_code (step, stage);
          g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
          g_autoptr (HlImage) result =
              render (pipeline, recipe, (HlStageId){ 0, stage }, (HlRect){ 0 });
          const GArray *timings = hl_pipeline_get_report (pipeline)->timings;
          const HlTiming *last = &g_array_index (timings, HlTiming, timings->len - 1);

          g_assert_cmpstr (last->program, ==, code.program);
          g_assert_cmpstr (last->name, ==, code.kernel);
          check_excerpt (code.program, code.kernel, TRUE);
          check_excerpt (code.c_file, code.c_function, g_str_has_suffix (code.c_file, "loops.c"));
        }
    }
}

static void
test_an_excerpt_has_what_it_uses (void)
{
  int n_lines;
  g_autofree char *text = hl_excerpt_new ("textbook/bloom.cl", "bloom_bright", &n_lines);

  g_assert_true (g_str_has_prefix (text, "/* Keeps the pixels"));
  g_assert_nonnull (strstr (text, "\nconstant sampler_t edge"));
  g_assert_nonnull (strstr (text, "\npremultiply ("));
  g_assert_null (strstr (text, "unpremultiply"));
  g_assert_null (strstr (text, "bloom_add"));
  g_assert_null (hl_excerpt_new ("textbook/bloom.cl", "bloom", &n_lines));
}

static void
test_times_are_evened_out (void)
{
  const HlTarget target = test_target (HL_PATH_REFERENCE);
  g_autoptr (HlImage) source = test_image_noise (400, 300, FALSE, 4);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (HlRecipe) one = test_recipe ("grey");
  g_autoptr (HlRecipe) two = test_recipe ("grey flip");
  g_autoptr (HlImage) whole = render (pipeline, one, HL_STAGE_FINAL, (HlRect){ 0 });
  const double first_ms = hl_report_get_total_ms (hl_pipeline_get_report (pipeline));
  g_autoptr (HlImage) quarter = render (pipeline, two, HL_STAGE_FINAL, (HlRect){ 0, 0, 200, 150 });
  g_autoptr (HlReport) report = hl_report_copy (hl_pipeline_get_report (pipeline));
  const double second_ms = hl_report_get_kernel_ms (report);

  g_assert_true (hl_report_even_out (report));
  g_assert_cmpfloat_with_epsilon (hl_report_get_total_ms (report), first_ms + 4 * second_ms, 1e-9);
  g_assert_false (hl_report_even_out (report));
}

int
main (int argc, char **argv)
{
  hl_devices_prepare_environment ();
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/a-file-need-not-be-code", test_a_file_need_not_be_code);
  g_test_add_func ("/only-a-kernel-stores-its-local-size",
                   test_only_a_kernel_stores_its_local_size);
  g_test_add_func ("/times-are-evened-out", test_times_are_evened_out);
  g_test_add_func ("/an-excerpt-has-what-it-uses", test_an_excerpt_has_what_it_uses);
  for (const HlStepType *const *type = hl_registry_get_types (); *type != NULL; type++)
    {
      g_autofree char *name = g_strconcat ("/explanations/", (*type)->name, NULL);
      g_autofree char *code = g_strconcat ("/stage-code/", (*type)->name, NULL);

      if (!((*type)->flags & HL_STEP_USER_CODE))
        g_test_add_data_func (code, *type, test_stage_code);
      if ((*type)->explain != NULL)
        g_test_add_data_func (name, *type, test_explanations);
    }
  return g_test_run ();
}
