#include "memory/studies/basin-overfitting.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "memory/basin-mlp.h"
#include "memory/basin-population.h"

static const struct {
  const char *title;
  guint units;
  gboolean restrained;
  double slope; /* of an MLP's units at the start; 0 for a fixed population */
  BasinNeuron neuron;
} kinds[] = {
    [BASIN_FIT_SMALL_MLP] = {N_("MLP, 3 units"), 3, FALSE, 2},
    [BASIN_FIT_LARGE_MLP] = {N_("MLP, 30 units"), 30, FALSE, 8},
    [BASIN_FIT_DECAYED_MLP] = {N_("MLP, 30 units, weight decay"), 30, TRUE, 8},
    [BASIN_FIT_BARE_NEF] = {N_("NEF, 500 neurons"), 500, FALSE, 0, BASIN_NEURON_LIF},
    [BASIN_FIT_REGULARISED_NEF] = {N_("NEF, regularised"), 500, TRUE, 0, BASIN_NEURON_LIF},
    [BASIN_FIT_REGULARISED_TANH] = {N_("Fixed sigmoids, regularised"), 500, TRUE, 0,
                                    BASIN_NEURON_TANH},
};

const char *basin_fit_kind_get_title(BasinFitKind kind) {
  return _(kinds[kind].title);
}

static BasinArray *dup_sines(const BasinArray *x) {
  BasinArray *y = basin_array_copy(x);
  for (guint i = 0; i < x->rows; i++)
    y->values[i] = sin(G_PI * x->values[i]);
  return y;
}

static BasinFit fit(BasinFitKind kind, const BasinOverfittingSetup *setup,
                    const BasinSamples *samples, const BasinSamples *truth) {
  BasinRandom random = {basin_key_mix_text(setup->seed, "weights")};
  g_autoptr(BasinArray) fitted = NULL;
  g_autoptr(BasinArray) curve = NULL;
  if (kinds[kind].slope > 0) {
    g_autoptr(BasinMlp) mlp = basin_mlp_new(1, kinds[kind].units, 1);
    basin_mlp_draw_along_line(mlp, kinds[kind].slope, &random);
    basin_mlp_fit(mlp, &(BasinMlpGoal){*samples, kinds[kind].restrained ? setup->decay : 0}, 2000);
    fitted = basin_mlp_apply(mlp, samples->inputs);
    curve = basin_mlp_apply(mlp, truth->inputs);
  } else {
    g_auto(BasinPopulation) population =
        basin_population_draw(kinds[kind].neuron, kinds[kind].units, 1, 1, &random);
    g_autoptr(BasinArray) decoders = basin_population_fit(
        &population, samples, kinds[kind].restrained ? setup->regularisation : 0);
    fitted = basin_population_apply(&population, decoders, samples->inputs);
    curve = basin_population_apply(&population, decoders, truth->inputs);
  }
  BasinFit result = {.training_error =
                         basin_array_distance(fitted, samples->targets) / sqrt(fitted->rows),
                     .true_error = basin_array_distance(curve, truth->targets) / sqrt(curve->rows)};
  memcpy(result.y, curve->values, sizeof result.y);
  return result;
}

BasinOverfitting basin_overfitting_compute(const BasinOverfittingSetup *setup) {
  g_autoptr(BasinArray) sample_x = basin_line_dup_points(BASIN_OVERFIT_SAMPLES);
  g_autoptr(BasinArray) sample_y = dup_sines(sample_x);
  g_autoptr(BasinArray) x = basin_line_dup_points(BASIN_LINE_STARTS);
  g_autoptr(BasinArray) truth = dup_sines(x);
  BasinRandom random = {basin_key_mix_text(setup->seed, "samples")};
  basin_rows_add_noise(sample_y, setup->noise, &random);

  BasinOverfitting self;
  memcpy(self.sample_x, sample_x->values, sizeof self.sample_x);
  memcpy(self.sample_y, sample_y->values, sizeof self.sample_y);
  memcpy(self.x, x->values, sizeof self.x);
  memcpy(self.truth, truth->values, sizeof self.truth);
  for (BasinFitKind kind = 0; kind < BASIN_N_FITS; kind++)
    self.fits[kind] =
        fit(kind, setup, &(BasinSamples){sample_x, sample_y}, &(BasinSamples){x, truth});
  return self;
}
