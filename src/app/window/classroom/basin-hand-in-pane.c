#include <glib/gi18n.h>

#include "app/session/basin-worker.h"
#include "app/widgets/basin-controls.h"
#include "app/window/classroom/basin-classroom.h"

enum {
  THUMBNAIL_WIDTH = 560
};

struct _BasinHandInPane {
  AdwBin parent;
  BasinDirector *director;
  GtkEditable *student;
  GtkTextView *notes;
  GtkLabel *answered;
  GtkBox *unanswered, *exhibits;
  gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(BasinHandInPane, basin_hand_in_pane, ADW_TYPE_BIN)

/* From an entry or a text buffer. */
static void keep_text(BasinHandInPane *self, gpointer field, char **text) {
  g_free(*text);
  g_object_get(field, "text", text, NULL);
  basin_director_keep(self->director);
}

static guint get_position(gpointer widget) {
  return GPOINTER_TO_UINT(g_object_get_data(widget, "position"));
}

static void on_student(BasinHandInPane *self) {
  if (!self->refreshing)
    keep_text(self, self->student, &basin_director_get_notebook(self->director)->student);
}

static void on_notes(BasinHandInPane *self, GtkTextBuffer *field) {
  if (!self->refreshing)
    keep_text(self, field, &basin_director_get_notebook(self->director)->notes);
}

static void on_caption(BasinHandInPane *self, GtkTextBuffer *field) {
  BasinExhibit *exhibit =
      basin_director_get_notebook(self->director)->exhibits->pdata[get_position(field)];
  keep_text(self, field, &exhibit->caption);
}

static void on_remove(BasinHandInPane *self, GtkButton *button) {
  g_ptr_array_remove_index(basin_director_get_notebook(self->director)->exhibits,
                           get_position(button));
  basin_director_announce(self->director);
}

/* The focus goes with the figure, so that one key can move it all the way. */
static void move_exhibit(BasinHandInPane *self, guint from, guint to) {
  GPtrArray *exhibits = basin_director_get_notebook(self->director)->exhibits;
  g_ptr_array_insert(exhibits, (int)to, g_ptr_array_steal_index(exhibits, from));
  basin_director_announce(self->director);
  GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->exhibits));
  for (guint i = 0; row && i < to; i++)
    row = gtk_widget_get_next_sibling(row);
  if (row && !gtk_widget_grab_focus(g_object_get_data(G_OBJECT(row), to < from ? "up" : "down")))
    gtk_widget_child_focus(row, GTK_DIR_TAB_FORWARD);
}

static void on_up(BasinHandInPane *self, GtkButton *button) {
  move_exhibit(self, get_position(button), get_position(button) - 1);
}

static void on_down(BasinHandInPane *self, GtkButton *button) {
  move_exhibit(self, get_position(button), get_position(button) + 1);
}

static gpointer make_thumbnail(gpointer png, BasinWork *work, GError **error) {
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(png);
  g_autoptr(GdkPixbuf) small = gdk_pixbuf_new_from_stream_at_scale(
      stream, THUMBNAIL_WIDTH, THUMBNAIL_WIDTH, TRUE, NULL, error);
  return small ? gdk_texture_new_for_pixbuf(small) : NULL;
}

static void deliver_thumbnail(gpointer picture, gconstpointer png, gpointer result,
                              const GError *error) {
  g_autoptr(GdkPaintable) texture = result;
  gtk_picture_set_paintable(picture, texture);
}

/* Leaves the cursor alone if the text is there already. */
static void show_text(GtkTextBuffer *buffer, const char *text) {
  g_autofree char *shown = NULL;
  g_object_get(buffer, "text", &shown, NULL);
  if (!g_str_equal(shown, text))
    gtk_text_buffer_set_text(buffer, text, -1);
}

static void add_exhibit(BasinHandInPane *self, const BasinExhibit *exhibit, guint position) {
  g_autoptr(GtkBuilder) builder =
      gtk_builder_new_from_resource(BASIN_RESOURCE("classroom/exhibit.ui"));

  g_autofree char *title = g_strdup_printf(_("Figure %u"), position + 1);
  GtkTextBuffer *caption =
      gtk_text_view_get_buffer(GTK_TEXT_VIEW(gtk_builder_get_object(builder, "caption")));
  g_object_set(gtk_builder_get_object(builder, "title"), "label", title, NULL);
  GObject *picture = gtk_builder_get_object(builder, "picture");
  gtk_picture_set_alternative_text(GTK_PICTURE(picture), exhibit->method);
  static const BasinWorkerClass shrinker = {make_thumbnail, deliver_thumbnail,
                                            (GDestroyNotify)g_bytes_unref, g_object_unref};
  basin_worker_run_once(&shrinker, picture, g_bytes_ref(exhibit->picture));
  show_text(caption, exhibit->caption);
  g_object_set_data(G_OBJECT(caption), "position", GUINT_TO_POINTER(position));
  g_signal_connect_swapped(caption, "changed", G_CALLBACK(on_caption), self);
  GObject *row = gtk_builder_get_object(builder, "exhibit");
  const struct {
    const char *id;
    GCallback handler;
  } buttons[] = {
      {"up", G_CALLBACK(on_up)}, {"down", G_CALLBACK(on_down)}, {"remove", G_CALLBACK(on_remove)}};
  for (gsize i = 0; i < G_N_ELEMENTS(buttons); i++) {
    GObject *button = gtk_builder_get_object(builder, buttons[i].id);
    g_object_set_data(button, "position", GUINT_TO_POINTER(position));
    g_object_set_data(row, buttons[i].id, button);
    g_signal_connect_swapped(button, "clicked", buttons[i].handler, self);
  }
  g_object_set_data_full(row, "png", g_bytes_ref(exhibit->picture), (GDestroyNotify)g_bytes_unref);
  gtk_box_append(self->exhibits, GTK_WIDGET(row));
}

