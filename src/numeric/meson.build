library_sources += files('basin-linalg.c')
library_sources += files(
  'basin-instruction-set.c',
  'basin-matrix.c',
  'basin-random.c',
  'basin-workers.c',
)
vector_sources += files('basin-kernels.c', 'basin-products.c')
library_sources += files('basin-statistics.c')
