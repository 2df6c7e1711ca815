#include <math.h>

#include "analysis/dynamics/basin-map.h"
#include "network/basin-error.h"
#include "support/basin-rival-network.h"

typedef struct {
  BasinModel *model;
  BasinWeights *weights;
  BasinAttractors *attractors;
  BasinPlane plane;
} Rivals;

static void set_up(Rivals *rivals, gconstpointer data) {
  rivals->model = basin_rival_model_new();
  rivals->weights = basin_rival_weights_new(rivals->model);
  g_autoptr(BasinPatternSet) patterns = basin_rival_patterns_new();
  rivals->attractors = basin_attractors_new(&(BasinNetwork){rivals->model, rivals->weights},
                                            patterns, 1, NULL, NULL);
  rivals->plane = (BasinPlane){rivals->attractors, {0, 1, 2}};
}

static void tear_down(Rivals *rivals, gconstpointer data) {
  basin_attractors_unref(rivals->attractors);
  basin_weights_unref(rivals->weights);
  basin_model_unref(rivals->model);
}

static BasinMap *map_with(const Rivals *rivals, const char *lesion) {
  g_autoptr(BasinDamage) damage = basin_damage_new();
  if (lesion)
    g_ptr_array_add(damage->lesions, basin_lesion_parse(rivals->model, lesion, 1, TRUE, NULL));
  return basin_map_new(&rivals->plane, &(BasinNetwork){rivals->model, rivals->weights, damage},
                       BASIN_MAP_FINE, 2, NULL, NULL);
}

static void test_attractors(Rivals *rivals, gconstpointer data) {
  const BasinAttractors *attractors = rivals->attractors;
  g_assert_cmpint(basin_attractors_find(attractors, "c"), ==, 2);
  /* The winner gets 2 + 10 and the losers 2 - 10. */
  g_assert_cmpfloat_with_epsilon(attractors->net_inputs[4], 12, 0.02);
  g_assert_cmpfloat_with_epsilon(attractors->net_inputs[5], -8, 0.02);
  g_assert_cmpfloat_with_epsilon(attractors->spacing, G_SQRT2, 0.001);
  g_autofree float *distances =
      basin_attractors_dup_distances(attractors, (float[]){0.5f, 1, 0}, 1);
  g_assert_cmpfloat_with_epsilon(distances[0], sqrt(1.25), 0.001);
  g_assert_cmpfloat_with_epsilon(distances[1], 0.5, 0.001);
  g_assert_cmpfloat_with_epsilon(distances[2], 1.5, 0.001);
}

static void test_plane(Rivals *rivals, gconstpointer data) {
  float start[3];
  basin_plane_fill_start(&rivals->plane, 0.5, 0, start);
  g_assert_cmpfloat_with_epsilon(start[0], 2, 0.02);
  g_assert_cmpfloat_with_epsilon(start[2], -8, 0.02);
  /* Raising all units alike leaves the plane at a right angle. */
  double x, y;
  basin_plane_project(&rivals->plane, (float[]){-3, -3, 17}, &x, &y);
  g_assert_cmpfloat_with_epsilon(x, 0.5, 0.002);
  g_assert_cmpfloat_with_epsilon(y, 1, 0.002);

  BasinPlane chosen = {rivals->attractors, {1}};
  basin_plane_choose_items(&chosen);
  g_assert_cmpuint(1u << chosen.items[0] | 1u << chosen.items[1] | 1u << chosen.items[2], ==, 7);
}

static void expect_known_basins(const BasinMap *map) {
  guint checked = 0;
  for (guint point = 0; point < map->size * map->size; point++) {
    double x, y;
    basin_map_locate(map, point, &x, &y);
    const double shares[] = {1 - x - y / 2, x - y / 2, y};
    for (guint item = 0; item < 3; item++) {
      if (shares[item] > MAX(shares[(item + 1) % 3], shares[(item + 2) % 3]) + 0.02) {
        g_assert_cmpuint(map->points[point].item, ==, item);
        g_assert_false(map->points[point].spurious);
        checked++;
      }
    }
  }
  g_assert_cmpuint(checked, >, 8900);
}

static guint count_inferred(const BasinMap *map) {
  guint count = 0;
  for (guint point = 0; point < map->size * map->size; point++)
    count += map->points[point].inferred;
  return count;
}

static void test_known_basins(Rivals *rivals, gconstpointer data) {
  g_autoptr(BasinMap) map = map_with(rivals, NULL);
  expect_known_basins(map);
  g_assert_cmpuint(count_inferred(map), ==, 0);
}

/* Takes the model, whose first pool and projection are the rivals'. */
static void extend(Rivals *rivals, BasinModel *model) {
  BasinWeights *weights = basin_weights_new_zero(model);
  memcpy(weights->projections[0].values, rivals->weights->projections[0].values, 9 * sizeof(float));
  memcpy(weights->pools[0].bias, rivals->weights->pools[0].bias, 3 * sizeof(float));
  basin_weights_unref(rivals->weights);
  basin_model_unref(rivals->model);
  rivals->model = model;
  rivals->weights = weights;
}

