library_sources += files(
  'basin-course-figure.c',
  'basin-map-figure.c',
  'basin-nearest-figure.c',
  'basin-similarity-figure.c',
  'basin-space-scene.c',
  'basin-trajectory-figure.c',
  'basin-twin-figure.c',
  'basin-unfolded-figure.c',
  'basin-update-figure.c',
  'basin-weights-figure.c',
  'basin-zoom.c',
)
