#include "analysis/basin-table.h"

BasinTable *basin_table_new(const char *const *columns) {
  BasinTable *table = g_new(BasinTable, 1);
  table->columns = g_strdupv((GStrv)columns);
  table->n_columns = g_strv_length(table->columns);
  table->cells = g_array_new(FALSE, FALSE, sizeof(BasinCell));
  table->texts = g_string_chunk_new(1024);
  return table;
}

void basin_table_free(BasinTable *table) {
  g_strfreev(table->columns);
  g_array_unref(table->cells);
  g_string_chunk_free(table->texts);
  g_free(table);
}

void basin_table_add_text(BasinTable *table, const char *text) {
  const BasinCell cell = {BASIN_CELL_TEXT, .text = g_string_chunk_insert_const(table->texts, text)};
  g_array_append_val(table->cells, cell);
}

void basin_table_add_number(BasinTable *table, double number) {
  const BasinCell cell = {BASIN_CELL_NUMBER, .number = number};
  g_array_append_val(table->cells, cell);
}

void basin_table_add_float(BasinTable *table, float number) {
  const BasinCell cell = {BASIN_CELL_FLOAT, .number = number};
  g_array_append_val(table->cells, cell);
}

void basin_table_add_cell(BasinTable *table, const BasinCell *cell) {
  if (cell->kind == BASIN_CELL_TEXT)
    basin_table_add_text(table, cell->text);
  else
    g_array_append_vals(table->cells, cell, 1);
}

guint basin_table_count_rows(const BasinTable *table) {
  return table->cells->len / table->n_columns;
}

const BasinCell *basin_table_get(const BasinTable *table, guint row, guint column) {
  return &g_array_index(table->cells, BasinCell, (gsize)row * table->n_columns + column);
}
