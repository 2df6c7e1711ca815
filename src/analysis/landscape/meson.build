library_sources += files(
  'basin-capacity.c',
  'basin-coupling.c',
  'basin-hebb.c',
  'basin-portrait.c',
)
