#include "network/basin-model.h"

#include <math.h>

#include "network/basin-kind.h"
#include "network/basin-task.h"

/* These suit networks of up to about so many units. */
#define USUAL_RATE 0.04
#define USUAL_RANGE 1.5
#define USUAL_UNITS 28.0

static gsize get_size(const BasinKind *kind) {
  return kind && kind->model_size ? kind->model_size : sizeof(BasinModel);
}

static GPtrArray *new_tasks(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)basin_task_unref);
}

BasinModel *basin_model_new(const BasinKind *kind) {
  BasinModel *model = g_atomic_rc_box_alloc0(get_size(kind));
  *model = (BasinModel){
      .kind = kind,
      .title = g_strdup(""),
      .intervals = 5,
      .ticks_per_interval = 4,
      .training = {.epochs = 500,
                   .learning_rate = USUAL_RATE,
                   .weight_range = USUAL_RANGE,
                   .order = BASIN_ORDER_PERMUTED,
                   .update_every = 1},
      .tasks = new_tasks(),
  };
  if (kind && kind->set_defaults)
    kind->set_defaults(model);
  return model;
}

BasinModel *basin_model_copy(const BasinModel *model) {
  BasinModel *copy = g_atomic_rc_box_dup(get_size(model->kind), (BasinModel *)model);
  copy->title = g_strdup(model->title);
  copy->description = g_strdup(model->description);
  copy->pools = g_memdup2(model->pools, model->n_pools * sizeof(BasinPool));
  for (guint i = 0; i < model->n_pools; i++) {
    copy->pools[i].name = g_strdup(model->pools[i].name);
    copy->pools[i].labels = g_strdupv(model->pools[i].labels);
    copy->pools[i].positions = g_strdupv(model->pools[i].positions);
  }
  copy->projections = g_memdup2(model->projections, model->n_projections * sizeof(BasinProjection));
  copy->tasks = new_tasks();
  for (guint i = 0; i < model->tasks->len; i++)
    g_ptr_array_add(copy->tasks, basin_task_ref(model->tasks->pdata[i]));
  return copy;
}

BasinModel *basin_model_ref(const BasinModel *model) {
  return g_atomic_rc_box_acquire((gpointer)model);
}

static void clear_model(gpointer data) {
  BasinModel *model = data;
  for (guint i = 0; i < model->n_pools; i++) {
    g_free(model->pools[i].name);
    g_strfreev(model->pools[i].labels);
    g_strfreev(model->pools[i].positions);
  }
  g_free(model->pools);
  g_free(model->projections);
  g_ptr_array_unref(model->tasks);
  g_free(model->title);
  g_free(model->description);
}

void basin_model_unref(BasinModel *model) {
  g_atomic_rc_box_release_full(model, clear_model);
}

BasinPool *basin_model_add_pool(BasinModel *model, const char *name, guint units, BasinRole role) {
  model->pools = g_renew(BasinPool, model->pools, model->n_pools + 1);
  BasinPool *pool = &model->pools[model->n_pools++];
  *pool = (BasinPool){
      .name = g_strdup(name),
      .units = units,
      .role = role,
      .bias = role == BASIN_ROLE_INPUT ? BASIN_BIAS_NONE : BASIN_BIAS_LEARNED,
      .initial_activation = NAN,
  };
  return pool;
}

BasinProjection *basin_model_add_projection(BasinModel *model, guint from, guint to) {
  model->projections = g_renew(BasinProjection, model->projections, model->n_projections + 1);
  BasinProjection *projection = &model->projections[model->n_projections++];
  *projection = (BasinProjection){
      .from = from, .to = to, .share = 1, .weight = NAN, .weight_range = NAN, .learning_rate = NAN};
  return projection;
}

int basin_model_find_pool(const BasinModel *model, const char *name) {
  for (guint i = 0; i < model->n_pools; i++)
    if (g_strcmp0(model->pools[i].name, name) == 0)
      return (int)i;
  return -1;
}

int basin_model_find_projection(const BasinModel *model, guint from, guint to) {
  for (guint i = 0; i < model->n_projections; i++)
    if (model->projections[i].from == from && model->projections[i].to == to)
      return (int)i;
  return -1;
}

