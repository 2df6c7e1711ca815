/* Part of a document as a table that can be typed and pasted into. Making one reads no values, so
 * make a new one for each change. */
#pragma once

#include "editing/basin-pattern-edit.h"

typedef enum {
  BASIN_BAND_TEXT,
  BASIN_BAND_NUMBERS,
  BASIN_BAND_INPUTS,
  BASIN_BAND_TARGETS,
  BASIN_BAND_WEIGHTS,
} BasinBandKind;

/* Neighbouring columns that belong together. */
typedef struct {
  char *title; /* may be NULL */
  BasinBandKind kind;
  guint first, count;
  BasinSlot slot;     /* of inputs and targets */
  gboolean unbounded; /* they need not lie from 0 to 1 */
} BasinBand;

#define BASIN_HEADING_ROW (-1)

typedef struct {
  int row;
  guint column;
  guint rows, columns;
} BasinRange;

/* What a cell holds: a text, or else a number, which is NAN for an empty cell. */
typedef struct {
  char *text;
  float number;
} BasinContent;

/* Texts on their way into a range. */
typedef struct {
  BasinRange range;
  GPtrArray *lines; /* GPtrArray of strings; a single text fills the whole range */
} BasinTextBlock;

/* `row` and `column` count within the range. */
const char *basin_text_block_get(const BasinTextBlock *block, guint row, guint column);

typedef struct BasinCells BasinCells;

typedef struct {
  BasinContent (*read)(const BasinCells *cells, int row, guint column);
  /* NULL, like the document, for a table that is only looked at. */
  BasinDocument *(*write)(const BasinCells *cells, const BasinTextBlock *block, GError **error);
  void (*clear)(BasinCells *cells); /* may be NULL */
} BasinCellsClass;

/* The first member of each table's own struct. The first column names the rows. */
struct BasinCells {
  const BasinCellsClass *class;
  BasinDocument *document;
  guint n_rows, n_columns;
  gboolean grows; /* by writing past the last row */
  GArray *bands;  /* BasinBand */
};

/* A row per pattern: its name, its inputs and targets, its frequency and its tags. Writing past
 * the last row adds patterns, and writing a heading labels a unit or renames a tag. */
BasinCells *basin_pattern_cells_new(const BasinDocument *document, gboolean test);
/* The current weights of a projection: a row per receiver, a column per sender, then the bias. */
BasinCells *basin_weight_cells_new(const BasinDocument *document, guint projection);
BasinCells *basin_cells_ref(const BasinCells *cells);
void basin_cells_unref(BasinCells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinCells, basin_cells_unref)

const BasinBand *basin_cells_get_band(const BasinCells *cells, guint column);
/* The band of a slot's units, or NULL. */
const BasinBand *basin_cells_find_slot(const BasinCells *cells, BasinSlot slot);
/* The caller frees the text. */
BasinContent basin_cells_read(const BasinCells *cells, int row, guint column);
/* Numbers are exact, with the locale's decimal mark. */
char *basin_cells_dup_text(const BasinCells *cells, int row, guint column);
/* Tab-separated, as spreadsheets copy and paste. */
char *basin_cells_copy(const BasinCells *cells, BasinRange range);

/* These give the edited document, or NULL with the reason. */
BasinDocument *basin_cells_fill(const BasinCells *cells, BasinRange range, const char *text,
                                GError **error);
/* From the range's first cell on; a single cell fills the range. */
BasinDocument *basin_cells_paste(const BasinCells *cells, BasinRange range, const char *text,
                                 GError **error);

/* For the kinds of table. `size` bytes, zeroed but for the class, the document and the bands. */
gpointer basin_cells_new(const BasinCellsClass *class, gsize size, const BasinDocument *document);
/* Takes the title. */
BasinBand *basin_cells_add_band(BasinCells *cells, char *title, BasinBandKind kind, guint count);
