#include "editing/basin-template.h"

#include <glib/gi18n-lib.h>

#include "editing/basin-memory-proposal.h"
#include "editing/basin-pattern-edit.h"
#include "memory/basin-memory.h"
#include "recurrent/basin-recurrent.h"

/* Each list ends with an empty entry. */
struct BasinBlueprint {
  struct {
    const char *name;
    guint units;
    BasinRole role;
    guint columns;
  } pools[5];
  const char *projections[5]; /* two digits: the sender and the receiver */
  struct {
    const char *name;
    const char *input, *target; /* a digit per unit */
  } patterns[9];
};

static const BasinBlueprint blank = {{{N_("input"), 4, BASIN_ROLE_INPUT}}};

static const BasinBlueprint associator = {
    {{N_("input"), 8, BASIN_ROLE_INPUT}, {N_("output"), 8, BASIN_ROLE_OUTPUT}},
    {"01"},
    {{"A", "10101010", "11110000"},
     {"B", "11001100", "00001111"},
     {"C", "11110000", "11000011"},
     {"D", "01010011", "00111100"}},
};

static const BasinBlueprint layers = {
    {{N_("input"), 2, BASIN_ROLE_INPUT},
     {N_("hidden"), 8, BASIN_ROLE_HIDDEN},
     {N_("output"), 1, BASIN_ROLE_OUTPUT}},
    {"01", "12"},
    {{N_("neither"), "00", "0"},
     {N_("first"), "10", "1"},
     {N_("second"), "01", "1"},
     {N_("both"), "11", "0"}},
};

static const BasinBlueprint encoder = {
    {{N_("input"), 8, BASIN_ROLE_INPUT},
     {N_("hidden"), 3, BASIN_ROLE_HIDDEN},
     {N_("output"), 8, BASIN_ROLE_OUTPUT}},
    {"01", "12"},
    {{"A", "10000000", "10000000"},
     {"B", "01000000", "01000000"},
     {"C", "00100000", "00100000"},
     {"D", "00010000", "00010000"},
     {"E", "00001000", "00001000"},
     {"F", "00000100", "00000100"},
     {"G", "00000010", "00000010"},
     {"H", "00000001", "00000001"}},
};

static const BasinBlueprint cleanup = {
    {{N_("input"), 6, BASIN_ROLE_INPUT},
     {N_("hidden"), 12, BASIN_ROLE_HIDDEN},
     {N_("output"), 12, BASIN_ROLE_OUTPUT},
     {N_("clean-up"), 8, BASIN_ROLE_HIDDEN}},
    {"01", "12", "23", "32"},
    {{"A", "100000", "111100100000"},
     {"B", "010000", "111010010000"},
     {"C", "001000", "110111000000"},
     {"D", "000100", "000001001111"},
     {"E", "000010", "000000110111"},
     {"F", "000001", "000100011011"}},
};

#define GLYPH(name, pixels)                                                                        \
  { name, pixels, pixels }

static const BasinBlueprint completion = {
    {{N_("picture"), 25, BASIN_ROLE_INOUT, 5}, {N_("hidden"), 16, BASIN_ROLE_HIDDEN}},
    {"01", "10", "11"},
    {GLYPH("T", "1111100100001000010000100"), GLYPH("L", "1000010000100001000011111"),
     GLYPH("X", "1000101010001000101010001"), GLYPH("O", "0111010001100011000101110"),
     GLYPH("H", "1000110001111111000110001")},
};

const BasinTemplate basin_templates[] = {
    {"blank", N_("Empty Network"), NULL, &blank},
    {"associator", N_("Pattern Associator"), N_("Inputs connected straight to outputs."),
     &associator},
    {"xor", N_("Hidden Layer (XOR)"),
     N_("Hidden units learn what direct links cannot: one input or the other, but not both."),
     &layers},
    {"encoder", N_("Encoder"), N_("Eight patterns must pass through three hidden units."),
     &encoder},
    {"clean-up", N_("Attractors With Clean-Up Units"),
     N_("The output and its clean-up units pull each other towards a learned pattern."), &cleanup},
    {"completion", N_("Pattern Memory"),
     N_("A picture is shown for a moment, and the network holds on to it."), &completion},
    {"feedforward", N_("Feedforward Memory"),
     N_("A picture passes once through hidden units, and comes out again."), &completion,
     &basin_kind_mlp},
    {NULL},
};

const BasinTemplate *basin_template_find(const char *name) {
  for (const BasinTemplate *start = basin_templates; start->name; start++)
    if (g_str_equal(start->name, name))
      return start;
  return NULL;
}

static BasinModel *build_model(const BasinTemplate *start) {
  const BasinBlueprint *plan = start->blueprint;
  BasinModel *model = basin_model_new(&basin_recurrent_kind);
  model->intervals = BASIN_NEW_INTERVALS;
  g_free(model->title);
  model->title = g_strdup(start->description ? _(start->title) : _("New Network"));
  model->description = start->description ? g_strdup(_(start->description)) : NULL;
  for (guint p = 0; plan->pools[p].name; p++) {
    BasinPool *pool = basin_model_add_pool(model, _(plan->pools[p].name), plan->pools[p].units,
                                           plan->pools[p].role);
    pool->columns = plan->pools[p].columns;
  }
  for (const char *const *ends = plan->projections; *ends; ends++)
    basin_model_add_projection(model, (*ends)[0] - '0', (*ends)[1] - '0');
  model->training = basin_model_propose_training(model);
  return model;
}

BasinDocument *basin_template_instantiate(const BasinTemplate *start) {
  const BasinBlueprint *plan = start->blueprint;
  g_autoptr(BasinModel) model = build_model(start);
  if (start->memory) {
    g_autoptr(BasinModel) recurrent = g_steal_pointer(&model);
    model = basin_memory_propose(recurrent, start->memory, G_N_ELEMENTS(plan->patterns), NULL);
  }
  g_autoptr(BasinProject) project = basin_project_new(model, NULL);
  g_autoptr(GArray) slots = basin_model_list_slots(model, project->patterns);
  for (guint i = 0; plan->patterns[i].name; i++) {
    BasinPattern *pattern = basin_pattern_new(_(plan->patterns[i].name), i);
    for (guint k = 0; k < slots->len; k++) {
      BasinEvent *event = basin_pattern_fill_slot(pattern, g_array_index(slots, BasinSlot, k),
                                                  model, project->patterns);
      const char *digits =
          event->kind == BASIN_EVENT_TARGET ? plan->patterns[i].target : plan->patterns[i].input;
      for (guint unit = 0; unit < event->units; unit++)
        event->values[unit] = digits[unit] == '1';
    }
    basin_pattern_set_add(project->patterns, pattern);
  }
  return basin_document_new(project);
}
