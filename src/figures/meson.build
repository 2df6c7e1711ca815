subdir('sweeps')
subdir('memory')
