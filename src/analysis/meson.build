subdir('tasks')
subdir('sweeps')
subdir('dynamics')
library_sources += files('basin-table.c')
