#include "app/editor/basin-inspector.h"

#include <glib/gi18n.h>

#include "analysis/tasks/basin-task-words.h"
#include "app/editor/basin-edit-page.h"
#include "app/editor/basin-form.h"
#include "app/widgets/basin-choices.h"
#include "app/widgets/basin-controls.h"
#include "editing/basin-memory-proposal.h"
#include "figures/basin-network-layout.h"

struct _BasinInspector {
  BasinPanel parent;
  GtkLabel *heading, *summary, *refusal;
  BasinForm *form, *kind_form;
  GtkWidget *remove, *pool_commands, *weights, *earlier, *later;
  GtkDropDown *receivers;
  BasinPart part;
  const BasinKind *kind;
  gboolean built; /* the form is for that part and that kind */
};

G_DEFINE_FINAL_TYPE(BasinInspector, basin_inspector, BASIN_TYPE_PANEL)

BasinPart basin_inspector_get_part(BasinInspector *self) {
  return basin_model_has_part(basin_panel_get_document(self)->model, self->part)
             ? self->part
             : (BasinPart){BASIN_GROUP_MODEL};
}

void basin_inspector_set_part(BasinInspector *self, BasinPart part) {
  if (self->built && part.group == self->part.group && part.index == self->part.index)
    return;
  basin_form_finish_typing(self->form);
  self->part = part;
  self->built = FALSE;
  basin_panel_refresh(self, BASIN_CHANGE_MODEL);
  g_signal_emit_by_name(self, "chosen");
}

void basin_inspector_focus_name(BasinInspector *self) {
  basin_form_focus_first(self->form);
}

static gboolean apply_key(gpointer owner, const BasinKey *key, const char *text, GError **error) {
  BasinInspector *self = owner;
  if (basin_panel_is_refreshing(self))
    return TRUE;
  const BasinDocument *document = basin_panel_get_document(self);
  g_autofree char *before =
      basin_key_dup_text(key, basin_model_get_part(document->model, self->part));
  if (g_str_equal(before, text))
    return TRUE;
  g_autoptr(BasinDocument) edited = basin_edit_set_key(document, self->part, key, text, error);
  if (edited)
    basin_session_edit(basin_panel_get_session(self), edited, _(key->title), NULL);
  return edited != NULL;
}

static gboolean apply_kind(gpointer owner, const BasinKey *key, const char *text, GError **error) {
  const BasinDocument *document = basin_panel_get_document(owner);
  const BasinKind *kind = basin_kind_format_find(text, NULL)->kind;
  if (basin_panel_is_refreshing(owner) || kind == document->model->kind)
    return TRUE;
  g_autoptr(BasinDocument) edited = basin_edit_set_kind(document, kind, error);
  if (!edited)
    return FALSE;
  basin_session_replace(basin_panel_get_session(owner), edited, _(key->title));
  basin_inspector_set_part(owner, (BasinPart){BASIN_GROUP_MODEL});
  return TRUE;
}

static void show_kind(BasinInspector *self, const BasinModel *model) {
  const int kind = basin_words_find(basin_proposed_kind_names, model->kind->name);
  gtk_widget_set_visible(GTK_WIDGET(self->kind_form),
                         kind >= 0 && self->part.group == BASIN_GROUP_MODEL);
  if (kind >= 0)
    basin_form_show(self->kind_form, &kind);
}

/* The next pool in the same layer of the picture, one way or the other; or -1. */
static int find_neighbour(const BasinModel *model, guint pool, int step) {
  g_autofree guint *layers = g_new(guint, model->n_pools);
  basin_model_assign_layers(model, layers);
  for (int p = (int)pool + step; p >= 0 && p < (int)model->n_pools; p += step)
    if (layers[p] == layers[pool])
      return p;
  return -1;
}

static void show_pool(BasinInspector *self, const BasinModel *model, gboolean afresh) {
  const guint pool = self->part.index;

  const guint chosen = afresh ? pool + 1 : gtk_drop_down_get_selected(self->receivers);
  basin_drop_down_show_pools(self->receivers, model, chosen < model->n_pools ? chosen : 0);
  gtk_widget_set_sensitive(self->earlier, find_neighbour(model, pool, -1) >= 0);
  gtk_widget_set_sensitive(self->later, find_neighbour(model, pool, 1) >= 0);
  basin_form_set_key_visible(self->form, "positions",
                             (model->n_pools == 1 && model->n_projections == 1) ||
                                 model->pools[pool].positions);
}

