#include <string.h>

#include "formats/basin-format-samples.h"
#include "formats/model/basin-model-file.h"
#include "formats/model/basin-model-keys.h"
#include "network/basin-task.h"
#include "support/basin-test-bundled.h"

static void test_format_1(void) {
  g_autoptr(BasinDocument) document = sample_open_fixture("format-1.basin");
  const BasinModel *model = document->model;
  g_assert_cmpuint(basin_model_count_ticks(model), ==, 8);
  g_assert_cmpint(model->averaging, ==, BASIN_AVERAGING_ACTIVATION);
  g_assert_cmpfloat(model->training.learning_rate, ==, 0.05);
  g_assert_cmpint(model->training.order, ==, BASIN_ORDER_SAMPLED);
  g_assert_cmpint(model->training.error, ==, BASIN_MEASURE_SQUARED);
  g_assert_cmpint(model->pools[0].bias, ==, BASIN_BIAS_NONE);
  g_assert_cmpstr(model->pools[0].labels[1], ==, "right");
  g_assert_cmpint(model->pools[1].bias, ==, BASIN_BIAS_FIXED);
  g_assert_cmpfloat(model->pools[1].fixed_bias, ==, -1.5);
  g_assert_cmpint(model->pools[2].bias, ==, BASIN_BIAS_LEARNED);
  g_assert_cmpint(model->projections[0].links, ==, BASIN_LINKS_SPARSE);
  g_assert_cmpfloat(model->projections[0].share, ==, 0.75);
  g_assert_cmpint(model->projections[1].sign, ==, BASIN_SIGN_POSITIVE);
  g_assert_cmpfloat(model->projections[2].learning_rate, ==, 0);
  g_assert_cmpstr(((const BasinTask *)model->tasks->pdata[0])->where[0], ==, "side=left");
  g_assert_cmpstr(basin_pattern_set_get_tag(document->test_patterns, 1, "side"), ==, "right");
}

