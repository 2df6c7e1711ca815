library_sources += files(
  'basin-overfitting.c',
  'basin-playground.c',
  'basin-queries.c',
  'basin-question.c',
  'basin-race.c',
  'basin-shift-study.c',
  'basin-solutions.c',
  'basin-survey.c',
  'basin-trial.c',
  'basin-tuning.c',
)
