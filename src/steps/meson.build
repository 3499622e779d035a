# SPDX-License-Identifier: GPL-3.0-or-later

steps_sources = files(
  'hl-bloom.c',
  'hl-blur.c',
  'hl-channel.c',
  'hl-colour-row.c',
  'hl-enlarge.c',
  'hl-flip.c',
  'hl-gaussian-launch.c',
  'hl-gaussian.c',
  'hl-glow-launch.c',
  'hl-glow.c',
  'hl-grey.c',
  'hl-job.c',
  'hl-param.c',
  'hl-registry.c',
  'hl-resize.c',
  'hl-rotate.c',
  'hl-soft-bloom.c',
  'hl-step.c',
  'hl-taps.c',
  'kernel/hl-kernel.c',
  'kernel/hl-problems.c',
  'kernel/hl-sandbox-child.c',
  'kernel/hl-sandbox-link.c',
  'kernel/hl-sandbox-wire.c',
  'kernel/hl-sandbox.c',
  'kernel/hl-signature.c',
  'kernel/hl-starters.c',
  'kernel/hl-tokens.c',
)

steps_dep = declare_dependency(
  link_with: static_library('hl-steps', steps_sources, dependencies: cl_dep),
  dependencies: cl_dep,
)
