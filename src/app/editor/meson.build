app_sources += files(
  'basin-cell-grid-edits.c',
  'basin-cell-grid-input.c',
  'basin-cell-grid.c',
  'basin-cell-layout.c',
  'basin-edit-page.c',
  'basin-form.c',
  'basin-import-dialog.c',
  'basin-inspector.c',
  'basin-pattern-editor.c',
  'basin-period-editor.c',
  'basin-structure-editor.c',
  'basin-weight-editor.c',
)

ui_files += [
  'editor/import.ui',
  'editor/inspector.ui',
  'editor/page.ui',
  'editor/patterns.ui',
  'editor/periods.ui',
  'editor/structure.ui',
  'editor/weights.ui',
]
