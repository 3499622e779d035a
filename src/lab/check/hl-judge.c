/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/check/hl-judge.h"

#include "io/hl-load.h"
#include "lab/causes/hl-advice.h"
#include "lab/causes/hl-diagnosis.h"
#include "lab/check/hl-half-size.h"
#include "lab/check/hl-threshold.h"

#include <glib/gi18n-lib.h>

/* Of the ways to halve an image, so many of the nearest are diagnosed. */
#define MAX_HEARINGS 3

/* So often may an image be held against the threshold that its diagnosis has found. */
#define MAX_REHEARINGS 6

/* An image with more pixels than the right one by this factor is not even decoded. */
#define MAX_EXCESS 16

typedef struct
{
  const HlAnswerKey *key;
  const HlAssignedTask *task;
  const GPtrArray *earlier;
  GCancellable *cancellable;
  HlVerdict *verdict;

  gboolean threshold_is_free;
  GArray *own_stages;      /* of HlOwnStage */
  GPtrArray *enlargements; /* of HlImage, which some of those are */
} Case;

/* The image, held against one history. */
typedef struct
{
  HlHistory *history;
  HlDifference difference;
  HlDiagnosis diagnosis;
} Hearing;

static void
clear_case (Case *self)
{
  g_array_unref (self->own_stages);
  g_ptr_array_unref (self->enlargements);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Case, clear_case)

static void
clear_hearing (gpointer data)
{
  Hearing *hearing = data;

  hl_history_unref (hearing->history);
  hl_difference_clear (&hearing->difference);
  hl_diagnosis_clear (&hearing->diagnosis);
}

static HlSize
get_size (const HlHistory *history)
{
  return hl_image_get_size (hl_history_get_last (history)->image);
}

/* Replaces @history with @other, unless that is NULL because it could not be modelled. */
static gboolean
replace (HlHistory **history, HlHistory *other, GError *fault, GError **error)
{
  if (fault != NULL)
    g_propagate_error (error, fault);
  if (other != NULL)
    {
      hl_history_unref (*history);
      *history = other;
    }
  return fault == NULL;
}

static gboolean
set_threshold (HlHistory **history,
               const HlHistory *template,
               double threshold,
               const HlImage *choices,
               GError **error)
{
  GError *fault = NULL;
  HlHistory *other = hl_threshold_set (template, threshold, choices, &fault);

  return replace (history, other, fault, error);
}

static gboolean
same_pixels (const HlImage *a, const HlImage *b)
{
  return hl_size_equal (hl_image_get_size (a), hl_image_get_size (b))
         && memcmp (a->pixels, b->pixels, hl_image_get_byte_count (a)) == 0;
}

/* The student's verdict on the entry @index of this task's history, or NULL. Of several, a right
 * one counts. */
static const HlVerdict *
find_own (const Case *self, guint index)
{
  const HlVerdict *found = NULL;

  for (guint i = 0; index > 0 && i < self->earlier->len; i++)
    {
      const HlVerdict *earlier = self->earlier->pdata[i];

      if (hl_verdict_is_measured (earlier) && (found == NULL || (earlier->ok && !found->ok))
          && hl_answer_key_find_stage (self->key, self->verdict->task, earlier->task) == index)
        found = earlier;
    }
  return found;
}

/* The threshold of the student's first right stage after the entry @index, or NAN. */
static double
find_later_threshold (const Case *self, const HlHistory *history, guint index)
{
  for (guint i = index + 1; i + 1 < hl_history_get_length (history); i++)
    {
      const HlVerdict *own = find_own (self, i);

      if (own != NULL && own->ok)
        return own->threshold;
    }
  return NAN;
}

/* The task's history, with the threshold that was given or that the student has chosen. */
static HlHistory *
get_history (Case *self, double threshold, GError **error)
{
  guint task = self->verdict->task;
  g_autoptr (HlHistory) history = hl_history_ref (hl_answer_key_get_history (self->key, task));
  guint index = hl_threshold_find_stage (history);
  const HlVerdict *own = find_own (self, index);
  gboolean has_choices = own != NULL && own->ok
                         && !same_pixels (own->expected, hl_history_get (history, index)->image);

  self->threshold_is_free =
      self->task->any_threshold && isnan (threshold) && (own == NULL || !own->ok);
  if (self->task->any_threshold && isnan (threshold))
    threshold = own != NULL ? own->threshold : find_later_threshold (self, history, index);
  if (!self->task->any_threshold || isnan (threshold))
    threshold = hl_threshold_get (history);
  if (index > 0 && (has_choices || threshold != hl_threshold_get (history))
      && !set_threshold (&history, hl_answer_key_get_template (self->key, task), threshold,
                         has_choices ? own->found : NULL, error))
    return NULL;
  return g_steal_pointer (&history);
}

