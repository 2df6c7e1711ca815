#include "editing/basin-edit.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "analysis/tasks/basin-scorer.h"
#include "editing/basin-carry.h"
#include "network/basin-limits.h"
#include "network/basin-model-check.h"

gboolean basin_model_has_part(const BasinModel *model, BasinPart part) {
  const guint counts[] = {1, 1, model->n_pools, model->n_projections, model->tasks->len};
  return part.index < counts[part.group];
}

gconstpointer basin_model_get_part(const BasinModel *model, BasinPart part) {
  switch (part.group) {
  case BASIN_GROUP_POOL:
    return &model->pools[part.index];
  case BASIN_GROUP_PROJECTION:
    return &model->projections[part.index];
  case BASIN_GROUP_TASK:
    return model->tasks->pdata[part.index];
  default:
    return model;
  }
}

GPtrArray *basin_group_dup_editable_keys(BasinGroup group, const BasinKind *kind) {
  static const BasinKey names[BASIN_N_GROUPS] = {
      [BASIN_GROUP_POOL] = {"name", N_("Name"), BASIN_KEY_TEXT, offsetof(BasinPool, name)},
      [BASIN_GROUP_TASK] = {"name", N_("Name"), BASIN_KEY_TEXT, offsetof(BasinTask, name)},
  };
  GPtrArray *keys = basin_group_dup_keys(group, kind);
  if (names[group].name)
    g_ptr_array_insert(keys, 0, (gpointer)&names[group]);
  return keys;
}

static gboolean check_model(const BasinModel *model, GError **error) {
  const BasinKindFormat *format = basin_kind_format_find(model->kind->name, NULL);
  return basin_model_check(model, error) && (!format->check || format->check(model, error));
}

static gboolean same_options(const BasinModel *a, const BasinModel *b) {
  const gsize size = MAX(a->kind->model_size, sizeof *a) - sizeof *a;
  return memcmp(a + 1, b + 1, size) == 0;
}

/* Where the patterns and weights follow from the model, there is nothing to carry over. */
static gboolean remake(const BasinRemodel *remodel, BasinDocument *document) {
  const BasinModel *model = remodel->new;
  if (!model->kind->make_patterns ||
      (basin_remodel_keeps_weights(remodel) && same_options(remodel->old, model)))
    return FALSE;
  g_autoptr(BasinPatternSet) patterns = model->kind->make_patterns(model);
  if (!patterns)
    return FALSE;
  const BasinWeightSet *first = document->weight_sets->pdata[0];
  g_autoptr(BasinWeights) weights = basin_weights_new_random(model, document->seed);
  g_autoptr(BasinWeightSet) set = basin_weight_set_new(first->name, weights, document->seed);
  set->trained = TRUE;
  g_ptr_array_set_size(document->weight_sets, 0);
  basin_document_put_weight_set(document, set);
  basin_document_set_patterns(document, patterns);
  return TRUE;
}

static void carry_weights_and_patterns(const BasinRemodel *remodel, BasinDocument *document) {
  g_autoptr(BasinWeights) fresh = basin_remodel_keeps_weights(remodel)
                                      ? NULL
                                      : basin_weights_new_random(remodel->new, document->seed);
  for (guint i = 0; i < document->weight_sets->len; i++) {
    g_autoptr(BasinWeightSet) old = document->weight_sets->pdata[i];
    document->weight_sets->pdata[i] = basin_carry_weight_set(remodel, old, fresh);
  }
  g_autoptr(BasinPatternSet) patterns = basin_carry_patterns(remodel, document->patterns);
  basin_document_set_patterns(document, patterns);
}

static gboolean check_pattern_size(const BasinModel *model, const BasinDocument *document,
                                   const BasinRemodel *remodel, GError **error) {
  guint64 values = 0;
  for (guint i = 0; i < basin_pattern_set_count(document->patterns); i++) {
    const BasinPattern *pattern = basin_pattern_set_get(document->patterns, i);
    for (guint k = 0; k < pattern->n_events; k++) {
      const int pool = basin_remodel_find_pool(remodel, pattern->events[k].pool);
      values += pool < 0 ? 0 : model->pools[pool].units;
    }
  }
  return basin_check_limit(values, BASIN_MAX_PATTERN_VALUES, _("inputs and targets"), error);
}

