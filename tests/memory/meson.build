foreach name, suite : {
  'memory-accuracy': 'slow',
  'memory-commands': 'memory',
  'memory-kinds': 'memory',
  'memory-maths': 'memory',
  'memory-solvers': 'memory',
  'memory-studies': 'slow',
}
  test_programs += {
    name: {'sources': files('test-@0@.c'.format(name)), 'suite': suite, 'depends': [cli]},
  }
endforeach
