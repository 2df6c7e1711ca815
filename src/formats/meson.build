subdir('sweeps')
