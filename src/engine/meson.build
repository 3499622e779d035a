# SPDX-License-Identifier: GPL-3.0-or-later

engine_dep = declare_dependency(
  link_with: static_library(
    'hl-engine',
    'hl-before.c',
    'hl-cache.c',
    'hl-dispatch.c',
    'hl-frame.c',
    'hl-evaluator.c',
    'hl-measure.c',
  'hl-outbox.c',
    'hl-pipeline.c',
    'hl-recipe-read.c',
    'hl-recipe-write.c',
    'hl-recipe.c',
    'hl-server.c',
    'hl-session.c',
    'hl-speed-up.c',
    'hl-stage-list.c',
    'hl-target.c',
    'hl-view.c',
    'hl-worker.c',
    dependencies: steps_dep,
  ),
  dependencies: steps_dep,
)