static char *dup_projection_summary(const BasinDocument *document, guint projection) {
  const BasinWeights *weights = basin_document_get_weight_set(document)->weights;
  const guint links = basin_projection_weights_count_links(&weights->projections[projection]);
  return g_strdup_printf(basin_model_get_learning_rate(document->model, projection) == 0
                             ? ngettext("%u link, frozen.", "%u links, frozen.", links)
                             : ngettext("%u link. A learning rate of 0 would freeze it.",
                                        "%u links. A learning rate of 0 would freeze them.", links),
                         links);
}

/* A key that the rule does not read is hidden. */
static void show_task(BasinInspector *self, const BasinDocument *document) {
  const BasinTask *task = basin_model_get_part(document->model, self->part);
  const gboolean names =
      task->rule == BASIN_RULE_STRONGEST_UNIT || task->rule == BASIN_RULE_NEAREST_PATTERN;
  const gboolean chooses = task->rule == BASIN_RULE_FORCED_CHOICE;
  basin_form_set_key_visible(self->form, "gap", names || task->gap != 0);
  basin_form_set_key_visible(self->form, "errors", names || task->errors);
  basin_form_set_key_visible(self->form, "choices", chooses || task->choices);
  basin_form_set_key_visible(self->form, "foils", chooses || task->foils);
  basin_form_set_key_visible(self->form, "foil-count", chooses || task->foil_count);
  basin_form_set_key_visible(self->form, "shared-by",
                             task->rule == BASIN_RULE_FEATURES || task->shared_by);
  g_autoptr(GError) error = NULL;
  if (!basin_document_check_task(document, self->part.index, &error))
    basin_editor_hand_in(self, NULL, NULL, error, self->refusal);
}

static void show_heading(BasinInspector *self, const BasinDocument *document) {
  static const char *const headings[] = {N_("Network"), N_("Training"), N_("Pool"), NULL,
                                         N_("Task")};
  const BasinGroup group = self->part.group;
  g_autofree char *name = NULL, *summary = NULL;
  if (group == BASIN_GROUP_PROJECTION) {
    name = basin_model_dup_projection_name(document->model, self->part.index);
    summary = dup_projection_summary(document, self->part.index);
  } else if (group == BASIN_GROUP_TASK) {
    summary = basin_task_dup_description(basin_model_get_part(document->model, self->part));
  }
  gtk_label_set_text(self->heading, name ? name : _(headings[group]));
  gtk_label_set_text(self->summary, summary ? summary : "");
  gtk_widget_set_visible(GTK_WIDGET(self->summary), summary != NULL);
  gtk_widget_set_visible(self->remove, group >= BASIN_GROUP_POOL);
  gtk_widget_set_visible(self->pool_commands, group == BASIN_GROUP_POOL);
  gtk_widget_set_visible(self->weights, group == BASIN_GROUP_PROJECTION);
  gtk_widget_set_visible(GTK_WIDGET(self->refusal), FALSE);
}

static void basin_inspector_refresh(BasinPanel *panel, BasinChange changes) {
  BasinInspector *self = BASIN_INSPECTOR(panel);
  if (!(changes & (BASIN_CHANGE_MODEL | BASIN_CHANGE_PATTERNS)))
    return;
  const BasinDocument *document = basin_panel_get_document(self);
  const BasinModel *model = document->model;
  const gboolean afresh = !self->built || model->kind != self->kind ||
                          changes & BASIN_CHANGE_OPENED || !basin_model_has_part(model, self->part);
  self->part = basin_inspector_get_part(self);
  if (afresh) {
    self->kind = model->kind;
    g_autoptr(GPtrArray) keys = basin_group_dup_editable_keys(self->part.group, model->kind);
    basin_form_build(self->form, keys, apply_key, self);
    self->built = TRUE;
  }
  basin_form_show(self->form, basin_model_get_part(model, self->part));
  show_kind(self, model);
  show_heading(self, document);
  if (self->part.group == BASIN_GROUP_POOL)
    show_pool(self, model, afresh);
  if (self->part.group == BASIN_GROUP_TASK)
    show_task(self, document);
}

