# The programs' own --help supplies the commands and options, so they must be able to run here.
manual_pages = []
if meson.can_run_host_binaries()
  foreach name, program : {'basin': basin_app, 'basin-cli': cli}
    manual_pages += custom_target(
      input: name + '.1.in',
      output: name + '.1',
      command: [
        find_program('fill-page.py'), '@INPUT@', program, meson.project_version(),
        get_option('prefix') / get_option('datadir'), '@OUTPUT@',
      ],
      install: true,
      install_dir: get_option('mandir') / 'man1',
    )
  endforeach
endif

install_subdir(meson.project_source_root() / 'docs',
  install_dir: get_option('datadir') / 'doc' / 'basin',
  strip_directory: true,
)
