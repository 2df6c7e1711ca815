library_sources += files(
  'basin-lesson-file.c',
  'basin-lesson-plan.c',
  'basin-notebook.c',
  'basin-scene.c',
  'basin-stage.c',
)
