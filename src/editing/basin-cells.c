#include "editing/basin-cells.h"

#include <csv.h>
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <math.h>
#include <string.h>

#include "formats/io/basin-csv.h"
#include "formats/io/basin-number.h"
#include "network/basin-error.h"

static void clear_band(gpointer data) {
  g_free(((BasinBand *)data)->title);
}

gpointer basin_cells_new(const BasinCellsClass *class, gsize size, const BasinDocument *document) {
  BasinCells *cells = g_atomic_rc_box_alloc0(size);
  cells->class = class;
  cells->document = document ? basin_document_ref(document) : NULL;
  cells->bands = g_array_new(FALSE, FALSE, sizeof(BasinBand));
  g_array_set_clear_func(cells->bands, clear_band);
  return cells;
}

BasinBand *basin_cells_add_band(BasinCells *cells, char *title, BasinBandKind kind, guint count) {
  g_array_append_vals(cells->bands, &(BasinBand){title, kind, cells->n_columns, count}, 1);
  cells->n_columns += count;
  return &g_array_index(cells->bands, BasinBand, cells->bands->len - 1);
}

static void clear_cells(gpointer data) {
  BasinCells *cells = data;
  if (cells->class->clear)
    cells->class->clear(cells);
  g_clear_pointer(&cells->document, basin_document_unref);
  g_array_unref(cells->bands);
}

BasinCells *basin_cells_ref(const BasinCells *cells) {
  return g_atomic_rc_box_acquire((gpointer)cells);
}

void basin_cells_unref(BasinCells *cells) {
  g_atomic_rc_box_release_full(cells, clear_cells);
}

const BasinBand *basin_cells_get_band(const BasinCells *cells, guint column) {
  const BasinBand *band = &g_array_index(cells->bands, BasinBand, 0);
  while (column >= band->first + band->count)
    band++;
  return band;
}

const BasinBand *basin_cells_find_slot(const BasinCells *cells, BasinSlot slot) {
  for (guint i = 0; i < cells->bands->len; i++) {
    const BasinBand *band = &g_array_index(cells->bands, BasinBand, i);
    if ((band->kind == BASIN_BAND_INPUTS || band->kind == BASIN_BAND_TARGETS) &&
        basin_slot_equal(band->slot, slot))
      return band;
  }
  return NULL;
}

BasinContent basin_cells_read(const BasinCells *cells, int row, guint column) {
  return cells->class->read(cells, row, column);
}

static void append_number(GString *text, float number) {
  if (isnan(number))
    return;
  const gsize start = text->len;
  basin_float_append(text, number);
  g_strdelimit(text->str + start, ".", *localeconv()->decimal_point == ',' ? ',' : '.');
}

char *basin_cells_dup_text(const BasinCells *cells, int row, guint column) {
  const BasinContent content = basin_cells_read(cells, row, column);
  if (content.text)
    return content.text;
  GString *text = g_string_new(NULL);
  append_number(text, content.number);
  return g_string_free(text, FALSE);
}

char *basin_cells_copy(const BasinCells *cells, BasinRange range) {
  GString *text = g_string_new(NULL);
  for (guint row = 0; row < range.rows; row++) {
    for (guint column = 0; column < range.columns; column++) {
      const BasinContent content =
          basin_cells_read(cells, range.row + (int)row, range.column + column);
      if (content.text)
        basin_csv_append_text(text, content.text);
      else
        append_number(text, content.number);
      g_free(content.text);
      g_string_append_c(text, column + 1 < range.columns ? '\t' : '\n');
    }
  }
  return g_string_free(text, FALSE);
}

static gboolean is_single(const GPtrArray *lines) {
  return lines->len == 1 && ((const GPtrArray *)lines->pdata[0])->len == 1;
}

const char *basin_text_block_get(const BasinTextBlock *block, guint row, guint column) {
  if (is_single(block->lines))
    row = column = 0;
  const GPtrArray *line = block->lines->pdata[row];
  return column < line->len ? line->pdata[column] : "";
}

typedef struct {
  GPtrArray *lines;
  GStringChunk *texts;
  GPtrArray *line; /* the one being read, or NULL */
  guint widest;
} Reading;

static Reading start_reading(void) {
  return (Reading){g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                   g_string_chunk_new(4096)};
}

static void clear_reading(Reading *reading) {
  g_ptr_array_unref(reading->lines);
  g_string_chunk_free(reading->texts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, clear_reading)

static void add_cell(void *text, size_t length, void *data) {
  Reading *reading = data;
  if (!reading->line) {
    reading->line = g_ptr_array_new();
    g_ptr_array_add(reading->lines, reading->line);
  }
  char *cell = g_string_chunk_insert_len(reading->texts, length ? text : "", (gssize)length);
  g_strstrip(g_strdelimit(cell, "\r\n", ' '));
  g_ptr_array_add(reading->line, (char *)basin_csv_skip_guard(cell));
  reading->widest = MAX(reading->widest, reading->line->len);
}

/* An empty line is an empty cell of a single column, and must keep its place. */
static void end_line(int terminator, void *data) {
  Reading *reading = data;
  if (!reading->line)
    add_cell(NULL, 0, reading);
  reading->line = NULL;
}

BasinDocument *basin_cells_fill(const BasinCells *cells, BasinRange range, const char *text,
                                GError **error) {
  g_auto(Reading) reading = start_reading();
  add_cell((char *)text, strlen(text), &reading);
  return cells->class->write(cells, &(BasinTextBlock){range, reading.lines}, error);
}

static int is_blank(unsigned char character) {
  return character == ' ' || character == '\r';
}

static int is_line_end(unsigned char character) {
  return character == '\n';
}

BasinDocument *basin_cells_paste(const BasinCells *cells, BasinRange range, const char *text,
                                 GError **error) {
  g_auto(Reading) reading = start_reading();
  struct csv_parser parser;
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, '\t');
  csv_set_space_func(&parser, is_blank);
  csv_set_term_func(&parser, is_line_end);
  csv_parse(&parser, text, strlen(text), add_cell, end_line, &reading);
  csv_fini(&parser, add_cell, end_line, &reading);
  csv_free(&parser);

  if (reading.lines->len == 0) {
    basin_input_fail(error, _("There are no cells to paste."));
    return NULL;
  }
  if (!is_single(reading.lines))
    range = (BasinRange){range.row, range.column, reading.lines->len, reading.widest};
  if (range.column + range.columns > cells->n_columns) {
    basin_input_fail(error,
                     _("The copied cells are %u columns wide, but only %u are left from here. "
                       "“New ▸ From Copied Cells” makes a network that fits them."),
                     range.columns, cells->n_columns - range.column);
    return NULL;
  }
  return cells->class->write(cells, &(BasinTextBlock){range, reading.lines}, error);
}
