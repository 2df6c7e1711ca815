#include "formats/lessons/basin-stage.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "analysis/landscape/basin-hebb.h"
#include "analysis/tasks/basin-answers.h"
#include "formats/basin-training-record.h"
#include "formats/io/basin-number.h"
#include "formats/patterns/basin-pat.h"
#include "network/basin-model-check.h"

#define SEED_MARK " seed "

void basin_stage_free(BasinStage *stage) {
  basin_document_unref(stage->document);
  g_clear_pointer(&stage->cue, basin_pattern_unref);
  g_bytes_unref(stage->start);
  g_array_unref(stage->pinned);
  g_free(stage);
}

static gboolean find_pattern(BasinStage *stage, const char *text, GError **error) {
  const BasinPatternSet *patterns = stage->document->patterns;
  const int named = *text == '#' ? -1 : basin_pattern_set_find(patterns, text);
  guint64 number = named + 1;
  if (named < 0 && (basin_pattern_set_count(patterns) == 0 ||
                    !g_ascii_string_to_unsigned(text + (*text == '#'), 10, 1,
                                                basin_pattern_set_count(patterns), &number, NULL)))
    return basin_input_fail(error, _("The model has no pattern “%s”."), text);
  stage->pattern = number - 1;
  return TRUE;
}

static gboolean read_cue(BasinStage *stage, const BasinScene *scene, GError **error) {
  g_autofree char *events = scene->events ? g_strjoinv("\n", scene->events) : g_strdup("");
  char *text = g_strconcat("cue\n", events, "\nend\n", NULL);
  g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
  g_autoptr(BasinSource) source = basin_source_new("@event", bytes, NULL);
  g_autoptr(BasinPatternSet) read =
      scene->events ? basin_pat_read(source, stage->document->model, TRUE, error) : NULL;
  if (scene->events && !read)
    return FALSE;
  stage->cue = read ? basin_pattern_copy(basin_pattern_set_get(read, 0)) : basin_pattern_new("", 0);
  g_free(stage->cue->name);
  stage->cue->name = g_strdup(scene->cue ? scene->cue : _("own cue"));
  /* The number keys activation noise, and a cue keeps that of the pattern that it came from. */
  stage->cue->number = scene->start ? 0 : stage->pattern;
  return TRUE;
}

static gboolean read_start(BasinStage *stage, const char *text, GError **error) {
  const guint units = basin_model_count_units(stage->document->model);
  float *values = g_new(float, units);
  stage->start = g_bytes_new_take(values, units * sizeof *values);
  BasinSpan rest = {text, text + strlen(text)};
  guint count = 0;
  for (double value; count < units && basin_span_take_number(&rest, &value);)
    values[count++] = value;
  return (count == units && basin_span_count_words(rest) == 0) ||
         basin_input_fail(error, _("@start needs a net input for each of the %u units."), units);
}

static gboolean read_unit(const BasinModel *model, const char *text, BasinUnit *unit,
                          GError **error) {
  return basin_unit_parse(model, text, unit) ||
         basin_input_fail(error, _("“%s” is not one of the model’s units, written POOL[UNIT]."),
                          text);
}

static gboolean read_selection(BasinStage *stage, const BasinScene *scene, GError **error) {
  const BasinModel *model = stage->document->model;
  stage->has_unit = scene->unit != NULL;
  if (scene->unit && !read_unit(model, scene->unit, &stage->unit, error))
    return FALSE;
  for (GStrv pin = scene->pins; pin && *pin; pin++) {
    BasinUnit unit;
    if (!read_unit(model, *pin, &unit, error))
      return FALSE;
    g_array_append_val(stage->pinned, unit);
  }
  if (!scene->task)
    return TRUE;
  const BasinTask *task = basin_model_find_task(model, scene->task, error);
  guint index;
  if (!task || !g_ptr_array_find(model->tasks, task, &index))
    return FALSE;
  stage->task = index;
  return TRUE;
}

