#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#include "formats/basin-format-samples.h"
#include "formats/io/basin-zip.h"

static BasinDocument *read_bytes(GBytes *bytes, GError **error) {
  g_autoptr(BasinSource) source = basin_source_new("w.basinz", bytes, NULL);
  return basin_workspace_read(source, error);
}

static void test_format_1(void) {
  g_autoptr(BasinDocument) document = sample_open_fixture("format-1.basinz");
  g_autoptr(BasinDocument) plain = sample_open_fixture("format-1.basin");
  const BasinWeightSet *set = basin_document_get_weight_set(document);
  assert_same_patterns(document->patterns, plain->patterns);
  assert_same_patterns(document->test_patterns, plain->test_patterns);
  g_assert_cmpuint(document->seed, ==, 7);
  g_assert_true(set->trained);
  g_assert_cmpuint(set->progress.epoch, ==, 3);
  g_assert_nonnull(set->progress.change);
  g_assert_cmpuint(set->curve->len, ==, 3);
  g_assert_cmpmem(set->weights->projections[2].values, 16, ((float[]){3, 0, 0, 3}), 16);
  g_autofree char *lesion = basin_lesion_dup_text(document->damage->lesions->pdata[0]);
  g_assert_cmpstr(lesion, ==, "sever=0.5@middle layer:out");
}

/* Presents patterns one by one, and keeps the result as the current set. */
static void train(BasinDocument *document, guint patterns) {
  g_autoptr(BasinWeightSet) set = basin_weight_set_copy(basin_document_get_weight_set(document));
  const BasinNetwork network = {document->model, set->weights};
  g_autoptr(BasinTrainer) trainer =
      basin_trainer_new(&network, document->patterns, &set->progress, 1, NULL);
  for (guint i = 0; i < patterns; i++)
    g_assert_true(basin_trainer_advance(trainer, 1, NULL, NULL));
  basin_weights_unref(set->weights);
  set->weights = basin_weights_ref(basin_trainer_get_weights(trainer));
  basin_progress_clear(&set->progress);
  set->progress = basin_progress_copy(basin_trainer_get_progress(trainer));
  basin_document_put_weight_set(document, set);
}

static void test_resuming_gives_the_same_bytes(void) {
  g_autoptr(BasinDocument) straight = sample_open_fixture("format-1.basinz");
  train(straight, 8);
  g_autoptr(GBytes) expected = basin_workspace_write(straight, NULL);
  for (guint stop = 1; stop < 8; stop++) {
    g_autoptr(BasinDocument) first = sample_open_fixture("format-1.basinz");
    train(first, stop);
    g_autoptr(GBytes) saved = basin_workspace_write(first, NULL);
    g_autoptr(BasinDocument) second = read_bytes(saved, NULL);
    train(second, 8 - stop);
    g_autoptr(GBytes) found = basin_workspace_write(second, NULL);
    g_assert_true(g_bytes_equal(found, expected));
  }
}

static void test_everything_is_kept(void) {
  g_autoptr(BasinDocument) document = sample_open_fixture("format-1.basinz");
  g_autoptr(BasinModel) shortened = basin_model_copy(document->model);
  shortened->intervals = 2;
  basin_document_set_model(document, shortened);
  g_autoptr(BasinWeights) weights = basin_weights_new_random(shortened, 5);
  g_autoptr(BasinWeightSet) set = basin_weight_set_new(" a/b\\é ", weights, G_MAXUINT64);
  set->origin = g_strdup("Intact");
  basin_weight_set_add_checkpoint(set, 12, weights);
  g_array_append_vals(set->test_curve, &(BasinErrorPoint){4, {0.1, 1 / 3.0}}, 1);
  basin_document_put_weight_set(document, set);
  ((BasinLesion *)document->damage->lesions->pdata[0])->enabled = FALSE;
  g_autoptr(GBytes) extra = g_bytes_new_static("x", 1), empty = g_bytes_new_static("", 0);
  basin_document_put_extra(document, "sweeps/größe 100%.csv", extra);
  basin_document_put_extra(document, "empty", empty);

  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = basin_workspace_write(document, &error);
  g_assert_no_error(error);
  g_autoptr(BasinDocument) read = read_bytes(bytes, &error);
  g_assert_no_error(error);
  const BasinWeightSet *found = basin_document_get_weight_set(read);
  g_assert_cmpuint(read->current, ==, 1);
  g_assert_cmpstr(found->name, ==, set->name);
  g_assert_cmpstr(found->origin, ==, "Intact");
  g_assert_false(found->trained);
  g_assert_cmpuint(found->progress.seed, ==, G_MAXUINT64);
  g_assert_true(basin_weights_equal(found->weights, weights));
  g_assert_cmpuint(g_array_index(found->checkpoints, BasinCheckpoint, 0).epoch, ==, 12);
  g_assert_cmpfloat(g_array_index(found->test_curve, BasinErrorPoint, 0).errors.cross_entropy, ==,
                    1 / 3.0);
  g_assert_false(((const BasinLesion *)read->damage->lesions->pdata[0])->enabled);
  g_assert_true(g_bytes_equal(g_hash_table_lookup(read->extras, "sweeps/größe 100%.csv"), extra));
  g_assert_cmpuint(g_hash_table_size(read->extras), ==, 2);
  assert_same_patterns(read->patterns, document->patterns);
}

