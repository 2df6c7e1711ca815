/* From a spreadsheet, with its columns as the user has mapped them, to a piece of work. */
#pragma once

#include "editing/basin-cells.h"
#include "formats/patterns/basin-columns.h"

/* basin_columns_guess(). For a new network (no `model`) whose columns of numbers are all one pool,
 * the names become a pool as well, so that there is something to name and to recall by name. */
GArray *basin_import_suggest(const BasinSheet *sheet, const BasinModel *model);

/* These map the columns of a range. With no `pool`, a pool with a name of its own keeps it; other
 * columns join a pool of that role. */
void basin_import_set_use(GArray *columns, BasinRange range, BasinColumnUse use);
void basin_import_set_pool(GArray *columns, BasinRange range, const char *pool, BasinRole role);
/* The sheet, which it borrows, after a first column of row numbers. */
BasinCells *basin_sheet_cells_new(const BasinSheet *sheet, const GArray *columns);

/* An untrained network that fits: a recurrent one, or a linear, MLP or NEF memory. If the names
 * are a pool with targets, it has a naming task. */
BasinDocument *basin_import_new_document(const BasinSheet *sheet, const GArray *columns,
                                         const BasinKind *kind, GError **error);
/* The document with these for its patterns or its test patterns, and labels where it had none. */
BasinDocument *basin_import_patterns(const BasinDocument *document, const BasinSheet *sheet,
                                     const GArray *columns, gboolean test, GError **error);