static void follow(double before, double after, double *option) {
  if (*option == before)
    *option = after;
}

/* Options that suited the old network, and so were not the user's own, follow the new one. */
static void follow_shape(const BasinModel *old, BasinModel *new) {
  if (!new->kind->settles || (basin_model_count_units(old) == basin_model_count_units(new) &&
                              basin_model_has_inout_pool(old) == basin_model_has_inout_pool(new)))
    return;
  const BasinTraining before = basin_model_propose_training(old);
  const BasinTraining after = basin_model_propose_training(new);
  BasinTraining *options = &new->training;
  follow(before.learning_rate, after.learning_rate, &options->learning_rate);
  follow(before.weight_range, after.weight_range, &options->weight_range);
  follow(before.error_margin, after.error_margin, &options->error_margin);
}

static BasinDocument *remodel_document(const BasinDocument *document, BasinModel *model,
                                       const int *origins, GError **error) {
  const BasinRemodel remodel = {document->model, model, origins};
  /* Tasks look labels up, so the pools must be sound first. */
  for (guint p = 0; p < model->n_pools; p++)
    if (!basin_model_check_pool(model, p, error))
      return NULL;
  g_ptr_array_unref(model->tasks);
  model->tasks = basin_carry_tasks(&remodel);
  if (!check_model(model, error) || !check_pattern_size(model, document, &remodel, error))
    return NULL;

  follow_shape(document->model, model);
  BasinDocument *edited = basin_document_copy(document);
  basin_document_set_model(edited, model);
  if (!remake(&remodel, edited))
    carry_weights_and_patterns(&remodel, edited);
  if (document->test_patterns) {
    g_autoptr(BasinPatternSet) patterns = basin_carry_patterns(&remodel, document->test_patterns);
    basin_document_set_test_patterns(edited, patterns);
  }
  g_autoptr(BasinDamage) damage = basin_carry_damage(&remodel, document->damage);
  basin_document_set_damage(edited, damage);
  return edited;
}

/* Each pool where it is, and room for one more. */
static int *dup_origins(const BasinModel *model) {
  int *origins = g_new(int, model->n_pools + 1);
  for (guint p = 0; p < model->n_pools; p++)
    origins[p] = (int)p;
  origins[model->n_pools] = -1;
  return origins;
}

BasinDocument *basin_edit_replace_model(const BasinDocument *document, BasinModel *model,
                                        GError **error) {
  g_autofree int *origins = dup_origins(document->model);
  return remodel_document(document, model, origins, error);
}

static BasinDocument *replace_tasks(const BasinDocument *document, const BasinModel *model,
                                    GError **error) {
  if (!check_model(model, error))
    return NULL;
  BasinDocument *edited = basin_document_copy(document);
  basin_document_set_model(edited, model);
  return edited;
}

static guint count_tasks_called(const BasinModel *model, const char *name) {
  guint count = 0;
  for (guint i = 0; i < model->tasks->len; i++)
    count += g_str_equal(((const BasinTask *)model->tasks->pdata[i])->name, name);
  return count;
}

gboolean basin_document_check_task(const BasinDocument *document, guint task, GError **error) {
  g_autoptr(BasinScorer) scorer = basin_scorer_new(document->model, document->patterns,
                                                   document->model->tasks->pdata[task], error);
  return scorer != NULL;
}

gboolean basin_edit_check_tasks(const BasinDocument *before, const BasinDocument *after,
                                GError **error) {
  for (guint i = 0; i < after->model->tasks->len; i++) {
    const gboolean same = before->patterns == after->patterns &&
                          before->model->tasks->pdata[i] == after->model->tasks->pdata[i];
    if (!same && basin_document_check_task(before, i, NULL) &&
        !basin_document_check_task(after, i, error))
      return FALSE;
  }
  return TRUE;
}

