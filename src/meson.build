source_root = include_directories('.')

library_sources = []
# Written once over numeric/basin-lanes.h, and compiled for each instruction set.
vector_sources = []

subdir('numeric')
subdir('network')
subdir('recurrent')
subdir('memory')
subdir('analysis')
subdir('formats')
subdir('editing')
subdir('figures')

instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {'avx2': ['-mavx2', '-mfma'], 'avx512': ['-mavx512f', '-mavx512dq', '-mfma']}
endif

vector_libraries = []
foreach name, flags : instruction_sets
  vector_libraries += static_library('basin-' + name, vector_sources,
    # A flag rather than the option, which would lose to the -O2 in a packager's CFLAGS.
    c_args: flags + [
      '-O3', '-ffp-contract=fast', '-fno-math-errno', '-fno-trapping-math',
      '-DBASIN_INSTRUCTION_SET=' + name,
    ],
    include_directories: source_root,
    dependencies: library_deps,
  )
endforeach

library = static_library('basin', library_sources,
  include_directories: source_root,
  dependencies: library_deps,
  link_whole: vector_libraries,
)
basin_dep = declare_dependency(
  link_with: library,
  include_directories: source_root,
  dependencies: library_deps,
)

subdir('cli')
subdir('app')
