#include "cli/basin-figure-views.h"

#include <glib/gi18n.h>

#include "analysis/dynamics/basin-update.h"
#include "analysis/tasks/basin-selection.h"
#include "figures/dynamics/basin-map-figure.h"
#include "figures/dynamics/basin-space-figures.h"
#include "figures/dynamics/basin-twin-figure.h"
#include "figures/dynamics/basin-unfolded-figure.h"
#include "figures/dynamics/basin-unit-figures.h"
#include "figures/dynamics/basin-weights-figure.h"
#include "network/basin-kind.h"

static gboolean is_view(const BasinFigureRequest *request, const char *name) {
  return g_str_equal(request->view, name);
}

static gboolean is_damaged(const BasinSetup *setup) {
  return basin_document_is_damaged(setup->document);
}

static BasinNetwork get_intact(const BasinSetup *setup) {
  return basin_document_get_intact_network(setup->document);
}

static BasinWeights *dup_damaged_weights(const BasinSetup *setup) {
  return basin_damage_apply(setup->network.damage, setup->model, setup->network.weights);
}

/* The state and the pattern, both from 0. */
typedef struct {
  guint state, pattern;
} Moment;

static gboolean find_moment(const BasinFigureRequest *request, const BasinSetup *setup,
                            Moment *moment, GError **error) {
  guint last = basin_model_count_ticks(setup->model);
  gboolean backward = is_view(request, "backward") || is_view(request, "weight-changes");
  guint usual = backward ? 0 : last;
  *moment = (Moment){request->state == BASIN_USUAL_STATE ? usual : (guint)request->state};
  if (backward && !setup->model->kind->settles)
    return basin_usage_fail(error, _("This kind of network has no backward pass through time."));
  if (moment->state > last)
    return basin_usage_fail(error, _("--state must be from 0 to %u."), last);
  if (!basin_setup_check_patterns(setup, error))
    return FALSE;
  int pattern = request->pattern ? basin_setup_find_pattern(setup, request->pattern, error) : 0;
  moment->pattern = (guint)pattern;
  return pattern >= 0;
}

static BasinTrace *run_one(const BasinFigureRequest *request, const BasinSetup *setup,
                           const BasinNetwork *network, gboolean deltas, Moment *moment,
                           GError **error) {
  if (!find_moment(request, setup, moment, error))
    return NULL;
  BasinRun run = {*network,
                  basin_pattern_set_get_all(setup->patterns) + moment->pattern,
                  1,
                  {deltas ? BASIN_RECORD_ALL : BASIN_RECORD_FORWARD}};
  return basin_run(&run, error);
}

static GArray *dup_units(const BasinFigureRequest *request, const BasinModel *model,
                         gboolean needed, GError **error) {
  g_autoptr(GArray) units = g_array_new(FALSE, FALSE, sizeof(BasinUnit));
  for (guint i = 0; request->units && request->units[i]; i++) {
    BasinUnit unit;
    if (!basin_unit_parse(model, request->units[i], &unit)) {
      basin_usage_fail(error,
                       _("--unit %s is no unit of the model; write POOL[NUMBER] or POOL[LABEL]."),
                       request->units[i]);
      return NULL;
    }
    g_array_append_val(units, unit);
  }
  if (needed && units->len == 0) {
    basin_usage_fail(error, _("This view needs a --unit."));
    return NULL;
  }
  return g_steal_pointer(&units);
}

