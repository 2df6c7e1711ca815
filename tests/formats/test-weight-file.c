#include <string.h>

#include "formats/basin-format-samples.h"
#include "formats/weights/basin-mat.h"

#define WT_SET "3\n1\n1\n4\n7\n3\n2\n2 3\n5 6\n8 9\n"

static BasinWeights *read_wt(const char *text, GPtrArray *notes, GError **error) {
  g_autoptr(BasinModel) model = sample_read_model(SMALL_MODEL, NULL);
  g_autoptr(BasinSource) source = basin_test_source_new("w.wt", text);
  source->notes = notes;
  return basin_weights_read(source, model, error);
}

static void test_text_weights(void) {
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(BasinWeights) weights =
      read_wt("3\n1\n0\n0\n0\n3\n2\n0 0\n0 0\n0 0\n" WT_SET, notes, NULL);
  g_assert_cmpmem(weights->pools[1].bias, 12, ((float[]){1, 4, 7}), 12);
  g_assert_cmpmem(weights->projections[0].values, 24, ((float[]){2, 5, 8, 3, 6, 9}), 24);
  assert_noted(notes, "holds 2 sets of weights; the last is used");

  g_autoptr(GError) error = NULL;
  g_assert_null(read_wt(WT_SET "3\n1\n0\n0\n0\n", NULL, &error));
  basin_test_expect_error(&error, "“in → out” are missing");
  g_assert_null(read_wt("3\n2\n1 2 3\n", NULL, &error));
  basin_test_expect_error(&error, "line 3: “in → out” should be 3 × 2");
}

static void test_csv(void) {
  g_autoptr(BasinModel) model = sample_read_model(SMALL_MODEL, NULL);
  g_autoptr(BasinWeights) weights = read_wt(WT_SET, NULL, NULL);
  g_autoptr(GFile) file = basin_test_dup_file("w.csv", NULL);
  g_assert_true(basin_weights_save(file, model, weights, NULL));
  g_autofree char *csv = NULL;
  g_file_load_contents(file, NULL, &csv, NULL, NULL, NULL);
  g_assert_nonnull(strstr(csv, "\nbias,,,out,3,,7\nin,1,,out,1,,2\nin,1,,out,2,,5\n"));
}

static BasinWeights *read_mat(GBytes *bytes, const char *model_text, GError **error) {
  g_autoptr(BasinModel) model = sample_read_model(model_text, NULL);
  g_autoptr(BasinSource) source = basin_source_new("w.mat", bytes, NULL);
  return basin_weights_read(source, model, error);
}

static void test_mat_round_trips(void) {
  static const char text[] =
      SMALL_MODEL "links=0.5\n[pool größe 語]\nunits=3\nrole=hidden\nbias=none\n"
                  "[projection out -> größe 語]\nlinks=one-to-one\n[projection größe 語 -> out]\n";
  g_autoptr(BasinModel) model = sample_read_model(text, NULL);
  for (guint seed = 0; seed < 20; seed++) {
    g_autoptr(BasinWeights) intact = basin_weights_new_random(model, seed);
    g_autoptr(BasinDamage) damage = basin_damage_new();
    g_ptr_array_add(damage->lesions, basin_lesion_new(seed % BASIN_N_LESION_KINDS, 0.6, seed));
    g_autoptr(BasinWeights) weights = basin_damage_apply(damage, model, intact);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = basin_mat_write(model, weights, &error);
    g_assert_no_error(error);
    g_autoptr(BasinWeights) read = read_mat(bytes, text, NULL);
    g_assert_true(basin_weights_equal(read, weights));
    g_autoptr(GBytes) again = basin_mat_write(model, read, NULL);
    g_assert_true(g_bytes_equal(bytes, again));
  }
}

static void test_mat_refusals(void) {
  static const char *const models[][2] = {
      {"[model]\n[pool in]\nunits=4\nrole=input\n[pool out]\nunits=3\nrole=output\n[projection in "
       "-> out]\n",
       "w.mat: The weights of “in → out” are 3 × 2 (receivers × senders), but the model needs 3 × "
       "4"},
      {"[model]\n[pool cue]\nunits=2\nrole=input\n[pool out]\nunits=3\nrole=output\n[projection "
       "cue -> out]\n",
       "the model has no “in → out”"},
      {SMALL_MODEL "[projection out -> out]\n", "“out → out” are missing"},
  };
  g_autoptr(BasinModel) model = sample_read_model(SMALL_MODEL, NULL);
  g_autoptr(BasinWeights) weights = basin_weights_new_random(model, 1);
  g_autoptr(GBytes) bytes = basin_mat_write(model, weights, NULL);
  g_autoptr(GError) error = NULL;
  for (guint i = 0; i < G_N_ELEMENTS(models); i++) {
    g_assert_null(read_mat(bytes, models[i][0], &error));
    basin_test_expect_error(&error, models[i][1]);
  }
  for (gsize size = 129; size < g_bytes_get_size(bytes); size += 7) {
    g_autoptr(GBytes) start = g_bytes_new_from_bytes(bytes, 0, size);
    g_assert_null(read_mat(start, SMALL_MODEL, &error));
    basin_test_expect_error(&error, "cut short");
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/weight-file/text-weights", test_text_weights);
  g_test_add_func("/weight-file/csv", test_csv);
  g_test_add_func("/weight-file/mat-round-trips", test_mat_round_trips);
  g_test_add_func("/weight-file/mat-refusals", test_mat_refusals);
  return g_test_run();
}
