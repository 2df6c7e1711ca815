#include <glib/gi18n.h>
#include <math.h>

#include "analysis/dynamics/basin-cue.h"
#include "app/inside/basin-inside.h"
#include "app/session/basin-moment.h"
#include "app/session/basin-session-picture.h"
#include "app/widgets/basin-controls.h"
#include "app/widgets/basin-figure-view.h"
#include "figures/dynamics/basin-unit-figures.h"

/* Enough net input to turn a unit on or off, unless the network insists otherwise. */
#define SOFT_STRENGTH 5

typedef struct {
  BasinUnit unit;
  BasinEventKind kind;
  float value;
} Stroke;

/* The cue is remade from `base` at every change, so that each slider can go back. */
struct _BasinCuePane {
  BasinPanel parent;
  GtkToggleButton *on, *off, *soft;
  GtkDropDown *other;
  GtkRange *blend, *erase, *noise;
  GtkWidget *keep, *reset;
  BasinFigureView *nearest;

  BasinPattern *base, *made;
  gboolean blank;
  GArray *strokes;
  gboolean has_wet_paint; /* strokes that are not in the cue yet */
  guint64 seed;
};

G_DEFINE_FINAL_TYPE(BasinCuePane, basin_cue_pane, BASIN_TYPE_PANEL)

static BasinFigure *make_nearest(gpointer request, BasinWork *work, GError **error) {
  const BasinMoment *moment = request;
  g_autoptr(BasinAttractors) attractors = basin_moment_dup_attractors(moment, work, error);
  g_autoptr(BasinTrace) trace =
      attractors ? basin_moment_run(moment, BASIN_RECORD(BASIN_FIELD_ACTIVATION), work, error)
                 : NULL;
  return trace ? basin_nearest_figure_new(trace, moment->state, attractors) : NULL;
}

static void rename_pattern(BasinPattern *pattern, char *name) {
  g_free(pattern->name);
  pattern->name = name;
}

static void remake_cue(BasinCuePane *self) {
  BasinSession *session = basin_panel_get_session(self);
  const BasinDocument *document = basin_session_get_document(session);
  guint index = gtk_drop_down_get_selected(self->other);
  const BasinPattern *other = index < basin_pattern_set_count(document->patterns)
                                  ? basin_pattern_set_get(document->patterns, index)
                                  : self->base;
  BasinPattern *cue = basin_cue_blend(self->base, other, gtk_range_get_value(self->blend) / 100);
  basin_cue_erase(cue, self->blank ? 1 : gtk_range_get_value(self->erase) / 100, self->seed);
  for (guint i = 0; i < self->strokes->len; i++) {
    const Stroke *stroke = &g_array_index(self->strokes, Stroke, i);
    basin_cue_paint(cue, document->model, stroke->unit, stroke->kind, stroke->value);
  }
  if (gtk_range_get_value(self->noise) > 0)
    basin_cue_add_noise(cue, gtk_range_get_value(self->noise), self->seed);
  basin_cue_tidy(cue, !self->blank);
  rename_pattern(cue, self->blank ? g_strdup(_("own cue"))
                                  : g_strdup_printf(_("%s, altered"), cue->name));

  g_clear_pointer(&self->made, basin_pattern_unref);
  self->made = cue;
  basin_session_set_cue(session, cue, NULL);
}

static void start_from(BasinCuePane *self, const BasinPattern *pattern) {
  g_clear_pointer(&self->base, basin_pattern_unref);
  g_clear_pointer(&self->made, basin_pattern_unref);
  self->base = basin_pattern_ref(pattern);
  self->blank = FALSE;
  g_array_set_size(self->strokes, 0);
  gtk_range_set_value(self->blend, 0);
  gtk_range_set_value(self->erase, 0);
  gtk_range_set_value(self->noise, 0);
}

