#include "app/experiments/basin-sweep-form.h"

#include <glib/gi18n.h>

#include "analysis/tasks/basin-task-words.h"
#include "app/experiments/basin-damage-row.h"
#include "app/experiments/basin-experiment-trial.h"
#include "app/widgets/basin-choices.h"
#include "app/widgets/basin-controls.h"
#include "app/widgets/basin-dialogs.h"
#include "app/widgets/basin-key-field.h"
#include "formats/model/basin-model-keys.h"

#define SUBSET_SEPARATOR " ∧ "

/* In the order of the list. */
typedef enum {
  SOURCE_IN_USE,
  SOURCE_TRAINED,
  SOURCE_ALL_SETS,
  SOURCE_FOLDER,
  SOURCE_SHOWN,
} Source;

struct _BasinSweepForm {
  BasinPanel parent;
  GtkDropDown *task, *source, *by, *course, *retrain;
  GtkSpinButton *networks, *levels, *repeats, *epochs, *seed;
  GtkLabel *rule, *epochs_label;
  AdwBin *training_slot; /* holds the field of the model's epochs, if it has that key */
  GtkBox *damages;
  GtkButton *folder_button;
  GtkCheckButton *standing;
  const BasinKind *kind; /* that the field was made for */
  GFile *folder;
  BasinExperiment *experiment;
  BasinSweep *known; /* the last that was shown */
  gboolean starting; /* the next to be shown is the form's own */
  GStrv lesions;     /* what `standing` would add at every level */
};

G_DEFINE_FINAL_TYPE(BasinSweepForm, basin_sweep_form, BASIN_TYPE_PANEL)

/* Adds the entry if the list lacks it. NULL is the first. */
static void select_entry(GtkDropDown *drop_down, const char *entry) {
  GtkStringList *entries = GTK_STRING_LIST(gtk_drop_down_get_model(drop_down));
  guint position = entry ? 1 : 0, count = g_list_model_get_n_items(G_LIST_MODEL(entries));
  while (entry && position < count &&
         !g_str_equal(gtk_string_list_get_string(entries, position), entry))
    position++;
  if (position == count)
    gtk_string_list_append(entries, entry);
  gtk_drop_down_set_selected(drop_down, position);
}

static void list_tags(BasinSweepForm *self) {
  const BasinPatternSet *patterns = basin_panel_get_document(self)->patterns;
  basin_drop_down_offer_tags(self->by, patterns, _("Nothing"),
                             basin_drop_down_get_choice(self->by));
  basin_drop_down_offer_subsets(self->retrain, patterns, _("All patterns"),
                                basin_drop_down_get_choice(self->retrain));
}

static void list_tasks(BasinSweepForm *self) {
  BasinSession *session = basin_panel_get_session(self);
  basin_drop_down_show_tasks(self->task, session);
  g_autofree char *rule = basin_task_dup_description(basin_session_get_task(session));
  gtk_label_set_text(self->rule, rule);
}

static void show_row(gpointer control, gboolean shown) {
  gtk_widget_set_visible(gtk_widget_get_parent(control), shown);
}

static void on_training_edited(BasinKeyField *field, BasinSweepForm *self) {
  if (basin_panel_is_refreshing(self))
    return;
  g_autoptr(BasinModel) model = basin_model_copy(basin_panel_get_document(self)->model);
  if (basin_key_field_apply(field, model))
    basin_session_edit_model(basin_panel_get_session(self), model, _("Epochs"), NULL);
}

/* The Training pane, where this is usually set, is out of sight on this page. */
static void show_training(BasinSweepForm *self) {
  const BasinModel *model = basin_panel_get_document(self)->model;
  if (model->kind != self->kind) {
    self->kind = model->kind;
    adw_bin_set_child(self->training_slot, NULL);
    g_autoptr(GPtrArray) keys = basin_group_dup_keys(BASIN_GROUP_TRAINING, model->kind);
    for (guint i = 0; i < keys->len; i++) {
      const BasinKey *key = keys->pdata[i];
      if (!g_str_equal(key->name, "epochs"))
        continue;
      BasinKeyField *field = basin_key_field_new(key);
      g_signal_connect(field, "edited", G_CALLBACK(on_training_edited), self);
      adw_bin_set_child(self->training_slot, GTK_WIDGET(field));
    }
  }
  if (adw_bin_get_child(self->training_slot))
    basin_key_field_show(BASIN_KEY_FIELD(adw_bin_get_child(self->training_slot)), model);
}

