data_dir = get_option('datadir')

settings_schema = files(app_id + '.gschema.xml')
install_data(settings_schema, install_dir: data_dir / 'glib-2.0' / 'schemas')
install_data(app_id + '.svg', install_dir: data_dir / 'icons' / 'hicolor' / 'scalable' / 'apps')

po_dir = meson.project_source_root() / 'po'
i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: data_dir / 'applications',
)
i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: data_dir / 'metainfo',
)
install_data(app_id + '.mime.xml',
  rename: app_id + '.xml',
  install_dir: data_dir / 'mime' / 'packages',
)

gnome.post_install(
  glib_compile_schemas: true,
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