static void offer_patterns(BasinCuePane *self, const BasinPatternSet *patterns) {
  guint count = basin_pattern_set_count(patterns),
        selected = gtk_drop_down_get_selected(self->other);
  g_autofree const char **names = g_new0(const char *, count + 1);
  for (guint i = 0; i < count; i++)
    names[i] = basin_pattern_set_get(patterns, i)->name;
  basin_drop_down_show(self->other, names, selected < count ? selected : count / 2);
}

static void refresh(BasinPanel *panel, BasinChange changes) {
  BasinCuePane *self = BASIN_CUE_PANE(panel);
  BasinSession *session = basin_panel_get_session(panel);
  const BasinPattern *pattern = basin_session_get_pattern(session);
  if (changes & BASIN_CHANGE_OPENED)
    basin_figure_view_clear(self->nearest);
  if (changes & BASIN_CHANGE_PATTERNS)
    offer_patterns(self, basin_session_get_document(session)->patterns);
  if (pattern != (self->made ? self->made : self->base))
    start_from(self, pattern);
  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(session);
  gtk_widget_set_sensitive(self->keep,
                           viewpoint->cue && !viewpoint->start && pattern->n_events > 0);
  gtk_widget_set_sensitive(self->reset, viewpoint->cue != NULL);
  if (changes &
      (BASIN_CHANGE_NETWORK | BASIN_CHANGE_PATTERNS | BASIN_CHANGE_CUE | BASIN_CHANGE_STATE))
    basin_figure_view_make(self->nearest, make_nearest, basin_moment_new(session, NULL),
                           basin_moment_free);
}

/* Paint shows only while the input is on, so this goes to such a state if need be. */
static void go_to_input(BasinCuePane *self, const Stroke *stroke) {
  BasinSession *session = basin_panel_get_session(self);
  const BasinEvent *event = basin_pattern_find_event(self->made, stroke->kind, stroke->unit.pool);
  if (!event)
    return;
  BasinPeriod period =
      basin_event_get_period(event, basin_session_get_document(session)->model->ticks_per_interval,
                             basin_session_get_last_state(session));
  if (period.first < period.end)
    basin_session_set_state(
        session, CLAMP(basin_session_get_viewpoint(session)->state, period.first, period.end - 1));
}

static void add_stroke(BasinCuePane *self, const BasinPointer *pointer) {
  gboolean soft = gtk_toggle_button_get_active(self->soft);
  Stroke stroke = {
      {pointer->pick.index, pointer->pick.second}, soft ? BASIN_EVENT_SOFT : BASIN_EVENT_HARD, NAN};
  if (gtk_toggle_button_get_active(self->on))
    stroke.value = soft ? SOFT_STRENGTH : 1;
  else if (gtk_toggle_button_get_active(self->off))
    stroke.value = soft ? -SOFT_STRENGTH : 0;

  for (guint i = self->strokes->len; i-- > 0;) {
    BasinUnit painted = g_array_index(self->strokes, Stroke, i).unit;
    if (basin_unit_equal(painted, stroke.unit))
      g_array_remove_index(self->strokes, i);
  }
  g_array_append_val(self->strokes, stroke);
  self->has_wet_paint = TRUE;
}

static gboolean handle_pointer(BasinPanel *panel, const BasinPointer *pointer) {
  BasinCuePane *self = BASIN_CUE_PANE(panel);
  const gboolean paints =
      pointer->pick.kind == BASIN_PICK_UNIT && pointer->gesture <= BASIN_GESTURE_DRAG;
  if (paints)
    add_stroke(self, pointer);
  if (self->has_wet_paint && !pointer->passing) {
    self->has_wet_paint = FALSE;
    const Stroke last = g_array_index(self->strokes, Stroke, self->strokes->len - 1);
    remake_cue(self);
    go_to_input(self, &last);
  }
  return paints;
}

static void on_amount(BasinCuePane *self) {
  if (!basin_panel_is_refreshing(self))
    remake_cue(self);
}

static void on_other(BasinCuePane *self) {
  if (!basin_panel_is_refreshing(self) && gtk_range_get_value(self->blend) > 0)
    remake_cue(self);
}

