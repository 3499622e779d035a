/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the observer finds, and what it lets pass. No compiler or device is needed. */

#include "examine/test-plan.h"

#define LOCAL_BARRIER "barrier (CLK_LOCAL_MEM_FENCE);"
#define READ(sampler, at) "out[i] = read_imagef (picture, " sampler ", " at ").x;"

typedef struct
{
  const char *findings; /* each as "kind:line", in their order */
  const char *words;    /* of the first one's message */
  const char *body;
} Case;

static const Case faulty[] = {
  { "out-of-bounds:1", "reads element 256 of “in”, which has 256", "out[i] = in[i + 1].x;" },
  { "out-of-bounds:2", "writes element -1 of “bins”", "out[i] = 0;\nif (i == 0) *(bins - 1) = 1;" },
  { "out-of-bounds:2", "index 3 in “w”", "float w[3] = { 1, 2, 3 };\nout[i] = w[3];" },
  { "out-of-bounds:1", "index 2 in “m”", "int m[2][2] = { 0 }; out[i] = m[0][x % 3];" },
  { "out-of-bounds:1", "element 256",
    "out[i] = vload4 (0, (global const uchar *) (in + i) + 1).x;" },
  { "out-of-bounds:1", "pixel (32, 0)", "out[i] = read_imagef (picture, at + (int2) (1, 0)).x;" },
  { "out-of-bounds:1", "no buffer", "global int *p = 0; out[i] = *p;" },
  { "unwritten:1", "along the border", "if (x > 0 && y > 0) out[i] = 1;" },
  { "unwritten:1", "swapped", "if (x < 8) out[x * 32 + y] = 1;" },
  { "unwritten:1", "some of the channels", "*(global short *) (out + i) = 1;" },
  { "warning:1", "must clear it", "out[i] += 1;" },
  { "warning:1", "alpha", "uchar4 p; p.xyz = 1; ((global uchar4 *) out)[i] = p;" },
  { "race:1 unwritten:1", "Gather", "out[i / 2] = i;" },
  { "race:2", "atomic", "out[i] = 0;\nbins[in[i].x % 16]++;" },
  { "race:2", "from one group to another", "out[i] = 0;\nif (own == 0) bins[0] = i;" },
  { "race:2", "Put a barrier", "tile[own] = i;\nout[i] = tile[63 - own];" },
  { "race:3", "reads on line 2",
    "tile[own] = i;" LOCAL_BARRIER "\nout[i] = tile[63 - own];\ntile[own] = 0;" },
  { "race:2", "CLK_LOCAL_MEM_FENCE",
    "tile[own] = i; barrier (CLK_GLOBAL_MEM_FENCE);\nout[i] = tile[63 - own];" },
  { "race:1", "make it private", "local float v; v = i;" LOCAL_BARRIER "out[i] = v;" },
  { "race:2", "write to another", "out[i] = i;\nif (x > 0) bins[0] = out[i - 1] < 0;" },
  { "race:2", "which work-item", "if (own == 0) tile[0] = 0;\natomic_inc (tile); out[i] = 0;" },
  { "divergent-barrier:2", "63 of the 64", "out[i] = 0; if (own == 5) return;\n" LOCAL_BARRIER },
  { "divergent-barrier:2", "does not reach",
    "out[i] = 0; for (int k = 0; k < x; k++)\n" LOCAL_BARRIER },
  { "uninitialised:2", "“sum” before it is set, and line 3",
    "float sum;\nfor (int k = 0; k < 3; k++) sum += k;\nout[i] = sum;" },
  { "uninitialised:2", "“p”", "int2 p; p.x = x;\n" READ ("CLK_ADDRESS_CLAMP", "p") },
  { "uninitialised:2", "“v”", "int v; if (x > 0) v = 1;\nout[i] = v > 0 ? 1 : 2;" },
  { "uninitialised:2", "“tile”",
    "out[i] = 0; if (own > 0) tile[own] = 1;" LOCAL_BARRIER
    "\nif (own == 0) bins[i / 64] = tile[0];" },
  { "sampler:1", "sampler is linear", READ ("CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP", "at") },
  { "sampler:1", "sampler is normalised",
    READ ("CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP", "at") },
  { "sampler:1", "can repeat", READ ("CLK_ADDRESS_REPEAT", "convert_float2 (at)") },
  { "sampler:1", "wrapped", READ ("CLK_ADDRESS_CLAMP", "(float2) (x - 1u, y)") },
  { "not-a-number:2", "“sqrt” on line 1", "float v = sqrt (x - 1.0f);\nout[i] = v;" },
  { "not-a-number:2", "division on line 1", "uchar v = 1.0f / x;\nout[i] = v;" },
  { "warning:1", "uchar that cannot hold it", "uchar v = x * 9.0f;\nout[i] = v;" },
  { "warning:1", "divides", "out[i] = 5 / x;" },
  { "warning:1", "multiple of 4 bytes",
    "out[i] = *(global const uint *) ((global const uchar *) in + 1);" },
};