static BasinFigure *make_network(const BasinFigureRequest *request, const BasinSetup *setup,
                                 GError **error) {
  static const char *const shows[] = {"activation", "net-input", "error", "delta",
                                      "incoming",   "outgoing",  NULL};
  int show = request->show ? basin_option_choose("--show", request->show, shows, error) : 0;
  g_autoptr(GArray) units =
      show < 0 ? NULL : dup_units(request, setup->model, show >= BASIN_SHOW_INCOMING, error);
  Moment moment;
  g_autoptr(BasinTrace) trace =
      units ? run_one(request, setup, &setup->network, show == BASIN_SHOW_DELTA, &moment, error)
            : NULL;
  if (!trace)
    return NULL;
  g_autoptr(BasinWeights) weights = show >= BASIN_SHOW_INCOMING ? dup_damaged_weights(setup) : NULL;
  BasinNetworkView view = {
      trace,           0,
      moment.state,    show,
      setup->patterns, setup->network.damage,
      weights,         .focus = units->len > 0 ? (BasinUnit *)units->data : NULL};
  if (is_view(request, "network"))
    return basin_network_figure_new(&view);

  if (!is_damaged(setup)) {
    basin_usage_fail(error,
                     _("This view compares the network with a damaged one; give a --lesion."));
    return NULL;
  }
  BasinNetwork network = get_intact(setup);
  g_autoptr(BasinTrace) intact =
      run_one(request, setup, &network, show == BASIN_SHOW_DELTA, &moment, error);
  view.intact = intact;
  if (is_view(request, "difference"))
    view.show = BASIN_SHOW_DIFFERENCE;
  return intact ? basin_twin_figure_new(&view, network.weights) : NULL;
}

static BasinFigure *make_unfolded(const BasinFigureRequest *request, const BasinSetup *setup,
                                  GError **error) {
  gboolean backward = is_view(request, "backward");
  Moment moment;
  g_autoptr(BasinTrace) trace = run_one(request, setup, &setup->network, backward, &moment, error);
  return trace ? basin_unfolded_figure_new(trace, 0, moment.state, backward, is_damaged(setup))
               : NULL;
}

static gboolean find_projection(const char *text, const BasinModel *model, int *found,
                                GError **error) {
  g_autoptr(GString) known = g_string_new(NULL);
  for (guint j = 0; j < model->n_projections; j++) {
    g_autofree char *name = g_strconcat(model->pools[model->projections[j].from].name, ":",
                                        model->pools[model->projections[j].to].name, NULL);
    if (g_str_equal(name, text)) {
      *found = (int)j;
      return TRUE;
    }
    g_string_append_printf(known, "%s%s", j > 0 ? ", " : "", name);
  }
  return basin_usage_fail(error, _("There is no projection %s. The model has: %s."), text,
                          known->str);
}

static BasinFigure *make_weights(const BasinFigureRequest *request, const BasinSetup *setup,
                                 GError **error) {
  g_autoptr(BasinWeights) weights = dup_damaged_weights(setup);
  BasinWeightsView view = {setup->model, weights, get_intact(setup).weights, -1, request->hinton};
  if (request->projection &&
      !find_projection(request->projection, setup->model, &view.projection, error))
    return NULL;
  if (is_view(request, "weights"))
    return basin_weights_figure_new(&view);

  Moment moment;
  g_autoptr(BasinTrace) trace = run_one(request, setup, &setup->network, TRUE, &moment, error);
  if (!trace)
    return NULL;
  g_autoptr(BasinWeights) changes =
      basin_update_dup_weight_changes(trace, 0, moment.state, weights);
  g_autofree char *title = basin_weights_dup_change_title(trace, moment.state);
  view.weights = changes;
  view.change = title;
  return basin_weights_figure_new(&view);
}

static BasinFigure *make_space(const BasinFigureRequest *request, const BasinSetup *setup,
                               GError **error) {
  int pool = request->pool ? basin_model_find_pool(setup->model, request->pool)
                           : (int)basin_space_choose_pool(setup->model);
  if (pool < 0) {
    basin_usage_fail(error, _("The model has no pool called %s."), request->pool);
    return NULL;
  }
  Moment moment;
  if (!find_moment(request, setup, &moment, error) ||
      (request->tag && !basin_pattern_set_require_tag(setup->patterns, request->tag, error)))
    return NULL;
  BasinNetwork network = get_intact(setup);
  g_autoptr(BasinSpace) space =
      basin_space_new(&network, setup->patterns, request->where, pool,
                      is_view(request, "state-space"), request->threads, NULL, error);
  if (space && is_damaged(setup)) {
    g_autoptr(BasinSpace) intact = space;
    space = basin_space_new_variant(intact, &setup->network, request->threads, NULL, error);
  }
  if (!space)
    return NULL;
  BasinSpaceView view = {space,
                         moment.state,
                         request->tag ? request->tag : basin_space_choose_tag(setup->patterns),
                         (int)moment.pattern,
                         space->intact ? _("Damaged") : NULL,
                         space->intact != NULL};
  if (is_view(request, "similarity"))
    return basin_similarity_figure_new(&view);
  return is_view(request, "dendrogram") ? basin_dendrogram_figure_new(&view)
                                        : basin_trajectory_figure_new(&view);
}

