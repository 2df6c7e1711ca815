#include "app/widgets/basin-key-pointer.h"

#include <glib/gi18n.h>

#include "figures/basin-figure-walk.h"

/* In pixels. */
enum {
  SHORT_STEP = 2,
  LONG_STEP = 60,
  RADIUS = 9,
  PADDING = 5,
};

static BasinRect get_bounds(const BasinKeyPointer *self) {
  GtkWidget *widget = GTK_WIDGET(self->view);
  return (BasinRect){0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
}

static void place(BasinKeyPointer *self, BasinPoint at) {
  const BasinRect bounds = get_bounds(self);
  self->at = (BasinPoint){CLAMP(at.x, 0, bounds.width - 1), CLAMP(at.y, 0, bounds.height - 1)};
}

static void send(BasinKeyPointer *self, BasinGesture gesture) {
  basin_figure_view_point(self->view, (BasinPointer){gesture, .x = self->at.x, .y = self->at.y});
}

static void hold(BasinKeyPointer *self, gboolean holding) {
  if (self->holding == holding)
    return;
  self->holding = holding;
  send(self, holding ? BASIN_GESTURE_PRESS : BASIN_GESTURE_RELEASE);
}

static void bring_out(BasinKeyPointer *self) {
  const BasinRect bounds = get_bounds(self);
  place(self, self->placed ? self->at : (BasinPoint){bounds.width / 2, bounds.height / 2});
  self->placed = self->out = TRUE;
}

void basin_key_pointer_put_away(BasinKeyPointer *self) {
  if (!self->out && !self->inviting)
    return;
  hold(self, FALSE);
  self->out = self->inviting = FALSE;
  basin_figure_view_announce(self->view);
}

static void move(BasinKeyPointer *self, int right, int down, GdkModifierType held) {
  const BasinFigure *figure = basin_figure_view_get_figure(self->view);
  if (held & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) {
    const double step = held & GDK_SHIFT_MASK ? SHORT_STEP : LONG_STEP;
    place(self, (BasinPoint){self->at.x + step * right, self->at.y + step * down});
  } else if (figure) {
    place(self, basin_figure_walk(figure, get_bounds(self), self->at, right, down));
  }
  if (self->holding)
    send(self, BASIN_GESTURE_DRAG);
}

static gboolean obey(BasinKeyPointer *self, guint key, GdkModifierType held) {
  const gboolean enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
  const int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  const int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  if (held & GDK_ALT_MASK || (!self->out && !enter))
    return FALSE;
  if (!self->out) {
    bring_out(self);
  } else if (enter) {
    hold(self, TRUE);
    hold(self, FALSE);
  } else if (key == GDK_KEY_space) {
    hold(self, !self->holding);
  } else if (key == GDK_KEY_Escape) {
    basin_key_pointer_put_away(self);
  } else if (right || down) {
    move(self, right, down, held);
  } else {
    return FALSE;
  }
  return TRUE;
}

static gboolean on_key(BasinKeyPointer *self, guint key, guint code, GdkModifierType held) {
  /* Keys also pass this way from the view's menu. */
  if (!gtk_widget_is_focus(GTK_WIDGET(self->view)))
    return FALSE;
  /* A click may close the page, and the view with it. */
  g_autoptr(BasinFigureView) view = g_object_ref(self->view);
  if (!obey(self, key, held))
    return FALSE;
  basin_figure_view_announce(view);
  return TRUE;
}

/* Tab comes up in the widget that it has just reached. */
static void on_key_released(BasinKeyPointer *self, guint key) {
  if (key != GDK_KEY_Tab && key != GDK_KEY_ISO_Left_Tab)
    return;
  self->inviting = TRUE;
  gtk_widget_queue_draw(GTK_WIDGET(self->view));
}

void basin_key_pointer_init(BasinKeyPointer *self, BasinFigureView *view) {
  *self = (BasinKeyPointer){view};
  GtkEventController *keys = gtk_event_controller_key_new();
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
  g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), self);
  gtk_widget_add_controller(GTK_WIDGET(view), keys);
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(basin_key_pointer_put_away), self);
  gtk_widget_add_controller(GTK_WIDGET(view), focus);
}

char *basin_key_pointer_dup_text(const BasinKeyPointer *self) {
  if (!self->out)
    return NULL;
  const BasinFigure *figure = basin_figure_view_get_figure(self->view);
  g_auto(BasinPick) found =
      figure ? basin_figure_pick(figure, self->at.x, self->at.y) : (BasinPick){0};
  if (found.text)
    return g_steal_pointer(&found.text);
  return g_strdup(self->holding ? _("Arrows: drag · Space: let go")
                                : _("Arrows: move · Enter: click · Space: hold · Esc: leave"));
}

/* Black on white, to be seen on any picture; filled while it holds on. */
static void draw_ring(const BasinKeyPointer *self, cairo_t *cr) {
  cairo_arc(cr, self->at.x, self->at.y, RADIUS, 0, 2 * G_PI);
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_set_line_width(cr, 6);
  cairo_stroke_preserve(cr);
  cairo_set_source_rgb(cr, 0, 0, 0);
  cairo_set_line_width(cr, 2.5);
  cairo_stroke(cr);
  cairo_arc(cr, self->at.x, self->at.y, self->holding ? RADIUS / 2.0 : 1, 0, 2 * G_PI);
  cairo_fill(cr);
}

/* In the corner farthest from the pointer. */
static void draw_caption(const BasinKeyPointer *self, const char *text, cairo_t *cr) {
  const BasinRect bounds = get_bounds(self);
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self->view), text);
  pango_layout_set_width(layout, pango_units_from_double(MAX(bounds.width - 2 * PADDING, 1)));
  int width, height;
  pango_layout_get_pixel_size(layout, &width, &height);
  width += 2 * PADDING;
  height += 2 * PADDING;
  const double x = self->at.x < bounds.width / 2 ? bounds.width - width : 0;
  const double y = self->at.y < bounds.height / 2 ? MAX(bounds.height - height, 0) : 0;
  cairo_set_source_rgb(cr, 0.1, 0.1, 0.1);
  cairo_rectangle(cr, x, y, width, height);
  cairo_fill(cr);
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_move_to(cr, x + PADDING, y + PADDING);
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
}

void basin_key_pointer_snapshot(const BasinKeyPointer *self, GtkSnapshot *snapshot) {
  if (!self->out && !self->inviting)
    return;
  const BasinRect bounds = get_bounds(self);
  cairo_t *cr =
      gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, bounds.width, bounds.height));
  g_autofree char *text = basin_key_pointer_dup_text(self);
  draw_caption(self, text ? text : _("Enter: point with the keys"), cr);
  if (self->out)
    draw_ring(self, cr);
  cairo_destroy(cr);
}
