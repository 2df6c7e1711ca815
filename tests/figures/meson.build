foreach name : ['figure-walk', 'figures', 'network-layout', 'toolkit']
  test_programs += {name: {'sources': files('test-@0@.c'.format(name)), 'suite': 'figures'}}
endforeach
