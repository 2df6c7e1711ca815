#include "app/widgets/basin-controls.h"

static gboolean has_entries(GtkDropDown *drop_down, const char *const *entries) {
  GListModel *model = gtk_drop_down_get_model(drop_down);
  if (!model)
    return FALSE;
  guint i = 0;
  for (; entries[i]; i++)
    if (g_strcmp0(entries[i], gtk_string_list_get_string(GTK_STRING_LIST(model), i)) != 0)
      return FALSE;
  return i == g_list_model_get_n_items(model);
}

void basin_drop_down_show(GtkDropDown *drop_down, const char *const *entries, guint selected) {
  if (!has_entries(drop_down, entries)) {
    g_autoptr(GtkStringList) model = gtk_string_list_new(entries);
    gtk_drop_down_set_model(drop_down, G_LIST_MODEL(model));
  }
  gtk_drop_down_set_selected(drop_down, selected);
}

const char *basin_drop_down_get_choice(GtkDropDown *drop_down) {
  GtkStringObject *item = gtk_drop_down_get_selected_item(drop_down);
  return item && gtk_drop_down_get_selected(drop_down) > 0 ? gtk_string_object_get_string(item)
                                                           : NULL;
}

void basin_drop_down_offer(GtkDropDown *drop_down, const char *const *entries, const char *wanted) {
  guint selected = 0;
  for (guint i = 1; entries[i]; i++)
    if (g_strcmp0(entries[i], wanted) == 0)
      selected = i;
  basin_drop_down_show(drop_down, entries, selected);
}

static void show_entry(GtkListItemFactory *factory, GtkListItem *item) {
  const char *text = gtk_string_object_get_string(gtk_list_item_get_item(item));
  gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0,
                                             "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                                             "hexpand", TRUE, NULL));
}

void basin_drop_down_ellipsize(GtkDropDown *drop_down) {
  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "bind", G_CALLBACK(show_entry), NULL);
  gtk_drop_down_set_list_factory(drop_down, gtk_drop_down_get_factory(drop_down));
  gtk_drop_down_set_factory(drop_down, factory);
}

void basin_widget_set_class(gpointer widget, const char *name, gboolean on) {
  if (on)
    gtk_widget_add_css_class(widget, name);
  else
    gtk_widget_remove_css_class(widget, name);
}

void basin_drop_down_make_searchable(GtkDropDown *drop_down) {
  GtkExpression *text = gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string");
  gtk_drop_down_set_expression(drop_down, text);
  gtk_expression_unref(text);
  gtk_drop_down_set_enable_search(drop_down, TRUE);
  basin_drop_down_ellipsize(drop_down);
}

GtkAdjustment *basin_control_get_adjustment(GtkWidget *widget) {
  if (GTK_IS_SCALE(widget))
    return gtk_range_get_adjustment(GTK_RANGE(widget));
  return GTK_IS_SPIN_BUTTON(widget) ? gtk_spin_button_get_adjustment(GTK_SPIN_BUTTON(widget))
                                    : NULL;
}

void basin_list_view_hold_still(GtkListView *list) {
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(list));
  const double at = gtk_adjustment_get_value(scroll);
  g_object_set(scroll, "lower", at, "upper", at + gtk_adjustment_get_page_size(scroll), NULL);
  gtk_widget_queue_allocate(GTK_WIDGET(list));
}

void basin_box_remove_from(GtkBox *box, GtkWidget *child) {
  while (child) {
    GtkWidget *next = gtk_widget_get_next_sibling(child);
    gtk_box_remove(box, child);
    child = next;
  }
}

void basin_box_empty(GtkBox *box) {
  basin_box_remove_from(box, gtk_widget_get_first_child(GTK_WIDGET(box)));
}

void basin_widget_set_accessible_label(gpointer widget, const char *label) {
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

typedef struct {
  void (*released)(gpointer data);
  gpointer data;
} Release;

/* A slider claims its drags, so gestures of ours would never hear of their end. */
static gboolean on_event(GtkEventController *controller, GdkEvent *event, const Release *release) {
  GdkEventType type = gdk_event_get_event_type(event);
  if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END)
    release->released(release->data);
  return GDK_EVENT_PROPAGATE;
}

static void free_release(gpointer release, GClosure *closure) {
  g_free(release);
}

void basin_widget_connect_release(gpointer widget, void (*released)(gpointer data), gpointer data) {
  Release *release = g_new(Release, 1);
  *release = (Release){released, data};
  GtkEventController *controller = gtk_event_controller_legacy_new();
  gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  g_signal_connect_data(controller, "event", G_CALLBACK(on_event), release, free_release, 0);
  gtk_widget_add_controller(widget, controller);
}
