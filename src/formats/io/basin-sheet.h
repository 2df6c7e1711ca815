/* Reading CSV and TSV as spreadsheets save them: any of the usual separators, a byte-order mark,
 * decimal commas, a title above the header, and empty rows and columns. */
#pragma once

#include "formats/io/basin-source.h"

typedef struct BasinSheet BasinSheet;

/* Rows above the header are titles. `headings`, which end with NULL or are NULL, help to find it.
 */
BasinSheet *basin_sheet_read(const BasinSource *source, const char *const *headings,
                             GError **error);
void basin_sheet_free(BasinSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinSheet, basin_sheet_free)

/* Takes a flag for each row. */
void basin_sheet_remove_rows(BasinSheet *sheet, const gboolean *unwanted);

const BasinSource *basin_sheet_get_source(const BasinSheet *sheet);
guint basin_sheet_count_columns(const BasinSheet *sheet);
/* Those below the header that hold anything. */
guint basin_sheet_count_rows(const BasinSheet *sheet);

const char *basin_sheet_get_heading(const BasinSheet *sheet, guint column);
/* In any letter case; -1 if there is none. */
int basin_sheet_find_column(const BasinSheet *sheet, const char *heading);
/* The row's number as a spreadsheet shows it, for messages. */
guint basin_sheet_get_line(const BasinSheet *sheet, guint row);
/* Fails if the row ends before the header does. */
gboolean basin_sheet_check_row(const BasinSheet *sheet, guint row, GError **error);

/* Reads a cell on its own that was typed or copied in this locale. */
gboolean basin_cell_parse_number(const char *cell, double *number, GError **error);

/* "" for an empty cell. */
const char *basin_sheet_get_text(const BasinSheet *sheet, guint row, guint column);
/* NAN for an empty cell; 1 and 0 for true and false. Fails on other text, and on a number that
 * could be read in two ways. */
gboolean basin_sheet_get_number(const BasinSheet *sheet, guint row, guint column, double *number,
                                GError **error);