static void on_redraw(BasinCuePane *self) {
  self->seed++;
  remake_cue(self);
}

static void on_blank(BasinCuePane *self) {
  self->blank = TRUE;
  g_array_set_size(self->strokes, 0);
  remake_cue(self);
}

static void on_reset(BasinCuePane *self) {
  basin_session_set_cue(basin_panel_get_session(self), NULL, NULL);
}

static void on_keep(BasinCuePane *self) {
  BasinSession *session = basin_panel_get_session(self);
  g_autoptr(BasinDocument) edited = basin_document_copy(basin_session_get_document(session));
  g_autoptr(BasinPatternSet) patterns = basin_pattern_set_copy(edited->patterns);
  guint index = basin_pattern_set_count(patterns);
  BasinPattern *kept = basin_pattern_copy(basin_session_get_pattern(session));
  /* With its targets, it is one more cue for the item that it was made from. */
  g_autofree char *item =
      !self->blank && kept->number < index && basin_pattern_set_find_tag(patterns, "item")
          ? g_strdup(basin_pattern_set_get_item(patterns, kept->number))
          : NULL;
  kept->number = index;
  rename_pattern(kept, g_strdup_printf("%s %u", kept->name, index + 1));
  basin_pattern_set_add(patterns, kept);
  if (item)
    basin_pattern_set_put_tag(patterns, index, "item", item);
  basin_document_set_patterns(edited, patterns);
  basin_session_edit(session, edited, _("Keep Cue"), NULL);
  basin_session_set_pattern(session, index);
}

static gboolean on_pointed(BasinCuePane *self, const BasinPointer *pointer) {
  basin_session_point_at_time(basin_panel_get_session(self), pointer);
  return FALSE;
}

static void basin_cue_pane_dispose(GObject *object) {
  BasinCuePane *self = BASIN_CUE_PANE(object);

  g_clear_pointer(&self->base, basin_pattern_unref);
  g_clear_pointer(&self->made, basin_pattern_unref);
  g_clear_pointer(&self->strokes, g_array_unref);
  G_OBJECT_CLASS(basin_cue_pane_parent_class)->dispose(object);
}

static void basin_cue_pane_class_init(BasinCuePaneClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_cue_pane_dispose;
  BASIN_PANEL_CLASS(class)->refresh = refresh;
  BASIN_PANEL_CLASS(class)->handle_pointer = handle_pointer;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, BASIN_RESOURCE("inside/cue-pane.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinCuePane, on);
  gtk_widget_class_bind_template_child(widget_class, BasinCuePane, off);
  gtk_widget_class_bind_template_child(widget_class, BasinCuePane, soft);
  gtk_widget_class_bind_template_child(widget_class, BasinCuePane, other);
  gtk_widget_class_bind_template_child(widget_class, BasinCuePane, blend);
  gtk_widget_class_bind_template_child(widget_class, BasinCuePane, erase);
  gtk_widget_class_bind_template_child(widget_class, BasinCuePane, noise);
  gtk_widget_class_bind_template_child(widget_class, BasinCuePane, keep);
  gtk_widget_class_bind_template_child(widget_class, BasinCuePane, reset);
  gtk_widget_class_bind_template_child(widget_class, BasinCuePane, nearest);
  gtk_widget_class_bind_template_callback(widget_class, on_amount);
  gtk_widget_class_bind_template_callback(widget_class, on_other);
  gtk_widget_class_bind_template_callback(widget_class, on_redraw);
  gtk_widget_class_bind_template_callback(widget_class, on_blank);
  gtk_widget_class_bind_template_callback(widget_class, on_reset);
  gtk_widget_class_bind_template_callback(widget_class, on_keep);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
}

static void basin_cue_pane_init(BasinCuePane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));

  self->strokes = g_array_new(FALSE, FALSE, sizeof(Stroke));
  basin_drop_down_make_searchable(self->other);
}
