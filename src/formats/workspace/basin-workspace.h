/* A workspace is a BasinDocument in one zip file. */
#pragma once

#include "formats/basin-document.h"

#define BASIN_WORKSPACE_EXTENSION ".basinz"

/* Opens a workspace, a model file or a file of patterns. `overrides` may be NULL, and so may
 * `notes`, which is as in BasinSource. */
BasinDocument *basin_workspace_open(GFile *file, const BasinOverrides *overrides, GPtrArray *notes,
                                    GError **error);

/* Reads nothing but the source, whatever its members name. */
BasinDocument *basin_workspace_read(const BasinSource *source, GError **error);
/* The same work always gives the same bytes. Any thread may call these. */
GBytes *basin_workspace_write(const BasinDocument *document, GError **error);
/* Atomic. */
gboolean basin_workspace_save(GFile *file, const BasinDocument *document, GError **error);
