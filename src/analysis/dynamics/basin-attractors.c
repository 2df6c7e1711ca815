#include "analysis/dynamics/basin-attractors.h"

#include <glib/gi18n.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "network/basin-error.h"
#include "network/basin-kind.h"

/* Enough items to judge their spacing by. */
#define SPACING_SAMPLE 200
/* Closer than this, two items share one attractor. */
#define SAME_PLACE 0.05

static double compare_states(const BasinAttractors *attractors, const float *a, const float *b) {
  float sum = 0;
  for (guint u = 0; u < attractors->units; u++)
    sum += attractors->compared[u] * (a[u] - b[u]) * (a[u] - b[u]);
  return sqrtf(sum);
}

static double sum_squares(const BasinAttractors *self, const float *state) {
  double sum = 0;
  for (guint u = 0; u < self->units; u++)
    sum += self->compared[u] * (double)state[u] * state[u];
  return sum;
}

float *basin_attractors_dup_distances(const BasinAttractors *attractors, const float *states,
                                      guint count) {
  gsize stride = basin_pad(attractors->count);
  g_autofree float *products = g_new(float, count *stride);
  g_autofree const float **inputs = g_new(const float *, count);
  g_autofree float **outputs = g_new(float *, count);
  for (gsize i = 0; i < count; i++) {
    inputs[i] = states + i * attractors->units;
    outputs[i] = products + i * stride;
  }
  basin_matrix_multiply(&attractors->packed, count, inputs, outputs, 1);

  float *distances = g_new(float, (gsize)count * attractors->count);
  for (gsize i = 0; i < count; i++) {
    double square = sum_squares(attractors, inputs[i]);
    for (guint item = 0; item < attractors->count; item++) {
      const double other = attractors->squares[item], product = outputs[i][item];
      const double squared = attractors->by_direction
                                 ? 2 - 2 * product / sqrt(fmax(square * other, G_MINFLOAT))
                                 : square + other - 2 * product;
      distances[i * attractors->count + item] = (float)sqrt(fmax(squared, 0));
    }
  }
  return distances;
}

int basin_attractors_find(const BasinAttractors *attractors, const char *name) {
  for (guint item = 0; item < attractors->count; item++)
    if (g_str_equal(attractors->names[item], name))
      return (int)item;
  return -1;
}

static guint8 *dup_compared(const BasinModel *model) {
  guint8 *compared = g_malloc0(basin_model_count_units(model));
  for (guint j = 0; j < model->n_projections; j++) {
    guint pool = model->projections[j].to;
    /* The state of a feedforward network is its output; rates in Hz would drown that. */
    if (model->kind->settles || model->pools[pool].role == BASIN_ROLE_OUTPUT)
      memset(compared + basin_model_get_first_unit(model, pool), 1, model->pools[pool].units);
  }
  return compared;
}

/* An array of pattern indices per item, in order of first appearance. */
static GPtrArray *group_by_item(const BasinPatternSet *patterns) {
  GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++) {
    const char *item = basin_pattern_set_get_item(patterns, i);
    GArray *group = g_hash_table_lookup(by_name, item);
    if (!group) {
      group = g_array_new(FALSE, FALSE, sizeof(guint));
      g_ptr_array_add(groups, group);
      g_hash_table_insert(by_name, (gpointer)item, group);
    }
    g_array_append_val(group, i);
  }
  return groups;
}

static const float *get_end(const BasinTrace *trace, BasinField field, guint pattern) {
  return basin_trace_get(trace, field, pattern, trace->ticks, 0);
}

/* The cue nearest the mean has the least sum of squared distances to the others. */
static guint find_central_cue(const BasinAttractors *self, const BasinTrace *trace,
                              const GArray *group) {
  const guint *cues = (const guint *)group->data;
  g_autofree float *mean = g_new0(float, self->units);
  for (guint i = 0; i < group->len; i++) {
    const float *end = get_end(trace, BASIN_FIELD_ACTIVATION, cues[i]);
    for (guint u = 0; u < self->units; u++)
      mean[u] += end[u] / group->len;
  }
  guint best = cues[0];
  double least = INFINITY;
  for (guint i = 0; i < group->len; i++) {
    double distance = compare_states(self, mean, get_end(trace, BASIN_FIELD_ACTIVATION, cues[i]));
    if (distance < least) {
      least = distance;
      best = cues[i];
    }
  }
  return best;
}

