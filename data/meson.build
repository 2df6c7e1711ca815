# Lists `model_files`, relative to its folder.
model_files = []
subdir('models')
subdir('lessons')
subdir('desktop')

model_entries = ''
foreach file : model_files
  model_entries += '<file>@0@</file>'.format(file)
endforeach

lesson_entries = ''
foreach file : lesson_files
  lesson_entries += '<file>@0@</file>'.format(file)
endforeach

model_resources = gnome.compile_resources('basin-model-resources',
  configure_file(
    input: 'models.gresource.xml.in',
    output: 'models.gresource.xml',
    configuration: {'FILES': model_entries, 'LESSONS': lesson_entries},
  ),
  source_dir: ['models', 'lessons'],
  c_name: 'basin_models',
)

install_data('slurm/basin-sweep.sbatch', install_mode: 'rwxr-xr-x')
install_data('completion/basin', 'completion/basin-cli',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)
