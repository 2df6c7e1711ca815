#include "recurrent/basin-flow.h"

/* One feed in one direction. A clamp sends the same row for many states, so its product is kept. */
typedef struct {
  float *products;    /* [step ahead, then one for the kept product][pattern][padded unit] */
  const float **kept; /* [pattern]: the clamp whose product is kept */
} Channel;

struct BasinFlow {
  guint threads;
  guint n_pools, n_channels;
  Channel *channels;
  guint *first_channel[2]; /* [pool] */
  guint *done;             /* [pool]: steps taken */
  const float **inputs;    /* of one product */
  float **outputs;
  BasinTerms *terms; /* [step ahead][pattern] */
  const float **term_rows;

  /* The run under way. */
  const BasinUnfolding *unfolding;
  BasinDirection direction;
  const guint *steps;
};

BasinFlow *basin_flow_new(const BasinUnfolding *like, guint threads) {
  const BasinWiring *wiring = like->wiring;
  const gsize capacity = like->capacity, rows = capacity * like->lead;
  const gsize most_terms = like->n_pools + 1;
  BasinFlow *flow = g_new(BasinFlow, 1);
  *flow = (BasinFlow){
      .threads = threads,
      .n_pools = like->n_pools,
      .channels = g_new(Channel, 2 * (gsize)MAX(wiring->model->n_projections, 1)),
      .first_channel = {g_new(guint, like->n_pools), g_new(guint, like->n_pools)},
      .done = g_new(guint, like->n_pools),
      .inputs = g_new(const float *, rows),
      .outputs = g_new(float *, rows),
      .terms = g_new(BasinTerms, rows),
      .term_rows = g_new(const float *, rows *most_terms),
  };
  for (gsize row = 0; row < rows; row++)
    flow->terms[row].rows = flow->term_rows + row * most_terms;
  for (BasinDirection direction = BASIN_FORWARD; direction <= BASIN_BACKWARD; direction++) {
    for (guint pool = 0; pool < like->n_pools; pool++) {
      const BasinWiredPool *wired = &wiring->pools[pool];
      flow->first_channel[direction][pool] = flow->n_channels;
      for (guint i = 0; i < wired->n_feeds[direction]; i++)
        flow->channels[flow->n_channels++] = (Channel){
            basin_floats_new((rows + capacity) * wired->padded), g_new(const float *, capacity)};
    }
  }
  return flow;
}

void basin_flow_free(BasinFlow *flow) {
  for (guint i = 0; i < flow->n_channels; i++) {
    g_free(flow->channels[i].kept);
    g_aligned_free(flow->channels[i].products);
  }
  g_free(flow->channels);
  g_free(flow->first_channel[BASIN_FORWARD]);
  g_free(flow->first_channel[BASIN_BACKWARD]);
  g_free(flow->done);
  g_free(flow->inputs);
  g_free(flow->outputs);
  g_free(flow->terms);
  g_free(flow->term_rows);
  g_free(flow);
}

/* Step 0 is where the flow starts: state 0, or the one past the last. */
static guint get_state(const BasinFlow *flow, guint step) {
  return flow->direction == BASIN_FORWARD ? step : flow->unfolding->ticks + 1 - step;
}

/* Multiplies what a feed's source has sent for steps `first` to `last` of the pool, and adds the
 * products to those steps' terms. `ahead` is the place of `first` among the steps being taken. */
