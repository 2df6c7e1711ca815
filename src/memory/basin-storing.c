/* An aligned memory learns by storing: each item gets a symbol, which answers the item's mean cue
 * with its target. */
#include "memory/basin-aligned.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "memory/basin-ensemble.h"
#include "memory/basin-pupil.h"
#include "memory/basin-symbols.h"
#include "network/basin-error.h"

/* In few dimensions the usual threshold would shut out all but perfect cues. */
#define HIGHEST_LEARNED_THRESHOLD 0.5
#define SAME 0.9999 /* a cosine */

static gboolean has_neurons(const BasinModel *model) {
  return model->kind->hidden_group == BASIN_NEURONS_PER_SYMBOL;
}

static void draw_biases(const BasinModel *model, guint64 seed, BasinWeights *weights) {
  const guint pool = basin_memory_get_parts(model).hidden;
  const guint symbols = has_neurons(model) ? basin_model_count_groups(model, pool) : 0;
  const double threshold = basin_memory_get_threshold(basin_model_get_memory(model));
  for (guint symbol = 0; symbol < symbols; symbol++)
    basin_ensemble_draw_bias(threshold, seed, symbol, weights->pools[pool].bias);
}

BasinWeights *basin_aligned_draw_weights(const BasinModel *model, guint64 seed) {
  const BasinMemory *memory = basin_model_get_memory(model);
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  BasinWeights *weights = basin_weights_new_zero(model);
  BasinProjectionWeights *encoders = &weights->projections[parts.encoders];
  if (memory->symbols == BASIN_SYMBOLS_RANDOM) {
    basin_weights_mirror(weights, parts.decoders, parts.encoders);
    basin_symbols_draw(memory->seed, encoders->senders, encoders->receivers, encoders->values);
  }
  draw_biases(model, seed, weights);
  return weights;
}

BasinPatternSet *basin_aligned_make_patterns(const BasinModel *model) {
  const BasinMemory *memory = basin_model_get_memory(model);
  if (memory->symbols != BASIN_SYMBOLS_RANDOM)
    return NULL;
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  const guint dimensions = model->pools[parts.cue].units;
  const guint count = MIN(memory->probes, basin_model_count_groups(model, parts.hidden));
  g_autofree float *values = g_new(float, (gsize)dimensions *count);
  basin_symbols_draw(memory->seed, dimensions, count, values);

  /* Spikes take time, so there a pattern is a run of queries that ends with its own. */
  const guint queries = model->kind->spikes ? model->intervals : 1;
  BasinPatternSet *set = basin_pattern_set_new();
  for (guint i = 0; i < count; i++) {
    g_autofree char *name = basin_symbol_dup_name(i);
    BasinPattern *pattern = basin_pattern_new(name, i);
    BasinRandom random = {basin_key_mix(basin_key_mix_text(memory->seed, "probes"), i)};
    for (guint query = 0; query < queries; query++) {
      g_autoptr(BasinArray) symbol = basin_symbols_dup(
          &(BasinProjectionWeights){dimensions, count, values}, (i + queries - 1 - query) % count);
      g_autoptr(BasinArray) probe = basin_array_copy(symbol);
      basin_symbol_blur(probe->values, dimensions, memory->noise, &random);
      basin_pattern_add_query(pattern, model, query, probe->values, symbol->values);
    }
    basin_pattern_set_add(set, pattern);
  }
  return set;
}

/* Patterns with the same target are one item. Its cue is the sum of theirs, each of unit length. */
static BasinPairs gather_items(const BasinModel *model, const BasinPattern *const *patterns,
                               guint count) {
  BasinPairs items = basin_pairs_gather(model, patterns, count);
  const guint dimensions = items.cues->columns;
  const gsize target_size = items.targets->columns * sizeof(double);
  g_autoptr(GHashTable) known =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  for (guint i = 0; i < items.cues->rows; i++) {
    double *cue = basin_array_row(items.cues, i);
    basin_symbol_blur(cue, dimensions, 0, NULL);
    g_autoptr(GBytes) target = g_bytes_new(basin_array_row(items.targets, i), target_size);
    double *sum = g_hash_table_lookup(known, target);
    for (guint unit = 0; sum && unit < dimensions; unit++)
      sum[unit] += cue[unit];
    if (!sum) {
      const guint item = g_hash_table_size(known);
      memmove(basin_array_row(items.targets, item), basin_array_row(items.targets, i), target_size);
      g_hash_table_insert(
          known, g_steal_pointer(&target),
          memmove(basin_array_row(items.cues, item), cue, dimensions * sizeof *cue));
    }
  }
  items.cues->rows = items.targets->rows = g_hash_table_size(known);
  for (guint item = 0; item < items.cues->rows; item++)
    basin_symbol_blur(basin_array_row(items.cues, item), dimensions, 0, NULL);
  return items;
}

