/* Patterns as a table. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "editing/basin-cells.h"
#include "editing/basin-edit.h"
#include "formats/io/basin-sheet.h"
#include "network/basin-error.h"

typedef struct {
  BasinCells cells;
  gboolean test;
  BasinPatternSet *patterns;
  guint frequency; /* its column, which the tags follow */
} PatternCells;

static gboolean is_unit(const PatternCells *self, guint column) {
  return column > 0 && column < self->frequency;
}

static BasinTag *get_tag(const PatternCells *self, const BasinPatternSet *patterns, guint column) {
  return patterns->tags->pdata[column - self->frequency - 1];
}

static const char *get_label(const BasinPool *pool, guint unit) {
  return pool->labels ? pool->labels[unit] : "";
}

static char *dup_heading(const PatternCells *self, guint column) {
  if (column > self->frequency)
    return g_strdup(get_tag(self, self->patterns, column)->name);
  if (!is_unit(self, column))
    return g_strdup(column == 0 ? _("Pattern") : _("Frequency"));
  const BasinBand *band = basin_cells_get_band(&self->cells, column);
  const guint unit = column - band->first;
  const char *label = get_label(&self->cells.document->model->pools[band->slot.pool], unit);
  return *label ? g_strdup(label) : g_strdup_printf("%u", unit + 1);
}

static BasinContent read_cell(const BasinCells *cells, int row, guint column) {
  const PatternCells *self = (const PatternCells *)cells;
  if (row == BASIN_HEADING_ROW)
    return (BasinContent){dup_heading(self, column)};
  const BasinPattern *pattern = basin_pattern_set_get(self->patterns, row);
  if (column == 0)
    return (BasinContent){g_strdup(pattern->name)};
  if (column == self->frequency)
    return (BasinContent){NULL, (float)pattern->frequency};
  if (column > self->frequency)
    return (BasinContent){g_strdup(get_tag(self, self->patterns, column)->values->pdata[row])};
  const BasinBand *band = basin_cells_get_band(cells, column);
  const BasinEvent *event = basin_pattern_find_slot(pattern, band->slot);
  return (BasinContent){NULL, event ? event->values[column - band->first] : NAN};
}

typedef struct {
  const PatternCells *table;
  const BasinTextBlock *block;
  BasinModel *model; /* copies, to be edited */
  BasinPatternSet *patterns;
  gboolean relabelled, retagged;
  double blank; /* what an empty cell means for a unit */
} Writer;

static gboolean rename_tag(Writer *writer, guint column, const char *name, GError **error) {
  BasinTag *tag = get_tag(writer->table, writer->patterns, column);
  const BasinTag *other = basin_pattern_set_find_tag(writer->patterns, name);
  if ((*name && other && other != tag) || g_ascii_strcasecmp(name, "pattern") == 0 ||
      g_ascii_strcasecmp(name, "number") == 0)
    return basin_input_fail(error, _("A tag cannot be called “%s”: that name is in use."), name);
  g_free(tag->name);
  tag->name = g_strdup(name);
  writer->retagged = TRUE;
  return TRUE;
}

/* Unless `may_change`, headings that are there already must agree with those given. */
static gboolean write_headings(Writer *writer, gboolean may_change, GError **error) {
  const PatternCells *table = writer->table;
  const BasinRange *range = &writer->block->range;
  for (guint column = range->column; column < range->column + range->columns; column++) {
    const char *text = basin_text_block_get(writer->block, 0, column - range->column);
    const BasinBand *band = basin_cells_get_band(&table->cells, column);
    if (column > table->frequency && may_change && !rename_tag(writer, column, text, error))
      return FALSE;
    if (!is_unit(table, column))
      continue;
    BasinPool *pool = &writer->model->pools[band->slot.pool];
    g_autofree char *was = g_utf8_casefold(get_label(pool, column - band->first), -1);
    g_autofree char *is = g_utf8_casefold(text, -1);
    if (!may_change && *was && !g_str_equal(was, is))
      return basin_input_fail(error, _("The copied column “%s” would land on the unit “%s”."), text,
                              get_label(pool, column - band->first));
    if (may_change || !*was)
      basin_pool_put_label(pool, column - band->first, text);
    writer->relabelled = TRUE;
  }
  return TRUE;
}

