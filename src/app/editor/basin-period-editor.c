#include "app/editor/basin-period-editor.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/editor/basin-edit-page.h"
#include "app/editor/basin-form.h"
#include "app/widgets/basin-figure-view.h"
#include "figures/basin-periods-figure.h"
#include "network/basin-limits.h"

typedef struct {
  BasinSlot slot;
  BasinTiming timing;
} Bar;

struct _BasinPeriodEditor {
  BasinPanel parent;
  BasinFigureView *view;
  BasinForm *form;
  GtkDropDown *scope;
  GtkWidget *remove;
  GtkLabel *refusal;
  BasinRows rows;
  BasinSlot slot;
  GArray *bars;
  guint chosen; /* among them, unless there are none */
  BasinGrip grip;
  double gripped_at;
  BasinTiming before_drag;
};

G_DEFINE_FINAL_TYPE(BasinPeriodEditor, basin_period_editor, BASIN_TYPE_PANEL)

static const BasinKey timing_keys[] = {
    {"from", N_("From"), BASIN_KEY_NUMBER, offsetof(BasinTiming, start), 0, BASIN_MAX_TICKS},
    {"to", N_("To"), BASIN_KEY_NUMBER, offsetof(BasinTiming, end), 0, BASIN_MAX_TICKS},
    {"input", N_("As"), BASIN_KEY_CHOICE, offsetof(BasinTiming, kind),
     .choices = (const char *const[]){"clamp", "soft-input", NULL}},
};

static Bar *get_bar(BasinPeriodEditor *self, guint index) {
  return &g_array_index(self->bars, Bar, index);
}

static void list_bars(BasinPeriodEditor *self, const BasinDocument *document) {
  g_array_set_size(self->bars, 0);
  self->chosen = 0;
  g_autoptr(BasinPatternSet) patterns = basin_document_dup_patterns(document, self->rows.test);
  if (self->rows.first >= basin_pattern_set_count(patterns))
    return;
  const BasinPattern *pattern = basin_pattern_set_get(patterns, self->rows.first);
  g_autoptr(GArray) slots = basin_model_list_slots(document->model, patterns);
  for (guint i = 0; i < slots->len; i++) {
    const BasinSlot slot = g_array_index(slots, BasinSlot, i);
    const BasinEvent *event = basin_pattern_find_slot(pattern, slot);
    if (!event)
      continue;
    self->chosen = basin_slot_equal(slot, self->slot) ? self->bars->len : self->chosen;
    g_array_append_vals(self->bars, &(Bar){slot, basin_event_get_timing(event, document->model)},
                        1);
  }
}

static void show_bars(BasinPeriodEditor *self) {
  const BasinModel *model = basin_panel_get_document(self)->model;
  const guint count = self->bars->len;
  g_auto(GStrv) titles = g_new0(char *, count + 1);
  g_autofree BasinPeriodBar *bars = g_new(BasinPeriodBar, count);
  for (guint i = 0; i < count; i++) {
    const Bar *bar = get_bar(self, i);
    titles[i] = basin_slot_dup_title(bar->slot, model);
    bars[i] = (BasinPeriodBar){titles[i], bar->slot.kind == BASIN_EVENT_TARGET, bar->timing.start,
                               bar->timing.end};
  }
  basin_figure_view_take_figure(
      self->view, basin_periods_figure_new(bars, count, (int)self->chosen, model->intervals));
  gtk_widget_set_sensitive(GTK_WIDGET(self), count > 0);
  gtk_widget_set_sensitive(self->remove, count > 1);
  gtk_widget_set_visible(GTK_WIDGET(self->refusal), FALSE);
  if (count == 0)
    return;
  BasinTiming timing = get_bar(self, self->chosen)->timing;
  basin_form_set_key_visible(self->form, "input", timing.kind != BASIN_EVENT_TARGET);
  timing.kind = timing.kind == BASIN_EVENT_TARGET ? BASIN_EVENT_HARD : timing.kind;
  basin_form_show(self->form, &timing);
}

static void basin_period_editor_refresh(BasinPanel *panel, BasinChange changes) {
  BasinPeriodEditor *self = BASIN_PERIOD_EDITOR(panel);
  if (!(changes & (BASIN_CHANGE_MODEL | BASIN_CHANGE_PATTERNS)))
    return;
  self->grip = BASIN_GRIP_NONE;
  list_bars(self, basin_panel_get_document(self));
  show_bars(self);
}

void basin_period_editor_show(BasinPeriodEditor *self, BasinRows rows, BasinSlot slot) {
  self->rows = rows;
  self->slot = slot;
  basin_panel_refresh(self, BASIN_CHANGE_PATTERNS);
}

static BasinRows get_scope(BasinPeriodEditor *self) {
  g_autoptr(BasinPatternSet) patterns =
      basin_document_dup_patterns(basin_panel_get_document(self), self->rows.test);
  const BasinRows all = {self->rows.test, 0, basin_pattern_set_count(patterns)};
  return gtk_drop_down_get_selected(self->scope) == 0 ? all : self->rows;
}

static void on_add(BasinPeriodEditor *self) {
  BasinSlot slot = get_bar(self, self->chosen)->slot;
  g_autoptr(GError) error = NULL;
  BasinDocument *edited =
      basin_edit_split_period(basin_panel_get_document(self), get_scope(self), slot, &error);
  for (guint i = 0; i < self->bars->len; i++)
    if (basin_slot_equal(get_bar(self, i)->slot, slot))
      slot.occurrence++;
  if (basin_editor_hand_in(self, edited, _("Add Period"), error, self->refusal))
    g_signal_emit_by_name(self, "chosen", &slot);
}

