/* Writing the window's work to files, and not letting go of it unsaved. */
#include "app/window/basin-window-private.h"

#include <glib/gi18n.h>

#include "app/widgets/basin-dialogs.h"
#include "app/window/classroom/basin-classroom.h"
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
  g_clear_object(&self->save_after_sweep);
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
} Part;

typedef struct {
  GFile *file;
  Part part;
  BasinDocument *document;
} Writing;

static void free_writing(gpointer data) {
  Writing *writing = data;
  g_object_unref(writing->file);
  basin_document_unref(writing->document);
  g_free(writing);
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
  *writing = (Writing){g_object_ref(file), part,
                       basin_document_ref(basin_session_get_document(self->session))};
  self->saving = TRUE;
  basin_session_seal(self->session);
  basin_worker_run_once(&writer, self, writing);
}

static void write_workspace(gpointer self, GFile *file) {
  stay(self);
  start_writing(self, file, WRITE_WORKSPACE);
}

static gboolean is_sweeping(BasinWindow *self) {
  return basin_experiment_get_progress(basin_session_get_experiment(self->session)) != NULL;
}

static void write_once_sweep_ends(BasinWindow *self) {
  g_autoptr(GFile) file = is_sweeping(self) ? NULL : g_steal_pointer(&self->save_after_sweep);
  if (file)
    start_writing(self, file, WRITE_WORKSPACE);
}

/* A sweep's latest results reach the document when it stops. */
static void write_workspace_and_leave(gpointer window, GFile *file) {
  BasinWindow *self = window;
  self->leaving = TRUE;
  g_set_object(&self->save_after_sweep, file);
  basin_experiment_stop(basin_session_get_experiment(self->session));
  write_once_sweep_ends(self);
}

static void write_weights(gpointer self, GFile *file) {
  start_writing(self, file, WRITE_WEIGHTS);
}

static void write_patterns(gpointer self, GFile *file) {
  start_writing(self, file, WRITE_PATTERNS);
}

void basin_window_choose_output(BasinWindow *self, const char *title, const char *ending,
                                BasinFileChosen chosen) {
  basin_window_finish_typing(self);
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
    basin_window_choose_output(self, _("Save Workspace"), BASIN_WORKSPACE_EXTENSION, write);
  else
    write(self, self->file);
}

static void on_leave_answered(gpointer owner, const char *id) {
  BASIN_WINDOW(owner)->asking = FALSE;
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
  if (self->asking)
    return;
  if (self->saving) {
    self->leaving = TRUE;
  } else if (basin_window_is_modified(self) || is_sweeping(self)) {
    self->asking = TRUE;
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

static void on_stop_answered(gpointer window, const char *id) {
  if (!g_str_equal(id, "stop"))
    return;
  g_action_group_activate_action(window, "stop-log", NULL);
  g_action_group_activate_action(window, "stop-frames", NULL);
  basin_window_leave(window, NULL);
}

static gboolean on_close_request(BasinWindow *self) {
  const BasinChoice choices[] = {
      {"cancel", _("_Cancel")}, {"stop", _("_Stop"), ADW_RESPONSE_DESTRUCTIVE}, {NULL}};
  if (basin_worker_is_busy(self->logger))
    basin_ask(self, _("Stop the Log?"),
              _("A log is still being written. Its file will keep what is done."), choices,
              on_stop_answered);
  else if (self->filming)
    basin_ask(self, _("Stop the Frames?"),
              _("Frames are still being drawn. Their folder will keep those that are done."),
              choices, on_stop_answered);
  else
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
  basin_window_choose_output(self, title, ending, write_weights);
}

static void on_save_patterns(GSimpleAction *action, GVariant *parameter, gpointer self) {
  basin_window_choose_output(self, _("Save the Patterns as PAT or CSV"), ".pat", write_patterns);
}

void basin_window_init_saving(BasinWindow *self) {
  static const GActionEntry entries[] = {
      {"save", on_save},
      {"save-as", on_save},
      {"save-weights", on_save_weights},
      {"save-patterns", on_save_patterns},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  self->recovery = basin_recovery_new(self->session);
  g_signal_connect_swapped(basin_session_get_experiment(self->session), "changed",
                           G_CALLBACK(write_once_sweep_ends), self);
  g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
}