static const char *const sound[] = {
  "out[i] = x + 1 < 32 ? in[i + 1].x : 0;",
  "out[i] = i < 255 && in[i + 1].x > 0;",
  "int w[3] = { 1, 2, 3 }, s = 0; for (int *p = w; p < &w[3]; p++) s += *p; out[i] = s;",
  "out[i] = 0; atomic_inc (bins + in[i].x % 16);",
  "out[i] = 0; bins[0] = 1;",
  "out[i] = 1; out[i] += out[i];",
  "if (own == 0) tile[0] = 0;" LOCAL_BARRIER "atomic_max (tile, i);" LOCAL_BARRIER
  "out[i] = tile[0];",
  "((local uchar *) tile)[own] = own;" LOCAL_BARRIER "out[i] = ((local uchar *) tile)[63 - own];",
  "tile[own] = i; for (int s = 32; s > 0; s /= 2) {" LOCAL_BARRIER
  "if (own < s) tile[own] += tile[own + s]; } out[i] = tile[own];",
  "out[i] = i; barrier (CLK_GLOBAL_MEM_FENCE); float v = out[i ^ 1]; barrier "
  "(CLK_GLOBAL_MEM_FENCE); out[i] = v;",
  "out[i] = 0; if (get_group_id (1) == 1) return;" LOCAL_BARRIER,
  "float4 v; v.x = 1; float4 twice = v * 2; out[i] = twice.x;",
  "int v; if (x > 0) v = 1; else v = 2; out[i] = v;",
  "event_t e = async_work_group_copy ((local uchar4 *) tile, in + i - own, 64, 0);"
  "wait_group_events (1, &e); out[i] = tile[63 - own];",
  "int v; if (x < 16) v = 1; if (v > 0) v = 2; if (x < 16) vstore2 (v, y * 16 + x, out);",
  "int unused = tile[own] + 1; out[i] = 0;",
  "out[i] = fmax (sqrt (x - 1.0f), 0.0f);",
  "out[i] = convert_uchar_sat (x * 99.0f) + (x > 0 ? 5 / x : 0);",
  READ ("CLK_ADDRESS_CLAMP_TO_EDGE", "at - 9"),
  READ ("CLK_ADDRESS_NONE | CLK_FILTER_LINEAR", "convert_float2 (at) + 0.5f"),
};

static HlObservation *
observe (const char *body, gint64 budget)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HlObserver) observer = test_observer_new (body, &error);

  g_assert_no_error (error);
  return hl_observer_run (observer, budget, NULL, NULL);
}

static void
check (const Case *wanted)
{
  g_autoptr (HlObservation) observation = observe (wanted->body, HL_OBSERVER_BUDGET);
  g_autoptr (GString) found = g_string_new (NULL);
  const char *message = "";

  for (guint i = 0; i < observation->findings->len; i++)
    {
      const HlFinding *finding = observation->findings->pdata[i];

      message = i == 0 ? finding->message : message;
      g_string_append_printf (found, "%s%s:%d", i > 0 ? " " : "",
                              hl_finding_kind_get_name (finding->kind), finding->place.line);
    }
  g_assert_null (observation->gap);
  if (!g_str_equal (found->str, wanted->findings) || strstr (message, wanted->words) == NULL)
    {
      g_test_message ("%s\ngives %s: %s", wanted->body, found->str, message);
      g_test_fail ();
    }
}

