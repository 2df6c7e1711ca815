library_sources += files(
  'basin-lens-weights.c',
  'basin-mat-frame.c',
  'basin-mat.c',
  'basin-weight-block.c',
  'basin-weight-file.c',
  'basin-wt.c',
)
