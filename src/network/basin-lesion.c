#include "network/basin-lesion.h"

#include <glib/gi18n.h>

#include "network/basin-error.h"

const BasinLesionInfo *basin_lesion_kind_get_info(BasinLesionKind kind) {
  static const BasinLesionInfo kinds[BASIN_N_LESION_KINDS] = {
      {"sever", N_("Sever links"), N_("Share of links severed"), FALSE, 0, 1, 1},
      {"noise", N_("Gaussian weight noise"), N_("Standard deviation of weight noise"), FALSE, 0, 1,
       1000},
      {"uniform-noise", N_("Uniform weight noise"), N_("Largest change to a weight"), FALSE, 0, 2,
       1000},
      {"scale", N_("Scale weights"), N_("Factor on each weight"), FALSE, 1, 0, 1000},
      {"ablate", N_("Ablate units"), N_("Share of units ablated"), TRUE, 0, 1, 1},
      {"activation-noise", N_("Activation noise"), N_("Standard deviation of net input noise"),
       TRUE, 0, 5, 1000},
  };
  return &kinds[kind];
}

static void clear_place(gpointer data) {
  BasinPlace *place = data;
  g_free(place->pool);
  g_free(place->from);
}

BasinLesion *basin_lesion_new(BasinLesionKind kind, double amount, guint64 seed) {
  BasinLesion *lesion = g_new(BasinLesion, 1);
  *lesion = (BasinLesion){kind, amount, seed, TRUE, g_array_new(FALSE, FALSE, sizeof(BasinPlace))};
  g_array_set_clear_func(lesion->places, clear_place);
  return lesion;
}

BasinLesion *basin_lesion_copy(const BasinLesion *lesion) {
  BasinLesion *copy = basin_lesion_new(lesion->kind, lesion->amount, lesion->seed);
  copy->enabled = lesion->enabled;
  for (guint i = 0; i < lesion->places->len; i++) {
    const BasinPlace *place = &g_array_index(lesion->places, BasinPlace, i);
    basin_lesion_add_place(copy, place->from, place->pool, place->unit);
  }
  return copy;
}

void basin_lesion_free(BasinLesion *lesion) {
  g_array_unref(lesion->places);
  g_free(lesion);
}

gboolean basin_lesion_is_active(const BasinLesion *lesion) {
  return lesion->enabled && lesion->amount != basin_lesion_kind_get_info(lesion->kind)->harmless;
}

void basin_lesion_add_place(BasinLesion *lesion, const char *from, const char *pool, guint unit) {
  const BasinPlace place = {g_strdup(pool), g_strdup(from), unit};
  g_array_append_val(lesion->places, place);
}

static gboolean is_on_pools(const BasinLesion *lesion) {
  return basin_lesion_kind_get_info(lesion->kind)->on_pools;
}

static gboolean has_place(const BasinLesion *lesion, const char *from, const char *pool) {
  for (guint i = 0; i < lesion->places->len; i++) {
    const BasinPlace *place = &g_array_index(lesion->places, BasinPlace, i);
    if (place->unit == 0 && g_strcmp0(place->from, from) == 0 && g_str_equal(place->pool, pool))
      return TRUE;
  }
  return FALSE;
}

gboolean basin_lesion_covers_projection(const BasinLesion *lesion, const BasinModel *model,
                                        guint projection) {
  const char *from = model->pools[model->projections[projection].from].name;
  const char *to = model->pools[model->projections[projection].to].name;
  return !is_on_pools(lesion) && (lesion->places->len == 0 || has_place(lesion, from, to) ||
                                  has_place(lesion, NULL, from) || has_place(lesion, NULL, to));
}

gboolean basin_lesion_covers_bias(const BasinLesion *lesion, const BasinModel *model, guint pool) {
  return !is_on_pools(lesion) && model->pools[pool].bias != BASIN_BIAS_NONE &&
         basin_model_find_pool(model, BASIN_PLACE_BIAS) < 0 &&
         has_place(lesion, BASIN_PLACE_BIAS, model->pools[pool].name);
}

gboolean basin_lesion_covers_pool(const BasinLesion *lesion, const BasinModel *model, guint pool) {
  if (!is_on_pools(lesion))
    return FALSE;
  if (lesion->places->len == 0)
    return model->pools[pool].role == BASIN_ROLE_HIDDEN;
  return has_place(lesion, NULL, model->pools[pool].name);
}

static gboolean refuse_pool(const BasinModel *model, const char *name, GError **error) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < model->n_pools; i++)
    g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", model->pools[i].name);
  return basin_input_fail(error, _("There is no pool “%s” to lesion. The pools are: %s."), name,
                          names->str);
}

static gboolean check_place(const BasinLesion *lesion, const BasinPlace *place,
                            const BasinModel *model, GError **error) {
  const int pool = basin_model_find_pool(model, place->pool);
  if (pool < 0)
    return refuse_pool(model, place->pool, error);
  if (place->unit > 0 && lesion->kind != BASIN_LESION_ABLATE)
    return basin_input_fail(error, _("Only “ablate” can be given single units."));
  if (place->unit > model->pools[pool].units)
    return basin_input_fail(error, _("Pool “%s” has no unit %u."), place->pool, place->unit);
  if (!place->from || basin_lesion_covers_bias(lesion, model, pool))
    return TRUE;
  if (is_on_pools(lesion))
    return basin_input_fail(error, _("“%s” acts on pools, not on projections."),
                            basin_lesion_kind_get_info(lesion->kind)->name);
  const int from = basin_model_find_pool(model, place->from);
  if (from < 0 && !g_str_equal(place->from, BASIN_PLACE_BIAS))
    return refuse_pool(model, place->from, error);
  if (from < 0 || basin_model_find_projection(model, from, pool) < 0)
    return basin_input_fail(error, _("There is no projection from “%s” to “%s” to lesion."),
                            place->from, place->pool);
  return TRUE;
}

gboolean basin_lesion_check(const BasinLesion *lesion, const BasinModel *model, GError **error) {
  const BasinLesionInfo *info = basin_lesion_kind_get_info(lesion->kind);
  if (lesion->amount < 0 || lesion->amount > info->limit)
    return basin_input_fail(error, _("The amount of “%s” must be from 0 to %g, not %g."),
                            info->name, info->limit, lesion->amount);
  for (guint i = 0; i < lesion->places->len; i++)
    if (!check_place(lesion, &g_array_index(lesion->places, BasinPlace, i), model, error))
      return FALSE;

  gboolean covers = info->on_pools && lesion->places->len > 0;
  for (guint i = 0; i < model->n_pools; i++)
    covers |=
        basin_lesion_covers_pool(lesion, model, i) || basin_lesion_covers_bias(lesion, model, i);
  for (guint i = 0; i < model->n_projections; i++)
    covers |= basin_lesion_covers_projection(lesion, model, i);
  if (covers)
    return TRUE;
  return basin_input_fail(error, info->on_pools
                                     ? _("The model has no hidden pool, so name a pool to lesion.")
                                     : _("There are no links to lesion there."));
}
