/* The preview of a spreadsheet, in which the user says what each column is for. */
#pragma once

#include "app/basin-window.h"
#include "formats/io/basin-source.h"

/* A table as read, and the first guess at its columns. Reference counted. */
typedef struct BasinSpreadsheet BasinSpreadsheet;

/* On any thread. Without a `model`, the table is for a new network. */
BasinSpreadsheet *basin_spreadsheet_read(const BasinSource *source, const BasinModel *model,
                                         GError **error);
void basin_spreadsheet_unref(BasinSpreadsheet *spreadsheet);

/* `file` may be NULL. `test` says which patterns to replace, if it is not for a new network. */
void basin_import_dialog_present(BasinWindow *window, BasinSpreadsheet *spreadsheet, GFile *file,
                                 gboolean test);
