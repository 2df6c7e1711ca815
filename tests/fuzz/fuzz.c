/* A libFuzzer target for each parser; FUZZ_TARGET picks one. Whatever is read and has a writer must
 * also read back. */
#include <stdint.h>
#include <string.h>

#include "editing/basin-cells.h"
#include "formats/io/basin-zip.h"
#include "formats/lessons/basin-lesson-plan.h"
#include "formats/lessons/basin-stage.h"
#include "formats/model/basin-model-file.h"
#include "formats/patterns/basin-pat.h"
#include "formats/patterns/basin-tags.h"
#include "formats/sweeps/basin-journal.h"
#include "formats/sweeps/basin-observations-csv.h"
#include "formats/sweeps/basin-recipe.h"
#include "formats/workspace/basin-workspace.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static BasinDocument *sample;

static void fuzz_model(const BasinSource *source, GError **error) {
  g_auto(BasinModelFiles) files = {NULL}, again = {NULL};
  g_autoptr(BasinModel) model = basin_model_read(source, &files, error);
  if (!model)
    return;
  g_autoptr(GBytes) bytes = basin_model_write(model, &files, source->bytes);
  g_autoptr(BasinSource) written = basin_source_new("written", bytes, NULL);
  g_autoptr(BasinModel) read G_GNUC_UNUSED = basin_model_read(written, &again, error);
  g_assert_no_error(*error);
}

static void fuzz_patterns(const BasinSource *source, GError **error) {
  g_autoptr(BasinModel) proposed = basin_patterns_propose_model(source, NULL);
  g_autoptr(BasinPatternSet) patterns = basin_patterns_read(source, sample->model, error);
  const BasinModel *model = patterns ? sample->model : proposed;
  /* A few bytes can ask for a million units in each of many events, which is allowed but slow. */
  if (!patterns && proposed && basin_model_count_units(proposed) < 1000)
    patterns = basin_patterns_read(source, proposed, NULL);
  if (!patterns)
    return;
  g_autoptr(GBytes) bytes = basin_pat_write(model, patterns);
  g_autoptr(BasinSource) written = basin_source_new("written", bytes, NULL);
  g_autoptr(GError) failure = NULL;
  g_autoptr(BasinPatternSet) read = basin_pat_read(written, model, TRUE, &failure);
  g_assert_no_error(failure);
  g_assert_cmpuint(basin_pattern_set_count(read), ==, basin_pattern_set_count(patterns));
}

static void fuzz_tags(const BasinSource *source, GError **error) {
  g_autoptr(BasinPatternSet) patterns = basin_pattern_set_copy(sample->patterns);
  basin_tags_read(source, TRUE, patterns, error);
}

static void fuzz_weights(const BasinSource *source, GError **error) {
  g_autoptr(BasinWeights) weights G_GNUC_UNUSED = basin_weights_read(source, sample->model, error);
}

static void fuzz_zip(const BasinSource *source, GError **error) {
  g_autoptr(BasinDocument) document G_GNUC_UNUSED = basin_workspace_read(source, error);
}

/* Checksums keep mutations out of a zip's members, so this packs the input as the index. */
static void fuzz_index(const BasinSource *source, GError **error) {
  static GHashTable *members;
  if (!members) {
    g_autoptr(GBytes) bytes = basin_workspace_write(sample, NULL);
    g_autoptr(BasinSource) whole = basin_source_new("sample", bytes, NULL);
    members = basin_zip_read(whole, NULL);
  }
  g_hash_table_insert(members, g_strdup("workspace.ini"), g_bytes_ref(source->bytes));
  g_autoptr(GBytes) packed = basin_zip_write(members, NULL);
  g_autoptr(BasinSource) changed = basin_source_new(source->name, packed, source->notes);
  fuzz_zip(changed, error);
}

