subdir('tasks')
subdir('sweeps')
subdir('dynamics')
subdir('landscape')
