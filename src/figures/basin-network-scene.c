#include "figures/basin-network-scene.h"

#include <glib/gi18n.h>
#include <math.h>

const char *basin_show_get_title(BasinShow show) {
  static const char *const titles[] = {
      [BASIN_SHOW_ACTIVATION] = N_("Activation"),
      [BASIN_SHOW_NET_INPUT] = N_("Net input"),
      [BASIN_SHOW_ERROR] = N_("Target − activation"),
      [BASIN_SHOW_DELTA] = N_("Delta"),
      [BASIN_SHOW_INCOMING] = N_("Weight to the unit"),
      [BASIN_SHOW_OUTGOING] = N_("Weight from the unit"),
      [BASIN_SHOW_DIFFERENCE] = N_("Damaged − intact"),
  };
  return _(titles[show]);
}

float basin_network_scene_get(const BasinNetworkScene *scene, BasinField field, BasinUnit unit) {
  return basin_trace_get_value(scene->trace, field, scene->pattern, scene->state, unit);
}

static void fill_weights(const BasinNetworkView *view, guint pool, float *shown) {
  if (!view->focus || !view->weights)
    return;
  const BasinModel *model = view->trace->model;
  gboolean incoming = view->show == BASIN_SHOW_INCOMING;
  int j = incoming ? basin_model_find_projection(model, pool, view->focus->pool)
                   : basin_model_find_projection(model, view->focus->pool, pool);
  if (j < 0)
    return;
  const BasinProjectionWeights *weights = &view->weights->projections[j];
  const gsize focus = view->focus->unit / basin_model_get_group_size(model, view->focus->pool);
  for (gsize u = 0; u < model->pools[pool].units; u++) {
    const gsize own = u / basin_model_get_group_size(model, pool);
    const gsize sender = incoming ? own : focus, receiver = incoming ? focus : own;
    if (!weights->present || weights->present[sender * weights->receivers + receiver])
      shown[u] = basin_projection_weights_get(weights, sender, receiver);
  }
}

static void fill_shown(const BasinNetworkView *view, guint state, guint pool, float *shown) {
  static const BasinField fields[] = {
      [BASIN_SHOW_ACTIVATION] = BASIN_FIELD_ACTIVATION,
      [BASIN_SHOW_NET_INPUT] = BASIN_FIELD_NET_INPUT,
      [BASIN_SHOW_ERROR] = BASIN_FIELD_TARGET,
      [BASIN_SHOW_DELTA] = BASIN_FIELD_DELTA,
      [BASIN_SHOW_DIFFERENCE] = BASIN_FIELD_ACTIVATION,
  };
  guint units = view->trace->model->pools[pool].units;
  for (guint u = 0; u < units; u++)
    shown[u] = NAN;
  if (view->show == BASIN_SHOW_INCOMING || view->show == BASIN_SHOW_OUTGOING) {
    fill_weights(view, pool, shown);
    return;
  }
  const float *values =
      basin_trace_get(view->trace, fields[view->show], view->pattern, state, pool);
  const BasinTrace *subtracted = view->show == BASIN_SHOW_ERROR        ? view->trace
                                 : view->show == BASIN_SHOW_DIFFERENCE ? view->intact
                                                                       : NULL;
  const float *less =
      subtracted ? basin_trace_get(subtracted, BASIN_FIELD_ACTIVATION, view->pattern, state, pool)
                 : NULL;
  for (guint u = 0; values && u < units; u++)
    shown[u] = values[u] - (less ? less[u] : 0);
}

/* Scales span the whole run, so that a colour means the same at every state. */
static void widen_range(const BasinTrace *trace, guint pattern, BasinField field, guint pool,
                        float *low, float *high) {
  guint units = trace->model->pools[pool].units;
  float least = *low, most = *high;
  for (guint state = 0; state <= trace->ticks; state++) {
    const float *values = basin_trace_get(trace, field, pattern, state, pool);
    for (guint u = 0; values && u < units; u++) {
      if (isfinite(values[u])) {
        least = MIN(least, values[u]);
        most = MAX(most, values[u]);
      }
    }
  }
  *low = least;
  *high = most;
}

static BasinScale find_scale(const BasinNetworkView *view, BasinField field, guint first,
                             guint end) {
  float low = 0, high = 0;
  for (guint pool = first; pool < end; pool++) {
    widen_range(view->trace, view->pattern, field, pool, &low, &high);
    if (field == BASIN_FIELD_ACTIVATION) /* targets are drawn on the same scale */
      widen_range(view->trace, view->pattern, BASIN_FIELD_TARGET, pool, &low, &high);
    if (view->intact)
      widen_range(view->intact, view->pattern, field, pool, &low, &high);
  }
  return field == BASIN_FIELD_ACTIVATION ? basin_scale_for_range(low, high)
                                         : basin_scale_around_zero(MAX(-low, high));
}

/* The scale of what is shown of pools `first` to `end` - 1, given that of their activations. */
static BasinScale find_shown_scale(const BasinNetworkScene *scene, const BasinNetworkView *view,
                                   guint first, guint end) {
  BasinScale activation = scene->pools[first].activation_scale;
  double reach = 0;
  switch (view->show) {
  case BASIN_SHOW_ACTIVATION:
    return activation;
  case BASIN_SHOW_NET_INPUT:
    return find_scale(view, BASIN_FIELD_NET_INPUT, first, end);
  case BASIN_SHOW_DELTA:
    return find_scale(view, BASIN_FIELD_DELTA, first, end);
  case BASIN_SHOW_ERROR:
  case BASIN_SHOW_DIFFERENCE:
    return basin_scale_around_zero(activation.high);
  default:
    for (guint p = first; p < end; p++)
      reach = basin_values_get_reach(scene->pools[p].shown, scene->pools[p].pool->units, reach);
    return basin_scale_around_zero(reach);
  }
}

