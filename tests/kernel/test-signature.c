/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What is read out of a kernel's text without a compiler. */

#include "steps/kernel/hl-groups.h"
#include "steps/kernel/hl-kernel.h"
#include "steps/kernel/hl-problems.h"
#include "steps/kernel/hl-signature.h"
#include "steps/kernel/hl-starters.h"
#include "steps/kernel/source/hl-spans.h"

#define IMAGES "read_only image2d_t in, write_only image2d_t out"

static gboolean
load (HlStep *step, const char *text, GError **error)
{
  hl_step_init (step, &hl_step_kernel);
  return hl_step_set_file (step, "/k.cl", text, error);
}

static HlStep
make_step (const char *text)
{
  g_autoptr (GError) error = NULL;
  HlStep step;

  load (&step, text, &error);
  g_assert_no_error (error);
  return step;
}

static const HlParam *
get_param (const HlStep *step, guint argument)
{
  guint count;

  return &hl_step_get_params (step, &count)[hl_signature_of (step)->arguments[argument].param];
}

static void
assert_param (const HlParam *param, const char *name, double min, double max, double initial)
{
  g_assert_cmpstr (param->name, ==, name);
  g_assert_cmpfloat (param->min, ==, min);
  g_assert_cmpfloat (param->max, ==, max);
  g_assert_cmpfloat (param->initial, ==, initial);
}

static void
test_ranges (void)
{
  g_auto (HlStep) step = make_step ("kernel void k (" IMAGES ",\n"
                                    "  float inner_radius /* 0..2 = 1 */,\n"
                                    "  int taps, // -3..8=2\n"
                                    "  const float bare,\n"
                                    "  float prose /* how much */,\n"
                                    "  float no_default /* 0.5 .. 4.0f */,\n"
                                    "  float comma) /* 0..1 = 0,25 */ {}");

  g_assert_cmpuint (hl_step_count_scalars (&step), >=, 6);
  assert_param (get_param (&step, 2), "inner_radius", 0, 2, 1);
  assert_param (get_param (&step, 3), "taps", -3, 8, 2);
  assert_param (get_param (&step, 4), "bare", 0, 1, 0);
  assert_param (get_param (&step, 5), "prose", 0, 1, 0);
  assert_param (get_param (&step, 6), "no_default", 0.5, 4, 0.5);
  assert_param (get_param (&step, 7), "comma", 0, 1, 0.25);
  g_assert_cmpstr (get_param (&step, 2)->label, ==, "Inner radius");
  g_assert_cmpint (get_param (&step, 2)->kind, ==, HL_PARAM_REAL);
  g_assert_cmpint (get_param (&step, 3)->kind, ==, HL_PARAM_INTEGER);
}

static void
test_ranges_as_typed (void)
{
  static const char *const arguments[] = {
    "float b /* -1..1, default 0.2 */", "float b /* -1…1 = 0.2 */",
    "float b /* -1.f..1.f = 0.2f */",   "/* -1..1 = 0.2 */ float b",
    "\n// -1..1 = 0.2\nfloat b",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (arguments); i++)
    {
      g_autofree char *text =
          g_strdup_printf ("kernel void k (" IMAGES ", float a, %s) {}", arguments[i]);
      g_auto (HlStep) step = make_step (text);

      assert_param (get_param (&step, 2), "a", 0, 1, 0);
      assert_param (get_param (&step, 3), "b", -1, 1, 0.2);
    }
}

