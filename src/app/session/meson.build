app_sources += files(
  'basin-experiment.c',
  'basin-history.c',
  'basin-moment.c',
  'basin-recovery.c',
  'basin-session-picture.c',
  'basin-session-results.c',
  'basin-session-training.c',
  'basin-session-viewpoint.c',
  'basin-session.c',
  'basin-training-job.c',
  'basin-worker.c',
)