static BasinDocument *set_task_key(const BasinDocument *document, guint index, const BasinKey *key,
                                   const char *text, GError **error) {
  g_autoptr(BasinModel) model = basin_model_copy(document->model);
  g_autoptr(BasinTask) old = model->tasks->pdata[index];
  BasinTask *task = model->tasks->pdata[index] = basin_task_copy(old);
  if (!basin_key_set(key, task, text, error))
    return NULL;
  task->name = task->name ? task->name : g_strdup("");
  if (count_tasks_called(model, task->name) > 1) {
    basin_input_fail(error, _("There is already a task called “%s”."), task->name);
    return NULL;
  }
  g_autoptr(BasinDocument) edited = replace_tasks(document, model, error);
  /* A new rule may need other keys, which can only be given next. */
  if (!edited || (task->rule == old->rule && !basin_edit_check_tasks(document, edited, error)))
    return NULL;
  return g_steal_pointer(&edited);
}

static void resize_labels(BasinPool *pool) {
  GStrv labels = g_new0(char *, pool->units + 1);
  const guint given = pool->labels ? g_strv_length(pool->labels) : 0;
  for (guint unit = 0; unit < pool->units; unit++)
    labels[unit] = g_strdup(unit < given ? pool->labels[unit] : "");
  g_strfreev(pool->labels);
  pool->labels = labels;
}

void basin_pool_put_label(BasinPool *pool, guint unit, const char *label) {
  if (!pool->labels)
    resize_labels(pool);
  g_free(pool->labels[unit]);
  pool->labels[unit] = g_strdelimit(g_strdup(label), "\r\n", ' ');
}

/* What follows from a change to one of a pool's keys. */
static void settle_pool(const BasinPool *old, BasinPool *pool) {
  pool->name = pool->name ? pool->name : g_strdup("");
  if (pool->labels && (pool->units != old->units || g_strv_length(pool->labels) < pool->units))
    resize_labels(pool);
  if (pool->units != old->units)
    g_clear_pointer(&pool->positions, g_strfreev);
  const gboolean was_input = old->role == BASIN_ROLE_INPUT;
  if (was_input != (pool->role == BASIN_ROLE_INPUT) &&
      old->bias == (was_input ? BASIN_BIAS_NONE : BASIN_BIAS_LEARNED))
    pool->bias = was_input ? BASIN_BIAS_LEARNED : BASIN_BIAS_NONE;
}

BasinDocument *basin_edit_set_key(const BasinDocument *document, BasinPart part,
                                  const BasinKey *key, const char *text, GError **error) {
  if (part.group == BASIN_GROUP_TASK)
    return set_task_key(document, part.index, key, text, error);
  const BasinModel *old = document->model;
  g_autoptr(BasinModel) model = basin_model_copy(old);
  if (!basin_key_set(key, (gpointer)basin_model_get_part(model, part), text, error))
    return NULL;
  if (part.group == BASIN_GROUP_POOL)
    settle_pool(&old->pools[part.index], &model->pools[part.index]);
  const guint ticks = model->ticks_per_interval;
  if (ticks != old->ticks_per_interval && model->kind->settles) {
    model->ticks_per_interval = old->ticks_per_interval;
    basin_model_change_ticks_per_interval(model, ticks);
  }
  return basin_edit_replace_model(document, model, error);
}

static char *dup_numbered(const char *stem, guint number) {
  return number == 1 ? g_strdup(stem) : g_strdup_printf("%s %u", stem, number);
}

BasinDocument *basin_edit_add_pool(const BasinDocument *document, BasinRole role, GError **error) {
  static const char *const stems[] = {N_("input"), N_("output"), N_("visible"), N_("hidden")};
  g_autoptr(BasinModel) model = basin_model_copy(document->model);
  for (guint number = 1; model->n_pools == document->model->n_pools; number++) {
    g_autofree char *name = dup_numbered(_(stems[role]), number);
    if (basin_model_find_pool(model, name) < 0)
      basin_model_add_pool(model, name, role == BASIN_ROLE_HIDDEN ? 10 : 4, role);
  }
  return basin_edit_replace_model(document, model, error);
}

BasinDocument *basin_edit_connect(const BasinDocument *document, guint from, guint to,
                                  GError **error) {
  g_autoptr(BasinModel) model = basin_model_copy(document->model);
  if (basin_model_find_projection(model, from, to) >= 0) {
    basin_input_fail(error, _("“%s” is already connected to “%s”."), model->pools[from].name,
                     model->pools[to].name);
    return NULL;
  }
  basin_model_add_projection(model, from, to);
  return basin_edit_replace_model(document, model, error);
}

