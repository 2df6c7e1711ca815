/* The grid's selection, scrolling and drawing. */
#include "app/editor/basin-cell-grid-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/basin-appearance.h"

G_DEFINE_FINAL_TYPE_WITH_CODE(BasinCellGrid, basin_cell_grid, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

enum {
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

static BasinLook get_look(void) {
  return basin_appearance_get_look(basin_appearance_get_default());
}

BasinCellLayout basin_cell_grid_get_layout(BasinCellGrid *self) {
  return (BasinCellLayout){self->cells, round(14 * get_look().text_scale), self->upright,
                           gtk_adjustment_get_value(self->adjustments[0]),
                           gtk_adjustment_get_value(self->adjustments[1])};
}

const BasinCells *basin_cell_grid_get_cells(BasinCellGrid *self) {
  return self->cells;
}

BasinCellPlace basin_cell_grid_get_cursor(BasinCellGrid *self) {
  return self->cursor;
}

BasinRange basin_cell_grid_get_selection(BasinCellGrid *self) {
  const BasinCellPlace a = self->cursor, b = self->anchor;
  return (BasinRange){MIN(a.row, b.row), MIN(a.column, b.column), ABS(a.row - b.row) + 1,
                      MAX(a.column, b.column) - MIN(a.column, b.column) + 1};
}

static BasinCellPlace clamp_place(const BasinCells *cells, BasinCellPlace place) {
  return (BasinCellPlace){
      CLAMP(place.row, BASIN_HEADING_ROW, (int)basin_cells_count_lines(cells) - 1),
      MIN(place.column, cells->n_columns - 1)};
}

static void describe_cursor(BasinCellGrid *self) {
  const BasinCellPlace at = self->cursor;
  g_autofree char *text = NULL;
  if (at.row < (int)self->cells->n_rows) {
    g_autofree char *row = basin_cells_dup_text(self->cells, at.row, 0);
    g_autofree char *column = basin_cells_dup_text(self->cells, BASIN_HEADING_ROW, at.column);
    g_autofree char *value = basin_cells_dup_text(self->cells, at.row, at.column);
    text = g_strdup_printf(_("Row %s, column %s: %s"), row, column, value);
  }
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 text ? text : _("A new row"), -1);
}

static void configure_scrolling(BasinCellGrid *self) {
  const BasinCellLayout layout = basin_cell_grid_get_layout(self);
  const BasinRect extent = basin_cell_layout_get_extent(&layout);
  /* The margin keeps the last cells clear of the scroll bars. */
  const double lengths[] = {extent.width + layout.em, extent.height + layout.em};
  for (GtkOrientation axis = 0; axis < G_N_ELEMENTS(lengths); axis++) {
    const double page = gtk_widget_get_size(GTK_WIDGET(self), axis);
    gtk_adjustment_configure(self->adjustments[axis],
                             gtk_adjustment_get_value(self->adjustments[axis]), 0,
                             MAX(lengths[axis], page), 2 * layout.em, 0.7 * page, page);
  }
}

void basin_cell_grid_take_cells(BasinCellGrid *self, BasinCells *cells) {
  g_clear_pointer(&self->cells, basin_cells_unref);
  self->cells = cells;
  self->upright = basin_cells_need_upright_headings(cells);
  const BasinCellPlace before = self->cursor;
  self->cursor = clamp_place(cells, self->cursor);
  self->anchor = clamp_place(cells, self->anchor);
  if (before.row != self->cursor.row || before.column != self->cursor.column)
    basin_cell_grid_end_typing(self);
  describe_cursor(self);
  configure_scrolling(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void scroll_to(GtkAdjustment *adjustment, double start, double length, double fixed) {
  const double page = gtk_adjustment_get_page_size(adjustment);
  const double shift = start < fixed ? start - fixed : MAX(start + length - page, 0);
  if (page > fixed + length)
    gtk_adjustment_set_value(adjustment, gtk_adjustment_get_value(adjustment) + shift);
}

static void place_cursor(BasinCellGrid *self, BasinCellPlace place, gboolean extend) {
  basin_cell_grid_end_typing(self);
  gtk_widget_set_visible(GTK_WIDGET(self->message), FALSE);
  const guint column_before = self->cursor.column;
  self->cursor = clamp_place(self->cells, place);
  if (!extend)
    self->anchor = self->cursor;

  configure_scrolling(self);
  const BasinCellLayout layout = basin_cell_grid_get_layout(self);
  const BasinRect extent = basin_cell_layout_get_extent(&layout);
  const BasinRect cell = basin_cell_layout_get_cell(&layout, self->cursor);
  if (self->cursor.column > 0)
    scroll_to(self->adjustments[0], cell.x, cell.width, extent.x);
  else if (column_before > 0)
    gtk_adjustment_set_value(self->adjustments[0], 0);
  if (self->cursor.row != BASIN_HEADING_ROW)
    scroll_to(self->adjustments[1], cell.y, cell.height, extent.y);
  describe_cursor(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void basin_cell_grid_select(BasinCellGrid *self, BasinCellPlace place) {
  place_cursor(self, place, FALSE);
}

void basin_cell_grid_select_rows(BasinCellGrid *self, guint first, guint count, guint column) {
  self->anchor =
      clamp_place(self->cells, (BasinCellPlace){(int)(first + MAX(count, 1) - 1), column});
  place_cursor(self, (BasinCellPlace){(int)first, column}, TRUE);
}

void basin_cell_grid_move(BasinCellGrid *self, BasinCellPlace place, gboolean extend) {
  place_cursor(self, place, extend);
  g_signal_emit_by_name(self, "selected");
}

static void basin_cell_grid_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  BasinCellGrid *self = BASIN_CELL_GRID(widget);
  const int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
  if (!self->cells || width < 1 || height < 1)
    return;
  const BasinLook look = get_look();
  const BasinCellLayout layout = basin_cell_grid_get_layout(self);
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, width, height));
  BasinCanvas canvas;
  basin_canvas_init(&canvas, cr, &look, width, height);
  canvas.em = layout.em;
  basin_cell_layout_draw(&layout, &canvas, basin_cell_grid_get_selection(self), self->cursor,
                         gtk_widget_has_focus(widget));
  basin_canvas_clear(&canvas);
  cairo_destroy(cr);
  GTK_WIDGET_CLASS(basin_cell_grid_parent_class)->snapshot(widget, snapshot);
}

/* As near to `at` as it fits, and at least that wide. Gives its lower edge. */
static int place_child(GtkWidget *parent, GtkWidget *child, BasinRect at) {
  if (!gtk_widget_should_layout(child))
    return (int)(at.y + at.height);
  int width, height;
  gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  width = MAX(width, (int)at.width);
  gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, width, NULL, &height, NULL, NULL);
  const GtkAllocation box = {MAX(MIN((int)at.x, gtk_widget_get_width(parent) - width), 0),
                             MAX(MIN((int)at.y, gtk_widget_get_height(parent) - height), 0), width,
                             height};
  gtk_widget_size_allocate(child, &box, -1);
  return box.y + box.height;
}

static void basin_cell_grid_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  BasinCellGrid *self = BASIN_CELL_GRID(widget);
  if (!self->cells)
    return;
  self->allocating = TRUE;
  configure_scrolling(self);
  self->allocating = FALSE;
  const BasinCellLayout layout = basin_cell_grid_get_layout(self);
  const BasinRect cell = basin_cell_layout_get_cell(&layout, self->cursor);
  const int below = place_child(widget, self->entry, cell);
  const double top = below > height - 6 * layout.em ? cell.y - 6 * layout.em : below + 2;
  place_child(widget, GTK_WIDGET(self->message), (BasinRect){cell.x, top});
}

