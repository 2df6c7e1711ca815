support_sources += files('basin-sample-network.c')
support_sources += files('basin-test-cli.c')
