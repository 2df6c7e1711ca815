#include "formats/sweeps/basin-recipe.h"

#include <math.h>

#include "formats/model/basin-model-keys.h"

static void add_text(GChecksum *sum, const char *text) {
  text = text ? text : "";
  g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_number(GChecksum *sum, double number) {
  g_checksum_update(sum, (const guchar *)&number, sizeof number);
}

/* Titles differ with the language, and change no result. */
static void add_keys(GChecksum *sum, BasinGroup group, const BasinModel *model,
                     gconstpointer object) {
  g_autoptr(GPtrArray) keys = basin_group_dup_keys(group, model->kind);
  for (guint i = 0; i < keys->len; i++) {
    const BasinKey *key = keys->pdata[i];
    g_autofree char *text = key->translatable ? NULL : basin_key_dup_text(key, object);
    add_text(sum, text);
  }
}

static void add_model(GChecksum *sum, const BasinModel *model) {
  add_text(sum, model->kind->name);
  add_keys(sum, BASIN_GROUP_MODEL, model, model);
  add_keys(sum, BASIN_GROUP_TRAINING, model, model);
  for (guint i = 0; i < model->n_pools; i++) {
    add_text(sum, model->pools[i].name);
    add_keys(sum, BASIN_GROUP_POOL, model, &model->pools[i]);
  }
  for (guint i = 0; i < model->n_projections; i++) {
    add_number(sum, model->projections[i].from);
    add_number(sum, model->projections[i].to);
    add_keys(sum, BASIN_GROUP_PROJECTION, model, &model->projections[i]);
  }
}

static void add_pattern(GChecksum *sum, const BasinPattern *pattern) {
  add_text(sum, pattern->name);
  add_number(sum, pattern->frequency);
  for (const BasinEvent *event = pattern->events; event < pattern->events + pattern->n_events;
       event++) {
    const double header[] = {event->kind, event->pool, event->start, event->duration,
                             event->trailing};
    g_checksum_update(sum, (const guchar *)header, sizeof header);
    /* NAN has many spellings in bits. */
    g_autofree float *values = g_new(float, event->units);
    for (guint unit = 0; unit < event->units; unit++)
      values[unit] = isnan(event->values[unit]) ? INFINITY : event->values[unit];
    g_checksum_update(sum, (const guchar *)values, (gssize)(event->units * sizeof *values));
  }
}

static void add_patterns(GChecksum *sum, const BasinPatternSet *patterns) {
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++)
    add_pattern(sum, basin_pattern_set_get(patterns, i));
  for (guint i = 0; i < patterns->tags->len; i++) {
    const BasinTag *tag = patterns->tags->pdata[i];
    add_text(sum, tag->name);
    for (guint pattern = 0; pattern < tag->values->len; pattern++)
      add_text(sum, tag->values->pdata[pattern]);
  }
}

static void add_weights(GChecksum *sum, const BasinWeights *shared) {
  /* A copy lays out every kind's weights in the same way. */
  g_autoptr(BasinWeights) weights = basin_weights_copy(shared);
  for (guint i = 0; i < weights->n_projections; i++) {
    const BasinProjectionWeights *links = &weights->projections[i];
    gssize cells = (gssize)links->senders * links->receivers;
    g_checksum_update(sum, (const guchar *)links->values, cells * (gssize)sizeof(float));
    if (links->present && memchr(links->present, 0, cells))
      g_checksum_update(sum, links->present, cells);
  }
  for (guint i = 0; i < weights->n_pools; i++) {
    const BasinPoolWeights *pool = &weights->pools[i];
    g_checksum_update(sum, (const guchar *)pool->bias, (gssize)(pool->units * sizeof(float)));
    if (pool->ablated && memchr(pool->ablated, 1, pool->units))
      g_checksum_update(sum, pool->ablated, pool->units);
  }
}

char *basin_sweep_dup_fingerprint(const BasinSweep *sweep) {
  /* It guards against accidents, for which the fastest checksum will do. */
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
  g_autoptr(GBytes) plan = basin_recipe_write(&(BasinRecipe){sweep->plan}, NULL);
  g_checksum_update(sum, g_bytes_get_data(plan, NULL), (gssize)g_bytes_get_size(plan));
  add_model(sum, sweep->scorer->model);
  add_keys(sum, BASIN_GROUP_TASK, sweep->scorer->model, sweep->scorer->task);
  add_patterns(sum, sweep->scorer->patterns);
  for (guint i = 0; !sweep->plan.networks && i < sweep->n_networks; i++)
    add_weights(sum, basin_sweep_get_network(sweep, i));
  return g_strdup(g_checksum_get_string(sum));
}
