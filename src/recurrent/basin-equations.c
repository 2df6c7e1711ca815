/* Chapter 8 of the PDP handbook, under its names. A `Lanes` is a number for each of several units.
 */
#include "recurrent/basin-equations.h"

#include "numeric/basin-lanes.h"

/* Activations count as at least this far from 0 and 1, where logarithms have no value. */
#define FLOOR 2e-8F
#define LARGEST_NET 17.727534F /* the logit of 1 - FLOOR */
#define MOST_FACTORS 64        /* halves whose product is still far from underflow */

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

INLINE Lanes logit(Lanes a) {
  return lanes_log(lanes_clamp(a, FLOOR, 1) / lanes_clamp(1 - a, FLOOR, 1));
}

/* Section 8.2.3. */
INLINE void step_forward(BasinDynamics pool, BasinForwardStep s) {
  for (gsize i = 0; i < pool.units; i += LANES) {
    Lanes new_net = add_terms(lanes_load(pool.bias + i), s.inputs, i);
    if (s.soft_input)
      new_net += where_given(lanes_load(s.soft_input + i), lanes_load(s.soft_input + i));

    Lanes net, a;
    if (pool.averaging == BASIN_AVERAGING_NET_INPUT) {
      net = time_average(pool.dt, new_net, lanes_load(s.net + i));
      a = lanes_logistic(net);
    } else {
      const Lanes new_a = lanes_logistic(new_net);
      net = new_net;
      a = time_average(pool.dt, new_a, lanes_load(s.activation_before + i));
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

    lanes_store(lanes_select(lanes_given(a), logit(a), lanes_load(net + i)), net + i);
    lanes_store(lanes_select(lanes_given(a), a, lanes_load(activation + i)), activation + i);
  }
}

/* Cross-entropy is the softplus of the net input, less target x net: unlike 1 - a, that keeps its
 * digits near 1. The softplus's logarithm is taken of many factors from 1/2 to 1 at once. */
static BasinErrors measure(gsize units, const float *targets, const float *activation,
                           const float *nets) {
  Lanes sse = {0}, cce = {0}, factors = lanes_all(1);
  for (gsize i = 0; i < units; i += LANES) {
    const Lanes target = lanes_load(targets + i), a = lanes_load(activation + i);
    const Lanes net =
        nets ? lanes_clamp(lanes_load(nets + i), -LARGEST_NET, LARGEST_NET) : logit(a);
    sse += where_given(target, (target - a) * (target - a));
    cce += where_given(target, lanes_at_least(net, 0) - target * net);
    factors *= lanes_select(lanes_given(target), 0.5F + lanes_abs(a - 0.5F), lanes_all(1));
    if (i + LANES == units || i / LANES % MOST_FACTORS == MOST_FACTORS - 1) {
      cce -= lanes_log(factors);
      factors = lanes_all(1);
    }
  }
  return (BasinErrors){lanes_sum(sse), lanes_sum(cce)};
}

/* Section 8.2.4. */
INLINE void step_backward(BasinDynamics pool, BasinBackwardStep s) {
  const gboolean squared = pool.measure == BASIN_MEASURE_SQUARED;
  for (gsize i = 0; i < pool.units; i += LANES) {
    const Lanes a = lanes_load(s.activation + i), slope = a * (1 - a);
    const Lanes returned = add_terms(lanes_all(0), s.returned, i);
    Lanes miss = {0};
    if (s.target) {
      miss = where_given(lanes_load(s.target + i), lanes_load(s.target + i) - a);
      miss -= lanes_clamp(miss, -pool.error_margin, pool.error_margin);
    }

    Lanes new_delta, gain = lanes_all(1);
    if (pool.averaging == BASIN_AVERAGING_NET_INPUT) {
      new_delta = slope * returned + (squared ? miss * slope : miss);
    } else {
      new_delta = returned + (squared ? miss : miss / lanes_at_least(slope, FLOOR));
      gain = lanes_load(s.delta + i);
    }

    Lanes averaged = time_average(pool.dt, new_delta, lanes_load(s.carried + i));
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

static void forward(const BasinDynamics *dynamics, gsize count, const BasinForwardStep *steps) {
  const BasinDynamics pool = *dynamics;
  for (gsize i = 0; i < count; i++)
    step_forward(pool, steps[i]);
}

static void backward(const BasinDynamics *dynamics, gsize count, const BasinBackwardStep *steps) {
  const BasinDynamics pool = *dynamics;
  for (gsize i = 0; i < count; i++)
    step_backward(pool, steps[i]);
}

const BasinEquations BASIN_PER_SET(basin_equations) = {forward, hold, measure, backward, update};
