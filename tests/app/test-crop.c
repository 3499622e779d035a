/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The crop tool's geometry, and the steps that it writes. */

#include "app/crop/hl-crop-plan.h"
#include "engine/hl-recipe-text.h"
#include "support/test-engine.h"

#define FREE ((HlAspect){ 0, 0 })

static HlFraming
frame_whole (int width, int height)
{
  return hl_framing_new ((HlSize){ width, height }, 0, FREE, (HlBox){ 0, 0, width, height });
}

static void
assert_frame (const HlFraming *framing, const char *expected)
{
  const HlRect rect = hl_box_round (framing->frame, framing->size);
  g_autofree char *text = g_strdup_printf ("%dx%d+%d+%d", rect.width, rect.height, rect.x, rect.y);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_drags (void)
{
  HlFraming framing = frame_whole (600, 400);

  hl_framing_drag (&framing, (HlGrip){ -1, -1 }, 100, -30);
  assert_frame (&framing, "500x400+100+0");
  hl_framing_drag (&framing, (HlGrip){ 0, 1 }, 77, -150);
  assert_frame (&framing, "500x250+100+0");
  hl_framing_drag (&framing, (HlGrip){ 0, 0 }, -900, 40);
  assert_frame (&framing, "500x250+0+40");
  hl_framing_drag (&framing, (HlGrip){ 1, 1 }, -900, 900);
  assert_frame (&framing, "8x360+0+40");
}

static void
test_ratios (void)
{
  HlFraming framing = frame_whole (600, 400);

  hl_framing_set_aspect (&framing, (HlAspect){ 5, 4 });
  assert_frame (&framing, "500x400+50+0");
  hl_framing_swap (&framing);
  assert_frame (&framing, "320x400+140+0");
  hl_framing_set_aspect (&framing, (HlAspect){ 3, 2 });
  assert_frame (&framing, "600x400+0+0");

  hl_framing_drag (&framing, (HlGrip){ 1, 1 }, -300, -200);
  assert_frame (&framing, "300x200+0+0");
  hl_framing_drag (&framing, (HlGrip){ 1, 0 }, 60, 0);
  assert_frame (&framing, "360x240+0+0");
  hl_framing_drag (&framing, (HlGrip){ -1, 1 }, -50, 50);
  assert_frame (&framing, "360x240+0+0");
}

static void
test_grips (void)
{
  const HlFraming framing = frame_whole (600, 20);
  HlGrip grip;

  g_assert_true (hl_framing_find_grip (&framing, -305, 14, 10, &grip) && grip.x == -1
                 && grip.y == 1);
  g_assert_true (hl_framing_find_grip (&framing, 295, 0, 10, &grip) && grip.x == 1 && grip.y == 0);
  g_assert_true (hl_framing_find_grip (&framing, 0, 2, 10, &grip) && grip.x == 0 && grip.y == 0);
  g_assert_false (hl_framing_find_grip (&framing, 0, -21, 10, &grip));
}

static void
test_the_frame_gives_way_and_comes_back (void)
{
  HlFraming framing = frame_whole (406, 406);

  hl_framing_set_angle (&framing, 45);
  assert_frame (&framing, "283x283+62+62");
  hl_framing_set_angle (&framing, 0);
  assert_frame (&framing, "406x406+0+0");
}

static HlImage *
render (HlImage *source, const HlRecipe *recipe)
{
  g_autofree char *text = hl_recipe_to_text (recipe, NULL);

  g_test_message ("%s", text);
  return test_render (test_target (HL_PATH_REFERENCE), source, text);
}

static HlCropPlan *
plan (const char *text, const HlImage *source)
{
  g_autoptr (HlRecipe) recipe = test_recipe (text);

  return hl_crop_plan_new (recipe, hl_image_get_size (source), NULL);
}

static void
test_no_corner_shows (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (HlImage) source = test_image_filled (61, 40, 0x808080ff);
  g_autoptr (HlCropPlan) self = plan ("flip", source);
  HlFraming framing = hl_crop_plan_get_framing (self);

  for (int i = 0; i < 200; i++)
    {
      const HlGrip grip = { g_rand_int_range (random, -1, 2), g_rand_int_range (random, -1, 2) };
      g_autoptr (HlRecipe) recipe = NULL;
      g_autoptr (HlImage) result = NULL;

      if (i % 4 == 0)
        hl_framing_set_angle (&framing, g_rand_double_range (random, -45, 45) / (1 + i % 3 * 10));
      if (i % 10 == 0)
        hl_framing_set_aspect (&framing, i % 20 == 0 ? FREE : (HlAspect){ 4, 5 });
      hl_framing_drag (&framing, grip, g_rand_double_range (random, -60, 60),
                       g_rand_double_range (random, -60, 60));
      recipe = hl_crop_plan_apply (self, &framing);
      result = render (source, recipe);
      g_assert_true (hl_image_scan_opaque (result));
    }
}

/* Whatever turns and flips follow, the result is what the frame held, and the tool finds it again.
 */
static void
test_what_is_framed_is_kept (void)
{
  static const char *const recipes[] = {
    "",
    "grey rotate rotate angle=90 canvas=expand",
    "flip rotate angle=270 canvas=expand",
    "rotate angle=90 canvas=expand flip axis=vertical rotate angle=-3 flip",
    "rotate angle=4 canvas=expand crop left=0.2 right=0.7 rotate angle=180",
    "rotate angle=60 canvas=expand resize width=70 height=44 flip axis=both",
  };
  g_autoptr (HlImage) source = test_image_noise (60, 41, FALSE, 1);

  for (gsize i = 0; i < G_N_ELEMENTS (recipes); i++)
    {
      g_autoptr (HlCropPlan) self = plan (recipes[i], source);
      const HlSize size = hl_crop_plan_get_framing (self).size;
      const HlBox box = { 4 - size.width % 2 / 2.0, -3 - size.height % 2 / 2.0, 16, 12 };
      const HlFraming framing = hl_framing_new (size, 7, (HlAspect){ 4, 3 }, box);
      g_autoptr (HlRecipe) whole = hl_crop_plan_show (self, &framing);
      g_autoptr (HlRecipe) applied = hl_crop_plan_apply (self, &framing);
      g_autoptr (HlImage) shown = render (source, whole);
      g_autoptr (HlImage) framed = hl_image_crop (shown, hl_box_round (box, size), NULL);
      g_autoptr (HlImage) result = render (source, applied);
      g_autoptr (HlCropPlan) next = hl_crop_plan_new (applied, hl_image_get_size (source), NULL);
      const HlFraming found = hl_crop_plan_get_framing (next);
      g_autoptr (HlRecipe) again = hl_crop_plan_apply (next, &found);

      g_assert_true (hl_size_equal (hl_image_get_size (shown), size));
      g_assert_cmpint (test_image_difference (result, framed), <=, 1);
      g_assert_cmpint (hl_crop_plan_measure (self, &framing).width, ==, 16);
      g_assert_cmpfloat (found.angle, ==, 7);
      g_assert_true (hl_recipe_equal (again, applied));
    }
}

static void
test_places (void)
{
  static const struct
  {
    const char *before;
    double found, angle, right;
    const char *after;
  } cases[] = {
    { "bloom rotate", 0, 0, 0, "bloom rotate" },
    { "bloom rotate", 0, 0, -50, "crop right=0.75 bloom rotate" },
    { "crop right=0.75 grey", 0, 0, 50, "grey" },
    { "bloom resize width=50", 0, 0, -50, "crop right=0.75 bloom resize width=50" },
    { "resize width=200 height=50 grey", 0, 0, -50,
      "resize width=200 height=50 crop right=0.75 grey" },
    { "bloom rotate angle=2 flip", -2, 0, -50, "crop right=1 left=0.25 bloom rotate flip" },
    { "crop left=0.4 top=0.4 right=0.6 bottom=0.6 bloom rotate flip", 0, 3, 0,
      "rotate angle=-3 sampling=cubic crop left=0.4 top=0.4 right=0.6 bottom=0.6 bloom flip" },
  };
  g_autoptr (HlImage) source = test_image_filled (200, 100, 0);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (HlCropPlan) self = plan (cases[i].before, source);
      g_autoptr (HlRecipe) expected = test_recipe (cases[i].after);
      HlFraming framing = hl_crop_plan_get_framing (self);
      g_autoptr (HlRecipe) applied = NULL;
      g_autofree char *text = NULL, *expected_text = hl_recipe_to_text (expected, NULL);

      g_assert_cmpfloat (framing.angle, ==, cases[i].found);
      hl_framing_set_angle (&framing, cases[i].angle);
      hl_framing_drag (&framing, (HlGrip){ 1, 0 }, cases[i].right, 0);
      applied = hl_crop_plan_apply (self, &framing);
      text = hl_recipe_to_text (applied, NULL);
      g_assert_cmpstr (text, ==, expected_text);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/drags", test_drags);
  g_test_add_func ("/ratios", test_ratios);
  g_test_add_func ("/grips", test_grips);
  g_test_add_func ("/the-frame-gives-way-and-comes-back", test_the_frame_gives_way_and_comes_back);
  g_test_add_func ("/no-corner-shows", test_no_corner_shows);
  g_test_add_func ("/what-is-framed-is-kept", test_what_is_framed_is_kept);
  g_test_add_func ("/places", test_places);
  return g_test_run ();
}
