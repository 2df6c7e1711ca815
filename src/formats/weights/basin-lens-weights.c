#include "formats/weights/basin-lens-weights.h"

#include <glib/gi18n-lib.h>

#include "formats/io/basin-big-endian.h"
#include "formats/weights/basin-weight-block.h"

enum {
  MOST_VALUES_PER_LINK = 3
};

typedef struct {
  const BasinSource *source;
  gboolean binary;
  BasinBigEndian bytes;
  BasinLines lines;
  BasinSpan line;
  guint values_per_link;
} Reader;

static gboolean has_more_text(Reader *reader) {
  basin_span_skip_blanks(&reader->line);
  while (basin_span_is_empty(reader->line) || *reader->line.start == '#')
    if (!basin_lines_next(&reader->lines, &reader->line))
      return FALSE;
  return TRUE;
}

static gboolean take_number(Reader *reader, gboolean whole, double *number, GError **error) {
  if (reader->binary && whole)
    *number = basin_big_endian_take_int(&reader->bytes);
  else if (reader->binary)
    *number = basin_big_endian_take_float(&reader->bytes);
  if (reader->binary ? reader->bytes.overrun : !has_more_text(reader))
    return basin_source_fail(reader->source, reader->lines.number, error,
                             _("The file is cut short."));
  return reader->binary || basin_span_take_number(&reader->line, number) ||
         basin_span_fail_number(reader->line, reader->source, reader->lines.number, error);
}

static gboolean is_one_to_one(const BasinWeightBlock *block, const BasinModel *model) {
  return block->projection != BASIN_BIAS_BLOCK &&
         model->projections[block->projection].links == BASIN_LINKS_ONE_TO_ONE;
}

static gboolean read_header(Reader *reader, const BasinModel *model, const GArray *blocks,
                            GError **error) {
  enum {
    COOKIE,
    LINKS,
    VALUES_PER_LINK,
    UPDATES,
    N_NUMBERS
  };
  double header[N_NUMBERS] = {0}, links = 0;
  for (guint i = 0; i < N_NUMBERS; i++)
    if (!take_number(reader, TRUE, &header[i], error))
      return FALSE;
  gboolean is_sparse = FALSE;
  for (guint i = 0; i < blocks->len; i++) {
    const BasinWeightBlock *block = &g_array_index(blocks, BasinWeightBlock, i);
    links += (double)block->receivers * (is_one_to_one(block, model) ? 1 : block->senders);
  }
  for (guint i = 0; i < model->n_projections; i++)
    is_sparse |= model->projections[i].links == BASIN_LINKS_SPARSE;
  if (header[LINKS] != links && is_sparse)
    return basin_source_fail(reader->source, 0, error,
                             _("Lens’s weights do not say which links of a sparse projection "
                               "exist, so they cannot be read into this model."));
  if (header[LINKS] != links)
    return basin_source_fail(reader->source, 0, error,
                             _("The file has %.0f links, but the model has %.0f, biases included."),
                             header[LINKS], links);
  if (header[VALUES_PER_LINK] < 1 || header[VALUES_PER_LINK] > MOST_VALUES_PER_LINK)
    return basin_source_fail(reader->source, 0, error, _("The header is damaged."));
  reader->values_per_link = header[VALUES_PER_LINK];
  if (reader->values_per_link > 1)
    basin_source_note(reader->source, 0,
                      _("Only the weights are used, not the last changes saved with them."));
  return TRUE;
}

static gboolean read_row(Reader *reader, const BasinWeightBlock *block, guint receiver,
                         const BasinModel *model, BasinWeights *weights, GError **error) {
  float *values = basin_weight_block_get_values(block, weights);
  const gboolean single = is_one_to_one(block, model);
  for (gsize sender = single ? receiver : 0; sender < (single ? receiver + 1 : block->senders);
       sender++)
    for (guint i = 0; i < reader->values_per_link; i++) {
      double number = 0;
      if (!take_number(reader, FALSE, &number, error))
        return FALSE;
      if (i == 0)
        values[sender * block->receivers + receiver] = number;
    }
  return TRUE;
}

/* Unit by unit, each with its row of every block of its pool. */
static gboolean read_links(Reader *reader, const BasinModel *model, const GArray *blocks,
                           BasinWeights *weights, GError **error) {
  const BasinWeightBlock *all = (const BasinWeightBlock *)blocks->data;
  for (guint first = 0, end = 0; first < blocks->len; first = end) {
    while (end < blocks->len && all[end].pool == all[first].pool)
      end++;
    for (guint unit = 0; unit < all[first].receivers; unit++)
      for (guint i = first; i < end; i++)
        if (unit < all[i].receivers && !read_row(reader, &all[i], unit, model, weights, error))
          return FALSE;
  }
  if (reader->binary ? !basin_span_is_empty(reader->bytes.rest) : has_more_text(reader))
    return basin_source_fail(reader->source, reader->lines.number, error,
                             _("The file goes on after its last link."));
  return basin_weights_finish(weights, model, TRUE, error) ||
         basin_source_locate(reader->source, 0, error);
}

BasinWeights *basin_lens_read_weights(const BasinSource *source, const BasinModel *model,
                                      GError **error) {
  Reader reader = {source, basin_source_starts_with(source, "\x55\x55\x55\x56", 4)};
  if (reader.binary)
    reader.bytes = basin_big_endian_start(source->bytes);
  else if (!basin_lines_init(&reader.lines, source, error))
    return NULL;
  g_autoptr(GArray) blocks = basin_weight_blocks_new(model, NULL);
  if (!read_header(&reader, model, blocks, error))
    return NULL;
  g_autoptr(BasinWeights) weights = basin_weights_new_zero(model);
  return read_links(&reader, model, blocks, weights, error) ? g_steal_pointer(&weights) : NULL;
}
