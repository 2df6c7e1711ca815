#include "editing/basin-carry.h"

#include <math.h>

#include "network/basin-task.h"

int basin_remodel_find_pool(const BasinRemodel *remodel, guint old_pool) {
  for (guint p = 0; p < remodel->new->n_pools; p++)
    if (remodel->origins[p] == (int)old_pool)
      return (int)p;
  return -1;
}

gboolean basin_remodel_keeps_pools(const BasinRemodel *remodel) {
  if (remodel->old->n_pools != remodel->new->n_pools)
    return FALSE;
  for (guint p = 0; p < remodel->new->n_pools; p++)
    if (remodel->origins[p] != (int)p ||
        remodel->old->pools[p].units != remodel->new->pools[p].units)
      return FALSE;
  return TRUE;
}

/* What an old pool has become, or NULL. */
static const BasinPool *follow_pool(const BasinRemodel *remodel, const char *name) {
  const int old = basin_model_find_pool(remodel->old, name);
  const int new = old < 0 ? -1 : basin_remodel_find_pool(remodel, old);
  return new < 0 ? NULL : &remodel->new->pools[new];
}

static void retime(BasinEvent *event, double old_end, double new_end) {
  const double end = event->start + event->duration;
  if (isinf(end)) {
    event->start = MIN(event->start, new_end - 1);
  } else if (end >= MIN(old_end, new_end) - 1e-6) {
    event->start = event->start == 0 ? 0 : MAX(new_end - event->duration, 0);
    event->duration = new_end - event->start;
  }
}

static BasinPattern *carry_pattern(const BasinRemodel *remodel, const BasinPattern *pattern) {
  BasinPattern *carried = basin_pattern_new(pattern->name, pattern->number);
  carried->frequency = pattern->frequency;
  for (guint i = 0; i < pattern->n_events; i++) {
    const BasinEvent *old = &pattern->events[i];
    const int pool = basin_remodel_find_pool(remodel, old->pool);
    if (pool < 0)
      continue;
    BasinEvent *new = basin_pattern_add_event(
        carried, old->kind, pool, remodel->new->pools[pool].units, old->start, old->duration);
    new->trailing = old->trailing;
    for (guint unit = 0; unit < new->units; unit++)
      new->values[unit] = unit < old->units ? old->values[unit] : 0;
    if (remodel->old->intervals != remodel->new->intervals)
      retime(new, remodel->old->intervals, remodel->new->intervals);
  }
  return carried;
}

static gboolean keeps_pattern(const BasinRemodel *remodel, const BasinPattern *pattern) {
  for (guint i = 0; i < pattern->n_events; i++) {
    const BasinEvent *event = &pattern->events[i];
    if (event->pool >= remodel->new->n_pools || remodel->origins[event->pool] != (int)event->pool ||
        remodel->new->pools[event->pool].units != event->units)
      return FALSE;
  }
  return remodel->old->intervals == remodel->new->intervals;
}

BasinPatternSet *basin_carry_patterns(const BasinRemodel *remodel,
                                      const BasinPatternSet *patterns) {
  BasinPatternSet *carried = NULL;
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++) {
    const BasinPattern *pattern = basin_pattern_set_get(patterns, i);
    if (keeps_pattern(remodel, pattern))
      continue;
    carried = carried ? carried : basin_pattern_set_copy(patterns);
    basin_pattern_set_replace(carried, i, carry_pattern(remodel, pattern));
  }
  return carried ? carried : basin_pattern_set_ref(patterns);
}

static void carry_place(const BasinRemodel *remodel, const BasinPlace *place, BasinLesion *lesion) {
  const BasinPool *pool = follow_pool(remodel, place->pool);
  const BasinPool *from = place->from ? follow_pool(remodel, place->from) : NULL;
  if (!pool)
    return;
  g_autoptr(BasinLesion) alone = basin_lesion_new(lesion->kind, lesion->amount, lesion->seed);
  const char *sender = from ? from->name : place->from;
  basin_lesion_add_place(alone, sender, pool->name, place->unit);
  if (basin_lesion_check(alone, remodel->new, NULL))
    basin_lesion_add_place(lesion, sender, pool->name, place->unit);
}

BasinDamage *basin_carry_damage(const BasinRemodel *remodel, const BasinDamage *damage) {
  g_autoptr(BasinDamage) carried = basin_damage_copy(damage);
  gboolean changed = FALSE;
  for (guint i = damage->lesions->len; i-- > 0;) {
    const BasinLesion *old = damage->lesions->pdata[i];
    BasinLesion *new = carried->lesions->pdata[i];
    g_array_set_size(new->places, 0);
    for (guint k = 0; k < old->places->len; k++)
      carry_place(remodel, &g_array_index(old->places, BasinPlace, k), new);

    g_autofree char *before = basin_lesion_dup_text(old), *after = basin_lesion_dup_text(new);
    /* With no places left, it would spread to the whole network. */
    const gboolean gone = (old->places->len > 0 && new->places->len == 0) ||
                          !basin_lesion_check(new, remodel->new, NULL);
    changed |= gone || !g_str_equal(before, after);
    if (gone)
      g_ptr_array_remove_index(carried->lesions, i);
  }
  return basin_damage_ref(changed ? carried : damage);
}

static GStrv carry_units(const char *const *words, const BasinPool *old, const BasinPool *new) {
  g_autoptr(GStrvBuilder) carried = g_strv_builder_new();
  guint count = 0;
  for (; *words; words++) {
    const int unit = basin_pool_find_unit(old, *words);
    if (unit >= (int)new->units)
      continue;
    g_autofree char *number = g_strdup_printf("%d", unit + 1);
    const char *word = *words;
    if (unit >= 0 && basin_pool_find_unit(new, word) != unit) {
      const char *label = new->labels ? new->labels[unit] : number;
      word = basin_pool_find_unit(new, label) == unit ? label : number;
    }
    g_strv_builder_add(carried, word);
    count++;
  }
  return count > 0 ? g_strv_builder_end(carried) : NULL;
}

GPtrArray *basin_carry_tasks(const BasinRemodel *remodel) {
  GPtrArray *tasks = g_ptr_array_new_with_free_func((GDestroyNotify)basin_task_unref);
  for (guint i = 0; i < remodel->old->tasks->len; i++) {
    const BasinTask *old = remodel->old->tasks->pdata[i];
    const BasinPool *pool = old->pool ? follow_pool(remodel, old->pool) : NULL;
    if (old->pool && !pool)
      continue;
    BasinTask *new = basin_task_copy(old);
    g_ptr_array_add(tasks, new);
    if (!pool)
      continue;
    g_free(new->pool);
    new->pool = g_strdup(pool->name);
    if (old->units) {
      const BasinPool *was = &remodel->old->pools[basin_model_find_pool(remodel->old, old->pool)];
      g_strfreev(new->units);
      new->units = carry_units((const char *const *)old->units, was, pool);
    }
  }
  return tasks;
}
