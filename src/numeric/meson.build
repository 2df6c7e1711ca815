library_sources += files('basin-linalg.c')
