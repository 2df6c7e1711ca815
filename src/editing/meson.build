library_sources += files(
  'basin-advice.c',
  'basin-carry-weights.c',
  'basin-carry.c',
  'basin-cells.c',
  'basin-edit.c',
  'basin-import.c',
  'basin-memory-proposal.c',
  'basin-pattern-cells.c',
  'basin-pattern-edit.c',
  'basin-sheet-cells.c',
  'basin-template.c',
  'basin-weight-cells.c',
)
