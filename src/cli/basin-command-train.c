#include <glib/gi18n.h>
#include <math.h>

#include "cli/basin-command.h"
#include "formats/basin-log.h"
#include "formats/basin-training-record.h"
#include "formats/io/basin-file-type.h"
#include "formats/io/basin-number.h"

typedef struct {
  BasinTrainer *trainer;
  BasinWeightSet *set;
  GCancellable *interrupt;
  BasinLog *log; /* may be NULL */
  guint epochs;
  const BasinDocument *document;
  gboolean to_workspace; /* otherwise only the weights are saved */
} Training;

static gboolean advance(Training *training, GError **error) {
  if (!training->log)
    return basin_trainer_advance(training->trainer, BASIN_REST_OF_EPOCH, training->interrupt,
                                 error);
  return basin_log_train_pattern(training->log, training->trainer, training->interrupt, error);
}

static void print_epoch(const BasinErrorPoint *point) {
  g_autoptr(GString) row = g_string_new(NULL);
  g_string_printf(row, "%u,", point->epoch);
  basin_double_append(row, point->errors.squared);
  g_string_append_c(row, ',');
  if (!isnan(point->errors.cross_entropy))
    basin_double_append(row, point->errors.cross_entropy);
  /* Where the rows themselves are in sight, a line of progress would be in their way. */
  if (g_log_writer_supports_color(1))
    basin_clear_progress();
  puts(row->str);
  fflush(stdout);
}

static gboolean run_epochs(BasinLog *log, gpointer data, GError **error) {
  Training *training = data;
  training->log = log;
  const BasinProgress *progress = basin_trainer_get_progress(training->trainer);
  const guint last = progress->epoch + training->epochs;
  puts("epoch,squared_error,cross_entropy");
  while (progress->epoch < last) {
    const guint epoch = progress->epoch;
    if (g_cancellable_is_cancelled(training->interrupt)) {
      g_set_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                  _("Interrupted in epoch %u. Anything learned so far is saved."), epoch + 1);
      return FALSE;
    }
    basin_print_progress(_("Epoch %u of %u"), epoch + 1, last);
    if (!advance(training, error))
      return FALSE;
    progress = basin_trainer_get_progress(training->trainer);
    if (progress->epoch == epoch)
      continue;
    if (training->to_workspace)
      basin_weight_set_record_epoch(training->set, training->trainer, training->document,
                                    training->interrupt);
    print_epoch(&(BasinErrorPoint){progress->epoch, progress->last});
    if (basin_trainer_has_converged(training->trainer))
      break;
  }
  return TRUE;
}

static gboolean save(GFile *file, Training *training, GError **error) {
  BasinWeightSet *set = training->set;
  basin_weight_set_catch_up(set, training->trainer);
  if (!training->to_workspace)
    return basin_weights_save(file, training->document->model, set->weights, error);
  g_autoptr(BasinDocument) document = basin_document_copy(training->document);
  basin_document_put_weight_set(document, set);
  basin_document_set_damage(document, basin_trainer_get_remaining_damage(training->trainer));
  return basin_workspace_save(file, document, error);
}

static gboolean check_output(const char *path, GError **error) {
  if (!path)
    return basin_usage_fail(error, _("“train” needs --out, the file for the weights."));
  /* MAT weights would be mistaken for what these names promise. */
  return !g_regex_match_simple("\\.(basin|basin-sweep|lesson|pat|ex|csv|tsv)$", path,
                               G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
         basin_usage_fail(error, _("--out takes a .mat file, or a %s workspace."),
                          BASIN_WORKSPACE_EXTENSION);
}

static gboolean run(BasinOptions *options, GError **error) {
  g_autofree char *out = NULL, *log = NULL, *every = NULL;
  const GOptionEntry entries[] = {
      {"out", 0, 0, G_OPTION_ARG_FILENAME, &out,
       N_("Save the weights (.mat), or a workspace to go on from (.basinz)"), N_("FILE")},
      {"log", 0, 0, G_OPTION_ARG_FILENAME, &log, N_("Log the states that training meets"),
       N_("FILE")},
      {"every", 0, 0, G_OPTION_ARG_FILENAME, &every,
       N_("Which states to log; backtick adds the deltas (default: pattern)"),
       "tick|interval|pattern|backtick"},
      {NULL},
  };
  if (!basin_options_parse(options, entries, error))
    return FALSE;
  if (every && !log)
    return basin_usage_fail(error, _("--every needs --log."));
  const int choice =
      basin_option_choose("--every", every ? every : "pattern", basin_log_choices, error);
  GFile *file = NULL, *log_file = NULL;
  if (choice < 0 || !check_output(out, error) ||
      !basin_output_claim(options, out, BASIN_OUTPUT_TRAINED, &file, error) ||
      !basin_output_claim(options, log, BASIN_OUTPUT_PLAIN, &log_file, error))
    return FALSE;
  g_autoptr(BasinSetup) setup = basin_setup_new(options, BASIN_WEIGHTS_NOT_OWN, error);
  if (!setup || !basin_setup_check_patterns(setup, error))
    return FALSE;

  g_autoptr(BasinWeightSet) start = basin_document_dup_training_set(setup->document);
  g_autoptr(BasinWeightSet) set = basin_weight_set_copy(start);
  if (options->has_seed)
    set->progress.seed = options->seed;
  g_autoptr(BasinTrainer) trainer =
      basin_trainer_new(&setup->network, setup->patterns, &set->progress, options->threads, error);
  if (!trainer)
    return FALSE;
  Training training = {trainer, set, basin_catch_interrupt()};
  training.epochs = setup->model->training.epochs;
  training.document = setup->document;
  training.to_workspace = basin_file_has_extension(file, BASIN_WORKSPACE_EXTENSION);
  basin_weight_set_record_start(set, trainer);
  g_autoptr(GError) stop = NULL;
  const gboolean finished =
      log ? basin_log_save(log, basin_log_format_choose(choice, TRUE), run_epochs, &training, &stop)
          : run_epochs(NULL, &training, &stop);

  /* Whatever stopped training, what it learned is kept. */
  const BasinProgress *progress = basin_trainer_get_progress(trainer);
  const gboolean has_learned =
      progress->epoch != set->progress.epoch || progress->learned != set->progress.learned;
  if ((finished || has_learned) && !save(file, &training, error))
    return FALSE;
  if (!finished)
    g_propagate_error(error, g_steal_pointer(&stop));
  return finished;
}

const BasinCommand basin_command_train = {"train",
                                          N_("Train a network, printing each epoch’s errors"),
                                          BASIN_TAKES_NETWORK | BASIN_TAKES_REPLACE, run};
