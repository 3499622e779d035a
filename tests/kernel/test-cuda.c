/* SPDX-License-Identifier: GPL-3.0-or-later */

/* CUDA as OpenCL C: what it means when it runs, how it reads, and what is refused. */

#include "steps/kernel/cuda/hl-cuda.h"

#include <CL/cl.h>

typedef struct
{
  HlUnit *unit;
  GPtrArray *names;
  GHashTable *hints;
  GError *error;
} Result;

static void
clear_result (Result *self)
{
  g_clear_pointer (&self->unit, hl_unit_free);
  g_ptr_array_unref (self->names);
  g_hash_table_unref (self->hints);
  g_clear_error (&self->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Result, clear_result)

static Result
translate_file (const char *path, const char *text, const char *entry_point)
{
  Result result = { NULL, g_ptr_array_new (),
                    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
  gboolean ok;

  result.unit = hl_unit_new (path, text, NULL, &result.error);
  g_assert_no_error (result.error);
  ok = hl_cuda_translate (result.unit, entry_point, result.names, result.hints, &result.error);
  g_assert_true (ok == (result.error == NULL));
  return result;
}

static Result
translate (const char *text, const char *entry_point)
{
  return translate_file ("k.cu", text, entry_point);
}

static char *
read_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *text;

  g_file_get_contents (path, &text, NULL, &error);
  g_assert_no_error (error);
  return text;
}

static cl_context
make_context (cl_device_id *device)
{
  cl_platform_id platform;
  cl_context context;
  cl_int status;

  g_assert_cmpint (clGetPlatformIDs (1, &platform, NULL), ==, CL_SUCCESS);
  g_assert_cmpint (clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, 1, device, NULL), ==, CL_SUCCESS);
  context = clCreateContext (NULL, 1, device, NULL, NULL, &status);
  g_assert_cmpint (status, ==, CL_SUCCESS);
  return context;
}

