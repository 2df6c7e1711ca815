data_dir = get_option('datadir')

settings_schema = files(app_id + '.gschema.xml')
install_data(settings_schema, install_dir: data_dir / 'glib-2.0' / 'schemas')
install_data(app_id + '.svg', install_dir: data_dir / 'icons' / 'hicolor' / 'scalable' / 'apps')

po_dir = meson.project_source_root() / 'po'
desktop_files = [
  i18n.merge_file(
    input: app_id + '.desktop.in',
    output: app_id + '.desktop',
    type: 'desktop',
    po_dir: po_dir,
    install: true,
    install_dir: data_dir / 'applications',
  ),
  i18n.merge_file(
    input: app_id + '.metainfo.xml.in',
    output: app_id + '.metainfo.xml',
    po_dir: po_dir,
    install: true,
    install_dir: data_dir / 'metainfo',
  ),
]

# Its package also has the rules by which gettext translates the file.
has_mime_database = find_program('update-mime-database', required: false).found()
if has_mime_database
  desktop_files += i18n.merge_file(
    input: app_id + '.mime.xml.in',
    output: app_id + '.xml',
    po_dir: po_dir,
    install: true,
    install_dir: data_dir / 'mime' / 'packages',
  )
endif

gnome.post_install(
  glib_compile_schemas: true,
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: has_mime_database,
)
