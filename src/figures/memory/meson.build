library_sources += files(
  'basin-playground-figure.c',
  'basin-raster-figure.c',
  'basin-shift-figure.c',
  'basin-solutions-figure.c',
  'basin-study-figures.c',
)