static void arrange(BasinSweepForm *self) {
  if (!basin_panel_get_session(self))
    return;
  BasinCourse course = gtk_drop_down_get_selected(self->course);
  Source source = gtk_drop_down_get_selected(self->source);
  show_row(self->networks, source == SOURCE_TRAINED);
  show_training(self);
  show_row(self->training_slot, source == SOURCE_TRAINED && adw_bin_get_child(self->training_slot));
  show_row(self->folder_button, source == SOURCE_FOLDER);
  show_row(self->epochs, course != BASIN_COURSE_LESION);
  show_row(self->retrain, course != BASIN_COURSE_LESION);
  gtk_label_set_text(self->epochs_label,
                     course == BASIN_COURSE_RECOVERY ? _("Epochs in all") : _("Epochs per level"));
  GtkWidget *first = gtk_widget_get_first_child(GTK_WIDGET(self->damages));
  for (GtkWidget *row = first; row; row = gtk_widget_get_next_sibling(row))
    basin_damage_row_fit(BASIN_DAMAGE_ROW(row), basin_panel_get_document(self)->model,
                         course == BASIN_COURSE_RECOVERY,
                         gtk_widget_get_next_sibling(first) != NULL);
}

static void on_damage_removed(BasinSweepForm *self, GtkWidget *row) {
  gtk_box_remove(self->damages, row);
  arrange(self);
}

static void add_damage(BasinSweepForm *self) {
  GtkWidget *row = g_object_new(BASIN_TYPE_DAMAGE_ROW, NULL);
  g_signal_connect_swapped(row, "removed", G_CALLBACK(on_damage_removed), self);
  gtk_box_append(self->damages, row);
  arrange(self);
}

static void on_task_chosen(BasinSweepForm *self) {
  if (!basin_panel_is_refreshing(self))
    basin_drop_down_apply_task(self->task, basin_panel_get_session(self));
}

static void on_folder_chosen(gpointer owner, GFile *folder) {
  BasinSweepForm *self = owner;
  g_set_object(&self->folder, folder);
  g_autofree char *name = basin_file_dup_title(folder);
  gtk_label_set_text(GTK_LABEL(gtk_button_get_child(self->folder_button)), name);
}

static void on_folder_chosen_to_run(gpointer owner, GFile *folder) {
  on_folder_chosen(owner, folder);
  basin_sweep_form_start(owner);
}

static void choose_folder(BasinSweepForm *self) {
  basin_choose_folder(self, _("Choose a Folder of Weight Files"), on_folder_chosen);
}

static guint get_count(GtkSpinButton *button) {
  gtk_spin_button_update(button);
  return (guint)gtk_spin_button_get_value(button);
}

static void fill_damage(BasinSweepForm *self, BasinPlan *plan) {
  guint count = get_count(self->levels);
  /* Whole epochs between the levels, so the total may be rounded up. */
  guint step = MAX((get_count(self->epochs) + count - 2) / (count - 1), 1);
  g_autoptr(GStrvBuilder) damages = g_strv_builder_new();
  g_autoptr(GStrvBuilder) ranges = g_strv_builder_new();
  for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->damages)); row;
       row = gtk_widget_get_next_sibling(row)) {
    BasinLevels levels = plan->course == BASIN_COURSE_RECOVERY
                             ? (BasinLevels){0, step * (count - 1.0), count}
                             : basin_damage_row_get_levels(BASIN_DAMAGE_ROW(row), count);
    if (levels.from == levels.to)
      levels.count = 1;
    g_autofree char *damage = basin_damage_row_dup_damage(BASIN_DAMAGE_ROW(row));
    g_autofree char *range = basin_levels_dup_text(&levels);
    g_strv_builder_add(damages, damage);
    g_strv_builder_add(ranges, range);
  }
  plan->damage = g_strv_builder_end(damages);
  plan->levels = g_strv_builder_end(ranges);
}

/* Sets `trouble` to a sentence if the source has none to give. */
static GPtrArray *dup_networks(BasinSweepForm *self, Source source, const char **trouble) {
  const BasinDocument *document = basin_panel_get_document(self);
  GPtrArray *networks = g_ptr_array_new_with_free_func((GDestroyNotify)basin_weights_unref);
  if (source == SOURCE_IN_USE)
    g_ptr_array_add(networks, basin_weights_ref(basin_document_get_weight_set(document)->weights));
  for (guint i = 0; source == SOURCE_ALL_SETS && i < document->weight_sets->len; i++) {
    const BasinWeightSet *set = document->weight_sets->pdata[i];
    if (set->trained && !set->origin)
      g_ptr_array_add(networks, basin_weights_ref(set->weights));
  }
  if (source != SOURCE_SHOWN)
    return networks;
  const BasinSummary *summary = basin_experiment_get_summary(self->experiment);
  const BasinSweep *sweep = summary ? summary->sweep : NULL;
  while (sweep && networks->len < sweep->n_networks &&
         basin_sweep_get_network(sweep, networks->len))
    g_ptr_array_add(networks, basin_weights_ref(basin_sweep_get_network(sweep, networks->len)));
  if (!sweep || networks->len < sweep->n_networks)
    *trouble = _("No finished sweep is shown. Choose other networks.");
  else if (!basin_models_settle_alike(sweep->scorer->model, document->model))
    *trouble = _("The model has changed since the sweep shown ran. Choose other networks.");
  return networks;
}

