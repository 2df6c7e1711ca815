/* Starting a new network: from a template, from a spreadsheet, or from copied cells. */
#include "app/window/basin-window-private.h"

#include <glib/gi18n.h>

#include "app/widgets/basin-dialogs.h"
#include "editing/basin-template.h"

static void on_new(GSimpleAction *action, GVariant *name, gpointer self) {
  const BasinTemplate *start = basin_template_find(g_variant_get_string(name, NULL));
  g_autoptr(BasinDocument) document = start ? basin_template_instantiate(start) : NULL;
  if (document)
    basin_window_start(self, document, NULL, "edit");
}

static void on_new_from_file(GSimpleAction *action, GVariant *parameter, gpointer self) {
  static const char *const extensions[] = {"csv", "tsv", "txt", NULL};
  basin_choose_file_to_open(self, _("Open a Spreadsheet Saved as CSV"), extensions,
                            basin_window_open);
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer data) {
  g_autoptr(BasinWindow) self = data;
  g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
  if (!self->session)
    return;
  g_autoptr(GBytes) bytes = text ? g_bytes_new(text, strlen(text)) : NULL;
  if (bytes)
    basin_window_open_cells(self, bytes);
  else
    basin_alert(self, _("There Is No Table to Paste"),
                _("In a spreadsheet, select the cells with their headings and copy them."));
}

static void on_new_from_clipboard(GSimpleAction *action, GVariant *parameter, gpointer self) {
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(self), NULL, on_pasted,
                                g_object_ref(self));
}

void basin_window_init_new(BasinWindow *self) {
  static const GActionEntry entries[] = {
      {"new", on_new, "s"},
      {"new-from-file", on_new_from_file},
      {"new-from-clipboard", on_new_from_clipboard},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  for (const BasinTemplate *start = basin_templates; start->name; start++) {
    g_autofree char *action = g_strconcat("win.new::", start->name, NULL);
    g_menu_append(self->templates_menu, _(start->title), action);
  }
}
