/* Every figure of a network, drawn in every format and at awkward sizes. */
#include "figures/basin-error-figure.h"
#include "figures/basin-timeline-figure.h"
#include "figures/dynamics/basin-map-figure.h"
#include "figures/dynamics/basin-space-figures.h"
#include "figures/dynamics/basin-twin-figure.h"
#include "figures/dynamics/basin-unfolded-figure.h"
#include "figures/dynamics/basin-unit-figures.h"
#include "figures/dynamics/basin-weights-figure.h"
#include "support/basin-sample-network.h"

#define HOSTILE "<script>&\"x"

typedef struct {
  BasinModel *model;
  BasinPatternSet *patterns;
  BasinWeights *weights, *damaged;
  BasinDamage *damage;
  BasinTrace *trace, *intact;
} Sample;

static void set_up(Sample *s, gconstpointer data) {
  s->model = basin_sample_model_new(13);
  s->model->pools[2].labels = g_strsplit(HOSTILE ",b,c,d,e", ",", -1);
  s->patterns = basin_sample_patterns_new(s->model, 6);
  s->weights = basin_weights_new_random(s->model, 1);
  s->damage = basin_damage_new();
  g_ptr_array_add(s->damage->lesions,
                  basin_lesion_parse(s->model, "sever=1@mid:both", 1, TRUE, NULL));
  g_ptr_array_add(s->damage->lesions,
                  basin_lesion_parse(s->model, "ablate=1@mid[2]", 1, TRUE, NULL));
  s->damaged = basin_damage_apply(s->damage, s->model, s->weights);
  BasinRun run = {
      {s->model, s->weights}, basin_pattern_set_get_all(s->patterns) + 3, 1, {BASIN_RECORD_ALL}};
  s->intact = basin_run(&run, NULL);
  run.network.damage = s->damage;
  s->trace = basin_run(&run, NULL);
}

static void tear_down(Sample *s, gconstpointer data) {
  basin_trace_unref(s->trace);
  basin_trace_unref(s->intact);
  basin_damage_unref(s->damage);
  basin_weights_unref(s->damaged);
  basin_weights_unref(s->weights);
  basin_pattern_set_unref(s->patterns);
  basin_model_unref(s->model);
}

static GBytes *render(BasinFigure *figure, double width, double height, BasinPicture picture) {
  GBytes *bytes =
      basin_figure_render(figure, &(BasinLook){.text_scale = 1}, width, height, picture, NULL);
  g_assert_nonnull(bytes);
  return bytes;
}

/* Takes the figure. */
static void check_figure(BasinFigure *taken, guint rows) {
  g_autoptr(BasinFigure) figure = taken;
  g_autoptr(BasinTable) table = basin_figure_tabulate(figure);
  g_assert_cmpuint(table->cells->len, ==, rows * table->n_columns);
  g_autofree char *description = basin_figure_describe(figure);
  g_assert_cmpstr(description, !=, "");
  for (BasinPicture picture = BASIN_PICTURE_PNG; picture <= BASIN_PICTURE_PDF; picture++) {
    g_autoptr(GBytes) first = render(figure, 500, 350, picture);
    g_autoptr(GBytes) second = render(figure, 500, 350, picture);
    g_assert_true(g_bytes_equal(first, second));
    gsize size;
    const char *data = g_bytes_get_data(first, &size);
    g_assert_null(g_strstr_len(data, (gssize)size, "<script"));
    g_assert_null(g_strstr_len(data, (gssize)size, "CreationDate"));
  }
  const int sides[] = {1, 60, 300};
  for (guint i = 0; i < 9; i++) {
    int width = sides[i / 3], height = sides[i % 3];
    g_bytes_unref(render(figure, width, height, BASIN_PICTURE_PNG));
    g_auto(BasinPick) pick = basin_figure_pick(figure, 0.6 * width, 0.6 * height);
  }
}

static void test_run_figures(Sample *s, gconstpointer data) {
  const BasinUnit unit = {2, 0};
  const guint units = 34, states = 16;
  BasinNetworkView view = {s->trace,      0, 10, 0, s->patterns, s->damage, s->damaged, s->intact,
                           .focus = &unit};
  for (view.show = 0; view.show < BASIN_SHOW_DIFFERENCE; view.show++)
    check_figure(basin_network_figure_new(&view), units);
  check_figure(basin_twin_figure_new(&view, s->weights), units);
  view.show = BASIN_SHOW_ACTIVATION;
  check_figure(basin_twin_figure_new(&view, s->weights), 2 * units);
  check_figure(basin_timeline_figure_new(s->trace, 0, 4), 6);
  check_figure(basin_unfolded_figure_new(s->trace, 0, 4, TRUE, TRUE), units * states);
  check_figure(basin_course_figure_new(s->trace, 4, &unit, 1, s->intact, HOSTILE), states);
  check_figure(basin_update_figure_new(s->trace, 4, (BasinUnit){3, 0}, s->damaged), 13 + 9 + 7);
  check_figure(
      basin_weights_figure_new(&(BasinWeightsView){s->model, s->damaged, s->weights, 2, TRUE}),
      5 * 13);
  check_figure(basin_weights_figure_new(&(BasinWeightsView){s->model, s->damaged, s->weights, -1}),
               651);
  check_figure(basin_error_figure_new((BasinErrorPoint[]){{1, {5, 9}}, {2, {0, 3}}}, 2, NULL, 0),
               2);
}

