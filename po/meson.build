translations = i18n.gettext('basin', preset: 'glib')
