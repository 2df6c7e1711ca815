test_programs += {
  'effects': {'sources': files('test-effects.c'), 'suite': 'slow'},
  'sweeps': {'sources': files('test-sweeps.c'), 'suite': 'analysis'},
}