/* Rows that are still right stay, so that a caption can be typed in peace. */
static void list_exhibits(BasinHandInPane *self, const GPtrArray *exhibits) {
  guint kept = 0;
  GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->exhibits));
  for (; row && kept < exhibits->len; row = gtk_widget_get_next_sibling(row), kept++)
    if (g_object_get_data(G_OBJECT(row), "png") !=
        ((const BasinExhibit *)exhibits->pdata[kept])->picture)
      break;
  basin_box_remove_from(self->exhibits, row);
  for (guint i = kept; i < exhibits->len; i++)
    add_exhibit(self, exhibits->pdata[i], i);
  for (row = gtk_widget_get_first_child(GTK_WIDGET(self->exhibits)); row;
       row = gtk_widget_get_next_sibling(row)) {
    gtk_widget_set_sensitive(g_object_get_data(G_OBJECT(row), "up"),
                             gtk_widget_get_prev_sibling(row) != NULL);
    gtk_widget_set_sensitive(g_object_get_data(G_OBJECT(row), "down"),
                             gtk_widget_get_next_sibling(row) != NULL);
  }
}

static void list_questions(BasinHandInPane *self, const BasinNotebook *notebook) {
  guint asked = 0, answered = 0;
  for (guint i = 0; i < basin_notebook_count_steps(notebook); i++) {
    const BasinLessonStep *step = notebook->plan->steps->pdata[i];
    const char *answer = notebook->answers->pdata[i];
    asked += step->question != NULL;
    answered += step->question && *answer;
    if (!step->question || *answer)
      continue;
    g_autofree char *text = g_strdup_printf(_("Answer step %u: %s"), i + 1, step->title);
    GtkWidget *button = gtk_button_new_with_label(text);
    g_object_set(gtk_button_get_child(GTK_BUTTON(button)), "ellipsize", PANGO_ELLIPSIZE_END,
                 "xalign", 0.0, NULL);
    gtk_widget_add_css_class(button, "flat");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "i", i + 1);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.scene");
    gtk_box_append(self->unanswered, button);
  }
  g_autofree char *text = g_strdup_printf(_("Questions answered: %u of %u"), answered, asked);
  gtk_label_set_text(self->answered, text);
  gtk_widget_set_visible(GTK_WIDGET(self->answered), asked > 0);
}

static void refresh(BasinHandInPane *self) {
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  const BasinNotebook *notebook = basin_director_get_notebook(self->director);
  basin_box_empty(self->unanswered);
  if (!notebook)
    return;
  self->refreshing = TRUE;
  gtk_editable_set_text(self->student, notebook->student);
  show_text(gtk_text_view_get_buffer(self->notes), notebook->notes);
  self->refreshing = FALSE;
  list_questions(self, notebook);
  list_exhibits(self, notebook->exhibits);
}

GtkWidget *basin_hand_in_pane_new(BasinDirector *director) {
  BasinHandInPane *self = g_object_new(BASIN_TYPE_HAND_IN_PANE, NULL);
  self->director = director;
  g_signal_connect_object(director, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
  return GTK_WIDGET(self);
}

static void basin_hand_in_pane_class_init(BasinHandInPaneClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("classroom/hand-in-pane.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinHandInPane, student);
  gtk_widget_class_bind_template_child(widget_class, BasinHandInPane, notes);
  gtk_widget_class_bind_template_child(widget_class, BasinHandInPane, answered);
  gtk_widget_class_bind_template_child(widget_class, BasinHandInPane, unanswered);
  gtk_widget_class_bind_template_child(widget_class, BasinHandInPane, exhibits);
  gtk_widget_class_bind_template_callback(widget_class, on_student);
}

static void basin_hand_in_pane_init(BasinHandInPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect_object(gtk_text_view_get_buffer(self->notes), "changed", G_CALLBACK(on_notes),
                          self, G_CONNECT_SWAPPED);
}
