#include <glib/gi18n.h>

#include "analysis/tasks/basin-readout.h"
#include "app/inside/basin-inside.h"
#include "app/session/basin-moment.h"
#include "app/widgets/basin-controls.h"
#include "app/widgets/basin-figure-view.h"
#include "figures/dynamics/basin-map-figure.h"
#include "network/basin-kind.h"

#define KEY_STEP 0.125

struct _BasinMapPage {
  BasinPanel parent;
  BasinFigureView *view;
  GtkDropDown *first, *second, *third;
  GtkLabel *status;
  GtkSpinner *spinner;
  /* Coarse maps follow a slider; a fine one is started when they have caught up. */
  BasinWorker *coarse, *fine;
  char *names[3]; /* of the items, once chosen */
  BasinMap *map;
  gboolean showing_items;
  double x, y; /* the point last settled from */
};

G_DEFINE_FINAL_TYPE(BasinMapPage, basin_map_page, BASIN_TYPE_PANEL)

gboolean basin_map_page_applies(const BasinDocument *document) {
  return basin_map_applies(document->model);
}

static gpointer make_map(gpointer request, BasinWork *work, GError **error) {
  const BasinMoment *moment = request;
  guint size;
  const char *names[3];
  g_variant_get(moment->settings, "(um&sm&sm&s)", &size, &names[0], &names[1], &names[2]);
  g_autoptr(BasinAttractors) attractors = basin_moment_dup_attractors(moment, work, error);
  if (!attractors)
    return NULL;
  BasinPlane plane = {attractors};
  gboolean all_found = TRUE;
  for (guint i = 0; i < 3; i++) {
    int item = names[i] ? basin_attractors_find(attractors, names[i]) : -1;
    plane.items[i] = MAX(item, 0);
    all_found &= item >= 0;
  }
  if (!all_found)
    basin_plane_choose_items(&plane);
  BasinNetwork network = basin_document_get_network(moment->document);
  BasinMap *map = basin_map_new(&plane, &network, size, 0, basin_work_get_cancellable(work), error);
  if (map)
    map->damaged = basin_document_is_damaged(moment->document);
  return map;
}

static void request_map(BasinMapPage *self, BasinWorker *worker) {
  guint size = worker == self->fine ? BASIN_MAP_FINE : BASIN_MAP_COARSE;
  basin_worker_cancel(self->fine);
  gtk_spinner_start(self->spinner);
  GVariant *settings =
      g_variant_new("(umsmsms)", size, self->names[0], self->names[1], self->names[2]);
  basin_worker_submit(worker, basin_moment_new(basin_panel_get_session(self), settings));
}

static void show_status(BasinMapPage *self, const BasinTrace *path, guint state) {
  if (!path) {
    gtk_label_set_text(self->status, _("Click a point to settle from it"));
    return;
  }
  const BasinDocument *document = basin_panel_get_document(self);
  g_autofree char *text = basin_readout_dup_heading(path, 0, state, document->patterns);
  gtk_label_set_text(self->status, text);
}

static void show_map(BasinMapPage *self) {
  if (!self->map)
    return;
  BasinSession *session = basin_panel_get_session(self);
  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(session);
  const BasinTrace *trace = basin_session_get_trace(session);
  gboolean has_path = viewpoint->start && trace && trace->patterns[0] == viewpoint->cue &&
                      trace->width == self->map->plane.attractors->units;
  guint state = basin_session_get_state(session);
  show_status(self, has_path ? trace : NULL, state);
  basin_figure_view_take_figure(self->view,
                                basin_map_figure_new(self->map, has_path ? trace : NULL, state));
}

static void show_items(BasinMapPage *self) {
  const BasinPlane *plane = &self->map->plane;
  GtkDropDown *const drop_downs[] = {self->first, self->second, self->third};
  self->showing_items = TRUE;
  for (guint i = 0; i < 3; i++) {
    g_free(self->names[i]);
    self->names[i] = g_strdup(plane->attractors->names[plane->items[i]]);
    basin_drop_down_show(drop_downs[i], (const char *const *)plane->attractors->names,
                         plane->items[i]);
  }
  self->showing_items = FALSE;
}

static void deliver_map(gpointer owner, gconstpointer request, gpointer result,
                        const GError *error) {
  BasinMapPage *self = owner;
  g_clear_pointer(&self->map, basin_map_unref);
  self->map = result;
  gtk_spinner_set_spinning(self->spinner, basin_worker_is_busy(self->coarse));
  /* Until this model has had a map, the menus hold nothing, or another model's items. */
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->first)),
                         self->map || self->names[1]);
  if (!self->map) {
    basin_figure_view_take_figure(self->view, basin_notice_figure_new(error->message));
    return;
  }
  show_map(self);
  if (self->map->size == BASIN_MAP_COARSE && !basin_worker_is_busy(self->coarse)) {
    show_items(self);
    if (!basin_session_get_activity(basin_panel_get_session(self))->training)
      request_map(self, self->fine);
  }
}

static void forget_items(BasinMapPage *self) {
  for (guint i = 0; i < 3; i++)
    g_clear_pointer(&self->names[i], g_free);
}

