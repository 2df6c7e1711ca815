app_sources += files(
  'basin-answer-list.c',
  'basin-damage-row.c',
  'basin-experiment-trial.c',
  'basin-experiments-page.c',
  'basin-sweep-form.c',
)

ui_files += [
  'experiments/answer-list.ui',
  'experiments/damage-row.ui',
  'experiments/experiments-page.ui',
  'experiments/sweep-form.ui',
]
