library_sources += files(
  'basin-contest.c',
  'basin-overfitting.c',
  'basin-playground.c',
  'basin-queries.c',
  'basin-question.c',
  'basin-race.c',
  'basin-shift-study.c',
  'basin-solutions.c',
  'basin-survey.c',
  'basin-tuning.c',
)
