#include "recurrent/basin-recurrent.h"

#include "numeric/basin-workers.h"
#include "recurrent/basin-learner.h"
#include "recurrent/basin-passes.h"

typedef struct {
  const BasinRun *run;
  const BasinWiring *wiring;
  BasinTrace *trace;
  gboolean backward;
  guint capacity;
  guint product_threads;
  BasinPass *passes; /* [worker], made when first needed */
} Settling;

static void settle_group(guint group, guint worker, gpointer data) {
  const Settling *settling = data;
  const BasinRun *run = settling->run;
  BasinTrace *trace = settling->trace;
  if (g_cancellable_is_cancelled(run->cancellable))
    return;

  BasinPass *pass = &settling->passes[worker];
  if (!pass->unfolding) {
    BasinUnfolding *unfolding =
        basin_unfolding_new(settling->wiring, trace->ticks, settling->capacity, settling->backward);
    *pass = (BasinPass){
        .unfolding = unfolding,
        .flow = basin_flow_new(unfolding, settling->product_threads),
        .trace = trace,
        .start = run->start,
        .errors = run->recording.errors,
        .noise_draw = run->noise_draw,
        .cancellable = run->cancellable,
    };
  }
  pass->first = group * settling->capacity;
  const guint count = MIN(settling->capacity, run->n_patterns - pass->first);
  basin_unfolding_load(pass->unfolding, run->patterns + pass->first, count);
  basin_pass_forward(pass);
  if (settling->backward)
    basin_pass_backward(pass);
  for (guint i = 0; pass->errors && i < count; i++)
    trace->errors[pass->first + i] = basin_unfolding_sum_errors(pass->unfolding, i);
}

static void settle(const BasinRun *run, BasinTrace *trace) {
  const gboolean backward = (run->recording.fields & BASIN_RECORD(BASIN_FIELD_DELTA)) != 0;
  g_autoptr(BasinWiring) wiring =
      basin_wiring_new(&run->network, backward ? BASIN_DELTAS_ALL : BASIN_DELTAS_NONE);
  const guint threads = basin_workers_count(run->threads);
  const guint capacity =
      basin_unfolding_choose_capacity(wiring, trace->ticks, run->n_patterns, threads, backward);
  const guint n_groups = (run->n_patterns + capacity - 1) / capacity;
  g_autofree BasinPass *passes = g_new0(BasinPass, threads);

  Settling settling = {run, wiring, trace, backward, capacity, n_groups > 1 ? 1 : threads, passes};
  basin_workers_run(threads, n_groups, settle_group, &settling);
  for (guint worker = 0; worker < threads; worker++) {
    g_clear_pointer(&passes[worker].flow, basin_flow_free);
    g_clear_pointer(&passes[worker].unfolding, basin_unfolding_free);
  }
}

const BasinKind basin_recurrent_kind = {
    .name = "recurrent",
    .run = settle,
    .learner_new = basin_learner_new,
    .learner_update = basin_learner_update,
    .learner_read = basin_learner_read,
    .learner_free = basin_learner_free,
    .settles = TRUE,
};