/* One letter for each argument. */
static void
test_roles (void)
{
  static const char letters[] = {
    [HL_ROLE_SLIDER] = 's',  [HL_ROLE_VECTOR] = 'v',   [HL_ROLE_MEASURE] = 'm',
    [HL_ROLE_SAMPLER] = 'p', [HL_ROLE_LOCAL] = 'l',    [HL_ROLE_TABLE] = 't',
    [HL_ROLE_INPUT] = 'I',   [HL_ROLE_IN_PLACE] = 'B', [HL_ROLE_OUTPUT] = 'O',
  };
  static const char *const cases[][2] = {
    { "OI", "kernel void k (global uchar *a, global uchar *b) { a[0] = b[0]; }" },
    { "IO", "kernel void k (image2d_t gaussian, write_only image2d_t out) {}" },
    { "ItO", "kernel void k (image2d_t in, image2d_t weights, write_only image2d_t out) {}" },
    { "IOs", "kernel void k (" IMAGES ", int row) {}" },
    { "B", "kernel void k (global uchar *a) { a[0] += 1; }" },
    { "IO", "void put (global float *to, float v) { *to = v; }\n"
            "kernel void k (global float *a, global float *b) { global float *p = b + 1; put (p, "
            "a[0]); }" },
    { "OI", "kernel void k (global uchar *a, global uchar *b) { vstore4 (vload4 (0, b), 0, a); }" },
    { "IOpvlt",
      "kernel void k (" IMAGES ", sampler_t s, float2 c, local int *t, constant float *w) {}" },
    { "IOmmmss", "kernel void k (" IMAGES ", int numCols, uint h, int width_out, int filterWidth,"
                 "int width /* 1..9 */) {}" },
    { "IOt", "__global__ void k (const unsigned char *in, unsigned char *out, float *filter)"
             "{ out[0] = in[0] * filter[0]; }" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (HlStep) step = make_step (cases[i][1]);
      const HlSignature *signature = hl_signature_of (&step);
      char roles[HL_MAX_REGIONS + 1] = "";

      for (guint a = 0; a < signature->n_arguments; a++)
        roles[a] = letters[signature->arguments[a].role];
      g_assert_cmpstr (roles, ==, cases[i][0]);
    }
}

/* A size that is not stated gets a remark. */
static void
test_stated_group (void)
{
  for (int block = 16; block <= 256; block *= 16)
    {
      g_autofree char *text = g_strdup_printf (
          "#define BLOCK_SIZE %d\nint side = BLOCK_SIZE;\n"
          "__global__ void k (int *p) { __shared__ int bins[256]; *p = bins[threadIdx.x]; }",
          block);
      g_auto (HlStep) step = make_step (text);

      g_assert_cmpint (hl_groups_is_stated (hl_signature_of (&step)->file), ==, block == 256);
    }
}

static void
test_first_kernel (void)
{
  static const char *const texts[] = {
    "__kernel void k(__read_only image2d_t a, __write_only image2d_t b){} kernel void z(){}",
    "\xef\xbb\xbfkernel void\r\nk (" IMAGES ")\r\n{}",
    "// kernel void no()\n/* kernel void no() */ kernel void k (" IMAGES ") {}",
    "#define X kernel \\\n void no()\n#if 0\nkernel void no(){}\n#endif\nkernel void k (" IMAGES
    ") {}",
    "// no\rkernel void k (" IMAGES ")\r{}",
    "kernel void k (\xc2\xa0" IMAGES ") {}",
    "#define DEFINE(name) kernel void name (" IMAGES ") {}\nDEFINE (k)",
    "constant char s[] = \"kernel\"; kernel void k (image2d_t a, write_only image2d_t b) {}",
    "kernel __attribute__((vec_type_hint(float4))) void k (" IMAGES ") {}",
    "/* caf\xe9 */ kernel void k (" IMAGES ") {}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_auto (HlStep) step = make_step (texts[i]);

      g_assert_cmpstr (hl_signature_of (&step)->file->kernel_name, ==, "k");
    }
}

static void
test_mistakes (void)
{
  static const struct
  {
    const char *text;
    int line;
    const char *words;
  } cases[] = {
    { "", 1, "no kernel" },
    { "\nkernel void (", 2, "its name" },
    { "kernel void k (\nuchar *in) {}", 2, "must be “global”" },
    { "kernel void k (read_only image2d_t in,\n\nread_only image3d_t out) {}", 3,
      "cannot fill “out”" },
    { "#include \"types.h\"\nkernel void k (Pixel p) {}", 2, "“types.h” is not beside" },
    { "kernel void k (" IMAGES ",\nfloat a /* 2..1 */) {}", 2, "lower number" },
    { "kernel void k (" IMAGES ",\nfloat a /* 0..1 = 2 */) {}", 2, "outside its range" },
    { "kernel void k (" IMAGES ",\nint a /* 0..1.5 */) {}", 2, "whole numbers" },
    { "kernel void k (" IMAGES ",\nfloat a /* 0..1e99 */) {}", 2, "should read like" },
    { "kernel void k (" IMAGES ",\nfloat file) {}", 2, "already names" },
    { "kernel void k (" IMAGES, 1, "its arguments in parentheses" },
    { "\xff\xfek", 1, "UTF-16" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GArray) problems = NULL;
      g_auto (HlStep) step = { 0 };

      g_assert_false (load (&step, cases[i].text, &error));
      g_assert_error (error, HL_ERROR, HL_ERROR_KERNEL);
      problems = hl_problems_parse (error->message);
      g_assert_cmpuint (problems->len, ==, 1);
      g_assert_cmpint (g_array_index (problems, HlProblem, 0).line, ==, cases[i].line);
      if (strstr (error->message, cases[i].words) == NULL)
        g_test_fail_printf ("“%s” lacks “%s”", error->message, cases[i].words);
    }
}

/* The editor reads the text at every pause in the typing. */
static void
test_half_typed (void)
{
  g_autoptr (GArray) starters = hl_starters_list ();
  const char *whole = g_array_index (starters, HlStarter, 0).text;
  gsize head = (gsize) (strchr (strstr (whole, "kernel void"), '{') - whole);

  for (gsize length = 0; length <= strlen (whole); length++)
    {
      g_autofree char *text = g_strndup (whole, length);
      g_autoptr (GArray) spans = hl_spans_find_kernels (text);
      g_auto (HlStep) step = { 0 };

      g_assert_cmpint (load (&step, text, NULL), ==, length > head);
      for (guint i = 0; i < spans->len; i++)
        g_assert_cmpuint (g_array_index (spans, HlKernelSpan, i).end, <=, length);
    }
}

static void
test_spans (void)
{
  static const char text[] = "int f () { return 1; }\n"
                             "/* First. */\n"
                             "kernel void a () {\n  if (1) { /* } */ }\n}\n"
                             "kernel void b () {}";
  g_autoptr (GArray) spans = hl_spans_find_kernels (text);
  const HlKernelSpan *span = &g_array_index (spans, HlKernelSpan, 0);

  g_assert_cmpuint (spans->len, ==, 2);
  g_assert_cmpstr (span[0].kernel, ==, "a");
  g_assert_cmpint (span[0].first_line, ==, 2);
  g_assert_cmpint (span[0].last_line, ==, 5);
  g_assert_cmpstr (text + span[1].start, ==, "kernel void b () {}");
}

static void
test_logs (void)
{
  static const char *const logs[] = {
    "warning: /tmp/x.cl:2:1: unused\nerror: /tmp/x.cl:3:1: expected ';'\n",
    "error: /tmp/x.cl:3:1 <Spelling=/tmp/x.cl:1:2>: expected ';'\n",
    "<source>:3:1: error: expected ';'\n  x = 1\n  ^\n<source>:2:1: note: here\n",
    "<kernel>:1:3: error: not the user's\n<kernel>:3:1: error: expected ';'\n",
  };
  g_autoptr (HlListing) listing = hl_listing_new ();

  hl_listing_add_text (listing, "#pragma once");
  hl_listing_add_line (listing, "x", (HlPlace){ "my k.cl", 7, 1 });
  hl_listing_add_line (listing, "y", (HlPlace){ "my k.cl", 7, 3 });
  for (gsize i = 0; i < G_N_ELEMENTS (logs); i++)
    {
      g_autofree char *message = hl_listing_translate_log (listing, logs[i]);

      g_assert_cmpstr (message, ==, "my k.cl:7:3: error: expected ';'");
    }
  g_assert_null (hl_listing_translate_log (listing, "out of registers\n"));
}

/* A huge or deeply nested file is refused, and does not use up the stack or the memory. */
static void
test_limits (void)
{
  static const struct
  {
    const char *start, *repeated;
    guint count;
    const char *words;
  } cases[] = {
    { "kernel void k () { int a = ", "(", 100000, "nested too deeply" },
    { "kernel void k () {", "{", 100000, "nested too deeply" },
    { "kernel void k () { int a = ", "-", 200000, "nested too deeply" },
    { "__global__ void k () { int a = ", "(", 100000, "error" },
    { "#define F(x) x x x x x x x x\nF(F(F(F(F(F(F(F(F(F(F(F(1))))))))))))", "", 0, "macros" },
    { "kernel void k () {}", " ", HL_UNIT_MAX_LENGTH, "4 MB" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) text = g_string_new (cases[i].start);
      g_autoptr (GError) error = NULL;
      g_auto (HlStep) step = { 0 };

      for (guint n = 0; n < cases[i].count; n++)
        g_string_append (text, cases[i].repeated);
      g_assert_false (load (&step, text->str, &error));
      if (strstr (error->message, cases[i].words) == NULL)
        g_test_fail_printf ("“%s” lacks “%s”", error->message, cases[i].words);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/signature/ranges", test_ranges);
  g_test_add_func ("/signature/ranges-as-typed", test_ranges_as_typed);
  g_test_add_func ("/signature/roles", test_roles);
  g_test_add_func ("/signature/stated-group", test_stated_group);
  g_test_add_func ("/signature/limits", test_limits);
  g_test_add_func ("/signature/first-kernel", test_first_kernel);
  g_test_add_func ("/signature/mistakes", test_mistakes);
  g_test_add_func ("/signature/half-typed", test_half_typed);
  g_test_add_func ("/signature/spans", test_spans);
  g_test_add_func ("/signature/logs", test_logs);
  return g_test_run ();
}
