/* What a careless user does to each kind of control. */
#include "app/editor/basin-cell-grid.h"
#include "app/widgets/basin-figure-view.h"
#include "careless/basin-careless.h"

#define DRAW_FROM(user, array) ((array)[basin_careless_draw(user, G_N_ELEMENTS(array))])

const char *basin_careless_draw_text(BasinCareless *user) {
  static const char *const texts[] = {
      "",
      " ",
      "0",
      "1",
      "2",
      "3",
      "7",
      "40",
      "300",
      "-1",
      "0.5",
      "0,25",
      "1e-30",
      "1e38",
      "1e999",
      "nan",
      "4294967296",
      "1000000",
      "0 1 2",
      "0, 0.5",
      "hidden",
      "name",
      "category",
      "<b>&%s%n",
      "=1+1",
      "../a",
      "犬 ñ 🐕 שלום",
      "\"a\";[",
      "1\t0\n0\tx\n",
      "a\nb",
  };
  return DRAW_FROM(user, texts);
}

static const char *name_control(GtkWidget *widget) {
  const char *id = gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget));
  if (id && !g_str_has_prefix(id, "___"))
    return id;
  const char *label = GTK_IS_BUTTON(widget) ? gtk_button_get_label(GTK_BUTTON(widget)) : NULL;
  const char *tip = gtk_widget_get_tooltip_text(widget);
  return label ? label : tip ? tip : gtk_widget_get_name(widget);
}

static void press(BasinCareless *user, GtkWidget *widget) {
  basin_careless_tell(user, "press %s", name_control(widget));
  if (GTK_IS_BUTTON(widget))
    g_signal_emit_by_name(widget, "clicked");
  else
    gtk_widget_activate(widget);
}

static void adjust(BasinCareless *user, GtkWidget *widget, GtkAdjustment *adjustment) {
  const double share = CLAMP((int)basin_careless_draw(user, 120) - 10, 0, 100) / 100.0;
  const double lower = gtk_adjustment_get_lower(adjustment);
  const double value = lower + share * (gtk_adjustment_get_upper(adjustment) - lower);
  basin_careless_tell(user, "slide %s to %g", name_control(widget), value);
  gtk_adjustment_set_value(adjustment, value);
}

static void slide(BasinCareless *user, GtkWidget *widget) {
  adjust(user, widget, gtk_range_get_adjustment(GTK_RANGE(widget)));
}

static void scroll(BasinCareless *user, GtkWidget *widget) {
  adjust(user, widget, gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(widget)));
}

static void type(BasinCareless *user, GtkWidget *widget) {
  const char *text = basin_careless_draw_text(user);
  basin_careless_tell(user, "type “%s” in %s", text, name_control(gtk_widget_get_parent(widget)));
  gtk_widget_grab_focus(widget);
  gtk_editable_set_text(GTK_EDITABLE(widget), text);
  if (basin_careless_draw(user, 4) && gtk_widget_get_root(widget))
    g_signal_emit_by_name(widget, "activate");
}

static void write_answer(BasinCareless *user, GtkWidget *widget) {
  basin_careless_tell(user, "write in %s", name_control(widget));
  gtk_text_buffer_insert_at_cursor(gtk_text_view_get_buffer(GTK_TEXT_VIEW(widget)),
                                   basin_careless_draw_text(user), -1);
}

static void drop_down(BasinCareless *user, GtkWidget *widget) {
  GListModel *entries = gtk_drop_down_get_model(GTK_DROP_DOWN(widget));
  const guint position = basin_careless_draw(user, entries ? g_list_model_get_n_items(entries) : 0);
  basin_careless_tell(user, "set %s to entry %u", name_control(widget), position);
  gtk_drop_down_set_selected(GTK_DROP_DOWN(widget), position);
}

