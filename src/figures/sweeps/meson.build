library_sources += files('basin-sweep-figure.c')