static float *dup_rarity(const BasinPatternSet *stored, guint pool, guint units) {
  guint count = basin_pattern_set_count(stored), sampled = MIN(count, 200);
  float *rarity = g_new0(float, units);
  for (guint64 i = 0; i < sampled; i++) {
    const BasinEvent *target = basin_pattern_find_event(
        basin_pattern_set_get(stored, i * count / sampled), BASIN_EVENT_TARGET, pool);
    for (guint u = 0; target && u < MIN(units, target->units); u++)
      rarity[u] += target->values[u] < 0.5f ? 1.0f / sampled : 0;
  }
  return rarity;
}

static void fill_pool(BasinNetworkScene *scene, const BasinNetworkView *view, guint p) {
  const BasinTrace *trace = view->trace;
  const BasinPool *pool = &trace->model->pools[p];
  BasinPoolScene *self = &scene->pools[p];
  *self = (BasinPoolScene){
      .pool = pool,
      .shown = g_new(float, pool->units),
      .input = g_new(float, pool->units),
      .clamped = g_new0(guint8, pool->units),
      .ablated = basin_trace_get_ablated(trace, p),
      .activation_scale = find_scale(view, BASIN_FIELD_ACTIVATION, p, p + 1),
      .selected = view->selected_pools && view->selected_pools[p],
  };
  fill_shown(view, view->state, p, self->shown);
  if (pool->labels && view->stored && view->show == BASIN_SHOW_ACTIVATION)
    self->rarity = dup_rarity(view->stored, p, pool->units);

  const float *clamp = basin_trace_get(trace, BASIN_FIELD_CLAMP, view->pattern, view->state, p);
  const float *soft = basin_trace_get(trace, BASIN_FIELD_SOFT_INPUT, view->pattern, view->state, p);
  const float *target = basin_trace_get(trace, BASIN_FIELD_TARGET, view->pattern, view->state, p);
  for (guint u = 0; u < pool->units; u++) {
    self->clamped[u] = clamp && !isnan(clamp[u]) && !self->ablated[u];
    self->input[u] = clamp && self->clamped[u] ? clamp[u] : soft ? soft[u] : NAN;
    self->n_clamped += self->clamped[u];
    self->n_soft += !self->clamped[u] && !isnan(self->input[u]);
    self->n_ablated += self->ablated[u] != 0;
    if (target && !isnan(target[u]))
      self->target = target;
  }
  scene->scale_per_pool |= self->activation_scale.diverging || self->activation_scale.high != 1;
}

static void append(char **text, const char *separator, const char *more) {
  g_autofree char *before = *text;
  *text = before ? g_strconcat(before, separator, more, NULL) : g_strdup(more);
}

static void mark_damage(BasinNetworkScene *scene, const BasinDamage *damage) {
  const BasinModel *model = scene->trace->model;
  for (guint i = 0; damage && i < damage->lesions->len; i++) {
    const BasinLesion *lesion = damage->lesions->pdata[i];
    if (!basin_lesion_is_active(lesion))
      continue;
    g_autofree char *words = basin_lesion_dup_description(lesion);
    append(&scene->damage, "; ", words);
    for (guint j = 0; j < model->n_projections; j++)
      if (basin_lesion_covers_projection(lesion, model, j))
        append(&scene->projections[j].damage, "\n", words);
    for (guint p = 0; p < model->n_pools; p++)
      if (basin_lesion_covers_pool(lesion, model, p) || basin_lesion_covers_bias(lesion, model, p))
        append(&scene->pools[p].damage, "\n", words);
  }
}

void basin_network_scene_init(BasinNetworkScene *scene, const BasinNetworkView *view) {
  const BasinModel *model = view->trace->model;
  *scene = (BasinNetworkScene){
      .trace = basin_trace_ref(view->trace),
      .pattern = view->pattern,
      .state = view->state,
      .show = view->show,
      .pools = g_new0(BasinPoolScene, model->n_pools),
      .projections = g_new0(BasinProjectionScene, model->n_projections),
      .selected_units = g_array_new(FALSE, FALSE, sizeof(BasinUnit)),
      .has_focus = view->focus != NULL,
      .focus = view->focus ? *view->focus : (BasinUnit){0},
      .soft_scale = find_scale(view, BASIN_FIELD_SOFT_INPUT, 0, model->n_pools),
  };
  g_array_append_vals(scene->selected_units, view->selected_units, view->n_selected_units);
  for (guint j = 0; view->selected_projections && j < model->n_projections; j++)
    scene->projections[j].selected = view->selected_projections[j];
  for (guint p = 0; p < model->n_pools; p++)
    fill_pool(scene, view, p);
  for (guint p = 0; p < model->n_pools; p++) {
    if (scene->scale_per_pool)
      scene->pools[p].scale = find_shown_scale(scene, view, p, p + 1);
    else
      scene->pools[p].scale =
          p == 0 ? find_shown_scale(scene, view, 0, model->n_pools) : scene->pools[0].scale;
  }
  mark_damage(scene, view->damage);
}

void basin_network_scene_clear(BasinNetworkScene *scene) {
  for (guint p = 0; p < scene->trace->model->n_pools; p++) {
    g_free(scene->pools[p].shown);
    g_free(scene->pools[p].input);
    g_free(scene->pools[p].rarity);
    g_free(scene->pools[p].clamped);
    g_free(scene->pools[p].damage);
  }
  for (guint j = 0; j < scene->trace->model->n_projections; j++)
    g_free(scene->projections[j].damage);
  g_free(scene->pools);
  g_free(scene->projections);
  g_free(scene->damage);
  g_array_unref(scene->selected_units);
  basin_trace_unref(scene->trace);
}
