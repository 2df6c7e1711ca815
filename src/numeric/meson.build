library_sources += files(
  'basin-floats.c',
  'basin-instruction-set.c',
  'basin-linalg.c',
  'basin-matrix.c',
  'basin-random.c',
  'basin-statistics.c',
  'basin-workers.c',
)
vector_sources += files('basin-kernels.c', 'basin-products.c')
