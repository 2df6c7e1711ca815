#include "app/editor/basin-form.h"

#include <glib/gi18n.h>

#include "app/widgets/basin-key-field.h"

typedef struct {
  GtkWidget *box;
  BasinKeyField *field;
  GtkLabel *message;
} Row;

struct _BasinForm {
  GtkBox parent;
  GArray *rows;
  BasinFormApply apply;
  gpointer owner;
  gboolean showing;
};

G_DEFINE_FINAL_TYPE(BasinForm, basin_form, GTK_TYPE_BOX)

typedef struct {
  const char *key;
  const char *placeholder; /* what an empty field means, or an example; may be NULL */
  const char *help;
} Hint;

static const Hint hints[] = {
    {"intervals", NULL, N_("How long each pattern runs")},
    {"ticks-per-interval", NULL, N_("More ticks give smoother settling. Learning rates adjust.")},
    {"averaging", NULL, N_("Which of the two changes gradually from tick to tick")},
    {"role", NULL, N_("Patterns clamp input pools and give targets to output pools")},
    {"bias", NULL, N_("A constant added to each unit’s net input")},
    {"initial-activation", N_("from bias"), N_("Where free units start, from 0 to 1")},
    {"columns", N_("automatic"), N_("How many units wide the pool is drawn")},
    {"layer", N_("automatic"), N_("The pool’s row in the picture, counted from the input’s side")},
    {"labels", N_("fur; wings; swims"), N_("A name for each unit, with semicolons between them")},
    {"positions", N_("0 0; 1 0"), N_("Where each unit lies, in a drawing of single links")},
    {"links", NULL, N_("Which senders are linked to which receivers")},
    {"weight", N_("random"), N_("Sets every weight of the projection, now and in new weights")},
    {"weight-range", N_("as usual"), N_("The width of the range that new weights are drawn from")},
    {"sign", NULL, N_("Keeps the weights excitatory or inhibitory")},
    {"learning-rate", N_("as usual"), N_("The size of each step of learning. 0 freezes weights.")},
    {"order", NULL, N_("“Sampled” draws patterns in proportion to their frequencies")},
    {"update-every", NULL, N_("A number of patterns, or “epoch”")},
    {"pool", N_("all with targets"), N_("The name of the pool that gives the answer")},
    {"threshold", N_("as usual"), N_("How strong an answer must be to count")},
    {"where", N_("all, or category=bird"), N_("Conditions on tags, with semicolons between them")},
    {"choices", N_("all, or cue=name"), N_("Conditions on tags, with semicolons between them")},
    {"errors", N_("related: same category; other: any"),
     N_("A wrong answer falls in the first class that fits")},
    {"foils", N_("any, or same category"), N_("How the wrong choices relate to the right one")},
};

static const Hint *find_hint(const BasinKey *key) {
  for (gsize i = 0; i < G_N_ELEMENTS(hints); i++)
    if (g_str_equal(hints[i].key, key->name))
      return &hints[i];
  return NULL;
}

static Row *get_row(BasinForm *self, guint index) {
  return &g_array_index(self->rows, Row, index);
}

static void on_edited(BasinKeyField *field, BasinForm *self) {
  if (self->showing || !gtk_widget_get_root(GTK_WIDGET(self)))
    return;
  g_autoptr(BasinKeyField) held = g_object_ref(field);
  g_autofree char *text = basin_key_field_dup_text(field);
  g_autoptr(GError) error = NULL;
  const gboolean accepted = self->apply(self->owner, basin_key_field_get_key(field), text, &error);
  self->showing = TRUE;
  for (guint i = 0; i < self->rows->len; i++) {
    const Row *row = get_row(self, i);
    if (row->field != held)
      continue;
    gtk_label_set_text(row->message, accepted ? "" : error->message);
    gtk_widget_set_visible(GTK_WIDGET(row->message), !accepted);
    basin_key_field_conclude(field, accepted);
  }
  self->showing = FALSE;
}

