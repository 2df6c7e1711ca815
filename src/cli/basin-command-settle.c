#include <glib/gi18n.h>

#include "cli/basin-command.h"
#include "formats/basin-log.h"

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
  if (first < 0)
    return FALSE;
  g_autoptr(BasinLog) log = basin_log_new(stdout, basin_log_format_choose(choice, FALSE));
  const BasinRun all = {setup->network, basin_pattern_set_get_all(setup->patterns) + first, count,
                        .threads = options->threads};
  return basin_log_settle(log, &all, error);
}

const BasinCommand basin_command_settle = {"settle", N_("Print every unit’s state as patterns run"),
                                           BASIN_TAKES_NETWORK, run};