static void expect_refusal_with(const char *member, const char *text, const char *message) {
  g_autoptr(BasinDocument) document = sample_open_fixture("format-1.basinz");
  g_autoptr(GBytes) whole = basin_workspace_write(document, NULL);
  g_autoptr(BasinSource) source = basin_source_new("w.basinz", whole, NULL);
  g_autoptr(GHashTable) members = basin_zip_read(source, NULL);
  g_hash_table_insert(members, g_strdup(member), g_bytes_new(text, strlen(text)));
  g_autoptr(GBytes) changed = basin_zip_write(members, NULL);
  g_autoptr(GError) error = NULL;
  g_assert_null(read_bytes(changed, &error));
  basin_test_expect_error(&error, message);
}

static void test_members_are_checked(void) {
  g_autoptr(GFile) outside = basin_test_dup_file("outside.pat", "a\nend\n");
  g_autofree char *model = g_strdup_printf("[model]\npatterns=%s\n[pool a]\nunits=1\nrole=inout\n",
                                           g_file_peek_path(outside));
  expect_refusal_with("model.basin", model, "The workspace does not hold");
  expect_refusal_with("workspace.ini", "[workspace]\nformat=2\n", "format 2, from a newer Basin");
  expect_refusal_with("model.pat", "a\n", "w.basinz/model.pat, line 1");
}

static GBytes *zip_one_member(const char *path, guint type) {
  char buffer[4096];
  size_t size;
  struct archive *zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_set_bytes_per_block(zip, 0);
  archive_write_open_memory(zip, buffer, sizeof buffer, &size);
  struct archive_entry *entry = archive_entry_new();
  archive_entry_set_pathname(entry, path);
  archive_entry_set_mode(entry, type | 0644);
  archive_entry_set_symlink(entry, type == AE_IFLNK ? "../elsewhere" : NULL);
  archive_entry_set_size(entry, 0);
  archive_write_header(zip, entry);
  archive_entry_free(entry);
  archive_write_free(zip);
  return g_bytes_new(buffer, size);
}

static void test_archives_are_checked(void) {
  static const char *const paths[] = {"extras/../../x", "/x", "extras/%2E%2E/x", "C:x"};
  g_autoptr(GError) error = NULL;
  for (guint i = 0; i < G_N_ELEMENTS(paths); i++) {
    g_autoptr(GBytes) bytes = zip_one_member(paths[i], AE_IFREG);
    g_assert_null(read_bytes(bytes, &error));
    basin_test_expect_error(&error, "does not stay inside");
  }
  g_autoptr(GBytes) link = zip_one_member("model.basin", AE_IFLNK);
  g_assert_null(read_bytes(link, &error));
  basin_test_expect_error(&error, "cannot hold links");

  /* The central directory's entry gives the unpacked size at offset 24. */
  g_autoptr(GByteArray) lying = g_bytes_unref_to_array(zip_one_member("x", AE_IFREG));
  for (guint i = 0; i + 28 < lying->len; i++)
    if (memcmp(lying->data + i, "PK\1\2", 4) == 0)
      lying->data[i + 27] = 0xf0;
  g_autoptr(GBytes) huge = g_bytes_new(lying->data, lying->len);
  g_assert_null(read_bytes(huge, &error));
  basin_test_expect_error(&error, "too many bytes");
}

static void test_cut_short(void) {
  g_autoptr(BasinDocument) document = sample_open_fixture("format-1.basinz");
  g_autoptr(GBytes) whole = basin_workspace_write(document, NULL);
  for (gsize size = 0; size < g_bytes_get_size(whole); size += 97) {
    g_autoptr(GBytes) start = g_bytes_new_from_bytes(whole, 0, size);
    g_autoptr(GError) error = NULL;
    g_assert_null(read_bytes(start, &error));
    basin_test_expect_error(&error, "cut short");
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/workspace/format-1", test_format_1);
  g_test_add_func("/workspace/resuming-gives-the-same-bytes", test_resuming_gives_the_same_bytes);
  g_test_add_func("/workspace/everything-is-kept", test_everything_is_kept);
  g_test_add_func("/workspace/members-are-checked", test_members_are_checked);
  g_test_add_func("/workspace/archives-are-checked", test_archives_are_checked);
  g_test_add_func("/workspace/cut-short", test_cut_short);
  return g_test_run();
}
