#include <glib/gi18n-lib.h>
#include <math.h>

#include "memory/basin-aligned.h"
#include "memory/basin-layered.h"
#include "memory/basin-pupil.h"
#include "memory/basin-symbols.h"

/* All but the MLP learn every pattern at once, in one epoch. */
static void set_defaults(BasinModel *model) {
  model->intervals = 1;
  model->ticks_per_interval = 1;
  model->training = (BasinTraining){.epochs = 1, .error = BASIN_MEASURE_SQUARED};
  *(BasinMemory *)model = (BasinMemory){
      *model,
      .seed = 1,
      .optimiser = BASIN_METHOD_CONJUGATE_GRADIENT,
      .weight_prior = NAN,
      .target_noise = 0.1,
      .regularisation = 0.1,
      .radius = NAN,
      .tangent_weight = 0.03,
      .distortion_amount = 0.3,
      .samples = 50,
      .probes = 24,
      .noise = 2,
      .threshold = NAN,
      .input_synapse = 5,
  };
}

static void set_mlp_defaults(BasinModel *model) {
  set_defaults(model);
  model->training.epochs = 500;
  model->training.learning_rate = 0.01;
  model->training.order = BASIN_ORDER_PERMUTED;
}

static void set_spiking_defaults(BasinModel *model) {
  set_defaults(model);
  model->ticks_per_interval = 50;
}

gboolean basin_model_is_memory(const BasinModel *model) {
  return model->kind->learner_new == basin_pupil_new;
}

#define EVERY_MEMORY                                                                               \
  .model_size = sizeof(BasinMemory), .learner_new = basin_pupil_new,                               \
  .learner_read = basin_pupil_read, .learner_free = basin_pupil_free

#define EVERY_LAYERED_MEMORY                                                                       \
  EVERY_MEMORY, .tick_title = N_("Pass"), .run = basin_layered_run,                                \
                .check_training = basin_layered_check_training

#define EVERY_ALIGNED_MEMORY                                                                       \
  EVERY_MEMORY,                                                                                    \
      .draw_weights = basin_aligned_draw_weights, .make_patterns = basin_aligned_make_patterns,    \
      .dup_symbol_name = basin_symbol_dup_name, .check_training = basin_aligned_check_training,    \
      .learner_update = basin_aligned_update

const BasinKind basin_kind_linear = {
    "linear",
    EVERY_LAYERED_MEMORY,
    .set_defaults = set_defaults,
    .draw_weights = basin_linear_draw_weights,
    .learner_update = basin_linear_update,
};

const BasinKind basin_kind_mlp = {
    "mlp",
    EVERY_LAYERED_MEMORY,
    .set_defaults = set_mlp_defaults,
    .draw_weights = basin_mlp_draw_weights,
    .learner_update = basin_mlp_update,
};

const BasinKind basin_kind_nef = {
    "nef",
    EVERY_LAYERED_MEMORY,
    .set_defaults = set_defaults,
    .draw_weights = basin_nef_draw_weights,
    .learner_update = basin_nef_update,
};

const BasinKind basin_kind_ideal = {
    "ideal",
    EVERY_ALIGNED_MEMORY,
    .set_defaults = set_defaults,
    .tick_title = N_("Pass"),
    .run = basin_ideal_run,
};

const BasinKind basin_kind_cleanup = {
    "cleanup",
    EVERY_ALIGNED_MEMORY,
    .set_defaults = set_defaults,
    .hidden_group = BASIN_NEURONS_PER_SYMBOL,
    .tick_title = N_("Pass"),
    .run = basin_cleanup_run,
};

const BasinKind basin_kind_spiking = {
    "spiking",
    EVERY_ALIGNED_MEMORY,
    .set_defaults = set_spiking_defaults,
    .hidden_group = BASIN_NEURONS_PER_SYMBOL,
    .tick_title = N_("Time (ms)"),
    .spikes = TRUE,
    .run = basin_spiking_run,
};
