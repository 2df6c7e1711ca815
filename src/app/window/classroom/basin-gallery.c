/* The start page: lessons, recent files, and a picture of every bundled model. */
#include <glib/gi18n.h>

#include "app/session/basin-worker.h"
#include "app/widgets/basin-appearance.h"
#include "app/widgets/basin-controls.h"
#include "app/widgets/basin-dialogs.h"
#include "app/window/classroom/basin-classroom.h"
#include "figures/landscape/basin-landscape-figures.h"
#include "formats/lessons/basin-lesson-file.h"
#include "formats/workspace/basin-workspace.h"
#include "network/basin-kind.h"

enum {
  MOST_RECENT = 6,
  PICTURE_WIDTH = 660,
  PICTURE_HEIGHT = 440,
  CARD_WIDTH = 216,
};

typedef struct {
  char *name;
  BasinModel *model;
  GtkPicture *picture;
} Entry;

struct _BasinGallery {
  AdwBin parent;
  GtkBox *lessons, *recent;
  GtkWidget *recent_heading;
  GtkFlowBox *networks, *memories;
  GPtrArray *entries; /* Entry */
  BasinWorker *painter;
  gboolean painted_dark;
};

G_DEFINE_FINAL_TYPE(BasinGallery, basin_gallery, ADW_TYPE_BIN)

void basin_gallery_remember(GFile *file) {
  if (!g_file_is_native(file))
    return;
  g_autofree char *uri = g_file_get_uri(file);
  g_auto(GStrv) before = g_settings_get_strv(basin_settings_get(), "recent-files");
  const char *after[MOST_RECENT + 1] = {uri};
  for (guint i = 0, count = 1; before[i] && count < MOST_RECENT; i++)
    if (!g_str_equal(before[i], uri))
      after[count++] = before[i];
  g_settings_set_strv(basin_settings_get(), "recent-files", after);
}

const char *basin_gallery_choose_page(const BasinDocument *document) {
  if (basin_portrait_applies(document->model))
    return "flow";
  return basin_links_figure_applies(document->model) ? "energy" : "network";
}

/* What that page shows once the first pattern has settled. */
static BasinFigure *new_figure(const BasinDocument *document, GError **error) {
  const BasinNetwork network = basin_document_get_network(document);
  g_autoptr(BasinTrace) trace =
      basin_run_pattern(&network, basin_pattern_set_get(document->patterns, 0), error);
  if (!trace)
    return NULL;
  if (basin_portrait_applies(document->model)) {
    g_autoptr(BasinPortrait) portrait = basin_portrait_new(&network, NULL, error);
    return portrait ? basin_portrait_figure_new(portrait, trace, trace->ticks) : NULL;
  }
  if (basin_links_figure_applies(document->model)) {
    g_autoptr(BasinCoupling) coupling = basin_coupling_new(&network);
    return basin_links_figure_new(coupling, trace, trace->ticks, document->patterns);
  }
  return basin_network_figure_new(
      &(BasinNetworkView){trace, .state = trace->ticks, .stored = document->patterns});
}

typedef struct {
  guint index;
  GFile *file;
  BasinLook look;
} Request;

static void free_request(gpointer data) {
  Request *request = data;
  g_object_unref(request->file);
  g_free(request);
}

static gpointer paint(gpointer data, BasinWork *work, GError **error) {
  const Request *request = data;
  g_autoptr(BasinDocument) document = basin_workspace_open(request->file, NULL, NULL, error);
  g_autoptr(BasinFigure) figure = document ? new_figure(document, error) : NULL;
  g_autoptr(GBytes) picture = figure ? basin_figure_render(figure, &request->look, PICTURE_WIDTH,
                                                           PICTURE_HEIGHT, BASIN_PICTURE_PNG, error)
                                     : NULL;
  return picture ? gdk_texture_new_from_bytes(picture, error) : NULL;
}

static void request_picture(BasinGallery *self, guint index) {
  const Entry *entry = self->entries->pdata[index];
  const Request request = {
      index, basin_bundled_dup_file(entry->name), {self->painted_dark, .text_scale = 1}};
  basin_worker_submit(self->painter, g_memdup2(&request, sizeof request));
}

static void deliver_picture(gpointer owner, gconstpointer data, gpointer result,
                            const GError *error) {
  BasinGallery *self = owner;
  const Request *request = data;
  g_autoptr(GdkTexture) texture = result;
  const Entry *entry = self->entries->pdata[request->index];
  gtk_picture_set_paintable(entry->picture, GDK_PAINTABLE(texture));
  if (request->index + 1 < self->entries->len)
    request_picture(self, request->index + 1);
}

static void repaint(BasinGallery *self) {
  const gboolean dark = basin_appearance_get_look(basin_appearance_get_default()).dark;
  if (dark == self->painted_dark)
    return;
  self->painted_dark = dark;
  basin_worker_cancel(self->painter);
  request_picture(self, 0);
}

static GtkWidget *new_label(const char *text, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                  "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, NULL);
  gtk_widget_add_css_class(label, style);
  return label;
}

