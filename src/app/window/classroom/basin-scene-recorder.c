/* A teacher's commands: adding the window's state to a lesson, and saving the lesson. */
#include <glib/gi18n.h>

#include "app/widgets/basin-dialogs.h"
#include "app/window/basin-window-private.h"
#include "app/window/classroom/basin-classroom.h"
#include "app/window/classroom/basin-page-settings.h"
#include "formats/lessons/basin-lesson-file.h"
#include "formats/lessons/basin-stage.h"

typedef struct {
  BasinDocument *document;
  BasinScene *scene;
  GBytes *workspace;
  GFile *file;
} Recording;

static void free_recording(gpointer data) {
  Recording *recording = data;
  basin_document_unref(recording->document);
  g_clear_pointer(&recording->scene, basin_scene_unref);
  g_bytes_unref(recording->workspace);
  g_clear_object(&recording->file);
  g_free(recording);
}

static Recording *new_recording(BasinWindow *self) {
  Recording *recording = g_new0(Recording, 1);
  recording->document = basin_document_ref(basin_session_get_document(self->session));
  return recording;
}

static gpointer record_model(gpointer data, BasinWork *work, GError **error) {
  Recording *recording = data;
  basin_scene_record_model(recording->scene, recording->document, &recording->workspace, error);
  return NULL;
}

static void deliver_scene(gpointer owner, gconstpointer data, gpointer result,
                          const GError *error) {
  BasinWindow *self = owner;
  const Recording *recording = data;
  if (!self->session)
    return;
  BasinNotebook *notebook = basin_director_ensure_notebook(self->director);
  const guint number = basin_notebook_count_steps(notebook) + 1;
  g_autofree char *title = g_strdup_printf(_("Scene %u"), number);
  g_autoptr(GError) refusal = NULL;
  if (error || !basin_notebook_add_scene(notebook, title, recording->scene, recording->workspace,
                                         &refusal)) {
    basin_alert(self, _("The Scene Could Not Be Added"), (error ? error : refusal)->message);
    return;
  }
  basin_window_show_lesson_bar(self, !self->presenting);
  basin_director_announce(self->director);
  g_autofree char *text = g_strdup_printf(_("Added as step %u"), number);
  basin_notify(self, text, NULL, NULL);
}

static void record_layout(BasinWindow *self, BasinScene *scene) {
  g_autoptr(GVariant) show = g_action_group_get_action_state(G_ACTION_GROUP(self), "show");
  if (basin_session_get_viewpoint(self->session)->show != BASIN_SHOW_ACTIVATION)
    basin_scene_put(scene, "show", g_variant_get_string(show, NULL));
  basin_scene_put(scene, "page", gtk_stack_get_visible_child_name(self->pages));
  if (gtk_widget_get_visible(self->pane_bar))
    basin_scene_put(scene, "pane", gtk_stack_get_visible_child_name(self->panes));
  scene->list = gtk_widget_get_visible(GTK_WIDGET(self->patterns));
  basin_page_settings_record(GTK_WIDGET(self->pages), scene);
}

void basin_window_add_scene(BasinWindow *self) {
  basin_window_finish_typing(self);
  const BasinViewpoint *at = basin_session_get_viewpoint(self->session);
  Recording *recording = new_recording(self);
  recording->scene = basin_scene_new();
  const BasinStage stage = {recording->document, at->pattern, at->cue,      at->start, at->state,
                            at->run_on,          at->task,    at->has_unit, at->unit,  at->pinned};
  basin_stage_record(&stage, recording->scene);
  record_layout(self, recording->scene);
  static const BasinWorkerClass recorder = {record_model, deliver_scene, free_recording};
  basin_worker_run_once(&recorder, self, recording);
}

static gpointer write_lesson(gpointer data, BasinWork *work, GError **error) {
  const Recording *recording = data;
  g_autoptr(BasinNotebook) notebook = basin_notebook_read(recording->document, error);
  if (notebook)
    basin_lesson_save(recording->file, notebook, error);
  return NULL;
}

static void deliver_lesson(gpointer owner, gconstpointer data, gpointer result,
                           const GError *error) {
  BasinWindow *self = owner;
  const Recording *recording = data;
  if (error) {
    basin_alert(self, _("The File Could Not Be Saved"), error->message);
    return;
  }
  basin_gallery_remember(recording->file);
  basin_notify_saved(self, recording->file);
}

static void save_to(gpointer self, GFile *file) {
  static const BasinWorkerClass writer = {write_lesson, deliver_lesson, free_recording};
  Recording *recording = new_recording(self);
  recording->file = g_object_ref(file);
  basin_worker_run_once(&writer, self, recording);
}

void basin_window_save_lesson(BasinWindow *self) {
  const BasinNotebook *notebook = basin_director_get_notebook(self->director);
  g_autofree char *name = g_strconcat(notebook->plan->title, BASIN_LESSON_EXTENSION, NULL);
  basin_choose_file_to_save(self, _("Save the Lesson, Without Answers"), name, save_to);
}
