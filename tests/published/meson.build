test_programs += {'rogers': {'sources': files('test-rogers.c'), 'suite': 'published'}}
foreach name : ['other-tools', 'reference']
  test_programs += {name: {
    'sources': files('test-@0@.c'.format(name)),
    'suite': 'published',
    'depends': cli,
  }}
endforeach
test_programs += {'lesion-areas': {'sources': files('test-lesion-areas.c'), 'suite': 'published'}}