static void pick_row(BasinCareless *user, GtkWidget *widget) {
  GtkSelectionModel *rows = gtk_list_view_get_model(GTK_LIST_VIEW(widget));
  const guint count = rows ? g_list_model_get_n_items(G_LIST_MODEL(rows)) : 0;
  const guint row = basin_careless_draw(user, count);
  basin_careless_tell(user, "pick row %u of %s", row, name_control(widget));
  if (count > 0)
    gtk_selection_model_select_item(rows, row, TRUE);
  if (count > 0 && basin_careless_draw(user, 2))
    gtk_widget_activate_action(widget, "list.activate-item", "u", row);
}

static void pick_item(BasinCareless *user, GtkWidget *widget, GMenuModel *menu) {
  const int count = g_menu_model_get_n_items(menu);
  if (count == 0)
    return;
  g_autoptr(GMenuItem) item = g_menu_item_new_from_model(menu, basin_careless_draw(user, count));
  g_autoptr(GMenuModel) section = g_menu_item_get_link(item, G_MENU_LINK_SECTION);
  g_autoptr(GMenuModel) submenu = g_menu_item_get_link(item, G_MENU_LINK_SUBMENU);
  g_autoptr(GVariant) target = g_menu_item_get_attribute_value(item, G_MENU_ATTRIBUTE_TARGET, NULL);
  g_autofree char *action = NULL;
  if (section || submenu) {
    pick_item(user, widget, section ? section : submenu);
  } else if (g_menu_item_get_attribute(item, G_MENU_ATTRIBUTE_ACTION, "s", &action)) {
    g_autofree char *detailed = g_action_print_detailed_name(action, target);
    basin_careless_tell(user, "pick %s", detailed);
    gtk_widget_activate_action_variant(widget, action, target);
  }
}

static void open_menu(BasinCareless *user, GtkWidget *widget) {
  GMenuModel *menu = gtk_menu_button_get_menu_model(GTK_MENU_BUTTON(widget));
  if (menu) {
    pick_item(user, widget, menu);
  } else {
    basin_careless_tell(user, "open %s", name_control(widget));
    gtk_menu_button_popup(GTK_MENU_BUTTON(widget));
  }
}

static void point(BasinCareless *user, GtkWidget *widget, BasinPointer pointer) {
  /* A drag may leave the figure. */
  const double margin = pointer.gesture == BASIN_GESTURE_PRESS ? 0 : 0.1;
  pointer.x = gtk_widget_get_width(widget) * g_rand_double_range(user->random, -margin, 1 + margin);
  pointer.y =
      gtk_widget_get_height(widget) * g_rand_double_range(user->random, -margin, 1 + margin);
  basin_figure_view_point(BASIN_FIGURE_VIEW(widget), pointer);
}

static void use_figure(BasinCareless *user, GtkWidget *widget) {
  const char *title = basin_figure_view_get_title(BASIN_FIGURE_VIEW(widget));
  const guint choice = basin_careless_draw(user, 10);
  BasinPointer pointer = {BASIN_GESTURE_PRESS};
  if (choice == 0) {
    static const char *const formats[] = {"clipboard", "png", "svg", "pdf", "csv", "hand-in"};
    const char *format = DRAW_FROM(user, formats);
    basin_careless_tell(user, "export %s to %s", title, format);
    gtk_widget_activate_action(widget, "figure.export-as", "s", format);
  } else if (choice == 1) {
    basin_careless_tell(user, "move in %s", title);
    const int step = basin_careless_draw(user, 2) ? 1 : -1;
    const guint across = basin_careless_draw(user, 2);
    g_signal_emit_by_name(widget, "moved", across ? step : 0, across ? 0 : step);
  } else if (choice == 2) {
    basin_careless_tell(user, "scroll over %s", title);
    pointer.gesture = BASIN_GESTURE_SCROLL;
    pointer.scroll = g_rand_double_range(user->random, -20, 20);
    point(user, widget, pointer);
  } else {
    basin_careless_tell(user, "drag over %s", title);
    point(user, widget, pointer);
    pointer.gesture = BASIN_GESTURE_DRAG;
    for (guint i = basin_careless_draw(user, 3); i > 0; i--)
      point(user, widget, pointer);
    pointer.gesture = BASIN_GESTURE_RELEASE;
    point(user, widget, pointer);
  }
}

