test('slurm-job-array', gui_python,
  args: files('test_job_array.py'),
  depends: cli,
  env: gui_env,
  suite: 'slurm',
  timeout: 600,
)
