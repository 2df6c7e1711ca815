/* The grid's keys and pointer. */
#include "app/editor/basin-cell-grid-private.h"

#include <glib/gi18n.h>

#include "app/widgets/basin-controls.h"

static char *dup_cursor_text(BasinCellGrid *self) {
  return self->cursor.row < (int)self->cells->n_rows
             ? basin_cells_dup_text(self->cells, self->cursor.row, self->cursor.column)
             : g_strdup("");
}

static void open_entry(BasinCellGrid *self, const char *text, gboolean overtyping) {
  self->typing = TRUE;
  self->overtyping = overtyping;
  const gboolean is_text =
      self->cursor.row == BASIN_HEADING_ROW ||
      basin_cells_get_band(self->cells, self->cursor.column)->kind == BASIN_BAND_TEXT;
  g_object_set(self->entry, "text", text, "max-width-chars", is_text ? 14 : 5, "visible", TRUE,
               NULL);
  gtk_widget_grab_focus(self->entry);
  if (overtyping)
    gtk_editable_set_position(GTK_EDITABLE(self->entry), -1);
}

void basin_cell_grid_begin_typing(BasinCellGrid *self) {
  if (!basin_cell_grid_is_editable(self))
    return;
  g_autofree char *text = dup_cursor_text(self);
  open_entry(self, text, FALSE);
}

void basin_cell_grid_end_typing(BasinCellGrid *self) {
  if (!self->typing)
    return;
  self->typing = FALSE;
  if (gtk_widget_get_focus_child(GTK_WIDGET(self)))
    gtk_widget_grab_focus(GTK_WIDGET(self));
  gtk_widget_set_visible(self->entry, FALSE);
}

/* What is typed goes into every selected cell. FALSE if it is refused. */
static gboolean commit(BasinCellGrid *self) {
  if (!self->typing)
    return TRUE;
  const BasinRange range = basin_cell_grid_get_selection(self);
  g_autofree char *typed = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry)));
  g_autofree char *before = dup_cursor_text(self);
  if (range.rows > 1 || range.columns > 1 || !g_str_equal(typed, before))
    return basin_cell_grid_fill(self, typed, _("Edit Cells"));
  basin_cell_grid_end_typing(self);
  return TRUE;
}

/* The focus is on its way elsewhere, and must not be taken back. */
static void on_entry_left(BasinCellGrid *self) {
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
  if (!self->typing || !root || !gtk_window_is_active(GTK_WINDOW(root)))
    return;
  gtk_widget_set_focus_child(GTK_WIDGET(self), NULL);
  commit(self);
}

static gboolean toggle(BasinCellGrid *self) {
  const BasinCellPlace at = self->cursor;
  const BasinBandKind kind = basin_cells_get_band(self->cells, at.column)->kind;
  if (!basin_cell_grid_is_editable(self) || at.row < 0 ||
      (kind != BASIN_BAND_INPUTS && kind != BASIN_BAND_TARGETS))
    return FALSE;
  const gboolean on = at.row < (int)self->cells->n_rows &&
                      basin_cells_read(self->cells, at.row, at.column).number >= 0.5;
  basin_cell_grid_fill(self, on ? "0" : "1", _("Edit Cells"));
  return TRUE;
}

/* Says whether the key is one that moves. With Ctrl, it goes all the way. */
static gboolean find_destination(BasinCellGrid *self, guint key, gboolean control,
                                 BasinCellPlace *place) {
  enum {
    PAGE_ROWS = 10
  };
  const int last_row = (int)self->cells->n_rows - 1;
  const guint last_column = self->cells->n_columns - 1;
  *place = self->cursor;
  if (key == GDK_KEY_Up)
    place->row = control ? 0 : place->row - 1;
  else if (key == GDK_KEY_Down)
    place->row = control ? last_row : place->row + 1;
  else if (key == GDK_KEY_Left)
    place->column = control || place->column == 0 ? 0 : place->column - 1;
  else if (key == GDK_KEY_Right)
    place->column = control ? last_column : place->column + 1;
  else if (key == GDK_KEY_Page_Up)
    place->row = MAX(place->row - PAGE_ROWS, 0);
  else if (key == GDK_KEY_Page_Down)
    place->row += PAGE_ROWS;
  else if (key == GDK_KEY_Home)
    *place = (BasinCellPlace){control ? 0 : place->row, 0};
  else if (key == GDK_KEY_End)
    *place = (BasinCellPlace){control ? last_row : place->row, last_column};
  else
    return FALSE;
  return TRUE;
}

static gboolean is_enter(guint key) {
  return key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
}

