#include "figures/basin-network-layout.h"
#include "recurrent/basin-recurrent.h"

/* Pools as a role's letter and a size, then projections as pairs of digits. */
static const char *const architectures[] = {
    "b2 | 00",
    "b5000 | 00",
    "i2 h4800 o200 | 01 11 12",
    "b40 b112 b64 h64 | 30 31 32 03 13 23 33",
    "i105 h500 o61 | 01 11 21 12 22",
    "i7 h13 b5 o9 | 01 11 21 12 13 33 03",
    "i98 i102 o98 o102 h25 h25 h25 | 02 42 13 63 24 54 44 45 65 55 36 56 66",
    "i20 h20 h20 h20 o20 | 01 12 23 34 41 30",
    "i28 h40 o68 h60 | 01 12 23 32",
    "b16 b2 b3 b3 b3 h24 | 05 50 15 51 25 52 35 53 45 54",
    "b9 b9 b9 b9 | 01 10 02 20 03 12 23 31",
};

static BasinModel *build_model(const char *architecture) {
  static const char roles[] = "iobh";
  BasinModel *model = basin_model_new(&basin_recurrent_kind);
  g_auto(GStrv) words = g_strsplit(architecture, " ", -1);
  for (guint i = 0; words[i]; i++) {
    g_autofree char *name = g_strdup_printf("pool number %u", i);
    if (g_ascii_isdigit(words[i][0]))
      basin_model_add_projection(model, words[i][0] - '0', words[i][1] - '0');
    else if (words[i][0] != '|')
      basin_model_add_pool(model, name, g_ascii_strtoull(words[i] + 1, NULL, 10),
                           strchr(roles, words[i][0]) - roles);
  }
  BasinPool *first = &model->pools[0];
  g_autofree char *commas = g_strnfill(first->units - 1, ',');
  first->labels = g_strsplit(commas, ",", -1);
  return model;
}

static void assert_within(BasinRect inner, BasinRect outer) {
  outer = basin_rect_inset(outer, -1.5, -1.5);
  if (inner.width > 0) {
    g_assert_true(basin_rect_contains(outer, inner.x, inner.y));
    g_assert_true(basin_rect_contains(outer, inner.x + inner.width, inner.y + inner.height));
  }
}

static void check_cards(const BasinModel *model, const BasinNetworkLayout *layout, BasinRect room) {
  double covered = 0;
  for (guint p = 0; p < model->n_pools; p++) {
    const BasinCard *card = &layout->cards[p];
    assert_within(card->frame, room);
    assert_within(card->units.rect, card->frame);
    assert_within(card->input.rect, card->frame);
    assert_within(card->target.rect, card->frame);
    g_assert_false(basin_rect_overlaps(card->input.rect, card->target.rect));
    for (guint other = 0; other < p; other++)
      g_assert_false(basin_rect_overlaps(card->frame, layout->cards[other].frame));
    covered += card->frame.width * card->frame.height;
  }
  if (basin_model_count_units(model) > 2)
    g_assert_cmpfloat(covered, >, 0.25 * room.width * room.height);
}

static void check_route(const BasinModel *model, const BasinNetworkLayout *layout, guint j) {
  const BasinRoute *route = &layout->routes[j];
  BasinPoint tail = route->points[0], tip = route->points[route->n_points - 1];
  double near = -0.5 * layout->em;
  g_assert_true(basin_rect_contains(
      basin_rect_inset(layout->cards[model->projections[j].from].frame, near, near), tail.x,
      tail.y));
  g_assert_true(basin_rect_contains(
      basin_rect_inset(layout->cards[model->projections[j].to].frame, near, near), tip.x, tip.y));
  for (guint i = 1; i < route->n_points; i++) {
    BasinPoint a = route->points[i - 1], b = route->points[i];
    for (guint step = 0; step <= 100; step++)
      for (guint p = 0; p < model->n_pools; p++)
        g_assert_false(basin_rect_contains(layout->cards[p].frame, a.x + (b.x - a.x) * step / 100,
                                           a.y + (b.y - a.y) * step / 100));
  }
}

static void test_layout(gconstpointer architecture) {
  static const BasinRect rooms[] = {
      {0, 0, 730, 420}, {0, 0, 1350, 760}, {0, 0, 500, 700}, {0, 0, 1240, 330}};
  g_autoptr(BasinModel) model = build_model(architecture);
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1);
  cairo_t *cr = cairo_create(surface);
  for (guint round = 0; round < 2 * G_N_ELEMENTS(rooms); round++) {
    guint i = round / 2;
    gboolean compact = round % 2;
    g_auto(BasinCanvas) canvas;
    basin_canvas_init(&canvas, cr, &(BasinLook){.text_scale = 1}, rooms[i].width, rooms[i].height);
    g_autoptr(BasinNetworkLayout) layout = basin_network_layout_new(
        model, &canvas, rooms[i], (BasinLayoutOptions){.compact = compact});
    g_assert_nonnull(layout);
    check_cards(model, layout, rooms[i]);
    for (guint j = 0; j < model->n_projections; j++)
      check_route(model, layout, j);
  }
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(architectures); i++) {
    g_autofree char *path = g_strdup_printf("/network-layout/%u", i);
    g_test_add_data_func(path, architectures[i], test_layout);
  }
  return g_test_run();
}
