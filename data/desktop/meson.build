data_dir = get_option('datadir')

settings_schema = files(app_id + '.gschema.xml')
install_data(settings_schema, install_dir: data_dir / 'glib-2.0' / 'schemas')
install_data(app_id + '.svg', install_dir: data_dir / 'icons' / 'hicolor' / 'scalable' / 'apps')

gnome.post_install(glib_compile_schemas: true)
