format_samples = files('basin-format-samples.c')
foreach name : [
  'items', 'lens', 'model-file', 'number', 'pat', 'save', 'sheet', 'source', 'weight-file',
  'workspace',
]
  test_programs += {name: {
    'sources': files('test-@0@.c'.format(name)) + format_samples,
    'suite': 'formats',
  }}
endforeach
