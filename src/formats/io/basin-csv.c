#include "formats/io/basin-csv.h"

#include <csv.h>
#include <math.h>
#include <string.h>

#include "formats/io/basin-number.h"
#include "formats/io/basin-save.h"

/* Apostrophes of its own do not hide a formula, so that the guard can always be taken off. */
static gboolean needs_guard(const char *text) {
  double number;
  text += strspn(text, "' ");
  return *text && strchr("=+-@\t\r", *text) && !basin_number_parse(text, &number);
}

void basin_csv_append_text(GString *csv, const char *text) {
  g_autofree char *guarded = needs_guard(text) ? g_strconcat("'", text, NULL) : NULL;
  const char *cell = guarded ? guarded : text;
  if (!strpbrk(cell, ",;\t\"\r\n")) {
    g_string_append(csv, cell);
    return;
  }
  const gsize start = csv->len, size = csv_write(NULL, 0, cell, strlen(cell));
  g_string_set_size(csv, start + size);
  csv_write(csv->str + start, size, cell, strlen(cell));
}

const char *basin_csv_skip_guard(const char *cell) {
  return *cell == '\'' && needs_guard(cell) ? cell + 1 : cell;
}

static void append_cell(GString *csv, const BasinCell *cell) {
  if (cell->kind == BASIN_CELL_TEXT)
    basin_csv_append_text(csv, cell->text);
  else if (isnan(cell->number))
    return;
  else if (cell->kind == BASIN_CELL_FLOAT)
    basin_float_append(csv, cell->number);
  else
    basin_double_append(csv, cell->number);
}

GBytes *basin_csv_write(const BasinTable *table) {
  GString *csv = g_string_new(NULL);
  for (guint row = 0; row <= basin_table_count_rows(table); row++)
    for (guint column = 0; column < table->n_columns; column++) {
      if (row == 0)
        basin_csv_append_text(csv, table->columns[column]);
      else
        append_cell(csv, basin_table_get(table, row - 1, column));
      g_string_append_c(csv, column + 1 < table->n_columns ? ',' : '\n');
    }
  return g_string_free_to_bytes(csv);
}

gboolean basin_csv_save(GFile *file, const BasinTable *table, GError **error) {
  g_autoptr(GBytes) bytes = basin_csv_write(table);
  return basin_file_save(file, bytes, error);
}
