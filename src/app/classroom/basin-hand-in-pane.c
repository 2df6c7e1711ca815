#include <glib/gi18n.h>

#include "app/classroom/basin-classroom.h"

struct _BasinHandInPane {
  AdwBin parent;
  BasinDirector *director;
  GtkEditable *student;
  GtkLabel *answered;
  GtkBox *unanswered, *exhibits;
  gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(BasinHandInPane, basin_hand_in_pane, ADW_TYPE_BIN)

static void empty(GtkBox *box) {
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
    gtk_box_remove(box, child);
}

static void keep_text(BasinHandInPane *self, GtkEditable *field, char **text) {
  g_free(*text);
  *text = g_strdup(gtk_editable_get_text(field));
  basin_director_keep(self->director);
}

static guint get_position(gpointer widget) {
  return GPOINTER_TO_UINT(g_object_get_data(widget, "position"));
}

static void on_student(BasinHandInPane *self) {
  if (!self->refreshing)
    keep_text(self, self->student, &basin_director_get_notebook(self->director)->student);
}

static void on_caption(BasinHandInPane *self, GtkEditable *field) {
  BasinExhibit *exhibit =
      basin_director_get_notebook(self->director)->exhibits->pdata[get_position(field)];
  keep_text(self, field, &exhibit->caption);
}

static void on_remove(BasinHandInPane *self, GtkButton *button) {
  g_ptr_array_remove_index(basin_director_get_notebook(self->director)->exhibits,
                           get_position(button));
  basin_director_announce(self->director);
}

static void add_exhibit(BasinHandInPane *self, const BasinExhibit *exhibit, guint position) {
  g_autoptr(GtkBuilder) builder =
      gtk_builder_new_from_resource(BASIN_RESOURCE("classroom/exhibit.ui"));
  g_autoptr(GdkTexture) texture = gdk_texture_new_from_bytes(exhibit->picture, NULL);
  g_autofree char *title = g_strdup_printf(_("Figure %u"), position + 1);
  GObject *caption = gtk_builder_get_object(builder, "caption");
  GObject *remove = gtk_builder_get_object(builder, "remove");
  g_object_set(gtk_builder_get_object(builder, "title"), "label", title, NULL);
  g_object_set(gtk_builder_get_object(builder, "picture"), "paintable", texture, "alternative-text",
               exhibit->method, NULL);
  gtk_editable_set_text(GTK_EDITABLE(caption), exhibit->caption);
  g_object_set_data(caption, "position", GUINT_TO_POINTER(position));
  g_object_set_data(remove, "position", GUINT_TO_POINTER(position));
  g_signal_connect_swapped(caption, "changed", G_CALLBACK(on_caption), self);
  g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_remove), self);
  gtk_box_append(self->exhibits, GTK_WIDGET(gtk_builder_get_object(builder, "exhibit")));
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
  empty(self->unanswered);
  empty(self->exhibits);
  if (!notebook)
    return;
  self->refreshing = TRUE;
  gtk_editable_set_text(self->student, notebook->student);
  self->refreshing = FALSE;
  list_questions(self, notebook);
  for (guint i = 0; i < notebook->exhibits->len; i++)
    add_exhibit(self, notebook->exhibits->pdata[i], i);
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
  gtk_widget_class_bind_template_child(widget_class, BasinHandInPane, answered);
  gtk_widget_class_bind_template_child(widget_class, BasinHandInPane, unanswered);
  gtk_widget_class_bind_template_child(widget_class, BasinHandInPane, exhibits);
  gtk_widget_class_bind_template_callback(widget_class, on_student);
}

static void basin_hand_in_pane_init(BasinHandInPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
