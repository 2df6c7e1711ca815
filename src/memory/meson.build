library_sources += files(
  'basin-aligned.c',
  'basin-backprop.c',
  'basin-binding.c',
  'basin-chunk.c',
  'basin-circuit.c',
  'basin-ensemble.c',
  'basin-layered.c',
  'basin-least-squares.c',
  'basin-lif.c',
  'basin-memory-kinds.c',
  'basin-memory.c',
  'basin-mlp.c',
  'basin-optimiser.c',
  'basin-population.c',
  'basin-pupil.c',
  'basin-samples.c',
  'basin-storing.c',
  'basin-symbols.c',
)

subdir('studies')
