adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
rsvg_dep = dependency('librsvg-2.0', version: '>= 2.52', include_type: 'system')

app_sources = files('basin-application.c')

# Relative to ui/.
ui_files = [
  'style.css',
  'window.ui',
]

# The subfolders add to both lists.
subdir('session')
subdir('widgets')
subdir('workbench')
subdir('landscape')
subdir('editor')
subdir('inside')
subdir('memory')
subdir('experiments')
subdir('window')

ui_entries = ''
foreach file : ui_files
  ui_entries += '<file>@0@</file>'.format(file)
endforeach
ui_resources = gnome.compile_resources('basin-ui-resources',
  configure_file(
    input: meson.project_source_root() / 'ui' / 'ui.gresource.xml.in',
    output: 'ui.gresource.xml',
    configuration: {'FILES': ui_entries, 'APP_ID': app_id},
  ),
  source_dir: ['../../ui', '../../data/desktop'],
  c_name: 'basin_ui',
)

# Beside the program, so that it runs without being installed.
compiled_schema = custom_target(
  input: settings_schema,
  output: 'gschemas.compiled',
  command: [
    find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@',
    meson.project_source_root() / 'data' / 'desktop',
  ],
  build_by_default: true,
)

# All but the file chooser, which tests may replace.
app_core_dep = declare_dependency(
  link_whole: static_library('basin-app', app_sources, ui_resources,
    dependencies: [basin_dep, adwaita_dep, rsvg_dep],
  ),
  dependencies: [basin_dep, adwaita_dep, rsvg_dep],
)
app_dep = declare_dependency(sources: files('widgets/basin-file-chooser.c'), dependencies: app_core_dep)
app_main = files('main.c')
basin_app = executable('basin', app_main,
  dependencies: app_dep,
  link_depends: compiled_schema,
  install: true,
  win_subsystem: 'windows',
)
