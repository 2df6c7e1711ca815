stopwatch_sources = files('basin-stopwatch.c')

careless = executable('careless',
  'basin-careless-controls.c', 'careless.c', stopwatch_sources,
  dependencies: sanitizable_app_dep,
  link_depends: compiled_schema,
)

careless_command = [
  files('../gui/on_display.py'), '2560x1440', careless, basin_app,
  meson.project_source_root() / 'data' / 'models',
  meson.project_source_root() / 'data' / 'lessons',
  files('../editing/animals.csv'),
]
test('careless', gui_python,
  args: [careless_command, '--verbose', '--seed=13', '--rounds=4', '--moves=60'],
  env: gui_env,
  suite: 'gui',
  timeout: 900,
)