static void add_row(BasinForm *self, const BasinKey *key) {
  const gboolean in_column =
      gtk_orientable_get_orientation(GTK_ORIENTABLE(self)) == GTK_ORIENTATION_VERTICAL;
  const gboolean is_long = key->type == BASIN_KEY_LIST;
  Row row = {gtk_box_new(GTK_ORIENTATION_VERTICAL, 2), basin_key_field_new(key),
             g_object_new(GTK_TYPE_LABEL, "visible", FALSE, "wrap", TRUE, "wrap-mode",
                          PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "xalign", 0.0, NULL)};
  GtkWidget *line =
      gtk_box_new(is_long ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL, is_long ? 2 : 8);
  gtk_box_append(GTK_BOX(line),
                 g_object_new(GTK_TYPE_LABEL, "label", _(key->title), "xalign", 0.0, "wrap",
                              in_column, "max-width-chars", in_column ? 1 : -1, "width-request",
                              in_column ? 124 : -1, NULL));
  gtk_widget_set_hexpand(GTK_WIDGET(row.field), in_column);
  gtk_box_append(GTK_BOX(line), GTK_WIDGET(row.field));
  gtk_widget_add_css_class(GTK_WIDGET(row.message), "error");
  gtk_box_append(GTK_BOX(row.box), line);
  gtk_box_append(GTK_BOX(row.box), GTK_WIDGET(row.message));

  const Hint *hint = find_hint(key);
  if (hint)
    gtk_widget_set_tooltip_text(line, _(hint->help));
  if (hint && hint->placeholder)
    basin_key_field_set_placeholder(row.field, _(hint->placeholder));
  g_signal_connect_object(row.field, "edited", G_CALLBACK(on_edited), self, 0);
  gtk_box_append(GTK_BOX(self), row.box);
  g_array_append_val(self->rows, row);
}

void basin_form_build(BasinForm *self, const GPtrArray *keys, BasinFormApply apply,
                      gpointer owner) {
  self->showing = TRUE;
  for (guint i = 0; i < self->rows->len; i++)
    gtk_box_remove(GTK_BOX(self), get_row(self, i)->box);
  g_array_set_size(self->rows, 0);
  self->apply = apply;
  self->owner = owner;
  for (guint i = 0; i < keys->len; i++)
    add_row(self, keys->pdata[i]);
  self->showing = FALSE;
}

void basin_form_show(BasinForm *self, gconstpointer object) {
  self->showing = TRUE;
  for (guint i = 0; i < self->rows->len; i++) {
    const Row *row = get_row(self, i);
    g_autofree char *before = basin_key_field_dup_text(row->field);
    basin_key_field_show(row->field, object);
    g_autofree char *after = basin_key_field_dup_text(row->field);
    if (!g_str_equal(before, after)) {
      gtk_widget_set_visible(GTK_WIDGET(row->message), FALSE);
      basin_key_field_conclude(row->field, TRUE);
    }
  }
  self->showing = FALSE;
}

void basin_form_set_key_visible(BasinForm *self, const char *name, gboolean visible) {
  for (guint i = 0; i < self->rows->len; i++)
    if (g_str_equal(basin_key_field_get_key(get_row(self, i)->field)->name, name))
      gtk_widget_set_visible(get_row(self, i)->box, visible);
}

void basin_form_finish_typing(BasinForm *self) {
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
  GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
  if (focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(self)))
    gtk_root_set_focus(root, NULL);
}

void basin_form_focus_first(BasinForm *self) {
  gtk_widget_child_focus(GTK_WIDGET(self), GTK_DIR_TAB_FORWARD);
}

static void basin_form_finalize(GObject *object) {
  g_array_unref(BASIN_FORM(object)->rows);
  G_OBJECT_CLASS(basin_form_parent_class)->finalize(object);
}

static void basin_form_class_init(BasinFormClass *class) {
  G_OBJECT_CLASS(class)->finalize = basin_form_finalize;
}

static void basin_form_init(BasinForm *self) {
  self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
}
