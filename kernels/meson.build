# SPDX-License-Identifier: GPL-3.0-or-later

# Nothing refers to a resource by symbol, so without link_whole the linker would drop it.
kernels_dep = declare_dependency(
  link_whole: static_library(
    'hl-kernels',
    gnome.compile_resources(
      'hl-kernels',
      'kernels.gresource.xml',
      source_dir: ['.', '../src/steps'],
      c_name: 'hl_kernels',
    ),
    dependencies: dependency('gio-2.0'),
  ),
)

# The program has its own copy. These are for lecturers to start from.
if get_option('gui')
  install_subdir('lessons', install_dir: datadir / meson.project_name())
endif
