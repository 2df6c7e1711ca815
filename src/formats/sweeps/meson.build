library_sources += files(
  'basin-fingerprint.c',
  'basin-journal.c',
  'basin-observations-csv.c',
  'basin-recipe.c',
  'basin-sweep-extras.c',
  'basin-sweep-folder.c',
  'basin-trials-csv.c',
)
