subdir('io')
subdir('model')
subdir('patterns')
subdir('weights')
subdir('workspace')
subdir('sweeps')
subdir('lessons')
library_sources += model_resources
library_sources += files(
  'basin-bundled.c',
  'basin-document.c',
  'basin-locale.c',
  'basin-log.c',
  'basin-project.c',
  'basin-training-record.c',
  'basin-weight-set.c',
)
