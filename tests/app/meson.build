# The parts of the window that need no display.
foreach name : ['session', 'worker']
  test_programs += {name: {
    'sources': files('test-@0@.c'.format(name)),
    'suite': 'app',
    'dependencies': app_dep,
  }}
endforeach
