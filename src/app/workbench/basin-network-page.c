#include "app/workbench/basin-network-page.h"

#include <math.h>

#include "app/session/basin-session-picture.h"
#include "app/widgets/basin-figure-view.h"

#define DRAG_STEP 6 /* pixels */

struct _BasinNetworkPage {
  BasinPanel parent;
  BasinFigureView *view;
  double x, y; /* where the pointer last was */
};

G_DEFINE_FINAL_TYPE(BasinNetworkPage, basin_network_page, BASIN_TYPE_PANEL)

static BasinFigure *new_figure(BasinSession *session) {
  BasinNetworkView view = basin_session_view_network(session);
  if (!view.trace)
    return NULL;
  const BasinModel *model = basin_session_get_document(session)->model;
  g_autofree gboolean *pools = g_new0(gboolean, model->n_pools);
  g_autofree gboolean *projections = g_new0(gboolean, model->n_projections);
  int in_hand = basin_session_get_viewpoint(session)->lesion;
  if (in_hand >= 0) {
    const BasinLesion *lesion = view.damage->lesions->pdata[in_hand];
    for (guint p = 0; p < model->n_pools; p++)
      pools[p] = basin_lesion_covers_pool(lesion, model, p);
    for (guint p = 0; p < model->n_projections; p++)
      projections[p] = basin_lesion_covers_projection(lesion, model, p);
    view.selected_pools = pools;
    view.selected_projections = projections;
  }
  return basin_network_figure_new(&view);
}

static void basin_network_page_refresh(BasinPanel *panel, BasinChange changes) {
  BasinNetworkPage *self = BASIN_NETWORK_PAGE(panel);
  if (changes &
      (BASIN_CHANGE_TRACE | BASIN_CHANGE_STATE | BASIN_CHANGE_TASK | BASIN_CHANGE_SELECTION))
    basin_figure_view_take_figure(self->view, new_figure(basin_panel_get_session(panel)));
}

/* A quick drag jumps over units that it should paint. */
static void fill_in_drag(BasinNetworkPage *self, const BasinPointer *pointer) {
  const BasinFigure *figure = basin_figure_view_get_figure(self->view);
  guint steps = (guint)(hypot(pointer->x - self->x, pointer->y - self->y) / DRAG_STEP);
  for (guint i = 1; figure && i <= steps; i++) {
    BasinPointer between = *pointer;
    between.passing = TRUE;
    between.x = self->x + (pointer->x - self->x) * i / (steps + 1);
    between.y = self->y + (pointer->y - self->y) * i / (steps + 1);
    between.pick = basin_figure_pick(figure, between.x, between.y);
    basin_session_offer_pointer(basin_panel_get_session(self), &between);
    basin_pick_clear(&between.pick);
  }
}

static gboolean on_pointed(BasinNetworkPage *self, const BasinPointer *pointer) {
  if (pointer->gesture == BASIN_GESTURE_DRAG)
    fill_in_drag(self, pointer);
  self->x = pointer->x;
  self->y = pointer->y;
  return basin_session_point_at_network(basin_panel_get_session(self), pointer);
}

static void on_moved(BasinNetworkPage *self, int right, int down) {
  const BasinFigure *figure = basin_figure_view_get_figure(self->view);
  if (figure)
    basin_session_move_in_network(basin_panel_get_session(self), figure, right, down);
}

static void basin_network_page_class_init(BasinNetworkPageClass *class) {
  BASIN_PANEL_CLASS(class)->refresh = basin_network_page_refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("workbench/network-page.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinNetworkPage, view);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
  gtk_widget_class_bind_template_callback(widget_class, on_moved);
}

static void basin_network_page_init(BasinNetworkPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
