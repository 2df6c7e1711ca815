#include "editing/basin-cells.h"
#include "editing/basin-template.h"

/* Its columns: the name, two inputs, one target and the frequency. */
static BasinCells *new_xor(void) {
  g_autoptr(BasinDocument) document = basin_template_instantiate(basin_template_find("xor"));
  return basin_pattern_cells_new(document, FALSE);
}

static void adopt(BasinCells **cells, BasinDocument *edited) {
  g_assert_nonnull(edited);
  basin_cells_unref(*cells);
  *cells = basin_pattern_cells_new(edited, FALSE);
  basin_document_unref(edited);
}

static void paste(BasinCells **cells, int row, guint column, const char *text) {
  g_autoptr(GError) error = NULL;
  BasinDocument *edited = basin_cells_paste(*cells, (BasinRange){row, column, 1, 1}, text, &error);
  g_assert_no_error(error);
  adopt(cells, edited);
}

static void assert_refused(const BasinCells *cells, int row, guint column, const char *text,
                           const char *words) {
  g_autoptr(GError) error = NULL;
  g_assert_null(basin_cells_paste(cells, (BasinRange){row, column, 1, 1}, text, &error));
  g_assert_nonnull(strstr(error->message, words));
}

static void assert_rows(const BasinCells *cells, int row, guint count, const char *expected) {
  g_autofree char *text = basin_cells_copy(cells, (BasinRange){row, 0, count, cells->n_columns});
  g_assert_cmpstr(g_strdelimit(text, "\t", '|'), ==, expected);
}

static void test_paste(void) {
  g_autoptr(BasinCells) cells = new_xor();
  assert_rows(cells, BASIN_HEADING_ROW, 3,
              "Pattern|1|2|1|Frequency\nneither|0|0|0|1\nfirst|1|0|1|1\n");
  paste(&cells, 3, 0, "\"a \"\"b\"\"\"\t0,5\t\t0\t3\r\n\r\nnew\tTRUE\t0.25\t1\r\n");
  g_assert_cmpuint(cells->n_rows, ==, 5);
  assert_rows(cells, 3, 2, "\"a \"\"b\"\"\"|0.5||0|3\nnew|1|0.25|1|1\n");
  const BasinPattern *added = basin_pattern_set_get(cells->document->patterns, 4);
  g_assert_cmpuint(added->number, ==, 4);
  g_assert_cmpfloat(added->events[1].start, ==, 4);

  paste(&cells, 0, 1, "x\t\n\t✓\n");
  assert_rows(cells, 0, 2, "neither|1|0|0|1\nfirst|0|1|1|1\n");
  paste(&cells, 0, 3, "1\n\n0\n");
  assert_rows(cells, 0, 3, "neither|1|0|1|1\nfirst|0|1||1\nsecond|0|1|0|1\n");
  g_assert_cmpuint(basin_pattern_set_get(cells->document->patterns, 1)->n_events, ==, 1);
}

static void test_headings(void) {
  g_autoptr(BasinCells) cells = new_xor();
  paste(&cells, 0, 0, "animal\tfur\twings\tflies\nbat\t1\t1\t1\n");
  assert_rows(cells, BASIN_HEADING_ROW, 2, "Pattern|fur|wings|flies|Frequency\nbat|1|1|1|1\n");
  assert_refused(cells, 1, 1, "wings\tfur\n1\t0\n", "“wings” would land on the unit “fur”");

  adopt(&cells, basin_edit_add_tag(cells->document, FALSE, NULL));
  adopt(&cells, basin_cells_fill(cells, (BasinRange){1, 5, 2, 1}, "bird", NULL));
  paste(&cells, BASIN_HEADING_ROW, 5, "class");
  g_assert_cmpstr(basin_pattern_set_get_tag(cells->document->patterns, 2, "class"), ==, "bird");
  adopt(&cells, basin_edit_remove_patterns(cells->document, (BasinRows){FALSE, 0, 2}));
  assert_rows(cells, 0, 2, "second|0|1|1|1|bird\nboth|1|1|0|1|\n");
  adopt(&cells, basin_cells_fill(cells, (BasinRange){BASIN_HEADING_ROW, 5, 1, 1}, "", NULL));
  g_assert_cmpuint(cells->n_columns, ==, 5);
}

static void test_refusals(void) {
  g_autoptr(BasinCells) cells = new_xor();
  assert_refused(cells, 0, 1, "0\t1\n1\tl\n", "Row 2, column “2”: “l” is not a number");
  assert_refused(cells, 0, 1, "2", "from 0 to 1");
  assert_refused(cells, 0, 4, "-1", "0 or more");
  assert_refused(cells, 0, 4, "1,200", "thousands");
  assert_refused(cells, 0, 3, "1\t1\t1", "3 columns wide");
  assert_rows(cells, 0, 2, "neither|0|0|0|1\nfirst|1|0|1|1\n");
}

static void test_weights(void) {
  g_autoptr(BasinDocument) document = basin_template_instantiate(basin_template_find("xor"));
  g_autoptr(BasinCells) cells = basin_weight_cells_new(document, 0);
  g_autoptr(BasinDocument) edited =
      basin_cells_paste(cells, (BasinRange){2, 2, 1, 1}, "-1.5\t4", NULL);
  const BasinWeights *old = basin_document_get_weight_set(document)->weights;
  const BasinWeightSet *set = basin_document_get_weight_set(edited);
  g_assert_cmpfloat(set->weights->projections[0].values[1 * 8 + 2], ==, -1.5);
  g_assert_cmpfloat(set->weights->projections[0].values[2], ==, old->projections[0].values[2]);
  g_assert_cmpfloat(set->weights->pools[1].bias[2], ==, 4);
  g_assert_true(set->trained);
  assert_refused(cells, 7, 1, "1\n1\n", "past the last row");
  document->model->projections[0].sign = BASIN_SIGN_POSITIVE;
  assert_refused(cells, 0, 1, "-1", "cannot be negative");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cells/paste", test_paste);
  g_test_add_func("/cells/headings", test_headings);
  g_test_add_func("/cells/refusals", test_refusals);
  g_test_add_func("/cells/weights", test_weights);
  return g_test_run();
}
