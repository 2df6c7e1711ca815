cli = executable('basin-cli',
  files(
    'basin-command-models.c',
    'basin-command-settle.c',
    'basin-command-test.c',
    'basin-command-train.c',
    'basin-console.c',
    'basin-options.c',
    'basin-setup.c',
    'main.c',
  ),
  dependencies: basin_dep,
  install: true,
)
