/* The keys of the feedforward memories' model files. */
#include "formats/model/basin-model-keys.h"

#include <glib/gi18n-lib.h>

#include "memory/basin-memory.h"

#define IN_MEMORY(member) offsetof(BasinMemory, member)
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define LARGE 1e6

static const char *const distortions[] = {"none", "noise", "shifts", NULL};

/* clang-format off */
#define SEED_KEY {"seed", N_("Seed"), BASIN_KEY_COUNT, IN_MEMORY(seed), 0, G_MAXUINT32}

#define DISTORTION_KEYS                                                                            \
  {"distortion", N_("Distort the cues"), BASIN_KEY_CHOICE, IN_MEMORY(distortion),                  \
   .choices = distortions},                                                                        \
  {"distortion-amount", N_("Amount of distortion"), BASIN_KEY_NUMBER,                              \
   IN_MEMORY(distortion_amount), 0, LARGE},                                                        \
  {"samples", N_("Distorted samples each"), BASIN_KEY_COUNT, IN_MEMORY(samples), 1, 10000}

#define TANGENT_KEYS                                                                               \
  {"tangents", N_("Tangent prop against"), BASIN_KEY_CHOICE, IN_MEMORY(tangents),                  \
   .choices = distortions},                                                                        \
  {"tangent-weight", N_("Tangent weight"), BASIN_KEY_NUMBER, IN_MEMORY(tangent_weight), 0, LARGE}

#define SYMBOL_KEYS                                                                                \
  {"symbols", N_("Symbols"), BASIN_KEY_CHOICE, IN_MEMORY(symbols),                                 \
   .choices = NAMES("learned", "random")},                                                         \
  SEED_KEY,                                                                                        \
  {"probes", N_("Probes"), BASIN_KEY_COUNT, IN_MEMORY(probes), 1, 10000},                          \
  {"noise", N_("Noise vectors in a probe"), BASIN_KEY_COUNT, IN_MEMORY(noise), 0,                  \
   BASIN_MOST_NOISE}
/* clang-format on */

static const BasinKey layered_keys[] = {SEED_KEY, {NULL}};
static const BasinKey aligned_keys[] = {SYMBOL_KEYS, {NULL}};

static const BasinKey spiking_keys[] = {
    SYMBOL_KEYS,
    {"input-synapse", N_("Input synapse (ms)"), BASIN_KEY_NUMBER, IN_MEMORY(input_synapse), 0,
     1000},
    {NULL},
};

static const BasinKey nef_keys[] = {
    SEED_KEY,
    {"radius", N_("Radius"), BASIN_KEY_NUMBER, IN_MEMORY(radius), 1 / LARGE, LARGE,
     .unset = "auto"},
    {NULL},
};

static const BasinKey linear_training_keys[] = {
    {"solver", N_("Solver"), BASIN_KEY_CHOICE, IN_MEMORY(solver),
     .choices = NAMES("svd", "pseudo-inverse", "normal-equations", "pivoted-qr")},
    DISTORTION_KEYS,
    {NULL},
};

static const BasinKey mlp_training_keys[] = {
    {"optimiser", N_("Optimiser"), BASIN_KEY_CHOICE, IN_MEMORY(optimiser),
     .choices = NAMES("descent", "delta-bar-delta", "conjugate-gradient")},
    {"whiten", N_("Whiten the cues"), BASIN_KEY_FLAG, IN_MEMORY(whiten)},
    {"weight-prior", N_("Prior SD of weights"), BASIN_KEY_NUMBER, IN_MEMORY(weight_prior),
     1 / LARGE, LARGE, .unset = "none"},
    {"target-noise", N_("Assumed SD of targets"), BASIN_KEY_NUMBER, IN_MEMORY(target_noise), 0,
     LARGE},
    TANGENT_KEYS,
    DISTORTION_KEYS,
    {NULL},
};

static const BasinKey nef_training_keys[] = {
    {"regularisation", N_("Regularisation"), BASIN_KEY_NUMBER, IN_MEMORY(regularisation), 0, 10},
    TANGENT_KEYS,
    DISTORTION_KEYS,
    {NULL},
};

static const BasinKey neuron_training_keys[] = {
    {"threshold", N_("Threshold"), BASIN_KEY_NUMBER, IN_MEMORY(threshold), 0, 0.99,
     .unset = "auto"},
    {"decoders", N_("Decoders"), BASIN_KEY_CHOICE, IN_MEMORY(decoders),
     .choices = basin_decoders_names},
    {"inhibition", N_("Inhibition"), BASIN_KEY_NUMBER, IN_MEMORY(inhibition), 0, 10},
    {NULL},
};

static const char *const rolling[] = {"title", "description", "intervals", NULL};
static const char *const pools[] = {"units", "role", "columns", "labels", NULL};
static const char *const none[] = {NULL};

const BasinKindFormat basin_linear_format = {
    &basin_kind_linear,
    {layered_keys, linear_training_keys},
    basin_memory_check,
    {rolling, none, pools, none},
};

const BasinKindFormat basin_mlp_format = {
    &basin_kind_mlp,
    {layered_keys, mlp_training_keys},
    basin_memory_check,
    {rolling,
     NAMES("epochs", "learning-rate", "momentum", "weight-decay", "error-criterion", "order",
           "update-every"),
     pools, none},
};

const BasinKindFormat basin_nef_format = {
    &basin_kind_nef,
    {nef_keys, nef_training_keys},
    basin_memory_check,
    {rolling, none, pools, none},
};

const BasinKindFormat basin_ideal_format = {
    &basin_kind_ideal,
    {aligned_keys},
    basin_memory_check,
    {rolling, none, pools, none},
};

const BasinKindFormat basin_cleanup_format = {
    &basin_kind_cleanup,
    {aligned_keys, neuron_training_keys},
    basin_memory_check,
    {rolling, none, pools, none},
};

const BasinKindFormat basin_spiking_format = {
    &basin_kind_spiking,
    {spiking_keys, neuron_training_keys},
    basin_memory_check,
    {NULL, none, pools, none},
};
