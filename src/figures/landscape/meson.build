library_sources += files(
  'basin-capacity-figure.c',
  'basin-energy-figure.c',
  'basin-links-figure.c',
  'basin-portrait-figure.c',
)
