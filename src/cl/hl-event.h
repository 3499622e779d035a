/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* The life of one command, from its profiling event. */
typedef struct
{
  double host_ms;                /* hl_now_ms() as it was enqueued; 0 if it never was */
  double queued, started, ended; /* in ms, by the device's own clock */
} HlEventTimes;
