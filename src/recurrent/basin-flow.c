#include "recurrent/basin-flow.h"

/* What one feed has delivered to one pattern. */
typedef struct {
  const float *product; /* the latest */
  const float *sent;    /* what that was made from, if it was a clamp; other rows get reused */
  const float *ahead[BASIN_LONGEST_LEAD]; /* for the steps being taken; NULL for nothing */
  guint turn;                             /* which of the pattern's rows was written last */
} Delivery;

/* One feed in one direction. */
typedef struct {
  Delivery *deliveries; /* [pattern] */
  float *products;      /* [turn][pattern][padded unit] */
} Channel;

struct BasinFlow {
  guint threads;
  guint n_pools, n_channels;
  Channel *channels;
  guint *first_channel[2]; /* [pool] */
  guint *done;             /* [pool]: steps taken */
  const float **inputs;    /* of one product */
  float **outputs;
  BasinTerms *terms; /* [pattern] */
  const float **term_rows;

  /* The run under way. */
  const BasinUnfolding *unfolding;
  BasinDirection direction;
  const guint *steps;
};

BasinFlow *basin_flow_new(const BasinUnfolding *like, guint threads) {
  const BasinWiring *wiring = like->wiring;
  const gsize capacity = like->capacity, most_terms = like->n_pools + 1;
  BasinFlow *flow = g_new(BasinFlow, 1);
  *flow = (BasinFlow){
      .threads = threads,
      .n_pools = like->n_pools,
      .channels = g_new(Channel, 2 * (gsize)wiring->model->n_projections),
      .first_channel = {g_new(guint, like->n_pools), g_new(guint, like->n_pools)},
      .done = g_new(guint, like->n_pools),
      .inputs = g_new(const float *, capacity * like->lead),
      .outputs = g_new(float *, capacity * like->lead),
      .terms = g_new(BasinTerms, capacity),
      .term_rows = g_new(const float *, capacity *most_terms),
  };
  for (gsize pattern = 0; pattern < capacity; pattern++)
    flow->terms[pattern].rows = flow->term_rows + pattern * most_terms;
  for (BasinDirection direction = BASIN_FORWARD; direction <= BASIN_BACKWARD; direction++) {
    for (guint pool = 0; pool < like->n_pools; pool++) {
      const BasinWiredPool *wired = &wiring->pools[pool];
      flow->first_channel[direction][pool] = flow->n_channels;
      for (guint i = 0; i < wired->n_feeds[direction]; i++)
        flow->channels[flow->n_channels++] =
            (Channel){g_new(Delivery, capacity),
                      basin_floats_new(capacity * (like->lead + 1) * wired->padded)};
    }
  }
  return flow;
}

void basin_flow_free(BasinFlow *flow) {
  for (guint i = 0; i < flow->n_channels; i++) {
    g_free(flow->channels[i].deliveries);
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

/* A row that no step under way reads. A pattern has one more than the lead, since those steps may
 * also read the latest product from before them. */
static float *take_row(const BasinFlow *flow, const Channel *channel, gsize padded, guint pattern,
                       Delivery *delivery) {
  delivery->turn = delivery->turn < flow->unfolding->lead ? delivery->turn + 1 : 0;
  return channel->products + ((gsize)delivery->turn * flow->unfolding->capacity + pattern) * padded;
}

/* Multiplies what a feed's source has sent, for steps `first` to `last` of the pool. The products
 * go to the deliveries' `ahead`, from `slot` on. */
static void deliver(BasinFlow *flow, guint pool, const BasinFeed *feed, const Channel *channel,
                    guint first, guint last, guint slot) {
  const BasinUnfolding *unfolding = flow->unfolding;
  const BasinWiredPool *pools = unfolding->wiring->pools;
  const float *rest = pools[feed->source].rest_activation, *rest_product = NULL;
  guint count = 0;
  for (guint pattern = 0; pattern < unfolding->n_patterns; pattern++) {
    const BasinSlice *here = basin_unfolding_get_slices(unfolding, pattern, pool);
    const BasinSlice *source = basin_unfolding_get_slices(unfolding, pattern, feed->source);
    Delivery *delivery = &channel->deliveries[pattern];
    for (guint step = first; step <= last; step++) {
      const BasinSlice *before = &source[get_state(flow, step - 1)];
      const float *sent = before->sent[flow->direction];
      const float **ahead = &delivery->ahead[slot + step - first];
      if (!sent || here[get_state(flow, step)].held) {
        *ahead = NULL;
      } else if (sent == delivery->sent) {
        *ahead = delivery->product;
      } else if (sent == rest && rest_product) {
        *ahead = rest_product;
      } else {
        flow->inputs[count] = sent;
        delivery->sent = before->held ? sent : NULL;
        *ahead = delivery->product = flow->outputs[count++] =
            take_row(flow, channel, pools[pool].padded, pattern, delivery);
        rest_product = sent == rest ? *ahead : rest_product;
      }
    }
  }
  if (count > 0)
    basin_matrix_multiply(feed->matrix, count, flow->inputs, flow->outputs, flow->threads);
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

static void advance(BasinFlow *flow, guint pool, guint last, BasinArrival arrive, gpointer data) {
  const BasinWiredPool *wired = &flow->unfolding->wiring->pools[pool];
  const BasinFeed *feeds = wired->feeds[flow->direction];
  const Channel *channels = flow->channels + flow->first_channel[flow->direction][pool];
  const guint n_feeds = wired->n_feeds[flow->direction], first = flow->done[pool] + 1;

  for (guint i = 0; i < n_feeds; i++)
    if (feeds[i].source != pool)
      deliver(flow, pool, &feeds[i], &channels[i], first, last, 0);
  for (guint step = first; step <= last; step++) {
    for (guint i = 0; i < n_feeds; i++)
      if (feeds[i].source == pool)
        deliver(flow, pool, &feeds[i], &channels[i], step, step, step - first);
    for (guint pattern = 0; pattern < flow->unfolding->n_patterns; pattern++) {
      const float **rows = flow->terms[pattern].rows;
      guint count = 0;
      for (guint i = 0; i < n_feeds; i++) {
        rows[count] = channels[i].deliveries[pattern].ahead[step - first];
        count += rows[count] != NULL;
      }
      flow->terms[pattern].count = count;
    }
    arrive(pool, get_state(flow, step), flow->terms, data);
  }
  flow->done[pool] = last;
}

void basin_flow_run(BasinFlow *flow, const BasinUnfolding *unfolding, BasinDirection direction,
                    const guint *steps, GCancellable *cancellable, BasinArrival arrive,
                    gpointer data) {
  flow->unfolding = unfolding;
  flow->direction = direction;
  flow->steps = steps;
  for (guint i = 0; i < flow->n_channels; i++)
    for (guint pattern = 0; pattern < unfolding->n_patterns; pattern++)
      flow->channels[i].deliveries[pattern] = (Delivery){0};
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
