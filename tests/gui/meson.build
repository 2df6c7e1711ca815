# These drive the real program; harness.py says how.
gui_tests = [
  'access',
  'classroom',
  'editor',
  'experiments',
  'files',
  'inside',
  'memory',
  'workbench',
]

sanitizable_app_dep = declare_dependency(
  sources: files('basin-plain-chooser.c', 'basin-quark-table.c'),
  include_directories: include_directories('..'),
  dependencies: app_core_dep,
)
gui_program = basin_app
if get_option('b_sanitize').contains('address')
  gui_program = executable('basin', app_main,
    dependencies: sanitizable_app_dep,
    link_depends: compiled_schema,
  )
endif

# The system's own Python, which is the one that has the accessibility bindings.
gui_python = find_program('/usr/bin/python3', 'python3')
gui_env = test_env
gui_env.set('BASIN', gui_program.full_path())
gui_env.set('GSETTINGS_SCHEMA_DIR', meson.project_build_root() / 'src' / 'app')
gui_env.set('BASIN_CLI', cli.full_path())
gui_env.set('PYTHONDONTWRITEBYTECODE', '1')
if get_option('b_sanitize') != 'none'
  gui_env.set('BASIN_PATIENCE', '270')
endif

foreach name : gui_tests
  test('gui-' + name, gui_python,
    args: files('test_@0@.py'.format(name)),
    depends: [gui_program, cli],
    env: gui_env,
    suite: 'gui',
    timeout: 900,
  )
endforeach

test('gui-mends', gui_python,
  args: [
    files('on_display.py'), '640x480',
    executable('test-mends', 'test-mends.c', dependencies: sanitizable_app_dep),
  ],
  env: gui_env,
  suite: 'gui',
)
