test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'LANGUAGE': 'en',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.txt',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'BASIN_SHARED': meson.project_source_root() / '..' / 'shared',
})

support_sources = []
subdir('support')
support_dep = declare_dependency(
  link_with: static_library('test-support', support_sources, dependencies: basin_dep),
  include_directories: include_directories('.'),
  dependencies: basin_dep,
)

# Each folder adds its programs here, as 'name': {'sources': files(...), 'suite': '...'}.
test_programs = {}
foreach folder : [
  'numeric', 'network', 'recurrent', 'memory', 'analysis', 'formats', 'figures', 'cli', 'published',
  'editing', 'app', 'lessons', 'layers',
]
  subdir(folder)
endforeach

foreach name, program : test_programs
  executable = executable('test-' + name, program['sources'],
    dependencies: [support_dep, program.get('dependencies', [])],
  )
  foreach kernels : program.get('each_kernel_set', false) ? instruction_sets.keys() : ['']
    program_env = test_env
    if kernels != ''
      program_env.set('BASIN_KERNELS', kernels)
    endif
    test(kernels == '' ? name : name + '-' + kernels, executable,
      suite: program['suite'],
      depends: program.get('depends', []),
      env: program_env,
      protocol: 'tap',
      timeout: 900,
    )
  endforeach
endforeach

subdir('gui')
subdir('languages')
subdir('careless')
subdir('slurm')
subdir('install')
subdir('docs')
subdir('bench')
subdir('fuzz')
