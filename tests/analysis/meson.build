subdir('tasks')
subdir('sweeps')
subdir('dynamics')
