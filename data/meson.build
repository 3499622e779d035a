# SPDX-License-Identifier: GPL-3.0-or-later

datadir = get_option('prefix') / get_option('datadir')

install_man('man/halation-cli.1')
install_data('classic.assignment', install_dir: datadir / meson.project_name())
install_data(
  'halation-cli.bash',
  rename: 'halation-cli',
  install_dir: datadir / 'bash-completion/completions',
)

if not get_option('gui')
  subdir_done()
endif

install_man('man/halation.1')
install_subdir('icons', install_dir: datadir)

# AppStream takes screenshots by web address only, so without a website they are commented out.
website = get_option('website')
substitutions = {
  'bindir': get_option('prefix') / get_option('bindir'),
  'version': meson.project_version(),
  'website': website,
  'web_begin': website == '' ? '<!--' : '',
  'web_end': website == '' ? '-->' : '',
}

foreach file : [['desktop', 'desktop', 'applications'], ['metainfo.xml', 'xml', 'metainfo']]
  name = app_id + '.' + file[0]
  input = configure_file(input: name + '.in.in', output: name + '.in', configuration: substitutions)
  i18n.merge_file(
    input: input,
    output: name,
    type: file[1],
    po_dir: '../po',
    install: true,
    install_dir: datadir / file[2],
  )
endforeach

schema = files(app_id + '.gschema.xml')
install_data(schema, install_dir: datadir / 'glib-2.0/schemas')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
)
