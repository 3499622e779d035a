/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Whatever a kernel's body is, the observer refuses it or runs it to an end, within its memory. */

#include "examine/test-plan.h"
#include "fuzz-target.h"

#define BUDGET 2000000

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *body = g_strndup (size > 0 ? (const char *) data : "", size);
  g_autoptr (HlObserver) observer = NULL;
  g_autoptr (HlObservation) observation = NULL;

  /* A listing has been preprocessed, and an invented path must not lead anywhere. */
  if (strchr (body, '#') != NULL || strstr (body, "%:") != NULL
      || (observer = test_observer_new (body, NULL)) == NULL)
    return 0;
  observation = hl_observer_run (observer, BUDGET, NULL, NULL);
  for (guint i = 0; i < observation->findings->len; i++)
    g_assert_nonnull (((const HlFinding *) observation->findings->pdata[i])->message);
  return 0;
}
