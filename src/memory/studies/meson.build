library_sources += files(
  'basin-overfitting.c',
  'basin-playground.c',
  'basin-race.c',
  'basin-solutions.c',
  'basin-trial.c',
)
