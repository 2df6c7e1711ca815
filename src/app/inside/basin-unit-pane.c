#include <glib/gi18n.h>

#include "analysis/dynamics/basin-cue.h"
#include "analysis/tasks/basin-readout.h"
#include "app/inside/basin-inside.h"
#include "app/session/basin-moment.h"
#include "app/session/basin-session-picture.h"
#include "app/widgets/basin-figure-view.h"
#include "figures/dynamics/basin-unit-figures.h"

struct _BasinUnitPane {
  BasinPanel parent;
  GtkStack *stack;
  GtkLabel *name;
  GtkToggleButton *pin, *incoming, *outgoing;
  GtkWidget *ablate, *release;
  BasinFigureView *course, *update;
  BasinWorker *future_worker;
  /* While a unit is held, the session shows `held`, and the other future is that of `unheld`. */
  BasinPattern *held, *unheld;
  gboolean unheld_was_cue;
  BasinTrace *other_future;
};

G_DEFINE_FINAL_TYPE(BasinUnitPane, basin_unit_pane, BASIN_TYPE_PANEL)

static BasinFigure *make_update(gpointer request, BasinWork *work, GError **error) {
  const BasinMoment *moment = request;
  BasinUnit unit;
  g_variant_get(moment->settings, "(uu)", &unit.pool, &unit.unit);
  g_autoptr(BasinTrace) trace = basin_moment_run(moment, BASIN_RECORD_FORWARD, work, error);
  g_autoptr(BasinWeights) weights = basin_moment_dup_damaged_weights(moment);
  return trace ? basin_update_figure_new(trace, moment->state, unit, weights) : NULL;
}

static gpointer make_future(gpointer request, BasinWork *work, GError **error) {
  return basin_moment_run(request, BASIN_RECORD_FORWARD, work, error);
}

static char *dup_final_answer(BasinSession *session, const BasinTrace *trace) {
  return basin_readout_dup_quoted(trace, 0, trace->ticks,
                                  basin_session_get_document(session)->patterns,
                                  basin_session_get_task(session));
}

static void show_course(BasinUnitPane *self) {
  BasinSession *session = basin_panel_get_session(self);
  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(session);
  const BasinTrace *trace = basin_session_get_trace(session);
  if (!trace || !viewpoint->has_unit) {
    basin_figure_view_take_figure(self->course, NULL);
    return;
  }
  g_autoptr(GArray) units = g_array_copy(viewpoint->pinned);
  if (!gtk_toggle_button_get_active(self->pin))
    g_array_append_val(units, viewpoint->unit);

  const BasinTrace *other = basin_session_get_intact_trace(session);
  g_autofree char *label = NULL;
  if (self->other_future && self->other_future->model == trace->model) {
    other = self->other_future;
    g_autofree char *without = dup_final_answer(session, other),
                    *with = dup_final_answer(session, trace);
    label = g_str_equal(with, without) ? g_strdup(_("Unclamped: the same answer"))
                                       : g_strdup_printf(_("Unclamped: %s, not %s"), without, with);
  }
  basin_figure_view_take_figure(
      self->course, basin_course_figure_new(
                        trace, basin_session_get_state(session), (const BasinUnit *)units->data,
                        units->len, other == trace ? NULL : other, label ? label : _("Intact")));
}

static void deliver_future(gpointer owner, gconstpointer request, gpointer result,
                           const GError *error) {
  BasinUnitPane *self = owner;
  g_clear_pointer(&self->other_future, basin_trace_unref);
  self->other_future = result;
  basin_panel_refresh(self, BASIN_CHANGE_TRACE);
}

static void forget_hold(BasinUnitPane *self) {
  g_clear_pointer(&self->held, basin_pattern_unref);
  g_clear_pointer(&self->unheld, basin_pattern_unref);
  g_clear_pointer(&self->other_future, basin_trace_unref);
}

static void follow_hold(BasinUnitPane *self, BasinSession *session) {
  if (self->held && basin_session_get_viewpoint(session)->cue == self->held) {
    BasinMoment *moment = basin_moment_new(session, NULL);
    basin_pattern_unref(moment->pattern);
    moment->pattern = basin_pattern_ref(self->unheld);
    basin_worker_submit(self->future_worker, moment);
  } else {
    basin_worker_cancel(self->future_worker);
    forget_hold(self);
  }
  gtk_widget_set_sensitive(self->release, self->held != NULL);
}

static void show_controls(BasinUnitPane *self, BasinSession *session) {
  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(session);
  const BasinModel *model = basin_session_get_document(session)->model;
  const BasinTrace *trace = basin_session_get_trace(session);
  BasinUnit unit = viewpoint->unit;
  g_autofree char *label = basin_pool_dup_label(&model->pools[unit.pool], unit.unit);
  gtk_label_set_text(self->name, label);
  gboolean pinned = FALSE;
  for (guint i = 0; i < viewpoint->pinned->len; i++) {
    BasinUnit other = g_array_index(viewpoint->pinned, BasinUnit, i);
    pinned |= basin_unit_equal(other, unit);
  }
  gtk_toggle_button_set_active(self->pin, pinned);
  gtk_toggle_button_set_active(self->incoming, viewpoint->show == BASIN_SHOW_INCOMING);
  gtk_toggle_button_set_active(self->outgoing, viewpoint->show == BASIN_SHOW_OUTGOING);
  gtk_widget_set_sensitive(
      self->ablate,
      trace && !trace->ablated[basin_model_get_first_unit(model, unit.pool) + unit.unit]);
}

