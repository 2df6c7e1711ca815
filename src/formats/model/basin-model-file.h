/* The model file, .basin. docs/formats.md lists its keys. */
#pragma once

#include "formats/io/basin-source.h"
#include "network/basin-model.h"

#define BASIN_FORMAT 1

/* The files that a model names, as written; each may be NULL. */
typedef struct {
  char *patterns, *test_patterns, *tags, *test_tags, *weights;
} BasinModelFiles;

void basin_model_files_clear(BasinModelFiles *files);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinModelFiles, basin_model_files_clear)

/* Opens none of the `files`, which must start empty, and which the caller clears in any case. */
BasinModel *basin_model_read(const BasinSource *source, BasinModelFiles *files, GError **error);
/* Keeps the comments, translations and spelling of `earlier`, a model file, unless it is NULL. */
GBytes *basin_model_write(const BasinModel *model, const BasinModelFiles *files, GBytes *earlier);

/* Refuses, by its number, a format that is not BASIN_FORMAT. */
gboolean basin_format_check(const char *format, GError **error);

/* The index of a pool whose name matches, if need be in another letter case. Otherwise -1, and an
 * error that names the nearest. */
int basin_model_match_pool(const BasinModel *model, const char *name, GError **error);