/* `picture` may be NULL. */
static GtkWidget *new_button(GtkWidget *picture, const char *title, const char *sentence,
                             const char *action, const char *target) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
  if (picture)
    gtk_box_append(box, picture);
  gtk_box_append(box, new_label(title, "heading"));
  gtk_box_append(box, new_label(sentence, "sentence"));
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, NULL);
  gtk_widget_add_css_class(button, picture ? "card" : "flat");
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, sentence, -1);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", target);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
  return button;
}

/* An overlay takes no size from the picture, which would ask for all its pixels. */
static GtkWidget *new_picture_frame(Entry *entry) {
  GtkWidget *picture =
      g_object_new(GTK_TYPE_PICTURE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkWidget *frame = gtk_overlay_new();
  gtk_overlay_add_overlay(GTK_OVERLAY(frame), picture);
  gtk_widget_set_size_request(frame, CARD_WIDTH, CARD_WIDTH * PICTURE_HEIGHT / PICTURE_WIDTH);
  entry->picture = GTK_PICTURE(picture);
  return frame;
}

static void free_entry(gpointer data) {
  Entry *entry = data;
  g_free(entry->name);
  basin_model_unref(entry->model);
  g_free(entry);
}

/* Networks that settle come first, and the smaller before the larger, as in a course. */
static int compare_entries(gconstpointer first, gconstpointer second) {
  const BasinModel *a = (*(Entry *const *)first)->model, *b = (*(Entry *const *)second)->model;
  if (a->kind->settles != b->kind->settles)
    return b->kind->settles - a->kind->settles;
  return (int)basin_model_count_units(a) - (int)basin_model_count_units(b);
}

static void list_models(BasinGallery *self) {
  g_auto(GStrv) names = basin_bundled_dup_names();
  for (GStrv name = names; *name; name++) {
    Entry *entry = g_new0(Entry, 1);
    entry->name = g_strdup(*name);
    entry->model = basin_bundled_dup_model(*name);
    g_ptr_array_add(self->entries, entry);
  }
  g_ptr_array_sort(self->entries, compare_entries);
  for (guint i = 0; i < self->entries->len; i++) {
    Entry *entry = self->entries->pdata[i];
    GtkWidget *card = new_button(new_picture_frame(entry), entry->model->title,
                                 entry->model->description, "win.demonstrate", entry->name);
    gtk_flow_box_append(entry->model->kind->settles ? self->networks : self->memories, card);
    gtk_widget_set_focusable(gtk_widget_get_parent(card), FALSE);
  }
}

static void list_lessons(BasinGallery *self) {
  g_autoptr(GPtrArray) files = basin_lessons_list_bundled();
  for (guint i = 0; i < files->len; i++) {
    g_autoptr(BasinSource) source = basin_source_load(files->pdata[i], NULL, NULL);
    g_autoptr(BasinLessonPlan) plan = basin_lesson_plan_read(source, NULL);
    g_autofree char *title = g_strdup_printf("%u. %s", i + 1, plan->title);
    g_autofree char *uri = g_file_get_uri(files->pdata[i]);
    gtk_box_append(self->lessons,
                   new_button(NULL, title, plan->summary->str, "win.open-model", uri));
  }
}

static void list_recent(BasinGallery *self) {
  basin_box_empty(self->recent);
  g_auto(GStrv) uris = g_settings_get_strv(basin_settings_get(), "recent-files");
  for (GStrv uri = uris; *uri; uri++) {
    g_autoptr(GFile) file = g_file_new_for_uri(*uri);
    g_autofree char *name = basin_file_dup_title(file);
    g_autofree char *path = g_file_get_parse_name(file);
    g_autofree char *folder = g_path_get_dirname(path);
    gtk_box_append(self->recent, new_button(NULL, name, folder, "win.open-model", *uri));
  }
  gtk_widget_set_visible(self->recent_heading, *uris != NULL);
}

static void basin_gallery_dispose(GObject *object) {
  BasinGallery *self = BASIN_GALLERY(object);
  g_clear_pointer(&self->painter, basin_worker_free);
  g_clear_pointer(&self->entries, g_ptr_array_unref);
  G_OBJECT_CLASS(basin_gallery_parent_class)->dispose(object);
}

static void basin_gallery_class_init(BasinGalleryClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_gallery_dispose;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class, BASIN_RESOURCE("classroom/gallery.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinGallery, lessons);
  gtk_widget_class_bind_template_child(widget_class, BasinGallery, recent);
  gtk_widget_class_bind_template_child(widget_class, BasinGallery, recent_heading);
  gtk_widget_class_bind_template_child(widget_class, BasinGallery, networks);
  gtk_widget_class_bind_template_child(widget_class, BasinGallery, memories);
}

static void basin_gallery_init(BasinGallery *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  static const BasinWorkerClass painter = {paint, deliver_picture, free_request, g_object_unref};
  self->painter = basin_worker_new(&painter, self);
  self->entries = g_ptr_array_new_with_free_func(free_entry);
  list_models(self);
  list_lessons(self);
  list_recent(self);
  self->painted_dark = basin_appearance_get_look(basin_appearance_get_default()).dark;
  request_picture(self, 0);
  g_signal_connect_object(basin_settings_get(), "changed::recent-files", G_CALLBACK(list_recent),
                          self, G_CONNECT_SWAPPED);
  g_signal_connect_object(basin_appearance_get_default(), "changed", G_CALLBACK(repaint), self,
                          G_CONNECT_SWAPPED);
}