static void fuzz_lesson(const BasinSource *source, GError **error) {
  g_autoptr(BasinLessonPlan) plan = basin_lesson_plan_read(source, error);
  for (guint i = 0; plan && i < plan->steps->len; i++) {
    const BasinLessonStep *step = plan->steps->pdata[i];
    g_free(basin_lesson_dup_markup(step->text->str));
    if (!basin_scene_check(step->scene, sample, error))
      return;
  }
}

static void fuzz_recipe(const BasinSource *source, GError **error) {
  g_auto(BasinRecipe) recipe = {0};
  if (!basin_recipe_read(source, NULL, &recipe, error))
    return;
  g_autoptr(GPtrArray) networks = g_ptr_array_new();
  g_ptr_array_add(networks, basin_document_get_weight_set(sample)->weights);
  g_autoptr(BasinSweep) sweep G_GNUC_UNUSED =
      basin_sweep_new(sample->model, sample->patterns, networks, &recipe.plan, error);
}

static BasinSweep *new_sweep(void) {
  const BasinPlan plan = {.by = (char *)"side",
                          .damage = (GStrv)(const char *[]){"sever", NULL},
                          .levels = (GStrv)(const char *[]){"0:1:2", NULL},
                          .repeats = 2,
                          .networks = 1};
  g_autoptr(GPtrArray) none = g_ptr_array_new();
  return basin_sweep_new(sample->model, sample->patterns, none, &plan, NULL);
}

static void fuzz_scores(const BasinSource *source, GError **error) {
  g_autoptr(BasinSweep) sweep = new_sweep();
  g_autoptr(GArray) scores G_GNUC_UNUSED = basin_observations_read(source, sweep, error);
}

static void fuzz_cases(const BasinSource *source, GError **error) {
  g_autoptr(BasinSweep) sweep = new_sweep();
  basin_journal_read(source, "fingerprint", sweep, error);
}

/* The clipboard gives only valid text. */
static void fuzz_paste(const BasinSource *source, GError **error) {
  gsize size;
  const char *data = g_bytes_get_data(source->bytes, &size);
  g_autofree char *text = g_utf8_make_valid(size ? data : "", (gssize)size);
  g_autoptr(BasinCells) cells = basin_pattern_cells_new(sample, FALSE);
  const BasinRange range = {(int)(size % 3) + BASIN_HEADING_ROW, size / 3 % 2, 1, 1};
  g_autoptr(BasinDocument) edited G_GNUC_UNUSED = basin_cells_paste(cells, range, text, error);
}

static const struct {
  const char *name;
  const char *file;
  void (*fuzz)(const BasinSource *source, GError **error);
} targets[] = {
    {"model", "input.basin", fuzz_model},
    {"pat", "input.pat", fuzz_patterns},
    {"tags", "input.csv", fuzz_tags},
    {"items", "input.csv", fuzz_patterns},
    {"lens-text", "input.ex", fuzz_patterns},
    {"lens-binary", "input.bex", fuzz_patterns},
    {"lens-weights", "input.wt", fuzz_weights},
    {"wt", "input.wt", fuzz_weights},
    {"mat", "input.mat", fuzz_weights},
    {"zip", "input.basinz", fuzz_zip},
    {"workspace", "input.basinz", fuzz_index},
    {"lesson", "input.lesson", fuzz_lesson},
    {"recipe", "input.basin-sweep", fuzz_recipe},
    {"scores", "input.csv", fuzz_scores},
    {"cases", "all.cases", fuzz_cases},
    {"paste", "input.tsv", fuzz_paste},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!sample) {
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    g_autoptr(GFile) file = g_file_new_for_path(FUZZ_SAMPLE);
    sample = basin_workspace_open(file, NULL, NULL, NULL);
  }
  guint i = 0;
  while (strcmp(targets[i].name, FUZZ_TARGET) != 0)
    i++;
  g_autoptr(GBytes) bytes = g_bytes_new(data, size);
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(BasinSource) source = basin_source_new(targets[i].file, bytes, notes);
  g_autoptr(GError) error = NULL;
  targets[i].fuzz(source, &error);
  g_assert_true(!error || g_utf8_validate(error->message, -1, NULL));
  return 0;
}
