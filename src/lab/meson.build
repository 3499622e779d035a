# SPDX-License-Identifier: GPL-3.0-or-later

lab_deps = [
  engine_dep,
  io_dep,
  dependency('cairo-pdf'),
  dependency('cairo-svg'),
  dependency('pangocairo', version: '>= 1.50'),
]

lab_sources = files(
  'check/hl-advice.c',
  'check/hl-attempt.c',
  'check/hl-cause.c',
  'check/hl-check.c',
  'check/hl-evidence.c',
  'check/hl-fit.c',
  'check/hl-judge.c',
  'check/hl-mistakes.c',
  'check/hl-search.c',
  'check/hl-stencil.c',
  'check/hl-verdict.c',
  'hl-assignment.c',
  'hl-coursework.c',
  'profile/hl-benchmark-results.c',
  'profile/hl-benchmark.c',
  'profile/hl-chart-file.c',
  'profile/hl-chart.c',
  'profile/hl-line-chart.c',
  'profile/hl-plot.c',
  'profile/hl-sweep-chart.c',
  'profile/hl-sweep-request.c',
  'profile/hl-sweep-results.c',
  'profile/hl-sweep.c',
)

lab_dep = declare_dependency(
  link_with: static_library(
    'hl-lab',
    lab_sources,
    dependencies: lab_deps,
  ),
  dependencies: lab_deps,
)
