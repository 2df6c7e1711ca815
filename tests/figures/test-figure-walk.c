#include "figures/basin-figure-walk.h"

static const BasinRect bounds = {0, 0, 600, 400};

/* Two rows of three wide cells, and a lone one far off to the side. */
static BasinPick pick_cell(const BasinFigure *figure, double x, double y) {
  if (basin_rect_contains((BasinRect){500, 300, 20, 20}, x, y))
    return (BasinPick){BASIN_PICK_PATTERN};
  if (!basin_rect_contains((BasinRect){0, 0, 180, 20}, x, y))
    return (BasinPick){BASIN_PICK_NOTHING};
  return (BasinPick){BASIN_PICK_UNIT, (guint)(y / 10), (guint)(x / 60)};
}

static BasinPick pick_place(const BasinFigure *figure, double x, double y) {
  return (BasinPick){BASIN_PICK_POINT, .x = x, .y = y};
}

static void check(const BasinFigureClass *class, BasinPoint from, int right, int down,
                  BasinPoint expected) {
  const BasinPoint to = basin_figure_walk(&(BasinFigure){class}, bounds, from, right, down);
  g_assert_cmpfloat_with_epsilon(to.x, expected.x, 1);
  g_assert_cmpfloat_with_epsilon(to.y, expected.y, 1);
}

static void test_cells(void) {
  static const BasinFigureClass cells = {.pick = pick_cell};
  check(&cells, (BasinPoint){30, 5}, 1, 0, (BasinPoint){90, 5});
  check(&cells, (BasinPoint){90, 5}, 0, 1, (BasinPoint){90, 15});
  check(&cells, (BasinPoint){90, 15}, -1, 0, (BasinPoint){30, 15});
  check(&cells, (BasinPoint){30, 5}, 0, -1, (BasinPoint){30, 5});
  check(&cells, (BasinPoint){300, 200}, 1, 0, (BasinPoint){510, 310});
}

static void test_surface(void) {
  static const BasinFigureClass surface = {.pick = pick_place};
  check(&surface, (BasinPoint){100, 100}, 0, -1, (BasinPoint){100, 88});
  check(&surface, (BasinPoint){595, 100}, 1, 0, (BasinPoint){595, 100});
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/figure-walk/cells", test_cells);
  g_test_add_func("/figure-walk/surface", test_surface);
  return g_test_run();
}
