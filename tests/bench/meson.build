bench_dep = declare_dependency(
  link_with: static_library('bench-support', 'basin-timed-command.c', 'basin-workloads.c',
    dependencies: support_dep,
  ),
  dependencies: support_dep,
)

benchmark('training', executable('bench-training', 'bench-training.c', dependencies: bench_dep),
  args: ['--cli', cli, '--peer', get_option('peer')],
  timeout: 0,
)
benchmark('scaling', executable('bench-scaling', 'bench-scaling.c', dependencies: bench_dep),
  args: [cli],
  timeout: 0,
)
benchmark('figures', executable('bench-figures', 'bench-figures.c', dependencies: support_dep))
benchmark('cleanup', executable('bench-cleanup', 'bench-cleanup.c', dependencies: basin_dep))

bench_window = executable('bench-window', 'bench-window.c', dependencies: [bench_dep, app_dep])
foreach size : ['1280x720', '1920x1080']
  benchmark('window-' + size, gui_python,
    args: [files('../gui/on_display.py'), size, bench_window, basin_app, cli],
    env: {'PYTHONDONTWRITEBYTECODE': '1'},
    timeout: 0,
  )
endforeach

benchmark('commands', executable('bench-commands', 'bench-commands.c', dependencies: bench_dep),
  args: [cli],
  timeout: 0,
)
bench_views = executable('bench-views', 'bench-views.c', stopwatch_sources,
  dependencies: [bench_dep, app_dep],
)
benchmark('views', gui_python,
  args: [files('../gui/on_display.py'), '1920x1080', bench_views, basin_app],
  env: {'PYTHONDONTWRITEBYTECODE': '1'},
  timeout: 0,
)
