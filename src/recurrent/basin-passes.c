#include "recurrent/basin-passes.h"

#include <math.h>
#include <string.h>

#include "numeric/basin-kernels.h"
#include "numeric/basin-random.h"

typedef struct {
  const BasinPass *pass;
  BasinForwardStep *steps; /* [pattern] */
  float *spare;            /* [pattern][width], for noise and given starts */
} Forward;

typedef struct {
  const BasinPass *pass;
  BasinBackwardStep *steps; /* [pattern] */
} Backward;

static gboolean is_recorded(const BasinPass *pass, guint pool, guint state) {
  return pass->trace && basin_trace_has_pool(pass->trace, pool) &&
         basin_trace_has_state(pass->trace, state);
}

static void record(const BasinPass *pass, guint pool, guint state) {
  for (guint pattern = 0; pattern < pass->unfolding->n_patterns; pattern++) {
    const BasinSlice *slice = basin_unfolding_get_slices(pass->unfolding, pool, state) + pattern;
    const float *const rows[] = {
        [BASIN_FIELD_ACTIVATION] = slice->sent[BASIN_FORWARD],
        [BASIN_FIELD_NET_INPUT] = basin_unfolding_get_running(pass->unfolding, pool) +
                                  pattern * pass->unfolding->wiring->width,
        [BASIN_FIELD_CLAMP] = slice->clamp,
        [BASIN_FIELD_SOFT_INPUT] = slice->soft_input,
        [BASIN_FIELD_TARGET] = slice->target,
        [BASIN_FIELD_DELTA] = NULL,
    };
    for (BasinField field = 0; field < BASIN_N_FIELDS; field++)
      basin_trace_put(pass->trace, field, pass->first + pattern, state, pool, rows[field]);
  }
}

static void add_errors(const BasinPass *pass, guint pattern, guint pool, const BasinSlice *slice,
                       const float *net) {
  const BasinUnfolding *unfolding = pass->unfolding;
  const BasinWiring *wiring = unfolding->wiring;
  const gboolean follows_net = wiring->model->averaging == BASIN_AVERAGING_NET_INPUT;
  const BasinErrors errors =
      wiring->equations->measure(wiring->pools[pool].padded, slice->target,
                                 slice->sent[BASIN_FORWARD], follows_net ? net : NULL);
  BasinErrors *sum = &unfolding->errors[pattern * unfolding->n_pools + pool];
  sum->squared += errors.squared;
  sum->cross_entropy += errors.cross_entropy;
}

/* Applies the clamp to a freshly computed slice, and measures its error. */
static inline void finish_slice(const BasinPass *pass, guint pattern, guint pool,
                                const BasinSlice *before, BasinSlice *slice, float *net,
                                float *activation) {
  const BasinWiring *wiring = pass->unfolding->wiring;
  if (slice->clamp && !(slice->held && before && before->clamp == slice->clamp))
    wiring->equations->hold(wiring->pools[pool].padded, slice->clamp, net, activation);
  slice->sent[BASIN_FORWARD] = slice->held ? slice->clamp : activation;
  if (slice->target && pass->errors)
    add_errors(pass, pattern, pool, slice, net);
}

