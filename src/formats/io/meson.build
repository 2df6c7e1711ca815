library_sources += files(
  'basin-csv.c',
  'basin-file-type.c',
  'basin-number.c',
  'basin-save.c',
  'basin-sheet-asides.c',
  'basin-sheet.c',
  'basin-source.c',
  'basin-text.c',
  'basin-zip.c',
)