static void test_refusals(void) {
  static const char *const cases[][2] = {
      {SMALL_MODEL "[training]\nlerning-rate=1\n",
       "line 13: [training] has no key “lerning-rate”. The nearest is “learning-rate”"},
      {SMALL_MODEL "[pool in]\n", "line 12: [pool in] already stands in line 5"},
      {SMALL_MODEL "[pool  in]\nunits=1\nrole=input\n", "two pools called “in”"},
      {SMALL_MODEL "[projection in->out]\n", "two projections"},
      {SMALL_MODEL "sign=any\nsign=positive\n", "already sets “sign” in line 12"},
      {SMALL_MODEL "sign=any\nSign=positive\n", "already sets “sign” in line 12"},
      {SMALL_MODEL "links=one-to-one\n", "pools of one size"},
      {SMALL_MODEL "links=0,5\n", "cannot be “0,5”"},
      {SMALL_MODEL "[projection in -> ot]\n", "no pool “ot”. The nearest is “out”"},
      {SMALL_MODEL "[pol x]\n", "[pol x] is none of"},
      {SMALL_MODEL "[pool a:b]\nunits=1\nrole=hidden\n", "cannot be called “a:b”"},
      {SMALL_MODEL "[pool x]\nunits=2.5\n", "a whole number"},
      {SMALL_MODEL "[pool x]\nunits=2\n", "needs “role”"},
      {SMALL_MODEL "[pool x]\nunits=2\nrole=hidden\nlabels=a\n", "2, not 1"},
      {SMALL_MODEL "[pool x]\nunits=1000000\nrole=hidden\n", "too many units"},
      {SMALL_MODEL "[pool x]\nunits=20000\nrole=hidden\n[projection x -> x]\n", "too many links"},
      {"[model]\nintervals=1000\nticks-per-interval=1000\n[pool x]\nunits=1\nrole=inout\n",
       "too many ticks"},
      {"[model]\nformat=2\nkind=new\n[novelty]\n", "format 2, from a newer Basin"},
      {"[model]\nkind=magic\n", "no kind of network called “magic”"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(sample_read_model(cases[i][0], &error));
    basin_test_expect_error(&error, cases[i][1]);
  }
}

static void test_windows_text(void) {
  g_autoptr(BasinSource) source = basin_test_source_new(
      "m.basin", "\xef\xbb\xbf[Model]\r\ntitle = a\\new\\test \r\npatterns=sets\\train.pat\r\n"
                 "[pool x]\r\n  Units=2\r  ROLE=INOUT\r\nlabels= a\\;b ; c\\d ;\r\n");
  g_auto(BasinModelFiles) files = {NULL};
  g_autoptr(BasinModel) model = basin_model_read(source, &files, NULL);
  g_assert_cmpstr(model->title, ==, "a\\new\\test");
  g_assert_cmpstr(files.patterns, ==, "sets\\train.pat");
  g_assert_cmpstrv(model->pools[0].labels, ((const char *[]){"a;b", "c\\d", NULL}));
}

/* 112 units are four times 28, which gives an eighth of the rate and half of the range. */
static void test_defaults_follow_size(void) {
#define LARGER SMALL_MODEL "[pool more]\nunits=107\nrole=hidden\n"
  g_autoptr(BasinModel) plain = sample_read_model(LARGER, NULL);
  g_assert_cmpfloat(plain->training.learning_rate, ==, 0.005);
  g_assert_cmpfloat(plain->training.weight_range, ==, 0.75);
  g_autoptr(BasinModel) own = sample_read_model(LARGER "[training]\nlearning-rate=0.04\n", NULL);
  g_assert_cmpfloat(own->training.learning_rate, ==, 0.04);
  g_assert_cmpfloat(own->training.weight_range, ==, 0.75);

  g_autoptr(BasinModel) holding =
      sample_read_model(SMALL_MODEL "[pool more]\nunits=107\nrole=inout\n", NULL);
  g_assert_cmpfloat(holding->training.learning_rate, ==, 0.0025);
  g_assert_cmpfloat(holding->training.error_margin, ==, 0);
}

static char *dup_written(const BasinModel *model, GBytes *earlier) {
  g_autoptr(GBytes) bytes = basin_model_write(model, &(BasinModelFiles){NULL}, earlier);
  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void test_saving_keeps_comments(void) {
  g_autoptr(BasinDocument) document = sample_open_fixture("format-1.basin");
  g_autoptr(BasinModel) model = basin_model_copy(document->model);
  g_assert_true(basin_model_set_training(model, "momentum=0.9", NULL));
  g_free(model->pools[0].name);
  model->pools[0].name = g_strdup("cue");
  g_autofree char *text = dup_written(model, document->model_text);
  g_assert_true(g_str_has_prefix(text, "# A model in format 1"));
  g_assert_nonnull(strstr(text, "title=Format 1\ntitle[de]=Format eins\n"));
  g_assert_nonnull(
      strstr(text, "# Small, so that nothing saturates.\nlearning-rate=0.050\nmomentum=0.9\n"));
  g_assert_nonnull(strstr(text, "\n\n# Two features.\n[pool cue]\nunits=2\n"));
  g_assert_nonnull(strstr(text, "[projection cue -> out]\nlinks=one-to-one\n"));
}

static void randomise(GRand *random, BasinGroup group, const BasinKind *kind, gpointer object) {
  static const char *const words[] = {"a b", "é\\n", "x\\;y", "#1", "[z]", "p=q", "end\\ "};
  g_autoptr(GPtrArray) keys = basin_group_dup_keys(group, kind);
  for (guint i = 0; i < keys->len; i++) {
    const BasinKey *key = keys->pdata[i];
    const char *word = words[g_rand_int_range(random, 0, G_N_ELEMENTS(words))];
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_dtostr(number, sizeof number,
                   key->type == BASIN_KEY_COUNT ? g_rand_int_range(random, 1, 9)
                                                : g_rand_double(random));
    const char *choice =
        key->choices ? key->choices[g_rand_int_range(random, 0, g_strv_length((GStrv)key->choices))]
                     : "";
    g_autofree char *list = g_strjoin(";", word, word, NULL);
    const char *text = key->type == BASIN_KEY_LIST   ? list
                       : key->type == BASIN_KEY_TEXT ? word
                       : *choice                     ? choice
                                                     : number;
    if (!g_str_equal(key->name, "units") &&
        (key->type != BASIN_KEY_LIST || g_str_equal(key->name, "labels")) && g_rand_boolean(random))
      basin_key_set(key, object, text, NULL);
  }
}

static void assert_same_keys(BasinGroup group, const BasinKind *kind, gconstpointer a,
                             gconstpointer b) {
  g_autoptr(GPtrArray) keys = basin_group_dup_keys(group, kind);
  for (guint i = 0; i < keys->len; i++) {
    g_autofree char *x = basin_key_dup_text(keys->pdata[i], a);
    g_autofree char *y = basin_key_dup_text(keys->pdata[i], b);
    g_assert_cmpstr(x, ==, y);
  }
}

static void test_round_trips(void) {
  static const char plain[] =
      "[model]\ntitle=t\n[pool a]\nunits=2\nrole=input\nbias=1\n[projection a -> a]\n";
  g_autoptr(GBytes) earlier = g_bytes_new_static(plain, strlen(plain));
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (guint round = 0; round < 200; round++) {
    g_autoptr(BasinModel) model = sample_read_model(plain, NULL);
    gpointer objects[] = {model, model, model->pools, model->projections};
    for (BasinGroup group = 0; group < G_N_ELEMENTS(objects); group++)
      randomise(random, group, model->kind, objects[group]);
    g_autofree char *text = dup_written(model, round % 2 ? earlier : NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(BasinModel) read = sample_read_model(text, &error);
    g_assert_no_error(error);
    gpointer copies[] = {read, read, read->pools, read->projections};
    for (BasinGroup group = 0; group < G_N_ELEMENTS(objects); group++)
      assert_same_keys(group, model->kind, objects[group], copies[group]);
  }
}

static void test_saving_spares_other_files(void) {
  g_autoptr(BasinDocument) document = sample_open_fixture("format-1.basin");
  g_autoptr(BasinProject) project = basin_document_dup_project(document);
  g_autoptr(GFile) other = basin_test_dup_file("m.pat", "mine");
  g_autoptr(GFile) file = basin_test_dup_file("m.basin", NULL);
  g_autoptr(GFile) third = basin_test_dup_file("m-3.pat", NULL);
  g_assert_true(basin_project_save(file, project, NULL));
  g_assert_true(basin_project_save(file, project, NULL));
  g_autoptr(GBytes) kept = g_file_load_bytes(other, NULL, NULL, NULL);
  g_assert_cmpmem(g_bytes_get_data(kept, NULL), g_bytes_get_size(kept), "mine", 4);
  g_assert_false(g_file_query_exists(third, NULL));
  g_autoptr(BasinProject) read = basin_test_open_project(file);
  assert_same_patterns(read->patterns, project->patterns);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/model-file/format-1", test_format_1);
  g_test_add_func("/model-file/refusals", test_refusals);
  g_test_add_func("/model-file/windows-text", test_windows_text);
  g_test_add_func("/model-file/saving-keeps-comments", test_saving_keeps_comments);
  g_test_add_func("/model-file/defaults-follow-size", test_defaults_follow_size);
  g_test_add_func("/model-file/round-trips", test_round_trips);
  g_test_add_func("/model-file/saving-spares-other-files", test_saving_spares_other_files);
  return g_test_run();
}
