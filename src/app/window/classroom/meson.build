app_sources += files(
  'basin-director.c',
  'basin-frames.c',
  'basin-gallery.c',
  'basin-hand-in-export.c',
  'basin-hand-in-figure.c',
  'basin-hand-in-pane.c',
  'basin-lesson-bar.c',
  'basin-page-settings.c',
  'basin-scene-recorder.c',
  'basin-window-classroom.c',
)

ui_files += [
  'classroom/exhibit.ui',
  'classroom/gallery.ui',
  'classroom/hand-in-pane.ui',
  'classroom/lesson-bar.ui',
]
