#include "analysis/dynamics/basin-update.h"
#include "app/inside/basin-inside.h"
#include "app/session/basin-moment.h"
#include "app/widgets/basin-figure-view.h"
#include "figures/dynamics/basin-unfolded-figure.h"
#include "figures/dynamics/basin-weights-figure.h"
#include "network/basin-kind.h"

typedef enum {
  FORWARD,
  BACKWARD,
  CHANGES
} Pass;

struct _BasinUnfoldedPage {
  BasinPanel parent;
  BasinFigureView *view;
  GtkToggleButton *forward, *backward;
  GtkWidget *passes, *step;
};

G_DEFINE_FINAL_TYPE(BasinUnfoldedPage, basin_unfolded_page, BASIN_TYPE_PANEL)

static BasinFigure *make_figure(gpointer request, BasinWork *work, GError **error) {
  const BasinMoment *moment = request;
  Pass pass = g_variant_get_uint32(moment->settings);
  g_autoptr(BasinTrace) trace = basin_moment_run(
      moment, pass == FORWARD ? BASIN_RECORD_FORWARD : BASIN_RECORD_ALL, work, error);
  if (!trace)
    return NULL;
  if (pass != CHANGES)
    return basin_unfolded_figure_new(trace, 0, moment->state, pass == BACKWARD,
                                     basin_document_is_damaged(moment->document));
  g_autoptr(BasinWeights) weights = basin_moment_dup_damaged_weights(moment);
  g_autoptr(BasinWeights) changes =
      basin_update_dup_weight_changes(trace, 0, moment->state, weights);
  g_autofree char *title = basin_weights_dup_change_title(trace, moment->state);
  return basin_weights_figure_new(&(BasinWeightsView){
      trace->model, changes, basin_document_get_intact_network(moment->document).weights, -1,
      .change = title});
}

static Pass get_pass(BasinUnfoldedPage *self) {
  if (gtk_toggle_button_get_active(self->forward))
    return FORWARD;
  return gtk_toggle_button_get_active(self->backward) ? BACKWARD : CHANGES;
}

static void refresh(BasinPanel *panel, BasinChange changes) {
  BasinUnfoldedPage *self = BASIN_UNFOLDED_PAGE(panel);
  BasinSession *session = basin_panel_get_session(panel);
  if (changes & BASIN_CHANGE_OPENED)
    basin_figure_view_clear(self->view);
  if (!(changes & (BASIN_CHANGE_NETWORK | BASIN_CHANGE_CUE | BASIN_CHANGE_STATE)))
    return;
  gboolean settles = basin_session_get_document(session)->model->kind->settles;
  if (!settles)
    gtk_toggle_button_set_active(self->forward, TRUE);
  gtk_widget_set_sensitive(self->passes, settles);
  gtk_widget_set_visible(self->step, get_pass(self) != FORWARD);
  basin_figure_view_make(self->view, make_figure,
                         basin_moment_new(session, g_variant_new_uint32(get_pass(self))),
                         basin_moment_free);
}

/* The backward pass begins at the end, and the weight changes sum all of it. */
static void on_pass(BasinUnfoldedPage *self, GtkToggleButton *button) {
  if (basin_panel_is_refreshing(self) || !gtk_toggle_button_get_active(button))
    return;
  BasinSession *session = basin_panel_get_session(self);
  Pass pass = get_pass(self);
  if (pass != FORWARD) {
    basin_session_set_playing(session, FALSE);
    basin_session_set_state(session, pass == BACKWARD ? basin_session_get_last_state(session) : 0);
  }
  basin_panel_refresh(self, BASIN_CHANGE_STATE);
}

static void on_step(BasinUnfoldedPage *self) {
  BasinSession *session = basin_panel_get_session(self);
  guint state = basin_session_get_viewpoint(session)->state;
  basin_session_set_state(session, state > 0 ? state - 1 : basin_session_get_last_state(session));
}

static gboolean on_pointed(BasinUnfoldedPage *self, const BasinPointer *pointer) {
  if (pointer->pick.kind != BASIN_PICK_UNIT || pointer->gesture == BASIN_GESTURE_SCROLL)
    return FALSE;
  BasinSession *session = basin_panel_get_session(self);
  basin_session_set_state(session, pointer->pick.state);
  if (pointer->gesture == BASIN_GESTURE_PRESS)
    basin_session_select_unit(session, &(BasinUnit){pointer->pick.index, pointer->pick.second});
  return TRUE;
}

static void basin_unfolded_page_class_init(BasinUnfoldedPageClass *class) {

  BASIN_PANEL_CLASS(class)->refresh = refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("inside/unfolded-page.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinUnfoldedPage, view);
  gtk_widget_class_bind_template_child(widget_class, BasinUnfoldedPage, forward);
  gtk_widget_class_bind_template_child(widget_class, BasinUnfoldedPage, backward);
  gtk_widget_class_bind_template_child(widget_class, BasinUnfoldedPage, passes);
  gtk_widget_class_bind_template_child(widget_class, BasinUnfoldedPage, step);
  gtk_widget_class_bind_template_callback(widget_class, on_pass);
  gtk_widget_class_bind_template_callback(widget_class, on_step);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
}

static void basin_unfolded_page_init(BasinUnfoldedPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
