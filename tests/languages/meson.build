foreach name : ['locale', 'translations']
  test(name, gui_python,
    args: files('test_@0@.py'.format(name)),
    depends: cli,
    env: gui_env,
    suite: 'languages',
    timeout: 900,
  )
endforeach
