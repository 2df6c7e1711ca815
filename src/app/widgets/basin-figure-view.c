#include "app/widgets/basin-figure-view.h"

#include "app/widgets/basin-appearance.h"
#include "app/widgets/basin-export.h"
#include "app/widgets/basin-key-pointer.h"

enum {
  DESCRIBE_DELAY_MS = 120
};

struct _BasinFigureView {
  GtkWidget parent;
  char *title;
  BasinFigure *figure;
  BasinFigure *drawn; /* the last one that has a layout to pick in */
  BasinFigure *lent;
  GskRenderNode *node;
  GtkWidget *menu;
  guint describe_source;
  double pointer_x, pointer_y;
  BasinKeyPointer keys;
  BasinWorker *maker;
};

G_DEFINE_FINAL_TYPE(BasinFigureView, basin_figure_view, GTK_TYPE_WIDGET)

enum {
  PROP_TITLE = 1
};
static guint pointed_signal, moved_signal;

static gboolean is_lent(BasinFigureView *self, const BasinFigure *figure) {
  return figure && figure == self->lent;
}

static gboolean describe(gpointer data) {
  BasinFigureView *self = data;
  if (is_lent(self, self->figure))
    return G_SOURCE_CONTINUE;
  g_autofree char *text = basin_key_pointer_dup_text(&self->keys);
  if (!text && self->figure)
    text = basin_figure_describe(self->figure);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 text ? text : "", -1);
  if (gtk_widget_get_state_flags(GTK_WIDGET(self)) & GTK_STATE_FLAG_PRELIGHT)
    gtk_widget_trigger_tooltip_query(GTK_WIDGET(self));
  self->describe_source = 0;
  return G_SOURCE_REMOVE;
}

void basin_figure_view_announce(BasinFigureView *self) {
  if (!self->describe_source)
    self->describe_source = g_timeout_add(DESCRIBE_DELAY_MS, describe, self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void basin_figure_view_take_figure(BasinFigureView *self, BasinFigure *figure) {
  g_clear_pointer(&self->figure, basin_figure_unref);
  self->figure = figure;
  if (!figure)
    g_clear_pointer(&self->drawn, basin_figure_unref);
  basin_figure_view_announce(self);
}

typedef struct {
  BasinFigureMaker make;
  gpointer input;
  GDestroyNotify free_input;
} Order;

static gpointer run_order(gpointer request, BasinWork *work, GError **error) {
  const Order *order = request;
  return order->make(order->input, work, error);
}

static void deliver_order(gpointer self, gconstpointer order, gpointer figure,
                          const GError *error) {
  basin_figure_view_take_figure(self, figure ? figure : basin_notice_figure_new(error->message));
}

static void free_order(gpointer request) {
  g_autofree Order *order = request;
  order->free_input(order->input);
}

void basin_figure_view_make(BasinFigureView *self, BasinFigureMaker make, gpointer input,
                            GDestroyNotify free_input) {
  basin_worker_submit(self->maker, g_memdup2(&(Order){make, input, free_input}, sizeof(Order)));
}

void basin_figure_view_clear(BasinFigureView *self) {
  basin_worker_cancel(self->maker);
  basin_figure_view_take_figure(self, NULL);
}

BasinFigure *basin_figure_view_get_figure(BasinFigureView *self) {
  return is_lent(self, self->drawn) ? NULL : self->drawn;
}

const char *basin_figure_view_get_title(BasinFigureView *self) {
  return self->title ? self->title : "";
}

BasinFigure *basin_figure_view_lend(BasinFigureView *self) {
  if (self->lent || !self->figure)
    return NULL;
  self->lent = basin_figure_ref(self->figure);
  return self->lent;
}

void basin_figure_view_take_back(BasinFigureView *self) {
  g_clear_pointer(&self->lent, basin_figure_unref);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static BasinFigureView *find(GtkWidget *widget, gboolean even_empty) {
  if (!gtk_widget_get_mapped(widget))
    return NULL;
  if (BASIN_IS_FIGURE_VIEW(widget))
    return even_empty || BASIN_FIGURE_VIEW(widget)->figure ? BASIN_FIGURE_VIEW(widget) : NULL;
  BasinFigureView *found = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = find(child, even_empty);
  return found;
}

BasinFigureView *basin_figure_view_find(GtkWidget *widget) {
  return find(widget, FALSE);
}

void basin_figure_view_focus_within(GtkWidget *widget) {
  BasinFigureView *view = find(widget, TRUE);
  if (view)
    gtk_widget_grab_focus(GTK_WIDGET(view));
  else
    gtk_widget_child_focus(widget, GTK_DIR_TAB_FORWARD);
}

static void draw(BasinFigureView *self) {
  int width = gtk_widget_get_width(GTK_WIDGET(self));
  int height = gtk_widget_get_height(GTK_WIDGET(self));
  g_clear_pointer(&self->node, gsk_render_node_unref);
  g_clear_pointer(&self->drawn, basin_figure_unref);
  if (!self->figure || width < 1 || height < 1)
    return;

  self->node = gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, 0, width, height));
  cairo_t *cr = gsk_cairo_node_get_draw_context(self->node);
  BasinLook look = basin_appearance_get_look(basin_appearance_get_default());
  basin_figure_draw(self->figure, &look, width, height, cr);
  cairo_destroy(cr);
  self->drawn = basin_figure_ref(self->figure);
}

static void basin_figure_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  BasinFigureView *self = BASIN_FIGURE_VIEW(widget);
  if (!is_lent(self, self->figure))
    draw(self);
  if (self->node)
    gtk_snapshot_append_node(snapshot, self->node);
  basin_key_pointer_snapshot(&self->keys, snapshot);
}

