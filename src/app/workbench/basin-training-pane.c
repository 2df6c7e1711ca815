#include "app/workbench/basin-training-pane.h"

#include <glib/gi18n.h>

#include "app/widgets/basin-controls.h"
#include "app/widgets/basin-figure-view.h"
#include "app/widgets/basin-key-field.h"
#include "figures/basin-error-figure.h"
#include "formats/model/basin-model-keys.h"

struct _BasinTrainingPane {
  BasinPanel parent;
  GtkButton *train;
  GtkLabel *status;
  BasinFigureView *curve;
  GtkDropDown *follow;
  GtkDropDown *sets;
  GtkWidget *sets_row;
  GtkAdjustment *seed;
  GtkGrid *options;
  const BasinKind *kind; /* that the options are of */
};

G_DEFINE_FINAL_TYPE(BasinTrainingPane, basin_training_pane, BASIN_TYPE_PANEL)

static void on_option_edited(BasinKeyField *field, BasinTrainingPane *self) {
  if (basin_panel_is_refreshing(self))
    return;
  BasinSession *session = basin_panel_get_session(self);
  g_autoptr(BasinModel) model = basin_model_copy(basin_session_get_document(session)->model);
  if (basin_key_field_apply(field, model))
    basin_session_edit_model(session, model, _(basin_key_field_get_key(field)->title), NULL);
}

static void build_options(BasinTrainingPane *self, const BasinKind *kind) {
  while (gtk_widget_get_first_child(GTK_WIDGET(self->options)))
    gtk_grid_remove_row(self->options, 0);
  g_autoptr(GPtrArray) keys = basin_group_dup_keys(BASIN_GROUP_TRAINING, kind);
  for (guint i = 0; i < keys->len; i++) {
    const BasinKey *key = keys->pdata[i];
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", _(key->title), "xalign", 0.0, "wrap",
                                    TRUE, "max-width-chars", 1, "hexpand", TRUE, NULL);
    BasinKeyField *field = basin_key_field_new(key);
    g_signal_connect(field, "edited", G_CALLBACK(on_option_edited), self);
    gtk_grid_attach(self->options, label, 0, i, 1, 1);
    gtk_grid_attach(self->options, GTK_WIDGET(field), 1, i, 1, 1);
  }
  self->kind = kind;
}

static void show_options(BasinTrainingPane *self, const BasinModel *model) {
  if (model->kind != self->kind)
    build_options(self, model->kind);
  for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(self->options)); child;
       child = gtk_widget_get_next_sibling(child))
    if (BASIN_IS_KEY_FIELD(child))
      basin_key_field_show(BASIN_KEY_FIELD(child), model);
}

static char *dup_status(const BasinDocument *document, const BasinActivity *activity) {
  const BasinWeightSet *set = basin_document_get_weight_set(document);
  const BasinProgress *progress = &set->progress;
  guint count = basin_pattern_set_count(document->patterns);
  if (count == 0)
    return g_strdup(_("There are no patterns to learn"));
  if (activity->training && !activity->follow_patterns && activity->goal_epoch > progress->epoch)
    return g_strdup_printf(_("Epoch %u of %u"), progress->epoch, activity->goal_epoch);
  if (progress->position > 0)
    return g_strdup_printf(_("Epoch %u, pattern %u of %u"), progress->epoch + 1, progress->position,
                           count);
  if (progress->epoch > 0)
    return g_strdup_printf(
        ngettext("Trained for %u epoch", "Trained for %u epochs", progress->epoch),
        progress->epoch);
  return g_strdup(set->trained ? _("Already trained") : _("Not trained yet"));
}

static void show_activity(BasinTrainingPane *self, BasinSession *session) {
  const BasinActivity *activity = basin_session_get_activity(session);
  g_autofree char *status = dup_status(basin_session_get_document(session), activity);
  gtk_label_set_text(self->status, status);
  gtk_button_set_label(self->train, activity->training ? _("Stop") : _("Train"));
  gtk_drop_down_set_selected(self->follow, activity->follow_patterns ? 1 : 0);
}

