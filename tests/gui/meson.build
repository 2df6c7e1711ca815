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

# The system's own Python, which is the one that has the accessibility bindings.
gui_python = find_program('/usr/bin/python3', 'python3')
gui_env = test_env
gui_env.set('BASIN', basin_app.full_path())
gui_env.set('BASIN_CLI', cli.full_path())
gui_env.set('PYTHONDONTWRITEBYTECODE', '1')

foreach name : gui_tests
  test('gui-' + name, gui_python,
    args: files('test_@0@.py'.format(name)),
    depends: [basin_app, cli],
    env: gui_env,
    suite: 'gui',
    timeout: 900,
  )
endforeach
