#include "app/window/classroom/basin-director.h"

#include <glib/gi18n.h>

#include "app/widgets/basin-appearance.h"
#include "app/widgets/basin-dialogs.h"
#include "app/window/basin-window-private.h"
#include "app/window/classroom/basin-page-settings.h"
#include "formats/lessons/basin-stage.h"

#define POINTED_AT "pointed-at"

/* A page may have to work something out before it can offer a control's value. */
enum {
  RETRY_MS = 40,
  MOST_RETRIES = 500,
  MOST_POINTING_RETRIES = 25,
};

struct _BasinDirector {
  GObject parent;
  BasinWindow *window;
  BasinNotebook *notebook;
  BasinWorker *stager;

  BasinScene *unfinished; /* whose controls are still to be set */
  guint controls_done, retries;
  guint source;
  gboolean turned;    /* to another step, whose scene is still being finished */
  GPtrArray *pointed; /* GtkWidget */

  gboolean holds_bars; /* scenes show and hide the side bars, which return to these afterwards */
  gboolean usual_patterns, usual_pane;
};

G_DEFINE_FINAL_TYPE(BasinDirector, basin_director, G_TYPE_OBJECT)

static guint changed_signal;

BasinNotebook *basin_director_get_notebook(BasinDirector *self) {
  return self->notebook;
}

BasinNotebook *basin_director_ensure_notebook(BasinDirector *self) {
  if (!self->notebook)
    self->notebook = basin_notebook_new();
  return self->notebook;
}

gboolean basin_director_is_busy(BasinDirector *self) {
  return basin_worker_is_busy(self->stager) || self->source;
}

void basin_director_keep(BasinDirector *self) {
  g_autoptr(GHashTable) extras = basin_notebook_write(self->notebook);
  basin_session_keep_notebook(self->window->session, extras);
}

static void stop_pointing(BasinDirector *self) {
  for (guint i = 0; i < self->pointed->len; i++)
    gtk_widget_remove_css_class(self->pointed->pdata[i], POINTED_AT);
  g_ptr_array_set_size(self->pointed, 0);
}

static GtkWidget *find_control(BasinDirector *self, const char *name) {
  GtkWidget *const places[] = {GTK_WIDGET(self->window->pages), self->window->pane_bar,
                               GTK_WIDGET(self->window)};
  GtkWidget *found = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(places) && !found; i++)
    found = basin_control_find(places[i], name);
  return found;
}

/* Each of these gives what is not to be found yet, or NULL. */

static const char *point(BasinDirector *self) {
  const BasinLessonStep *step = basin_notebook_get_step(self->notebook);
  const char *missing = NULL;
  stop_pointing(self);
  for (guint i = 0; step && i < step->points->len; i++) {
    GtkWidget *control = find_control(self, step->points->pdata[i]);
    if (!control) {
      missing = step->points->pdata[i];
      continue;
    }
    gtk_widget_add_css_class(control, POINTED_AT);
    g_ptr_array_add(self->pointed, g_object_ref(control));
  }
  return missing;
}

static const char *work_controls(BasinDirector *self) {
  char **settings = self->unfinished->settings;
  for (; settings && settings[self->controls_done]; self->controls_done++) {
    const char *setting = settings[self->controls_done];
    if (!basin_page_settings_apply(GTK_WIDGET(self->window->pages), setting) &&
        !basin_page_settings_apply(self->window->pane_bar, setting))
      return setting;
  }
  return NULL;
}

static void report_missing(BasinDirector *self, const char *missing) {
  g_autofree char *text = g_strdup_printf(_("This scene’s “%s” is not in the window"), missing);
  basin_notify(self->window, text, NULL, NULL);
}

/* A clicker has no key for Play, so a step that asks for it plays by itself. */
static gboolean plays_by_itself(BasinDirector *self) {
  const BasinLessonStep *step = basin_notebook_get_step(self->notebook);
  return self->turned && self->window->presenting && !step->predicts &&
         g_ptr_array_find_with_equal_func(step->points, "win.play", g_str_equal, NULL);
}

