#include "recurrent/basin-passes.h"

#include <math.h>
#include <string.h>

#include "numeric/basin-kernels.h"
#include "numeric/basin-random.h"

typedef struct {
  const BasinPass *pass;
  float *spare; /* a row of all pools */
} Forward;

static gboolean is_recorded(const BasinPass *pass, guint pool, guint state) {
  return pass->trace && basin_trace_has_pool(pass->trace, pool) &&
         basin_trace_has_state(pass->trace, state);
}

static void record(const BasinPass *pass, guint pool, guint state) {
  for (guint pattern = 0; pattern < pass->unfolding->n_patterns; pattern++) {
    const BasinSlice *slice = basin_unfolding_get_slices(pass->unfolding, pattern, pool) + state;
    const float *const rows[] = {
        [BASIN_FIELD_ACTIVATION] = slice->sent[BASIN_FORWARD],
        [BASIN_FIELD_NET_INPUT] = basin_unfolding_get_running(pass->unfolding, pattern, pool),
        [BASIN_FIELD_CLAMP] = slice->clamp,
        [BASIN_FIELD_SOFT_INPUT] = slice->soft_input,
        [BASIN_FIELD_TARGET] = slice->target,
        [BASIN_FIELD_DELTA] = NULL,
    };
    for (BasinField field = 0; field < BASIN_N_FIELDS; field++)
      basin_trace_put(pass->trace, field, pass->first + pattern, state, pool, rows[field]);
  }
}

/* Applies the clamp to a freshly computed slice, and measures its error. */
static inline void finish_slice(const BasinPass *pass, guint pattern, guint pool, guint state,
                                BasinSlice *slice, float *net, float *activation) {
  const BasinUnfolding *unfolding = pass->unfolding;
  const BasinWiring *wiring = unfolding->wiring;
  const gsize padded = wiring->pools[pool].padded;
  const gboolean still_held = slice->held && state > 0 && slice[-1].clamp == slice->clamp;
  if (slice->clamp && !still_held)
    wiring->equations->hold(padded, slice->clamp, net, activation);
  slice->sent[BASIN_FORWARD] = slice->held ? slice->clamp : activation;

  if (slice->target && pass->errors) {
    const gboolean follows_net = wiring->model->averaging == BASIN_AVERAGING_NET_INPUT;
    const BasinErrors errors = wiring->equations->measure(
        padded, slice->target, slice->sent[BASIN_FORWARD], follows_net ? net : NULL);
    BasinErrors *sum = &unfolding->errors[pattern * unfolding->n_pools + pool];
    sum->squared += errors.squared;
    sum->cross_entropy += errors.cross_entropy;
  }
}

static void start_pool(const Forward *forward, guint pool) {
  const BasinPass *pass = forward->pass;
  const BasinUnfolding *unfolding = pass->unfolding;
  const BasinWiring *wiring = unfolding->wiring;
  const BasinModel *model = wiring->model;
  const BasinWiredPool *wired = &wiring->pools[pool];
  for (guint pattern = 0; pattern < unfolding->n_patterns; pattern++) {
    BasinSlice *slice = basin_unfolding_get_slices(unfolding, pattern, pool);
    float *net = basin_unfolding_get_running(unfolding, pattern, pool);
    float *activation = basin_unfolding_get_activations(unfolding, pattern, 0, pool);
    const gboolean rests =
        !pass->start && !(slice->soft_input && isnan(model->pools[pool].initial_activation));
    if (pass->start) {
      const gsize first_unit = (gsize)(pass->first + pattern) * basin_model_count_units(model) +
                               basin_model_get_first_unit(model, pool);
      float *given = forward->spare + wired->offset;
      memcpy(given, pass->start + first_unit, wired->units * sizeof(float));
      basin_wiring_start(wiring, pool, given, NULL, net, activation);
    } else if (rests) {
      memcpy(net, wired->rest_net, wired->padded * sizeof(float));
      memcpy(activation, wired->rest_activation, wired->padded * sizeof(float));
    } else {
      basin_wiring_start(wiring, pool, wired->bias, slice->soft_input, net, activation);
    }
    finish_slice(pass, pattern, pool, 0, slice, net, activation);
    if (rests && !slice->clamp)
      slice->sent[BASIN_FORWARD] = wired->rest_activation;
  }
  if (is_recorded(pass, pool, 0))
    record(pass, pool, 0);
}

static const float *draw_noise(const Forward *forward, guint pattern, guint pool, guint state) {
  const BasinUnfolding *unfolding = forward->pass->unfolding;
  const BasinWiredPool *wired = &unfolding->wiring->pools[pool];
  const guint64 key = basin_key_mix(basin_key_mix(wired->noise.key, forward->pass->noise_draw),
                                    unfolding->patterns[pattern]->number);
  /* Averaging over time divides the deviation by this. */
  const double dt = unfolding->wiring->dt, boost = sqrt((2 - dt) / dt);
  const float deviation = (float)(wired->noise.deviation * boost);
  float *noise = forward->spare + wired->offset;
  basin_kernels_get()->gaussians(basin_key_mix(key, state), 0, wired->units, noise);
  for (guint unit = 0; unit < wired->units; unit++)
    noise[unit] *= deviation;
  return noise;
}