static gboolean basin_cell_grid_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard,
                                              GtkTooltip *tooltip) {
  BasinCellGrid *self = BASIN_CELL_GRID(widget);
  if (!self->cells || keyboard)
    return FALSE;
  const BasinCellLayout layout = basin_cell_grid_get_layout(self);
  const BasinCellPlace place = basin_cell_layout_find(&layout, x, y);
  if (place.row >= (int)self->cells->n_rows)
    return FALSE;
  g_autofree char *text = basin_cells_dup_text(self->cells, place.row, place.column);
  const gboolean is_text =
      place.row < 0 || basin_cells_get_band(self->cells, place.column)->kind == BASIN_BAND_TEXT;
  gtk_tooltip_set_text(tooltip, text);
  gtk_tooltip_set_tip_area(tooltip, &(GdkRectangle){x - 4, y - 4, 8, 8});
  return g_utf8_strlen(text, -1) > (is_text ? 12 : 4);
}

/* The entry and the message move with their cell. */
static void on_scrolled(BasinCellGrid *self) {
  if (!self->allocating && (self->typing || gtk_widget_get_visible(GTK_WIDGET(self->message))))
    gtk_widget_queue_resize(GTK_WIDGET(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void basin_cell_grid_set_property(GObject *object, guint id, const GValue *value,
                                         GParamSpec *spec) {
  if (id > PROP_VADJUSTMENT)
    return;
  GtkAdjustment **held = &BASIN_CELL_GRID(object)->adjustments[id - PROP_HADJUSTMENT];
  GtkAdjustment *given = g_value_get_object(value);
  g_autoptr(GtkAdjustment) old = *held;
  if (old)
    g_signal_handlers_disconnect_by_data(old, object);
  *held = g_object_ref_sink(given ? given : gtk_adjustment_new(0, 0, 0, 0, 0, 0));
  g_signal_connect_object(*held, "value-changed", G_CALLBACK(on_scrolled), object,
                          G_CONNECT_SWAPPED);
}

static void basin_cell_grid_get_property(GObject *object, guint id, GValue *value,
                                         GParamSpec *spec) {
  if (id > PROP_VADJUSTMENT)
    g_value_set_enum(value, GTK_SCROLL_MINIMUM);
  else
    g_value_set_object(value, BASIN_CELL_GRID(object)->adjustments[id - PROP_HADJUSTMENT]);
}

static void basin_cell_grid_dispose(GObject *object) {
  BasinCellGrid *self = BASIN_CELL_GRID(object);
  self->typing = FALSE;
  g_clear_pointer(&self->copier, basin_worker_free);
  g_signal_handlers_disconnect_by_data(self->adjustments[0], self);
  g_signal_handlers_disconnect_by_data(self->adjustments[1], self);
  g_clear_pointer(&self->cells, basin_cells_unref);
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
    gtk_widget_unparent(child);
  G_OBJECT_CLASS(basin_cell_grid_parent_class)->dispose(object);
}

static void basin_cell_grid_finalize(GObject *object) {
  g_clear_object(&BASIN_CELL_GRID(object)->adjustments[0]);
  g_clear_object(&BASIN_CELL_GRID(object)->adjustments[1]);
  G_OBJECT_CLASS(basin_cell_grid_parent_class)->finalize(object);
}

static void basin_cell_grid_class_init(BasinCellGridClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->set_property = basin_cell_grid_set_property;
  object_class->get_property = basin_cell_grid_get_property;
  object_class->dispose = basin_cell_grid_dispose;
  object_class->finalize = basin_cell_grid_finalize;
  g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  g_signal_new("selected", BASIN_TYPE_CELL_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 0);

  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->snapshot = basin_cell_grid_snapshot;
  widget_class->size_allocate = basin_cell_grid_size_allocate;
  widget_class->query_tooltip = basin_cell_grid_query_tooltip;
  gtk_widget_class_set_css_name(widget_class, "cells");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
}

static void basin_cell_grid_init(BasinCellGrid *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  gtk_widget_set_focusable(widget, TRUE);
  gtk_widget_set_has_tooltip(widget, TRUE);
  gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
  g_signal_connect(self, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), NULL);
  g_signal_connect_object(basin_appearance_get_default(), "changed",
                          G_CALLBACK(gtk_widget_queue_resize), self, G_CONNECT_SWAPPED);
  basin_cell_grid_init_input(self);
}
