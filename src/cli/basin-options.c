#include <glib/gi18n.h>
#include <string.h>

#include "cli/basin-command.h"
#include "formats/model/basin-key.h"
#include "network/basin-error.h"

int basin_option_choose(const char *option, const char *value, const char *const *choices,
                        GError **error) {
  const int found = basin_words_find(choices, value);
  if (found >= 0)
    return found;
  g_autofree char *list = g_strjoinv(", ", (GStrv)choices);
  basin_usage_fail(error, _("%s cannot be “%s”. It takes: %s."), option, value, list);
  return -1;
}

void basin_options_clear(BasinOptions *options) {
  g_strfreev(options->arguments);
  g_free(options->operand);
  g_free(options->patterns);
  g_strfreev(options->weights);
  g_strfreev(options->settings);
  g_strfreev(options->lesions);
  g_ptr_array_unref(options->outputs);
}

static gboolean parse_count(const char *option, const char *text, guint64 max, guint64 *count,
                            GError **error) {
  return !text || g_ascii_string_to_unsigned(text, 10, 0, max, count, NULL) ||
         basin_usage_fail(error, _("%s takes a whole number from 0 to %.0f, not “%s”."), option,
                          (double)max, text);
}

static void add_shared(GOptionContext *context, BasinOptions *options, char **seed,
                       char **threads) {
  const struct {
    BasinTakes flag;
    GOptionEntry entry;
  } shared[] = {
      {BASIN_TAKES_MODEL,
       {"patterns", 0, 0, G_OPTION_ARG_FILENAME, &options->patterns,
        N_("Use these patterns instead of the model’s"), N_("FILE")}},
      {BASIN_TAKES_WEIGHTS,
       {"weights", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->weights, N_("Use these weights"),
        N_("FILE")}},
      {BASIN_TAKES_WEIGHTS,
       {"untrained", 0, 0, G_OPTION_ARG_NONE, &options->untrained, N_("Use new, random weights")}},
      {BASIN_TAKES_SEED,
       {"seed", 0, 0, G_OPTION_ARG_FILENAME, seed, N_("Seed of all random draws (default: 1)"),
        "N"}},
      {BASIN_TAKES_THREADS,
       {"threads", 0, 0, G_OPTION_ARG_FILENAME, threads,
        N_("Threads to use; results are the same (default: all cores)"), "N"}},
      {BASIN_TAKES_SET,
       {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->settings,
        N_("Change a key of [training]; repeatable"), N_("KEY=VALUE")}},
      {BASIN_TAKES_LESION,
       {"lesion", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->lesions,
        N_("Damage the network; repeatable"), N_("KIND=AMOUNT[@POOL|@FROM:TO]")}},
      {BASIN_TAKES_REPLACE,
       {"replace", 0, 0, G_OPTION_ARG_NONE, &options->replace,
        N_("Write over an input, or over another model or workspace")}},
  };
  for (guint i = 0; i < G_N_ELEMENTS(shared); i++)
    if (options->command->takes & shared[i].flag)
      g_option_context_add_main_entries(context, (GOptionEntry[]){shared[i].entry, {NULL}},
                                        GETTEXT_PACKAGE);
}

static gboolean take_operand(BasinOptions *options, const char *name, GError **error) {
  GStrv rest = options->arguments + 1;
  rest += g_strcmp0(*rest, "--") == 0;
  if (name && !*rest)
    return basin_usage_fail(error, _("“%s” needs a %s."), options->command->name, name);
  if (name)
    options->operand = g_strdup(*rest++);
  return !*rest ||
         basin_usage_fail(error, _("“%s” has no use for “%s”."), options->command->name, *rest);
}

gboolean basin_options_parse(BasinOptions *options, const GOptionEntry *own, GError **error) {
  enum {
    MOST_THREADS = 1024
  };
  const BasinCommand *command = options->command;
  const char *operand = command->takes & BASIN_TAKES_MODEL  ? _("MODEL")
                        : command->takes & BASIN_TAKES_FILE ? _("FILE")
                                                            : NULL;
  g_autofree char *program = g_strconcat("basin-cli ", command->name, NULL);
  g_set_prgname(program);
  g_autoptr(GOptionContext) context = g_option_context_new(operand);
  g_option_context_set_summary(context, _(command->summary));
  if (own)
    g_option_context_add_main_entries(context, own, GETTEXT_PACKAGE);
  g_autofree char *seed = NULL, *threads = NULL;
  add_shared(context, options, &seed, &threads);

  guint64 thread_count = 0;
  if (!g_option_context_parse_strv(context, &options->arguments, error) ||
      !take_operand(options, operand, error) ||
      !parse_count("--seed", seed, G_MAXUINT64, &options->seed, error) ||
      !parse_count("--threads", threads, MOST_THREADS, &thread_count, error))
    return FALSE;
  options->has_seed = seed != NULL;
  options->threads = thread_count;
  if (options->weights && options->untrained)
    return basin_usage_fail(error, _("Give either --weights or --untrained."));
  if (options->weights && options->weights[1] && !(command->takes & BASIN_TAKES_MANY_WEIGHTS))
    return basin_usage_fail(error, _("“%s” takes --weights only once."), command->name);
  return TRUE;
}
