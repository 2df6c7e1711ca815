/* The numbers behind a view or a result, ready to be written as CSV. */
#pragma once

#include <glib.h>

typedef enum {
  BASIN_CELL_TEXT,
  BASIN_CELL_NUMBER,
  BASIN_CELL_FLOAT, /* needs only a float's digits to read back exactly */
} BasinCellKind;

typedef struct {
  BasinCellKind kind;
  union {
    const char *text;
    double number; /* NAN is an empty cell */
  };
} BasinCell;

typedef struct {
  GStrv columns;
  guint n_columns;
  GArray *cells; /* BasinCell, row after row */
  GStringChunk *texts;
} BasinTable;

/* `columns` ends with NULL. */
BasinTable *basin_table_new(const char *const *columns);
void basin_table_free(BasinTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinTable, basin_table_free)

/* Each appends one cell. */
void basin_table_add_text(BasinTable *table, const char *text);
void basin_table_add_number(BasinTable *table, double number);
void basin_table_add_float(BasinTable *table, float number);
/* A cell of another table. */
void basin_table_add_cell(BasinTable *table, const BasinCell *cell);

guint basin_table_count_rows(const BasinTable *table);
const BasinCell *basin_table_get(const BasinTable *table, guint row, guint column);
