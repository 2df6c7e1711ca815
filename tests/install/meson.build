test('installed-files', gui_python,
  args: [
    files('test_installed.py'), meson.project_build_root(), get_option('prefix'),
    meson.project_version(),
  ],
  depends: [basin_app, cli, desktop_files, manual_pages, translations[0]],
  env: gui_env,
  suite: 'install',
  timeout: 300,
)
