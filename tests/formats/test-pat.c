#include <math.h>

#include "formats/basin-format-samples.h"
#include "formats/patterns/basin-pat.h"
#include "formats/patterns/basin-tags.h"
#include "support/basin-test-bundled.h"

#define CLEAN "Horse 1\nH 1 3 in 1 0.5\nT 3 2 out 0 -1 1\nend\n"

static void test_values(void) {
  g_autoptr(BasinPatternSet) set = sample_read_patterns("p.pat", CLEAN, NULL, NULL);
  const BasinEvent *events = basin_pattern_set_get(set, 0)->events;
  g_assert_cmpfloat(events[0].values[1], ==, 0.5);
  g_assert_cmpuint(basin_event_get_period(&events[0], 2, 8).end, ==, 6);
  g_assert_true(isnan(events[1].values[1]));
  g_assert_cmpuint(basin_event_get_period(&events[1], 2, 8).first, ==, 5);
}

static void test_variants(void) {
  static const char *const variants[] = {
      "rbp : 7 4\r\n\r\nHorse 1  \r\nH 1 3 in 1 0.5 \r\nT 3 2 out 0 -1 1 \r\nend\r\n\r\n",
      "\xef\xbb\xbfTitle\nRBP:4 2\n% note\nHorse 1\nH 1 3 in 1 0.5\nT 3 2 out 0 -1 1\nend",
      "Horse 1\nh\t1\t3\tIN\t1.0\t.5\n\nt 3 2 out 0 NaN 1e0\nEND",
      "Horse 1\rH 1 3 in 1 0.5\r# note\rT 3 2 out 0 -1 1\rend\r",
  };
  for (guint i = 0; i < G_N_ELEMENTS(variants); i++) {
    g_autoptr(BasinPatternSet) set = sample_read_patterns("p.txt", variants[i], NULL, NULL);
    assert_patterns_are(NULL, set, CLEAN);
  }
}

static void test_refusals(void) {
  static const char *const cases[][2] = {
      {"a\nH 1 3 in 1\nend\n",
       "p.pat, line 2: Pool “in” needs a value for each of its units: 2, not 1"},
      {"a\nH 1 3 in 1 0 1\nend\n", "2, not 3"},
      {"a\nH 1 3 inn 1 0\nend\n", "line 2: The model has no pool “inn”"},
      {"a\nH 3 3 in 1 0\nend\n", "end of interval 5, but the model’s last is 4"},
      {"a\nH 0 3 in 1 0\nend\n", "A start must be 1 or more"},
      {"a\nH 1 3 in 1 0,5\nend\n", "“0,5” is not a number"},
      {"a\nH 1 3 in 1 0\n", "line 1: Pattern “a” has no “end”"},
      {"a\nH 1 3 in 1 0\nb\nend\n", "line 3: In pattern “a”, expected “end”"},
      {"H 1 3 in 1 0\nend\n", "must start with its name"},
      {"a\nfrequency -1\nend\n", "A frequency must be"},
      {"rbp : 7 4\n", "holds no patterns"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(sample_read_patterns("p.pat", cases[i][0], NULL, &error));
    basin_test_expect_error(&error, cases[i][1]);
  }
}

static BasinPattern *draw_pattern(GRand *random, const BasinModel *model, guint number) {
  static const char *const names[] = {"end",       "",     " a",      "# b",    "H 1 2 in",
                                      "rbp : 1 1", "c\nd", "name%:e", "é 100%", "frequency 2",
                                      "=f"};
  BasinPattern *pattern =
      basin_pattern_new(names[g_rand_int_range(random, 0, G_N_ELEMENTS(names))], number);
  pattern->frequency = g_rand_boolean(random) ? 1 : g_rand_double(random);
  for (int count = g_rand_int_range(random, 0, 4); count > 0; count--) {
    const guint pool = g_rand_int_range(random, 0, model->n_pools);
    BasinEvent *event =
        basin_pattern_add_event(pattern, g_rand_int_range(random, 0, 3), pool,
                                model->pools[pool].units, g_rand_int_range(random, 0, 8) / 4.0,
                                g_rand_boolean(random) ? INFINITY : g_rand_double(random));
    event->trailing = g_rand_boolean(random);
    for (guint unit = 0; unit < event->units; unit++)
      if (g_rand_int_range(random, 0, 4))
        event->values[unit] = g_rand_double_range(random, -0.5, 2);
  }
  return pattern;
}

static void test_round_trips(void) {
  g_autoptr(BasinDocument) document = sample_open_fixture("format-1.basin");
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  for (guint round = 0; round < 200; round++) {
    g_autoptr(BasinPatternSet) set = basin_pattern_set_new();
    for (guint i = 0; i <= round % 5; i++) {
      basin_pattern_set_add(set, draw_pattern(random, document->model, i));
      basin_pattern_set_put_tag(set, i, "kind", g_rand_boolean(random) ? "-a;b, \"c\"" : "");
    }
    g_autoptr(GBytes) pat = basin_pat_write(document->model, set), csv = basin_tags_write(set);
    g_autoptr(BasinSource) source = basin_source_new("p.pat", pat, NULL);
    g_autoptr(BasinSource) tags = basin_source_new("t.csv", csv, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(BasinPatternSet) read = basin_patterns_read(source, document->model, &error);
    g_assert_no_error(error);
    g_assert_true(basin_tags_read(tags, TRUE, read, NULL));
    assert_same_patterns(set, read);
  }
}

static void test_proposal(void) {
  g_autoptr(GFile) file = basin_test_dup_file(
      "p.pat",
      "a\nH 1 2 x 1 0\nT 5 2 y 1 0 0 % the first\nend # of a\nb\nH 1 2 y 0 1 0\nT 5 1 z 1\nend\n");
  g_autoptr(BasinProject) project = basin_test_open_project(file);
  const BasinModel *model = project->model;
  g_assert_cmpuint(model->intervals, ==, 6);
  g_assert_cmpuint(model->n_pools, ==, 4);
  g_assert_cmpuint(model->pools[1].units, ==, 3);
  const BasinRole roles[] = {BASIN_ROLE_INPUT, BASIN_ROLE_INOUT, BASIN_ROLE_OUTPUT,
                             BASIN_ROLE_HIDDEN};
  for (guint i = 0; i < G_N_ELEMENTS(roles); i++) {
    g_assert_cmpint(model->pools[i].role, ==, roles[i]);
    g_assert_cmpint(basin_model_find_projection(model, 3, i) >= 0, ==, i > 0);
  }
  assert_noted(project->notes, "proposes a network");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/pat/values", test_values);
  g_test_add_func("/pat/variants", test_variants);
  g_test_add_func("/pat/refusals", test_refusals);
  g_test_add_func("/pat/round-trips", test_round_trips);
  g_test_add_func("/pat/proposal", test_proposal);
  return g_test_run();
}
