/* Writing the window's work to files, and not letting go of it unsaved. */
#include "app/basin-window-private.h"

#include <glib/gi18n.h>

#include "app/classroom/basin-classroom.h"
#include "app/widgets/basin-dialogs.h"
#include "formats/io/basin-file-type.h"
#include "formats/io/basin-save.h"
#include "formats/workspace/basin-workspace.h"

gboolean basin_window_is_modified(BasinWindow *self) {
  return basin_session_get_document(self->session) != self->saved;
}

void basin_window_track_changes(BasinWindow *self) {
  gboolean modified = basin_window_is_modified(self);
  g_autofree char *name =
      self->file && g_file_is_native(self->file) ? basin_file_dup_title(self->file) : NULL;
  g_autofree char *edited =
      name ? g_strdup_printf(_("%s, with unsaved changes"), name) : g_strdup(_("Unsaved changes"));
  adw_window_title_set_subtitle(self->title, modified ? edited : name);
  basin_recovery_keep(self->recovery, modified ? basin_session_get_document(self->session) : NULL);
}

void basin_window_mark_saved(BasinWindow *self) {
  g_clear_pointer(&self->saved, basin_document_unref);
  self->saved = basin_document_ref(basin_session_get_document(self->session));
  basin_window_track_changes(self);
}

static void stay(BasinWindow *self) {
  self->leaving = FALSE;
  g_clear_pointer(&self->arrival, basin_arrival_free);
}

static void depart(BasinWindow *self) {
  g_autoptr(BasinArrival) arrival = g_steal_pointer(&self->arrival);
  self->leaving = FALSE;
  if (arrival)
    basin_window_adopt(self, arrival);
  else
    gtk_window_destroy(GTK_WINDOW(self));
}

typedef enum {
  WRITE_WORKSPACE,
  WRITE_WEIGHTS,
  WRITE_PATTERNS,
  WRITE_LOG,
} Part;

typedef struct {
  GFile *file;
  Part part;
  BasinDocument *document;
  BasinLogFormat log_format;
} Writing;

static void free_writing(gpointer data) {
  Writing *writing = data;
  g_object_unref(writing->file);
  basin_document_unref(writing->document);
  g_free(writing);
}

static gboolean fill_log(BasinLog *log, gpointer data, GError **error) {
  const Writing *writing = data;
  const BasinPatternSet *patterns = writing->document->patterns;
  BasinRun run = {basin_document_get_network(writing->document),
                  basin_pattern_set_get_all(patterns), basin_pattern_set_count(patterns)};
  if (!writing->log_format.training)
    return basin_log_settle(log, &run, error);

  /* On a copy: the same epoch that training would run next. */
  g_autoptr(BasinWeightSet) set = basin_document_dup_training_set(writing->document);
  g_autoptr(BasinTrainer) trainer =
      basin_trainer_new(&run.network, patterns, &set->progress, 0, error);
  gboolean fine = trainer != NULL;
  while (fine && basin_trainer_get_progress(trainer)->epoch == set->progress.epoch)
    fine = basin_log_train_pattern(log, trainer, NULL, error);
  return fine;
}

static gpointer run_writing(gpointer data, BasinWork *work, GError **error) {
  const Writing *writing = data;
  const BasinDocument *document = writing->document;
  GFile *file = writing->file;
  if (!basin_file_check_writable(file, error))
    return NULL;
  if (writing->part == WRITE_WEIGHTS)
    basin_weights_save(file, document->model, basin_document_get_weight_set(document)->weights,
                       error);
  else if (writing->part == WRITE_PATTERNS)
    basin_patterns_save(file, document->model, document->patterns, error);
  else if (writing->part == WRITE_LOG)
    basin_log_save(g_file_peek_path(file), writing->log_format, fill_log, data, error);
  else if (basin_file_has_extension(file, BASIN_WORKSPACE_EXTENSION))
    basin_workspace_save(file, document, error);
  else
    basin_file_fail_save(file, _("A workspace’s name must end in “.basinz”."), error);
  return NULL;
}

static void deliver_writing(gpointer owner, gconstpointer data, gpointer result,
                            const GError *error) {
  BasinWindow *self = owner;
  const Writing *writing = data;
  self->saving = FALSE;
  if (error) {
    stay(self);
    basin_alert(self, _("The File Could Not Be Saved"), error->message);
    return;
  }
  basin_notify_saved(self, writing->file);
  if (writing->part == WRITE_WORKSPACE) {
    g_clear_pointer(&self->saved, basin_document_unref);
    self->saved = basin_document_ref(writing->document);
    g_set_object(&self->file, writing->file);
    self->file_is_workspace = TRUE;
    basin_gallery_remember(writing->file);
    basin_window_watch_file(self);
    basin_window_track_changes(self);
  }
  if (self->leaving)
    basin_window_leave(self, g_steal_pointer(&self->arrival));
}

