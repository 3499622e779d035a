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
  'codec/hl-bands.c',
  'codec/hl-decoding.c',
  'codec/hl-deflate.c',
  'codec/hl-encoding.c',
  'codec/hl-faults.c',
  'codec/hl-orientation.c',
  'codec/hl-profile.c',
  'formats/hl-bmp-decode.c',
  'formats/hl-bmp-encode.c',
  'formats/hl-bmp-header.c',
  'formats/hl-format.c',
  'formats/hl-gif-decode.c',
  'formats/hl-jpeg-decode.c',
  'formats/hl-jpeg-encode.c',
  'formats/hl-jpeg-errors.c',
  'formats/hl-png-decode.c',
  'formats/hl-png-encode.c',
  'formats/hl-pnm-decode.c',
  'formats/hl-pnm-encode.c',
  'formats/hl-tiff-decode.c',
  'formats/hl-tiff-encode.c',
  'formats/hl-tiff-exif.c',
  'formats/hl-tiff-pixels.c',
  'formats/hl-webp-decode.c',
  'formats/hl-webp-encode.c',
  'hl-backup.c',
  'hl-file.c',
  'hl-load.c',
  'hl-save.c',
  'metadata/hl-exif.c',
  'metadata/hl-metadata.c',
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
