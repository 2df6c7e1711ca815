library_sources += files(
  'basin-key.c',
  'basin-memory-keys.c',
  'basin-model-file.c',
  'basin-model-keys.c',
  'basin-section.c',
  'basin-task-keys.c',
)