static void test_set_figures(Sample *s, gconstpointer data) {
  BasinNetwork intact = {s->model, s->weights}, damaged = {s->model, s->weights, s->damage};
  g_autoptr(BasinSpace) space = basin_space_new(&intact, s->patterns, NULL, 1, TRUE, 1, NULL, NULL);
  g_autoptr(BasinSpace) variant = basin_space_new_variant(space, &damaged, 1, NULL, NULL);
  BasinSpaceView view = {variant, 9, NULL, 2, HOSTILE};
  check_figure(basin_trajectory_figure_new(&view), 6 * 16);
  check_figure(basin_similarity_figure_new(&view), 6 * 6);
  check_figure(basin_dendrogram_figure_new(&view), 6 + 5);

  g_autoptr(BasinAttractors) attractors = basin_attractors_new(&intact, s->patterns, 1, NULL, NULL);
  g_autoptr(BasinMap) map =
      basin_map_new(&(BasinPlane){attractors, {0, 1, 2}}, &damaged, 12, 1, NULL, NULL);
  check_figure(basin_map_figure_new(map, s->trace, 5), 12 * 12);
  check_figure(basin_nearest_figure_new(s->trace, 5, attractors), 3 * 16);
}

/* Everything in the picture can be reached by the pointer, and every unit by the arrow keys. */
static void test_network_picks(Sample *s, gconstpointer data) {
  g_autoptr(BasinFigure) figure =
      basin_network_figure_new(&(BasinNetworkView){s->trace, .damage = s->damage});
  g_bytes_unref(render(figure, 760, 520, BASIN_PICTURE_PNG));
  guint64 units = 0, pools = 0, projections = 0;
  for (int i = 0; i < 190 * 130; i++) {
    int row = i / 190;
    g_auto(BasinPick) pick = basin_figure_pick(figure, i % 190 * 4, row * 4);
    if (pick.kind == BASIN_PICK_UNIT)
      units |= 1ull << (basin_model_get_first_unit(s->model, pick.index) + pick.second);
    pools |= (guint64)(pick.kind == BASIN_PICK_POOL) << pick.index;
    projections |= (guint64)(pick.kind == BASIN_PICK_PROJECTION) << pick.index;
    if (pick.kind == BASIN_PICK_PROJECTION)
      g_assert_cmpint(strstr(pick.text, "Sever") != NULL, ==, pick.index == 3);
  }
  g_assert_cmphex(units, ==, (1ull << 34) - 1);
  g_assert_cmphex(pools, ==, 0xf);
  g_assert_cmphex(projections, ==, 0x7f);

  BasinUnit found[34] = {{0}};
  guint count = 1;
  guint64 reached = 1;
  for (guint i = 0; i < 4 * count; i++) {
    BasinUnit next = basin_network_figure_step(figure, found[i / 4], (i % 4 == 0) - (i % 4 == 1),
                                               (i % 4 == 2) - (i % 4 == 3));
    guint64 bit = 1ull << (basin_model_get_first_unit(s->model, next.pool) + next.unit);
    if (!(reached & bit))
      found[count++] = next;
    reached |= bit;
  }
  g_assert_cmpuint(count, ==, 34);
  g_autofree char *ablated = basin_network_figure_describe_unit(figure, (BasinUnit){1, 1});
  g_assert_true(g_str_has_suffix(ablated, "Ablated"));
  g_assert_null(strstr(ablated, "Clamped"));
}

static void test_timeline_picks(Sample *s, gconstpointer data) {
  g_autoptr(BasinFigure) figure = basin_timeline_figure_new(s->trace, 0, 0);
  g_bytes_unref(render(figure, 600, 52, BASIN_PICTURE_PNG));
  g_auto(BasinPick) before = basin_figure_pick(figure, -50, 0);
  g_auto(BasinPick) after = basin_figure_pick(figure, 900, 99);
  g_assert_cmpstr(before.text, ==, "State 0 of 15: clamped, soft input");
  g_assert_cmpstr(after.text, ==, "State 15 of 15: target");
}

static void test_zoom_keeps_its_point(Sample *s, gconstpointer data) {
  const BasinProjectionWeights links = {100, 50};
  BasinZoom zoom = basin_zoom_step((BasinZoom){0}, &links, 2, 0.8, 0);
  g_assert_cmpfloat_with_epsilon(zoom.x + 0.8 / 4, 0.8, 1e-12);
  g_assert_cmpfloat(basin_zoom_pan(zoom, 9, 0).x, ==, 0.75);
  g_assert_cmpfloat(basin_zoom_step(zoom, &links, -5, 0.1, 0.9).x, ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add("/figures/of-a-run", Sample, NULL, set_up, test_run_figures, tear_down);
  g_test_add("/figures/of-a-set", Sample, NULL, set_up, test_set_figures, tear_down);
  g_test_add("/figures/network-picks", Sample, NULL, set_up, test_network_picks, tear_down);
  g_test_add("/figures/timeline-picks", Sample, NULL, set_up, test_timeline_picks, tear_down);
  g_test_add("/figures/zoom", Sample, NULL, set_up, test_zoom_keeps_its_point, tear_down);
  return g_test_run();
}
