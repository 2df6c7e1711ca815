/* Patterns as a table, and the one at its cursor on the network picture. */
#include "app/editor/basin-edit-page.h"

#include <glib/gi18n.h>

#include "app/editor/basin-cell-grid.h"
#include "app/editor/basin-period-editor.h"
#include "app/widgets/basin-figure-view.h"

struct _BasinPatternEditor {
  BasinPanel parent;
  GtkToggleButton *training_set, *test_set;
  GtkWidget *duplicate, *remove, *add_tag, *load, *sample;
  GtkButton *transfer;
  BasinCellGrid *grid;
  BasinFigureView *view;
  GtkLabel *refusal;
  AdwBin *below;
  BasinPeriodEditor *periods;
  BasinSlot slot;    /* the last that the cursor was in */
  const char *paint; /* what a drag over units writes, or NULL */
};

G_DEFINE_FINAL_TYPE(BasinPatternEditor, basin_pattern_editor, BASIN_TYPE_PANEL)

static gboolean is_test(BasinPatternEditor *self) {
  return gtk_toggle_button_get_active(self->test_set);
}

/* May be the empty row at the end. */
static guint get_row(BasinPatternEditor *self) {
  return MAX(basin_cell_grid_get_cursor(self->grid).row, 0);
}

static BasinRows get_selected_rows(BasinPatternEditor *self) {
  const BasinRange range = basin_cell_grid_get_selection(self->grid);
  const int count = (int)basin_cell_grid_get_cells(self->grid)->n_rows;
  const int first = MAX(range.row, 0),
            end = CLAMP(range.row + (int)range.rows, first + 1, G_MAXINT);
  return (BasinRows){is_test(self), first, MAX(MIN(end, count) - first, 0)};
}

static gboolean holds_units(const BasinBand *band) {
  return band->kind == BASIN_BAND_INPUTS || band->kind == BASIN_BAND_TARGETS;
}

/* The pool's band of one kind, or else of the other; NULL if it has none. */
static const BasinBand *find_band(BasinPatternEditor *self, guint pool, gboolean target) {
  const BasinCells *cells = basin_cell_grid_get_cells(self->grid);
  const BasinBand *found = basin_cells_find_slot(cells, self->slot);
  if (found && self->slot.pool == pool && (found->kind == BASIN_BAND_TARGETS) == target)
    return found;
  found = NULL;
  for (guint i = 0; i < cells->bands->len; i++) {
    const BasinBand *band = &g_array_index(cells->bands, BasinBand, i);
    if (!holds_units(band) || band->slot.pool != pool)
      continue;
    if ((band->kind == BASIN_BAND_TARGETS) == target)
      return band;
    found = found ? found : band;
  }
  return found;
}

static BasinFigure *new_picture(BasinPatternEditor *self) {
  const BasinModel *model = basin_panel_get_document(self)->model;
  g_autoptr(BasinPatternSet) patterns =
      basin_document_dup_patterns(basin_panel_get_document(self), is_test(self));
  const guint row = get_row(self);
  g_autoptr(BasinPattern) pattern = row < basin_pattern_set_count(patterns)
                                        ? basin_pattern_ref(basin_pattern_set_get(patterns, row))
                                        : basin_pattern_new(_("A new pattern"), row);
  const gboolean target = self->slot.kind == BASIN_EVENT_TARGET;
  g_autofree BasinSlot *shown = g_new(BasinSlot, model->n_pools);
  gboolean any_both = FALSE;
  for (guint p = 0; p < model->n_pools; p++) {
    const BasinBand *band = find_band(self, p, target);
    shown[p] = band ? band->slot : (BasinSlot){p};
    any_both |= band != find_band(self, p, !target);
  }
  g_autofree char *caption = g_strdup_printf(!any_both ? _("%s: click units to switch them")
                                             : target ? _("%s: click units to switch their targets")
                                                      : _("%s: click units to switch their inputs"),
                                             pattern->name);
  const guint column = basin_cell_grid_get_cursor(self->grid).column;
  const BasinBand *band = basin_cells_get_band(basin_cell_grid_get_cells(self->grid), column);
  const BasinUnit unit = {band->slot.pool, column - band->first};
  g_autoptr(BasinTrace) trace = basin_pattern_sketch(pattern, model, shown);
  return basin_network_figure_new(
      &(BasinNetworkView){trace, .focus = holds_units(band) ? &unit : NULL, .caption = caption});
}

static void show_selection(BasinPatternEditor *self) {
  const BasinCells *cells = basin_cell_grid_get_cells(self->grid);
  const BasinBand *band =
      basin_cells_get_band(cells, basin_cell_grid_get_cursor(self->grid).column);
  if (holds_units(band))
    self->slot = band->slot;
  const BasinRows rows = get_selected_rows(self);
  gtk_widget_set_sensitive(self->duplicate, rows.count > 0);
  gtk_widget_set_sensitive(self->remove, rows.count > 0);
  gtk_widget_set_sensitive(GTK_WIDGET(self->transfer), rows.count > 0);
  gtk_widget_set_sensitive(self->add_tag, cells->n_rows > 0);
  gtk_widget_set_visible(GTK_WIDGET(self->refusal), FALSE);
  basin_figure_view_take_figure(self->view, new_picture(self));
  basin_period_editor_show(self->periods, rows, self->slot);
}

