#include "formats/basin-format-samples.h"
#include "formats/patterns/basin-items.h"

#define ONE_ROW "cat\nH 1 4 in 1 0\nT 4 1 out 0 0.5 1\nend\n"

static void test_columns_find_their_pools(void) {
  static const char *const tables[] = {
      "name,a,b,c,d,e\ncat,1,0,0,0.5,1\n",
      "Pets\n\nid;Item;kind;a;b;c;d;e\n1;cat;pet;1;0;0;0,5;1\n",
      "word\tin:x\tIN:y\tout:p\tout:q\tout:r\tlength\ncat\t1\t0\t0\t0.5\t1\t1\n",
      ",a,b,c,d,e\ncat,1,,,0.5,yes\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(BasinPatternSet) set = sample_read_patterns("t.csv", tables[i], NULL, &error);
    g_assert_no_error(error);
    assert_patterns_are(NULL, set, ONE_ROW);
  }
}

static void test_blanks_go_by_their_column(void) {
  g_autoptr(BasinPatternSet) marked =
      sample_read_patterns("t.csv", "name,a,b,c,d,e\ncat,Y,x,,1,\ndog,no,,N,,✔\n", NULL, NULL);
  assert_patterns_are(
      NULL, marked,
      "cat\nH 1 4 in 1 1\nT 4 1 out -1 1 0\nend\n\ndog\nH 1 4 in 0 0\nT 4 1 out 0 0 1\nend\n");
  g_autoptr(BasinPatternSet) digits = sample_read_patterns(
      "t.csv", "name,pos,a,b,c,d,e\ncat,N,1,x,0,1,\ndig,V,0,,1,,1\n", NULL, NULL);
  assert_patterns_are(
      NULL, digits,
      "cat\nH 1 4 in 1 1\nT 4 1 out 0 1 -1\nend\n\ndig\nH 1 4 in 0 0\nT 4 1 out 1 -1 1\nend\n");
}

static void test_labels_decide_the_order(void) {
  g_autoptr(BasinDocument) document = sample_open_fixture("format-1.basin");
  g_autoptr(BasinSource) source =
      basin_test_source_new("t.csv", "name,Yes,right,out:no,LEFT,freq\nx,0.25,1,0.75,0,3\n");
  g_autoptr(BasinPatternSet) set = basin_patterns_read(source, document->model, NULL);
  assert_patterns_are(document->model, set,
                      "x\nfrequency 3\nT 4 1 out 0.25 0.75\nH 1 4 in 0 1\nend\n");
}

