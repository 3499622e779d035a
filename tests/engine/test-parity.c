/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Every example of every step, at every stage, against the reference on every pixel. */

#include "steps/hl-registry.h"
#include "support/test-engine.h"

#include <math.h>

typedef struct
{
  const char *name;
  HlPath path;
  HlDeviceType type;
  int max_group, local_memory, max_image_side;
  gboolean only_own_kernels; /* it would run the textbook's for the other steps */
} Route;

static const Route routes[] = {
  { "textbook", HL_PATH_TEXTBOOK, HL_DEVICE_CPU },
  { "tuned-cpu", HL_PATH_TUNED, HL_DEVICE_CPU },
  { "tuned-gpu", HL_PATH_TUNED, HL_DEVICE_GPU, .only_own_kernels = TRUE },
  { "tuned-small-gpu", HL_PATH_TUNED, HL_DEVICE_GPU, 32, 4096, .only_own_kernels = TRUE },
  { "tuned-past-image-limit", HL_PATH_TUNED, HL_DEVICE_GPU, .max_image_side = 16 },
};

#define TUNED_CPU (&routes[1])
#define TUNED_GPU (&routes[2])
#define SMALL_GPU (&routes[3])

typedef struct
{
  const HlStepType *type;
  const Route *route;
  gboolean deep;
} Case;

static gboolean is_small;     /* one small size, for a simulator */
static gboolean only_racing;  /* just the examples whose work-items race by design */
static gboolean is_unchecked; /* the simulator leaves most work-items out */

/* A route's device keeps the programs that it has built for the cases before. */
static HlTarget
get_target (const Route *route)
{
  static HlDevices *devices[G_N_ELEMENTS (routes)];
  static HlTarget targets[G_N_ELEMENTS (routes)];
  const gsize i = (gsize) (route - routes);

  if (devices[i] == NULL)
    {
      devices[i] = hl_devices_new ();
      targets[i] = test_target_like (devices[i], route->path, route->type, route->max_group,
                                     route->local_memory, route->max_image_side);
    }
  return targets[i];
}

static HlImage *
render_stage (HlTarget target, HlImage *source, const HlRecipe *recipe, guint stage)
{
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (GError) error = NULL;
  HlImage *result = hl_pipeline_render (pipeline, recipe, (HlStageId){ 0, stage }, NULL, &error);

  g_assert_no_error (error);
  return result;
}

/* The reference's result, which is the same for every route. @source is known by its shape. */
static const HlImage *
get_expected (HlImage *source, const char *text, const HlRecipe *recipe, guint stage)
{
  static GHashTable *known;
  char *key = g_strdup_printf ("%s, %u, %d × %d, %d, %d", text, stage, source->width,
                               source->height, source->type, hl_image_scan_opaque (source));
  HlImage *expected;

  if (known == NULL)
    known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  expected = g_hash_table_lookup (known, key);
  if (expected == NULL)
    expected = render_stage (test_target (HL_PATH_REFERENCE), source, recipe, stage);
  g_hash_table_insert (known, key, expected);
  return expected;
}

/* The mean signed difference in green × alpha. */
static double
measure_bias (const HlImage *actual, const HlImage *expected)
{
  double sum = 0;

  for (gsize i = 0; i < hl_image_get_byte_count (expected); i += 4)
    sum += actual->pixels[i + 1] * actual->pixels[i + 3]
           - expected->pixels[i + 1] * expected->pixels[i + 3];
  return sum / 255 / (double) hl_size_area (hl_image_get_size (expected));
}

static void
assert_close (const HlImage *actual, const HlImage *expected, int tolerance)
{
  static const guint8 hole[4 * sizeof (float)] = { 0 };
  const gsize count = hl_size_area (hl_image_get_size (expected));
  const gsize unit = hl_pixel_type_get_size (expected->type);
  gsize other = 0, other_holes = 0;

  g_assert_true (hl_size_equal (hl_image_get_size (actual), hl_image_get_size (expected)));
  g_assert_cmpint (actual->type, ==, expected->type);
  g_assert_true (!actual->opaque || hl_image_scan_opaque (actual));
  for (gsize i = 0; i < count; i++)
    {
      const guint8 *a = actual->pixels + unit * i, *b = expected->pixels + unit * i;

      other += memcmp (a, b, unit) != 0;
      other_holes += (memcmp (a, hole, unit) == 0) != (memcmp (b, hole, unit) == 0);
    }

  if (tolerance == HL_EITHER_MAY_WIN)
    {
      g_assert_cmpuint (other_holes, <=, 1 + count / 100);
      g_assert_cmpuint (other, <=, 1 + count / 4);
    }
  else if (tolerance <= 0)
    g_assert_cmpuint (other, <=, tolerance == 0 ? 0 : 1 + count / 100);
  else if (expected->type == HL_PIXELS_FLOATS)
    g_assert_cmpfloat (test_image_deep_difference (actual, expected), <=, TEST_DEEP_TOLERANCE);
  else
    {
      g_assert_cmpint (test_image_difference (actual, expected), <=,
                       tolerance + !hl_image_scan_opaque (expected));
      g_assert_true (count < 1000 || fabs (measure_bias (actual, expected)) <= 0.2);
    }
}

