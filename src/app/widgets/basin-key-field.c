#include "app/widgets/basin-key-field.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "app/widgets/basin-controls.h"
#include "app/widgets/basin-dialogs.h"
#include "formats/io/basin-number.h"

struct _BasinKeyField {
  AdwBin parent;
  BasinKey key;
  GtkDropDown *list; /* one of these two, or both if a choice is a number */
  GtkEditable *entry;
  char *shown; /* as in a file */
};

G_DEFINE_FINAL_TYPE(BasinKeyField, basin_key_field, ADW_TYPE_BIN)

static guint edited_signal;

static const char *get_choice_title(const BasinKey *key, const char *choice) {
  if (g_str_equal(choice, BASIN_CHOICE_NUMBER))
    return key->min == 0 && key->max == 1 ? _("A share") : _("Fixed");
  static const char *const titles[][2] = {
      {"recurrent", N_("Recurrent network")},
      {"linear", N_("Linear memory")},
      {"mlp", N_("MLP memory")},
      {"nef", N_("NEF memory")},
      {"cross-entropy", N_("Cross-entropy")},
      {"squared", N_("Squared")},
      {"sequential", N_("Sequential")},
      {"permuted", N_("Permuted")},
      {"sampled", N_("Sampled")},
      {"net-input", N_("Net input")},
      {"activation", N_("Activation")},
      {"input", N_("Input")},
      {"output", N_("Output")},
      {"inout", N_("Input and output")},
      {"hidden", N_("Hidden")},
      {"none", N_("None")},
      {"learned", N_("Learned")},
      {"full", N_("All")},
      {"one-to-one", N_("One to one")},
      {"any", N_("Any")},
      {"positive", N_("Positive")},
      {"negative", N_("Negative")},
      {"clamp", N_("Clamp")},
      {"soft-input", N_("Soft input")},
      {"strongest-unit", N_("Strongest unit")},
      {"nearest-pattern", N_("Nearest pattern")},
      {"forced-choice", N_("Forced choice")},
      {"features", N_("Features")},
      {"settling-time", N_("Settling time")},
      {"all-units", N_("All units")},
      {"noise", N_("Noise")},
      {"shifts", N_("Shifts")},
      {"random", N_("Random")},
      {"svd", N_("SVD")},
      {"pseudo-inverse", N_("Pseudo-inverse")},
      {"normal-equations", N_("Normal equations")},
      {"pivoted-qr", N_("Pivoted QR")},
      {"descent", N_("Descent")},
      {"delta-bar-delta", N_("Delta-bar-delta")},
      {"conjugate-gradient", N_("Conjugate gradient")},
      {"step", N_("Step")},
      {"ramp", N_("Ramp")},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(titles); i++)
    if (g_str_equal(titles[i][0], choice))
      return _(titles[i][1]);
  return choice;
}

static char *swap_decimal_mark(const BasinKey *key, const char *text, const char *from,
                               const char *to) {
  GString *swapped = g_string_new(text);
  if (key->type == BASIN_KEY_NUMBER || key->type == BASIN_KEY_CHOICE)
    g_string_replace(swapped, from, to, 0);
  return g_string_free(swapped, FALSE);
}

static gboolean is_typed(BasinKeyField *self) {
  return !self->list || !*self->key.choices[gtk_drop_down_get_selected(self->list)];
}

char *basin_key_field_dup_text(BasinKeyField *self) {
  if (!is_typed(self))
    return g_strdup(self->key.choices[gtk_drop_down_get_selected(self->list)]);
  return g_strstrip(swap_decimal_mark(&self->key, gtk_editable_get_text(self->entry),
                                      localeconv()->decimal_point, "."));
}

static void display_text(BasinKeyField *self, const char *text) {
  g_autofree char *local = swap_decimal_mark(&self->key, text, ".", localeconv()->decimal_point);
  gtk_editable_set_text(self->entry, local);
}

static void display(BasinKeyField *self) {
  const gboolean listed = self->list && g_strv_contains(self->key.choices, self->shown);
  if (self->entry && !listed)
    display_text(self, self->shown);
  for (guint i = 0; self->list && self->key.choices[i]; i++)
    if (g_str_equal(self->key.choices[i], listed ? self->shown : BASIN_CHOICE_NUMBER))
      gtk_drop_down_set_selected(self->list, i);
  if (self->entry)
    gtk_widget_set_visible(GTK_WIDGET(self->entry), !listed);
}

