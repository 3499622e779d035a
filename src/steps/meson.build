# SPDX-License-Identifier: GPL-3.0-or-later

steps_sources = files(
  'course/hl-bloom.c',
  'course/hl-blur.c',
  'course/hl-channel.c',
  'course/hl-enlarge.c',
  'course/hl-flip.c',
  'course/hl-gaussian-launch.c',
  'course/hl-gaussian.c',
  'course/hl-grey.c',
  'course/hl-resize.c',
  'course/hl-rotate.c',
  'course/hl-taps.c',
  'hl-colour-row.c',
  'hl-job.c',
  'hl-param.c',
  'hl-registry.c',
  'hl-step.c',
  'hl-value.c',
  'kernel/hl-kernel.c',
  'kernel/hl-problems.c',
  'kernel/hl-sandbox-child.c',
  'kernel/hl-sandbox-link.c',
  'kernel/hl-sandbox-wire.c',
  'kernel/hl-sandbox.c',
  'kernel/hl-signature.c',
  'kernel/hl-starters.c',
  'kernel/hl-tokens.c',
  'photo/hl-glow-launch.c',
  'photo/hl-glow.c',
  'photo/hl-soft-bloom.c',
)

steps_dep = declare_dependency(
  link_with: static_library('hl-steps', steps_sources, dependencies: cl_dep),
  dependencies: cl_dep,
)
