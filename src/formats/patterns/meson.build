library_sources += files(
  'basin-columns.c',
  'basin-items-write.c',
  'basin-items.c',
  'basin-pat.c',
  'basin-pattern-builder.c',
  'basin-pattern-file.c',
  'basin-tags.c',
)
