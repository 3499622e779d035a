/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "engine/hl-worker.h"
#include "support/test-engine.h"

#define WAIT_UNTIL(condition)                                                                      \
  while (!(condition))                                                                             \
  g_main_context_iteration (NULL, TRUE)

typedef struct
{
  HlWorker *worker;
  HlRequest request;
  HlFrame *frame;
  int counts[HL_FRAME_FAILED + 1];
  guint devices;
  HlSpeedUp speed_up;
  GPtrArray *results;                      /* of GTask */
  GAsyncQueue *arrived, *released, *ended; /* the worker's thread and the test signal each other */
} Fixture;

static void
take_frame (HlFrame *frame, gpointer data)
{
  Fixture *self = data;

  g_assert_true (self->frame == NULL || frame->serial >= self->frame->serial);
  g_clear_pointer (&self->frame, hl_frame_free);
  self->frame = frame;
  self->counts[frame->kind]++;
}

static void
take_devices (const HlDeviceInfo *devices, guint count, const char *notices, gpointer data)
{
  ((Fixture *) data)->devices = count;
}

static void
take_speed_up (const HlSpeedUp *speed_up, gpointer data)
{
  ((Fixture *) data)->speed_up = speed_up != NULL ? *speed_up : (HlSpeedUp){ 0 };
}

static void
take_result (GObject *object, GAsyncResult *result, gpointer data)
{
  g_ptr_array_add (((Fixture *) data)->results, g_object_ref (result));
}

static void
announce_end (gpointer ended)
{
  g_async_queue_push (ended, ended);
  g_async_queue_unref (ended);
}

static gboolean
wait_for_release (GTask *task, const HlWorkspace *workspace, gpointer data)
{
  static GPrivate at_end = G_PRIVATE_INIT (announce_end);
  Fixture *self = data;

  if (g_private_get (&at_end) == NULL)
    g_private_set (&at_end, g_async_queue_ref (self->ended));
  g_async_queue_push (self->arrived, self);
  g_async_queue_pop (self->released);
  g_task_return_boolean (task, TRUE);
  return G_SOURCE_REMOVE;
}

/* Keeps the worker's thread busy until release(). */
static void
hold (Fixture *self)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, NULL, NULL);

  hl_worker_run_task (self->worker, &self->request, task, wait_for_release, self, NULL);
  g_async_queue_pop (self->arrived);
}

static void
release (Fixture *self)
{
  g_async_queue_push (self->released, self);
}

static void
set_up (Fixture *self, gconstpointer data)
{
  static const HlWorkerCallbacks callbacks = { take_frame, take_devices, take_speed_up };

  self->worker = hl_worker_new (&callbacks, self);
  self->results = g_ptr_array_new_with_free_func (g_object_unref);
  self->request = (HlRequest){
    .source = test_image_noise (64, 48, FALSE, 1),
    .recipe = hl_recipe_new (),
    .stage = HL_STAGE_FINAL,
    .view.size = { 300, 200 },
  };
  self->arrived = g_async_queue_new ();
  self->released = g_async_queue_new ();
  self->ended = g_async_queue_new ();
  hold (self);
  release (self);
}

/* It waits for the thread, which must not be inside the driver while the process exits. */
static void
tear_down (Fixture *self, gconstpointer data)
{
  g_clear_pointer (&self->worker, hl_worker_free);
  g_async_queue_pop (self->ended);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  g_async_queue_unref (self->arrived);
  g_async_queue_unref (self->released);
  g_async_queue_unref (self->ended);
  g_clear_pointer (&self->frame, hl_frame_free);
  g_ptr_array_unref (self->results);
  hl_image_unref (self->request.source);
  hl_recipe_free ((HlRecipe *) self->request.recipe);
}

static guint64
request (Fixture *self, const char *text)
{
  hl_recipe_free ((HlRecipe *) self->request.recipe);
  self->request.recipe = test_recipe (text);
  return hl_worker_request (self->worker, &self->request);
}

static void
settle (Fixture *self, const char *text)
{
  guint64 serial = request (self, text);

  WAIT_UNTIL (self->frame != NULL && self->frame->serial == serial
              && self->frame->kind >= HL_FRAME_EXACT);
}

static void
drag (Fixture *self)
{
  for (int threshold = 0; threshold < 255; threshold++)
    {
      g_autofree char *text = g_strdup_printf ("bloom threshold=%d", threshold);

      request (self, text);
      g_main_context_iteration (NULL, FALSE);
    }
}

static void
test_waiting_requests_are_replaced (Fixture *self, gconstpointer data)
{
  hold (self);
  drag (self);
  WAIT_UNTIL (self->frame != NULL);
  g_assert_cmpint (self->frame->kind, ==, HL_FRAME_PREPARING);
  release (self);
  WAIT_UNTIL (self->frame->kind != HL_FRAME_PREPARING);
  g_assert_cmpuint (self->frame->serial, ==, 255);
  g_assert_cmpint (self->counts[HL_FRAME_PREPARING], ==, 1);
}

static void
test_last_value_wins (Fixture *self, gconstpointer data)
{
  g_autoptr (HlImage) expected =
      test_render (test_target (HL_PATH_TUNED), self->request.source, "bloom threshold=77");

  drag (self);
  settle (self, "bloom threshold=77");
  test_assert_same_image (self->frame->picture.values, expected);
  g_assert_cmpuint (self->devices, >, 0);
}

