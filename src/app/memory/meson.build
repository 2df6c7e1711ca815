app_sources += files(
  'basin-demo-studies.c',
  'basin-memory-pages.c',
  'basin-model-studies.c',
  'basin-study-view.c',
)

ui_files += [
  'memory/study-view.ui',
]
