/* A spreadsheet as a table, in bands by what its columns are for. */
#include <glib/gi18n-lib.h>

#include "editing/basin-import.h"

typedef struct {
  BasinCells cells;
  const BasinSheet *sheet;
} SheetCells;

static BasinContent read_cell(const BasinCells *cells, int row, guint column) {
  const BasinSheet *sheet = ((const SheetCells *)cells)->sheet;
  if (row == BASIN_HEADING_ROW)
    return (BasinContent){g_strdup(column ? basin_sheet_get_heading(sheet, column - 1) : _("Row"))};
  if (column == 0)
    return (BasinContent){NULL, (float)basin_sheet_get_line(sheet, row)};
  double number;
  if (basin_cells_get_band(cells, column)->kind != BASIN_BAND_TEXT &&
      basin_sheet_get_number(sheet, row, column - 1, &number, NULL))
    return (BasinContent){NULL, (float)number};
  return (BasinContent){g_strdup(basin_sheet_get_text(sheet, row, column - 1))};
}

static char *dup_title(const BasinColumn *column) {
  static const char *const uses[] = {N_("Ignored"), N_("Names"), N_("Frequencies"), N_("Tags"),
                                     N_("No pool yet")};
  static const char *const roles[] = {N_("input"), N_("target"), N_("input and target"),
                                      N_("hidden")};
  if (column->words)
    return g_strdup_printf(_("%s + pool"), _(uses[column->use]));
  if (column->use != BASIN_COLUMN_UNIT || !column->pool)
    return g_strdup(_(uses[column->use]));
  BasinRole role = column->role;
  if (column->timed)
    role = column->timing.kind == BASIN_EVENT_TARGET ? BASIN_ROLE_OUTPUT : BASIN_ROLE_INPUT;
  return g_strdup_printf("%s · %s", column->pool, _(roles[role]));
}

static BasinBandKind get_kind(const BasinColumn *column) {
  if (column->use != BASIN_COLUMN_UNIT || !column->pool)
    return BASIN_BAND_TEXT;
  const gboolean is_target =
      column->timed ? column->timing.kind == BASIN_EVENT_TARGET : column->role == BASIN_ROLE_OUTPUT;
  return is_target ? BASIN_BAND_TARGETS : BASIN_BAND_INPUTS;
}

BasinCells *basin_sheet_cells_new(const BasinSheet *sheet, const GArray *columns) {
  static const BasinCellsClass class = {read_cell};
  SheetCells *self = basin_cells_new(&class, sizeof *self, NULL);
  BasinCells *cells = &self->cells;
  self->sheet = sheet;
  cells->n_rows = basin_sheet_count_rows(sheet);
  BasinBand *band = basin_cells_add_band(cells, NULL, BASIN_BAND_NUMBERS, 1);
  for (guint i = 0; i < columns->len; i++) {
    const BasinColumn *column = &g_array_index(columns, BasinColumn, i);
    g_autofree char *title = dup_title(column);
    if (g_strcmp0(title, band->title) == 0) {
      band->count++;
      cells->n_columns++;
    } else {
      band = basin_cells_add_band(cells, g_steal_pointer(&title), get_kind(column), 1);
    }
  }
  return cells;
}