static void start_writing(BasinWindow *self, GFile *file, Part part) {
  static const BasinWorkerClass writer = {run_writing, deliver_writing, free_writing};
  if (self->saving) {
    basin_alert(self, _("The File Could Not Be Saved"), _("Another is still being saved."));
    return;
  }
  Writing *writing = g_new(Writing, 1);
  *writing =
      (Writing){g_object_ref(file), part,
                basin_document_ref(basin_session_get_document(self->session)), self->log_format};
  self->saving = TRUE;
  basin_session_seal(self->session);
  basin_worker_run_once(&writer, self, writing);
}

static void write_workspace(gpointer self, GFile *file) {
  stay(self);
  start_writing(self, file, WRITE_WORKSPACE);
}

static void write_workspace_and_leave(gpointer window, GFile *file) {
  BasinWindow *self = window;
  self->leaving = TRUE;
  start_writing(self, file, WRITE_WORKSPACE);
}

static void write_weights(gpointer self, GFile *file) {
  start_writing(self, file, WRITE_WEIGHTS);
}

static void write_patterns(gpointer self, GFile *file) {
  start_writing(self, file, WRITE_PATTERNS);
}

static void write_log(gpointer self, GFile *file) {
  start_writing(self, file, WRITE_LOG);
}

static void choose(BasinWindow *self, const char *title, const char *ending,
                   BasinFileChosen chosen) {
  g_autofree char *stem = self->file ? basin_file_dup_title(self->file) : g_strdup(_("Untitled"));
  char *dot = strrchr(stem, '.');
  if (dot)
    *dot = '\0';
  g_autofree char *name = g_strconcat(stem, ending, NULL);
  basin_choose_file_to_save(self, title, name, chosen);
}

static void save(BasinWindow *self, gboolean ask, BasinFileChosen write) {
  basin_window_finish_typing(self);
  if (ask || !self->file_is_workspace)
    choose(self, _("Save Workspace"), BASIN_WORKSPACE_EXTENSION, write);
  else
    write(self, self->file);
}

static void on_leave_answered(gpointer owner, const char *id) {
  if (g_str_equal(id, "save"))
    save(owner, FALSE, write_workspace_and_leave);
  else if (g_str_equal(id, "discard"))
    depart(owner);
  else
    stay(owner);
}

void basin_window_leave(BasinWindow *self, BasinArrival *arrival) {
  stay(self);
  self->arrival = arrival;
  basin_window_finish_typing(self);
  basin_session_stop_training(self->session);
  if (self->saving) {
    self->leaving = TRUE;
  } else if (basin_window_is_modified(self)) {
    const BasinChoice choices[] = {{"cancel", _("_Cancel")},
                                   {"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
                                   {"save", _("_Save"), ADW_RESPONSE_SUGGESTED},
                                   {NULL}};
    basin_ask(
        self, _("Save Changes?"),
        _("Training, lesions, edits and answers that are not saved in a workspace will be lost."),
        choices, on_leave_answered);
  } else {
    depart(self);
  }
}

static gboolean on_close_request(BasinWindow *self) {
  basin_window_leave(self, NULL);
  return GDK_EVENT_STOP;
}

static void on_save(GSimpleAction *action, GVariant *parameter, gpointer self) {
  save(self, g_str_equal(g_action_get_name(G_ACTION(action)), "save-as"), write_workspace);
}

static void on_save_weights(GSimpleAction *action, GVariant *parameter, gpointer window) {
  BasinWindow *self = window;
  const BasinDocument *document = basin_session_get_document(self->session);
  const char *name = basin_document_get_weight_set(document)->name;
  g_autofree char *title =
      basin_damage_is_active(document->damage)
          ? g_strdup_printf(_("Save the Weights “%s”, Without the Lesions, as MAT or CSV"), name)
          : g_strdup_printf(_("Save the Weights “%s” as MAT or CSV"), name);
  g_autofree char *ending =
      g_strconcat("-", name, g_str_has_suffix(name, ".mat") ? "" : ".mat", NULL);
  choose(self, title, ending, write_weights);
}

static void on_save_patterns(GSimpleAction *action, GVariant *parameter, gpointer self) {
  choose(self, _("Save the Patterns as PAT or CSV"), ".pat", write_patterns);
}

static void on_log(GSimpleAction *action, GVariant *every, gpointer window) {
  BasinWindow *self = window;
  gboolean training = g_str_equal(g_action_get_name(G_ACTION(action)), "log-training");
  for (guint i = 0; basin_log_choices[i]; i++)
    if (g_str_equal(basin_log_choices[i], g_variant_get_string(every, NULL))) {
      self->log_format = basin_log_format_choose(i, training);
      choose(self, _("Save the Log as CSV"), "-log.csv", write_log);
    }
}

void basin_window_init_saving(BasinWindow *self) {
  static const GActionEntry entries[] = {
      {"save", on_save},
      {"save-as", on_save},
      {"save-weights", on_save_weights},
      {"save-patterns", on_save_patterns},
      {"log-states", on_log, "s"},
      {"log-training", on_log, "s"},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  self->recovery = basin_recovery_new(self->session);
  g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
}