void basin_sweep_form_start(BasinSweepForm *self) {
  const BasinTask *task = basin_session_get_task(basin_panel_get_session(self));
  Source source = gtk_drop_down_get_selected(self->source);
  if (source == SOURCE_FOLDER && !self->folder) {
    basin_choose_folder(self, _("Choose a Folder of Weight Files"), on_folder_chosen_to_run);
    return;
  }
  g_auto(BasinPlan) plan = {
      .task = task ? g_strdup(task->name) : NULL,
      .repeats = get_count(self->repeats),
      .networks = source == SOURCE_TRAINED ? get_count(self->networks) : 0,
      .seed = get_count(self->seed),
      .by = g_strdup(basin_drop_down_get_choice(self->by)),
      .course = gtk_drop_down_get_selected(self->course),
  };
  plan.epochs = plan.course == BASIN_COURSE_PROGRESSION ? get_count(self->epochs) : 0;
  const char *subset = basin_drop_down_get_choice(self->retrain);
  if (subset && plan.course != BASIN_COURSE_LESION)
    plan.retrain = g_strsplit(subset, SUBSET_SEPARATOR, -1);
  if (gtk_check_button_get_active(self->standing))
    plan.lesions = g_strdupv(self->lesions);
  fill_damage(self, &plan);

  const char *trouble = NULL;
  g_autoptr(GPtrArray) networks = dup_networks(self, source, &trouble);
  if (trouble) {
    basin_alert(self, _("The Sweep Cannot Be Set Up"), trouble);
    return;
  }
  self->starting = TRUE;
  basin_experiment_start(self->experiment, &plan, networks,
                         source == SOURCE_FOLDER ? self->folder : NULL);
}

/* A line each, in words. */
static char *describe_lesions(const BasinModel *model, GStrv texts) {
  GString *lines = g_string_new(NULL);
  for (; texts && *texts; texts++) {
    g_autoptr(BasinLesion) lesion = basin_lesion_parse(model, *texts, 0, TRUE, NULL);
    g_autofree char *words = lesion ? basin_lesion_dup_description(lesion) : g_strdup(*texts);
    g_string_append_printf(lines, "\n%s", words);
  }
  return g_string_free(lines, FALSE);
}

static void show_standing(BasinSweepForm *self, GStrv lesions, gboolean ticked) {
  g_strfreev(self->lesions);
  self->lesions = g_strdupv(lesions);
  g_autofree char *list = describe_lesions(basin_panel_get_document(self)->model, lesions);
  g_autofree char *label = g_strconcat(_("Also at every level:"), list, NULL);
  gtk_label_set_text(GTK_LABEL(gtk_check_button_get_child(self->standing)), label);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->standing), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 label, -1);
  gtk_check_button_set_active(self->standing, ticked);
  gtk_widget_set_visible(GTK_WIDGET(self->standing), lesions != NULL);
}

/* A sweep leaves out the window's own lesions, unless it is told otherwise. */
static void offer_standing(BasinSweepForm *self) {
  const GPtrArray *lesions = basin_panel_get_document(self)->damage->lesions;
  g_autoptr(GPtrArray) texts = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  for (guint i = 0; i < lesions->len; i++)
    if (basin_lesion_is_active(lesions->pdata[i]))
      g_ptr_array_add(texts, basin_lesion_dup_text(lesions->pdata[i]));
  show_standing(self, texts->len ? (GStrv)texts->pdata : NULL, FALSE);
}

static void refill(BasinSweepForm *self, const BasinSweep *sweep) {
  const BasinPlan *plan = &sweep->plan;
  const BasinDocument *document = basin_panel_get_document(self);
  basin_session_choose_task(basin_panel_get_session(self), plan->task);
  select_entry(self->by, plan->by);
  g_autofree char *subset = plan->retrain ? g_strjoinv(SUBSET_SEPARATOR, plan->retrain) : NULL;
  select_entry(self->retrain, subset);
  gboolean in_use = !plan->networks && sweep->n_networks == 1 &&
                    basin_sweep_get_network(sweep, 0) &&
                    basin_weights_equal(basin_sweep_get_network(sweep, 0),
                                        basin_document_get_weight_set(document)->weights);
  gtk_drop_down_set_selected(self->source, plan->networks ? SOURCE_TRAINED
                                           : in_use       ? SOURCE_IN_USE
                                                          : SOURCE_SHOWN);
  if (plan->networks)
    gtk_spin_button_set_value(self->networks, plan->networks);
  gtk_drop_down_set_selected(self->course, plan->course);
  if (plan->course != BASIN_COURSE_LESION)
    gtk_spin_button_set_value(self->epochs, plan->course == BASIN_COURSE_RECOVERY
                                                ? sweep->levels[sweep->n_levels - 1]
                                                : plan->epochs);
  gtk_spin_button_set_value(self->levels, sweep->n_levels);
  gtk_spin_button_set_value(self->repeats, plan->repeats);
  gtk_spin_button_set_value(self->seed, plan->seed);
  if (plan->lesions)
    show_standing(self, plan->lesions, TRUE);
  else
    offer_standing(self);
  basin_box_empty(self->damages);
  for (guint damage = 0; damage < sweep->n_damages; damage++) {
    add_damage(self);
    basin_damage_row_fill(BASIN_DAMAGE_ROW(gtk_widget_get_last_child(GTK_WIDGET(self->damages))),
                          sweep, damage);
  }
}

