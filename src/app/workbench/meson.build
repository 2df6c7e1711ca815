app_sources += files(
  'basin-lesion-card.c',
  'basin-lesion-pane.c',
  'basin-lesion-places.c',
  'basin-network-page.c',
  'basin-pattern-list.c',
  'basin-pattern-search.c',
  'basin-training-pane.c',
  'basin-transport.c',
)

ui_files += [
  'workbench/lesion-card.ui',
  'workbench/lesion-pane.ui',
  'workbench/network-page.ui',
  'workbench/pattern-list.ui',
  'workbench/training-pane.ui',
  'workbench/transport.ui',
]
