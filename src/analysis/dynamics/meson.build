library_sources += files(
  'basin-attractors.c',
  'basin-components.c',
  'basin-course.c',
  'basin-cue.c',
  'basin-map.c',
  'basin-plane.c',
  'basin-similarity.c',
  'basin-space.c',
  'basin-update.c',
)
