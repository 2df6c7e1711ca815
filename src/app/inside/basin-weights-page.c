#include <glib/gi18n.h>

#include "app/inside/basin-inside.h"
#include "app/session/basin-moment.h"
#include "app/widgets/basin-controls.h"
#include "app/widgets/basin-figure-view.h"
#include "figures/dynamics/basin-weights-figure.h"

struct _BasinWeightsPage {
  BasinPanel parent;
  BasinFigureView *view;
  GtkDropDown *projection;
  GtkToggleButton *hinton;
  GtkWidget *zoom_buttons;

  BasinZoom zoom;
  gboolean panning;
  double grip_x, grip_y; /* where the drag last was, as shares of the part in sight */
};

G_DEFINE_FINAL_TYPE(BasinWeightsPage, basin_weights_page, BASIN_TYPE_PANEL)

static BasinFigure *make_figure(gpointer request, BasinWork *work, GError **error) {
  const BasinMoment *moment = request;
  g_autoptr(BasinWeights) weights = basin_moment_dup_damaged_weights(moment);
  BasinWeightsView view = {moment->document->model, weights,
                           basin_document_get_intact_network(moment->document).weights};
  g_variant_get(moment->settings, "(ibddd)", &view.projection, &view.hinton, &view.zoom.level,
                &view.zoom.x, &view.zoom.y);
  return basin_weights_figure_new(&view);
}

/* -1 for all. */
static int get_projection(BasinWeightsPage *self) {
  return (int)gtk_drop_down_get_selected(self->projection) - 1;
}

static void request_figure(BasinWeightsPage *self) {
  gtk_widget_set_sensitive(self->zoom_buttons, get_projection(self) >= 0);
  GVariant *settings =
      g_variant_new("(ibddd)", get_projection(self), gtk_toggle_button_get_active(self->hinton),
                    self->zoom.level, self->zoom.x, self->zoom.y);
  basin_figure_view_make(self->view, make_figure,
                         basin_moment_new(basin_panel_get_session(self), settings),
                         basin_moment_free);
}

static void offer_projections(BasinWeightsPage *self, const BasinModel *model, gboolean afresh) {
  g_auto(GStrv) entries = g_new0(char *, model->n_projections + 2);
  entries[0] = g_strdup(_("All projections"));
  for (guint j = 0; j < model->n_projections; j++)
    entries[j + 1] = basin_model_dup_projection_name(model, j);
  guint selected = gtk_drop_down_get_selected(self->projection);
  basin_drop_down_show(self->projection, (const char *const *)entries,
                       afresh || selected > model->n_projections ? 0 : selected);
}

static void refresh(BasinPanel *panel, BasinChange changes) {
  BasinWeightsPage *self = BASIN_WEIGHTS_PAGE(panel);
  if (changes & BASIN_CHANGE_OPENED)
    basin_figure_view_clear(self->view);
  if (changes & BASIN_CHANGE_MODEL)
    offer_projections(self, basin_panel_get_document(panel)->model,
                      (changes & BASIN_CHANGE_OPENED) != 0);
  if (changes & BASIN_CHANGE_NETWORK)
    request_figure(self);
}

static void on_style(BasinWeightsPage *self) {
  if (!basin_panel_is_refreshing(self))
    request_figure(self);
}

static void on_zoom_reset(BasinWeightsPage *self) {
  self->zoom = (BasinZoom){0};
  on_style(self);
}

static void zoom_by(BasinWeightsPage *self, double steps, double x, double y) {
  BasinNetwork network = basin_document_get_network(basin_panel_get_document(self));
  self->zoom =
      basin_zoom_step(self->zoom, &network.weights->projections[get_projection(self)], steps, x, y);
  request_figure(self);
}

static void on_zoom_in(BasinWeightsPage *self) {
  zoom_by(self, 1, 0.5, 0.5);
}

static void on_zoom_out(BasinWeightsPage *self) {
  zoom_by(self, -1, 0.5, 0.5);
}

static gboolean on_pointed(BasinWeightsPage *self, const BasinPointer *pointer) {
  const BasinPick *pick = &pointer->pick;
  if (pointer->gesture == BASIN_GESTURE_PRESS)
    self->panning = pick->kind == BASIN_PICK_LINK && get_projection(self) >= 0;
  if (pick->kind != BASIN_PICK_LINK)
    return FALSE;
  if (get_projection(self) < 0) {
    if (pointer->gesture == BASIN_GESTURE_PRESS)
      gtk_drop_down_set_selected(self->projection, pick->index + 1);
  } else if (pointer->gesture == BASIN_GESTURE_SCROLL) {
    zoom_by(self, -0.5 * pointer->scroll, pick->x, pick->y);
  } else if (pointer->gesture == BASIN_GESTURE_DRAG && self->panning) {
    self->zoom = basin_zoom_pan(self->zoom, self->grip_x - pick->x, self->grip_y - pick->y);
    request_figure(self);
  }
  self->grip_x = pick->x;
  self->grip_y = pick->y;
  return TRUE;
}

static void on_moved(BasinWeightsPage *self, int right, int down) {
  self->zoom = basin_zoom_pan(self->zoom, 0.25 * right, 0.25 * down);
  request_figure(self);
}

static void basin_weights_page_class_init(BasinWeightsPageClass *class) {

  BASIN_PANEL_CLASS(class)->refresh = refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("inside/weights-page.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinWeightsPage, view);
  gtk_widget_class_bind_template_child(widget_class, BasinWeightsPage, projection);
  gtk_widget_class_bind_template_child(widget_class, BasinWeightsPage, hinton);
  gtk_widget_class_bind_template_child(widget_class, BasinWeightsPage, zoom_buttons);
  gtk_widget_class_bind_template_callback(widget_class, on_style);
  gtk_widget_class_bind_template_callback(widget_class, on_zoom_in);
  gtk_widget_class_bind_template_callback(widget_class, on_zoom_out);
  gtk_widget_class_bind_template_callback(widget_class, on_zoom_reset);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
  gtk_widget_class_bind_template_callback(widget_class, on_moved);
}

static void basin_weights_page_init(BasinWeightsPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));

  basin_drop_down_ellipsize(self->projection);
}
