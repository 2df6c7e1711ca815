#include "memory/basin-symbols.h"

#include <math.h>
#include <string.h>

#include "numeric/basin-floats.h"
#include "numeric/basin-kernels.h"
#include "numeric/basin-matrix.h"
#include "numeric/basin-workers.h"

/* Symbols taken at a time: a few hundred dimensions of them fit in the second-level cache. */
#define BLOCK 256
#define BATCH_BYTES 48e6
#define LARGEST_BATCH 240

void basin_symbols_draw(guint64 seed, guint dimensions, guint count, float *values) {
  const guint64 key = basin_key_mix_text(seed, "symbols");
  g_autofree float *scales = g_new0(float, count);
  for (guint i = 0; i < dimensions; i++) {
    float *row = values + (gsize)i * count;
    basin_kernels_get()->gaussians(basin_key_mix(key, i), 0, count, row);
    for (guint symbol = 0; symbol < count; symbol++)
      scales[symbol] += row[symbol] * row[symbol];
  }
  for (guint symbol = 0; symbol < count; symbol++)
    scales[symbol] = 1 / sqrtf(scales[symbol]);
  for (guint i = 0; i < dimensions; i++)
    for (guint symbol = 0; symbol < count; symbol++)
      values[(gsize)i * count + symbol] *= scales[symbol];
}

char *basin_symbol_dup_name(guint symbol) {
  static const char *const names[BASIN_N_NAMED_SYMBOLS] = {
      "cat",    "dog",  "mouse", "bird",   "fish",   "horse",  "child", "teacher", "apple", "bread",
      "ball",   "book", "house", "tree",   "garden", "river",  "chase", "see",     "eat",   "give",
      "know",   "like", "find",  "follow", "red",    "blue",   "green", "small",   "large", "round",
      "square", "fast", "verb",  "subj",   "obj",    "colour", "shape", "size",    "place", "time"};
  return symbol < BASIN_N_NAMED_SYMBOLS ? g_strdup(names[symbol])
                                        : g_strdup_printf("s%u", symbol + 1);
}

BasinArray *basin_symbols_dup(const BasinProjectionWeights *encoders, guint symbol) {
  BasinArray *row = basin_array_new(1, encoders->senders);
  for (guint i = 0; i < encoders->senders; i++)
    row->values[i] = basin_projection_weights_get(encoders, i, symbol);
  return row;
}

void basin_symbol_blur(double *row, guint dimensions, guint noise, BasinRandom *random) {
  g_autofree float *draws = g_new(float, dimensions);
  for (guint k = 0; k < noise; k++) {
    basin_kernels_get()->gaussians(basin_key_mix(~random->key, random->position++), 0, dimensions,
                                   draws);
    basin_floats_normalise(dimensions, draws);
    for (guint i = 0; i < dimensions; i++)
      row[i] += draws[i];
  }
  const double length = basin_array_norm(&(BasinArray){1, dimensions, row});
  for (guint i = 0; length > 0 && i < dimensions; i++)
    row[i] /= length;
}

static void damage_links(const BasinNetwork *network, guint projection, gsize first, guint count,
                         float *values) {
  if (!basin_damage_is_active(network->damage))
    return;
  const guint8 *stored = network->weights->projections[projection].present;
  g_autofree guint8 *present = stored ? g_memdup2(stored + first, count) : NULL;
  basin_damage_apply_to_links(network->damage, network->model, projection, first, count, values,
                              present);
}

static void pack_block(const BasinNetwork *network, guint projection, guint first,
                       const BasinMatrix *block) {
  const BasinProjectionWeights *encoders = &network->weights->projections[projection];
  float row[BLOCK];
  for (guint i = 0; i < block->rows; i++) {
    const gsize link = (gsize)i * encoders->receivers + first;
    memcpy(row, encoders->values + link, block->columns * sizeof(float));
    damage_links(network, projection, link, block->columns, row);
    for (guint column = 0; column < block->columns; column += block->panel_width)
      memcpy(basin_matrix_at(block, i, column), row + column,
             MIN(block->panel_width, block->columns - column) * sizeof(float));
  }
}

void basin_symbols_compare(const BasinNetwork *network, guint count, const float *const *probes,
                           float *const *similarities) {
  const guint projection = basin_memory_get_parts(network->model).encoders;
  const BasinProjectionWeights *encoders = &network->weights->projections[projection];
  g_autofree float **outputs = g_new(float *, count);
  g_auto(BasinMatrix) block = {0};
  for (guint first = 0; first < encoders->receivers; first += BLOCK) {
    const guint width = MIN(BLOCK, encoders->receivers - first);
    if (block.columns != width) {
      basin_matrix_clear(&block);
      block = basin_matrix_pack(encoders->senders, width, NULL);
    }
    pack_block(network, projection, first, &block);
    for (guint i = 0; i < count; i++)
      outputs[i] = similarities[i] + first;
    basin_matrix_multiply(&block, count, probes, outputs, 1);
  }
}

guint basin_symbols_count_batch(guint symbols, guint threads) {
  return (guint)CLAMP(BATCH_BYTES / sizeof(float) / symbols / basin_workers_count(threads), 1,
                      LARGEST_BATCH);
}

typedef struct {
  const BasinNetwork *network;
  const BasinArray *rows;
  const guint *own;
  guint symbols, batch;
  BasinNearest *nearest;
} Search;

static void search_batch(guint job, guint worker, gpointer data) {
  const Search *search = data;
  const guint first = job * search->batch, count = MIN(search->batch, search->rows->rows - first);
  const guint units = search->rows->columns;
  float **probes = basin_float_rows_new(count, units);
  float **similarities = basin_float_rows_new(count, search->symbols);
  for (guint i = 0; i < count; i++)
    basin_array_store_floats(&(BasinArray){1, units, basin_array_row(search->rows, first + i)},
                             probes[i]);
  basin_symbols_compare(search->network, count, (const float **)probes, similarities);
  for (guint i = 0; i < count; i++) {
    if (search->own)
      similarities[i][search->own[first + i]] = 0;
    const guint symbol = basin_floats_find_largest(search->symbols, similarities[i]);
    search->nearest[first + i] = (BasinNearest){symbol, similarities[i][symbol]};
  }
  basin_float_rows_free(probes);
  basin_float_rows_free(similarities);
}

BasinNearest *basin_symbols_dup_nearest(const BasinNetwork *network, const BasinArray *rows,
                                        const guint *own, guint threads) {
  const guint symbols =
      basin_model_count_groups(network->model, basin_memory_get_parts(network->model).hidden);
  Search search = {network,
                   rows,
                   own,
                   symbols,
                   basin_symbols_count_batch(symbols, threads),
                   g_new(BasinNearest, rows->rows)};
  basin_workers_run(threads, (rows->rows + search.batch - 1) / search.batch, search_batch, &search);
  return search.nearest;
}

void basin_symbols_read_output(const BasinNetwork *network, guint symbol, float *values) {
  const guint projection = basin_memory_get_parts(network->model).decoders;
  const BasinProjectionWeights *decoders = &network->weights->projections[projection];
  for (guint i = 0; i < decoders->receivers; i++)
    values[i] = basin_projection_weights_get(decoders, symbol, i);
  damage_links(network, projection, (gsize)symbol * decoders->receivers, decoders->receivers,
               values);
}
