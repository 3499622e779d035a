# SPDX-License-Identifier: GPL-3.0-or-later

# One pytest run for the whole folder, so that the tests share a desktop and a window.
window_env = test_env
window_env.set('HALATION', halation.full_path())
window_env.set('HALATION_CLI', cli.full_path())

test(
  'window',
  python,
  args: [pytest, meson.current_source_dir()],
  env: window_env,
  depends: [halation, cli],
  protocol: 'tap',
  suite: 'window',
  timeout: 600,
  priority: 10,
)
