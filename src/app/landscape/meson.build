app_sources += files(
  'basin-energy-page.c',
  'basin-flow-page.c',
)

ui_files += [
  'landscape/energy-page.ui',
  'landscape/flow-page.ui',
]