/* One-pixel lights are averaged away in a proxy, but not in what it settles to. */
static void
test_proxy_settles (Fixture *self, gconstpointer data)
{
  g_autoptr (HlImage) expected = NULL;
  const guint8 *shown;

  hl_image_unref (self->request.source);
  self->request.source = test_image_filled (3000, 1400, 0x000000ff);
  for (int i = 0; i < 420; i++)
    test_image_fill (self->request.source, (HlRect){ i % 30 * 100, i / 30 * 100, 1, 1 },
                     0xffffffff);
  self->request.wish.device = "cpu";
  expected = test_render (test_target (HL_PATH_REFERENCE), self->request.source,
                          "bloom intensity=4 resize width=300");

  settle (self, "bloom intensity=4");
  g_assert_true (self->frame->settled);
  g_assert_cmpint (self->frame->report->size.width, ==, 3000);
  shown = g_bytes_get_data (self->frame->picture.rgb, NULL);
  for (gsize i = 0; i < hl_size_area (hl_image_get_size (expected)); i++)
    g_assert_cmpint (ABS (shown[3 * i] - expected->pixels[4 * i]), <=, 1);
}

static void
test_failure_passes (Fixture *self, gconstpointer data)
{
  settle (self, "enlarge factor=16 enlarge factor=16 enlarge factor=16");
  g_assert_error (self->frame->error, HL_ERROR, HL_ERROR_TOO_LARGE);
  self->request.wish.device = "99";
  settle (self, "flip");
  g_assert_error (self->frame->error, HL_ERROR, HL_ERROR_NO_DEVICE);
  self->request.wish.device = NULL;
  self->request.with_original = TRUE;
  settle (self, "grey");
  g_assert_no_error (self->frame->error);
  test_assert_same_image (self->frame->original.values, self->request.source);

  settle (self, "enlarge");
  g_assert_cmpint (self->frame->original.placement.area.width, ==, 128);
  g_assert_cmpint (self->frame->picture.placement.area.width, ==, 128);
}

/* A first run also waits for code and for fresh memory, so its times are not left standing. */
static void
test_first_run_is_repeated (Fixture *self, gconstpointer data)
{
  settle (self, "bloom");
  WAIT_UNTIL (self->speed_up.path_ms > 0);
  g_assert_true (self->frame->settled);
  g_assert_false (g_array_index (self->frame->report->timings, HlTiming, 0).cached);

  self->speed_up.path_ms = 0;
  settle (self, "bloom threshold=90");
  WAIT_UNTIL (self->speed_up.path_ms > 0);
  g_assert_false (self->frame->settled);
}

static void
test_speed_up (Fixture *self, gconstpointer data)
{
  settle (self, "bloom");
  WAIT_UNTIL (self->speed_up.path_ms > 0);
  g_assert_cmpfloat (self->speed_up.reference_ms, >, 0);
  g_assert_cmpint (self->speed_up.size.width, ==, 64);

  settle (self, "bloom enabled=false");
  g_assert_cmpfloat (self->speed_up.path_ms, ==, 0);
}

static void
test_tasks_are_never_overwritten (Fixture *self, gconstpointer data)
{
  static const char *const texts[] = { "flip", "grey", "enlarge" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      request (self, texts[i]);
      hl_worker_render_async (self->worker, &self->request, NULL, take_result, self);
    }
  WAIT_UNTIL (self->results->len == G_N_ELEMENTS (texts));
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (HlImage) actual = hl_worker_render_finish (self->results->pdata[i], NULL);
      g_autoptr (HlImage) expected =
          test_render (test_target (HL_PATH_REFERENCE), self->request.source, texts[i]);

      test_assert_same_image (actual, expected);
    }
}

static gboolean
never_end (GTask *task, const HlWorkspace *workspace, gpointer data)
{
  g_usleep (1000);
  return G_SOURCE_CONTINUE;
}

static void
test_endless_task (Fixture *self, gconstpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, take_result, self);
  g_autoptr (GError) error = NULL;

  hl_worker_run_task (self->worker, &self->request, task, never_end, NULL, NULL);
  settle (self, "flip");
  g_assert_no_error (self->frame->error);

  g_clear_pointer (&self->worker, hl_worker_free);
  WAIT_UNTIL (self->results->len == 1);
  g_assert_null (g_task_propagate_pointer (task, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  hl_devices_prepare_environment ();
  g_test_init (&argc, &argv, NULL);
#define ADD(path, func) g_test_add (path, Fixture, NULL, set_up, func, tear_down)
  ADD ("/waiting-requests-are-replaced", test_waiting_requests_are_replaced);
  ADD ("/last-value-wins", test_last_value_wins);
  ADD ("/proxy-settles", test_proxy_settles);
  ADD ("/failure-passes", test_failure_passes);
  ADD ("/first-run-is-repeated", test_first_run_is_repeated);
  ADD ("/speed-up", test_speed_up);
  ADD ("/tasks-are-never-overwritten", test_tasks_are_never_overwritten);
  ADD ("/endless-task", test_endless_task);
  return g_test_run ();
}
