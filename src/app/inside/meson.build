app_sources += files(
  'basin-cue-pane.c',
  'basin-map-page.c',
  'basin-space-page.c',
  'basin-twin-page.c',
  'basin-unfolded-page.c',
  'basin-unit-pane.c',
  'basin-weights-page.c',
)

ui_files += [
  'inside/cue-pane.ui',
  'inside/map-page.ui',
  'inside/space-page.ui',
  'inside/twin-page.ui',
  'inside/unfolded-page.ui',
  'inside/unit-pane.ui',
  'inside/weights-page.ui',
]