gboolean basin_aligned_check_training(const BasinModel *model, const BasinPatternSet *patterns,
                                      GError **error) {
  if (!basin_pairs_check(model, patterns, error))
    return FALSE;
  const guint pool = basin_memory_get_parts(model).hidden;
  g_auto(BasinPairs) items =
      gather_items(model, basin_pattern_set_get_all(patterns), basin_pattern_set_count(patterns));
  if (items.cues->rows <= basin_model_count_groups(model, pool))
    return TRUE;
  return basin_input_fail(
      error, _("Storing %u different targets needs %u units in the pool “%s”, which has %u."),
      items.cues->rows, items.cues->rows * basin_model_get_group_size(model, pool),
      model->pools[pool].name, model->pools[pool].units);
}

/* Learned symbols fill the memory from its start. Among random ones, an item whose target is one
 * of them is known already, G_MAXUINT here, and the others take the places of the last. */
static guint *dup_places(const BasinModel *model, const BasinPairs *items) {
  guint *places = g_new(guint, items->targets->rows);
  for (guint item = 0; item < items->targets->rows; item++)
    places[item] = item;
  if (basin_model_get_memory(model)->symbols == BASIN_SYMBOLS_LEARNED)
    return places;

  g_autoptr(BasinWeights) drawn = basin_aligned_draw_weights(model, 0);
  g_autoptr(BasinArray) targets = basin_array_copy(items->targets);
  for (guint item = 0; item < targets->rows; item++)
    basin_symbol_blur(basin_array_row(targets, item), targets->columns, 0, NULL);
  g_autofree BasinNearest *nearest =
      basin_symbols_dup_nearest(&(BasinNetwork){model, drawn}, targets, NULL, 1);
  guint free = basin_model_count_groups(model, basin_memory_get_parts(model).hidden);
  g_autofree guint8 *taken = g_malloc0(free);
  for (guint item = 0; item < targets->rows; item++)
    taken[nearest[item].symbol] |= nearest[item].similarity > SAME;
  for (guint item = 0; item < targets->rows; item++) {
    const gboolean known = nearest[item].similarity > SAME;
    while (!known && taken[--free])
      continue;
    places[item] = known ? G_MAXUINT : free;
  }
  return places;
}

static void put_link(BasinProjectionWeights *links, gsize sender, gsize receiver, double value) {
  const gsize cell = sender * links->receivers + receiver;
  links->values[cell] = !links->present || links->present[cell] ? (float)value : 0;
}

/* Real patterns overlap more than random ones. Without inhibition, each threshold rises above the
 * symbol's nearest neighbour, so that a clean cue wakes its own neurons alone. */
static void set_thresholds(const BasinModel *model, const BasinArray *cues, const guint *places,
                           BasinWeights *weights) {
  const BasinMemory *memory = basin_model_get_memory(model);
  const double usual = basin_memory_get_threshold(memory);
  g_autofree BasinNearest *nearest =
      basin_symbols_dup_nearest(&(BasinNetwork){model, weights}, cues, places, 1);
  for (guint item = 0; item < cues->rows; item++) {
    const double rival = memory->inhibition > 0 ? 0 : MIN(nearest[item].similarity, SAME);
    const double chosen = MAX(MIN(usual, HIGHEST_LEARNED_THRESHOLD), rival);
    basin_ensemble_draw_bias(isnan(memory->threshold) ? chosen : usual, memory->seed, places[item],
                             weights->pools[basin_memory_get_parts(model).hidden].bias);
  }
}

gboolean basin_aligned_update(gpointer data, const BasinBatch *batch, BasinErrors *errors) {
  BasinPupil *pupil = data;
  const BasinModel *model = pupil->network.model;
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  const BasinMemory *memory = basin_model_get_memory(model);
  g_auto(BasinPairs) items = gather_items(model, batch->patterns, batch->n_patterns);
  g_autofree guint *places = dup_places(model, &items);
  g_autoptr(BasinWeights) weights = basin_weights_copy(pupil->weights);
  if (memory->symbols == BASIN_SYMBOLS_LEARNED)
    for (guint i = 0; i < weights->n_projections; i++)
      memset(weights->projections[i].values, 0, basin_model_count_cells(model, i) * sizeof(float));

  draw_biases(model, memory->seed, weights);

  guint stored = 0;
  for (guint item = 0; item < items.cues->rows; item++) {
    if (places[item] == G_MAXUINT)
      continue;
    const double *cue = basin_array_row(items.cues, item);
    for (guint unit = 0; unit < items.cues->columns; unit++)
      put_link(&weights->projections[parts.encoders], unit, places[item], cue[unit]);
    for (guint unit = 0; unit < items.targets->columns; unit++)
      put_link(&weights->projections[parts.decoders], places[item], unit,
               basin_array_row(items.targets, item)[unit]);
    memmove(basin_array_row(items.cues, stored), cue, items.cues->columns * sizeof *cue);
    places[stored++] = places[item];
  }
  items.cues->rows = stored;
  if (has_neurons(model) && stored > 0)
    set_thresholds(model, items.cues, places, weights);
  return basin_pupil_adopt(pupil, weights, batch, errors);
}
