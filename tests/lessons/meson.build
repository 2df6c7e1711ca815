foreach name : ['attractor-lessons', 'memory-lessons', 'patient-lessons']
  test_programs += {name: {
    'sources': files('test-@0@.c'.format(name), 'basin-walk.c'),
    'suite': 'slow',
    'each_kernel_set': true,
  }}
endforeach
test_programs += {'lesson-files': {'sources': files('test-lesson-files.c'), 'suite': 'formats'}}
