#include "app/workbench/basin-lesion-places.h"

#include <glib/gi18n.h>

static gboolean is_on_pools(const BasinLesion *lesion) {
  return basin_lesion_kind_get_info(lesion->kind)->on_pools;
}

static BasinPlace get_projection_place(const BasinModel *model, guint index) {
  const BasinProjection *projection = &model->projections[index];
  return (BasinPlace){model->pools[projection->to].name, model->pools[projection->from].name};
}

GArray *basin_lesion_list_places(const BasinLesion *lesion, const BasinModel *model) {
  GArray *places = g_array_new(FALSE, FALSE, sizeof(BasinPlace));
  gboolean on_pools = is_on_pools(lesion);
  for (guint p = 0; p < model->n_projections && !on_pools; p++) {
    BasinPlace place = get_projection_place(model, p);
    g_array_append_val(places, place);
  }
  for (guint p = 0; p < model->n_pools; p++) {
    BasinPlace place = {model->pools[p].name, on_pools ? NULL : (char *)BASIN_PLACE_BIAS};
    if (on_pools || model->pools[p].bias != BASIN_BIAS_NONE)
      g_array_append_val(places, place);
  }
  return places;
}

static int find_place(const BasinLesion *lesion, const BasinPlace *place) {
  for (guint i = 0; i < lesion->places->len; i++) {
    const BasinPlace *other = &g_array_index(lesion->places, BasinPlace, i);
    if (g_str_equal(other->pool, place->pool) && g_strcmp0(other->from, place->from) == 0 &&
        other->unit == place->unit)
      return i;
  }
  return -1;
}

gboolean basin_lesion_has_place(const BasinLesion *lesion, const BasinPlace *place) {
  return find_place(lesion, place) >= 0;
}

void basin_lesion_toggle_place(BasinLesion *lesion, const BasinPlace *place) {
  int index = find_place(lesion, place);
  if (index >= 0)
    g_array_remove_index(lesion->places, index);
  else
    basin_lesion_add_place(lesion, place->from, place->pool, place->unit);
}

/* All of a pool's projections go in, unless all are in already. */
static void toggle_projections_of(BasinLesion *lesion, const BasinModel *model, guint pool) {
  g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(BasinPlace));
  gboolean all_in = TRUE;
  for (guint p = 0; p < model->n_projections; p++) {
    if (model->projections[p].from != pool && model->projections[p].to != pool)
      continue;
    BasinPlace place = get_projection_place(model, p);
    g_array_append_val(places, place);
    all_in = all_in && basin_lesion_has_place(lesion, &place);
  }
  for (guint i = 0; i < places->len; i++) {
    const BasinPlace *place = &g_array_index(places, BasinPlace, i);
    if (all_in || !basin_lesion_has_place(lesion, place))
      basin_lesion_toggle_place(lesion, place);
  }
}

gboolean basin_lesion_toggle_pick(BasinLesion *lesion, const BasinModel *model,
                                  const BasinPick *pick) {
  if (pick->kind == BASIN_PICK_PROJECTION && !is_on_pools(lesion)) {
    BasinPlace place = get_projection_place(model, pick->index);
    basin_lesion_toggle_place(lesion, &place);
  } else if (pick->kind == BASIN_PICK_UNIT && lesion->kind == BASIN_LESION_ABLATE) {
    gboolean first = lesion->places->len == 0;
    basin_lesion_toggle_place(
        lesion, &(BasinPlace){model->pools[pick->index].name, NULL, pick->second + 1});
    /* The first unit must show at once, and letting go of the last must not ablate them all. */
    if (first || lesion->places->len == 0)
      lesion->amount = first ? 1 : 0;
  } else if (is_on_pools(lesion) &&
             (pick->kind == BASIN_PICK_POOL || pick->kind == BASIN_PICK_UNIT)) {
    basin_lesion_toggle_place(lesion, &(BasinPlace){model->pools[pick->index].name});
  } else if (pick->kind == BASIN_PICK_POOL) {
    toggle_projections_of(lesion, model, pick->index);
  } else {
    return FALSE;
  }
  return TRUE;
}

char *basin_place_dup_title(const BasinPlace *place, const BasinModel *model) {
  int pool = basin_model_find_pool(model, place->pool);
  if (place->unit > 0 && pool >= 0 && place->unit <= model->pools[pool].units)
    return basin_pool_dup_label(&model->pools[pool], place->unit - 1);
  if (g_strcmp0(place->from, BASIN_PLACE_BIAS) == 0)
    return g_strdup_printf(_("Biases of %s"), place->pool);
  return place->from ? g_strconcat(place->from, " → ", place->pool, NULL) : g_strdup(place->pool);
}

const char *basin_lesion_get_default_places_title(const BasinLesion *lesion) {
  return is_on_pools(lesion) ? _("Every hidden pool") : _("Every projection");
}

char *basin_lesion_dup_places_title(const BasinLesion *lesion, const BasinModel *model) {
  guint count = lesion->places->len;
  if (count == 0)
    return g_strdup(basin_lesion_get_default_places_title(lesion));
  if (count == 1)
    return basin_place_dup_title(&g_array_index(lesion->places, BasinPlace, 0), model);
  return g_strdup_printf(ngettext("%u place", "%u places", count), count);
}
