test_programs += {'layers': {'sources': files('test-layers.c'), 'suite': 'layers'}}
