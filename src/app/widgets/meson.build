app_sources += files(
  'basin-appearance.c',
  'basin-blank-rows.c',
  'basin-choices.c',
  'basin-controls.c',
  'basin-dialogs.c',
  'basin-export.c',
  'basin-figure-view.c',
  'basin-key-field.c',
  'basin-key-pointer.c',
  'basin-mends.c',
  'basin-panel.c',
)
