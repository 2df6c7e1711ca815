app_sources += files(
  'basin-panels.c',
  'basin-shortcuts.c',
  'basin-window-actions.c',
  'basin-window-experiments.c',
  'basin-window-keys.c',
  'basin-window-log.c',
  'basin-window-new.c',
  'basin-window-open.c',
  'basin-window-save.c',
  'basin-window.c',
)

subdir('classroom')
