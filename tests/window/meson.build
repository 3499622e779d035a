# SPDX-License-Identifier: GPL-3.0-or-later

window_env = test_env
window_env.set('HALATION', halation.full_path())
window_env.set('HALATION_CLI', cli.full_path())
sampled += {'window': {'env': window_env, 'depends': [halation, cli], 'timeout': 300}}

# The tests of a part share a desktop. They mostly wait, so parts side by side end much sooner.
foreach part : ['first-half', 'second-half', 'own-launch']
  test(
    part,
    python,
    args: [pytest, meson.current_source_dir(), '--part=' + part],
    protocol: 'tap',
    suite: ['window', 'slow'],
    priority: 10,
    kwargs: sampled['window'],
  )
endforeach
