library_sources += files(
  'basin-patient.c',
  'basin-plan.c',
  'basin-summary.c',
  'basin-sweep-run.c',
  'basin-sweep-words.c',
  'basin-sweep.c',
)