BasinStage *basin_stage_new_view(const BasinScene *scene, const BasinDocument *document,
                                 GError **error) {
  g_autoptr(BasinStage) stage = g_new(BasinStage, 1);
  *stage = (BasinStage){basin_document_ref(document), .run_on = scene->run_on, .task = -1,
                        .pinned = g_array_new(FALSE, FALSE, sizeof(BasinUnit))};
  const guint last = basin_model_count_ticks(document->model) + scene->run_on;
  if (scene->state > floor(scene->state)) {
    basin_input_fail(error, _("A state is a whole number, or “last”."));
    return NULL;
  }
  if (scene->state > last) {
    basin_input_fail(error, _("There is no state %u: the last is %u."), (guint)scene->state, last);
    return NULL;
  }
  stage->state = isnan(scene->state) ? last : (guint)scene->state;
  if ((scene->pattern && !find_pattern(stage, scene->pattern, error)) ||
      ((scene->cue || scene->events || scene->start) && !read_cue(stage, scene, error)) ||
      (scene->start && !read_start(stage, scene->start, error)) ||
      !read_selection(stage, scene, error))
    return NULL;
  return g_steal_pointer(&stage);
}

static gboolean put_lesions(BasinDocument *document, const BasinScene *scene, GError **error) {
  if (!scene->lesions)
    return TRUE;
  g_autoptr(BasinDamage) damage = basin_damage_new();
  for (GStrv line = scene->lesions; *line; line++) {
    g_autofree char *text = g_strdup(*line);
    const gboolean off = g_str_has_prefix(text, "off ");
    char *mark = g_strrstr(text, SEED_MARK);
    guint64 seed = scene->seed;
    if (mark &&
        g_ascii_string_to_unsigned(mark + strlen(SEED_MARK), 10, 0, G_MAXUINT64, &seed, NULL))
      *mark = '\0';
    BasinLesion *lesion =
        basin_lesion_parse(document->model, text + (off ? strlen("off ") : 0), seed, TRUE, error);
    if (!lesion)
      return FALSE;
    lesion->enabled = !off;
    g_ptr_array_add(damage->lesions, lesion);
  }
  basin_document_set_damage(document, damage);
  return TRUE;
}

static BasinDocument *dup_prepared(const BasinScene *scene, const BasinDocument *base,
                                   GError **error) {
  g_autoptr(BasinDocument) document = basin_document_copy(base);
  document->seed = scene->seed;
  if (scene->ticks_per_interval) {
    g_autoptr(BasinModel) model = basin_model_copy(base->model);
    basin_model_change_ticks_per_interval(model, scene->ticks_per_interval);
    if (!basin_model_check(model, error))
      return NULL;
    basin_document_set_model(document, model);
  }
  if (scene->weights == BASIN_SCENE_HEBBIAN_WEIGHTS &&
      !basin_document_store_hebbian(document, error))
    return NULL;
  return put_lesions(document, scene, error) ? g_steal_pointer(&document) : NULL;
}

gboolean basin_scene_check(const BasinScene *scene, const BasinDocument *base, GError **error) {
  g_autoptr(BasinDocument) document = dup_prepared(scene, base, error);
  g_autoptr(BasinStage) stage = document ? basin_stage_new_view(scene, document, error) : NULL;
  return stage != NULL;
}

gboolean basin_document_store_hebbian(BasinDocument *document, GError **error) {
  g_autoptr(BasinWeights) weights = basin_hebb_store(document->model, document->patterns, error);
  if (!weights)
    return FALSE;
  for (guint i = 0; i < document->weight_sets->len; i++) {
    const BasinWeightSet *set = document->weight_sets->pdata[i];
    if (basin_weights_equal(set->weights, weights)) {
      document->current = i;
      return TRUE;
    }
  }
  basin_document_add_weights(document, _("Hebbian"), weights, TRUE);
  return TRUE;
}

static void renew_weights(BasinDocument *document) {
  g_autoptr(BasinWeights) weights = basin_weights_new_random(document->model, document->seed);
  g_autoptr(BasinWeightSet) set =
      basin_weight_set_new(basin_document_get_weight_set(document)->name, weights, document->seed);
  basin_document_put_weight_set(document, set);
}

