library_sources += files(
  'basin-observation.c',
  'basin-patient.c',
  'basin-plan.c',
  'basin-summary.c',
  'basin-sweep-run.c',
  'basin-sweep-words.c',
  'basin-sweep.c',
)
