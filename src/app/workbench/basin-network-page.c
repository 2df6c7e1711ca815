#include "app/workbench/basin-network-page.h"

#include <math.h>

#include "app/widgets/basin-figure-view.h"

#define DRAG_STEP 6 /* pixels */

struct _BasinNetworkPage {
  BasinPanel parent;
  BasinFigureView *view;
  double x, y; /* where the pointer last was */
};

G_DEFINE_FINAL_TYPE(BasinNetworkPage, basin_network_page, BASIN_TYPE_PANEL)

/* The trace may not have caught up with what the viewpoint asks for. */
static gboolean can_show(const BasinNetworkView *view, BasinShow show) {
  if (show == BASIN_SHOW_DELTA)
    return view->trace && view->trace->fields[BASIN_FIELD_DELTA];
  if (show == BASIN_SHOW_INCOMING || show == BASIN_SHOW_OUTGOING)
    return view->weights && view->focus;
  return TRUE;
}

BasinNetworkView basin_session_view_network(BasinSession *session) {
  const BasinDocument *document = basin_session_get_document(session);
  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(session);
  BasinNetworkView view = {
      .trace = basin_session_get_trace(session),
      .state = basin_session_get_state(session),
      .stored = document->patterns,
      .damage = document->damage,
      .weights = basin_session_get_shown_weights(session),
      .intact = basin_session_get_intact_trace(session),
      .selected_units = (const BasinUnit *)viewpoint->pinned->data,
      .n_selected_units = viewpoint->pinned->len,
      .focus = viewpoint->has_unit ? &viewpoint->unit : NULL,
  };
  view.show = can_show(&view, viewpoint->show) ? viewpoint->show : BASIN_SHOW_ACTIVATION;
  return view;
}

gboolean basin_session_point_at_network(BasinSession *session, const BasinPointer *pointer) {
  if (basin_session_offer_pointer(session, pointer))
    return TRUE;
  if (pointer->gesture != BASIN_GESTURE_PRESS)
    return FALSE;
  BasinUnit unit = {pointer->pick.index, pointer->pick.second};
  basin_session_select_unit(session, pointer->pick.kind == BASIN_PICK_UNIT ? &unit : NULL);
  return TRUE;
}

void basin_session_move_in_network(BasinSession *session, const BasinFigure *figure, int right,
                                   int down) {
  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(session);
  BasinUnit unit = viewpoint->has_unit
                       ? basin_network_figure_step(figure, viewpoint->unit, right, down)
                       : (BasinUnit){0, 0};
  basin_session_select_unit(session, &unit);
}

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
  if (changes & (BASIN_CHANGE_TRACE | BASIN_CHANGE_STATE | BASIN_CHANGE_SELECTION))
    basin_figure_view_take_figure(self->view, new_figure(basin_panel_get_session(panel)));
}

/* A quick drag jumps over units that it should paint. */
static void fill_in_drag(BasinNetworkPage *self, const BasinPointer *pointer) {
  const BasinFigure *figure = basin_figure_view_get_figure(self->view);
  guint steps = (guint)(hypot(pointer->x - self->x, pointer->y - self->y) / DRAG_STEP);
  for (guint i = 1; figure && i <= steps; i++) {
    BasinPointer between = *pointer;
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
