#include "app/widgets/basin-export.h"

#include <glib/gi18n.h>

#include "app/session/basin-worker.h"
#include "app/widgets/basin-appearance.h"
#include "app/widgets/basin-dialogs.h"
#include "formats/io/basin-csv.h"
#include "formats/io/basin-file-type.h"
#include "formats/io/basin-save.h"
#include "formats/io/basin-source.h"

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

/* Gives a texture for the clipboard. */
static gpointer run_export(gpointer data, BasinWork *work, GError **error) {
  const Export *export = data;
  g_autoptr(GBytes) bytes = render(export, error);
  if (bytes && export->file)
    basin_file_save(export->file, bytes, error);
  return bytes && !export->file ? gdk_texture_new_from_bytes(bytes, error) : NULL;
}

static void deliver_export(gpointer view, gconstpointer data, gpointer result,
                           const GError *error) {
  const Export *export = data;
  g_autoptr(GdkTexture) texture = result;
  basin_figure_view_take_back(view);

  if (error) {
    basin_alert(view, _("The View Could Not Be Exported"), error->message);
  } else if (texture) {
    gdk_clipboard_set_texture(gtk_widget_get_clipboard(GTK_WIDGET(view)), texture);
    basin_notify(view, _("Picture copied"), NULL, NULL);
  } else {
    basin_notify_saved(view, export->file);
  }
}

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
  export->look.exported = TRUE;

  static const BasinWorkerClass exporter = {run_export, deliver_export, free_export,
                                            g_object_unref};
  basin_worker_run_once(&exporter, view, export);
}

void basin_export(BasinFigureView *view, const char *format) {
  if (g_str_equal(format, "clipboard")) {
    start_export(view, NULL);
    return;
  }
  if (g_str_equal(format, "hand-in")) {
    gtk_widget_grab_focus(GTK_WIDGET(view));
    gtk_widget_activate_action(GTK_WIDGET(view), "win.add-focused-figure", NULL);
    return;
  }
  g_autofree char *name = g_strconcat(basin_figure_view_get_title(view), ".", format, NULL);
  basin_choose_file_to_save(view, _("Export as PNG, SVG, PDF or CSV"), name, start_export);
}

GMenuModel *basin_export_new_menu(const char *prefix, gboolean with_hand_in) {
  static const struct {
    const char *format, *label;
  } entries[] = {
      {"clipboard", N_("_Copy Picture")}, {"png", N_("Picture as _PNG…")},
      {"svg", N_("Picture as _SVG…")},    {"pdf", N_("Picture as P_DF…")},
      {"csv", N_("_Numbers as CSV…")},    {"hand-in", N_("Add to _Hand-in")},
  };
  GMenu *menu = g_menu_new();
  for (gsize i = 0; i < G_N_ELEMENTS(entries) - !with_hand_in; i++) {
    g_autofree char *action = g_strdup_printf("%s.export-as::%s", prefix, entries[i].format);
    g_menu_append(menu, _(entries[i].label), action);
  }
  return G_MENU_MODEL(menu);
}
