library_sources += files(
  'basin-answers.c',
  'basin-readout.c',
  'basin-relation.c',
  'basin-rules.c',
  'basin-scorer.c',
  'basin-selection.c',
  'basin-task-words.c',
  'basin-vocabulary.c',
)
