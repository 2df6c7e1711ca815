fuzz_sample = meson.project_source_root() / 'tests/formats/fixtures/format-1.basinz'

# Without the option one is still compiled, though not linked, so that it cannot rot.
foreach name : get_option('fuzz') ? [
  'cases', 'items', 'lens-binary', 'lens-text', 'lens-weights', 'lesson', 'mat', 'model', 'paste',
  'pat', 'recipe', 'scores', 'tags', 'workspace', 'wt', 'zip',
] : ['model']
  build_target('fuzz-' + name, 'fuzz.c',
    target_type: get_option('fuzz') ? 'executable' : 'static_library',
    c_args: ['-DFUZZ_TARGET="@0@"'.format(name), '-DFUZZ_SAMPLE="@0@"'.format(fuzz_sample)],
    link_args: '-fsanitize=fuzzer',
    dependencies: basin_dep,
  )
endforeach