static void follow_experiment(BasinSweepForm *self) {
  const BasinSummary *summary = basin_experiment_get_summary(self->experiment);
  if (summary && summary->sweep != self->known) {
    g_clear_pointer(&self->known, basin_sweep_unref);
    self->known = basin_sweep_ref(summary->sweep);
    if (!self->starting && basin_models_settle_alike(self->known->scorer->model,
                                                     basin_panel_get_document(self)->model))
      refill(self, self->known);
  }
  self->starting &= basin_experiment_get_progress(self->experiment) != NULL;
}

static void on_experiment_changed(BasinSweepForm *self) {
  basin_panel_refresh(self, BASIN_CHANGE_ACTIVITY);
}

BasinSweepForm *basin_sweep_form_new(BasinSession *session) {
  BasinSweepForm *self = BASIN_SWEEP_FORM(basin_panel_new(BASIN_TYPE_SWEEP_FORM, session));
  self->experiment = basin_session_get_experiment(session);
  g_signal_connect_object(self->experiment, "changed", G_CALLBACK(on_experiment_changed), self,
                          G_CONNECT_SWAPPED);
  return self;
}

/* What was chosen for other work would be wrong for this. */
static void start_afresh(BasinSweepForm *self) {
  BasinSession *session = basin_panel_get_session(self);
  const BasinDocument *document = basin_panel_get_document(self);
  /* Whoever comes here is more likely to want the model's own first task than none. */
  if (!basin_session_get_task(session) && document->model->tasks->len > 0)
    basin_session_set_task(session, 0);
  gtk_drop_down_set_selected(self->source, basin_document_get_weight_set(document)->trained
                                               ? SOURCE_IN_USE
                                               : SOURCE_TRAINED);
  offer_standing(self);
  self->starting = FALSE;
}

static void basin_sweep_form_refresh(BasinPanel *panel, BasinChange changes) {
  BasinSweepForm *self = BASIN_SWEEP_FORM(panel);
  if (changes & BASIN_CHANGE_OPENED)
    start_afresh(self);
  if (changes & (BASIN_CHANGE_MODEL | BASIN_CHANGE_TASK))
    list_tasks(self);
  if (changes & BASIN_CHANGE_PATTERNS)
    list_tags(self);
  if (changes & BASIN_CHANGE_MODEL)
    arrange(self);
  if (changes & BASIN_CHANGE_DAMAGE && !gtk_check_button_get_active(self->standing))
    offer_standing(self);
  follow_experiment(self);
}

static void basin_sweep_form_finalize(GObject *object) {
  BasinSweepForm *self = BASIN_SWEEP_FORM(object);
  g_clear_object(&self->folder);

  g_clear_pointer(&self->known, basin_sweep_unref);
  g_strfreev(self->lesions);
  G_OBJECT_CLASS(basin_sweep_form_parent_class)->finalize(object);
}

static void basin_sweep_form_class_init(BasinSweepFormClass *class) {
  G_OBJECT_CLASS(class)->finalize = basin_sweep_form_finalize;
  BASIN_PANEL_CLASS(class)->refresh = basin_sweep_form_refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("experiments/sweep-form.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, task);
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, source);
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, by);
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, course);
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, retrain);
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, networks);
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, levels);
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, repeats);
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, epochs);
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, seed);
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, rule);
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, epochs_label);
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, damages);
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, training_slot);
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, folder_button);
  gtk_widget_class_bind_template_child(widget_class, BasinSweepForm, standing);
  gtk_widget_class_bind_template_callback(widget_class, arrange);
  gtk_widget_class_bind_template_callback(widget_class, add_damage);
  gtk_widget_class_bind_template_callback(widget_class, choose_folder);
  gtk_widget_class_bind_template_callback(widget_class, on_task_chosen);
}

static void basin_sweep_form_init(BasinSweepForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  GtkDropDown *lists[] = {self->task, self->source, self->by, self->course, self->retrain};
  for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
    basin_drop_down_ellipsize(lists[i]);
  add_damage(self);
}
