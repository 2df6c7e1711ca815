library_sources += files(
  'basin-damage.c',
  'basin-error.c',
  'basin-lesion-text.c',
  'basin-lesion.c',
  'basin-model.c',
  'basin-pattern-set.c',
  'basin-pattern.c',
  'basin-run.c',
  'basin-task.c',
  'basin-trace.c',
  'basin-trainer.c',
  'basin-weights.c',
)
