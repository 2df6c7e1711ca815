/* A settling run as numbered pictures. It steps the window itself, and so works for any page. */
#include <glib/gi18n.h>

#include "app/widgets/basin-appearance.h"
#include "app/widgets/basin-dialogs.h"
#include "app/widgets/basin-figure-view.h"
#include "app/window/basin-window-private.h"
#include "app/window/classroom/basin-classroom.h"
#include "formats/io/basin-save.h"

enum {
  FRAME_WIDTH = 1920,
  FRAME_HEIGHT = 1080,
  POLL_MS = 5,
  MOST_POLLS = 600,
};

typedef struct {
  BasinWindow *window;
  BasinFigureView *view;
  GFile *folder;
  BasinLook look;
  guint state, last, state_before;
  BasinFigure *figure; /* of the frame before, or the one being drawn */
  guint polls;
} Film;

static void free_film(gpointer data) {
  Film *film = data;
  g_object_unref(film->window);
  g_object_unref(film->view);
  g_object_unref(film->folder);
  g_clear_pointer(&film->figure, basin_figure_unref);
  g_free(film);
}

static void finish(Film *film, const char *trouble) {
  if (film->window->session) {
    g_autofree char *name = basin_file_dup_title(film->folder);
    g_autofree char *done =
        g_strdup_printf(ngettext("Saved %u frame in “%s”", "Saved %u frames in “%s”", film->state),
                        film->state, name);
    film->window->filming = FALSE;
    basin_notify(film->window, done, NULL, NULL);
    if (trouble)
      basin_alert(film->window, _("The Frames Could Not All Be Exported"), trouble);
    else
      basin_session_set_state(film->window->session, film->state_before);
  }
  free_film(film);
}

static gpointer draw_frame(gpointer data, BasinWork *work, GError **error) {
  const Film *film = *(Film **)data;
  g_autoptr(GBytes) picture = basin_figure_render(film->figure, &film->look, FRAME_WIDTH,
                                                  FRAME_HEIGHT, BASIN_PICTURE_PNG, error);
  g_autofree char *name = g_strdup_printf("state-%0*u.png", film->last > 999 ? 6 : 3, film->state);
  g_autoptr(GFile) file = g_file_get_child(film->folder, name);
  if (picture)
    basin_file_save(file, picture, error);
  return NULL;
}

static void begin_frame(Film *film);

static void deliver_frame(gpointer view, gconstpointer data, gpointer result, const GError *error) {
  Film *film = *(Film *const *)data;
  basin_figure_view_take_back(view);
  film->state += !error;
  if (error || film->state > film->last || !film->window->session || !film->window->filming)
    finish(film, error ? error->message : NULL);
  else
    begin_frame(film);
}

static gboolean await_figure(gpointer data) {
  Film *film = data;
  BasinSession *session = film->window->session;
  if (!session || !gtk_widget_get_mapped(GTK_WIDGET(film->view)) ||
      basin_session_get_viewpoint(session)->state != film->state) {
    finish(film, _("The view was changed while they were being drawn."));
    return G_SOURCE_REMOVE;
  }
  BasinFigure *figure = basin_figure_view_lend(film->view);
  if (figure && figure != film->figure) {
    g_clear_pointer(&film->figure, basin_figure_unref);
    film->figure = basin_figure_ref(figure);
    static const BasinWorkerClass painter = {draw_frame, deliver_frame, g_free};
    basin_worker_run_once(&painter, film->view, g_memdup2(&data, sizeof data));
    return G_SOURCE_REMOVE;
  }
  if (figure)
    basin_figure_view_take_back(film->view);
  if (++film->polls < MOST_POLLS)
    return G_SOURCE_CONTINUE;
  finish(film, _("This view does not change from state to state."));
  return G_SOURCE_REMOVE;
}

static void begin_frame(Film *film) {
  BasinSession *session = film->window->session;
  g_clear_pointer(&film->figure, basin_figure_unref);
  BasinFigure *shown = basin_figure_view_lend(film->view);
  if (shown && basin_session_get_viewpoint(session)->state != film->state)
    film->figure = basin_figure_ref(shown);
  if (shown)
    basin_figure_view_take_back(film->view);
  basin_session_set_state(session, film->state);
  film->polls = 0;
  g_timeout_add(POLL_MS, await_figure, film);
}

static void export_to(gpointer owner, GFile *folder) {
  BasinWindow *self = owner;
  BasinFigureView *view = basin_figure_view_find(GTK_WIDGET(self->pages));
  g_autoptr(GError) error = NULL;
  if (!view || self->filming || !g_file_make_directory(folder, NULL, &error)) {
    basin_alert(self, _("The View Could Not Be Exported"),
                error ? error->message : _("It shows nothing yet, or is still being exported."));
    return;
  }
  Film *film = g_new(Film, 1);
  *film = (Film){g_object_ref(self),
                 g_object_ref(view),
                 g_object_ref(folder),
                 basin_appearance_get_look(basin_appearance_get_default()),
                 .last = basin_session_get_last_state(self->session),
                 .state_before = basin_session_get_state(self->session)};
  self->filming = TRUE;
  basin_session_set_playing(self->session, FALSE);
  basin_notify(self, _("Drawing the frames…"), _("_Stop"), "win.stop-frames");
  begin_frame(film);
}

void basin_window_export_frames(BasinWindow *self) {
  basin_choose_file_to_save(self, _("Name a New Folder for the Frames"), _("Frames"), export_to);
}
