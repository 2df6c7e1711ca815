support_sources += files('basin-sample-network.c')