static gboolean write_unit(const Writer *writer, BasinPattern *pattern, guint column,
                           const char *text, GError **error) {
  const BasinBand *band = basin_cells_get_band(&writer->table->cells, column);
  double number = writer->blank;
  if (*text && !basin_cell_parse_number(text, &number, error))
    return FALSE;
  if (!band->unbounded && (number < 0 || number > 1))
    return basin_input_fail(error, _("Clamps and targets run from 0 to 1, not to %s."), text);
  BasinEvent *event = (BasinEvent *)basin_pattern_find_slot(pattern, band->slot);
  const BasinPatternSet *examples = writer->table->cells.n_rows > 0
                                        ? writer->table->patterns
                                        : writer->table->cells.document->patterns;
  if (!event && !isnan(number))
    event = basin_pattern_fill_slot(pattern, band->slot, writer->model, examples);
  if (event)
    event->values[column - band->first] = (float)number;
  return TRUE;
}

static gboolean write_cell(const Writer *writer, BasinPattern *pattern, guint row, guint column,
                           const char *text, GError **error) {
  const PatternCells *table = writer->table;
  if (is_unit(table, column))
    return write_unit(writer, pattern, column, text, error);
  if (column > table->frequency) {
    GPtrArray *values = get_tag(table, writer->patterns, column)->values;
    g_free(values->pdata[row]);
    values->pdata[row] = g_strdup(text);
  } else if (column == table->frequency) {
    pattern->frequency = 1;
    if (*text && !basin_cell_parse_number(text, &pattern->frequency, error))
      return FALSE;
    return pattern->frequency >= 0 ||
           basin_input_fail(error, _("A frequency must be a number of 0 or more."));
  } else if (*text) {
    g_free(pattern->name);
    pattern->name = g_strdup(text);
  } else if (writer->block->range.columns == 1) {
    return basin_input_fail(error, _("A pattern needs a name."));
  }
  return TRUE;
}

/* An event with no values goes, unless that would shift a later one into its slot. */
static void drop_empty_events(BasinPattern *pattern) {
  for (guint i = pattern->n_events; i-- > 0;) {
    const BasinEvent *event = &pattern->events[i];
    gboolean needed = !basin_event_is_empty(event);
    for (guint k = i + 1; !needed && k < pattern->n_events; k++)
      needed = pattern->events[k].pool == event->pool && pattern->events[k].kind == event->kind;
    if (!needed)
      basin_pattern_remove_event(pattern, i);
  }
}

static gboolean write_line(const Writer *writer, guint line, guint row, GError **error) {
  const BasinRange *range = &writer->block->range;
  if (row == basin_pattern_set_count(writer->patterns) &&
      !basin_pattern_set_append_blank(writer->patterns, writer->model,
                                      writer->table->cells.document->patterns, error))
    return FALSE;
  BasinPattern *pattern = basin_pattern_copy(basin_pattern_set_get(writer->patterns, row));
  basin_pattern_set_replace(writer->patterns, row, pattern);
  for (guint i = 0; i < range->columns; i++) {
    const char *text = basin_text_block_get(writer->block, line, i);
    if (write_cell(writer, pattern, row, range->column + i, text, error))
      continue;
    g_autofree char *heading = dup_heading(writer->table, range->column + i);
    if (range->rows > 1 || range->columns > 1)
      g_prefix_error(error, _("Row %u, column “%s”: "), row + 1, heading);
    return FALSE;
  }
  drop_empty_events(pattern);
  return TRUE;
}

typedef struct {
  guint words, numbers, zeros;
} Census;

/* Of what some lines would put into units. */
static Census take_census(const PatternCells *self, const BasinTextBlock *block, guint first,
                          guint end) {
  Census census = {0};
  for (guint line = first; line < end && census.zeros == 0; line++) {
    for (guint i = 0; i < block->range.columns; i++) {
      const char *text = basin_text_block_get(block, line, i);
      double number;
      if (!*text || !is_unit(self, block->range.column + i))
        continue;
      const gboolean is_number = basin_cell_parse_number(text, &number, NULL);
      census.words += !is_number;
      census.numbers += is_number;
      census.zeros += is_number && number == 0;
    }
  }
  return census;
}