/* What is exact in integers is exact in floats only if it just moves them. */
static void
assert_deep_close (const HlImage *actual,
                   const HlImage *expected,
                   const HlStepType *type,
                   int tolerance,
                   HlTarget target)
{
  g_assert_cmpint (actual->type, ==, HL_PIXELS_FLOATS);
  g_assert_true (!actual->opaque || hl_image_scan_opaque (actual));
  if (tolerance < 0 || (tolerance == 0 && hl_step_type_moves_pixels (type)))
    assert_close (actual, expected, tolerance);
  else
    g_assert_cmpfloat (test_image_deep_difference (actual, expected), <=,
                       test_get_deep_tolerance (target, type, tolerance));
}

static void
check_example (const HlStepType *type, const HlExample *example, HlTarget target, HlImage *source)
{
  g_autofree char *text = g_strjoin (" ", type->name, example->words, NULL);
  g_autoptr (HlRecipe) recipe = test_recipe (text);
  const guint stages = hl_step_count_stages (hl_recipe_get (recipe, 0));

  for (guint stage = example == test_list_examples (type) && !is_unchecked ? 0 : stages - 1;
       stage < stages; stage++)
    {
      g_autoptr (HlImage) actual = render_stage (target, source, recipe, stage);

      g_test_message ("%s, stage %u, %d × %d", text, stage, source->width, source->height);
      if (is_unchecked)
        continue;

      const HlImage *expected = get_expected (source, text, recipe, stage);

      if (source->type == HL_PIXELS_FLOATS)
        assert_deep_close (actual, expected, type, example->tolerance, target);
      else
        assert_close (actual, expected, example->tolerance);
    }
}

static gboolean
is_wide (const HlStepType *type)
{
  return type->summarise != NULL;
}

typedef struct
{
  int width, height;
  gboolean translucent;
  gboolean is_costly; /* it gets the last example alone, in bytes */
} Picture;

static const Picture *
list_pictures (const HlStepType *type)
{
  static const Picture local[] = { { 37, 9, TRUE }, { 601, 141 },      { 1, 1 }, { 17, 13 },
                                   { 2, 67, TRUE }, { 131, 70, TRUE }, { 0 } };
  /* A glow's grid has the picture's shape whatever its size, so a square costs the most. */
  static const Picture wide[] = {
    { 37, 4, TRUE }, { 601, 70 }, { 1, 1, .is_costly = TRUE }, { 0 }
  };
  static const Picture small[] = { { 67, 7 }, { 67, 7, TRUE }, { 0 } };

  if (is_small)
    return small + is_wide (type);
  return is_wide (type) ? wide : local;
}

static gboolean
is_chosen (const Case *self, const Picture *picture, const HlExample *example)
{
  if (is_small && is_wide (self->type))
    return example == test_list_examples (self->type);
  if (is_small)
    return (example->tolerance == HL_EITHER_MAY_WIN) == only_racing;
#ifdef __SANITIZE_ADDRESS__
  /* The time of these goes into kernels, which the sanitizers do not see. */
  if (picture->is_costly || (picture->width > 600 && example != test_list_examples (self->type)))
    return FALSE;
#endif
  return picture->width > self->route->max_image_side
         && (!picture->is_costly || (!self->deep && example[1].words == NULL));
}