/* A stage at half size is enlarged for an image that is not. */
static gboolean
list_own_stages (Case *self, const HlHistory *history, GError **error)
{
  HlSize size = hl_image_get_size (self->verdict->found);

  for (guint index = 1; index + 1 < hl_history_get_length (history); index++)
    {
      const HlVerdict *own = find_own (self, index);
      guint first = self->enlargements->len;

      if (own == NULL)
        continue;
      g_array_append_vals (self->own_stages,
                           &(HlOwnStage){ { own->found, own->name }, index, own->ok }, 1);
      if (hl_size_is_half_of (hl_image_get_size (own->found), size)
          && !hl_half_size_list_enlargements (own->found, size, self->enlargements, error))
        return FALSE;
      for (guint i = first; i < self->enlargements->len; i++)
        g_array_append_vals (
            self->own_stages,
            &(HlOwnStage){ { self->enlargements->pdata[i], own->name }, index, own->ok }, 1);
    }
  return TRUE;
}

/* The histories that end in a picture of the image's size or, if there is none, @history. */
static GPtrArray *
list_histories (const Case *self, HlHistory *history, GError **error)
{
  g_autoptr (GPtrArray) histories =
      g_ptr_array_new_with_free_func ((GDestroyNotify) hl_history_unref);
  HlSize size = hl_image_get_size (self->verdict->found);

  if (self->task->half_size && !hl_size_equal (size, get_size (history))
      && hl_size_is_half_of (size, get_size (history))
      && !hl_half_size_list_histories (history, size, histories, error))
    return NULL;
  if (histories->len == 0)
    g_ptr_array_add (histories, hl_history_ref (history));
  return g_steal_pointer (&histories);
}

static void
measure (const Case *self, Hearing *hearing)
{
  const HlImage *found = self->verdict->found;

  hl_difference_clear (&hearing->difference);
  if (hl_size_equal (hl_image_get_size (found), get_size (hearing->history)))
    hl_difference_init (&hearing->difference, found, hl_history_get_last (hearing->history)->image,
                        self->verdict->tolerance);
}

static gboolean
is_exact (const Hearing *hearing)
{
  return hearing->difference.positions != NULL && hearing->difference.n_differing == 0;
}

/* Holds the image against another threshold, at which it may itself settle the ties. */
static gboolean
rehear (const Case *self, Hearing *hearing, double threshold, GError **error)
{
  const HlHistory *history = hearing->history;
  gboolean is_gated = hl_threshold_find_stage (history) + 1 == hl_history_get_length (history);

  if (history == hl_answer_key_get_history (self->key, self->verdict->task))
    history = hl_answer_key_get_template (self->key, self->verdict->task);
  if (!set_threshold (&hearing->history, history, threshold, is_gated ? self->verdict->found : NULL,
                      error))
    return FALSE;
  measure (self, hearing);
  return TRUE;
}

static gboolean
open_hearing (const Case *self, Hearing *hearing, GError **error)
{
  const HlModel *step = hl_history_get_last (hearing->history)->from_previous;

  measure (self, hearing);
  if (hearing->difference.n_differing == 0 || step == NULL || step->gate.place == HL_GATE_NONE)
    return TRUE;
  return rehear (self, hearing,
                 self->threshold_is_free ? hl_threshold_estimate (step, self->verdict->found)
                                         : step->gate.threshold,
                 error);
}

/* The other tasks' images, which may have been saved under this one's name. */
static GArray *
list_lookalikes (const Case *self)
{
  const HlAssignment *assignment = hl_answer_key_get_assignment (self->key);
  GArray *images = g_array_new (FALSE, FALSE, sizeof (HlNamedImage));

  for (guint i = 0; i < hl_assignment_count_tasks (assignment); i++)
    {
      HlNamedImage other = { hl_history_get_last (hl_answer_key_get_history (self->key, i))->image,
                             hl_assignment_get_task (assignment, i)->name };

      if (i != self->verdict->task)
        g_array_append_val (images, other);
    }
  return images;
}

