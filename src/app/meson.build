# SPDX-License-Identifier: GPL-3.0-or-later

app_sources = files(
  'hl-about.c',
  'hl-activity.c',
  'hl-application.c',
  'hl-canvas-guides.c',
  'hl-canvas-input.c',
  'hl-canvas.c',
  'hl-captions.c',
  'hl-check-panel.c',
  'hl-checker.c',
  'hl-contest.c',
  'hl-coursework-dialog.c',
  'hl-document.c',
  'hl-figure.c',
  'hl-param-row.c',
  'hl-preview.c',
  'hl-profile-page.c',
  'hl-race-menu.c',
  'hl-scoreboard.c',
  'hl-settings.c',
  'hl-sidebar.c',
  'hl-sparkline.c',
  'hl-step-card.c',
  'hl-timing-bar.c',
  'hl-timings.c',
  'hl-verdict-row.c',
  'hl-window-actions.c',
  'hl-window-choose.c',
  'hl-window-export.c',
  'hl-window-messages.c',
  'hl-window-open.c',
  'hl-window-recipe.c',
  'hl-window-save.c',
  'hl-window.c',
  'main.c',
)

app_deps = [
  engine_dep,
  io_dep,
  lab_dep,
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
]

app_resources = gnome.compile_resources(
  'hl-app-resources',
  meson.project_source_root() / 'ui/halation.gresource.xml',
  source_dir: ['../../ui', '../../data'],
  c_name: 'hl_app',
)

# Beside the program, where it looks first, so that it runs without being installed.
custom_target(
  output: 'gschemas.compiled',
  command: [
    find_program('glib-compile-schemas'),
    '--strict',
    '--targetdir=@OUTDIR@',
    meson.project_source_root() / 'data',
  ],
  depend_files: schema,
  build_by_default: true,
)

halation = executable(
  'halation',
  app_sources,
  app_resources,
  c_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
    '-DHL_SCHEMADIR="@0@"'.format(datadir / 'glib-2.0/schemas'),
  ],
  dependencies: app_deps,
  install: true,
)
