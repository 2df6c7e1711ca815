test('documented-commands', gui_python,
  args: files('test_commands.py'),
  depends: cli,
  env: gui_env,
  suite: ['docs', 'slow'],
  timeout: 1800,
)