static void
find_causes (const Case *self, Hearing *hearing)
{
  g_autoptr (GArray) lookalikes = list_lookalikes (self);

  hl_diagnosis_clear (&hearing->diagnosis);
  hl_diagnosis_init (
      &hearing->diagnosis,
      &(HlSymptoms){
          .found = self->verdict->found,
          .history = hearing->history,
          .difference = hearing->difference.positions != NULL ? &hearing->difference : NULL,
          .tolerance = self->verdict->tolerance,
          .own_stages = self->own_stages,
          .lookalikes = lookalikes,
          .threshold_is_free = self->threshold_is_free,
          .cancellable = self->cancellable,
      });
}

/* Behind a filter, a free threshold is found from a sample of the pixels. So the image is right
 * only if it is still so when all are held against that threshold. */
static gboolean
diagnose (const Case *self, Hearing *hearing, GError **error)
{
  gboolean is_hidden =
      hl_threshold_find_stage (hearing->history) + 1 < hl_history_get_length (hearing->history);

  find_causes (self, hearing);
  for (int i = 0; i < MAX_REHEARINGS && self->threshold_is_free; i++)
    {
      double threshold = hearing->diagnosis.threshold;

      if (!(threshold >= 0 && threshold <= 255) || threshold == hl_threshold_get (hearing->history))
        break;
      if (!rehear (self, hearing, threshold, error))
        return FALSE;
      if (is_hidden && hearing->diagnosis.is_faultless && !is_exact (hearing))
        find_causes (self, hearing);
    }
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

static void
pronounce (const Case *self, Hearing *hearing)
{
  HlVerdict *verdict = self->verdict;
  const HlDiagnosis *diagnosis = &hearing->diagnosis;
  HlSize size = get_size (hearing->history);
  GString *text = g_string_new (NULL);

  verdict->ok = is_exact (hearing) || diagnosis->is_faultless;
  verdict->causes = is_exact (hearing) ? 0 : diagnosis->causes;
  if (diagnosis->is_faultless && self->own_stages->len > 0)
    verdict->causes |=
        find_own (self,
                  g_array_index (self->own_stages, HlOwnStage, self->own_stages->len - 1).index)
            ->causes
        & HL_CAUSE_BORDER;
  verdict->threshold = hl_threshold_get (hearing->history);
  hl_image_unref (verdict->expected);
  verdict->expected = hl_image_ref (hl_history_get_last (hearing->history)->image);
  verdict->difference = hearing->difference;
  hearing->difference = (HlDifference){ 0 };

  if (!hl_verdict_is_measured (verdict))
    hl_advice_add (text, _ ("It has %d × %d pixels, and should have %d × %d."),
                   verdict->found->width, verdict->found->height, size.width, size.height);
  if (verdict->ok && verdict->causes != 0)
    hl_advice_add (text, _ ("The outer pixels are treated in another way than by repeating the "
                            "edge, which is allowed."));
  else if (diagnosis->advice != NULL)
    hl_advice_add (text, "%s", diagnosis->advice);
  else if (!hl_verdict_is_measured (verdict))
    hl_advice_add (text,
                   _ ("Make it from the same input, and save it with that width and height."));
  else if (!verdict->ok)
    hl_advice_add (text, _ ("None of the usual mistakes explains it: follow the first wrong pixel "
                            "through your kernel by hand."));
  else if (verdict->difference.n_differing > 0)
    hl_advice_add (text, _ ("It differs only by choices that are yours, or by rounding that has "
                            "added up."));
  else
    hl_advice_add (text, verdict->difference.max_error == 0 ? _ ("Every pixel is exact.")
                                                            : _ ("It differs only by rounding."));
  verdict->diagnosis = g_string_free (text, FALSE);
}

static int
compare_hearings (gconstpointer a, gconstpointer b)
{
  gsize first = ((const Hearing *) a)->difference.n_differing;
  gsize second = ((const Hearing *) b)->difference.n_differing;

  return (first > second) - (first < second);
}

/* The first hearing that finds the image right decides, or else the first that finds a cause. */
static gboolean
hear (const Case *self, const GPtrArray *histories, GError **error)
{
  g_autoptr (GArray) hearings = g_array_new (FALSE, TRUE, sizeof (Hearing));
  Hearing *deciding = NULL;

  g_array_set_clear_func (hearings, clear_hearing);
  for (guint i = 0; i < histories->len; i++)
    {
      g_array_append_vals (hearings, &(Hearing){ hl_history_ref (histories->pdata[i]) }, 1);
      if (!open_hearing (self, &g_array_index (hearings, Hearing, i), error))
        return FALSE;
    }
  g_array_sort (hearings, compare_hearings);

  for (guint i = 0; i < MIN (hearings->len, MAX_HEARINGS); i++)
    {
      Hearing *hearing = &g_array_index (hearings, Hearing, i);

      if (!is_exact (hearing) && !diagnose (self, hearing, error))
        return FALSE;
      if (is_exact (hearing) || hearing->diagnosis.is_faultless)
        {
          deciding = hearing;
          break;
        }
      if (deciding == NULL || (deciding->diagnosis.causes == 0 && hearing->diagnosis.causes != 0))
        deciding = hearing;
    }
  pronounce (self, deciding);
  return TRUE;
}

/* Sets either the verdict's image or its diagnosis. */
static void
decode (HlVerdict *verdict, const HlSubmittedFile *file)
{
  HlSize wanted = hl_image_get_size (verdict->expected);
  HlSize size = file->bytes != NULL ? hl_load_measure (file->bytes) : wanted;
  g_autoptr (GError) error = NULL;
  g_autoptr (HlPicture) picture = NULL;

  if (file->bytes == NULL)
    verdict->diagnosis = g_strconcat (file->fault, ".", NULL);
  else if (hl_size_area (size) > MAX_EXCESS * hl_size_area (wanted))
    verdict->diagnosis = g_strdup_printf (_ ("It has %d × %d pixels, and should have %d × %d."),
                                          size.width, size.height, wanted.width, wanted.height);
  else if ((picture = hl_load_bytes (file->bytes, file->name, NULL, &error)) == NULL
           || (verdict->found = hl_image_convert (picture->image, HL_PIXELS_BYTES, &error)) == NULL)
    verdict->diagnosis = g_strconcat (error->message, ".", NULL);
}

static HlVerdict *
judge_at (const HlAnswerKey *key,
          const HlSubmittedFile *file,
          const GPtrArray *earlier,
          double threshold,
          GCancellable *cancellable,
          GError **error)
{
  g_autoptr (HlVerdict) verdict = hl_verdict_new (file);
  g_auto (Case) self = {
    .key = key,
    .task = hl_assignment_get_task (hl_answer_key_get_assignment (key), file->task),
    .earlier = earlier,
    .cancellable = cancellable,
    .verdict = verdict,
    .own_stages = g_array_new (FALSE, FALSE, sizeof (HlOwnStage)),
    .enlargements = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_image_unref),
  };
  g_autoptr (HlHistory) history = get_history (&self, threshold, error);
  g_autoptr (GPtrArray) histories = NULL;

  if (history == NULL)
    return NULL;

  /* Colour is rounded once more on its way through a translucent pixel. */
  verdict->tolerance =
      (HlTolerance){ self.task->tolerance + !hl_answer_key_get_source (key)->opaque, TRUE };
  verdict->expected = hl_image_ref (hl_history_get_last (history)->image);
  decode (verdict, file);
  if (verdict->found != NULL
      && (!list_own_stages (&self, history, error)
          || (histories = list_histories (&self, history, error)) == NULL
          || !hear (&self, histories, error)))
    return NULL;
  return g_steal_pointer (&verdict);
}