static void refresh(BasinPanel *panel, BasinChange changes) {
  BasinMapPage *self = BASIN_MAP_PAGE(panel);
  BasinSession *session = basin_panel_get_session(panel);
  const BasinDocument *document = basin_session_get_document(session);
  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(session);
  if (changes & BASIN_CHANGE_OPENED) {
    basin_worker_cancel(self->coarse);
    g_clear_pointer(&self->map, basin_map_unref);
    basin_figure_view_take_figure(self->view,
                                  basin_notice_figure_new(_("Finding the attractors…")));
    forget_items(self);
    if (viewpoint->pattern < basin_pattern_set_count(document->patterns))
      self->names[0] = g_strdup(basin_pattern_set_get_item(document->patterns, viewpoint->pattern));
  }
  gboolean left_coarse = self->map && self->map->size == BASIN_MAP_COARSE &&
                         !gtk_spinner_get_spinning(self->spinner) &&
                         !basin_session_get_activity(session)->training;
  if (left_coarse || changes & (BASIN_CHANGE_NETWORK | BASIN_CHANGE_PATTERNS))
    request_map(self, self->coarse);
  if (changes & (BASIN_CHANGE_TRACE | BASIN_CHANGE_STATE))
    show_map(self);
}

/* Choosing an item that another corner has swaps the two. */
static void on_item(BasinMapPage *self, GParamSpec *spec, GtkDropDown *drop_down) {
  GtkStringObject *item = gtk_drop_down_get_selected_item(drop_down);
  if (self->showing_items || basin_panel_is_refreshing(self) || !item)
    return;
  guint corner = drop_down == self->first ? 0 : drop_down == self->second ? 1 : 2;
  g_autofree char *before = self->names[corner];
  self->names[corner] = g_strdup(gtk_string_object_get_string(item));
  for (guint i = 0; i < 3; i++) {
    if (i != corner && g_strcmp0(self->names[i], self->names[corner]) == 0) {
      g_free(self->names[i]);
      self->names[i] = g_strdup(before);
    }
  }
  request_map(self, self->coarse);
}

static void settle_from(BasinMapPage *self, double x, double y) {
  BasinSession *session = basin_panel_get_session(self);
  const BasinModel *model = basin_session_get_document(session)->model;
  guint units = basin_model_count_units(model);
  if (!self->map || self->map->plane.attractors->units != units)
    return;
  self->x = CLAMP(x, BASIN_MAP_LOW, BASIN_MAP_HIGH);
  self->y = CLAMP(y, BASIN_MAP_LOW, BASIN_MAP_HIGH);
  float *net_inputs = g_new(float, units);
  basin_plane_fill_start(&self->map->plane, self->x, self->y, net_inputs);
  g_autoptr(GBytes) start = g_bytes_new_take(net_inputs, units * sizeof(float));
  g_autoptr(BasinPattern) cue =
      basin_plane_dup_cue(&self->map->plane, _("a point of the basin map"), self->x, self->y);
  basin_session_set_cue(session, cue, start);
  basin_session_set_run_on(session, basin_plane_count_ticks(&self->map->plane) -
                                        basin_model_count_ticks(model));
  basin_session_settle_from_start(session);
}

static gboolean on_pointed(BasinMapPage *self, const BasinPointer *pointer) {
  if (pointer->gesture == BASIN_GESTURE_PRESS && pointer->pick.kind == BASIN_PICK_POINT)
    settle_from(self, pointer->pick.x, pointer->pick.y);
  return FALSE;
}

static void on_moved(BasinMapPage *self, int right, int down) {
  settle_from(self, self->x + right * KEY_STEP, self->y - down * KEY_STEP);
}

static void basin_map_page_dispose(GObject *object) {
  BasinMapPage *self = BASIN_MAP_PAGE(object);
  g_clear_pointer(&self->coarse, basin_worker_free);
  g_clear_pointer(&self->fine, basin_worker_free);
  g_clear_pointer(&self->map, basin_map_unref);
  forget_items(self);
  G_OBJECT_CLASS(basin_map_page_parent_class)->dispose(object);
}

static void basin_map_page_class_init(BasinMapPageClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_map_page_dispose;
  BASIN_PANEL_CLASS(class)->refresh = refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, BASIN_RESOURCE("inside/map-page.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinMapPage, view);
  gtk_widget_class_bind_template_child(widget_class, BasinMapPage, first);
  gtk_widget_class_bind_template_child(widget_class, BasinMapPage, second);
  gtk_widget_class_bind_template_child(widget_class, BasinMapPage, third);
  gtk_widget_class_bind_template_child(widget_class, BasinMapPage, status);
  gtk_widget_class_bind_template_child(widget_class, BasinMapPage, spinner);
  gtk_widget_class_bind_template_callback(widget_class, on_item);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
  gtk_widget_class_bind_template_callback(widget_class, on_moved);
}

static void basin_map_page_init(BasinMapPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  static const BasinWorkerClass mapper = {make_map, deliver_map, basin_moment_free,
                                          (GDestroyNotify)basin_map_unref};
  self->coarse = basin_worker_new(&mapper, self);
  self->fine = basin_worker_new(&mapper, self);
  basin_drop_down_make_searchable(self->first);
  basin_drop_down_make_searchable(self->second);
  basin_drop_down_make_searchable(self->third);
}