gboolean basin_figure_view_is_pointing(BasinFigureView *self) {
  return self->keys.out;
}

static BasinPick pick(BasinFigureView *self, double x, double y) {
  const BasinFigure *figure = basin_figure_view_get_figure(self);
  return figure ? basin_figure_pick(figure, x, y) : (BasinPick){BASIN_PICK_NOTHING};
}

static gboolean basin_figure_view_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard,
                                                GtkTooltip *tooltip) {
  g_auto(BasinPick) found = pick(BASIN_FIGURE_VIEW(widget), x, y);
  if (keyboard || !found.text)
    return FALSE;
  gtk_tooltip_set_text(tooltip, found.text);
  gtk_tooltip_set_tip_area(tooltip, &(GdkRectangle){x - 4, y - 4, 8, 8});
  return TRUE;
}

gboolean basin_figure_view_point(BasinFigureView *self, BasinPointer pointer) {
  pointer.pick = pick(self, pointer.x, pointer.y);
  gboolean handled = FALSE;
  g_signal_emit(self, pointed_signal, 0, &pointer, &handled);
  basin_pick_clear(&pointer.pick);
  return handled;
}

static void emit_drag(BasinFigureView *self, GtkGestureDrag *drag, BasinGesture gesture) {
  double x = 0, y = 0, right = 0, down = 0;
  gtk_gesture_drag_get_start_point(drag, &x, &y);
  if (gesture != BASIN_GESTURE_PRESS)
    gtk_gesture_drag_get_offset(drag, &right, &down);
  basin_figure_view_point(self, (BasinPointer){.gesture = gesture, .x = x + right, .y = y + down});
}

static void on_drag_begin(GtkGestureDrag *drag, double x, double y, BasinFigureView *self) {
  gtk_widget_grab_focus(GTK_WIDGET(self));
  basin_key_pointer_put_away(&self->keys);
  emit_drag(self, drag, BASIN_GESTURE_PRESS);
}

static void on_drag_update(GtkGestureDrag *drag, double x, double y, BasinFigureView *self) {
  emit_drag(self, drag, BASIN_GESTURE_DRAG);
}

static void on_drag_end(GtkGestureDrag *drag, double x, double y, BasinFigureView *self) {
  emit_drag(self, drag, BASIN_GESTURE_RELEASE);
}

static void on_motion(BasinFigureView *self, double x, double y) {
  self->pointer_x = x;
  self->pointer_y = y;
}

static gboolean on_scroll(GtkEventController *controller, double right, double down,
                          BasinFigureView *self) {
  BasinPointer pointer = {
      .gesture = BASIN_GESTURE_SCROLL, .x = self->pointer_x, .y = self->pointer_y, .scroll = down};
  return basin_figure_view_point(self, pointer);
}

