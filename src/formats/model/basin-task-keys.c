/* The keys of a [task] group. */
#include "formats/model/basin-model-keys.h"

#include <glib/gi18n.h>

#include "network/basin-task.h"

static const char *const rules[] = {
    "strongest-unit",
    "nearest-pattern",
    "forced-choice",
    "features",
    "settling-time",
    "all-units",
    NULL,
};

#define AT(member) offsetof(BasinTask, member)

const BasinKey basin_task_keys[] = {
    {"rule", N_("Rule"), BASIN_KEY_CHOICE, AT(rule), .choices = rules, .required = TRUE},
    {"pool", N_("Pool"), BASIN_KEY_TEXT, AT(pool)},
    {"threshold", N_("Threshold"), BASIN_KEY_NUMBER, AT(threshold), -1e6, 1e6, .unset = ""},
    {"where", N_("Patterns that take part"), BASIN_KEY_LIST, AT(where)},
    {"units", N_("Units that compete"), BASIN_KEY_LIST, AT(units)},
    {"gap", N_("Lead over the next best"), BASIN_KEY_NUMBER, AT(gap), 0, 1e6},
    {"errors", N_("Classes of error"), BASIN_KEY_LIST, AT(errors)},
    {"choices", N_("Patterns to choose among"), BASIN_KEY_LIST, AT(choices)},
    {"foils", N_("Foils"), BASIN_KEY_TEXT, AT(foils)},
    {"foil-count", N_("Number of foils"), BASIN_KEY_COUNT, AT(foil_count), 1, 1e6, .unset = "all"},
    {"shared-by", N_("Tags that sort features"), BASIN_KEY_LIST, AT(shared_by)},
    {NULL},
};