static gboolean is_empty_line(const BasinTextBlock *block, guint line) {
  for (guint i = 0; i < block->range.columns; i++)
    if (*basin_text_block_get(block, line, i))
      return FALSE;
  return TRUE;
}

static gboolean write_block(Writer *writer, GError **error) {
  const PatternCells *self = writer->table;
  const BasinTextBlock *block = writer->block;
  const BasinRange *range = &block->range;
  const Census top = take_census(self, block, 0, 1);
  const gboolean on_headings = range->row == BASIN_HEADING_ROW;
  const gboolean headed = on_headings || (block->lines->len > 1 && top.words > top.numbers);
  const gboolean replaces_all = range->row == 0 && range->rows > self->cells.n_rows &&
                                !self->test && !self->cells.document->test_patterns;
  if (headed && !write_headings(writer, on_headings || replaces_all, error))
    return FALSE;

  /* As in a file: a table that marks only what is present leaves its zeros out. */
  const Census body = take_census(self, block, headed, range->rows);
  const gboolean is_table = range->columns > 1 && block->lines->len > 1;
  writer->blank = is_table && body.numbers > 0 && body.zeros == 0 ? 0 : NAN;
  guint row = MAX(range->row, 0);
  for (guint line = headed; line < range->rows; line++) {
    const gboolean is_new = row == basin_pattern_set_count(writer->patterns);
    if (!(is_new && is_empty_line(block, line)) && !write_line(writer, line, row++, error))
      return FALSE;
  }
  for (guint i = writer->patterns->tags->len; i-- > 0;)
    if (!*((const BasinTag *)writer->patterns->tags->pdata[i])->name)
      g_ptr_array_remove_index(writer->patterns->tags, i);
  return TRUE;
}

static BasinDocument *write_cells(const BasinCells *cells, const BasinTextBlock *block,
                                  GError **error) {
  const PatternCells *self = (const PatternCells *)cells;
  g_autoptr(BasinModel) model = basin_model_copy(cells->document->model);
  g_autoptr(BasinPatternSet) patterns = basin_pattern_set_copy(self->patterns);
  Writer writer = {self, block, model, patterns};
  if (!write_block(&writer, error))
    return NULL;
  g_autoptr(BasinDocument) edited =
      basin_edit_replace_patterns(cells->document, self->test, patterns);
  if (writer.retagged && !basin_edit_check_tasks(cells->document, edited, error))
    return NULL;
  return writer.relabelled ? basin_edit_replace_model(edited, model, error)
                           : g_steal_pointer(&edited);
}

static void clear(BasinCells *cells) {
  basin_pattern_set_unref(((PatternCells *)cells)->patterns);
}

BasinCells *basin_pattern_cells_new(const BasinDocument *document, gboolean test) {
  static const BasinCellsClass class = {read_cell, write_cells, clear};
  PatternCells *self = basin_cells_new(&class, sizeof *self, document);
  BasinCells *cells = &self->cells;
  self->test = test;
  cells->grows = TRUE;
  self->patterns = basin_document_dup_patterns(document, test);
  cells->n_rows = basin_pattern_set_count(self->patterns);

  basin_cells_add_band(cells, NULL, BASIN_BAND_TEXT, 1);
  g_autoptr(GArray) slots = basin_model_list_slots(
      document->model, cells->n_rows > 0 ? self->patterns : document->patterns);
  for (guint i = 0; i < slots->len; i++) {
    const BasinSlot slot = g_array_index(slots, BasinSlot, i);
    BasinBand *band = basin_cells_add_band(cells, basin_slot_dup_title(slot, document->model),
                                           slot.kind == BASIN_EVENT_TARGET ? BASIN_BAND_TARGETS
                                                                           : BASIN_BAND_INPUTS,
                                           document->model->pools[slot.pool].units);
    band->slot = slot;
    band->unbounded = !document->model->kind->settles || slot.kind == BASIN_EVENT_SOFT;
  }
  self->frequency = cells->n_columns;
  basin_cells_add_band(cells, NULL, BASIN_BAND_NUMBERS, 1);
  if (self->patterns->tags->len > 0)
    basin_cells_add_band(cells, g_strdup(_("Tags")), BASIN_BAND_TEXT, self->patterns->tags->len);
  return cells;
}