static gpointer get_controller(GtkWidget *widget, GType kind) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (G_OBJECT_TYPE(controller) == kind)
      return controller;
  }
  g_assert_not_reached();
}

static void use_cells(BasinCareless *user, GtkWidget *widget) {
  static const guint keys[] = {GDK_KEY_Down,  GDK_KEY_Right,  GDK_KEY_Up,        GDK_KEY_Left,
                               GDK_KEY_End,   GDK_KEY_Delete, GDK_KEY_Page_Down, GDK_KEY_Return,
                               GDK_KEY_space, GDK_KEY_Escape, GDK_KEY_Tab,       GDK_KEY_1,
                               GDK_KEY_a,     GDK_KEY_c,      GDK_KEY_v,         GDK_KEY_v};
  static const GdkModifierType modifiers[] = {0, 0, GDK_SHIFT_MASK, GDK_CONTROL_MASK};
  basin_careless_tell(user, "click and type in cells");
  g_signal_emit_by_name(get_controller(widget, GTK_TYPE_GESTURE_CLICK), "pressed",
                        1 + basin_careless_draw(user, 2),
                        gtk_widget_get_width(widget) * g_rand_double(user->random),
                        gtk_widget_get_height(widget) * g_rand_double(user->random));
  gboolean handled;
  for (guint i = basin_careless_draw(user, 5); i > 0; i--) {
    const guint key = DRAW_FROM(user, keys);
    g_signal_emit_by_name(get_controller(widget, GTK_TYPE_EVENT_CONTROLLER_KEY), "key-pressed", key,
                          0, DRAW_FROM(user, modifiers), &handled);
  }
}

typedef struct {
  GType (*get_type)(void);
  void (*use)(BasinCareless *user, GtkWidget *widget);
  guint weight;
  gboolean holds_controls;
} Habit;

static const Habit habits[] = {
    {gtk_window_controls_get_type, NULL, 0},
    {gtk_scrollbar_get_type, NULL, 0},
    {gtk_button_get_type, press, 1},
    {gtk_check_button_get_type, press, 1},
    {gtk_switch_get_type, press, 1},
    {gtk_expander_get_type, press, 1, TRUE},
    {gtk_list_box_row_get_type, press, 1, TRUE},
    {gtk_range_get_type, slide, 3},
    {gtk_scrolled_window_get_type, scroll, 1, TRUE},
    {gtk_text_get_type, type, 2},
    {gtk_text_view_get_type, write_answer, 1},
    {gtk_drop_down_get_type, drop_down, 3},
    {gtk_list_view_get_type, pick_row, 3},
    {gtk_menu_button_get_type, open_menu, 2},
    {basin_figure_view_get_type, use_figure, 6},
    {basin_cell_grid_get_type, use_cells, 12, TRUE},
};

static const Habit *find_habit(GtkWidget *widget) {
  for (gsize i = 0; i < G_N_ELEMENTS(habits); i++)
    if (G_TYPE_CHECK_INSTANCE_TYPE(widget, habits[i].get_type()))
      return &habits[i];
  return NULL;
}

static void list_controls(GtkWidget *widget, GPtrArray *controls) {
  if (!gtk_widget_get_mapped(widget) || !gtk_widget_is_sensitive(widget))
    return;
  const Habit *habit = find_habit(widget);
  for (guint i = 0; habit && i < habit->weight; i++)
    g_ptr_array_add(controls, widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    if (!habit || habit->holds_controls)
      list_controls(child, controls);
}

void basin_careless_use_control(BasinCareless *user, GtkWidget *within) {
  g_autoptr(GPtrArray) controls = g_ptr_array_new();
  list_controls(within, controls);
  if (controls->len == 0)
    return;
  /* GTK too holds a widget while it handles an event. */
  g_autoptr(GtkWidget) widget =
      g_object_ref(controls->pdata[basin_careless_draw(user, controls->len)]);
  find_habit(widget)->use(user, widget);
}
