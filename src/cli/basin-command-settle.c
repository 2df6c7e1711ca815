#include <glib/gi18n.h>

#include "cli/basin-command.h"
#include "formats/basin-log.h"

/* Patterns run a batch at a time, so that memory does not grow with their number. */
static guint choose_batch(const BasinModel *model, BasinEvery every) {
  enum {
    BATCH_VALUES = 1 << 20,
    LARGEST_BATCH = 512
  };
  const guint states = every == BASIN_EVERY_TICK       ? basin_model_count_ticks(model)
                       : every == BASIN_EVERY_INTERVAL ? model->intervals
                                                       : 0;
  return CLAMP(BATCH_VALUES / (states + 1) / basin_model_count_units(model), 1, LARGEST_BATCH);
}

static gboolean settle(const BasinSetup *setup, guint first, guint end, BasinLogFormat format,
                       guint threads, GError **error) {
  g_autoptr(BasinLog) log = basin_log_new(stdout, format);
  const guint batch = choose_batch(setup->model, format.every);
  for (; first < end && !ferror(stdout); first += batch) {
    const BasinRun run = {setup->network, basin_pattern_set_get_all(setup->patterns) + first,
                          MIN(batch, end - first), basin_log_format_get_recording(format),
                          .threads = threads};
    g_autoptr(BasinTrace) trace = basin_run(&run, error);
    if (!trace)
      return FALSE;
    basin_log_write(log, trace, 0);
  }
  return TRUE;
}

static gboolean run(BasinOptions *options, GError **error) {
  g_autofree char *pattern = NULL, *every = NULL;
  const GOptionEntry entries[] = {
      {"pattern", 0, 0, G_OPTION_ARG_FILENAME, &pattern,
       N_("Only this pattern, by its number or its name"), "N"},
      {"every", 0, 0, G_OPTION_ARG_FILENAME, &every,
       N_("Which states to print; backtick adds the deltas (default: tick)"),
       "tick|interval|pattern|backtick"},
      {NULL},
  };
  if (!basin_options_parse(options, entries, error))
    return FALSE;
  const int choice =
      basin_option_choose("--every", every ? every : "tick", basin_log_choices, error);
  g_autoptr(BasinSetup) setup =
      choice < 0 ? NULL : basin_setup_new(options, BASIN_WEIGHTS_NEEDED, error);
  if (!setup || !basin_setup_check_patterns(setup, error))
    return FALSE;
  const int first = pattern ? basin_setup_find_pattern(setup, pattern, error) : 0;
  const guint count = pattern ? 1 : basin_pattern_set_count(setup->patterns);
  return first >= 0 && settle(setup, first, first + count, basin_log_format_choose(choice, FALSE),
                              options->threads, error);
}

const BasinCommand basin_command_settle = {"settle", N_("Print every unit’s state as patterns run"),
                                           BASIN_TAKES_NETWORK, run};
