test_programs += {'cli-figure': {'sources': files('test-figure.c'), 'suite': 'cli', 'depends': [cli]}}
