#include "formats/basin-format-samples.h"
#include "formats/io/basin-csv.h"
#include "formats/patterns/basin-tags.h"

static void test_variants(void) {
  static const char *const variants[] = {
      "name,a,b\nx y,0.5,1\nz,0,2\n",
      "\xef\xbb\xbfname,a,b\r\nx y,0.5,1\r\nz,0,2",
      "name,a,b\nx y,0.5\u00a0,WAHR\rz,\u22120,2\r\n",
      "name,a,b\rx y,0.5,1\rz,0,2\r",
      "NAME;A;B\nx y;0,5;1\nz;0;2\n",
      "sep=;\nname;a;b\nx y;0,5;1\nz;0;2\n",
      "name\ta\tb\nx y\t0.5\tTRUE\nz\tfalse\t2\n",
      "\"name\",\"a\",\"b\"\n\"x y\",\"0,5\",\"1\"\n z , 0 , 2 \n",
      "My items, 2024;;;;\n;;;;\n;name;a;b;\n\n;x y;0,5;1;\n;;;;\n;z;0;2;\n\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS(variants); i++) {
    g_autoptr(BasinSheet) sheet = basin_test_sheet_new(variants[i]);
    g_assert_cmpuint(basin_sheet_count_columns(sheet), ==, 3);
    g_assert_cmpuint(basin_sheet_count_rows(sheet), ==, 2);
    g_assert_cmpstr(basin_sheet_get_text(sheet, 0, 0), ==, "x y");
    g_assert_cmpfloat(basin_test_get_number(sheet, 0, "a"), ==, 0.5);
    g_assert_cmpfloat(basin_test_get_number(sheet, 0, "b"), ==, 1);
    g_assert_cmpfloat(basin_test_get_number(sheet, 1, "b"), ==, 2);
  }
}

static void test_refusals(void) {
  static const char *const cases[][2] = {
      {"a,b\r\n\r\n\"1,234\",1\r\n", "line 3: In column “a”, the mark in “1,234”"},
      {"a;b\n1.234;0,5\n", "decimals or thousands"},
      {"a,b\nlots,1\n", "“lots” is not a number"},
      {"a,b\n1,2\n1,2,3\n", "line 3: This row has 3 cells"},
      {"a,b\n\"1,2\n", "never closed"},
      {"a,b\nd\xe9j\xe0,1\n", "line 2: This is not UTF-8"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(BasinSource) source = basin_test_source_new("t.csv", cases[i][0]);
    g_autoptr(GError) error = NULL;
    g_autoptr(BasinSheet) sheet = basin_sheet_read(source, NULL, &error);
    double number;
    if (sheet)
      basin_sheet_get_number(sheet, 0, 0, &number, &error);
    basin_test_expect_error(&error, cases[i][1]);
  }
}

static void test_text_stays_text(void) {
  static const char *const texts[] = {"=1+1", "@x", "-ing", "'=a", "-2", "a,\"b\"", "it's"};
  g_autoptr(BasinTable) table = basin_table_new((const char *[]){"text", "n", NULL});
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    basin_table_add_text(table, texts[i]);
    basin_table_add_float(table, 0.1f);
  }
  g_autoptr(GBytes) bytes = basin_csv_write(table);
  g_autofree char *csv = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  g_assert_cmpstr(csv, ==,
                  "text,n\n'=1+1,0.1\n'@x,0.1\n'-ing,0.1\n''=a,0.1\n-2,0.1\n"
                  "\"a,\"\"b\"\"\",0.1\nit's,0.1\n");
  g_autoptr(BasinSheet) sheet = basin_test_sheet_new(csv);
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    g_assert_cmpstr(basin_sheet_get_text(sheet, i, 0), ==, texts[i]);
}

static char *dup_tags(const char *csv, GError **error) {
  g_autoptr(BasinPatternSet) set =
      sample_read_patterns("p.pat", "a\nend\nb\nend\na\nend\n", NULL, NULL);
  g_autoptr(BasinSource) source = basin_test_source_new("tags.csv", csv);
  if (!basin_tags_read(source, TRUE, set, error))
    return NULL;
  return g_strjoin("/", basin_pattern_set_get_tag(set, 0, "t"),
                   basin_pattern_set_get_tag(set, 1, "t"), basin_pattern_set_get_tag(set, 2, "t"),
                   NULL);
}

static void test_tags(void) {
  g_autoptr(GError) error = NULL;
  g_autofree char *by_name = dup_tags("T,Pattern\ny,B\nx,a\nz,other\n", &error);
  g_assert_cmpstr(by_name, ==, "x/y/x");
  g_autofree char *by_number = dup_tags("number,t\n3,z\n1,x\n", &error);
  g_assert_cmpstr(by_number, ==, "x//z");
  g_assert_null(dup_tags("number,t\n4,z\n", &error));
  basin_test_expect_error(&error, "line 2: There is no pattern “4”");
  g_assert_null(dup_tags("pattern,t\na,x\na,y\n", &error));
  basin_test_expect_error(&error, "other tags in line 2");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sheet/variants", test_variants);
  g_test_add_func("/sheet/refusals", test_refusals);
  g_test_add_func("/sheet/text-stays-text", test_text_stays_text);
  g_test_add_func("/sheet/tags", test_tags);
  return g_test_run();
}