static gboolean handle_typing_key(BasinCellGrid *self, guint key) {
  if (key == GDK_KEY_Escape) {
    basin_cell_grid_select(self, self->cursor);
    return TRUE;
  }
  if (is_enter(key))
    key = GDK_KEY_Down;
  else if (key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab)
    key = key == GDK_KEY_Tab ? GDK_KEY_Right : GDK_KEY_Left;
  else if (key != GDK_KEY_Up && key != GDK_KEY_Down &&
           !(self->overtyping && (key == GDK_KEY_Left || key == GDK_KEY_Right)))
    return FALSE;
  BasinCellPlace next;
  if (commit(self) && find_destination(self, key, FALSE, &next))
    basin_cell_grid_move(self, next, FALSE);
  return TRUE;
}

static gboolean handle_control_key(BasinCellGrid *self, guint key) {
  if (key == GDK_KEY_a) {
    self->anchor = (BasinCellPlace){(int)self->cells->n_rows - 1, self->cells->n_columns - 1};
    basin_cell_grid_move(self, (BasinCellPlace){0, 0}, TRUE);
  } else if (key == GDK_KEY_c) {
    basin_cell_grid_copy(self);
  } else if (key == GDK_KEY_v) {
    basin_cell_grid_paste(self);
  } else {
    return FALSE;
  }
  return TRUE;
}

static gboolean on_key(BasinCellGrid *self, guint key, guint code, GdkModifierType held) {
  const gboolean control = (held & (GDK_CONTROL_MASK | GDK_META_MASK)) != 0;
  BasinCellPlace next;
  if (!self->cells || held & GDK_ALT_MASK)
    return FALSE;
  if (self->typing)
    return handle_typing_key(self, key);
  if (find_destination(self, key, control, &next)) {
    basin_cell_grid_move(self, next, (held & GDK_SHIFT_MASK) != 0);
    return TRUE;
  }
  if (control)
    return handle_control_key(self, gdk_keyval_to_lower(key));
  if (!basin_cell_grid_is_editable(self))
    return FALSE;

  const gunichar character = gdk_keyval_to_unicode(key);
  char text[7] = "";
  g_unichar_to_utf8(character, text);
  if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
    basin_cell_grid_fill(self, "", _("Clear Cells"));
  else if (is_enter(key) || key == GDK_KEY_F2)
    basin_cell_grid_begin_typing(self);
  else if (g_unichar_isgraph(character))
    open_entry(self, text, TRUE);
  else
    return key == GDK_KEY_space && toggle(self);
  return TRUE;
}

static gboolean is_on_entry(BasinCellGrid *self, double x, double y) {
  GtkWidget *target = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
  return target && target != GTK_WIDGET(self);
}

static void on_pressed(GtkGesture *click, int presses, double x, double y, BasinCellGrid *self) {
  if (!self->cells || is_on_entry(self, x, y) || !commit(self))
    return;
  gtk_widget_grab_focus(GTK_WIDGET(self));
  const GdkModifierType held =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(click));
  const BasinCellLayout layout = basin_cell_grid_get_layout(self);
  basin_cell_grid_move(self, basin_cell_layout_find(&layout, x, y), (held & GDK_SHIFT_MASK) != 0);
  if (presses % 2 == 0 && !toggle(self))
    basin_cell_grid_begin_typing(self);
}

static void on_dragged(GtkGestureDrag *drag, double right, double down, BasinCellGrid *self) {
  double x, y;
  if (!self->cells || self->typing || !gtk_gesture_drag_get_start_point(drag, &x, &y) ||
      !gtk_drag_check_threshold(GTK_WIDGET(self), 0, 0, (int)right, (int)down))
    return;
  const BasinCellLayout layout = basin_cell_grid_get_layout(self);
  basin_cell_grid_move(self, basin_cell_layout_find(&layout, x + right, y + down), TRUE);
}

void basin_cell_grid_init_input(BasinCellGrid *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  self->entry = g_object_new(GTK_TYPE_ENTRY, "visible", FALSE, "width-chars", 2, NULL);
  basin_widget_set_accessible_label(self->entry, _("Cell"));
  gtk_widget_set_parent(self->entry, widget);
  self->message = g_object_new(GTK_TYPE_LABEL, "visible", FALSE, "wrap", TRUE, "max-width-chars",
                               40, "xalign", 0.0, "can-target", FALSE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->message), "refusal");
  gtk_widget_set_parent(GTK_WIDGET(self->message), widget);

  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_entry_left), self);
  gtk_widget_add_controller(self->entry, focus);

  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
  gtk_widget_add_controller(widget, keys);

  GtkGesture *click = gtk_gesture_click_new();
  g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
  GtkGesture *drag = gtk_gesture_drag_new();
  g_signal_connect(drag, "drag-update", G_CALLBACK(on_dragged), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
}
