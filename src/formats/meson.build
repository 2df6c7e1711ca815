subdir('sweeps')
library_sources += files('basin-document.c')
