/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What is read out of a kernel's text without a compiler. */

#include "steps/kernel/hl-problems.h"
#include "steps/kernel/hl-signature.h"
#include "steps/kernel/hl-starters.h"

#define IMAGES "read_only image2d_t in, write_only image2d_t out"

static HlSignature
read_signature (const char *text)
{
  g_autoptr (GError) error = NULL;
  HlSignature signature;

  hl_signature_read (&signature, "/k.cl", text, &error);
  g_assert_no_error (error);
  return signature;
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
  HlSignature signature = read_signature ("kernel void k (" IMAGES ",\n"
                                          "  float inner_radius /* 0..2 = 1 */,\n"
                                          "  int taps, // -3..8=2\n"
                                          "  const float bare,\n"
                                          "  float prose /* how much */,\n"
                                          "  float no_default /* 0.5 .. 4.0f */,\n"
                                          "  float comma) /* 0..1 = 0,25 */ {}");

  g_assert_cmpuint (signature.n_params, ==, 6);
  assert_param (&signature.params[0], "inner_radius", 0, 2, 1);
  assert_param (&signature.params[1], "taps", -3, 8, 2);
  assert_param (&signature.params[2], "bare", 0, 1, 0);
  assert_param (&signature.params[3], "prose", 0, 1, 0);
  assert_param (&signature.params[4], "no_default", 0.5, 4, 0.5);
  assert_param (&signature.params[5], "comma", 0, 1, 0.25);
  g_assert_cmpstr (signature.params[0].label, ==, "Inner radius");
  g_assert_cmpint (signature.params[0].kind, ==, HL_PARAM_REAL);
  g_assert_cmpint (signature.params[1].kind, ==, HL_PARAM_INTEGER);
}

static void
test_first_kernel (void)
{
  static const char *const texts[] = {
    "__kernel void k(__read_only image2d_t a, __write_only image2d_t b){} kernel void z(){}",
    "\xef\xbb\xbfkernel void\r\nk (" IMAGES ")\r\n{}",
    "// kernel void no()\n/* kernel void no() */ kernel void k (" IMAGES ") {}",
    "#define X kernel \\\n void no()\n#if 0\nkernel void no(){}\n#endif\nkernel void k (" IMAGES
    ")",
    "constant char s[] = \"kernel\"; kernel void k (image2d_t a, write_only image2d_t b) {}",
    "kernel __attribute__((vec_type_hint(float4))) void k (" IMAGES ") {}",
    "/* caf\xe9 */ kernel void k (" IMAGES ") {}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_cmpstr (read_signature (texts[i]).kernel, ==, "k");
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
    { "kernel void k (\nglobal uchar *in)", 2, "first argument" },
    { "kernel void k (read_only image2d_t in,\n\nread_only image2d_t out)", 3, "second argument" },
    { "kernel void k (" IMAGES ",\nfloat4 tint)", 2, "only “float” and “int”" },
    { "kernel void k (" IMAGES ",\nfloat a /* 2..1 */)", 2, "lower number" },
    { "kernel void k (" IMAGES ",\nfloat a /* 0..1 = 2 */)", 2, "outside its range" },
    { "kernel void k (" IMAGES ",\nint a /* 0..1.5 */)", 2, "whole numbers" },
    { "kernel void k (" IMAGES ",\nfloat a /* 0..1e99 */)", 2, "should read like" },
    { "kernel void k (" IMAGES ",\nfloat file)", 2, "already names" },
    { "kernel void k (" IMAGES ", float a,\nfloat A)", 2, "already names" },
    { "kernel void k (" IMAGES, 1, "never closed" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GArray) problems = NULL;
      HlSignature signature;

      g_assert_false (hl_signature_read (&signature, "/k.cl", cases[i].text, &error));
      g_assert_error (error, HL_ERROR, HL_ERROR_KERNEL);
      problems = hl_problems_parse (error->message);
      g_assert_cmpuint (problems->len, ==, 1);
      g_assert_cmpint (g_array_index (problems, HlProblem, 0).line, ==, cases[i].line);
      g_assert_nonnull (strstr (error->message, cases[i].words));
    }
}

/* The editor reads the text at every pause in the typing. */
static void
test_half_typed (void)
{
  g_autoptr (GArray) starters = hl_starters_list ();
  const char *whole = g_array_index (starters, HlStarter, 0).text;
  gsize head = (gsize) (strchr (strstr (whole, "kernel void"), ')') - whole);

  for (gsize length = 0; length <= strlen (whole); length++)
    {
      g_autofree char *text = g_strndup (whole, length);
      g_autoptr (GArray) spans = hl_signature_find_kernels (text);
      HlSignature signature;

      g_assert_cmpint (hl_signature_read (&signature, "/k.cl", text, NULL), ==, length > head);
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
  g_autoptr (GArray) spans = hl_signature_find_kernels (text);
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
    "warning: " HL_PROBLEM_FILE ":2:1: unused\nerror: " HL_PROBLEM_FILE ":7:3: expected ';'\n",
    "error: " HL_PROBLEM_FILE ":7:3 <Spelling=/tmp/x.cl:1:2>: expected ';'\n",
    HL_PROBLEM_FILE ":7:3: error: expected ';'\n  x = 1\n  ^\n" HL_PROBLEM_FILE
                    ":1:1: note: here\n",
    "<kernel>:9:3: error: expected ';'\n<kernel>:4:1: note: here\n",
  };
  g_autofree char *unplaced = hl_problems_from_log ("out of registers\n", "/a/my k.cl");

  for (gsize i = 0; i < G_N_ELEMENTS (logs); i++)
    {
      g_autofree char *log = hl_problems_renumber (logs[i], "two\nlines\n");
      g_autofree char *message = hl_problems_from_log (log, "/a/my k.cl");

      g_assert_cmpstr (message, ==, "my k.cl:7:3: error: expected ';'");
    }
  g_assert_cmpstr (unplaced, ==, "“my k.cl” did not build: out of registers");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/signature/ranges", test_ranges);
  g_test_add_func ("/signature/first-kernel", test_first_kernel);
  g_test_add_func ("/signature/mistakes", test_mistakes);
  g_test_add_func ("/signature/half-typed", test_half_typed);
  g_test_add_func ("/signature/spans", test_spans);
  g_test_add_func ("/signature/logs", test_logs);
  return g_test_run ();
}
