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
test_programs += {'released-files': {
  'sources': files('test-released-files.c') + format_samples,
  'suite': 'formats',
  'depends': cli,
  'each_kernel_set': true,
}}
