test_programs += {'cli-figure': {'sources': files('test-figure.c'), 'suite': 'cli', 'depends': [cli]}}
test_programs += {'commands': {'sources': files('test-commands.c'), 'suite': 'cli', 'depends': cli}}
test_programs += {
  'sweep-command': {'sources': files('test-sweep-command.c'), 'suite': 'cli', 'depends': cli},
}
