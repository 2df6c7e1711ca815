/* Adding a view to the hand-in, with how it came about. */
#include <glib/gi18n.h>

#include "analysis/sweeps/basin-sweep-words.h"
#include "app/experiments/basin-experiments-page.h"
#include "app/widgets/basin-dialogs.h"
#include "app/widgets/basin-figure-view.h"
#include "app/window/basin-window-private.h"
#include "app/window/classroom/basin-classroom.h"
#include "app/window/classroom/basin-page-settings.h"

#define MOST_DRAWING_BYTES (2 << 20)

typedef struct {
  BasinFigure *figure; /* lent by the view */
  char *caption, *method;
} Snapshot;

static void free_snapshot(gpointer data) {
  Snapshot *snapshot = data;
  g_free(snapshot->caption);
  g_free(snapshot->method);
  g_free(snapshot);
}

/* A page's controls hold seeds of their own, such as a demonstration's. */
static void append_settings(GString *text, GtkWidget *page) {
  g_autoptr(BasinScene) scene = basin_scene_new();
  basin_page_settings_record(page, scene);
  if (!scene->settings)
    return;
  g_autofree char *recorded = g_strjoinv("; ", scene->settings);
  g_autoptr(GRegex) position = g_regex_new(" #[0-9]+(?=;|$)", 0, 0, NULL);
  g_autofree char *settings = g_regex_replace_literal(position, recorded, -1, 0, "", 0, NULL);
  g_string_append_printf(g_string_append_c(text, ' '), _("Settings: %s."),
                         g_strdelimit(settings, "_", ' '));
}

static char *dup_method(BasinWindow *self, BasinFigureView *view, const BasinFigure *figure) {
  BasinSession *session = self->session;
  const BasinDocument *document = basin_session_get_document(session);
  const BasinWeightSet *set = basin_document_get_weight_set(document);
  g_autofree char *description = basin_figure_describe(figure);
  g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, document->seed);
  GString *text = g_string_new(NULL);
  g_string_append_printf(text, "%s: %s\n", basin_figure_view_get_title(view), description);
  /* A sweep has networks and lesions of its own, whatever the window holds now. */
  const BasinSummary *summary = basin_experiment_get_summary(basin_session_get_experiment(session));
  if (summary && gtk_widget_get_ancestor(GTK_WIDGET(view), BASIN_TYPE_EXPERIMENTS_PAGE)) {
    g_autofree char *methods = basin_summary_dup_methods(summary);
    return g_string_free(g_string_append(text, g_strchomp(methods)), FALSE);
  }
  g_string_append_printf(text, _("Model “%s”; weights “%s”; seed %s; pattern “%s”; state %u."),
                         document->model->title ? document->model->title : _("Untitled"), set->name,
                         seed, basin_session_get_pattern(session)->name,
                         basin_session_get_state(session));
  if (set->progress.epoch > 0 || !set->trained)
    g_string_append_printf(g_string_append_c(text, ' '), _("Epochs trained: %u."),
                           set->progress.epoch);
  for (guint i = 0; i < document->damage->lesions->len; i++) {
    const BasinLesion *lesion = document->damage->lesions->pdata[i];
    g_autofree char *what = basin_lesion_dup_description(lesion);
    g_autofree char *own_seed = g_strdup_printf("%" G_GUINT64_FORMAT, lesion->seed);
    if (basin_lesion_is_active(lesion))
      g_string_append_printf(g_string_append_c(text, ' '), _("Lesion: %s; seed %s."), what,
                             own_seed);
  }
  append_settings(text, GTK_WIDGET(self->pages));
  return g_string_free(text, FALSE);
}

typedef struct {
  GBytes *png, *svg;
} Pictures;

static void free_pictures(Pictures *pictures) {
  g_bytes_unref(pictures->png);
  g_bytes_unref(pictures->svg);
  g_free(pictures);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pictures, free_pictures)

/* SVG would blur a grid that is so large as to be drawn as an image. */
static gboolean is_worth_keeping(GBytes *svg) {
  gsize size;
  const char *text = g_bytes_get_data(svg, &size);
  return size <= MOST_DRAWING_BYTES && !g_strstr_len(text, (gssize)size, "<image");
}

static GBytes *render(const Snapshot *snapshot, BasinPicture picture, GError **error) {
  return basin_figure_render(snapshot->figure, &(BasinLook){.text_scale = 1.4, .exported = TRUE},
                             BASIN_EXHIBIT_WIDTH, BASIN_EXHIBIT_HEIGHT, picture, error);
}

static gpointer take_snapshot(gpointer snapshot, BasinWork *work, GError **error) {
  g_autoptr(Pictures) pictures = g_new0(Pictures, 1);
  pictures->png = render(snapshot, BASIN_PICTURE_PNG, error);
  pictures->svg = pictures->png ? render(snapshot, BASIN_PICTURE_SVG, error) : NULL;
  if (!pictures->svg)
    return NULL;
  if (!is_worth_keeping(pictures->svg))
    g_clear_pointer(&pictures->svg, g_bytes_unref);
  return g_steal_pointer(&pictures);
}

static void deliver_snapshot(gpointer view, gconstpointer data, gpointer result,
                             const GError *error) {
  const Snapshot *snapshot = data;
  g_autoptr(Pictures) pictures = result;
  basin_figure_view_take_back(view);
  BasinWindow *window = BASIN_WINDOW(gtk_widget_get_root(view));
  if (!window || !window->session)
    return;
  if (error) {
    basin_alert(window, _("The Figure Could Not Be Added"), error->message);
    return;
  }
  /* The bar would crowd the page that the student is still working on. */
  const gboolean is_first = !basin_director_get_notebook(window->director);
  if (is_first)
    basin_window_show_lesson_bar(window, FALSE);
  BasinNotebook *notebook = basin_director_ensure_notebook(window->director);
  basin_notebook_add_exhibit(notebook, pictures->png, pictures->svg, snapshot->caption,
                             snapshot->method);
  basin_director_announce(window->director);
  g_autofree char *text =
      g_strdup_printf(_("Added to the hand-in as figure %u"), notebook->exhibits->len);
  basin_notify(window, text, _("Show"), is_first ? "win.hand-in" : NULL);
}

void basin_window_add_figure(BasinWindow *self, GtkWidget *widget) {
  BasinFigureView *view = widget ? basin_figure_view_find(widget) : NULL;
  BasinFigure *figure = view ? basin_figure_view_lend(view) : NULL;
  if (!figure) {
    basin_alert(self, _("The Figure Could Not Be Added"),
                _("It shows nothing yet, or is still being exported."));
    return;
  }
  Snapshot *snapshot = g_new(Snapshot, 1);
  const BasinNotebook *notebook = basin_director_get_notebook(self->director);
  const BasinLessonStep *step = notebook ? basin_notebook_get_step(notebook) : NULL;
  *snapshot = (Snapshot){figure, g_strdup(step ? step->title : basin_figure_view_get_title(view)),
                         dup_method(self, view, figure)};
  static const BasinWorkerClass photographer = {take_snapshot, deliver_snapshot, free_snapshot,
                                                (GDestroyNotify)free_pictures};
  basin_worker_run_once(&photographer, view, snapshot);
}
