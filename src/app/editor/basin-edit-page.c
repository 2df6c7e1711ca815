#include "app/editor/basin-edit-page.h"

#include <glib/gi18n.h>

#include "editing/basin-edit.h"

struct _BasinEditPage {
  BasinPanel parent;
  GtkStack *sections;
  GtkLabel *advice;
  GtkWidget *train;
};

G_DEFINE_FINAL_TYPE(BasinEditPage, basin_edit_page, BASIN_TYPE_PANEL)

gboolean basin_editor_hand_in(gpointer panel, BasinDocument *document, const char *title,
                              const GError *error, GtkLabel *refusal) {
  g_autoptr(BasinDocument) edited = document;
  gtk_label_set_text(refusal, edited ? "" : error->message);
  gtk_widget_set_visible(GTK_WIDGET(refusal), !edited);
  if (edited)
    basin_session_edit(basin_panel_get_session(panel), edited, title, NULL);
  return edited != NULL;
}

void basin_edit_page_show_weights(gpointer widget, guint projection) {
  BasinEditPage *self = BASIN_EDIT_PAGE(gtk_widget_get_ancestor(widget, BASIN_TYPE_EDIT_PAGE));
  gtk_stack_set_visible_child_name(self->sections, "weights");
  basin_weight_editor_choose(BASIN_WEIGHT_EDITOR(gtk_stack_get_visible_child(self->sections)),
                             projection);
}

static void add_section(BasinEditPage *self, GType type, const char *name, const char *title) {
  GtkWidget *section = basin_panel_new(type, basin_panel_get_session(self));
  gtk_stack_page_set_use_underline(gtk_stack_add_titled(self->sections, section, name, title),
                                   TRUE);
}

static void basin_edit_page_refresh(BasinPanel *panel, BasinChange changes) {
  BasinEditPage *self = BASIN_EDIT_PAGE(panel);
  const BasinDocument *document = basin_panel_get_document(panel);
  if (!gtk_stack_get_visible_child(self->sections)) {
    add_section(self, BASIN_TYPE_STRUCTURE_EDITOR, "structure", _("_Structure"));
    add_section(self, BASIN_TYPE_PATTERN_EDITOR, "patterns", _("_Patterns"));
    add_section(self, BASIN_TYPE_WEIGHT_EDITOR, "weights", _("Single _Weights"));
  }
  if (changes & BASIN_CHANGE_OPENED)
    gtk_stack_set_visible_child_name(self->sections, "structure");
  if (changes & (BASIN_CHANGE_MODEL | BASIN_CHANGE_PATTERNS)) {
    g_autofree char *advice = basin_document_dup_advice(document);
    gtk_label_set_text(self->advice, advice ? advice : "");
    gtk_widget_set_sensitive(self->train, basin_pattern_set_count(document->patterns) > 0);
  }
}

static void on_train(BasinEditPage *self) {
  gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
  gtk_widget_activate_action(GTK_WIDGET(self), "win.pane", "s", "training");
  basin_session_train(basin_panel_get_session(self), BASIN_TRAIN_RUN);
}

static void basin_edit_page_class_init(BasinEditPageClass *class) {
  BASIN_PANEL_CLASS(class)->refresh = basin_edit_page_refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class, BASIN_RESOURCE("editor/page.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinEditPage, sections);
  gtk_widget_class_bind_template_child(widget_class, BasinEditPage, advice);
  gtk_widget_class_bind_template_child(widget_class, BasinEditPage, train);
  gtk_widget_class_bind_template_callback(widget_class, on_train);
}

static void basin_edit_page_init(BasinEditPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