static void refresh(BasinPanel *panel, BasinChange changes) {
  BasinUnitPane *self = BASIN_UNIT_PANE(panel);
  BasinSession *session = basin_panel_get_session(panel);
  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(session);
  if (changes & BASIN_CHANGE_OPENED)
    basin_figure_view_clear(self->update);
  if (changes & (BASIN_CHANGE_NETWORK | BASIN_CHANGE_CUE))
    follow_hold(self, session);
  if (!(changes & (BASIN_CHANGE_TRACE | BASIN_CHANGE_STATE | BASIN_CHANGE_SELECTION)))
    return;
  gtk_stack_set_visible_child_name(self->stack, viewpoint->has_unit ? "unit" : "none");
  if (viewpoint->has_unit) {
    show_controls(self, session);
    GVariant *settings = g_variant_new("(uu)", viewpoint->unit.pool, viewpoint->unit.unit);
    basin_figure_view_make(self->update, make_update, basin_moment_new(session, settings),
                           basin_moment_free);
  }
  show_course(self);
}

static void on_pin(BasinUnitPane *self) {
  BasinSession *session = basin_panel_get_session(self);
  if (!basin_panel_is_refreshing(self))
    basin_session_pin_unit(session, basin_session_get_viewpoint(session)->unit,
                           gtk_toggle_button_get_active(self->pin));
}

static void on_weights(BasinUnitPane *self, GtkToggleButton *button) {
  BasinShow show = button == self->incoming ? BASIN_SHOW_INCOMING : BASIN_SHOW_OUTGOING;
  if (!basin_panel_is_refreshing(self))
    basin_session_set_show(basin_panel_get_session(self),
                           gtk_toggle_button_get_active(button) ? show : BASIN_SHOW_ACTIVATION);
}

static void on_ablate(BasinUnitPane *self) {
  BasinSession *session = basin_panel_get_session(self);
  const BasinDocument *document = basin_session_get_document(session);
  BasinUnit unit = basin_session_get_viewpoint(session)->unit;
  g_autoptr(BasinLesion) lesion = basin_lesion_new(BASIN_LESION_ABLATE, 1, document->seed);
  basin_lesion_add_place(lesion, NULL, document->model->pools[unit.pool].name, unit.unit + 1);
  basin_session_put_lesion(session, G_MAXUINT, lesion, _("Ablate Unit"), NULL);
}

static void hold(BasinUnitPane *self, float value) {
  BasinSession *session = basin_panel_get_session(self);
  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(session);
  if (!self->held) {
    self->unheld = basin_pattern_ref(basin_session_get_pattern(session));
    self->unheld_was_cue = viewpoint->cue != NULL;
  }
  g_clear_pointer(&self->held, basin_pattern_unref);
  self->held = basin_pattern_copy(basin_session_get_pattern(session));
  basin_cue_clamp_from(self->held, basin_session_get_document(session)->model, viewpoint->unit,
                       basin_session_get_state(session), value);
  basin_session_set_cue(session, self->held, viewpoint->start);
}

static void on_hold_off(BasinUnitPane *self) {
  hold(self, 0);
}

static void on_hold_on(BasinUnitPane *self) {
  hold(self, 1);
}

static void on_release(BasinUnitPane *self) {
  BasinSession *session = basin_panel_get_session(self);
  basin_session_set_cue(session, self->unheld_was_cue ? self->unheld : NULL,
                        basin_session_get_viewpoint(session)->start);
}

static gboolean on_pointed(BasinUnitPane *self, const BasinPointer *pointer) {
  BasinSession *session = basin_panel_get_session(self);
  const BasinPick *pick = &pointer->pick;
  basin_session_point_at_time(session, pointer);
  if (pick->kind == BASIN_PICK_UNIT && pointer->gesture == BASIN_GESTURE_PRESS)
    basin_session_select_unit(session, &(BasinUnit){pick->index, pick->second});
  return FALSE;
}

static void basin_unit_pane_dispose(GObject *object) {
  BasinUnitPane *self = BASIN_UNIT_PANE(object);

  g_clear_pointer(&self->future_worker, basin_worker_free);
  forget_hold(self);
  G_OBJECT_CLASS(basin_unit_pane_parent_class)->dispose(object);
}

static void basin_unit_pane_class_init(BasinUnitPaneClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_unit_pane_dispose;
  BASIN_PANEL_CLASS(class)->refresh = refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, BASIN_RESOURCE("inside/unit-pane.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinUnitPane, stack);
  gtk_widget_class_bind_template_child(widget_class, BasinUnitPane, name);
  gtk_widget_class_bind_template_child(widget_class, BasinUnitPane, pin);
  gtk_widget_class_bind_template_child(widget_class, BasinUnitPane, incoming);
  gtk_widget_class_bind_template_child(widget_class, BasinUnitPane, outgoing);
  gtk_widget_class_bind_template_child(widget_class, BasinUnitPane, ablate);
  gtk_widget_class_bind_template_child(widget_class, BasinUnitPane, release);
  gtk_widget_class_bind_template_child(widget_class, BasinUnitPane, course);
  gtk_widget_class_bind_template_child(widget_class, BasinUnitPane, update);
  gtk_widget_class_bind_template_callback(widget_class, on_pin);
  gtk_widget_class_bind_template_callback(widget_class, on_weights);
  gtk_widget_class_bind_template_callback(widget_class, on_ablate);
  gtk_widget_class_bind_template_callback(widget_class, on_hold_off);
  gtk_widget_class_bind_template_callback(widget_class, on_hold_on);
  gtk_widget_class_bind_template_callback(widget_class, on_release);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
}

static void basin_unit_pane_init(BasinUnitPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));

  static const BasinWorkerClass runner = {make_future, deliver_future, basin_moment_free,
                                          (GDestroyNotify)basin_trace_unref};
  self->future_worker = basin_worker_new(&runner, self);
}
