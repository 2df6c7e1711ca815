foreach name : ['cells', 'edit', 'template']
  test_programs += {name: {'sources': files('test-@0@.c'.format(name)), 'suite': 'editing'}}
endforeach