static void find_attractors(Rivals *rivals, const BasinPatternSet *patterns) {
  basin_attractors_unref(rivals->attractors);
  rivals->plane.attractors = rivals->attractors = basin_attractors_new(
      &(BasinNetwork){rivals->model, rivals->weights}, patterns, 1, NULL, NULL);
}

/* A pool that does nothing makes the network large, and leaves its basins as they are. */
static void test_large_network(Rivals *rivals, gconstpointer data) {
  BasinModel *model = basin_model_copy(rivals->model);
  basin_model_add_pool(model, "idle", 320, BASIN_ROLE_HIDDEN);
  basin_model_add_projection(model, 1, 1);
  extend(rivals, model);
  g_autoptr(BasinPatternSet) patterns = basin_rival_patterns_new();
  find_attractors(rivals, patterns);
  g_autoptr(BasinMap) map = map_with(rivals, NULL);
  expect_known_basins(map);
  g_assert_cmpuint(count_inferred(map), >, 7000);
}

/* Unlinked from each other, the rivals hold nothing, and each follows its own input unit. */
static void test_kept_input(Rivals *rivals, gconstpointer data) {
  g_assert_false(basin_plane_keeps_input(&rivals->plane));
  BasinModel *model = basin_model_copy(rivals->model);
  basin_model_add_pool(model, "in", 3, BASIN_ROLE_INPUT);
  basin_model_add_projection(model, 1, 0);
  extend(rivals, model);
  memset(rivals->weights->projections[0].values, 0, 9 * sizeof(float));
  g_autoptr(BasinPatternSet) patterns = basin_pattern_set_new();
  for (guint i = 0; i < 3; i++) {
    rivals->weights->projections[1].values[(gsize)4 * i] = 20;
    rivals->weights->pools[0].bias[i] = -10;
    BasinPattern *pattern = basin_pattern_new((char[]){(char)('a' + i), 0}, i);
    float *cue =
        basin_pattern_add_event(pattern, BASIN_EVENT_HARD, 1, 3, 0, model->intervals)->values;
    for (guint unit = 0; unit < 3; unit++)
      cue[unit] = unit == i ? 1 : 0;
    basin_pattern_set_add(patterns, pattern);
  }
  find_attractors(rivals, patterns);
  g_assert_true(basin_plane_keeps_input(&rivals->plane));
  g_autoptr(BasinMap) map = map_with(rivals, NULL);
  for (guint point = 0; point < map->size * map->size; point++) {
    double x, y, squares = 0;
    basin_map_locate(map, point, &x, &y);
    const double shares[] = {1 - x - y / 2, x - y / 2, y};
    for (guint unit = 0; unit < 3; unit++)
      squares += pow(1 / (1 + exp(10 - 20 * CLAMP(shares[unit], 0, 1))) -
                         (unit == map->points[point].item),
                     2);
    g_assert_cmpfloat_with_epsilon(map->points[point].distance, sqrt(squares), 0.002);
    g_assert_cmpfloat(CLAMP(shares[map->points[point].item], 0, 1), >,
                      MIN(MAX(shares[0], MAX(shares[1], shares[2])), 1) - 0.02);
  }
}

static void test_damage(Rivals *rivals, gconstpointer data) {
  g_autoptr(BasinMap) without_a = map_with(rivals, "ablate=1@rivals[1]");
  g_autoptr(BasinMap) unlinked = map_with(rivals, "sever=1");
  double resting = 1 / (1 + exp(-2));
  for (guint point = 0; point < unlinked->size * unlinked->size; point++) {
    g_assert_cmpuint(without_a->points[point].item, !=, 0);
    g_assert_true(unlinked->points[point].spurious);
    g_assert_cmpfloat_with_epsilon(unlinked->points[point].distance,
                                   sqrt(pow(1 - resting, 2) + 2 * pow(resting, 2)), 0.002);
  }
}

static void test_repeated_item(Rivals *rivals, gconstpointer data) {
  g_autoptr(GError) error = NULL;
  rivals->plane.items[2] = 0;
  g_assert_null(basin_map_new(&rivals->plane, &(BasinNetwork){rivals->model, rivals->weights},
                              BASIN_MAP_COARSE, 1, NULL, &error));
  g_assert_error(error, BASIN_ERROR, BASIN_ERROR_INPUT);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add("/basins/attractors", Rivals, NULL, set_up, test_attractors, tear_down);
  g_test_add("/basins/plane", Rivals, NULL, set_up, test_plane, tear_down);
  g_test_add("/basins/known", Rivals, NULL, set_up, test_known_basins, tear_down);
  g_test_add("/basins/large", Rivals, NULL, set_up, test_large_network, tear_down);
  g_test_add("/basins/kept-input", Rivals, NULL, set_up, test_kept_input, tear_down);
  g_test_add("/basins/damage", Rivals, NULL, set_up, test_damage, tear_down);
  g_test_add("/basins/repeated-item", Rivals, NULL, set_up, test_repeated_item, tear_down);
  return g_test_run();
}
