#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/io/basin-number.h"

static void test_spelling(void) {
  static const struct {
    float number;
    const char *text;
  } cases[] = {{0, "0"},
               {-0.0f, "-0"},
               {0.1f, "0.1"},
               {-17.7275f, "-17.7275"},
               {1200, "1200"},
               {0.0001f, "0.0001"},
               {2e-8f, "2e-08"},
               {1.5e20f, "1.5e+20"},
               {1e-45f, "1e-45"},
               {1 / 3.0f, "0.33333334"},
               {G_MAXFLOAT, "3.4028235e+38"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) text = g_string_new(NULL);
    basin_float_append(text, cases[i].number);
    g_assert_cmpstr(text->str, ==, cases[i].text);
  }
}

static void test_floats_read_back(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint i = 0; i < 300000; i++) {
    /* First every power of two, where the gaps to the neighbours differ. */
    const guint32 bits = i < 255 ? i << 23 : g_rand_int(random);
    float number;
    memcpy(&number, &bits, sizeof number);
    if (!isfinite(number))
      continue;
    char text[BASIN_FLOAT_LENGTH + 1];
    *basin_float_print(number, text) = '\0';
    double scanned;
    g_assert_cmpfloat(strtof(text, NULL), ==, number);
    g_assert_true(basin_number_parse(text, &scanned));
    g_assert_cmpfloat(scanned, ==, strtod(text, NULL));
    g_assert_cmpfloat((float)scanned, ==, number);
  }
}

static void test_doubles_read_back(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (guint i = 0; i < 20000; i++) {
    const double number = ldexp(g_rand_double(random) - 0.5, g_rand_int_range(random, -90, 90));
    g_autofree char *text = basin_double_dup_text(number);
    double scanned;
    g_assert_true(basin_number_parse(text, &scanned));
    g_assert_cmpfloat(scanned, ==, number);
  }
}

static void test_refusals(void) {
  static const char *const texts[] = {"", "-", ".", "e5", "1e", "1,5", "0x10", "inf", "1e39", "1 "};
  double number;
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    g_assert_false(basin_number_parse(texts[i], &number));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/number/spelling", test_spelling);
  g_test_add_func("/number/floats-read-back", test_floats_read_back);
  g_test_add_func("/number/doubles-read-back", test_doubles_read_back);
  g_test_add_func("/number/refusals", test_refusals);
  return g_test_run();
}
