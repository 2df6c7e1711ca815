app_sources += files(
  'basin-history.c',
  'basin-session-results.c',
  'basin-session-training.c',
  'basin-session-viewpoint.c',
  'basin-session.c',
  'basin-training-job.c',
  'basin-worker.c',
)