static void show_menu(BasinFigureView *self, int x, int y) {
  if (!self->menu) {
    const gboolean in_dialog = !GTK_IS_APPLICATION_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
    g_autoptr(GMenuModel) model = basin_export_new_menu("figure", !in_dialog);
    self->menu = gtk_popover_menu_new_from_model(model);
    gtk_popover_set_has_arrow(GTK_POPOVER(self->menu), FALSE);
    gtk_widget_set_halign(self->menu, GTK_ALIGN_START);
    gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
  }
  gtk_popover_set_pointing_to(GTK_POPOVER(self->menu), &(GdkRectangle){x, y, 1, 1});
  gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void on_secondary_click(BasinFigureView *self, int presses, double x, double y) {
  show_menu(self, x, y);
}

static gboolean on_menu_key(GtkWidget *widget, GVariant *arguments, gpointer data) {
  show_menu(BASIN_FIGURE_VIEW(widget), gtk_widget_get_width(widget) / 2,
            gtk_widget_get_height(widget) / 2);
  return TRUE;
}

static void on_export(GtkWidget *widget, const char *action, GVariant *format) {
  basin_export(BASIN_FIGURE_VIEW(widget), g_variant_get_string(format, NULL));
}

static void basin_figure_view_size_allocate(GtkWidget *widget, int width, int height,
                                            int baseline) {
  BasinFigureView *self = BASIN_FIGURE_VIEW(widget);
  if (self->menu)
    gtk_popover_present(GTK_POPOVER(self->menu));
}

static void basin_figure_view_set_property(GObject *object, guint id, const GValue *value,
                                           GParamSpec *spec) {
  BasinFigureView *self = BASIN_FIGURE_VIEW(object);
  g_free(self->title);
  self->title = g_value_dup_string(value);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 basin_figure_view_get_title(self), -1);
}

static void basin_figure_view_dispose(GObject *object) {
  BasinFigureView *self = BASIN_FIGURE_VIEW(object);
  g_clear_handle_id(&self->describe_source, g_source_remove);
  g_clear_pointer(&self->maker, basin_worker_free);
  g_clear_pointer(&self->menu, gtk_widget_unparent);
  g_clear_pointer(&self->figure, basin_figure_unref);
  g_clear_pointer(&self->drawn, basin_figure_unref);
  g_clear_pointer(&self->node, gsk_render_node_unref);
  g_clear_pointer(&self->title, g_free);
  G_OBJECT_CLASS(basin_figure_view_parent_class)->dispose(object);
}

static void bind_keys(GtkWidgetClass *class) {
  static const struct {
    guint key;
    int right, down;
  } moves[] = {
      {GDK_KEY_Left, -1, 0}, {GDK_KEY_Right, 1, 0}, {GDK_KEY_Up, 0, -1}, {GDK_KEY_Down, 0, 1}};
  for (gsize i = 0; i < G_N_ELEMENTS(moves); i++)
    gtk_widget_class_add_binding_signal(class, moves[i].key, GDK_ALT_MASK, "moved", "(ii)",
                                        moves[i].right, moves[i].down);
  gtk_widget_class_add_binding(class, GDK_KEY_Menu, 0, on_menu_key, NULL);
  gtk_widget_class_add_binding(class, GDK_KEY_F10, GDK_SHIFT_MASK, on_menu_key, NULL);
}

static void basin_figure_view_class_init(BasinFigureViewClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->set_property = basin_figure_view_set_property;
  object_class->dispose = basin_figure_view_dispose;
  g_object_class_install_property(
      object_class, PROP_TITLE,
      g_param_spec_string("title", NULL, NULL, NULL, G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  pointed_signal = g_signal_new("pointed", BASIN_TYPE_FIGURE_VIEW, G_SIGNAL_RUN_LAST, 0,
                                g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 1,
                                G_TYPE_POINTER);
  moved_signal = g_signal_new("moved", BASIN_TYPE_FIGURE_VIEW, G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION,
                              0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);

  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->snapshot = basin_figure_view_snapshot;
  widget_class->query_tooltip = basin_figure_view_query_tooltip;
  widget_class->size_allocate = basin_figure_view_size_allocate;
  gtk_widget_class_set_css_name(widget_class, "figure");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_install_action(widget_class, "figure.export-as", "s", on_export);
  bind_keys(widget_class);
}

static void basin_figure_view_init(BasinFigureView *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  static const BasinWorkerClass maker = {run_order, deliver_order, free_order,
                                         (GDestroyNotify)basin_figure_unref};
  self->maker = basin_worker_new(&maker, self);
  gtk_widget_set_has_tooltip(widget, TRUE);
  gtk_widget_set_focusable(widget, TRUE);
  basin_key_pointer_init(&self->keys, self);
  g_signal_connect_object(basin_appearance_get_default(), "changed",
                          G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);

  GtkGesture *drag = gtk_gesture_drag_new();
  g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));

  GtkGesture *click = gtk_gesture_click_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_secondary_click), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));

  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  gtk_widget_add_controller(widget, motion);

  GtkEventController *scroll =
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), self);
  gtk_widget_add_controller(widget, scroll);
}
