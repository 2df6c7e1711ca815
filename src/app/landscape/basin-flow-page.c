#include <glib/gi18n.h>

#include "app/landscape/basin-landscape-pages.h"
#include "app/session/basin-worker.h"
#include "app/widgets/basin-figure-view.h"
#include "figures/landscape/basin-landscape-figures.h"

#define KEY_STEP 0.05

struct _BasinFlowPage {
  BasinPanel parent;
  BasinFigureView *view;
  BasinWorker *worker;
  BasinPortrait *portrait;
};

G_DEFINE_FINAL_TYPE(BasinFlowPage, basin_flow_page, BASIN_TYPE_PANEL)

gboolean basin_flow_page_applies(const BasinDocument *document) {
  return basin_portrait_applies(document->model);
}

static const BasinTrace *get_trace(BasinFlowPage *self) {
  const BasinTrace *trace = basin_session_get_trace(basin_panel_get_session(self));
  return trace && basin_portrait_applies(trace->model) ? trace : NULL;
}

static void show(BasinFlowPage *self) {
  const BasinTrace *trace = get_trace(self);
  const guint state = basin_session_get_state(basin_panel_get_session(self));
  basin_figure_view_take_figure(
      self->view,
      trace && self->portrait ? basin_portrait_figure_new(self->portrait, trace, state) : NULL);
}

static gpointer make_portrait(gpointer document, BasinWork *work, GError **error) {
  const BasinNetwork network = basin_document_get_network(document);
  return basin_portrait_new(&network, basin_work_get_cancellable(work), error);
}

static void deliver_portrait(gpointer owner, gconstpointer document, gpointer portrait,
                             const GError *error) {
  BasinFlowPage *self = owner;
  g_clear_pointer(&self->portrait, basin_portrait_unref);
  self->portrait = portrait;
  if (error)
    basin_figure_view_take_figure(self->view, basin_notice_figure_new(error->message));
  else
    show(self);
}

static void refresh(BasinPanel *panel, BasinChange changes) {
  BasinFlowPage *self = BASIN_FLOW_PAGE(panel);
  const BasinDocument *document = basin_panel_get_document(panel);
  if (changes & BASIN_CHANGE_NETWORK && basin_flow_page_applies(document))
    basin_worker_submit(self->worker, basin_document_ref(document));
  if (changes & (BASIN_CHANGE_TRACE | BASIN_CHANGE_STATE))
    show(self);
}

static void start_from(BasinFlowPage *self, double x, double y) {
  BasinSession *session = basin_panel_get_session(self);
  g_autoptr(BasinPattern) cue = basin_portrait_new_cue(basin_session_get_document(session)->model,
                                                       _("own cue"), (double[]){x, y});
  basin_session_set_playing(session, FALSE);
  basin_session_set_cue(session, cue, NULL);
  basin_session_set_state(session, 0);
  basin_session_set_step(session, BASIN_EVERY_TICK);
}

static gboolean on_pointed(BasinFlowPage *self, const BasinPointer *pointer) {
  if (pointer->pick.kind != BASIN_PICK_POINT || pointer->gesture == BASIN_GESTURE_SCROLL)
    return FALSE;
  start_from(self, pointer->pick.x, pointer->pick.y);
  basin_session_set_playing(basin_panel_get_session(self),
                            pointer->gesture == BASIN_GESTURE_RELEASE);
  return TRUE;
}

static void on_moved(BasinFlowPage *self, int right, int down) {
  const BasinTrace *trace = get_trace(self);
  if (!trace)
    return;
  const float *start = basin_trace_get(trace, BASIN_FIELD_ACTIVATION, 0, 0, 0);
  start_from(self, start[0] + KEY_STEP * right, start[1] - KEY_STEP * down);
}

static void basin_flow_page_dispose(GObject *object) {
  BasinFlowPage *self = BASIN_FLOW_PAGE(object);
  g_clear_pointer(&self->worker, basin_worker_free);
  g_clear_pointer(&self->portrait, basin_portrait_unref);
  G_OBJECT_CLASS(basin_flow_page_parent_class)->dispose(object);
}

static void basin_flow_page_class_init(BasinFlowPageClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_flow_page_dispose;
  BASIN_PANEL_CLASS(class)->refresh = refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("landscape/flow-page.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinFlowPage, view);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
  gtk_widget_class_bind_template_callback(widget_class, on_moved);
}

static void basin_flow_page_init(BasinFlowPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  static const BasinWorkerClass painter = {make_portrait, deliver_portrait,
                                           (GDestroyNotify)basin_document_unref,
                                           (GDestroyNotify)basin_portrait_unref};
  self->worker = basin_worker_new(&painter, self);
}