static void on_remove(BasinPeriodEditor *self) {
  BasinDocument *edited = basin_edit_remove_period(basin_panel_get_document(self), get_scope(self),
                                                   get_bar(self, self->chosen)->slot);
  basin_editor_hand_in(self, edited, _("Remove Period"), NULL, self->refusal);
}

static gboolean set_timing(BasinPeriodEditor *self, BasinTiming timing, GError **error) {
  BasinSlot slot = get_bar(self, self->chosen)->slot;
  g_autoptr(BasinDocument) edited =
      basin_edit_set_timing(basin_panel_get_document(self), get_scope(self), slot, timing, error);
  if (!edited)
    return FALSE;
  basin_session_edit(basin_panel_get_session(self), edited, _("Change Period"), NULL);
  slot.kind = timing.kind;
  g_signal_emit_by_name(self, "chosen", &slot);
  return TRUE;
}

static gboolean apply_key(gpointer owner, const BasinKey *key, const char *text, GError **error) {
  BasinPeriodEditor *self = owner;
  if (basin_panel_is_refreshing(self) || self->bars->len == 0)
    return TRUE;
  BasinTiming timing = get_bar(self, self->chosen)->timing;
  return basin_key_set(key, &timing, text, error) && set_timing(self, timing, error);
}

/* To whole ticks, and never shorter than one. */
static BasinTiming follow_drag(BasinPeriodEditor *self, double time) {
  const BasinModel *model = basin_panel_get_document(self)->model;
  const double ticks = model->ticks_per_interval, last = model->intervals;
  const double shift = round((time - self->gripped_at) * ticks) / ticks;
  BasinTiming timing = self->before_drag;
  time = round(time * ticks) / ticks;
  if (self->grip == BASIN_GRIP_START) {
    timing.start = MAX(MIN(time, timing.end - 1 / ticks), 0);
  } else if (self->grip == BASIN_GRIP_END) {
    timing.end = MIN(MAX(time, timing.start + 1 / ticks), last);
  } else {
    const double allowed = CLAMP(shift, -timing.start, last - timing.end);
    timing.start += allowed;
    timing.end = MIN(timing.end + allowed, last);
  }
  return timing;
}

static gboolean on_pointed(BasinPeriodEditor *self, const BasinPointer *pointer) {
  const BasinPick *pick = &pointer->pick;
  if (pointer->gesture == BASIN_GESTURE_PRESS && pick->second != BASIN_GRIP_NONE &&
      pick->index < self->bars->len) {
    const Bar bar = *get_bar(self, pick->index);
    g_signal_emit_by_name(self, "chosen", &bar.slot);
    self->grip = pick->second;
    self->gripped_at = pick->x;
    self->before_drag = bar.timing;
    return TRUE;
  }
  if (self->grip < BASIN_GRIP_BAR || pointer->gesture == BASIN_GESTURE_SCROLL)
    return FALSE;
  const BasinTiming timing = follow_drag(self, pick->x);
  get_bar(self, self->chosen)->timing = timing;
  show_bars(self);
  if (pointer->gesture != BASIN_GESTURE_RELEASE)
    return TRUE;
  self->grip = BASIN_GRIP_NONE;
  const gboolean moved =
      timing.start != self->before_drag.start || timing.end != self->before_drag.end;
  if (!moved || !set_timing(self, timing, NULL))
    basin_panel_refresh(self, BASIN_CHANGE_PATTERNS);
  return TRUE;
}

static void basin_period_editor_finalize(GObject *object) {
  g_array_unref(BASIN_PERIOD_EDITOR(object)->bars);
  G_OBJECT_CLASS(basin_period_editor_parent_class)->finalize(object);
}

static void basin_period_editor_class_init(BasinPeriodEditorClass *class) {
  G_OBJECT_CLASS(class)->finalize = basin_period_editor_finalize;
  BASIN_PANEL_CLASS(class)->refresh = basin_period_editor_refresh;
  g_signal_new("chosen", BASIN_TYPE_PERIOD_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 1, G_TYPE_POINTER);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  g_type_ensure(BASIN_TYPE_FORM);
  gtk_widget_class_set_template_from_resource(widget_class, BASIN_RESOURCE("editor/periods.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinPeriodEditor, view);
  gtk_widget_class_bind_template_child(widget_class, BasinPeriodEditor, form);
  gtk_widget_class_bind_template_child(widget_class, BasinPeriodEditor, scope);
  gtk_widget_class_bind_template_child(widget_class, BasinPeriodEditor, remove);
  gtk_widget_class_bind_template_child(widget_class, BasinPeriodEditor, refusal);
  gtk_widget_class_bind_template_callback(widget_class, on_add);
  gtk_widget_class_bind_template_callback(widget_class, on_remove);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
}

static void basin_period_editor_init(BasinPeriodEditor *self) {
  self->bars = g_array_new(FALSE, FALSE, sizeof(Bar));
  gtk_widget_init_template(GTK_WIDGET(self));
  g_autoptr(GPtrArray) keys = g_ptr_array_new();
  for (gsize i = 0; i < G_N_ELEMENTS(timing_keys); i++)
    g_ptr_array_add(keys, (gpointer)&timing_keys[i]);
  basin_form_build(self->form, keys, apply_key, self);
}