static void
test_step (gconstpointer data)
{
  const Case *self = data;
  const TestNoiseFunc make_noise = self->deep ? test_image_deep_noise : test_image_noise;
  const HlExample *examples = test_list_examples (self->type);
  guint32 seed = 0;

  g_assert_nonnull (examples->words);
  for (const Picture *picture = list_pictures (self->type); picture->width > 0; picture++)
    {
      g_autoptr (HlImage) source =
          make_noise (picture->width, picture->height, picture->translucent, seed++);

      for (const HlExample *example = examples; example->words != NULL; example++)
        if (is_chosen (self, picture, example))
          check_example (self->type, example, get_target (self->route), source);
    }
}

/* The bias against the reference, from which no pixel is more than a level away. */
static double
compare_rounding (HlTarget target, HlImage *source, const char *recipe)
{
  g_autoptr (HlImage) expected = test_render (test_target (HL_PATH_REFERENCE), source, recipe);
  g_autoptr (HlImage) actual = test_render (target, source, recipe);

  g_assert_cmpint (test_image_difference (actual, expected), <=, 1);
  return measure_bias (actual, expected);
}

/* Where every weight is a half or a whole, up to half of the results are ties. The reference rounds
 * those up: a picture that is brighter still has been rounded twice, and a darker one has lost
 * something on the way. */
static void
test_halves (void)
{
  static const char *const recipes[] = { "resize width=100", "resize width=100 height=200",
                                         "resize width=200 height=100",
                                         "resize width=400 height=100" };
  g_autoptr (HlImage) source = test_image_noise (200, 200, FALSE, 1);
  const HlTarget cpu = get_target (TUNED_CPU);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (recipes); i++)
    {
      source->opaque = i % 2 == 0;
      g_assert_cmpfloat_with_epsilon (compare_rounding (cpu, source, recipes[i / 2]), 0, 0.05);
    }
}

/* Its shares are all halves, and are mixed in floats, whose ties a GPU may let fall. */
static void
test_quarter_turn (void)
{
  g_autoptr (HlImage) source = test_image_noise (200, 199, FALSE, 1);
  const HlTarget cpu = get_target (TUNED_CPU);

  g_assert_cmpfloat (compare_rounding (cpu, source, "rotate angle=90"), <, 0.05);
}

/* The ratio chooses among several kernels, and says where their strips and runs end. */
static void
test_ratios (gconstpointer data)
{
  /* From and to: a half, one axis alone, two kernels' widest footprints, and an enlargement. */
  static const int fixed[][4] = { { 70, 6, 35, 3 }, { 70, 6, 35, 6 }, { 64, 32, 4, 2 },
                                  { 300, 3, 2, 1 }, { 3, 2, 140, 5 }, { 290, 3, 271, 2 } };
  const Route *route = data;
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  const HlTarget target = get_target (route);

  for (guint i = 0; i < G_N_ELEMENTS (fixed) + (is_small ? 0 : 24); i++)
    {
      int sides[4];

      for (int k = 0; k < 4; k++)
        sides[k] = i < G_N_ELEMENTS (fixed) ? fixed[i][k]
                                            : g_rand_int_range (random, 1, k % 2 == 0 ? 700 : 40);

      for (int kind = 0; kind < 12; kind++)
        {
          static const char *const filters[] = { "area", "linear", "lanczos" };
          const gboolean translucent = kind % 2, deep = kind / 2 % 2, linear = kind / 4 == 1;
          g_autoptr (HlImage) source = (deep ? test_image_deep_noise : test_image_noise) (
              sides[0], sides[1], translucent, i);
          g_autofree char *text = g_strdup_printf ("resize width=%d height=%d filter=%s", sides[2],
                                                   sides[3], filters[kind / 4]);
          g_autoptr (HlImage) expected = NULL;
          g_autoptr (HlImage) actual = NULL;

          /* Floats and Lanczos share their kernels with the rest, so a simulator needs only one. */
          if (is_small && (deep || kind >= 8) && kind != 11)
            continue;
          expected = test_render (test_target (HL_PATH_REFERENCE), source, text);
          actual = test_render (target, source, text);
          g_test_message ("%s, from %d × %d", text, source->width, source->height);
          if (deep)
            assert_close (actual, expected, 1);
          else
            g_assert_cmpint (test_image_difference (actual, expected), <=,
                             1 + linear + translucent);
        }
    }
}

static void
check_tuned (TestNoiseFunc make_noise, int width, int height, const char *recipe, int tolerance)
{
  g_autoptr (HlImage) source = make_noise (width, height, FALSE, 1);
  g_autoptr (HlImage) expected = test_render (test_target (HL_PATH_REFERENCE), source, recipe);
  g_autoptr (HlImage) actual = test_render (test_target (HL_PATH_TUNED), source, recipe);

  assert_close (actual, expected, tolerance);
}

