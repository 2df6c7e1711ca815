/* What a network under construction still lacks. */
#include <glib/gi18n-lib.h>

#include "editing/basin-edit.h"

static gboolean has_projection(const BasinModel *model, guint pool, gboolean incoming) {
  for (guint j = 0; j < model->n_projections; j++)
    if ((incoming ? model->projections[j].to : model->projections[j].from) == pool)
      return TRUE;
  return FALSE;
}

static gboolean has_events(const BasinPatternSet *patterns, guint pool) {
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++) {
    const BasinPattern *pattern = basin_pattern_set_get(patterns, i);
    for (guint k = 0; k < pattern->n_events; k++)
      if (pattern->events[k].pool == pool)
        return TRUE;
  }
  return FALSE;
}

char *basin_document_dup_advice(const BasinDocument *document) {
  const BasinModel *model = document->model;
  gboolean any_output = FALSE;
  for (guint p = 0; p < model->n_pools; p++)
    any_output |=
        model->pools[p].role == BASIN_ROLE_OUTPUT || model->pools[p].role == BASIN_ROLE_INOUT;
  if (!any_output)
    return g_strdup(_("The network needs an output pool, whose targets it can learn."));
  for (guint p = 0; p < model->n_pools; p++) {
    const BasinPool *pool = &model->pools[p];
    if (pool->role != BASIN_ROLE_OUTPUT && !has_projection(model, p, FALSE))
      return g_strdup_printf(_("Next, connect “%s” to a pool."), pool->name);
    if (pool->role != BASIN_ROLE_INPUT && !has_projection(model, p, TRUE))
      return g_strdup_printf(_("Next, connect a pool to “%s”."), pool->name);
  }
  if (basin_pattern_set_count(document->patterns) == 0)
    return g_strdup(_("Next, give it some patterns to learn."));
  for (guint p = 0; p < model->n_pools; p++)
    if (model->pools[p].role != BASIN_ROLE_HIDDEN && !has_events(document->patterns, p))
      return g_strdup_printf(_("No pattern has values for “%s” yet."), model->pools[p].name);
  return NULL;
}
