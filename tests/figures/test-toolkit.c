#include <math.h>

#include "figures/basin-grid.h"
#include "figures/basin-plot.h"

typedef struct {
  cairo_surface_t *surface;
  BasinCanvas canvas;
} Paper;

static void set_up(Paper *paper, gconstpointer data) {
  paper->surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 400, 300);
  basin_canvas_init(&paper->canvas, cairo_create(paper->surface), &(BasinLook){0}, 400, 300);
}

static void tear_down(Paper *paper, gconstpointer data) {
  basin_canvas_clear(&paper->canvas);
  cairo_destroy(paper->canvas.cr);
  cairo_surface_destroy(paper->surface);
}

static guint32 get_pixel(const Paper *paper, BasinPoint at) {
  cairo_surface_flush(paper->surface);
  return ((guint32 *)cairo_image_surface_get_data(paper->surface))[(int)at.y * 400 + (int)at.x] |
         0xff000000;
}

static double decode(double value) {
  return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

/* CIE L*, a measure other than the one that the scales are built in. */
static double get_lightness(const BasinScale *scale, gboolean dark, double value) {
  BasinColor color = basin_scale_get_color(scale, &(BasinLook){dark}, value);
  return 116 * cbrt(0.2126 * decode(color.red) + 0.7152 * decode(color.green) +
                    0.0722 * decode(color.blue)) -
         16;
}

static void test_scales_are_even(void) {
  const BasinScale signed_scale = {-1, 1, TRUE};
  for (int dark = 0; dark < 2; dark++) {
    double whole =
        get_lightness(&BASIN_UNIT_SCALE, dark, 1) - get_lightness(&BASIN_UNIT_SCALE, dark, 0);
    g_assert_cmpfloat(dark ? whole : -whole, >, 60);
    for (int i = 0; i < 8; i++) {
      double step = get_lightness(&BASIN_UNIT_SCALE, dark, (i + 1) / 8.0) -
                    get_lightness(&BASIN_UNIT_SCALE, dark, i / 8.0);
      g_assert_cmpfloat_with_epsilon(step / whole, 1 / 8.0, 0.025);
      g_assert_cmpfloat_with_epsilon(get_lightness(&signed_scale, dark, i / 8.0),
                                     get_lightness(&signed_scale, dark, i / -8.0), 4);
    }
  }
}

static void test_scale_ends(void) {
  g_assert_cmpfloat(basin_scale_for_range(0.2, 0.7).high, ==, 1);
  g_assert_cmpfloat(basin_scale_for_range(0, 340).high, ==, 400);
  g_assert_cmpfloat(basin_scale_for_range(-1.2, 0.5).low, ==, -1.5);
  float sizes[200];
  for (guint i = 0; i < 200; i++)
    sizes[i] = i == 17 ? 50 : 0.9f;
  BasinScale most = basin_scale_for_most(sizes, 200, 0.99);
  g_assert_cmpfloat(most.high, ==, 1);
  g_assert_true(most.open_ended);
}

static void test_text_is_not_markup(Paper *paper, gconstpointer data) {
  double plain = basin_canvas_measure(&paper->canvas, "x", 0, 0, &(BasinText){0}).width;
  double tagged = basin_canvas_measure(&paper->canvas, "<b>x</b>", 0, 0, &(BasinText){0}).width;
  g_assert_cmpfloat(tagged, >, 5 * plain);
  g_assert_cmpfloat(
      basin_canvas_measure(&paper->canvas, "<b>x</b>", 0, 0, &(BasinText){.width = 30}).width, <=,
      30);
}

static void test_grid(Paper *paper, gconstpointer data) {
  const guint32 pixels[] = {0xff100000, 0xff200000, 0xff300000, 0xff400000, 0xff500000};
  BasinGrid grid = basin_grid_fit((BasinRect){0, 0, 300, 200}, 5, 0);
  g_assert_cmpuint(grid.columns, ==, 3);
  basin_grid_paint_pixels(&grid, &paper->canvas, pixels);
  g_assert_cmphex(get_pixel(paper, (BasinPoint){199, 100}), ==, pixels[4]);
  g_assert_cmphex(get_pixel(paper, (BasinPoint){200, 100}), ==, 0xff000000);
  g_assert_cmpint(basin_grid_find(&grid, 199, 100), ==, 4);
  g_assert_cmpint(basin_grid_find(&grid, 200, 100), ==, -1);
}

static void test_long_curve_keeps_spikes(Paper *paper, gconstpointer data) {
  enum {
    COUNT = 20000,
    SPIKE = 12345
  };
  g_autofree double *y = g_new0(double, COUNT);
  y[SPIKE] = 1;
  g_autoptr(BasinPlot) plot = basin_plot_new(&(BasinAxis){"time"}, &(BasinAxis){"size"});
  basin_plot_add(plot, &(BasinSeries){"curve", COUNT, .y = y});
  basin_plot_draw(plot, &paper->canvas, paper->canvas.bounds);
  g_assert_cmphex(get_pixel(paper, basin_plot_place(plot, SPIKE, 0.9)), ==,
                  basin_color_to_pixel(basin_canvas_ink(&paper->canvas, 0)));
  BasinPoint top = basin_plot_place(plot, SPIKE, 1);
  g_auto(BasinPick) pick = basin_plot_pick(plot, top.x + 5, top.y + 5);
  g_assert_cmpstr(pick.text, ==, "curve\ntime: 12345\nsize: 1");
}

static void test_logarithmic_axis(Paper *paper, gconstpointer data) {
  g_autoptr(BasinPlot) plot =
      basin_plot_new(&(BasinAxis){"x"}, &(BasinAxis){"y", 1, 100, .logarithmic = TRUE});
  basin_plot_add(plot, &(BasinSeries){.count = 4, .y = (double[]){0, NAN, 10, INFINITY}});
  basin_plot_draw(plot, &paper->canvas, paper->canvas.bounds);
  BasinPoint centre = basin_rect_get_centre(basin_plot_get_area(plot));
  g_assert_cmpfloat_with_epsilon(basin_plot_read(plot, centre.x, centre.y).y, 10, 1e-9);
  g_assert_cmpint(cairo_status(paper->canvas.cr), ==, CAIRO_STATUS_SUCCESS);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/toolkit/scales-are-even", test_scales_are_even);
  g_test_add_func("/toolkit/scale-ends", test_scale_ends);
  g_test_add("/toolkit/text-is-not-markup", Paper, NULL, set_up, test_text_is_not_markup,
             tear_down);
  g_test_add("/toolkit/grid", Paper, NULL, set_up, test_grid, tear_down);
  g_test_add("/toolkit/long-curve", Paper, NULL, set_up, test_long_curve_keeps_spikes, tear_down);
  g_test_add("/toolkit/logarithmic-axis", Paper, NULL, set_up, test_logarithmic_axis, tear_down);
  return g_test_run();
}
