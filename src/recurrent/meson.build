library_sources += files(
  'basin-derivative.c',
  'basin-flow.c',
  'basin-learner.c',
  'basin-passes.c',
  'basin-recurrent.c',
  'basin-unfolding.c',
  'basin-wiring.c',
)
vector_sources += files('basin-equations.c')
