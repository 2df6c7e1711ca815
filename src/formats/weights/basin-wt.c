#include "formats/weights/basin-wt.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "formats/io/basin-text.h"
#include "formats/weights/basin-weight-block.h"

typedef struct {
  const BasinSource *source;
  const BasinModel *model;
  BasinLines lines;
} Reader;

static gboolean next_line(BasinLines *lines, BasinSpan *line) {
  while (basin_lines_next(lines, line))
    if (!basin_span_is_empty(*line) && *line->start != '#' && *line->start != '%')
      return TRUE;
  return FALSE;
}

static gboolean take_line(Reader *reader, BasinSpan *line, GError **error) {
  return next_line(&reader->lines, line) || basin_source_fail(reader->source, reader->lines.number,
                                                              error, _("The file is cut short."));
}

static gboolean read_index(Reader *reader, BasinSpan line, double *number, GError **error) {
  return (basin_span_take_number(&line, number) && basin_span_is_empty(line)) ||
         basin_source_fail(reader->source, reader->lines.number, error,
                           _("Expected the number of a pool or a projection, alone on its line. "
                             "The weights may be for pools of other sizes."));
}

static gboolean read_block(Reader *reader, const BasinWeightBlock *block, float *values,
                           GError **error) {
  for (guint receiver = 0; receiver < block->receivers; receiver++) {
    BasinSpan line;
    if (!take_line(reader, &line, error))
      return FALSE;
    gsize sender = 0;
    for (double number; sender < block->senders && basin_span_take_number(&line, &number); sender++)
      values[sender * block->receivers + receiver] = number;
    if (sender < block->senders && !basin_span_is_empty(line))
      return basin_span_fail_number(line, reader->source, reader->lines.number, error);
    if (sender < block->senders || !basin_span_is_empty(line)) {
      g_autofree char *name = basin_weight_block_dup_name(block, reader->model);
      return basin_source_fail(reader->source, reader->lines.number, error,
                               _("“%s” should be %u × %u (receivers × senders), but the length of "
                                 "its row %u is %u."),
                               name, block->receivers, block->senders, receiver + 1,
                               (guint)sender + basin_span_count_words(line));
    }
  }
  return TRUE;
}

static gboolean read_sets(Reader *reader, BasinWeights *weights, GError **error) {
  g_autoptr(GArray) blocks = basin_weight_blocks_new(reader->model, NULL);
  g_autofree gboolean *seen = g_new0(gboolean, blocks->len + 1);
  guint sets = 1;
  for (BasinSpan line; next_line(&reader->lines, &line);) {
    double pooln, projn;
    if (!read_index(reader, line, &pooln, error) || !take_line(reader, &line, error) ||
        !read_index(reader, line, &projn, error))
      return FALSE;
    const int index = basin_weight_blocks_find(blocks, pooln, projn, error);
    if (index < 0)
      return basin_source_locate(reader->source, reader->lines.number, error);
    if (seen[index]) {
      memset(seen, 0, blocks->len * sizeof *seen);
      sets++;
    }
    seen[index] = TRUE;
    const BasinWeightBlock *block = &g_array_index(blocks, BasinWeightBlock, index);
    if (!read_block(reader, block, basin_weight_block_get_values(block, weights), error))
      return FALSE;
  }
  if (!basin_weight_blocks_check_complete(blocks, reader->model, seen, error) ||
      !basin_weights_finish(weights, reader->model, TRUE, error))
    return basin_source_locate(reader->source, 0, error);
  if (sets > 1)
    basin_source_note(reader->source, 0,
                      ngettext("The file holds %u set of weights; the last is used.",
                               "The file holds %u sets of weights; the last is used.", sets),
                      sets);
  return TRUE;
}

BasinWeights *basin_wt_read(const BasinSource *source, const BasinModel *model, GError **error) {
  Reader reader = {source, model};
  if (!basin_lines_init(&reader.lines, source, error))
    return NULL;
  g_autoptr(BasinWeights) weights = basin_weights_new_zero(model);
  return read_sets(&reader, weights, error) ? g_steal_pointer(&weights) : NULL;
}
