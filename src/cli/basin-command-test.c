#include <glib/gi18n.h>

#include "analysis/tasks/basin-answers.h"
#include "cli/basin-command.h"

static void print_answers(const BasinAnswers *answers, const BasinPatternSet *patterns) {
  g_autoptr(BasinTable) table = basin_table_new(
      (const char *[]){"pattern", "name", "squared_error", "cross_entropy", "expected", "response",
                       "strength", "outcome", "wrong_units", NULL});
  for (guint i = 0; i < answers->n_answers; i++) {
    const BasinAnswer *answer = &answers->answers[i];
    basin_table_add_number(table, answer->pattern + 1);
    basin_table_add_text(table, basin_pattern_set_get(patterns, answer->pattern)->name);
    basin_table_add_number(table, answer->errors.squared);
    basin_table_add_number(table, answer->errors.cross_entropy);
    basin_table_add_text(table, answer->expected);
    basin_table_add_text(table, answer->response);
    basin_table_add_float(table, answer->strength);
    basin_table_add_text(table, answer->outcome);
    basin_table_add_text(table, answer->faults ? answer->faults : "");
  }
  basin_print_table(table);
}

static gboolean run(BasinOptions *options, GError **error) {
  g_autofree char *name = NULL;
  gboolean held_out = FALSE;
  const GOptionEntry entries[] = {
      {"task", 0, 0, G_OPTION_ARG_FILENAME, &name,
       N_("Score one of the model’s tasks, rather than every unit’s side of 0.5"), N_("NAME")},
      {"test-patterns", 0, 0, G_OPTION_ARG_NONE, &held_out, N_("Use the model’s test patterns")},
      {NULL},
  };
  if (!basin_options_parse(options, entries, error))
    return FALSE;
  g_autoptr(BasinSetup) setup = basin_setup_new(options, BASIN_WEIGHTS_NEEDED, error);
  if (!setup || (!held_out && !basin_setup_check_patterns(setup, error)))
    return FALSE;
  const BasinPatternSet *patterns = held_out ? setup->document->test_patterns : setup->patterns;
  if (!patterns)
    return basin_usage_fail(error, _("The model names no test patterns."));
  const BasinTask *task = name ? basin_model_find_task(setup->model, name, error) : NULL;
  if (name && !task)
    return FALSE;
  g_autoptr(BasinAnswers) answers =
      basin_answers_new(&setup->network, patterns, task, options->threads, NULL, error);
  if (answers)
    print_answers(answers, patterns);
  return answers != NULL;
}

const BasinCommand basin_command_test = {
    "test", N_("Print each pattern’s errors, response and outcome"), BASIN_TAKES_NETWORK, run};
