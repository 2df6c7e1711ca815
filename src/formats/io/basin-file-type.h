/* Telling files apart, by their contents where that is possible and otherwise by their names. */
#pragma once

#include "formats/io/basin-source.h"

typedef enum {
  BASIN_FILE_MODEL,
  BASIN_FILE_WORKSPACE,
  BASIN_FILE_LESSON,
  BASIN_FILE_RECIPE,
  BASIN_FILE_PAT,
  BASIN_FILE_LENS_EXAMPLES,
  BASIN_FILE_TABLE,
  BASIN_FILE_MAT,
  BASIN_FILE_TEXT_WEIGHTS,
  BASIN_FILE_LENS_WEIGHTS,
} BasinFileType;

BasinFileType basin_source_identify(const BasinSource *source);
gboolean basin_file_identify(GFile *file, BasinFileType *type, GError **error);

/* In any letter case. */
gboolean basin_file_has_extension(GFile *file, const char *extension);

gboolean basin_file_type_has_weights(BasinFileType type);

/* Reports that a source of this type is not `wanted`, a translated phrase. Returns FALSE. */
gboolean basin_source_fail_type(const BasinSource *source, const char *wanted, GError **error);