static void arrive_forward(guint pool, guint state, BasinTerms *terms, gpointer data) {
  const Forward *forward = data;
  const BasinPass *pass = forward->pass;
  const BasinUnfolding *unfolding = pass->unfolding;
  const BasinWiring *wiring = unfolding->wiring;
  const BasinWiredPool *wired = &wiring->pools[pool];
  BasinForwardStep step = {wired->padded, wiring->dt, wiring->model->averaging, wired->bias};
  for (guint pattern = 0; pattern < unfolding->n_patterns; pattern++) {
    BasinSlice *slice = basin_unfolding_get_slices(unfolding, pattern, pool) + state;
    step.net = basin_unfolding_get_running(unfolding, pattern, pool);
    step.activation = basin_unfolding_get_activations(unfolding, pattern, state, pool);
    if (!slice->held) {
      step.inputs = terms[pattern];
      if (wired->noise.deviation > 0)
        step.inputs.rows[step.inputs.count++] = draw_noise(forward, pattern, pool, state);
      step.soft_input = slice->soft_input;
      step.activation_before = slice[-1].sent[BASIN_FORWARD];
      step.gain =
          unfolding->deltas ? basin_unfolding_get_deltas(unfolding, pattern, state, pool) : NULL;
      wiring->equations->forward(&step);
    }
    finish_slice(pass, pattern, pool, state, slice, step.net, step.activation);
  }
  if (is_recorded(pass, pool, state))
    record(pass, pool, state);
}

static guint find_last_target(const BasinUnfolding *unfolding, guint pool) {
  guint last = 0;
  for (guint pattern = 0; pattern < unfolding->n_patterns; pattern++) {
    const BasinSlice *slices = basin_unfolding_get_slices(unfolding, pattern, pool);
    for (guint state = unfolding->ticks; state > last; state--)
      if (slices[state].target)
        last = state;
  }
  return last;
}

/* A pool is needed up to its last recorded or scored state, or one before its receivers' last. */
static void count_needed_steps(const BasinPass *pass, guint *steps) {
  const BasinUnfolding *unfolding = pass->unfolding;
  const BasinModel *model = unfolding->wiring->model;
  for (guint pool = 0; pool < model->n_pools; pool++) {
    if (is_recorded(pass, pool, unfolding->ticks))
      steps[pool] = unfolding->ticks;
    else
      steps[pool] = pass->errors || unfolding->deltas ? find_last_target(unfolding, pool) : 0;
  }
  for (gboolean grew = TRUE; grew;) {
    grew = FALSE;
    for (guint i = 0; i < model->n_projections; i++) {
      const BasinProjection *ends = &model->projections[i];
      if (steps[ends->from] + 1 < steps[ends->to]) {
        steps[ends->from] = steps[ends->to] - 1;
        grew = TRUE;
      }
    }
  }
}

void basin_pass_forward(const BasinPass *pass) {
  const BasinUnfolding *unfolding = pass->unfolding;
  g_autofree guint *steps = g_new0(guint, unfolding->n_pools);
  g_autofree float *spare = g_new0(float, unfolding->wiring->width);
  Forward forward = {pass, spare};
  count_needed_steps(pass, steps);
  for (guint pool = 0; pool < unfolding->n_pools; pool++)
    start_pool(&forward, pool);
  basin_flow_run(pass->flow, unfolding, BASIN_FORWARD, steps, pass->cancellable, arrive_forward,
                 &forward);
}

static void arrive_backward(guint pool, guint state, BasinTerms *terms, gpointer data) {
  const BasinPass *pass = data;
  const BasinUnfolding *unfolding = pass->unfolding;
  const BasinWiring *wiring = unfolding->wiring;
  const BasinModel *model = wiring->model;
  BasinBackwardStep step = {wiring->pools[pool].padded, wiring->dt, model->averaging,
                            model->training.error, (float)model->training.error_margin};
  for (guint pattern = 0; pattern < unfolding->n_patterns; pattern++) {
    BasinSlice *slice = basin_unfolding_get_slices(unfolding, pattern, pool) + state;
    const gboolean carries = slice[1].sent[BASIN_BACKWARD] != NULL;
    if (slice->held || !(carries || slice->target || terms[pattern].count > 0))
      continue;
    step.activation = slice->sent[BASIN_FORWARD];
    step.target = slice->target;
    step.clamp = slice->clamp;
    step.returned = terms[pattern];
    step.carried = basin_unfolding_get_running(unfolding, pattern, pool);
    step.delta = basin_unfolding_get_deltas(unfolding, pattern, state, pool);
    if (!carries)
      memset(step.carried, 0, step.units * sizeof(float));
    wiring->equations->backward(&step);
    slice->sent[BASIN_BACKWARD] = step.delta;
    if (pass->trace)
      basin_trace_put(pass->trace, BASIN_FIELD_DELTA, pass->first + pattern, state, pool,
                      step.delta);
  }
}

void basin_pass_backward(const BasinPass *pass) {
  const BasinUnfolding *unfolding = pass->unfolding;
  g_autofree guint *steps = g_new(guint, unfolding->n_pools);
  for (guint pool = 0; pool < unfolding->n_pools; pool++)
    steps[pool] = unfolding->wiring->pools[pool].has_deltas ? unfolding->ticks : 0;
  basin_flow_run(pass->flow, unfolding, BASIN_BACKWARD, steps, pass->cancellable, arrive_backward,
                 (gpointer)pass);
}
