/* One projection's weights as a table. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "editing/basin-cells.h"
#include "formats/io/basin-sheet.h"
#include "network/basin-error.h"

typedef struct {
  BasinCells cells;
  guint projection;
  const BasinProjection *ends;
  guint senders;
} WeightCells;

static char *dup_label(const BasinModel *model, guint pool, guint index) {
  return basin_model_get_group_size(model, pool) > 1
             ? g_strdup_printf(_("group %u"), index + 1)
             : basin_pool_dup_label(&model->pools[pool], index);
}

static BasinContent read_cell(const BasinCells *cells, int row, guint column) {
  const WeightCells *self = (const WeightCells *)cells;
  const BasinModel *model = cells->document->model;
  const BasinWeights *weights = basin_document_get_weight_set(cells->document)->weights;
  const BasinProjectionWeights *links = &weights->projections[self->projection];
  if (row == BASIN_HEADING_ROW && (column == 0 || column > self->senders))
    return (BasinContent){g_strdup(column == 0 ? C_("receiver of a link", "To") : _("Bias"))};
  if (row == BASIN_HEADING_ROW)
    return (BasinContent){dup_label(model, self->ends->from, column - 1)};
  if (column == 0)
    return (BasinContent){dup_label(model, self->ends->to, row)};
  if (column > self->senders)
    return (BasinContent){NULL, weights->pools[self->ends->to].bias[row]};
  const gboolean absent =
      links->present && !links->present[(gsize)(column - 1) * links->receivers + row];
  return (BasinContent){NULL, absent ? NAN : basin_projection_weights_get(links, column - 1, row)};
}

static gboolean write_cell(const WeightCells *self, BasinWeights *weights, guint row, guint column,
                           const char *text, GError **error) {
  double number = 0;
  if (*text && !basin_cell_parse_number(text, &number, error))
    return FALSE;
  if (isnan(number))
    return basin_input_fail(error, _("“%s” is not a number."), text);
  if (column > self->senders) {
    weights->pools[self->ends->to].bias[row] = (float)number;
    return TRUE;
  }
  BasinProjectionWeights *links = &weights->projections[self->projection];
  const gsize link = (gsize)(column - 1) * links->receivers + row;
  if (links->present && !links->present[link])
    return number == 0 || basin_input_fail(error, _("These two units have no link."));
  if (self->ends->sign == BASIN_SIGN_POSITIVE && number < 0)
    return basin_input_fail(error, _("This projection’s weights cannot be negative."));
  if (self->ends->sign == BASIN_SIGN_NEGATIVE && number > 0)
    return basin_input_fail(error, _("This projection’s weights cannot be positive."));
  links->values[link] = (float)number;
  return TRUE;
}

static BasinDocument *write_cells(const BasinCells *cells, const BasinTextBlock *block,
                                  GError **error) {
  const BasinRange *range = &block->range;
  if (range->row + (gint64)range->rows > cells->n_rows) {
    basin_input_fail(error, _("The copied cells reach past the last row."));
    return NULL;
  }
  if (range->row + (int)range->rows <= 0 || range->column + range->columns <= 1) {
    basin_input_fail(error, _("A unit’s label is changed with its pool, or among the patterns."));
    return NULL;
  }
  g_autoptr(BasinWeightSet) set =
      basin_weight_set_copy(basin_document_get_weight_set(cells->document));
  g_autoptr(BasinWeights) old = set->weights;
  set->weights = basin_weights_copy(old);
  /* They are now the user's own, and must be exported and kept as trained ones are. */
  set->trained = TRUE;
  for (guint row = range->row < 0; row < range->rows; row++)
    for (guint column = range->column == 0; column < range->columns; column++)
      if (!write_cell((const WeightCells *)cells, set->weights, range->row + row,
                      range->column + column, basin_text_block_get(block, row, column), error))
        return NULL;
  BasinDocument *edited = basin_document_copy(cells->document);
  basin_document_put_weight_set(edited, set);
  return edited;
}

BasinCells *basin_weight_cells_new(const BasinDocument *document, guint projection) {
  static const BasinCellsClass class = {read_cell, write_cells};
  const BasinModel *model = document->model;
  WeightCells *self = basin_cells_new(&class, sizeof *self, document);
  self->projection = projection;
  self->ends = &model->projections[projection];
  self->senders = basin_model_count_groups(model, self->ends->from);

  BasinCells *cells = &self->cells;
  const BasinPool *to = &model->pools[self->ends->to];
  cells->n_rows = basin_model_count_groups(model, self->ends->to);
  basin_cells_add_band(cells, NULL, BASIN_BAND_TEXT, 1);
  basin_cells_add_band(cells, g_strdup_printf(_("From %s"), model->pools[self->ends->from].name),
                       BASIN_BAND_WEIGHTS, self->senders);
  if (to->bias == BASIN_BIAS_LEARNED && cells->n_rows == to->units)
    basin_cells_add_band(cells, NULL, BASIN_BAND_WEIGHTS, 1);
  return cells;
}
