# SPDX-License-Identifier: GPL-3.0-or-later

io_deps = [
  core_dep,
  dependency('gdk-pixbuf-2.0'),
  dependency('gexiv2', version: '>= 0.14'),
  dependency('gio-unix-2.0'),
  dependency('libarchive'),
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
  'codec/hl-boxes.c',
  'codec/hl-icc-profiles.c',
  'codec/hl-colours.c',
  'codec/hl-decoding.c',
  'codec/hl-deflate.c',
  'codec/hl-depth.c',
  'codec/hl-encoding.c',
  'codec/hl-faults.c',
  'codec/hl-light.c',
  'codec/hl-orientation.c',
  'codec/hl-rows.c',
  'formats/bmp/hl-bmp-decode.c',
  'formats/bmp/hl-bmp-header.c',
  'formats/bmp/hl-bmp.c',
  'formats/heif/hl-heif-associations.c',
  'formats/heif/hl-heif-survey.c',
  'formats/hl-desktop.c',
  'formats/hl-format.c',
  'formats/hl-gif.c',
  'formats/jpeg/hl-jpeg-decode.c',
  'formats/jpeg/hl-jpeg-encode.c',
  'formats/jpeg/hl-jpeg-markers.c',
  'formats/jpeg/hl-jpeg.c',
  'formats/png/hl-png-chunks.c',
  'formats/png/hl-png-decode.c',
  'formats/png/hl-png-encode.c',
  'formats/png/hl-png.c',
  'formats/hl-pnm.c',
  'formats/tiff/hl-tiff-decode.c',
  'formats/tiff/hl-tiff-encode.c',
  'formats/tiff/hl-tiff-metadata.c',
  'formats/tiff/hl-tiff-pixels.c',
  'formats/tiff/hl-tiff-samples.c',
  'formats/tiff/hl-tiff.c',
  'formats/hl-webp.c',
  'hl-backup.c',
  'hl-file.c',
  'hl-load.c',
  'hl-save.c',
  'hl-zip.c',
  'metadata/hl-carry.c',
  'metadata/hl-exif.c',
  'metadata/hl-maker-note.c',
  'metadata/hl-memory-file.c',
  'metadata/hl-metadata.c',
  'metadata/hl-photoshop.c',
  'metadata/hl-previews.c',
  'metadata/hl-tags.c',
  'metadata/hl-xmp.c',
)

optional_descriptors = files(
  'formats/exr/hl-exr.c',
  'formats/heif/hl-heif.c',
  'formats/jxl/hl-jxl.c',
)
io_sources += optional_descriptors

# For each optional format: its libraries, their oldest version, and the files that call them.
optional_formats = {
  'avif': [
    ['libavif'],
    '0.11',
    files('formats/heif/hl-avif-decode.c', 'formats/heif/hl-avif-encode.c'),
  ],
  'exr': [
    ['OpenEXR'],
    '3.1.5',
    files(
      'formats/exr/hl-exr-decode.c',
      'formats/exr/hl-exr-emission.c',
      'formats/exr/hl-exr-encode.c',
      'formats/exr/hl-exr-pixels.c',
    ),
  ],
  'heic': [['libheif'], '1.15', files('formats/heif/hl-heic-decode.c')],
  'jxl': [
    ['libjxl', 'libjxl_threads'],
    '0.7',
    files(
      'formats/jxl/hl-jxl-decode.c',
      'formats/jxl/hl-jxl-encode.c',
      'formats/jxl/hl-jxl-survey.c',
    ),
  ],
}
io_args = []
foreach name, format : optional_formats
  found = true
  foreach library : format[0]
    io_deps += dependency(
      library,
      version: '>= ' + format[1],
      required: get_option(name),
      include_type: 'system',
    )
    found = found and io_deps[-1].found()
  endforeach
  if found
    io_sources += format[2]
    io_args += '-DHL_HAVE_' + name.to_upper()
  endif
  summary(name, found, section: 'Optional formats', bool_yn: true)
endforeach

io_dep = declare_dependency(
  link_with: static_library(
    'hl-io',
    io_sources,
    # The loops over pixels are written to be vectorised. Asking by name makes GCC do so at -O2.
    c_args: io_args + cc.get_supported_arguments('-ftree-vectorize'),
    c_pch: precompiled_gio,
    dependencies: io_deps,
  ),
  dependencies: io_deps,
)
