#include "app/memory/basin-study-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/basin-controls.h"
#include "app/widgets/basin-figure-view.h"
#include "memory/basin-memory.h"

struct _BasinStudyView {
  BasinPanel parent;
  GtkBox *controls;
  GtkLabel *hint;
  BasinFigureView *view;

  const BasinStudy *study;
  GtkWidget *widgets[BASIN_MOST_CONTROLS];
  double points[BASIN_MOST_POINTS];
  guint grip;
  gboolean started;
};

G_DEFINE_FINAL_TYPE(BasinStudyView, basin_study_view, BASIN_TYPE_PANEL)

gboolean basin_study_applies(const BasinStudy *study, const BasinDocument *document) {
  return basin_model_is_memory(document->model) && (!study->applies || study->applies(document));
}

typedef struct {
  const BasinStudy *study;
  BasinStudyInput input;
} Request;

static void free_request(gpointer data) {
  Request *request = data;
  for (guint i = 0; i < BASIN_MOST_CONTROLS; i++)
    g_free(request->input.texts[i]);
  basin_document_unref(request->input.document);
  g_clear_pointer(&request->input.trace, basin_trace_unref);
  g_free(request);
}

static BasinFigure *make(gpointer data, BasinWork *work, GError **error) {
  const Request *request = data;
  return request->study->make(&request->input, work, error);
}

static Request *new_request(BasinStudyView *self) {
  BasinSession *session = basin_panel_get_session(self);
  const BasinTrace *trace = basin_session_get_trace(session);
  Request *request = g_new(Request, 1);
  *request = (Request){self->study,
                       {.document = basin_document_ref(basin_session_get_document(session)),
                        .trace = trace ? basin_trace_ref(trace) : NULL,
                        .state = basin_session_get_state(session)}};
  memcpy(request->input.points, self->points, sizeof self->points);
  for (guint i = 0; self->study->controls[i].name; i++) {
    GtkWidget *widget = self->widgets[i];
    if (basin_control_get_adjustment(widget))
      request->input.values[i] = gtk_adjustment_get_value(basin_control_get_adjustment(widget));
    else if (GTK_IS_DROP_DOWN(widget))
      request->input.values[i] = gtk_drop_down_get_selected(GTK_DROP_DOWN(widget));
    else
      request->input.texts[i] = g_strdup(gtk_editable_get_text(GTK_EDITABLE(widget)));
  }
  return request;
}

static void basin_study_view_refresh(BasinPanel *panel, BasinChange changes) {
  BasinStudyView *self = BASIN_STUDY_VIEW(panel);
  if (self->started && !(changes & self->study->follows))
    return;
  const gboolean applies = basin_study_applies(self->study, basin_panel_get_document(self));
  if (self->study->slow || !applies || changes & BASIN_CHANGE_OPENED)
    basin_figure_view_clear(self->view);
  if (applies)
    basin_figure_view_make(self->view, make, new_request(self), free_request);
  self->started = applies;
}

static void on_changed(BasinStudyView *self) {
  self->started = FALSE;
  basin_panel_refresh(self, BASIN_CHANGE_SELECTION);
}

static gboolean on_pointed(BasinStudyView *self, const BasinPointer *pointer) {
  if (!self->study->point || pointer->gesture == BASIN_GESTURE_SCROLL)
    return FALSE;
  if (pointer->gesture == BASIN_GESTURE_PRESS)
    self->grip = pointer->pick.index;
  Request *request = new_request(self);
  if (self->study->point(basin_panel_get_session(self), pointer, self->grip, &request->input)) {
    memcpy(self->points, request->input.points, sizeof self->points);
    for (guint i = 0; self->study->controls[i].name; i++)
      if (basin_control_get_adjustment(self->widgets[i]))
        gtk_adjustment_set_value(basin_control_get_adjustment(self->widgets[i]),
                                 request->input.values[i]);
    on_changed(self);
  }
  free_request(request);
  return TRUE;
}

static GtkWidget *new_choice(const BasinControl *control) {
  GtkStringList *entries = gtk_string_list_new(NULL);
  for (guint i = 0; i <= control->max; i++)
    gtk_string_list_append(entries, control->get_choice(i));
  GtkWidget *widget = gtk_drop_down_new(G_LIST_MODEL(entries), NULL);
  gtk_drop_down_set_selected(GTK_DROP_DOWN(widget), (guint)control->initial);
  return widget;
}

static GtkWidget *new_number(const BasinControl *control) {
  GtkAdjustment *adjustment = gtk_adjustment_new(control->initial, control->min, control->max,
                                                 control->step, 10 * control->step, 0);
  if (control->kind == BASIN_CONTROL_SPIN)
    return gtk_spin_button_new(adjustment, 0, 0);
  return g_object_new(GTK_TYPE_SCALE, "adjustment", adjustment, "draw-value", TRUE, "digits",
                      (int)lround(-log10(control->step)), "value-pos", GTK_POS_RIGHT, "has-origin",
                      FALSE, "hexpand", TRUE, "width-request", 110, NULL);
}

static GtkWidget *add_control(BasinStudyView *self, const BasinControl *control) {
  GtkWidget *widget;
  const char *signal = "value-changed";
  if (control->kind == BASIN_CONTROL_CHOICE) {
    widget = new_choice(control);
    signal = "notify::selected";
  } else if (control->kind == BASIN_CONTROL_TEXT) {
    const gboolean first = control == self->study->controls;
    widget = g_object_new(GTK_TYPE_ENTRY, "text", control->text, "hexpand", first, "width-chars", 8,
                          "max-width-chars", 8, "max-length", 2000, NULL);
    signal = "changed";
  } else {
    widget = new_number(control);
  }
  g_signal_connect_object(widget, signal, G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
  g_autofree char *name = g_strjoin("-", self->study->name, control->name, NULL);
  gtk_widget_set_name(widget, name);
  basin_widget_set_accessible_label(widget, _(control->title));

  GtkBox *pair = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
  gtk_box_append(pair, g_object_new(GTK_TYPE_LABEL, "label", _(control->title), "ellipsize",
                                    PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append(pair, widget);
  gtk_box_append(self->controls, GTK_WIDGET(pair));
  return widget;
}

GtkWidget *basin_study_view_new(BasinSession *session, const BasinStudy *study) {
  BasinStudyView *self = BASIN_STUDY_VIEW(basin_panel_new(BASIN_TYPE_STUDY_VIEW, session));
  self->study = study;
  if (study->points)
    memcpy(self->points, study->points, sizeof self->points);
  for (guint i = 0; study->controls[i].name; i++)
    self->widgets[i] = add_control(self, &study->controls[i]);
  gtk_widget_set_visible(GTK_WIDGET(self->controls), study->controls[0].name != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->hint), study->hint != NULL);
  gtk_label_set_text(self->hint, study->hint ? _(study->hint) : "");
  g_object_set(self->view, "title", _(study->title), NULL);
  return GTK_WIDGET(self);
}

static void basin_study_view_class_init(BasinStudyViewClass *class) {

  BASIN_PANEL_CLASS(class)->refresh = basin_study_view_refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, BASIN_RESOURCE("memory/study-view.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinStudyView, controls);
  gtk_widget_class_bind_template_child(widget_class, BasinStudyView, hint);
  gtk_widget_class_bind_template_child(widget_class, BasinStudyView, view);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
}

static void basin_study_view_init(BasinStudyView *self) {

  gtk_widget_init_template(GTK_WIDGET(self));
}