static cl_program
build (cl_context context, cl_device_id device, const Result *result)
{
  g_autofree char *prelude =
      read_file (g_test_get_filename (G_TEST_DIST, "../../kernels/user/cuda.cl", NULL));
  g_autoptr (GString) source = g_string_new (prelude);
  char log[4096] = "";
  cl_program program;
  cl_int status;

  g_assert_no_error (result->error);
  for (guint i = 0; i < result->unit->tokens->len; i++)
    g_string_append_printf (source, "%s\n", g_array_index (result->unit->tokens, HlToken, i).text);
  program = clCreateProgramWithSource (context, 1, (const char *[]){ source->str }, NULL, &status);
  g_assert_cmpint (status, ==, CL_SUCCESS);
  if (clBuildProgram (program, 1, &device, "-cl-std=CL1.2 -w", NULL, NULL) != CL_SUCCESS)
    {
      status = clGetProgramBuildInfo (program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
      g_error ("The translation does not build (log: %d): %s", status, log);
    }
  return program;
}

static const char helpers[] =
    "typedef struct pair { int a[2]; float b; } Pair;\n"
    "enum Side { LEFT = -2, RIGHT };\n"
    "const unsigned ALL = ~0u; constexpr int N = (3 > 2 ? 1 << 2 : 0) - 1;\n"
    "__constant__ short TABLE[][2] = { 1, 2, 3, 4, 5, 6 };\n"
    "__device__ int kind (int) { return 1; }\n"
    "__device__ int kind (float) { return 2; }\n"
    "__device__ int kind (double) { return 3; }\n"
    "__device__ int add (int a, int b = N);\n"
    "__device__ int add (int a, int b) { return a + b; }\n"
    "template <class T> __device__ void swap (T &a, T &b) { T c = a; a = b; b = c; }\n"
    "template <class T> __device__ T *second (T *p) { return p + 1; }\n"
    "__device__ float2 operator* (float2 a, float2 b) { return { a.x * b.y, 7 }; }\n"
    "__device__ float3 min (float3 a, float3 b) { return a; }\n";

/* Each sets r, where C++ and OpenCL C would part, and gives what it is in CUDA. */
static const struct
{
  const char *statements;
  float value;
} meanings[] = {
  { "r = abs (-3) - 5;", -2 },
  { "r = abs (-2.5f);", 2.5f },
  { "r = min (-1, 7u);", 7 },
  { "r = std::max<int> (2.9, 1) + min (1, 0.5f);", 2.5f },
  { "r = pow (-2.0f, 3) + sqrtf (16) + floor (2);", -2 },
  { "unsigned char c = out[0] - 5.5f; r = c;", 0 },
  { "r = (unsigned char) (out[0] + 300);", 44 },
  { "unsigned char c[] = { 3 }; c[0] -= out[0] + 9; r = c[0];", 0 },
  { "unsigned char c[] = { 3, 5 }; int i = 0; c[i++] *= 1.5f; r = c[0] * 10 + i;", 41 },
  { "r = int (2.7f) + float (1) / 2 + (float (3) + 1);", 6.5f },
  { "float4 v = { 1 }; r = v.x * 10 + v.w;", 10 },
  { "r = (make_float4 (1, 2, 3, 4) * 0.5).w + make_uchar4 (1.9f, 2, 3, 4).x;", 3 },
  { "r = make_float3 (make_int4 (1, 2, 3, 4)).z + dot (make_float2 (2), make_float2 (3));", 15 },
  { "r = (make_float2 (1, 2) * make_float2 (3, 4)).y;", 7 },
  { "r = sizeof (uchar3) + sizeof (long long) + sizeof TABLE;", 23 },
  { "r = kind ('a') * 100 + kind (1 / 2.f) * 10 + kind (1 + .5);", 123 },
  { "r = add (1) + RIGHT + TABLE[2][0] + (ALL >> 31);", 9 },
  { "int a = 1, b = 2; swap (a, b); int &c = a; c += 10; r = a * b;", 12 },
  { "__shared__ float s[N]; float p[2] = { 1, 2 }; *second (s) = 5; r = s[1] + *second (p);", 7 },
  { "Pair pair = { { 1, 2 }, 3 }, *q = &pair; r = q->a[1] * pair.b;", 6 },
  { "int half = 1, local = 2, half_ = 4, length = 8; r = half + local + half_ + length;", 15 },
  { "for (int i = 0, *p = &i; *p < 3; i++) r += i;", 3 },
  { "switch (N) { case N: int x = 4; r = x; }", 4 },
  { "r = out[0] + 0.5f ? - -1 : 2;", 1 },
  { "__shared__ unsigned u; u = 2; atomicInc (&u, 2); atomicDec (&u, 9); r = u;", 9 },
  { "__shared__ float f; f = 1; r = atomicAdd (&f, 2); r += f;", 4 },
  { "auto group = cg::this_thread_block (); group.sync (); cg::sync (group); r = 0b101;", 5 },
  { "r = threadIdx.x - 1 > 5;", 1 },
};

static void
run (const Result *result, float *values, gsize size)
{
  cl_device_id device;
  cl_context context = make_context (&device);
  cl_program program = build (context, device, result);
  cl_int status[3];
  cl_command_queue queue = clCreateCommandQueue (context, device, 0, &status[0]);
  cl_kernel kernel = clCreateKernel (program, "k", &status[1]);
  cl_mem buffer = clCreateBuffer (context, CL_MEM_COPY_HOST_PTR, size, values, &status[2]);

  g_assert_cmpint (status[0] | status[1] | status[2], ==, CL_SUCCESS);
  g_assert_cmpint (clSetKernelArg (kernel, 0, sizeof (cl_mem), (const void *) &buffer), ==,
                   CL_SUCCESS);
  g_assert_cmpint (clEnqueueTask (queue, kernel, 0, NULL, NULL), ==, CL_SUCCESS);
  g_assert_cmpint (clEnqueueReadBuffer (queue, buffer, CL_TRUE, 0, size, values, 0, NULL, NULL), ==,
                   CL_SUCCESS);
  g_assert_cmpint (clReleaseMemObject (buffer) | clReleaseKernel (kernel)
                       | clReleaseCommandQueue (queue) | clReleaseProgram (program)
                       | clReleaseContext (context),
                   ==, CL_SUCCESS);
}

static Result
translate_meanings (void)
{
  g_autoptr (GString) text = g_string_new (helpers);

  g_string_append (text, "__global__ void k (float *out) {\n");
  for (guint i = 0; i < G_N_ELEMENTS (meanings); i++)
    g_string_append_printf (text, "{ float r = 0; %s out[%u] = r; }\n", meanings[i].statements,
                            i + 1);
  return translate (g_string_append (text, "}")->str, NULL);
}

static void
test_meanings (void)
{
  g_auto (Result) result = translate_meanings ();
  float values[1 + G_N_ELEMENTS (meanings)] = { 0 };

  run (&result, values, sizeof values);
  for (guint i = 0; i < G_N_ELEMENTS (meanings); i++)
    if (!G_APPROX_VALUE (values[i + 1], meanings[i].value, 1e-4))
      g_test_fail_printf ("%s gives %g", meanings[i].statements, values[i + 1]);
}

static void
test_files (void)
{
  static const struct
  {
    const char *file, *kernel, *local_size, *word, *mode;
  } files[] = {
    { "equalise.cu", "count", "128" },
    { "equalise.cu", "scan", "256" },
    { "grey.cu", NULL, "128" },
    { "mosaic.cu", NULL, "8x8" },
    { "sharpen.cu", NULL, "32x8" },
    { "sobel.cu", NULL, "16x16" },
    { "tone.cu", NULL, "16x4" },
    { "texture-reference.cu", NULL, "16x16", "picture-mode", "nearest clamp" },
    { "zoom.cu", NULL, "16x16", "source-mode", "linear repeat normalized" },
  };
  cl_device_id device;
  cl_context context = make_context (&device);

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      const char *path = g_test_get_filename (G_TEST_DIST, "cuda", files[i].file, NULL);
      g_autofree char *text = read_file (path);
      g_auto (Result) result = translate_file (path, text, files[i].kernel);

      g_assert_cmpint (clReleaseProgram (build (context, device, &result)), ==, CL_SUCCESS);
      g_assert_cmpstr (g_hash_table_lookup (result.hints, "local-size"), ==, files[i].local_size);
      if (files[i].word != NULL)
        g_assert_cmpstr (g_hash_table_lookup (result.hints, files[i].word), ==, files[i].mode);
    }
  g_assert_cmpint (clReleaseContext (context), ==, CL_SUCCESS);
}