/* The lesions come after the training. */
static gboolean train(BasinDocument *document, guint epochs, GCancellable *cancellable,
                      GError **error) {
  g_autoptr(BasinWeightSet) set = basin_weight_set_copy(basin_document_get_weight_set(document));
  g_autoptr(BasinTrainer) trainer = basin_trainer_new(
      &(BasinNetwork){document->model, set->weights}, document->patterns, &set->progress, 0, error);
  if (!trainer)
    return FALSE;
  basin_weight_set_record_start(set, trainer);
  for (guint i = 0; i < epochs; i++) {
    if (!basin_trainer_advance(trainer, BASIN_REST_OF_EPOCH, cancellable, error) ||
        g_cancellable_set_error_if_cancelled(cancellable, error))
      return FALSE;
    basin_weight_set_record_epoch(set, trainer, document, cancellable);
  }
  basin_weight_set_catch_up(set, trainer);
  basin_document_put_weight_set(document, set);
  return TRUE;
}

BasinStage *basin_stage_new(const BasinScene *scene, const BasinDocument *base,
                            GCancellable *cancellable, GError **error) {
  g_autoptr(BasinDocument) document = dup_prepared(scene, base, error);
  if (!document)
    return NULL;
  if (scene->weights == BASIN_SCENE_NEW_WEIGHTS)
    renew_weights(document);
  if (scene->epochs > 0 && !train(document, scene->epochs, cancellable, error))
    return NULL;
  return basin_stage_new_view(scene, document, error);
}

static void G_GNUC_PRINTF(3, 4) put(BasinScene *scene, const char *key, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  basin_scene_put(scene, key, text);
}

static void record_cue(const BasinStage *stage, BasinScene *scene) {
  g_autoptr(BasinPatternSet) set = basin_pattern_set_new();
  basin_pattern_set_add(set, basin_pattern_ref(stage->cue));
  g_autoptr(GBytes) bytes = basin_pat_write(stage->document->model, set);
  g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (GStrv line = lines; *line; line++) {
    BasinSpan span = {*line, *line + strlen(*line)};
    BasinEvent timing;
    gboolean is_signed;
    if (basin_pat_take_timing(&span, &timing, &is_signed))
      basin_scene_put(scene, "event", *line);
  }
  basin_scene_put(scene, "cue", stage->cue->name);
}

static void record_start(GBytes *start, BasinScene *scene) {
  gsize size;
  const float *values = g_bytes_get_data(start, &size);
  g_autoptr(GString) text = g_string_new(NULL);
  for (gsize i = 0; i < size / sizeof *values; i++)
    basin_float_append(g_string_append_c(text, ' '), values[i]);
  basin_scene_put(scene, "start", text->str);
}

static void record_pattern(const BasinStage *stage, BasinScene *scene) {
  const BasinPatternSet *patterns = stage->document->patterns;
  if (stage->pattern >= basin_pattern_set_count(patterns))
    return;
  const char *name = basin_pattern_set_get(patterns, stage->pattern)->name;
  if (g_ascii_isalpha(*name) && basin_pattern_set_find(patterns, name) == (int)stage->pattern)
    basin_scene_put(scene, "pattern", name);
  else
    put(scene, "pattern", "#%u", stage->pattern + 1);
}

void basin_stage_record(const BasinStage *stage, BasinScene *scene) {
  const BasinDocument *document = stage->document;
  const BasinModel *model = document->model;
  scene->seed = MIN(document->seed, G_MAXUINT);
  for (guint i = 0; i < document->damage->lesions->len; i++) {
    const BasinLesion *lesion = document->damage->lesions->pdata[i];
    g_autofree char *text = basin_lesion_dup_text(lesion);
    put(scene, "lesion", "%s%s" SEED_MARK "%" G_GUINT64_FORMAT, lesion->enabled ? "" : "off ", text,
        lesion->seed);
  }
  record_pattern(stage, scene);
  if (stage->cue)
    record_cue(stage, scene);
  if (stage->start)
    record_start(stage->start, scene);
  scene->state = stage->state;
  scene->run_on = stage->run_on;
  if (stage->task >= 0)
    basin_scene_put(scene, "task", ((const BasinTask *)model->tasks->pdata[stage->task])->name);
  if (stage->has_unit)
    put(scene, "unit", "%s[%u]", model->pools[stage->unit.pool].name, stage->unit.unit + 1);
  for (guint i = 0; i < stage->pinned->len; i++) {
    const BasinUnit unit = g_array_index(stage->pinned, BasinUnit, i);
    put(scene, "pin", "%s[%u]", model->pools[unit.pool].name, unit.unit + 1);
  }
}