guint basin_model_count_ticks(const BasinModel *model) {
  return model->intervals * model->ticks_per_interval;
}

guint basin_model_count_units(const BasinModel *model) {
  return basin_model_get_first_unit(model, model->n_pools);
}

guint basin_model_get_first_unit(const BasinModel *model, guint pool) {
  guint units = 0;
  for (guint i = 0; i < pool; i++)
    units += model->pools[i].units;
  return units;
}

guint basin_model_get_group_size(const BasinModel *model, guint pool) {
  const gboolean hidden = model->pools[pool].role == BASIN_ROLE_HIDDEN;
  return model->kind && hidden ? MAX(model->kind->hidden_group, 1) : 1;
}

guint basin_model_count_groups(const BasinModel *model, guint pool) {
  return model->pools[pool].units / basin_model_get_group_size(model, pool);
}

gsize basin_model_count_cells(const BasinModel *model, guint projection) {
  const BasinProjection *ends = &model->projections[projection];
  return (gsize)basin_model_count_groups(model, ends->from) *
         basin_model_count_groups(model, ends->to);
}

double basin_model_get_learning_rate(const BasinModel *model, guint projection) {
  const double own = model->projections[projection].learning_rate;
  return isnan(own) ? model->training.learning_rate : own;
}

char *basin_model_dup_projection_name(const BasinModel *model, guint projection) {
  const BasinProjection *ends = &model->projections[projection];
  return g_strconcat(model->pools[ends->from].name, " → ", model->pools[ends->to].name, NULL);
}

gboolean basin_pool_get_position(const BasinPool *pool, guint unit, double *x, double *y) {
  char *middle, *end;
  *x = g_ascii_strtod(pool->positions[unit], &middle);
  *y = g_ascii_strtod(middle, &end);
  return end != middle && !*end && isfinite((float)*x) && isfinite((float)*y);
}

gboolean basin_pool_has_positions(const BasinPool *pool) {
  gboolean all = pool->positions && g_strv_length(pool->positions) == pool->units;
  double x, y;
  for (guint unit = 0; all && unit < pool->units; unit++)
    all = basin_pool_get_position(pool, unit, &x, &y);
  return all;
}

char *basin_pool_dup_label(const BasinPool *pool, guint unit) {
  if (pool->labels && *pool->labels[unit])
    return g_strdup(pool->labels[unit]);
  return g_strdup_printf("%s %u", pool->name, unit + 1);
}

int basin_pool_find_unit(const BasinPool *pool, const char *text) {
  for (guint unit = 0; pool->labels && unit < pool->units; unit++)
    if (g_str_equal(pool->labels[unit], text))
      return unit;
  guint64 number = 0;
  return g_ascii_string_to_unsigned(text, 10, 1, pool->units, &number, NULL) ? (int)number - 1 : -1;
}

void basin_model_change_ticks_per_interval(BasinModel *model, guint ticks_per_interval) {
  const double ratio = (double)model->ticks_per_interval / ticks_per_interval;
  model->training.learning_rate *= ratio;
  for (guint i = 0; i < model->n_projections; i++)
    model->projections[i].learning_rate *= ratio;
  model->ticks_per_interval = ticks_per_interval;
}

static double round_to_two_digits(double number) {
  const double scale = pow(10, 1 - floor(log10(number)));
  return round(number * scale) / scale;
}

gboolean basin_model_has_inout_pool(const BasinModel *model) {
  for (guint pool = 0; pool < model->n_pools; pool++)
    if (model->pools[pool].role == BASIN_ROLE_INOUT)
      return TRUE;
  return FALSE;
}

BasinTraining basin_model_propose_training(const BasinModel *model) {
  const double share = MIN(USUAL_UNITS / basin_model_count_units(model), 1);
  const gboolean gentle = basin_model_has_inout_pool(model);
  BasinTraining training = model->training;
  training.learning_rate = round_to_two_digits(USUAL_RATE * pow(share, 1.5)) / (gentle ? 2 : 1);
  training.weight_range = round_to_two_digits(USUAL_RANGE * sqrt(share));
  training.error_margin = gentle ? 0.1 : 0;
  return training;
}