static void
test_lines (void)
{
  g_auto (Result) result =
      translate ("__constant__ float gain;\n"
                 "// The host's.\n"
                 "void run () { auto s = R\"x({\n#)x\"; int n = 1'000; }\n"
                 "// Twice.\n"
                 "__device__ float get (const float *p) { return *p * gain; }\n"
                 "__global__ void k (float *half)\n"
                 "{\n"
                 "  extern __shared__ float s[];\n"
                 "  half[threadIdx.y] = get (half) // first\n"
                 "                      + get (s);\n"
                 "}\n",
                 NULL);
  g_autofree char *text = hl_cuda_format (result.unit);

  g_assert_no_error (result.error);
  g_assert_cmpstr (text, ==,
                   "\n\n\n\n"
                   "// Twice.\n"
                   "float get (global const float *p, float gain) { return *p * gain; }\n"
                   "kernel void k (global float *half_, float gain, local float *s)\n"
                   "{\n"
                   "\n"
                   "  half_[(uint) get_local_id (1)] = get (half_, gain) // first\n"
                   "                      + get_2 (s, gain);\n"
                   "}\n");
}

static void
test_entry_points (void)
{
  static const char text[] = "__global__ void Blur (int *p);\n"
                             "__global__ void BLUR (int *p) { *p = __shfl_down (1, 1); }\n"
                             "__global__ void Blur (int *p) { *p = 1; }\n"
                             "__global__ void grey (int *p) { *p = 2; }";
  g_auto (Result) first = translate (text, NULL);
  g_auto (Result) exact = translate (text, "Blur");
  g_auto (Result) any_case = translate (text, "GREY");
  g_auto (Result) unknown = translate (text, "other");

  g_assert_nonnull (first.error);
  g_assert_cmpuint (first.names->len, ==, 3);
  g_assert_cmpstr (first.names->pdata[2], ==, "grey");
  g_assert_cmpstr (g_array_index (exact.unit->tokens, HlToken, 2).text, ==, "Blur");
  g_assert_cmpstr (g_array_index (any_case.unit->tokens, HlToken, 2).text, ==, "grey");
  g_assert_no_error (unknown.error);
  g_assert_cmpuint (unknown.unit->tokens->len, ==, 1);
}