static gboolean frequencies_differ(const BasinPatternSet *patterns) {
  for (guint i = 1; i < basin_pattern_set_count(patterns); i++)
    if (basin_pattern_set_get(patterns, i)->frequency !=
        basin_pattern_set_get(patterns, 0)->frequency)
      return TRUE;
  return FALSE;
}

static void show_sets(BasinPatternEditor *self, const BasinDocument *document) {
  g_autofree char *training =
      g_strdup_printf(_("Training (%u)"), basin_pattern_set_count(document->patterns));
  g_autofree char *test = g_strdup_printf(
      _("Test (%u)"),
      document->test_patterns ? basin_pattern_set_count(document->test_patterns) : 0);
  gtk_button_set_label(GTK_BUTTON(self->training_set), training);
  gtk_button_set_label(GTK_BUTTON(self->test_set), test);
  gtk_button_set_label(self->transfer, is_test(self) ? _("Move to Training") : _("Move to Test"));
  gtk_actionable_set_action_name(GTK_ACTIONABLE(self->load),
                                 is_test(self) ? "win.load-test-patterns" : "win.load-patterns");
  gtk_widget_set_visible(self->sample, document->model->training.order != BASIN_ORDER_SAMPLED &&
                                           frequencies_differ(document->patterns));
}

static void on_period_chosen(BasinPatternEditor *self, const BasinSlot *slot) {
  const BasinBand *band = basin_cells_find_slot(basin_cell_grid_get_cells(self->grid), *slot);
  if (band && !basin_slot_equal(*slot, self->slot)) {
    self->slot = *slot;
    const BasinRows rows = get_selected_rows(self);
    basin_cell_grid_select_rows(self->grid, rows.first, rows.count, band->first);
    show_selection(self);
  }
}

static void basin_pattern_editor_refresh(BasinPanel *panel, BasinChange changes) {
  BasinPatternEditor *self = BASIN_PATTERN_EDITOR(panel);
  BasinSession *session = basin_panel_get_session(panel);
  if (!self->periods) {
    self->periods = BASIN_PERIOD_EDITOR(basin_panel_new(BASIN_TYPE_PERIOD_EDITOR, session));
    adw_bin_set_child(self->below, GTK_WIDGET(self->periods));
    g_signal_connect_swapped(self->periods, "chosen", G_CALLBACK(on_period_chosen), self);
  }
  if (changes & BASIN_CHANGE_OPENED)
    gtk_toggle_button_set_active(self->training_set, TRUE);
  if (changes & BASIN_CHANGE_DOCUMENT)
    basin_cell_grid_take_cells(
        self->grid, basin_pattern_cells_new(basin_panel_get_document(self), is_test(self)));
  if (changes & BASIN_CHANGE_OPENED) {
    self->slot = (BasinSlot){0};
    basin_cell_grid_select(self->grid,
                           (BasinCellPlace){basin_session_get_viewpoint(session)->pattern});
  }
  if (changes & (BASIN_CHANGE_MODEL | BASIN_CHANGE_PATTERNS)) {
    show_sets(self, basin_panel_get_document(self));
    show_selection(self);
  }
}

static void on_set_chosen(BasinPatternEditor *self) {
  if (basin_panel_is_refreshing(self))
    return;
  basin_cell_grid_select(self->grid, (BasinCellPlace){0});
  basin_panel_refresh(self, BASIN_CHANGE_DOCUMENT | BASIN_CHANGE_PATTERNS);
}

static void on_selected(BasinPatternEditor *self) {
  show_selection(self);
  if (!is_test(self))
    basin_session_set_pattern(basin_panel_get_session(self), get_row(self));
}

static void go_to(BasinPatternEditor *self, int row, guint column) {
  basin_cell_grid_select(self->grid, (BasinCellPlace){row, column});
  on_selected(self);
}

static void paint_unit(BasinPatternEditor *self, const BasinPick *pick, gboolean pressed) {
  const gboolean target =
      pick->third > 0 ? pick->third == 2 : self->slot.kind == BASIN_EVENT_TARGET;
  const BasinBand *band = find_band(self, pick->index, target);
  if (!band || pick->second >= band->count) {
    gtk_label_set_text(self->refusal, _("Hidden units get no input or target from patterns."));
    gtk_widget_set_visible(GTK_WIDGET(self->refusal), pressed);
    return;
  }
  const BasinCells *cells = basin_cell_grid_get_cells(self->grid);
  const BasinRange cell = {(int)get_row(self), band->first + pick->second, 1, 1};
  const gboolean on =
      get_row(self) < cells->n_rows && basin_cells_read(cells, cell.row, cell.column).number >= 0.5;
  if (pressed)
    self->paint = on ? "0" : "1";
  else if (on == (*self->paint == '1'))
    return;
  g_autoptr(BasinDocument) edited = basin_cells_fill(cells, cell, self->paint, NULL);
  if (edited)
    basin_session_edit(basin_panel_get_session(self), edited, _("Switch Units"), "paint");
  go_to(self, cell.row, cell.column);
}