static void deliver(BasinFlow *flow, guint pool, const BasinFeed *feed, const Channel *channel,
                    guint first, guint last, guint ahead) {
  const BasinUnfolding *unfolding = flow->unfolding;
  const BasinDirection direction = flow->direction;
  const gsize padded = unfolding->wiring->pools[pool].padded, capacity = unfolding->capacity;
  const gsize n_patterns = unfolding->n_patterns;
  const float *rest = unfolding->wiring->pools[feed->source].rest_activation;
  float *rest_product = NULL;
  const float **restrict inputs = flow->inputs;
  float **restrict outputs = flow->outputs;
  float *kept_products = channel->products + unfolding->lead * capacity * padded;
  gsize count = 0;

  for (guint step = first; step <= last; step++, ahead++) {
    const BasinSlice *here = basin_unfolding_get_slices(unfolding, pool, get_state(flow, step));
    const BasinSlice *source =
        basin_unfolding_get_slices(unfolding, feed->source, get_state(flow, step - 1));
    BasinTerms *terms = flow->terms + ahead * capacity;
    float *products = channel->products + ahead * capacity * padded;
    for (gsize pattern = 0; pattern < n_patterns; pattern++) {
      const float *sent = source[pattern].sent[direction];
      if (!sent || here[pattern].held)
        continue;
      float *product = products + pattern * padded;
      gboolean known = FALSE;
      if (G_UNLIKELY(source[pattern].held)) {
        known = channel->kept[pattern] == sent;
        /* An earlier step of these may still need the product that is kept now. */
        if (known || ahead == 0) {
          product = kept_products + pattern * padded;
          channel->kept[pattern] = sent;
        }
      } else if (G_UNLIKELY(sent == rest)) {
        known = rest_product != NULL;
        product = rest_product = known ? rest_product : product;
      }
      if (!known) {
        inputs[count] = sent;
        outputs[count++] = product;
      }
      terms[pattern].rows[terms[pattern].count++] = product;
    }
  }
  if (count > 0)
    basin_matrix_multiply(feed->matrix, count, inputs, outputs, flow->threads);
}

/* The last step that a pool can take now. */
static guint find_reach(const BasinFlow *flow, guint pool) {
  const BasinWiredPool *wired = &flow->unfolding->wiring->pools[pool];
  guint reach = flow->steps[pool];
  for (guint other = 0; other < flow->n_pools; other++)
    if (flow->done[other] < flow->steps[other])
      reach = MIN(reach, flow->done[other] + flow->unfolding->lead);
  for (guint i = 0; i < wired->n_feeds[flow->direction]; i++) {
    const guint source = wired->feeds[flow->direction][i].source;
    if (source != pool)
      reach = MIN(reach, flow->done[source] + 1);
  }
  return reach;
}

static void advance(BasinFlow *flow, guint pool, guint last, BasinFlowStep arrive, gpointer data) {
  const BasinWiredPool *wired = &flow->unfolding->wiring->pools[pool];
  const BasinFeed *feeds = wired->feeds[flow->direction];
  const Channel *channels = flow->channels + flow->first_channel[flow->direction][pool];
  const guint n_feeds = wired->n_feeds[flow->direction], first = flow->done[pool] + 1;
  const gsize capacity = flow->unfolding->capacity;

  for (gsize row = 0; row < (last + 1 - first) * capacity; row++)
    flow->terms[row].count = 0;
  for (guint i = 0; i < n_feeds; i++)
    if (feeds[i].source != pool)
      deliver(flow, pool, &feeds[i], &channels[i], first, last, 0);
  for (guint step = first; step <= last; step++) {
    for (guint i = 0; i < n_feeds; i++)
      if (feeds[i].source == pool)
        deliver(flow, pool, &feeds[i], &channels[i], step, step, step - first);
    arrive(pool, get_state(flow, step), flow->terms + (step - first) * capacity, data);
  }
  flow->done[pool] = last;
}

void basin_flow_run(BasinFlow *flow, const BasinUnfolding *unfolding, BasinDirection direction,
                    const guint *steps, GCancellable *cancellable, BasinFlowStep arrive,
                    gpointer data) {
  flow->unfolding = unfolding;
  flow->direction = direction;
  flow->steps = steps;
  for (guint i = 0; i < flow->n_channels; i++)
    for (guint pattern = 0; pattern < unfolding->n_patterns; pattern++)
      flow->channels[i].kept[pattern] = NULL;
  for (guint pool = 0; pool < flow->n_pools; pool++)
    flow->done[pool] = 0;

  for (gboolean moved = TRUE; moved && !g_cancellable_is_cancelled(cancellable);) {
    moved = FALSE;
    for (guint pool = 0; pool < flow->n_pools; pool++) {
      const guint reach = find_reach(flow, pool);
      if (reach > flow->done[pool]) {
        advance(flow, pool, reach, arrive, data);
        moved = TRUE;
      }
    }
  }
}