static void
assert_refused (const char *text, const char *pattern)
{
  g_auto (Result) result = translate (text, NULL);

  if (result.error == NULL || !g_pattern_match_simple (pattern, result.error->message))
    g_test_fail_printf ("Expected %s, but got %s", pattern,
                        result.error != NULL ? result.error->message : "no error");
}

static void
test_refusals (void)
{
  /* Line 1, line 3 within the kernel, and the message. */
  static const char *const cases[][3] = {
    { "", "*p = __shfl_down_sync (~0, 1, 1);", "k.cu:3:6: *“__shfl_down_sync” needs warps*" },
    { "", "int *q = new int[3];", "k.cu:3:10: *“new” needs a heap*" },
    { "", "__shared__ int s[2]; p = s;", "k.cu:3:*both global and local*" },
    { "", "uchar3 *q = (uchar3 *) p;", "k.cu:3:*“uchar3” is four elements wide*" },
    { "", "int2 a, b; *p = a == b;", "k.cu:3:*no “==” for a “int2”*" },
    { "", "int2 a; p = &a.x;", "k.cu:3:*component has no address*" },
    { "", "auto f = [] () {};", "k.cu:3:*lambda*" },
    { "", "int a[2]; for (int i : a) {}", "k.cu:3:*over a range*" },
    { "", "int a[*p];", "k.cu:3:*constants alone*" },
    { "", "static int calls;", "k.cu:3:*“calls” cannot be a variable*" },
    { "", "int **q;", "k.cu:3:*Pointers to pointers*" },
    { "", "*p = 1", "k.cu:3:*Expected “;”*" },
    { "", "extern __shared__ int a[]; extern __shared__ float b[];", "k.cu:3:*same memory*" },
    { "#include \"sizes.h\"", "*p = TILE;", "k.cu:3:*“TILE”*“sizes.h” was not found" },
    { "int width = 3;", "*p = width;", "k.cu:1:*“width” is the host's variable*" },
    { "int f () { return 1; }", "*p = f ();", "k.cu:3:*“f” is the host's function*" },
    { "__device__ int f (int i) { return f (i); }", "f (1);", "k.cu:1:*“f” calls itself*" },
    { "__device__ int n = 0;", "n = 1;", "k.cu:3:*cannot be changed*" },
    { "__device__ int n = 0;", "atomicAdd (&n, 1);", "k.cu:3:*cannot be changed*" },
    { "struct S { int a; __device__ S () : a (1) {} };", "S s;", "k.cu:1:*constructor of “S”*" },
    { "struct S { int a; __device__ int f () { return a; } };", "S s; s.f ();",
      "k.cu:3:*method “f”*" },
    { "namespace a { const int N = 1; } namespace b { const int N = 2; }", "*p = a::N;",
      "k.cu:3:*“N” is declared more than once*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text =
          g_strdup_printf ("%s\n__global__ void k (int *p) {\n%s\n}", cases[i][0], cases[i][1]);

      assert_refused (text, cases[i][2]);
    }
}

static void
test_limits (void)
{
  static const char *const nestings[] = { "(",       "{",     "-",         "p[",
                                          "if (1) ", "*p = ", "struct { ", "1 ? " };
  g_autoptr (GString) clones =
      g_string_new ("template <int N> __device__ int f0 () { return N; }\n");

  for (gsize i = 0; i < G_N_ELEMENTS (nestings); i++)
    {
      g_autoptr (GString) text = g_string_new ("__global__ void k (int *p) { ");

      for (int depth = 0; depth < 5000; depth++)
        g_string_append_printf (text, "%s ", nestings[i]);
      assert_refused (text->str, "*nested too deeply");
    }
  for (int i = 1; i <= 30; i++)
    g_string_append_printf (
        clones,
        "template <int N> __device__ int f%d () { return f%d<2 * N> () + f%d<2 * N + 1> (); }\n", i,
        i - 1, i - 1);
  g_string_append (clones, "__global__ void k (int *p) { *p = f30<1> (); }");
  assert_refused (clones->str, "*too large*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cuda/meanings", test_meanings);
  g_test_add_func ("/cuda/files", test_files);
  g_test_add_func ("/cuda/lines", test_lines);
  g_test_add_func ("/cuda/entry-points", test_entry_points);
  g_test_add_func ("/cuda/refusals", test_refusals);
  g_test_add_func ("/cuda/limits", test_limits);
  return g_test_run ();
}
