/* Writing CSV. basin-sheet.h reads it. */
#pragma once

#include <gio/gio.h>

#include "analysis/basin-table.h"

/* One cell. Text that a spreadsheet would take for a formula gets an apostrophe before it. */
void basin_csv_append_text(GString *csv, const char *text);
/* The cell without that apostrophe. */
const char *basin_csv_skip_guard(const char *cell);

GBytes *basin_csv_write(const BasinTable *table);
gboolean basin_csv_save(GFile *file, const BasinTable *table, GError **error);
