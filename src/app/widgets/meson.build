app_sources += files(
  'basin-appearance.c',
  'basin-blank-rows.c',
  'basin-controls.c',
  'basin-dialogs.c',
  'basin-export.c',
  'basin-figure-view.c',
  'basin-key-field.c',
  'basin-key-pointer.c',
  'basin-panel.c',
)
