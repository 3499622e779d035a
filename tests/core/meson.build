# SPDX-License-Identifier: GPL-3.0-or-later

test(
  'core',
  executable('test-core', 'test-core.c', dependencies: support_dep),
  suite: 'core',
  protocol: 'tap',
  env: test_env,
)