static void show_sets(BasinTrainingPane *self, const BasinDocument *document) {
  g_autofree const char **names = g_new0(const char *, document->weight_sets->len + 1);
  for (guint i = 0; i < document->weight_sets->len; i++)
    names[i] = ((const BasinWeightSet *)document->weight_sets->pdata[i])->name;
  basin_drop_down_show(self->sets, names, document->current);
  gtk_widget_set_visible(self->sets_row, document->weight_sets->len > 1);
  if (gtk_adjustment_get_value(self->seed) != (double)document->seed)
    gtk_adjustment_set_value(self->seed, document->seed);
}

static BasinFigure *new_curve(const BasinWeightSet *set) {
  if (set->trained && set->curve->len == 0 && set->progress.position == 0)
    return basin_notice_figure_new(
        _("To watch it learn from scratch, press New Weights, then Train. Undo brings these "
          "weights back."));
  return basin_error_figure_new((const BasinErrorPoint *)set->curve->data, set->curve->len,
                                (const BasinErrorPoint *)set->test_curve->data,
                                set->test_curve->len);
}

static void basin_training_pane_refresh(BasinPanel *panel, BasinChange changes) {
  BasinTrainingPane *self = BASIN_TRAINING_PANE(panel);
  BasinSession *session = basin_panel_get_session(panel);
  const BasinDocument *document = basin_session_get_document(session);
  if (changes & BASIN_CHANGE_MODEL)
    show_options(self, document->model);
  if (changes & (BASIN_CHANGE_DOCUMENT | BASIN_CHANGE_ACTIVITY))
    show_activity(self, session);
  if (changes & BASIN_CHANGE_DOCUMENT)
    show_sets(self, document);
  if (changes & BASIN_CHANGE_WEIGHTS)
    basin_figure_view_take_figure(self->curve, new_curve(basin_document_get_weight_set(document)));
}

static void on_follow_chosen(BasinTrainingPane *self) {
  if (!basin_panel_is_refreshing(self))
    basin_session_set_follow_patterns(basin_panel_get_session(self),
                                      gtk_drop_down_get_selected(self->follow) == 1);
}

static void on_set_chosen(BasinTrainingPane *self) {
  if (basin_panel_is_refreshing(self))
    return;
  BasinSession *session = basin_panel_get_session(self);
  g_autoptr(BasinDocument) edited = basin_document_copy(basin_session_get_document(session));
  edited->current = MIN(gtk_drop_down_get_selected(self->sets), edited->weight_sets->len - 1);
  basin_session_edit(session, edited, _("Choose Weights"), NULL);
}

static void on_seed_changed(BasinTrainingPane *self) {
  if (basin_panel_is_refreshing(self))
    return;
  BasinSession *session = basin_panel_get_session(self);
  g_autoptr(BasinDocument) edited = basin_document_copy(basin_session_get_document(session));
  edited->seed = gtk_adjustment_get_value(self->seed);
  basin_session_edit(session, edited, _("Change Seed"), "seed");
}

static void basin_training_pane_class_init(BasinTrainingPaneClass *class) {
  BASIN_PANEL_CLASS(class)->refresh = basin_training_pane_refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("workbench/training-pane.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinTrainingPane, train);
  gtk_widget_class_bind_template_child(widget_class, BasinTrainingPane, status);
  gtk_widget_class_bind_template_child(widget_class, BasinTrainingPane, curve);
  gtk_widget_class_bind_template_child(widget_class, BasinTrainingPane, follow);
  gtk_widget_class_bind_template_child(widget_class, BasinTrainingPane, sets);
  gtk_widget_class_bind_template_child(widget_class, BasinTrainingPane, sets_row);
  gtk_widget_class_bind_template_child(widget_class, BasinTrainingPane, seed);
  gtk_widget_class_bind_template_child(widget_class, BasinTrainingPane, options);
  gtk_widget_class_bind_template_callback(widget_class, on_follow_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_set_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_seed_changed);
}

static void basin_training_pane_init(BasinTrainingPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  basin_drop_down_ellipsize(self->sets);
}
