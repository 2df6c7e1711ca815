#include "app/window/classroom/basin-page-settings.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/widgets/basin-controls.h"
#include "formats/io/basin-number.h"

/* An entry of a drop-down is written with its position too, for a window in another language. */
#define POSITION_MARK " #"

static const char *get_name(GtkWidget *widget) {
  const char *own = gtk_widget_get_name(widget);
  if (!g_str_equal(own, G_OBJECT_TYPE_NAME(widget)))
    return own;
  const char *id = gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget));
  return id && *id != '_' ? id : NULL;
}

static const char *get_action(GtkWidget *widget) {
  return GTK_IS_ACTIONABLE(widget) ? gtk_actionable_get_action_name(GTK_ACTIONABLE(widget)) : NULL;
}

static gboolean is_switch(GtkWidget *widget) {
  return GTK_IS_TOGGLE_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_SWITCH(widget);
}

static gboolean holds_value(GtkWidget *widget) {
  return is_switch(widget) || basin_control_get_adjustment(widget) || GTK_IS_DROP_DOWN(widget) ||
         GTK_IS_ENTRY(widget);
}

/* Those in sight, or one click away in a popover; but not the parts of a control. */
static void collect(GtkWidget *widget, GPtrArray *widgets) {
  if (!GTK_IS_POPOVER(widget) &&
      (!gtk_widget_get_visible(widget) || !gtk_widget_get_child_visible(widget)))
    return;
  g_ptr_array_add(widgets, widget);
  for (GtkWidget *child = holds_value(widget) ? NULL : gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    collect(child, widgets);
}

GtkWidget *basin_control_find(GtkWidget *root, const char *name) {
  g_autoptr(GPtrArray) widgets = g_ptr_array_new();
  collect(root, widgets);
  for (guint i = 0; i < widgets->len; i++) {
    GtkWidget *widget = widgets->pdata[i];
    if (g_strcmp0(get_name(widget), name) == 0 ||
        (gtk_widget_get_mapped(widget) && g_strcmp0(get_action(widget), name) == 0))
      return widget;
  }
  return NULL;
}

static char *dup_entry(GtkDropDown *drop_down, guint position) {
  g_autoptr(GObject) item = g_list_model_get_item(gtk_drop_down_get_model(drop_down), position);
  return g_strdup(GTK_IS_STRING_OBJECT(item) ? gtk_string_object_get_string(GTK_STRING_OBJECT(item))
                                             : "");
}

static char *dup_value(GtkWidget *widget) {
  if (basin_control_get_adjustment(widget))
    return basin_double_dup_text(gtk_adjustment_get_value(basin_control_get_adjustment(widget)));
  if (GTK_IS_ENTRY(widget))
    return g_strdup(gtk_editable_get_text(GTK_EDITABLE(widget)));
  if (GTK_IS_DROP_DOWN(widget)) {
    const guint position = gtk_drop_down_get_selected(GTK_DROP_DOWN(widget));
    if (position == GTK_INVALID_LIST_POSITION)
      return NULL;
    g_autofree char *entry = dup_entry(GTK_DROP_DOWN(widget), position);
    return g_strdup_printf("%s" POSITION_MARK "%u", entry, position + 1);
  }
  gboolean active;
  g_object_get(widget, "active", &active, NULL);
  return g_strdup(active ? "on" : "off");
}

void basin_page_settings_record(GtkWidget *page, BasinScene *scene) {
  g_autoptr(GPtrArray) widgets = g_ptr_array_new();
  g_autoptr(GPtrArray) last = g_ptr_array_new_with_free_func(g_free);
  collect(page, widgets);
  for (guint i = 0; i < widgets->len; i++) {
    GtkWidget *widget = widgets->pdata[i];
    const gboolean is_setting = holds_value(widget) && get_name(widget) && !get_action(widget) &&
                                gtk_widget_is_sensitive(widget);
    g_autofree char *value = is_setting ? dup_value(widget) : NULL;
    if (!value)
      continue;
    g_autofree char *setting = g_strconcat(get_name(widget), " ", value, NULL);
    /* After the one that is on, so that a group of buttons is never left without a choice. */
    if (is_switch(widget) && g_str_equal(value, "off"))
      g_ptr_array_add(last, g_steal_pointer(&setting));
    else
      basin_scene_put(scene, "set", setting);
  }
  for (guint i = 0; i < last->len; i++)
    basin_scene_put(scene, "set", last->pdata[i]);
}

static gboolean choose_entry(GtkDropDown *drop_down, const char *value) {
  g_autofree char *wanted = g_strconcat(" ", value, NULL);
  char *mark = g_strrstr(wanted, POSITION_MARK);
  guint64 found = 0;
  if (mark &&
      g_ascii_string_to_unsigned(mark + strlen(POSITION_MARK), 10, 1, G_MAXINT, &found, NULL))
    *mark = '\0';
  g_strstrip(wanted);
  GListModel *entries = gtk_drop_down_get_model(drop_down);
  const guint count = entries ? g_list_model_get_n_items(entries) : 0;
  for (guint i = 0; *wanted && i < count; i++) {
    g_autofree char *entry = dup_entry(drop_down, i);
    if (g_str_equal(entry, wanted) || g_str_equal(entry, _(wanted))) {
      found = i + 1;
      break;
    }
  }
  if (found == 0 || found > count)
    return FALSE;
  gtk_drop_down_set_selected(drop_down, found - 1);
  return TRUE;
}

gboolean basin_page_settings_apply(GtkWidget *page, const char *setting) {
  g_autofree char *name = g_strndup(setting, strcspn(setting, " "));
  const char *value = setting + strlen(name) + strspn(setting + strlen(name), " ");
  GtkWidget *widget = basin_control_find(page, name);
  double number;
  if (!widget || !holds_value(widget))
    return FALSE;
  if (GTK_IS_DROP_DOWN(widget))
    return choose_entry(GTK_DROP_DOWN(widget), value);
  if (GTK_IS_ENTRY(widget)) {
    gtk_editable_set_text(GTK_EDITABLE(widget), value);
    g_signal_emit_by_name(widget, "activate");
  } else if (is_switch(widget)) {
    g_object_set(widget, "active", g_ascii_strcasecmp(value, "off") != 0, NULL);
  } else if (basin_number_parse(value, &number)) {
    gtk_adjustment_set_value(basin_control_get_adjustment(widget), number);
  } else {
    return FALSE;
  }
  return TRUE;
}
