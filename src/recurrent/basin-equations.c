/* Chapter 8 of the PDP handbook, under its names. A `Lanes` is a number for each of several units.
 */
#include "recurrent/basin-equations.h"

#include "numeric/basin-lanes.h"

/* Activations count as at least this far from 0 and 1, where logarithms have no value. */
#define FLOOR 2e-8F
#define LARGEST_NET 17.727534F /* the logit of 1 - FLOOR */

INLINE Lanes add_terms(Lanes sum, BasinTerms terms, gsize i) {
  for (guint term = 0; term < terms.count; term++)
    sum += lanes_load(terms.rows[term] + i);
  return sum;
}

INLINE Lanes where_given(Lanes given, Lanes value) {
  return lanes_select(lanes_given(given), value, lanes_all(0));
}

INLINE Lanes time_average(float dt, Lanes new, Lanes old) {
  return dt * new + (1 - dt) * old;
}

/* Section 8.2.3. */
static void forward(const BasinForwardStep *step) {
  const BasinForwardStep s = *step;
  for (gsize i = 0; i < s.units; i += LANES) {
    Lanes new_net = add_terms(lanes_load(s.bias + i), s.inputs, i);
    if (s.soft_input)
      new_net += where_given(lanes_load(s.soft_input + i), lanes_load(s.soft_input + i));

    Lanes net, a;
    if (s.averaging == BASIN_AVERAGING_NET_INPUT) {
      net = time_average(s.dt, new_net, lanes_load(s.net + i));
      a = lanes_logistic(net);
    } else {
      const Lanes new_a = lanes_logistic(new_net);
      net = new_net;
      a = time_average(s.dt, new_a, lanes_load(s.activation_before + i));
      if (s.gain)
        lanes_store(new_a * lanes_logistic(-new_net), s.gain + i);
    }
    lanes_store(net, s.net + i);
    lanes_store(a, s.activation + i);
  }
}

static void hold(gsize units, const float *clamp, float *net, float *activation) {
  for (gsize i = 0; i < units; i += LANES) {
    const Lanes a = lanes_load(clamp + i);
    const Lanes logit = lanes_log(lanes_clamp(a, FLOOR, 1) / lanes_clamp(1 - a, FLOOR, 1));
    lanes_store(lanes_select(lanes_given(a), logit, lanes_load(net + i)), net + i);
    lanes_store(lanes_select(lanes_given(a), a, lanes_load(activation + i)), activation + i);
  }
}

INLINE Lanes cross_entropy(Lanes target, Lanes a) {
  return -target * lanes_log(lanes_at_least(a, FLOOR)) -
         (1 - target) * lanes_log(lanes_at_least(1 - a, FLOOR));
}

/* The same, taking from the net input the digits that 1 - a loses near 1. */
INLINE Lanes cross_entropy_of_net(Lanes target, Lanes a, Lanes net) {
  const Lanes limited = lanes_clamp(net, -LARGEST_NET, LARGEST_NET);
  return lanes_at_least(limited, 0) - target * limited - lanes_log(lanes_select(net > 0, a, 1 - a));
}

static BasinErrors measure(gsize units, const float *targets, const float *activation,
                           const float *net) {
  Lanes sse = {0}, cce = {0};
  for (gsize i = 0; i < units; i += LANES) {
    const Lanes target = lanes_load(targets + i), a = lanes_load(activation + i);
    sse += where_given(target, (target - a) * (target - a));
    cce += where_given(target, net ? cross_entropy_of_net(target, a, lanes_load(net + i))
                                   : cross_entropy(target, a));
  }
  return (BasinErrors){lanes_sum(sse), lanes_sum(cce)};
}

/* Section 8.2.4. */
static void backward(const BasinBackwardStep *step) {
  const BasinBackwardStep s = *step;
  const gboolean squared = s.measure == BASIN_MEASURE_SQUARED;
  for (gsize i = 0; i < s.units; i += LANES) {
    const Lanes a = lanes_load(s.activation + i), slope = a * (1 - a);
    const Lanes returned = add_terms(lanes_all(0), s.returned, i);
    Lanes miss = {0};
    if (s.target) {
      miss = where_given(lanes_load(s.target + i), lanes_load(s.target + i) - a);
      miss -= lanes_clamp(miss, -s.error_margin, s.error_margin);
    }

    Lanes new_delta, gain = lanes_all(1);
    if (s.averaging == BASIN_AVERAGING_NET_INPUT) {
      new_delta = slope * returned + (squared ? miss * slope : miss);
    } else {
      new_delta = returned + (squared ? miss : miss / lanes_at_least(slope, FLOOR));
      gain = lanes_load(s.delta + i);
    }

    Lanes averaged = time_average(s.dt, new_delta, lanes_load(s.carried + i));
    if (s.clamp)
      averaged = lanes_select(lanes_given(lanes_load(s.clamp + i)), lanes_all(0), averaged);
    lanes_store(averaged, s.carried + i);
    lanes_store(gain * averaged, s.delta + i);
  }
}

/* Section 8.2.6. */
static void update(const BasinUpdateRule *rule, gsize count, const float *wed, const float *present,
                   float *changes, float *weights) {
  const BasinUpdateRule r = *rule;
  for (gsize i = 0; i < count; i += LANES) {
    const Lanes w = lanes_load(weights + i);
    Lanes change = r.learning_rate * lanes_load(wed + i) - r.weight_decay * w;
    if (changes)
      change += r.momentum * lanes_load(changes + i);
    if (present)
      change *= lanes_load(present + i);
    if (changes)
      lanes_store(change, changes + i);
    lanes_store(lanes_clamp(w + change, r.lowest, r.highest), weights + i);
  }
}

const BasinEquations BASIN_PER_SET(basin_equations) = {forward, hold, measure, backward, update};
