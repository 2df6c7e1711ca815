#include "app/session/basin-moment.h"

#include "app/session/basin-session-private.h"

struct BasinIntactCache {
  GMutex lock;
  BasinDocument *document; /* whose intact network the rest is of */
  BasinAttractors *attractors;
  BasinSpace *space;
  char *where;
};

static void empty_cache(BasinIntactCache *cache) {
  g_clear_pointer(&cache->document, basin_document_unref);
  g_clear_pointer(&cache->attractors, basin_attractors_unref);
  g_clear_pointer(&cache->space, basin_space_unref);
  g_clear_pointer(&cache->where, g_free);
}

static void clear_cache(gpointer data) {
  BasinIntactCache *cache = data;
  empty_cache(cache);
  g_mutex_clear(&cache->lock);
}

BasinIntactCache *basin_intact_cache_new(void) {
  BasinIntactCache *cache = g_atomic_rc_box_new0(BasinIntactCache);
  g_mutex_init(&cache->lock);
  return cache;
}

void basin_intact_cache_unref(BasinIntactCache *cache) {
  g_atomic_rc_box_release_full(cache, clear_cache);
}

BasinMoment *basin_moment_new(BasinSession *session, GVariant *settings) {

  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(session);
  BasinMoment *moment = g_new(BasinMoment, 1);
  *moment = (BasinMoment){
      .document = basin_document_ref(basin_session_get_document(session)),
      .pattern = basin_pattern_ref(basin_session_get_pattern(session)),
      .start = viewpoint->start ? g_bytes_ref(viewpoint->start) : NULL,
      .ticks = basin_session_get_last_state(session),
      .state = MIN(viewpoint->state, basin_session_get_last_state(session)),
      .settings = settings ? g_variant_ref_sink(settings) : NULL,
      .cache = g_atomic_rc_box_acquire(session->cache),
  };
  return moment;
}

void basin_moment_free(gpointer moment) {
  BasinMoment *self = moment;
  basin_document_unref(self->document);
  basin_pattern_unref(self->pattern);
  g_bytes_unref(self->start);
  g_clear_pointer(&self->settings, g_variant_unref);
  basin_intact_cache_unref(self->cache);
  g_free(self);
}

static BasinTrace *run_network(const BasinMoment *moment, BasinNetwork network, guint fields,
                               BasinWork *work, GError **error) {
  const BasinPattern *pattern = moment->pattern;
  BasinRun run = {
      network,
      &pattern,
      1,
      {fields},
      .ticks = moment->ticks,
      .start = moment->start ? g_bytes_get_data(moment->start, NULL) : NULL,
      .threads = 1,
      .cancellable = basin_work_get_cancellable(work),
  };
  return basin_run(&run, error);
}

BasinTrace *basin_moment_run(const BasinMoment *moment, guint fields, BasinWork *work,
                             GError **error) {
  return run_network(moment, basin_document_get_network(moment->document), fields, work, error);
}

BasinTrace *basin_moment_run_intact(const BasinMoment *moment, guint fields, BasinWork *work,
                                    GError **error) {
  return run_network(moment, basin_document_get_intact_network(moment->document), fields, work,
                     error);
}

BasinWeights *basin_moment_dup_damaged_weights(const BasinMoment *moment) {
  BasinNetwork network = basin_document_get_network(moment->document);
  return basin_damage_apply(network.damage, network.model, network.weights);
}

/* With the lock held. */
static BasinNetwork revalidate_cache(const BasinMoment *moment) {
  const BasinDocument *known = moment->cache->document, *now = moment->document;
  BasinNetwork intact = basin_document_get_intact_network(now);
  if (!known || known->model != now->model || known->patterns != now->patterns ||
      basin_document_get_intact_network(known).weights != intact.weights) {
    empty_cache(moment->cache);
    moment->cache->document = basin_document_ref(now);
  }
  return intact;
}

BasinAttractors *basin_moment_dup_attractors(const BasinMoment *moment, BasinWork *work,
                                             GError **error) {
  BasinIntactCache *cache = moment->cache;
  g_mutex_lock(&cache->lock);
  BasinNetwork intact = revalidate_cache(moment);
  if (!cache->attractors)
    cache->attractors = basin_attractors_new(&intact, moment->document->patterns, 0,
                                             basin_work_get_cancellable(work), error);
  BasinAttractors *attractors = cache->attractors ? basin_attractors_ref(cache->attractors) : NULL;
  g_mutex_unlock(&cache->lock);
  return attractors;
}

BasinSpace *basin_moment_dup_space(const BasinMoment *moment, const char *where, guint pool,
                                   BasinWork *work, GError **error) {
  BasinIntactCache *cache = moment->cache;
  g_mutex_lock(&cache->lock);
  BasinNetwork intact = revalidate_cache(moment);
  if (!cache->space || cache->space->pool != pool || g_strcmp0(cache->where, where) != 0) {
    g_clear_pointer(&cache->space, basin_space_unref);
    g_free(cache->where);
    cache->where = g_strdup(where);
    cache->space = basin_space_new(&intact, moment->document->patterns, where, pool, TRUE, 0,
                                   basin_work_get_cancellable(work), error);
  }
  BasinSpace *space = cache->space ? basin_space_ref(cache->space) : NULL;
  g_mutex_unlock(&cache->lock);
  return space;
}
