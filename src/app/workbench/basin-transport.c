#include "app/workbench/basin-transport.h"

#include <glib/gi18n.h>

#include "app/widgets/basin-appearance.h"
#include "app/widgets/basin-figure-view.h"
#include "figures/basin-timeline-figure.h"
#include "network/basin-limits.h"

enum {
  TIMELINE_HEIGHT = 52
};

struct _BasinTransport {
  BasinPanel parent;
  GtkButton *play;
  GtkDropDown *step;
  BasinFigureView *timeline;
  GtkLabel *state;
  GtkAdjustment *speed;
  GtkAdjustment *ticks;
};

G_DEFINE_FINAL_TYPE(BasinTransport, basin_transport, BASIN_TYPE_PANEL)

static void refresh_timeline(BasinTransport *self, BasinSession *session) {
  const BasinTrace *trace = basin_session_get_trace(session);
  guint state = basin_session_get_state(session);
  basin_figure_view_take_figure(self->timeline,
                                trace ? basin_timeline_figure_new(trace, 0, state) : NULL);
  g_autofree char *text =
      g_strdup_printf(_("State %u of %u"), state, basin_session_get_last_state(session));
  gtk_label_set_text(self->state, text);
}

static void basin_transport_refresh(BasinPanel *panel, BasinChange changes) {
  BasinTransport *self = BASIN_TRANSPORT(panel);
  BasinSession *session = basin_panel_get_session(panel);
  if (changes & (BASIN_CHANGE_TRACE | BASIN_CHANGE_STATE))
    refresh_timeline(self, session);
  if (changes & BASIN_CHANGE_MODEL) {
    const BasinModel *model = basin_session_get_document(session)->model;
    guint most = BASIN_MAX_TICKS / MAX(model->intervals, 1);
    gtk_adjustment_set_upper(self->ticks, most);
    gtk_adjustment_set_value(self->ticks, model->ticks_per_interval);
  }
  if (changes & BASIN_CHANGE_ACTIVITY) {
    const BasinActivity *activity = basin_session_get_activity(session);
    gtk_button_set_icon_name(self->play, activity->playing ? "media-playback-pause-symbolic"
                                                           : "media-playback-start-symbolic");
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->play), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   activity->playing ? _("Pause") : _("Play"), -1);
    gtk_drop_down_set_selected(self->step, activity->step);
  }
}

static gboolean on_pointed(BasinTransport *self, const BasinPointer *pointer) {
  BasinSession *session = basin_panel_get_session(self);
  basin_session_set_playing(session, FALSE);
  if (pointer->gesture == BASIN_GESTURE_SCROLL)
    basin_session_step(session, BASIN_EVERY_TICK, pointer->scroll > 0);
  else if (pointer->pick.kind == BASIN_PICK_STATE)
    basin_session_set_state(session, pointer->pick.state);
  return TRUE;
}

static void on_step_chosen(BasinTransport *self) {
  if (!basin_panel_is_refreshing(self))
    basin_session_set_step(basin_panel_get_session(self), gtk_drop_down_get_selected(self->step));
}

static void on_ticks_changed(BasinTransport *self) {
  if (basin_panel_is_refreshing(self))
    return;
  BasinSession *session = basin_panel_get_session(self);
  g_autoptr(BasinModel) model = basin_model_copy(basin_session_get_document(session)->model);
  basin_model_change_ticks_per_interval(model, gtk_adjustment_get_value(self->ticks));
  basin_session_edit_model(session, model, _("Change Ticks per Interval"), "ticks");
}

static void fit_timeline(BasinTransport *self) {
  BasinLook look = basin_appearance_get_look(basin_appearance_get_default());
  gtk_widget_set_size_request(GTK_WIDGET(self->timeline), -1, TIMELINE_HEIGHT * look.text_scale);
}

static void basin_transport_class_init(BasinTransportClass *class) {
  BASIN_PANEL_CLASS(class)->refresh = basin_transport_refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("workbench/transport.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinTransport, play);
  gtk_widget_class_bind_template_child(widget_class, BasinTransport, step);
  gtk_widget_class_bind_template_child(widget_class, BasinTransport, timeline);
  gtk_widget_class_bind_template_child(widget_class, BasinTransport, state);
  gtk_widget_class_bind_template_child(widget_class, BasinTransport, speed);
  gtk_widget_class_bind_template_child(widget_class, BasinTransport, ticks);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
  gtk_widget_class_bind_template_callback(widget_class, on_step_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_ticks_changed);
}

static void basin_transport_init(BasinTransport *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_settings_bind(basin_settings_get(), "play-speed", self->speed, "value",
                  G_SETTINGS_BIND_NO_SENSITIVITY);
  g_signal_connect_object(basin_appearance_get_default(), "changed", G_CALLBACK(fit_timeline), self,
                          G_CONNECT_SWAPPED);
  fit_timeline(self);
}