static gboolean finish_scene(gpointer data) {
  BasinDirector *self = data;
  const char *missing = self->unfinished ? work_controls(self) : NULL;
  if (missing && ++self->retries < MOST_RETRIES)
    return G_SOURCE_CONTINUE;
  if ((self->unfinished && self->unfinished->play) || plays_by_itself(self))
    basin_session_set_playing(self->window->session, TRUE);
  self->turned = FALSE;
  g_clear_pointer(&self->unfinished, basin_scene_unref);

  const char *unseen = point(self);
  /* Some controls are the lesson bar's own. */
  if (!gtk_widget_get_visible(GTK_WIDGET(self->window->lesson_bar)))
    unseen = NULL;
  if (unseen && ++self->retries < MOST_POINTING_RETRIES)
    return G_SOURCE_CONTINUE;
  if (missing || unseen)
    report_missing(self, missing ? missing : unseen);
  self->source = 0;
  g_signal_emit(self, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

static void finish_soon(BasinDirector *self) {
  self->retries = 0;
  if (!self->source && !basin_worker_is_busy(self->stager))
    self->source = g_timeout_add(RETRY_MS, finish_scene, self);
}

static void halt(BasinDirector *self) {
  basin_worker_cancel(self->stager);
  g_clear_handle_id(&self->source, g_source_remove);
  g_clear_pointer(&self->unfinished, basin_scene_unref);
  stop_pointing(self);
}

void basin_director_announce(BasinDirector *self) {
  basin_director_keep(self);
  point(self);
  g_signal_emit(self, changed_signal, 0);
}

static void show_bars(gboolean patterns, gboolean pane) {
  g_settings_set_boolean(basin_settings_get(), "show-patterns", patterns);
  g_settings_set_boolean(basin_settings_get(), "show-pane", pane);
}

static void release_bars(BasinDirector *self) {
  if (self->holds_bars)
    show_bars(self->usual_patterns, self->usual_pane);
  self->holds_bars = FALSE;
}

/* Before its widget goes, or it would pass to any control, which might then keep the keys that move
 * through time. */
static void drop_focus(BasinDirector *self) {
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self->window));
  if (focus && !gtk_widget_is_ancestor(focus, GTK_WIDGET(self->window->lesson_bar)))
    gtk_window_set_focus(GTK_WINDOW(self->window), NULL);
}

static void arrange(BasinDirector *self, const BasinScene *scene) {
  if (!self->holds_bars) {
    self->usual_patterns = g_settings_get_boolean(basin_settings_get(), "show-patterns");
    self->usual_pane = g_settings_get_boolean(basin_settings_get(), "show-pane");
    self->holds_bars = TRUE;
  }
  drop_focus(self);
  show_bars(scene->list, scene->pane != NULL);
  if (scene->pane && !basin_window_show_pane(self->window, scene->pane))
    report_missing(self, scene->pane);
  const char *page = scene->page ? scene->page : "network";
  if (!basin_window_show_fresh_page(self->window, page)) {
    basin_window_show_page(self->window, "network");
    report_missing(self, page);
  }
  if (!scene->show)
    return;
  GActionGroup *actions = G_ACTION_GROUP(self->window);
  g_action_group_activate_action(actions, "show", g_variant_new_string(scene->show));
  g_autoptr(GVariant) shown = g_action_group_get_action_state(actions, "show");
  if (!g_str_equal(g_variant_get_string(shown, NULL), scene->show))
    report_missing(self, scene->show);
}

static void look(BasinDirector *self, const BasinScene *scene, const BasinStage *stage) {
  BasinSession *session = self->window->session;
  basin_session_set_pattern(session, stage->pattern);
  basin_session_set_cue(session, stage->cue, stage->start);
  basin_session_set_run_on(session, stage->run_on);
  basin_session_set_state(session, stage->state);
  basin_session_set_step(session, BASIN_EVERY_TICK);
  basin_session_set_task(session, stage->task);
  for (guint i = 0; i < stage->pinned->len; i++)
    basin_session_pin_unit(session, g_array_index(stage->pinned, BasinUnit, i), TRUE);
  basin_session_select_unit(session, stage->has_unit ? &stage->unit : NULL);
  arrange(self, scene);
  self->unfinished = basin_scene_ref(scene);
  self->controls_done = 0;
  finish_soon(self);
}

typedef struct {
  BasinScene *scene;
  GBytes *workspace;
} Request;

static void free_request(gpointer data) {
  Request *request = data;
  basin_scene_unref(request->scene);
  g_bytes_unref(request->workspace);
  g_free(request);
}