/* The threshold that was read off a right stage at half size, or NAN. */
static double
find_rough_threshold (const HlAnswerKey *key, guint task, const GPtrArray *earlier)
{
  const HlHistory *history = hl_answer_key_get_history (key, task);
  guint index = hl_threshold_find_stage (history);

  for (guint i = 0; index > 0 && i < earlier->len; i++)
    {
      const HlVerdict *own = earlier->pdata[i];

      if (own->ok && hl_answer_key_find_stage (key, task, own->task) == index
          && own->found->width != hl_history_get (history, index)->image->width)
        return own->threshold;
    }
  return NAN;
}

HlVerdict *
hl_judge (const HlAnswerKey *key,
          const HlSubmittedFile *file,
          const GPtrArray *earlier,
          double threshold,
          GCancellable *cancellable,
          GError **error)
{
  g_autoptr (HlVerdict) verdict = judge_at (key, file, earlier, threshold, cancellable, error);
  double rough = isnan (threshold) ? find_rough_threshold (key, file->task, earlier) : NAN;

  /* A quarter of the pixels may not tell it from its neighbours, as a full-size stage does. */
  for (int side = -1; side <= 1 && verdict != NULL && !verdict->ok && !isnan (rough); side += 2)
    {
      g_autoptr (HlVerdict) other =
          judge_at (key, file, earlier, rough + side / 2.0, cancellable, error);

      if (other == NULL || other->ok)
        return g_steal_pointer (&other);
    }
  return g_steal_pointer (&verdict);
}