/* A CPU writes pictures past this size by other instructions. */
static void
test_large (void)
{
  check_tuned (test_image_noise, 1040, 1024,
               "flip grey enlarge bloom rotate angle=180 channel show=green", 1);
  check_tuned (test_image_deep_noise, 1503, 700, "flip blur", 1);
}

/* A CPU takes one kernel more to get a picture this long onto the glow's grid. */
static void
test_long_glow (void)
{
  check_tuned (test_image_noise, 1601, 40, "soft-bloom", 2);
}

/* A GPU's group gathers several texels of the glow's grid, unless one alone is wider than it. */
static void
test_texel_wider_than_group (void)
{
  g_autoptr (HlDevices) devices = hl_devices_new ();
  const HlTarget tiny = test_target_like (devices, HL_PATH_TUNED, HL_DEVICE_GPU, 4, 0, 0);
  g_autoptr (HlImage) source = test_image_noise (6500, 30, FALSE, 1);
  g_autoptr (HlImage) expected =
      test_render (test_target (HL_PATH_REFERENCE), source, "soft-bloom");
  g_autoptr (HlImage) actual = test_render (tiny, source, "soft-bloom");

  assert_close (actual, expected, 2);
}

static void
test_skipped_rows (void)
{
  const HlTarget gpu = get_target (TUNED_GPU);
  g_autoptr (HlImage) source = test_image_noise (90, 60, FALSE, 1);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&gpu, source);
  g_autoptr (HlImage) result =
      test_ask (pipeline, "resize width=21 filter=linear", (HlQuery){ .once = TRUE });
  const GArray *timings = hl_pipeline_get_report (pipeline)->timings;

  g_assert_cmpuint (timings->len, ==, 1);
  g_assert_cmpstr (g_array_index (timings, HlTiming, 0).name, ==, "resize_skipping");
}

/* A simulator is slow, so it gets floats only where they bring reads of their own. */
static gboolean
is_worth_simulating (const HlStepType *type, const Route *route, gboolean deep)
{
  if (is_wide (type) && (deep || route->max_group > 0))
    return FALSE;
  return route->max_image_side == 0 && !(deep && route->path == HL_PATH_TEXTBOOK)
         && !(deep && route->max_group > 0);
}

int
main (int argc, char **argv)
{
  hl_devices_prepare_environment ();
  g_test_init (&argc, &argv, NULL);
  is_small = g_strv_contains ((const char *const *) argv, "--small");
  only_racing = g_strv_contains ((const char *const *) argv, "--racing");
  is_unchecked = g_strv_contains ((const char *const *) argv, "--unchecked");

  for (const HlStepType *const *type = hl_registry_get_types (); *type != NULL; type++)
    for (guint i = 0; i < 2 * G_N_ELEMENTS (routes); i++)
      {
        const Route *route = &routes[i / 2];
        const gboolean deep = i % 2 == 1;
        g_autofree char *path = g_strdup_printf ("/%s/%s/%s%s", is_wide (*type) ? "wide" : "local",
                                                 (*type)->name, route->name, deep ? "-deep" : "");

        if (((*type)->flags & HL_STEP_USER_CODE) == 0
            && (!route->only_own_kernels || (*type)->on_images != NULL)
            && (!is_small || is_worth_simulating (*type, route, deep)))
          g_test_add_data_func_full (path, g_memdup2 (&(Case){ *type, route, deep }, sizeof (Case)),
                                     test_step, g_free);
      }
  g_test_add_data_func ("/local/ratios/tuned-cpu", TUNED_CPU, test_ratios);
  g_test_add_data_func ("/local/ratios/tuned-gpu", TUNED_GPU, test_ratios);
  g_test_add_data_func ("/local/ratios/tuned-small-gpu", SMALL_GPU, test_ratios);
  g_test_add_func ("/halves", test_halves);
  g_test_add_func ("/quarter-turn", test_quarter_turn);
  g_test_add_func ("/large", test_large);
  g_test_add_func ("/long-glow", test_long_glow);
  g_test_add_func ("/texel-wider-than-group", test_texel_wider_than_group);
  g_test_add_func ("/skipped-rows", test_skipped_rows);
  return g_test_run ();
}
