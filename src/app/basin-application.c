#include "app/basin-application.h"

#include <glib/gi18n.h>

#include "app/widgets/basin-appearance.h"
#include "app/widgets/basin-dialogs.h"
#include "app/widgets/basin-mends.h"
#include "app/window/basin-window.h"

static void on_quit(GSimpleAction *action, GVariant *parameter, gpointer application) {
  g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));
  for (GList *item = windows; item; item = item->next)
    gtk_window_close(item->data);
}

static void on_about(GSimpleAction *action, GVariant *parameter, gpointer application) {
  basin_show_about(gtk_application_get_active_window(application));
}

static void on_startup(GApplication *application) {
  static const GActionEntry entries[] = {{"quit", on_quit}, {"about", on_about}};
  g_action_map_add_action_entries(G_ACTION_MAP(application), entries, G_N_ELEMENTS(entries),
                                  application);
  gtk_window_set_default_icon_name(BASIN_APP_ID);
  basin_mend_gtk();
  basin_appearance_get_default();
}

static void open_window(GtkApplication *application, GFile *file) {
  /* With no other window, whatever awaits recovery belongs to no running program. */
  gboolean first = gtk_application_get_windows(application) == NULL;
  BasinWindow *window = basin_window_new(application, file);
  if (first)
    basin_window_offer_recovery(window);
}

static void on_activate(GtkApplication *application) {
  open_window(application, NULL);
}

static void on_open(GtkApplication *application, GFile **files, int count) {
  for (int i = 0; i < count; i++)
    open_window(application, files[i]);
}

GApplication *basin_application_new(const char *program) {
  /* As fast as OpenGL for these pictures, quicker to start, and free of graphics drivers. */
  g_setenv("GSK_RENDERER", "cairo", FALSE);
  g_set_application_name(_("Basin"));
  basin_settings_load(program);

  GApplication *application =
      G_APPLICATION(adw_application_new(BASIN_APP_ID, G_APPLICATION_HANDLES_OPEN));
  g_application_set_option_context_parameter_string(application, _("[FILE…]"));
  g_application_set_option_context_summary(
      application, _("Opens a model, a workspace or a file of patterns in the workbench."));
  g_signal_connect(application, "startup", G_CALLBACK(on_startup), NULL);
  g_signal_connect(application, "activate", G_CALLBACK(on_activate), NULL);
  g_signal_connect(application, "open", G_CALLBACK(on_open), NULL);
  return application;
}
