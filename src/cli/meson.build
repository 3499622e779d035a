# SPDX-License-Identifier: GPL-3.0-or-later

cli = executable(
  'halation-cli',
  'hl-apply.c',
  'hl-assignment-options.c',
  'hl-batch.c',
  'hl-bench.c',
  'hl-check-images.c',
  'hl-cli.c',
  'hl-compare.c',
  'hl-examine.c',
  'hl-json.c',
  'hl-list-devices.c',
  'hl-list-steps.c',
  'hl-main.c',
  'hl-mark-class.c',
  'hl-meter.c',
  'hl-time-sweep.c',
  'hl-write-coursework.c',
  'hl-write-host-code.c',
  dependencies: [engine_dep, io_dep, lab_dep, dependency('json-glib-1.0')],
  install: true,
)
