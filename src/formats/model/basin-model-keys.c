#include "formats/model/basin-model-keys.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "network/basin-error.h"
#include "network/basin-limits.h"
#include "recurrent/basin-recurrent.h"

#define IN_MODEL(member) offsetof(BasinModel, member)
#define IN_POOL(member) offsetof(BasinPool, member)
#define IN_PROJECTION(member) offsetof(BasinProjection, member)
#define CHOICES(...)                                                                               \
  .choices = (const char *const[]) {                                                               \
    __VA_ARGS__, NULL                                                                              \
  }
#define LARGE 1e6

const char *const basin_role_names[] = {"input", "output", "inout", "hidden", NULL};

static const BasinKey model_keys[] = {
    {"title", N_("Title"), BASIN_KEY_TEXT, IN_MODEL(title), .translatable = TRUE},
    {"description", N_("Description"), BASIN_KEY_TEXT, IN_MODEL(description), .translatable = TRUE},
    {"intervals", N_("Intervals"), BASIN_KEY_COUNT, IN_MODEL(intervals), 1, BASIN_MAX_TICKS},
    {"ticks-per-interval", N_("Ticks per interval"), BASIN_KEY_COUNT, IN_MODEL(ticks_per_interval),
     1, BASIN_MAX_TICKS},
    {NULL},
};

static const BasinKey recurrent_keys[] = {
    {"averaging", N_("Time averaging"), BASIN_KEY_CHOICE, IN_MODEL(averaging),
     CHOICES("net-input", "activation")},
    {NULL},
};

static const BasinKey training_keys[] = {
    {"epochs", N_("Epochs"), BASIN_KEY_COUNT, IN_MODEL(training.epochs), 0, 1e9},
    {"learning-rate", N_("Learning rate"), BASIN_KEY_NUMBER, IN_MODEL(training.learning_rate), 0,
     LARGE},
    {"momentum", N_("Momentum"), BASIN_KEY_NUMBER, IN_MODEL(training.momentum), 0, 1},
    {"weight-decay", N_("Weight decay"), BASIN_KEY_NUMBER, IN_MODEL(training.weight_decay), 0, 1},
    {"weight-range", N_("Range of new weights"), BASIN_KEY_NUMBER, IN_MODEL(training.weight_range),
     0, LARGE},
    {"error", N_("Error measure"), BASIN_KEY_CHOICE, IN_MODEL(training.error),
     CHOICES("cross-entropy", "squared")},
    {"error-margin", N_("Error margin"), BASIN_KEY_NUMBER, IN_MODEL(training.error_margin), 0, 1},
    {"error-criterion", N_("Stop below this error"), BASIN_KEY_NUMBER,
     IN_MODEL(training.error_criterion), 0, 1e12},
    {"order", N_("Order of patterns"), BASIN_KEY_CHOICE, IN_MODEL(training.order),
     CHOICES("sequential", "permuted", "sampled")},
    {"update-every", N_("Patterns per update"), BASIN_KEY_COUNT, IN_MODEL(training.update_every), 1,
     BASIN_MAX_PATTERNS, .unset = "epoch"},
    {NULL},
};

static const BasinKey pool_keys[] = {
    {"units", N_("Units"), BASIN_KEY_COUNT, IN_POOL(units), 1, BASIN_MAX_UNITS, .required = TRUE},
    {"role", N_("Role"), BASIN_KEY_CHOICE, IN_POOL(role), .choices = basin_role_names,
     .required = TRUE},
    {"bias", N_("Bias"), BASIN_KEY_CHOICE, IN_POOL(bias), -LARGE, LARGE,
     CHOICES("none", BASIN_CHOICE_NUMBER, "learned"), IN_POOL(fixed_bias)},
    {"initial-activation", N_("Initial activation"), BASIN_KEY_NUMBER, IN_POOL(initial_activation),
     0, 1, .unset = ""},
    {"columns", N_("Columns"), BASIN_KEY_COUNT, IN_POOL(columns), 1, BASIN_MAX_UNITS, .unset = ""},
    {"layer", N_("Layer"), BASIN_KEY_COUNT, IN_POOL(layer), 1, BASIN_MAX_POOLS, .unset = ""},
    {"labels", N_("Unit labels"), BASIN_KEY_LIST, IN_POOL(labels)},
    {"positions", N_("Unit positions"), BASIN_KEY_LIST, IN_POOL(positions)},
    {NULL},
};

static const BasinKey projection_keys[] = {
    {"links", N_("Links"), BASIN_KEY_CHOICE, IN_PROJECTION(links), 0, 1,
     CHOICES("full", "one-to-one", BASIN_CHOICE_NUMBER), IN_PROJECTION(share)},
    {"weight", N_("Starting weight"), BASIN_KEY_NUMBER, IN_PROJECTION(weight), -LARGE, LARGE,
     .unset = ""},
    {"weight-range", N_("Range of new weights"), BASIN_KEY_NUMBER, IN_PROJECTION(weight_range), 0,
     LARGE, .unset = ""},
    {"sign", N_("Sign"), BASIN_KEY_CHOICE, IN_PROJECTION(sign),
     CHOICES("any", "positive", "negative")},
    {"learning-rate", N_("Learning rate"), BASIN_KEY_NUMBER, IN_PROJECTION(learning_rate), 0, LARGE,
     .unset = ""},
    {NULL},
};

static const BasinKindFormat recurrent_format = {&basin_recurrent_kind, {recurrent_keys}};

static const BasinKindFormat *const kind_formats[] = {
    &recurrent_format,   &basin_linear_format,  &basin_mlp_format,     &basin_nef_format,
    &basin_ideal_format, &basin_cleanup_format, &basin_spiking_format,
};

const BasinKindFormat *basin_kind_format_find(const char *name, GError **error) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(kind_formats); i++) {
    if (g_ascii_strcasecmp(kind_formats[i]->kind->name, name) == 0)
      return kind_formats[i];
    g_string_append_printf(names, "%s%s", i ? ", " : "", kind_formats[i]->kind->name);
  }
  basin_input_fail(error, _("There is no kind of network called “%s”. The kinds are: %s."), name,
                   names->str);
  return NULL;
}

const char *basin_group_get_name(BasinGroup group) {
  static const char *const names[] = {"model", "training", "pool", "projection", "task"};
  return names[group];
}

GPtrArray *basin_group_dup_keys(BasinGroup group, const BasinKind *kind) {
  const BasinKey *shared[] = {model_keys, training_keys, pool_keys, projection_keys,
                              basin_task_keys};
  const BasinKindFormat *format = basin_kind_format_find(kind->name, NULL);
  GPtrArray *keys = g_ptr_array_new();
  for (const BasinKey *key = shared[group]; key->name; key++)
    if (!format->only[group] || g_strv_contains(format->only[group], key->name))
      g_ptr_array_add(keys, (gpointer)key);
  for (const BasinKey *key = format->keys[group]; key && key->name; key++)
    g_ptr_array_add(keys, (gpointer)key);
  return keys;
}

gboolean basin_model_set_training(BasinModel *model, const char *assignment, GError **error) {
  g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
  if (g_strv_length(parts) < 2)
    return basin_usage_fail(error, _("Write “%s” as KEY=VALUE."), assignment);
  g_autoptr(GPtrArray) keys = basin_group_dup_keys(BASIN_GROUP_TRAINING, model->kind);
  const BasinKey *key = basin_keys_find(keys, basin_group_get_name(BASIN_GROUP_TRAINING),
                                        g_strstrip(parts[0]), error);
  return key && basin_key_set(key, model, parts[1], error);
}
