#include "app/widgets/basin-mends.h"

#include <gtk/gtk.h>

/* Newer GTK names a drop-down after its choice, which hides the label that says what it is for. */
static void keep_drop_down_label(GtkWidget *widget) {
  if (!GTK_IS_DROP_DOWN(widget) || !GTK_IS_APPLICATION_WINDOW(gtk_widget_get_root(widget)))
    return;
  g_autoptr(GList) labels = gtk_widget_list_mnemonic_labels(widget);
  if (!labels)
    gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

/* GTK 4.22 names a menu's item after a label that it then refuses to read. */
static void name_menu_item(GtkWidget *widget) {
  if (!g_str_equal(G_OBJECT_TYPE_NAME(widget), "GtkModelButton"))
    return;
  g_autofree char *marked = NULL;
  g_object_get(widget, "text", &marked, NULL);
  g_auto(GStrv) pieces = g_regex_split_simple("_(.)", marked, 0, 0);
  g_autofree char *text = g_strjoinv("", pieces);
  gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
}

/* GTK leaves the focus on a hidden widget until the next frame. If another of its ancestors is
 * hidden or removed in that time, GTK leaks the first, and all that it holds. */
static void drop_hidden_focus(GtkWidget *widget) {
  GtkRoot *root = gtk_widget_get_root(widget);
  if (root && gtk_root_get_focus(root) == widget && gtk_widget_get_mapped(GTK_WIDGET(root)))
    gtk_root_set_focus(root, NULL);
}

/* A hidden entry that takes the focus selects its text but keeps blinking, and then warns of that.
 * A stack gives the focus back to such an entry, if it had it last. */
static void refuse_hidden_focus(GtkWindow *window) {
  GtkWidget *focus = gtk_window_get_focus(window);
  if (GTK_IS_TEXT(focus) && !gtk_widget_get_mapped(focus))
    drop_hidden_focus(focus);
}

static void watch_focus(GtkWidget *widget) {
  if (GTK_IS_WINDOW(widget))
    g_signal_connect(widget, "notify::focus-widget", G_CALLBACK(refuse_hidden_focus), NULL);
}

/* At a key press in a dialog, GTK moves the tooltip that is showing to the dialog, at its old
 * offset. That may be on no monitor. */
static void hide_moving_tooltip(GtkWidget *widget) {
  if (GTK_IS_NATIVE(widget) && g_str_equal(gtk_widget_get_css_name(widget), "tooltip"))
    gtk_widget_set_visible(widget, FALSE);
}

typedef struct {
  const char *signal; /* of every widget */
  void (*apply)(GtkWidget *widget);
} Mend;

static gboolean on_emission(GSignalInvocationHint *hint, guint count, const GValue *values,
                            gpointer mend) {
  ((const Mend *)mend)->apply(g_value_get_object(values));
  return TRUE;
}

void basin_mend_gtk(void) {
  static Mend mends[] = {
      {"realize", keep_drop_down_label},  {"realize", name_menu_item},
      {"realize", watch_focus},           {"unmap", drop_hidden_focus},
      {"unrealize", hide_moving_tooltip},
  };
  g_autoptr(GTypeClass) widget_class = g_type_class_ref(GTK_TYPE_WIDGET);
  for (gsize i = 0; i < G_N_ELEMENTS(mends); i++)
    g_signal_add_emission_hook(g_signal_lookup(mends[i].signal, GTK_TYPE_WIDGET), 0, on_emission,
                               &mends[i], NULL);
}
