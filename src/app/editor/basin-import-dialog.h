/* The preview of a spreadsheet, in which the user says what each column is for. */
#pragma once

#include <adwaita.h>

#include "app/session/basin-session.h"
#include "formats/io/basin-source.h"

/* A table as read, and the first guess at its columns. Reference counted. */
typedef struct BasinSpreadsheet BasinSpreadsheet;

/* On any thread. Without a `model`, the table is for a new network. */
BasinSpreadsheet *basin_spreadsheet_read(const BasinSource *source, const BasinModel *model,
                                         GError **error);
void basin_spreadsheet_unref(BasinSpreadsheet *spreadsheet);

/* For a table that was read without a model. Accepting calls back with the new network and `file`,
 * which may be NULL. */
typedef void (*BasinNetworkMade)(gpointer window, const BasinDocument *document, GFile *file);
void basin_import_dialog_make_network(GtkWindow *window, BasinSpreadsheet *spreadsheet, GFile *file,
                                      BasinNetworkMade made);
/* For one that was read for the session's model. */
void basin_import_dialog_replace_patterns(GtkWindow *window, BasinSpreadsheet *spreadsheet,
                                          BasinSession *session, gboolean test);