static void on_finished(BasinKeyField *self) {
  if (!self->shown)
    return;
  g_autofree char *given = basin_key_field_dup_text(self);
  if (!g_str_equal(given, self->shown) ||
      (self->entry && gtk_widget_has_css_class(GTK_WIDGET(self->entry), "error")))
    g_signal_emit(self, edited_signal, 0);
}

static GtkWidget *new_list(BasinKeyField *self) {
  GtkStringList *titles = gtk_string_list_new(NULL);
  for (const char *const *choice = self->key.choices; *choice; choice++)
    gtk_string_list_append(titles, get_choice_title(&self->key, *choice));
  self->list = GTK_DROP_DOWN(gtk_drop_down_new(G_LIST_MODEL(titles), NULL));
  g_signal_connect_swapped(self->list, "notify::selected", G_CALLBACK(on_finished), self);
  return GTK_WIDGET(self->list);
}

static GtkWidget *new_entry(BasinKeyField *self) {
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 5, "max-width-chars", 5, NULL);
  self->entry = GTK_EDITABLE(entry);
  if (self->list) {
    g_autofree char *middle = basin_double_dup_text((self->key.min + self->key.max) / 2);
    display_text(self, middle);
  }
  g_signal_connect_swapped(entry, "activate", G_CALLBACK(on_finished), self);
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_finished), self);
  gtk_widget_add_controller(entry, focus);
  return entry;
}

static void add_control(BasinKeyField *self, GtkWidget *box, GtkWidget *control) {
  basin_widget_set_accessible_label(control, _(self->key.title));
  gtk_widget_set_hexpand(control, TRUE);
  gtk_box_append(GTK_BOX(box), control);
}

BasinKeyField *basin_key_field_new(const BasinKey *key) {
  BasinKeyField *self = g_object_new(BASIN_TYPE_KEY_FIELD, NULL);
  self->key = *key;
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  if (key->type == BASIN_KEY_CHOICE)
    add_control(self, box, new_list(self));
  if (!self->list || g_strv_contains(key->choices, BASIN_CHOICE_NUMBER))
    add_control(self, box, new_entry(self));
  gtk_widget_set_hexpand(GTK_WIDGET(self), FALSE);
  adw_bin_set_child(ADW_BIN(self), box);
  return self;
}

const BasinKey *basin_key_field_get_key(BasinKeyField *self) {
  return &self->key;
}

void basin_key_field_show(BasinKeyField *self, gconstpointer object) {
  g_autofree char *old = self->shown;
  char *text = basin_key_dup_text(&self->key, object);
  self->shown = text ? text : g_strdup("");
  if (g_strcmp0(old, self->shown) != 0)
    display(self);
}

gboolean basin_key_field_apply(BasinKeyField *self, gpointer object) {
  g_autofree char *given = basin_key_field_dup_text(self);
  g_autoptr(GError) error = NULL;
  gboolean accepted = basin_key_set(&self->key, object, given, &error);
  if (accepted)
    basin_key_field_show(self, object);
  else
    basin_notify(self, error->message, NULL, NULL);
  display(self);
  return accepted;
}

void basin_key_field_conclude(BasinKeyField *self, gboolean accepted) {
  const gboolean to_mend = !accepted && is_typed(self);
  if (self->entry)
    basin_widget_set_class(self->entry, "error", to_mend);
  if (!to_mend)
    display(self);
}

void basin_key_field_set_placeholder(BasinKeyField *self, const char *text) {
  if (self->entry)
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->entry), text);
}

static void basin_key_field_dispose(GObject *object) {
  g_clear_pointer(&BASIN_KEY_FIELD(object)->shown, g_free);
  G_OBJECT_CLASS(basin_key_field_parent_class)->dispose(object);
}

static void basin_key_field_class_init(BasinKeyFieldClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_key_field_dispose;
  edited_signal = g_signal_new("edited", BASIN_TYPE_KEY_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
}

static void basin_key_field_init(BasinKeyField *self) {
  gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
}
