library_sources += files(
  'basin-columns.c',
  'basin-items-write.c',
  'basin-items.c',
  'basin-lens-binary.c',
  'basin-lens-example.c',
  'basin-lens-text.c',
  'basin-lens.c',
  'basin-pat.c',
  'basin-pattern-builder.c',
  'basin-pattern-file.c',
  'basin-tags.c',
)
