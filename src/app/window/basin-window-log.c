/* Logs of states. Those of training run on a copy, and so show what training would do next. */
#include "app/window/basin-window-private.h"

#include <glib/gi18n.h>

#include "app/session/basin-training-job.h"
#include "formats/io/basin-save.h"

typedef struct {
  GFile *file;
  BasinDocument *document;
  BasinLogFormat format;
  gboolean whole_run;
  GCancellable *cancellable;
} Logging;

static void free_logging(gpointer data) {
  Logging *logging = data;
  g_object_unref(logging->file);
  basin_document_unref(logging->document);
  g_free(logging);
}

static gboolean log_training(BasinLog *log, gpointer data, GError **error) {
  const Logging *logging = data;
  const BasinDocument *document = logging->document;
  const BasinNetwork network = basin_document_get_network(document);
  g_autoptr(BasinWeightSet) set = basin_document_dup_training_set(document);
  g_autoptr(BasinTrainer) trainer =
      basin_trainer_new(&network, document->patterns, &set->progress, 0, error);
  if (!trainer)
    return FALSE;
  const guint last =
      logging->whole_run ? basin_document_find_end_of_run(document) : set->progress.epoch + 1;
  for (;;) {
    const guint epoch = basin_trainer_get_progress(trainer)->epoch;
    if (g_cancellable_set_error_if_cancelled(logging->cancellable, error) ||
        !basin_log_train_pattern(log, trainer, logging->cancellable, error))
      return FALSE;
    const guint reached = basin_trainer_get_progress(trainer)->epoch;
    if (reached > epoch && (reached >= last || basin_trainer_has_converged(trainer)))
      return TRUE;
  }
}

static gboolean log_patterns(BasinLog *log, gpointer data, GError **error) {
  const Logging *logging = data;
  const BasinPatternSet *patterns = logging->document->patterns;
  const BasinRun run = {basin_document_get_network(logging->document),
                        basin_pattern_set_get_all(patterns), basin_pattern_set_count(patterns),
                        .cancellable = logging->cancellable};
  return basin_log_settle(log, &run, error);
}

static gpointer run_logging(gpointer data, BasinWork *work, GError **error) {
  Logging *logging = data;
  logging->cancellable = basin_work_get_cancellable(work);
  if (basin_file_check_writable(logging->file, error))
    basin_log_save(g_file_peek_path(logging->file), logging->format,
                   logging->format.training ? log_training : log_patterns, logging, error);
  return NULL;
}

static void stop_logging(BasinWindow *self) {
  basin_worker_cancel(self->logger);
  basin_window_enable(self, "stop-log", FALSE);
  basin_notify(self, _("The log is unfinished"), NULL, NULL);
}

static void deliver_logging(gpointer self, gconstpointer data, gpointer result,
                            const GError *error) {
  if (error) {
    stop_logging(self);
    basin_alert(self, _("The File Could Not Be Saved"), error->message);
  } else {
    basin_window_enable(self, "stop-log", FALSE);
    basin_notify_saved(self, ((const Logging *)data)->file);
  }
}

static void write_log(gpointer window, GFile *file) {
  BasinWindow *self = window;
  if (basin_worker_is_busy(self->logger)) {
    basin_alert(self, _("The File Could Not Be Saved"), _("Another is still being saved."));
    return;
  }
  const Logging logging = {g_object_ref(file),
                           basin_document_ref(basin_session_get_document(self->session)),
                           self->log_format, self->logs_whole_run};
  basin_worker_submit(self->logger, g_memdup2(&logging, sizeof logging));
  basin_window_enable(self, "stop-log", TRUE);
  basin_notify(self, _("Writing the log…"), _("_Stop"), "win.stop-log");
}

static void on_log(GSimpleAction *action, GVariant *every, gpointer window) {
  BasinWindow *self = window;
  const char *name = g_action_get_name(G_ACTION(action));
  for (guint i = 0; basin_log_choices[i]; i++)
    if (g_str_equal(basin_log_choices[i], g_variant_get_string(every, NULL))) {
      self->log_format = basin_log_format_choose(i, !g_str_equal(name, "log-states"));
      self->logs_whole_run = g_str_equal(name, "log-run");
      basin_window_choose_output(self, _("Save the Log as CSV"), "-log.csv", write_log);
    }
}

static void on_stop(GSimpleAction *action, GVariant *parameter, gpointer self) {
  stop_logging(self);
}

void basin_window_init_logging(BasinWindow *self) {
  static const BasinWorkerClass logger = {run_logging, deliver_logging, free_logging};
  static const GActionEntry entries[] = {
      {"log-states", on_log, "s"},
      {"log-training", on_log, "s"},
      {"log-run", on_log, "s"},
      {"stop-log", on_stop},
  };
  self->logger = basin_worker_new(&logger, self);
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  basin_window_enable(self, "stop-log", FALSE);
}
