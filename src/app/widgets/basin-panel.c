#include "app/widgets/basin-panel.h"

typedef struct {
  BasinSession *session;
  BasinChange missed;
  gboolean refreshing;
} BasinPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(BasinPanel, basin_panel, ADW_TYPE_BIN)

static void catch_up(BasinPanel *self) {
  BasinPanelPrivate *priv = basin_panel_get_instance_private(self);
  if (priv->refreshing)
    return;
  priv->refreshing = TRUE;
  while (priv->missed) {
    BasinChange changes = priv->missed;
    priv->missed = 0;
    BASIN_PANEL_GET_CLASS(self)->refresh(self, changes);
  }
  priv->refreshing = FALSE;
}

void basin_panel_refresh(gpointer panel, BasinChange changes) {
  BasinPanel *self = BASIN_PANEL(panel);
  BasinPanelPrivate *priv = basin_panel_get_instance_private(self);
  priv->missed |= changes;
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    catch_up(self);
}

static gboolean on_pointed(BasinPanel *self, const BasinPointer *pointer) {
  BasinPanelClass *class = BASIN_PANEL_GET_CLASS(self);
  return class->handle_pointer && gtk_widget_get_mapped(GTK_WIDGET(self)) &&
         class->handle_pointer(self, pointer);
}

GtkWidget *basin_panel_new(GType type, BasinSession *session) {
  BasinPanel *self = g_object_new(type, NULL);
  BasinPanelPrivate *priv = basin_panel_get_instance_private(self);
  priv->session = g_object_ref(session);
  g_signal_connect_swapped(session, "changed", G_CALLBACK(basin_panel_refresh), self);
  g_signal_connect_swapped(session, "pointed", G_CALLBACK(on_pointed), self);
  return GTK_WIDGET(self);
}

BasinSession *basin_panel_get_session(gpointer panel) {
  BasinPanelPrivate *priv = basin_panel_get_instance_private(BASIN_PANEL(panel));
  return priv->session;
}

const BasinDocument *basin_panel_get_document(gpointer panel) {
  return basin_session_get_document(basin_panel_get_session(panel));
}

/* A hidden panel's controls are stale, and those of one being built or torn down are noise. */
gboolean basin_panel_is_refreshing(gpointer panel) {
  BasinPanelPrivate *priv = basin_panel_get_instance_private(BASIN_PANEL(panel));
  return priv->refreshing || priv->missed & BASIN_CHANGE_DOCUMENT ||
         !gtk_widget_get_root(GTK_WIDGET(panel));
}

static void basin_panel_map(GtkWidget *widget) {
  catch_up(BASIN_PANEL(widget));
  GTK_WIDGET_CLASS(basin_panel_parent_class)->map(widget);
}

static void basin_panel_dispose(GObject *object) {
  BasinPanelPrivate *priv = basin_panel_get_instance_private(BASIN_PANEL(object));
  if (priv->session)
    g_signal_handlers_disconnect_by_data(priv->session, object);
  G_OBJECT_CLASS(basin_panel_parent_class)->dispose(object);
  g_clear_object(&priv->session);
}

static void basin_panel_class_init(BasinPanelClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_panel_dispose;
  GTK_WIDGET_CLASS(class)->map = basin_panel_map;
}

static void basin_panel_init(BasinPanel *self) {
  BasinPanelPrivate *priv = basin_panel_get_instance_private(self);
  priv->missed = BASIN_CHANGE_ALL;
}