static double measure_spacing(const BasinAttractors *self) {
  double gaps[SPACING_SAMPLE];
  guint sampled = MIN(self->count, SPACING_SAMPLE), n_gaps = 0;
  g_autofree float *distances = basin_attractors_dup_distances(self, self->activations, sampled);
  for (gsize i = 0; i < sampled; i++) {
    double nearest = INFINITY;
    for (guint other = 0; other < self->count; other++)
      if (other != i && distances[i * self->count + other] > SAME_PLACE)
        nearest = MIN(nearest, distances[i * self->count + other]);
    if (isfinite(nearest))
      gaps[n_gaps++] = nearest;
  }
  return n_gaps > 0 ? gsl_stats_median(gaps, 1, n_gaps) : 1;
}

static void keep_item(BasinAttractors *self, guint item, const BasinTrace *trace, guint cue) {
  g_ptr_array_add(self->cues, basin_pattern_ref(trace->patterns[cue]));
  const float *activations = get_end(trace, BASIN_FIELD_ACTIVATION, cue);
  gsize row = (gsize)item * self->units;
  memcpy(self->net_inputs + row, get_end(trace, BASIN_FIELD_NET_INPUT, cue),
         self->units * sizeof(float));
  for (guint u = 0; u < self->units; u++) {
    self->activations[row + u] = self->compared[u] ? activations[u] : 0;
    *basin_matrix_at(&self->packed, u, item) = self->activations[row + u];
  }
  self->squares[item] = sum_squares(self, activations);
}

BasinAttractors *basin_attractors_new(const BasinNetwork *network, const BasinPatternSet *patterns,
                                      guint threads, GCancellable *cancellable, GError **error) {
  if (basin_pattern_set_count(patterns) == 0) {
    basin_input_fail(error, _("The model has no patterns."));
    return NULL;
  }
  BasinRun run = {
      *network,
      basin_pattern_set_get_all(patterns),
      basin_pattern_set_count(patterns),
      {BASIN_RECORD(BASIN_FIELD_ACTIVATION) | BASIN_RECORD(BASIN_FIELD_NET_INPUT),
       BASIN_EVERY_PATTERN},
      .threads = threads,
      .cancellable = cancellable,
  };
  g_autoptr(BasinTrace) trace = basin_run(&run, error);
  if (!trace)
    return NULL;

  g_autoptr(GPtrArray) groups = group_by_item(patterns);
  guint count = groups->len, units = basin_model_count_units(network->model);
  BasinAttractors *self = g_atomic_rc_box_new(BasinAttractors);
  *self = (BasinAttractors){
      .model = basin_model_ref(network->model),
      .count = count,
      .names = g_new0(char *, count + 1),
      .cues = g_ptr_array_new_full(count, (GDestroyNotify)basin_pattern_unref),
      .units = units,
      .net_inputs = g_new(float, (gsize)count *units),
      .activations = g_new(float, (gsize)count *units),
      .compared = dup_compared(network->model),
      .by_direction = network->model->kind->dup_symbol_name != NULL,
      .packed = basin_matrix_pack(units, count, NULL),
      .squares = g_new(double, count),
  };
  for (guint item = 0; item < count; item++) {
    const guint cue = find_central_cue(self, trace, groups->pdata[item]);
    self->names[item] = g_strdup(basin_pattern_set_get_item(patterns, cue));
    keep_item(self, item, trace, cue);
  }
  self->spacing = measure_spacing(self);
  return self;
}

BasinAttractors *basin_attractors_ref(const BasinAttractors *attractors) {
  return g_atomic_rc_box_acquire((gpointer)attractors);
}

static void clear_attractors(gpointer data) {
  BasinAttractors *self = data;
  basin_model_unref(self->model);
  g_strfreev(self->names);
  g_ptr_array_unref(self->cues);
  g_free(self->net_inputs);
  g_free(self->activations);
  g_free(self->compared);
  basin_matrix_clear(&self->packed);
  g_free(self->squares);
}

void basin_attractors_unref(BasinAttractors *attractors) {
  g_atomic_rc_box_release_full(attractors, clear_attractors);
}