static void test_refusals(void) {
  static const char *const cases[][2] = {
      {"name,a,b,c\ncat,1,0,0\n", "not clear which pool column “a” belongs to"},
      {"name,in:a\ncat,1\n", "a column for each unit: 2, not 1"},
      {"name,in:a,in:b\ncat,1,0\ndog,1\n", "line 3: This row ends after 2"},
      {"name,in:a,in:b\ncat,1,0\ndog,1,o\n", "line 3: In column “in:b”, “o” is not a number"},
      {"name,in:a,in:b\ncat,1,0\ndog,11,0\n", "“11” is not between 0 and 1"},
      {"cat,1,0,0,0.5,1\ndog,0,1,0,0,1\n", "Add a row of headings"},
      {"name,in:a,in:b\ncat,1,0\ndog\n", "line 3: This row ends after 1"},
      {"name,kind\ncat,pet\n", "No column holds activations"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(sample_read_patterns("t.csv", cases[i][0], NULL, &error));
    basin_test_expect_error(&error, cases[i][1]);
  }
}

#define PETS "animal,kind,a,b,c,d\ncat,pet,1,0,1,0\ndog,pet,1,1,0,0\nhen,word,0,1,1,0\n"

/* The items' names, or the message. */
static char *dup_items(const char *csv, GPtrArray *notes) {
  g_autoptr(BasinSource) source = basin_test_source_new("t.csv", csv);
  source->notes = notes;
  g_autoptr(GError) error = NULL;
  g_autoptr(BasinModel) model = basin_patterns_propose_model(source, &error);
  g_autoptr(BasinPatternSet) set = model ? basin_patterns_read(source, model, &error) : NULL;
  GString *names = g_string_new(error ? error->message : "");
  for (guint i = 0; set && i < basin_pattern_set_count(set); i++)
    g_string_append_printf(names, "%s%s", i ? " " : "", basin_pattern_set_get(set, i)->name);
  return g_string_free(names, FALSE);
}

static void test_asides_are_left_out(void) {
  static const char *const cases[][2] = {
      {PETS "Total,,2,2,2,0\n", "line 5: 1 row of totals"},
      {PETS "\nMean (n=3),,0.67,0.67,0.67,0\nSD,,0.58,0.58,0.58,0\n", "line 6: 2 rows of totals"},
      {PETS ",,0.667,0.667,0.667,0\n", "totals"},
      {PETS "Average,,0.5,0.5,0.5,0\n", "totals"},
      {"name;a;b\ncat;0,5;0\ndog;0,25;0\nSumme;0,75;0\nhen;0;1\nSumme;0;1\nGesamt;0,75;1\n",
       "3 rows"},
      {PETS "Source: a survey,,,,,\n", "line 5: 1 row that holds only text"},
      {PETS "\nUnpublished\n", "only text"},
      {"name,a,b\nMammals,,\ncat,1,0\ndog,1,1\nname,a,b\nBirds,,\nhen,0,1\n",
       "3 rows that hold only text"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *names = dup_items(cases[i][0], notes);
    g_assert_cmpstr(names, ==, "cat dog hen");
    assert_noted(notes, cases[i][1]);
  }
}

static void test_items_that_look_like_asides(void) {
  static const char *const cases[][2] = {
      {PETS "mean,word,1,1,1,0\ntotal,word,0,0,0,1\n", "cat dog hen mean total"},
      {PETS "prototype,,0.67,0.67,0.67,0\n", "cat dog hen prototype"},
      {"name,a,b\nA,1,0\nB,0,1\nAB,1,1\n", "A B AB"},
      {"name,a,b\nleft,x,\nright,,x\nneither,,\n", "left right neither"},
      {"a,b\n0,0\n1,0\n0,1\n1,1\n", "1 2 3 4"},
      {"stimulus,a,b\ncat,1,0\nword,0,1\nname,1,1\n", "cat word name"},
      {"Pets,May,Ann\nanimal,a,b,c\ncat,1,0,1\n", "cat"},
      {",1,2,3\ncat,1,0,1\n", "cat"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *names = dup_items(cases[i][0], NULL);
    g_assert_cmpstr(names, ==, cases[i][1]);
  }
}

static void test_edited_preview(void) {
  g_autoptr(BasinSheet) sheet = basin_test_sheet_new("name,kind,fur,tail,miaows\ncat,pet,1,0,1\n");
  g_autoptr(GArray) columns = basin_columns_guess(sheet, NULL);
  basin_column_set_pool(&g_array_index(columns, BasinColumn, 4), "sound", BASIN_ROLE_INOUT);
  g_autoptr(BasinModel) model = basin_items_propose_model(sheet, columns, NULL);
  g_assert_cmpstrv(model->pools[0].labels, ((const char *[]){"fur", "tail", NULL}));
  g_autoptr(BasinPatternSet) set = basin_items_read(sheet, columns, model, NULL);
  assert_patterns_are(
      model, set,
      "cat (features)\nH 1 2 features 1 0\nT 5 1 features 1 0\nT 5 1 sound 1\nend\n\n"
      "cat (sound)\nH 1 2 sound 1\nT 5 1 features 1 0\nT 5 1 sound 1\nend\n");
  g_assert_cmpstr(basin_pattern_set_get_tag(set, 1, "kind"), ==, "pet");
  g_assert_cmpstr(basin_pattern_set_get_tag(set, 1, "cue"), ==, "sound");
  g_assert_cmpstr(basin_pattern_set_get_item(set, 1), ==, "cat");
}

static void test_guess_for_a_new_network(void) {
  g_autoptr(BasinSheet) sheet =
      basin_test_sheet_new("kind,animal,mean,fur,Average\npet,cat,0,1,0.5\npet,dog,1,1,1\n");
  g_autoptr(GArray) columns = basin_columns_guess(sheet, NULL);
  const BasinColumnUse uses[] = {BASIN_COLUMN_TAG, BASIN_COLUMN_NAME, BASIN_COLUMN_UNIT,
                                 BASIN_COLUMN_UNIT, BASIN_COLUMN_TAG};
  for (guint i = 0; i < G_N_ELEMENTS(uses); i++)
    g_assert_cmpint(g_array_index(columns, BasinColumn, i).use, ==, uses[i]);
}

static void test_export_reads_back(void) {
  g_autoptr(BasinDocument) document = sample_open_fixture("format-1.basin");
  g_autoptr(GFile) file = basin_test_dup_file("p.csv", NULL);
  g_assert_true(basin_patterns_save(file, document->model, document->patterns, NULL));
  g_autoptr(BasinPatternSet) read = basin_patterns_load(file, document->model, NULL, NULL);
  assert_same_patterns(read, document->patterns);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/items/columns-find-their-pools", test_columns_find_their_pools);
  g_test_add_func("/items/blanks-go-by-their-column", test_blanks_go_by_their_column);
  g_test_add_func("/items/labels-decide-the-order", test_labels_decide_the_order);
  g_test_add_func("/items/refusals", test_refusals);
  g_test_add_func("/items/asides-are-left-out", test_asides_are_left_out);
  g_test_add_func("/items/items-that-look-like-asides", test_items_that_look_like_asides);
  g_test_add_func("/items/edited-preview", test_edited_preview);
  g_test_add_func("/items/guess-for-a-new-network", test_guess_for_a_new_network);
  g_test_add_func("/items/export-reads-back", test_export_reads_back);
  return g_test_run();
}
