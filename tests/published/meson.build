test_programs += {'rogers': {'sources': files('test-rogers.c'), 'suite': 'published'}}
