# SPDX-License-Identifier: GPL-3.0-or-later

io_deps = [
  core_dep,
  dependency('gdk-pixbuf-2.0'),
  dependency('gio-unix-2.0'),
  dependency('libexif'),
  dependency('libjpeg'),
  dependency('libpng'),
  dependency('libtiff-4', version: '>= 4.5'),
  dependency('libwebp'),
  dependency('libwebpdemux'),
  dependency('libwebpmux'),
  dependency('libxxhash', version: '>= 0.8'),
  dependency('zlib'),
]

io_sources = files(
  'hl-backup.c',
  'hl-bands.c',
  'hl-bmp-decode.c',
  'hl-bmp-encode.c',
  'hl-bmp-header.c',
  'hl-decoding.c',
  'hl-deflate.c',
  'hl-encoding.c',
  'hl-exif.c',
  'hl-faults.c',
  'hl-file.c',
  'hl-format.c',
  'hl-gif-decode.c',
  'hl-jpeg-decode.c',
  'hl-jpeg-encode.c',
  'hl-jpeg-errors.c',
  'hl-load.c',
  'hl-metadata.c',
  'hl-orientation.c',
  'hl-png-decode.c',
  'hl-png-encode.c',
  'hl-pnm-decode.c',
  'hl-pnm-encode.c',
  'hl-profile.c',
  'hl-save.c',
  'hl-tiff-decode.c',
  'hl-tiff-encode.c',
  'hl-tiff-exif.c',
  'hl-tiff-pixels.c',
  'hl-webp-decode.c',
  'hl-webp-encode.c',
)

io_dep = declare_dependency(
  link_with: static_library(
    'hl-io',
    io_sources,
    # The loops over pixels are written to be vectorised. Asking by name makes GCC do so at -O2.
    c_args: cc.get_supported_arguments('-ftree-vectorize'),
    dependencies: io_deps,
  ),
  dependencies: io_deps,
)
