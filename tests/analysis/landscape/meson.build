test_programs += {'landscape': {'sources': files('test-landscape.c'), 'suite': 'analysis'}}