void basin_inspector_remove(BasinInspector *self) {
  if (self->part.group < BASIN_GROUP_POOL)
    return;
  basin_form_finish_typing(self->form);
  g_autoptr(GError) error = NULL;
  BasinDocument *edited = basin_edit_remove(basin_panel_get_document(self), self->part, &error);
  if (basin_editor_hand_in(self, edited, _("Remove"), error, self->refusal))
    basin_inspector_set_part(self, (BasinPart){BASIN_GROUP_MODEL});
}

static void on_connect(BasinInspector *self) {
  g_autoptr(GError) error = NULL;
  BasinDocument *edited = basin_edit_connect(basin_panel_get_document(self), self->part.index,
                                             gtk_drop_down_get_selected(self->receivers), &error);
  basin_editor_hand_in(self, edited, _("Connect"), error, self->refusal);
}

static void on_move(BasinInspector *self, GtkWidget *button) {
  const BasinModel *model = basin_panel_get_document(self)->model;
  const guint pool = self->part.index;
  const int other = find_neighbour(model, pool, button == self->later ? 1 : -1);
  g_autofree guint *layers = g_new(guint, model->n_pools);
  g_autofree double *along = g_new(double, model->n_pools);
  basin_model_assign_layers(model, layers);
  for (guint p = 0; p < model->n_pools; p++)
    along[p] = p == pool ? (guint)other : (int)p == other ? pool : p;
  g_autoptr(GError) error = NULL;
  BasinDocument *edited = basin_edit_arrange(basin_panel_get_document(self), layers, along, &error);
  if (basin_editor_hand_in(self, edited, _("Move Pool"), error, self->refusal))
    basin_inspector_set_part(self, (BasinPart){BASIN_GROUP_POOL, other});
}

static void on_weights(BasinInspector *self) {
  basin_edit_page_show_weights(self, self->part.index);
}

static void basin_inspector_class_init(BasinInspectorClass *class) {
  BASIN_PANEL_CLASS(class)->refresh = basin_inspector_refresh;
  g_signal_new("chosen", BASIN_TYPE_INSPECTOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FORM);
  gtk_widget_class_set_template_from_resource(widget_class, BASIN_RESOURCE("editor/inspector.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinInspector, heading);
  gtk_widget_class_bind_template_child(widget_class, BasinInspector, summary);
  gtk_widget_class_bind_template_child(widget_class, BasinInspector, refusal);
  gtk_widget_class_bind_template_child(widget_class, BasinInspector, form);
  gtk_widget_class_bind_template_child(widget_class, BasinInspector, kind_form);
  gtk_widget_class_bind_template_child(widget_class, BasinInspector, remove);
  gtk_widget_class_bind_template_child(widget_class, BasinInspector, pool_commands);
  gtk_widget_class_bind_template_child(widget_class, BasinInspector, weights);
  gtk_widget_class_bind_template_child(widget_class, BasinInspector, earlier);
  gtk_widget_class_bind_template_child(widget_class, BasinInspector, later);
  gtk_widget_class_bind_template_child(widget_class, BasinInspector, receivers);
  gtk_widget_class_bind_template_callback(widget_class, basin_inspector_remove);
  gtk_widget_class_bind_template_callback(widget_class, on_connect);
  gtk_widget_class_bind_template_callback(widget_class, on_move);
  gtk_widget_class_bind_template_callback(widget_class, on_weights);
}

static void basin_inspector_init(BasinInspector *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  basin_drop_down_ellipsize(self->receivers);
  static const BasinKey kind = {"kind", N_("Kind of network"), BASIN_KEY_CHOICE,
                                .choices = basin_proposed_kind_names};
  g_autoptr(GPtrArray) keys = g_ptr_array_new();
  g_ptr_array_add(keys, (gpointer)&kind);
  basin_form_build(self->kind_form, keys, apply_kind, self);
}
