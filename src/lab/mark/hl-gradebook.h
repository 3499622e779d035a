/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/check/hl-check.h"

typedef enum
{
  HL_STATUS_MISSING,
  HL_STATUS_WRONG,
  HL_STATUS_RIGHT,
} HlStatus;

/* One task of one student. */
typedef struct
{
  HlStatus status;
  guint causes;    /* of HlCause */
  char *file;      /* that decided it; NULL if it is missing */
  char *diagnosis; /* likewise */
} HlGrade;

/* One student. Only words are kept, no pictures. */
typedef struct
{
  char *path;
  char *name; /* in UTF-8. No other row has it, in any letter case */

  /* Until it is marked, every task is missing. */
  double marks;
  char *fault;     /* why it could not be read, or NULL */
  GStrv remarks;   /* never NULL */
  HlGrade *grades; /* one for each task */
} HlGradebookRow;

/* A row for each submission, in the order given. */
typedef struct
{
  HlAssignment *assignment;
  HlGradebookRow *rows;
  guint n_rows;
} HlGradebook;

HlGradebook *hl_gradebook_new (HlAssignment *assignment, const char *const *paths);
HlGradebook *hl_gradebook_ref (HlGradebook *self);
void hl_gradebook_unref (HlGradebook *self);

/* Fills a row in, from either @check or @fault. Threads may do so for different rows at once. */
void hl_gradebook_enter (HlGradebook *self, guint row, const HlCheck *check, const GError *fault);

typedef struct
{
  guint cause; /* one HlCause, or 0 for wrong images that none explains */
  guint n_students;
  guint example_row, example_task;
  char *tasks; /* the names of those in which it was made */
} HlCommonMistake;

/* Of HlCommonMistake, the commonest first. */
GArray *hl_gradebook_count_mistakes (const HlGradebook *self);
const char *hl_common_mistake_get_title (const HlCommonMistake *self);

/* How many submissions there are, their mean mark, and how many could not be read. */
char *hl_gradebook_summarise (const HlGradebook *self);

/* The same in any locale. */
char *hl_gradebook_to_csv (const HlGradebook *self);

/* A name is for JSON, and a title is translated. */
const char *hl_status_get_name (HlStatus status);
const char *hl_status_get_title (HlStatus status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlGradebook, hl_gradebook_unref)
