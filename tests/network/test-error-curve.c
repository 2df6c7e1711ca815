#include "network/basin-error-curve.h"

static GArray *train(guint epochs) {
  GArray *curve = g_array_new(FALSE, FALSE, sizeof(BasinErrorPoint));
  for (guint epoch = 1; epoch <= epochs; epoch++)
    basin_error_curve_append(curve, (BasinErrorPoint){epoch, {.squared = epoch}});
  return curve;
}

static void test_keeps_every_epoch_up_to_the_limit(void) {
  g_autoptr(GArray) curve = train(20000);
  g_assert_cmpuint(curve->len, ==, 20000);
}

static void test_thins_evenly(void) {
  g_autoptr(GArray) curve = train(1000000);
  const BasinErrorPoint *points = (const BasinErrorPoint *)curve->data;
  g_assert_cmpuint(curve->len, ==, 1000000 / 64 + 1);
  for (guint i = 0; i + 1 < curve->len; i++) {
    g_assert_cmpuint(points[i].epoch, ==, 1 + 64 * i);
    g_assert_cmpfloat(points[i].errors.squared, ==, points[i].epoch);
  }
  g_assert_cmpuint(points[curve->len - 1].epoch, ==, 1000000);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/error-curve/keeps-every-epoch", test_keeps_every_epoch_up_to_the_limit);
  g_test_add_func("/error-curve/thins-evenly", test_thins_evenly);
  return g_test_run();
}
