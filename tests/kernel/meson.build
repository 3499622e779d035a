# SPDX-License-Identifier: GPL-3.0-or-later

test(
  'signature',
  executable('test-signature', 'test-signature.c', dependencies: steps_dep),
  suite: 'kernel',
  protocol: 'tap',
  env: test_env,
)

cuda_env = test_env
cuda_env.set('G_TEST_SRCDIR', meson.current_source_dir())

test(
  'cuda',
  executable('test-cuda', 'test-cuda.c', dependencies: steps_dep),
  suite: 'kernel',
  protocol: 'tap',
  env: cuda_env,
  timeout: 120,
)