static void
test_faulty (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (faulty); i++)
    check (&faulty[i]);
}

static void
test_sound (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (sound); i++)
    check (&(Case){ "", "", sound[i] });
}

static void
test_pixels_of_a_finding (void)
{
  g_autoptr (HlObservation) observation =
      observe ("out[i] = in[x == 3 ? -1 : i].x;", HL_OBSERVER_BUDGET);
  const HlFinding *finding = observation->findings->pdata[0];

  g_assert_cmpuint (finding->item[0], ==, 3);
  for (gsize i = 0; i < hl_size_area (finding->size); i++)
    g_assert_cmpint (hl_finding_has_pixel (finding, i), ==, i % 32 == 3);
}

static void
test_counts (void)
{
  g_autoptr (HlObservation) along =
      observe ("tile[own] = in[i].x + in[i].y; out[i] = tile[own];", HL_OBSERVER_BUDGET);
  g_autoptr (HlObservation) across =
      observe ("out[x * 8 + y] = in[x * 8 + y].x;", HL_OBSERVER_BUDGET);

  g_assert_cmpfloat (along->reads, ==, 2);
  g_assert_cmpfloat (along->writes, ==, 1);
  g_assert_cmpfloat (along->local_reads, ==, 1);
  g_assert_cmpfloat (along->sectors, ==, 4);
  g_assert_cmpfloat (across->sectors, ==, 32);
}

static void
test_trace (void)
{
  g_autoptr (HlObserver) observer = test_observer_new ("out[255 - i] = in[i].x;", NULL);
  g_autoptr (HlObservation) observation =
      hl_observer_run (observer, HL_OBSERVER_BUDGET, NULL, NULL);
  g_autoptr (HlGroupTrace) trace = hl_observer_trace (observer, observation, 1, 2);
  const HlTouch *read = &g_array_index (trace->touches, HlTouch, trace->lane);

  g_assert_cmpmem (trace->global_id, sizeof (gsize[3]), ((gsize[]){ 30, 5, 0 }), sizeof (gsize[3]));
  g_assert_cmpmem (trace->local_id, sizeof (gsize[3]), ((gsize[]){ 30, 1, 0 }), sizeof (gsize[3]));
  g_assert_cmpuint (trace->group_id[1], ==, 2);
  g_assert_cmpuint (trace->touches->len, ==, 128);
  g_assert_true (read->x == 30 && read->y == 5 && !read->writes);
  g_assert_null (hl_observer_trace (observer, observation, 32, 0));
}

/* Neither a sample nor a loop that never ends may pass for a clean run, or for unwritten pixels. */
static void
test_gaps (void)
{
  g_autoptr (HlObservation) sample = observe ("for (int k = 0; k < 99; k++) out[i] = k;", 250000);
  g_autoptr (HlObservation) endless = observe ("while (x >= 0);", 250000);
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (strstr (sample->gap, "of 4 work-groups"));
  g_assert_nonnull (strstr (endless->gap, "never ends"));
  g_assert_cmpuint (sample->findings->len + endless->findings->len, ==, 0);
  g_assert_null (test_observer_new ("\nout[i] = vload_half (i, (global half *) in);", &error));
  g_assert_nonnull (strstr (error->message, "“half” on line 2"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/findings/faulty", test_faulty);
  g_test_add_func ("/findings/sound", test_sound);
  g_test_add_func ("/findings/pixels", test_pixels_of_a_finding);
  g_test_add_func ("/findings/counts", test_counts);
  g_test_add_func ("/findings/trace", test_trace);
  g_test_add_func ("/findings/gaps", test_gaps);
  return g_test_run ();
}
