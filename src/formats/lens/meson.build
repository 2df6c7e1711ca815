library_sources += files(
  'basin-lens-binary.c',
  'basin-lens-example.c',
  'basin-lens-patterns.c',
  'basin-lens-text.c',
  'basin-lens-weights.c',
)