static gboolean on_pointed(BasinPatternEditor *self, const BasinPointer *pointer) {
  const gboolean pressed = pointer->gesture == BASIN_GESTURE_PRESS;
  if (pointer->gesture == BASIN_GESTURE_RELEASE) {
    self->paint = NULL;
    basin_session_seal(basin_panel_get_session(self));
  } else if (pointer->pick.kind == BASIN_PICK_UNIT && (pressed || self->paint)) {
    paint_unit(self, &pointer->pick, pressed);
  }
  return FALSE;
}

static void on_add(BasinPatternEditor *self) {
  const int row = (int)basin_cell_grid_get_cells(self->grid)->n_rows;
  g_autoptr(GError) error = NULL;
  BasinDocument *edited =
      basin_edit_add_pattern(basin_panel_get_document(self), is_test(self), &error);
  if (!basin_editor_hand_in(self, edited, _("Add Pattern"), error, self->refusal))
    return;
  go_to(self, row, 0);
  basin_cell_grid_begin_typing(self->grid);
}

static void on_duplicate(BasinPatternEditor *self) {
  const int row = (int)basin_cell_grid_get_cells(self->grid)->n_rows;
  g_autoptr(GError) error = NULL;
  BasinDocument *edited = basin_edit_copy_patterns(basin_panel_get_document(self),
                                                   get_selected_rows(self), is_test(self), &error);
  if (basin_editor_hand_in(self, edited, _("Duplicate Patterns"), error, self->refusal))
    go_to(self, row, 0);
}

static void remove_rows(BasinPatternEditor *self, const BasinDocument *document,
                        const char *title) {
  const BasinRows rows = get_selected_rows(self);
  basin_editor_hand_in(self, basin_edit_remove_patterns(document, rows), title, NULL,
                       self->refusal);
  go_to(self, (int)rows.first, 0);
}

static void on_remove(BasinPatternEditor *self) {
  remove_rows(self, basin_panel_get_document(self), _("Remove Patterns"));
}

static void on_transfer(BasinPatternEditor *self) {
  g_autoptr(GError) error = NULL;
  g_autoptr(BasinDocument) copied = basin_edit_copy_patterns(
      basin_panel_get_document(self), get_selected_rows(self), !is_test(self), &error);
  if (copied)
    remove_rows(self, copied, _("Move Patterns"));
  else
    basin_editor_hand_in(self, NULL, NULL, error, self->refusal);
}

static void on_add_tag(BasinPatternEditor *self) {
  g_autoptr(GError) error = NULL;
  BasinDocument *edited = basin_edit_add_tag(basin_panel_get_document(self), is_test(self), &error);
  if (!basin_editor_hand_in(self, edited, _("Add Tag"), error, self->refusal))
    return;
  go_to(self, BASIN_HEADING_ROW, G_MAXUINT);
  basin_cell_grid_begin_typing(self->grid);
}

static void on_paste(BasinPatternEditor *self) {
  gtk_widget_grab_focus(GTK_WIDGET(self->grid));
  basin_cell_grid_paste(self->grid);
}

static void on_sample(BasinPatternEditor *self) {
  g_autoptr(BasinModel) model = basin_model_copy(basin_panel_get_document(self)->model);
  model->training.order = BASIN_ORDER_SAMPLED;
  basin_session_edit_model(basin_panel_get_session(self), model, _("Order of patterns"), NULL);
}

static void basin_pattern_editor_class_init(BasinPatternEditorClass *class) {
  BASIN_PANEL_CLASS(class)->refresh = basin_pattern_editor_refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  g_type_ensure(BASIN_TYPE_CELL_GRID);
  gtk_widget_class_set_template_from_resource(widget_class, BASIN_RESOURCE("editor/patterns.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinPatternEditor, training_set);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternEditor, test_set);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternEditor, duplicate);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternEditor, remove);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternEditor, add_tag);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternEditor, load);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternEditor, sample);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternEditor, transfer);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternEditor, grid);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternEditor, view);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternEditor, refusal);
  gtk_widget_class_bind_template_child(widget_class, BasinPatternEditor, below);
  gtk_widget_class_bind_template_callback(widget_class, on_set_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_selected);

  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
  gtk_widget_class_bind_template_callback(widget_class, on_add);
  gtk_widget_class_bind_template_callback(widget_class, on_duplicate);
  gtk_widget_class_bind_template_callback(widget_class, on_remove);
  gtk_widget_class_bind_template_callback(widget_class, on_transfer);
  gtk_widget_class_bind_template_callback(widget_class, on_add_tag);
  gtk_widget_class_bind_template_callback(widget_class, on_paste);
  gtk_widget_class_bind_template_callback(widget_class, on_sample);
}

static void basin_pattern_editor_init(BasinPatternEditor *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
