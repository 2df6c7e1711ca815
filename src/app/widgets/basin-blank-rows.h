/* A list model that only counts, for a view whose rows are filled in by position. */
#pragma once

#include <gio/gio.h>

#define BASIN_TYPE_BLANK_ROWS (basin_blank_rows_get_type())
G_DECLARE_FINAL_TYPE(BasinBlankRows, basin_blank_rows, BASIN, BLANK_ROWS, GObject)

/* The rows that remain are not announced as changed, so the view keeps their widgets. */
void basin_blank_rows_set_count(BasinBlankRows *self, guint count);