static gpointer make_stage(gpointer data, BasinWork *work, GError **error) {
  const Request *request = data;
  g_autoptr(BasinDocument) base = basin_scene_open_model(request->scene, request->workspace, error);
  return base ? basin_stage_new(request->scene, base, basin_work_get_cancellable(work), error)
              : NULL;
}

/* Going from scene to scene is no work that closing should ask about. */
static gboolean is_untouched(BasinDirector *self) {
  return !self->window->file_is_workspace && !basin_window_is_modified(self->window);
}

static void deliver_stage(gpointer owner, gconstpointer data, gpointer result,
                          const GError *error) {
  BasinDirector *self = owner;
  const Request *request = data;
  g_autoptr(BasinStage) stage = result;
  if (stage) {
    const gboolean untouched = is_untouched(self);
    drop_focus(self);
    basin_session_replace(self->window->session, stage->document, _("Set Scene"));
    if (untouched)
      basin_window_mark_saved(self->window);
    look(self, request->scene, stage);
  } else {
    basin_alert(self->window, _("The Scene Could Not Be Set"), error->message);
  }
  g_signal_emit(self, changed_signal, 0);
}

void basin_director_restore(BasinDirector *self) {
  const BasinScene *scene = basin_notebook_get_step(self->notebook)->scene;
  GBytes *workspace = g_hash_table_lookup(self->notebook->models, scene->model);
  Request *request = g_new(Request, 1);
  *request = (Request){basin_scene_ref(scene), workspace ? g_bytes_ref(workspace) : NULL};
  halt(self);
  basin_worker_submit(self->stager, request);
  g_signal_emit(self, changed_signal, 0);
}

void basin_director_go(BasinDirector *self, guint step) {
  if (step >= basin_notebook_count_steps(self->notebook))
    return;
  const BasinScene *before = basin_notebook_get_step(self->notebook)->scene;
  const gboolean untouched = is_untouched(self);
  self->notebook->step = step;
  self->turned = TRUE;
  finish_soon(self);
  basin_director_announce(self);
  if (untouched)
    basin_window_mark_saved(self->window);
  if (basin_notebook_get_step(self->notebook)->scene != before)
    basin_director_restore(self);
}

void basin_director_adopt(BasinDirector *self) {
  const BasinDocument *document = basin_session_get_document(self->window->session);
  g_autoptr(GError) error = NULL;
  halt(self);
  release_bars(self);
  self->turned = FALSE;
  g_clear_pointer(&self->notebook, basin_notebook_free);
  if (basin_document_has_notebook(document))
    self->notebook = basin_notebook_read(document, &error);
  if (error)
    basin_alert(self->window, _("The Lesson Could Not Be Read"), error->message);
  const BasinLessonStep *step = self->notebook ? basin_notebook_get_step(self->notebook) : NULL;
  /* Work that was saved on a detour may not fit the scene. */
  g_autoptr(BasinStage) stage = step ? basin_stage_new_view(step->scene, document, NULL) : NULL;
  if (stage)
    look(self, step->scene, stage);
  g_signal_emit(self, changed_signal, 0);
}

BasinDirector *basin_director_new(BasinWindow *window) {
  BasinDirector *self = g_object_new(BASIN_TYPE_DIRECTOR, NULL);
  self->window = window;
  return self;
}

static void basin_director_dispose(GObject *object) {
  BasinDirector *self = BASIN_DIRECTOR(object);
  if (self->stager)
    halt(self);
  release_bars(self);
  g_clear_pointer(&self->stager, basin_worker_free);
  g_clear_pointer(&self->pointed, g_ptr_array_unref);
  g_clear_pointer(&self->notebook, basin_notebook_free);
  G_OBJECT_CLASS(basin_director_parent_class)->dispose(object);
}

static void basin_director_class_init(BasinDirectorClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_director_dispose;
  changed_signal = g_signal_new("changed", BASIN_TYPE_DIRECTOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void basin_director_init(BasinDirector *self) {
  static const BasinWorkerClass stager = {make_stage, deliver_stage, free_request,
                                          (GDestroyNotify)basin_stage_free};
  self->stager = basin_worker_new(&stager, self);
  self->pointed = g_ptr_array_new_with_free_func(g_object_unref);
}