static gboolean find_items(const char *text, BasinPlane *plane, GError **error) {
  g_auto(GStrv) names = g_strsplit(text, ",", -1);
  if (g_strv_length(names) != 3)
    return basin_usage_fail(error, _("--items needs three names, with commas between them."));
  for (guint i = 0; i < 3; i++) {
    int item = basin_attractors_find(plane->attractors, g_strstrip(names[i]));
    if (item < 0)
      return basin_usage_fail(error, _("There is no item called %s; the first is called %s."),
                              names[i], plane->attractors->names[0]);
    plane->items[i] = item;
  }
  return TRUE;
}

static BasinFigure *make_basins(const BasinFigureRequest *request, const BasinSetup *setup,
                                GError **error) {
  BasinNetwork intact = get_intact(setup);
  g_autoptr(BasinAttractors) attractors =
      basin_attractors_new(&intact, setup->patterns, request->threads, NULL, error);
  if (!attractors)
    return NULL;
  if (is_view(request, "nearest")) {
    Moment moment;
    g_autoptr(BasinTrace) trace = run_one(request, setup, &setup->network, FALSE, &moment, error);
    return trace ? basin_nearest_figure_new(trace, moment.state, attractors) : NULL;
  }
  BasinPlane plane = {attractors};
  basin_plane_choose_items(&plane);
  if (request->items && !find_items(request->items, &plane, error))
    return NULL;
  g_autoptr(BasinMap) map =
      basin_map_new(&plane, &setup->network, BASIN_MAP_FINE, request->threads, NULL, error);
  if (!map)
    return NULL;
  map->damaged = is_damaged(setup);
  return basin_map_figure_new(map, NULL, 0);
}

static BasinFigure *make_unit(const BasinFigureRequest *request, const BasinSetup *setup,
                              GError **error) {
  Moment moment;
  g_autoptr(GArray) array = dup_units(request, setup->model, TRUE, error);
  g_autoptr(BasinTrace) trace =
      array ? run_one(request, setup, &setup->network, FALSE, &moment, error) : NULL;
  if (!trace)
    return NULL;
  const BasinUnit *units = (BasinUnit *)array->data;
  if (is_view(request, "update")) {
    g_autoptr(BasinWeights) weights = dup_damaged_weights(setup);
    return basin_update_figure_new(trace, moment.state, units[0], weights);
  }
  BasinNetwork network = get_intact(setup);
  g_autoptr(BasinTrace) intact =
      is_damaged(setup) ? run_one(request, setup, &network, FALSE, &moment, NULL) : NULL;
  return basin_course_figure_new(trace, moment.state, units, array->len, intact, _("Intact"));
}

BasinFigureMaker basin_figure_views_find(const char *name, GError **error) {
  static const struct {
    const char *name;
    BasinFigureMaker make;
  } views[] = {
      {"network", make_network},   {"twin", make_network},      {"difference", make_network},
      {"unfolded", make_unfolded}, {"backward", make_unfolded}, {"weight-changes", make_weights},
      {"weights", make_weights},   {"state-space", make_space}, {"similarity", make_space},
      {"dendrogram", make_space},  {"basins", make_basins},     {"nearest", make_basins},
      {"course", make_unit},       {"update", make_unit},
  };
  const char *names[G_N_ELEMENTS(views) + 1] = {0};
  for (guint i = 0; i < G_N_ELEMENTS(views); i++)
    names[i] = views[i].name;
  int chosen = basin_option_choose("--view", name, names, error);
  return chosen < 0 ? NULL : views[chosen].make;
}