static void start_pool(const Forward *forward, guint pool) {
  const BasinPass *pass = forward->pass;
  const BasinUnfolding *unfolding = pass->unfolding;
  const BasinWiring *wiring = unfolding->wiring;
  const BasinModel *model = wiring->model;
  const BasinWiredPool *wired = &wiring->pools[pool];
  for (guint pattern = 0; pattern < unfolding->n_patterns; pattern++) {
    BasinSlice *slice = basin_unfolding_get_slices(unfolding, pool, 0) + pattern;
    float *net = basin_unfolding_get_running(unfolding, pool) + pattern * wiring->width;
    float *activation =
        basin_unfolding_get_activations(unfolding, pool, 0) + pattern * wiring->width;
    const gboolean rests =
        !pass->start && !(slice->soft_input && isnan(model->pools[pool].initial_activation));
    if (pass->start) {
      const gsize first_unit = (gsize)(pass->first + pattern) * basin_model_count_units(model) +
                               basin_model_get_first_unit(model, pool);
      float *given = forward->spare + wired->offset;
      memset(given, 0, wired->padded * sizeof(float));
      memcpy(given, pass->start + first_unit, wired->units * sizeof(float));
      basin_wiring_start(wiring, pool, given, NULL, net, activation);
    } else if (rests) {
      memcpy(net, wired->rest_net, wired->padded * sizeof(float));
      memcpy(activation, wired->rest_activation, wired->padded * sizeof(float));
    } else {
      basin_wiring_start(wiring, pool, wired->bias, slice->soft_input, net, activation);
    }
    finish_slice(pass, pattern, pool, NULL, slice, net, activation);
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
  float *noise = forward->spare + pattern * unfolding->wiring->width + wired->offset;
  basin_kernels_get()->gaussians(basin_key_mix(key, state), 0, wired->padded, noise);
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
  const gsize width = wiring->width, n_patterns = unfolding->n_patterns;
  const gboolean noisy = wired->noise.deviation > 0;
  BasinSlice *slices = basin_unfolding_get_slices(unfolding, pool, state);
  const BasinSlice *before = slices - unfolding->capacity;
  float *nets = basin_unfolding_get_running(unfolding, pool);
  float *activations = basin_unfolding_get_activations(unfolding, pool, state);
  float *gains = unfolding->deltas ? basin_unfolding_get_deltas(unfolding, pool, state) : NULL;

  gsize count = 0;
  for (gsize pattern = 0; pattern < n_patterns; pattern++) {
    if (slices[pattern].held)
      continue;
    if (noisy)
      terms[pattern].rows[terms[pattern].count++] = draw_noise(forward, pattern, pool, state);
    const gsize row = pattern * width;
    forward->steps[count++] = (BasinForwardStep){
        terms[pattern], slices[pattern].soft_input, before[pattern].sent[BASIN_FORWARD],
        nets + row,     activations + row,          gains ? gains + row : NULL};
  }
  wiring->equations->forward(&wiring->pools[pool].dynamics, count, forward->steps);
  for (gsize pattern = 0; pattern < n_patterns; pattern++)
    finish_slice(pass, pattern, pool, &before[pattern], &slices[pattern], nets + pattern * width,
                 activations + pattern * width);
  if (is_recorded(pass, pool, state))
    record(pass, pool, state);
}

static guint find_last_target(const BasinUnfolding *unfolding, guint pool) {
  for (guint state = unfolding->ticks; state > 0; state--)
    for (guint pattern = 0; pattern < unfolding->n_patterns; pattern++)
      if (basin_unfolding_get_slices(unfolding, pool, state)[pattern].target)
        return state;
  return 0;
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
  g_autofree BasinForwardStep *rows = g_new(BasinForwardStep, unfolding->n_patterns);
  g_autofree float *spare = g_new(float, unfolding->n_patterns * unfolding->wiring->width);
  Forward forward = {pass, rows, spare};
  count_needed_steps(pass, steps);
  for (guint pool = 0; pool < unfolding->n_pools; pool++)
    start_pool(&forward, pool);
  basin_flow_run(pass->flow, unfolding, BASIN_FORWARD, steps, pass->cancellable, arrive_forward,
                 &forward);
}

static void arrive_backward(guint pool, guint state, BasinTerms *terms, gpointer data) {
  const Backward *backward = data;
  const BasinPass *pass = backward->pass;
  const BasinUnfolding *unfolding = pass->unfolding;
  const BasinWiring *wiring = unfolding->wiring;
  const gsize width = wiring->width, n_patterns = unfolding->n_patterns;
  BasinSlice *slices = basin_unfolding_get_slices(unfolding, pool, state);
  const BasinSlice *after = slices + unfolding->capacity;
  float *carried = basin_unfolding_get_running(unfolding, pool);
  float *deltas = basin_unfolding_get_deltas(unfolding, pool, state);

  gsize count = 0;
  for (gsize pattern = 0; pattern < n_patterns; pattern++) {
    BasinSlice *slice = &slices[pattern];
    const gboolean carries = after[pattern].sent[BASIN_BACKWARD] != NULL;
    if (slice->held || !(carries || slice->target || terms[pattern].count > 0))
      continue;
    const gsize row = pattern * width;
    if (!carries)
      memset(carried + row, 0, wiring->pools[pool].padded * sizeof(float));
    slice->sent[BASIN_BACKWARD] = deltas + row;
    backward->steps[count++] = (BasinBackwardStep){terms[pattern], slice->sent[BASIN_FORWARD],
                                                   slice->target,  slice->clamp,
                                                   carried + row,  deltas + row};
  }
  wiring->equations->backward(&wiring->pools[pool].dynamics, count, backward->steps);
  for (gsize pattern = 0; pass->trace && pattern < n_patterns; pattern++)
    basin_trace_put(pass->trace, BASIN_FIELD_DELTA, pass->first + pattern, state, pool,
                    slices[pattern].sent[BASIN_BACKWARD]);
}

void basin_pass_backward(const BasinPass *pass) {
  const BasinUnfolding *unfolding = pass->unfolding;
  g_autofree guint *steps = g_new(guint, unfolding->n_pools);
  g_autofree BasinBackwardStep *rows = g_new(BasinBackwardStep, unfolding->n_patterns);
  for (guint pool = 0; pool < unfolding->n_pools; pool++)
    steps[pool] = unfolding->wiring->pools[pool].has_deltas ? unfolding->ticks : 0;
  basin_flow_run(pass->flow, unfolding, BASIN_BACKWARD, steps, pass->cancellable, arrive_backward,
                 &(Backward){pass, rows});
}
