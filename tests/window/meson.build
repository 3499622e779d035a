# SPDX-License-Identifier: GPL-3.0-or-later

window_env = test_env
window_env.set('HALATION', halation.full_path())
window_env.set('HALATION_CLI', cli.full_path())

# The tests of a part share a desktop. They mostly wait, so parts side by side end much sooner.
foreach part : ['first-half', 'second-half', 'own-launch']
  test(
    part,
    python,
    args: [pytest, meson.current_source_dir(), '--part=' + part],
    env: window_env,
    depends: [halation, cli],
    protocol: 'tap',
    suite: 'window',
    timeout: 300,
    priority: 10,
  )
endforeach

# What build-aux/test runs on the plain build, in place of those parts.
test(
  'window-sample',
  python,
  args: [pytest, meson.current_source_dir(), '-m', 'plain_only or both_builds'],
  env: window_env,
  depends: [halation, cli],
  protocol: 'tap',
  suite: 'window-sample',
  timeout: 300,
)
