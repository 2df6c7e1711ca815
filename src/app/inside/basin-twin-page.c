#include <glib/gi18n.h>

#include "app/inside/basin-inside.h"
#include "app/session/basin-session-picture.h"
#include "app/widgets/basin-figure-view.h"
#include "figures/dynamics/basin-twin-figure.h"

struct _BasinTwinPage {
  BasinPanel parent;
  BasinFigureView *view;
  GtkStack *stack;
  GtkToggleButton *difference;
};

G_DEFINE_FINAL_TYPE(BasinTwinPage, basin_twin_page, BASIN_TYPE_PANEL)

static void refresh(BasinPanel *panel, BasinChange changes) {
  BasinTwinPage *self = BASIN_TWIN_PAGE(panel);
  if (!(changes & (BASIN_CHANGE_TRACE | BASIN_CHANGE_STATE | BASIN_CHANGE_TASK |
                   BASIN_CHANGE_SELECTION | BASIN_CHANGE_DAMAGE)))
    return;
  BasinSession *session = basin_panel_get_session(panel);
  BasinNetworkView view = basin_session_view_network(session);
  /* A lesion that is still at nothing counts, so that the twins are there as it begins to grow. */
  gboolean twins = view.trace && (view.trace != view.intact || view.damage->lesions->len > 0);
  if (gtk_toggle_button_get_active(self->difference))
    view.show = BASIN_SHOW_DIFFERENCE;
  BasinNetwork intact = basin_document_get_intact_network(basin_session_get_document(session));
  gtk_stack_set_visible_child_name(self->stack, twins ? "twins" : "intact");
  basin_figure_view_take_figure(self->view,
                                twins ? basin_twin_figure_new(&view, intact.weights) : NULL);
}

static void on_mode(BasinTwinPage *self) {
  basin_panel_refresh(self, BASIN_CHANGE_SELECTION);
}

static gboolean on_pointed(BasinTwinPage *self, const BasinPointer *pointer) {
  return basin_session_point_at_network(basin_panel_get_session(self), pointer);
}

static void on_moved(BasinTwinPage *self, int right, int down) {
  const BasinFigure *twins = basin_figure_view_get_figure(self->view);
  if (twins)
    basin_session_move_in_network(basin_panel_get_session(self),
                                  basin_twin_figure_get_damaged(twins), right, down);
}

static void basin_twin_page_class_init(BasinTwinPageClass *class) {
  BASIN_PANEL_CLASS(class)->refresh = refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, BASIN_RESOURCE("inside/twin-page.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinTwinPage, view);
  gtk_widget_class_bind_template_child(widget_class, BasinTwinPage, stack);
  gtk_widget_class_bind_template_child(widget_class, BasinTwinPage, difference);
  gtk_widget_class_bind_template_callback(widget_class, on_mode);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
  gtk_widget_class_bind_template_callback(widget_class, on_moved);
}

static void basin_twin_page_init(BasinTwinPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
