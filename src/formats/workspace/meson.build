library_sources += files(
  'basin-workspace-read.c',
  'basin-workspace-write.c',
)
