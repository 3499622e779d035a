# SPDX-License-Identifier: GPL-3.0-or-later

# The script builds the fuzzers with clang. This compiles their entry points with everything else,
# so that the linters see them and a change to an interface shows at once.
static_library(
  'hl-fuzz-targets',
  'fuzz-cube.c',
  'fuzz-image.c',
  'fuzz-kernel.c',
  'fuzz-observer.c',
  'fuzz-recipe.c',
  dependencies: [lab_dep, support_dep],
)

test(
  'fuzz',
  python,
  args: [files('run'), meson.project_build_root()],
  suite: 'fuzz',
  protocol: 'tap',
  env: test_env,
  timeout: 120,
)