BasinDocument *basin_edit_add_task(const BasinDocument *document, GError **error) {
  g_autoptr(BasinModel) model = basin_model_copy(document->model);
  BasinTask *task = NULL;
  for (guint number = 1; !task; number++) {
    g_autofree char *name = dup_numbered(_("task"), number);
    task = count_tasks_called(model, name) == 0 ? basin_task_new(name) : NULL;
  }
  task->rule = BASIN_RULE_NEAREST_PATTERN;
  for (guint p = 0; p < model->n_pools && !task->pool; p++)
    if (model->pools[p].role == BASIN_ROLE_OUTPUT || model->pools[p].role == BASIN_ROLE_INOUT)
      task->pool = g_strdup(model->pools[p].name);
  g_ptr_array_add(model->tasks, task);
  return replace_tasks(document, model, error);
}

static void remove_projection(BasinModel *model, guint index) {
  BasinProjection *gone = &model->projections[index];
  memmove(gone, gone + 1, (--model->n_projections - index) * sizeof *gone);
}

static void remove_pool(BasinModel *model, guint index) {
  BasinPool *gone = &model->pools[index];
  g_free(gone->name);
  g_strfreev(gone->labels);
  g_strfreev(gone->positions);
  memmove(gone, gone + 1, (--model->n_pools - index) * sizeof *gone);
  for (guint j = model->n_projections; j-- > 0;) {
    BasinProjection *projection = &model->projections[j];
    if (projection->from == index || projection->to == index) {
      remove_projection(model, j);
    } else {
      projection->from -= projection->from > index;
      projection->to -= projection->to > index;
    }
  }
}

BasinDocument *basin_edit_remove(const BasinDocument *document, BasinPart part, GError **error) {
  g_autoptr(BasinModel) model = basin_model_copy(document->model);
  g_autofree int *origins = dup_origins(model);
  if (part.group == BASIN_GROUP_TASK) {
    g_ptr_array_remove_index(model->tasks, part.index);
    return replace_tasks(document, model, error);
  }
  if (part.group == BASIN_GROUP_PROJECTION) {
    remove_projection(model, part.index);
  } else if (model->n_pools > 1) {
    remove_pool(model, part.index);
    for (guint p = part.index; p < model->n_pools; p++)
      origins[p]++;
  } else {
    basin_input_fail(error, _("A network needs at least one pool."));
    return NULL;
  }
  return remodel_document(document, model, origins, error);
}

static guint swap_index(guint index, guint a, guint b) {
  return index == a ? b : index == b ? a : index;
}

static void swap_pools(BasinModel *model, int *origins, guint a, guint b) {
  const BasinPool first = model->pools[a];
  const int origin = origins[a];
  model->pools[a] = model->pools[b];
  model->pools[b] = first;
  origins[a] = origins[b];
  origins[b] = origin;
  for (guint j = 0; j < model->n_projections; j++) {
    model->projections[j].from = swap_index(model->projections[j].from, a, b);
    model->projections[j].to = swap_index(model->projections[j].to, a, b);
  }
}

BasinDocument *basin_edit_arrange(const BasinDocument *document, const guint *layers,
                                  const double *along, GError **error) {
  g_autoptr(BasinModel) model = basin_model_copy(document->model);
  g_autofree int *origins = dup_origins(model);
  for (guint p = 0; p < model->n_pools; p++) {
    g_autoptr(GHashTable) earlier = g_hash_table_new(NULL, NULL);
    for (guint other = 0; other < model->n_pools; other++)
      if (layers[other] < layers[p])
        g_hash_table_add(earlier, GUINT_TO_POINTER(layers[other]));
    model->pools[p].layer = g_hash_table_size(earlier) + 1;
  }
  /* The picture keeps to the model's order among pools that have a layer. */
  for (guint a = 0; a < model->n_pools; a++)
    for (guint b = a + 1; b < model->n_pools; b++)
      if (model->pools[a].layer == model->pools[b].layer && along[origins[b]] < along[origins[a]])
        swap_pools(model, origins, a, b);
  return remodel_document(document, model, origins, error);
}
