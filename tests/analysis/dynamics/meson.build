foreach name : ['basins', 'cue', 'space', 'update']
  test_programs += {name: {'sources': files('test-@0@.c'.format(name)), 'suite': 'analysis'}}
endforeach
