/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/model/hl-preview-state.h"

#define assert_state(log, state) g_assert_cmpint (hl_request_log_get_state (log), ==, state)

static void
add_edit (HlRequestLog *log, guint64 serial)
{
  hl_request_log_add (log, serial, HL_SUBJECT_STEPS);
  hl_request_log_mark_edit (log);
}

static void
test_states (void)
{
  g_autoptr (HlRequestLog) log = hl_request_log_new ();

  hl_request_log_mark_edit (log);
  assert_state (log, HL_PREVIEW_EMPTY);
  g_assert_false (hl_request_log_is_standing_in (log));
  hl_request_log_add (log, 1, HL_SUBJECT_STEPS);
  assert_state (log, HL_PREVIEW_WAITING);
  hl_request_log_answer (log, 1, HL_FRAME_PREPARING);
  assert_state (log, HL_PREVIEW_PREPARING);
  hl_request_log_answer (log, 1, HL_FRAME_PROXY);
  assert_state (log, HL_PREVIEW_PROXY);
  hl_request_log_answer (log, 1, HL_FRAME_EXACT);
  assert_state (log, HL_PREVIEW_EXACT);
  hl_request_log_add (log, 2, HL_SUBJECT_STEPS);
  assert_state (log, HL_PREVIEW_WAITING);
  g_assert_false (hl_request_log_answer (log, 2, HL_FRAME_FAILED).needs_stand_in);
  assert_state (log, HL_PREVIEW_FAILED);
}

static void
test_older_answers_do_not_settle (void)
{
  g_autoptr (HlRequestLog) log = hl_request_log_new ();

  for (guint64 serial = 1; serial <= 4; serial++)
    hl_request_log_add (log, serial, HL_SUBJECT_STEPS);
  g_assert_false (hl_request_log_answer (log, 1, HL_FRAME_FAILED).needs_stand_in);
  assert_state (log, HL_PREVIEW_WAITING);
  hl_request_log_answer (log, 3, HL_FRAME_EXACT);
  assert_state (log, HL_PREVIEW_WAITING);
  hl_request_log_answer (log, 4, HL_FRAME_EXACT);
  assert_state (log, HL_PREVIEW_EXACT);
}

static void
test_reports (void)
{
  g_autoptr (HlRequestLog) log = hl_request_log_new ();

  hl_request_log_add (log, 1, HL_SUBJECT_PICTURE);
  hl_request_log_add (log, 2, HL_SUBJECT_STEPS);
  g_assert_false (hl_request_log_answer (log, 1, HL_FRAME_EXACT).reports_steps);
  g_assert_true (hl_request_log_answer (log, 2, HL_FRAME_PROXY).reports_steps);
  hl_request_log_change_source (log);
  hl_request_log_add (log, 3, HL_SUBJECT_STEPS);
  g_assert_false (hl_request_log_answer (log, 2, HL_FRAME_EXACT).reports_steps);
  g_assert_true (hl_request_log_answer (log, 3, HL_FRAME_EXACT).reports_steps);
}

static void
test_stand_in (void)
{
  g_autoptr (HlRequestLog) log = hl_request_log_new ();
  HlAnswer answer;

  /* A late frame of the previous picture does not count as showing the new one. */
  hl_request_log_add (log, 1, HL_SUBJECT_STEPS);
  hl_request_log_change_source (log);
  hl_request_log_add (log, 2, HL_SUBJECT_STEPS);
  hl_request_log_answer (log, 1, HL_FRAME_EXACT);
  g_assert_true (hl_request_log_answer (log, 2, HL_FRAME_FAILED).needs_stand_in);

  hl_request_log_add (log, 3, HL_SUBJECT_STAND_IN);
  g_assert_true (hl_request_log_is_standing_in (log));
  answer = hl_request_log_answer (log, 3, HL_FRAME_EXACT);
  g_assert_true (answer.is_stand_in);
  g_assert_false (answer.reports_steps);
  assert_state (log, HL_PREVIEW_FAILED);

  /* After a pan the stand-in is needed again, but one that fails is not asked for twice. */
  hl_request_log_add (log, 4, HL_SUBJECT_STEPS);
  g_assert_true (hl_request_log_answer (log, 4, HL_FRAME_FAILED).needs_stand_in);
  hl_request_log_add (log, 5, HL_SUBJECT_STAND_IN);
  g_assert_false (hl_request_log_answer (log, 5, HL_FRAME_FAILED).needs_stand_in);
  assert_state (log, HL_PREVIEW_FAILED);
}

static void
test_edits (void)
{
  g_autoptr (HlRequestLog) log = hl_request_log_new ();

  hl_request_log_add (log, 0, HL_SUBJECT_STEPS);
  hl_request_log_answer (log, 0, HL_FRAME_EXACT);
  add_edit (log, 1);
  g_assert_true (hl_request_log_answer (log, 1, HL_FRAME_PROXY).follows_edit);
  g_assert_false (hl_request_log_answer (log, 1, HL_FRAME_EXACT).follows_edit);

  /* A pan is no edit, unless it has overtaken one. */
  hl_request_log_add (log, 2, HL_SUBJECT_STEPS);
  g_assert_false (hl_request_log_answer (log, 2, HL_FRAME_EXACT).follows_edit);
  add_edit (log, 3);
  hl_request_log_add (log, 4, HL_SUBJECT_STEPS);
  g_assert_true (hl_request_log_answer (log, 4, HL_FRAME_EXACT).follows_edit);

  add_edit (log, 5);
  hl_request_log_forget_edits (log);
  g_assert_false (hl_request_log_answer (log, 5, HL_FRAME_EXACT).follows_edit);

  /* Neither an edit of the picture before, nor the steps that change as a new one opens. */
  add_edit (log, 6);
  hl_request_log_change_source (log);
  add_edit (log, 7);
  g_assert_false (hl_request_log_answer (log, 7, HL_FRAME_EXACT).follows_edit);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/preview-state/states", test_states);
  g_test_add_func ("/preview-state/older-answers-do-not-settle", test_older_answers_do_not_settle);
  g_test_add_func ("/preview-state/reports", test_reports);
  g_test_add_func ("/preview-state/stand-in", test_stand_in);
  g_test_add_func ("/preview-state/edits", test_edits);
  return g_test_run ();
}
