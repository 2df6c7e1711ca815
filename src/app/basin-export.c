#include "app/basin-export.h"

#include <glib/gi18n.h>

#include "app/basin-appearance.h"
#include "app/basin-dialogs.h"
#include "formats/basin-csv.h"
#include "formats/basin-source.h"

typedef struct {
  BasinFigure *figure; /* lent by the view */
  BasinLook look;
  int width, height;
  GFile *file; /* NULL for the clipboard */
} Export;

static void free_export(gpointer data) {
  Export *export = data;
  g_clear_object(&export->file);
  g_free(export);
}

static GBytes *render(const Export *export, GError **error) {
  BasinPicture picture = BASIN_PICTURE_PNG;
  if (export->file && basin_file_has_extension(export->file, ".csv")) {
    g_autoptr(BasinTable) table = basin_figure_tabulate(export->figure);
    return basin_csv_write(table);
  }
  g_autofree char *name = export->file ? g_file_get_basename(export->file) : NULL;
  if (name && !basin_picture_from_name(name, &picture, error))
    return NULL;
  return basin_figure_render(export->figure, &export->look, export->width, export->height, picture,
                             error);
}

static void export_in_thread(GTask *task, gpointer view, gpointer data, GCancellable *cancellable) {
  const Export *export = data;
  GError *error = NULL;
  g_autoptr(GBytes) bytes = render(export, &error);
  GdkTexture *texture = NULL;
  if (bytes && export->file)
    basin_file_save(export->file, bytes, &error);
  else if (bytes)
    texture = gdk_texture_new_from_bytes(bytes, &error);

  if (error)
    g_task_return_error(task, error);
  else
    g_task_return_pointer(task, texture, NULL);
}

static void on_exported(GObject *source, GAsyncResult *task, gpointer data) {
  g_autoptr(BasinFigureView) view = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(GdkTexture) texture = g_task_propagate_pointer(G_TASK(task), &error);
  basin_figure_view_take_back(view);
  g_application_release(g_application_get_default());
  if (!gtk_widget_get_root(GTK_WIDGET(view)))
    return;

  if (error) {
    basin_alert(view, _("The View Could Not Be Exported"), error->message);
  } else if (texture) {
    gdk_clipboard_set_texture(gtk_widget_get_clipboard(GTK_WIDGET(view)), texture);
    basin_notify(view, _("Picture copied"), NULL, NULL);
  } else {
    const Export *export = g_task_get_task_data(G_TASK(task));
    basin_notify_saved(view, export->file);
  }
}

/* Not a BasinWorker: an export is never overtaken, and finishes even if the window closes. */
static void start_export(gpointer view, GFile *file) {
  BasinFigure *figure = basin_figure_view_lend(view);
  if (!figure) {
    basin_alert(view, _("The View Could Not Be Exported"),
                _("It shows nothing yet, or is still being exported."));
    return;
  }
  Export *export = g_new(Export, 1);
  *export = (Export){figure, basin_appearance_get_look(basin_appearance_get_default()),
                     gtk_widget_get_width(view), gtk_widget_get_height(view),
                     file ? g_object_ref(file) : NULL};
  export->look.dark = FALSE;

  g_application_hold(g_application_get_default());
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_exported, g_object_ref(view));
  g_task_set_task_data(task, export, free_export);
  g_task_run_in_thread(task, export_in_thread);
}

void basin_export(BasinFigureView *view, const char *format) {
  if (g_str_equal(format, "clipboard")) {
    start_export(view, NULL);
    return;
  }
  g_autofree char *name = g_strconcat(basin_figure_view_get_title(view), ".", format, NULL);
  basin_choose_file_to_save(view, _("Export as PNG, SVG, PDF or CSV"), name, start_export);
}

GMenuModel *basin_export_new_menu(const char *prefix) {
  static const struct {
    const char *format, *label;
  } entries[] = {
      {"clipboard", N_("_Copy Picture")}, {"png", N_("Picture as _PNG…")},
      {"svg", N_("Picture as _SVG…")},    {"pdf", N_("Picture as P_DF…")},
      {"csv", N_("_Numbers as CSV…")},
  };
  GMenu *menu = g_menu_new();
  for (gsize i = 0; i < G_N_ELEMENTS(entries); i++) {
    g_autofree char *action = g_strdup_printf("%s.export-as::%s", prefix, entries[i].format);
    g_menu_append(menu, _(entries[i].label), action);
  }
  return G_MENU_MODEL(menu);
}
