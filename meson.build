project('basin', 'c',
  version: '0.2.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'org.basin_workbench.Basin'

add_project_arguments(
  '-DBASIN_APP_ID="@0@"'.format(app_id),
  '-DBASIN_VERSION="@0@"'.format(meson.project_version()),
  '-DBASIN_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  '-DGETTEXT_PACKAGE="basin"',
  '-DG_LOG_DOMAIN="Basin"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-Wformat=2', '-Wmissing-prototypes', '-Wpointer-arith', '-Wshadow', '-Wstrict-prototypes',
    '-Wundef', '-Wvla', '-Wwrite-strings',
    # Callbacks have fixed signatures, and tables leave their trailing members zero.
    '-Wno-unused-parameter', '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

glib_dep = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
math_dep = cc.find_library('m', required: false)
library_deps = [
  glib_dep,
  math_dep,
  dependency('gio-2.0', include_type: 'system'),
  dependency('pangocairo', include_type: 'system'),
  dependency('matio', include_type: 'system'),
  dependency('libarchive', include_type: 'system'),
  dependency('lapacke', include_type: 'system'),
  dependency('openblas', include_type: 'system'),
  dependency('gsl', include_type: 'system'),
  cc.find_library('csv', has_headers: 'csv.h'),
]

subdir('po')
subdir('data')
subdir('src')
subdir('data/manual')
if get_option('tests')
  subdir('tests')
endif
