# SPDX-License-Identifier: GPL-3.0-or-later

lab_deps = [
  engine_dep,
  io_dep,
  dependency('cairo-pdf'),
  dependency('cairo-svg'),
  dependency('pangocairo', version: '>= 1.50'),
]

lab_dep = declare_dependency(
  link_with: static_library(
    'hl-lab',
    'hl-advice.c',
    'hl-assignment.c',
    'hl-attempt.c',
    'hl-cause.c',
    'hl-chart-file.c',
    'hl-chart.c',
    'hl-check.c',
    'hl-coursework.c',
    'hl-evidence.c',
    'hl-fit.c',
    'hl-judge.c',
    'hl-mistakes.c',
    'hl-race.c',
    'hl-results.c',
    'hl-search.c',
    'hl-stencil.c',
    'hl-verdict.c',
    dependencies: lab_deps,
  ),
  dependencies: lab_deps,
)
