model_files += [
  'categories/categories-tags.csv',
  'categories/categories.basin',
  'categories/categories.mat',
  'categories/categories.pat',
  'dyslexia/dyslexia-tags.csv',
  'dyslexia/dyslexia.basin',
  'dyslexia/dyslexia.mat',
  'dyslexia/dyslexia.pat',
  'semantic/semantic-tags.csv',
  'semantic/semantic.basin',
  'semantic/semantic.mat',
  'semantic/semantic.pat',
]

foreach name : ['jets-and-sharks', 'necker', 'pictures', 'two-units']
  foreach ending : ['-tags.csv', '.basin', '.mat', '.pat']
    model_files += name / name + ending
  endforeach
endforeach

foreach name : ['five-points', 'linear', 'mlp', 'nef', 'tangent-prop']
  foreach ending : ['-tags.csv', '.basin', '.mat', '.pat']
    model_files += name / name + ending
  endforeach
endforeach
foreach name : ['cleanup', 'ideal', 'spiking', 'symbols']
  model_files += name / name + '.basin'
endforeach
