support_sources += files('basin-sample-network.c')
support_sources += files('basin-test-cli.c')
support_sources += files('basin-rival-network.c')
support_sources += files('basin-test-bundled.c')
