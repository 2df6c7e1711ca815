test_programs += {'tasks': {'sources': files('test-tasks.c'), 'suite': 'analysis'}}
