# SPDX-License-Identifier: GPL-3.0-or-later

# The parts of the window that need no display: the sources of each, and what it builds on.
app_tests = {
  'crop': [['crop/hl-crop-plan.c', 'crop/hl-framing.c'], engine_support_dep],
  'document': [['model/hl-document.c'], [lab_dep]],
  'preview-state': [['model/hl-preview-state.c'], []],
  'viewport': [['canvas/hl-viewport.c'], [engine_dep, dependency('graphene-1.0')]],
}

foreach name, part : app_tests
  sources = []
  foreach source : part[0]
    sources += meson.project_source_root() / 'src/app' / source
  endforeach
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      sources,
      dependencies: [core_dep, part[1]],
    ),
    suite: 'app',
    protocol: 'tap',
    env: test_env,
  )
endforeach

test(
  'looks',
  executable(
    'test-looks',
    'test-looks.c',
    '../../src/app/model/hl-document.c',
    '../../src/app/model/hl-watch.c',
    '../../src/app/photo/hl-folder-job.c',
    dependencies: [lab_dep, support_dep],
  ),
  suite: 'app',
  protocol: 'tap',
  env: test_env,
)
