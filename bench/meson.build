# SPDX-License-Identifier: GPL-3.0-or-later

bench_dep = declare_dependency(
  link_with: static_library('hl-bench', 'bench-support.c', dependencies: [engine_dep, io_dep]),
  include_directories: include_directories('.'),
  dependencies: [engine_dep, io_dep],
)

executable('bench-copy', 'bench-copy.c', dependencies: bench_dep)
executable('bench-edit', 'bench-edit.c', dependencies: bench_dep)
executable('bench-view', 'bench-view.c', dependencies: bench_dep)

# A peer is built where its development files are installed.
foreach name, package : {'vips': 'vips', 'gegl': 'gegl-0.4'}
  library = dependency(package, required: false, include_type: 'system')
  if library.found()
    executable(
      'peer-' + name,
      'peers/peer-@0@.c'.format(name),
      dependencies: [bench_dep, library],
    )
  endif
endforeach
