#include "app/experiments/basin-damage-row.h"

#include <glib/gi18n.h>

#include "app/widgets/basin-controls.h"
#include "app/widgets/basin-panel.h"
#include "network/basin-lesion.h"

/* It follows the kinds of lesion in the list. */
#define CUE_NOISE BASIN_N_LESION_KINDS

struct _BasinDamageRow {
  AdwBin parent;
  GtkDropDown *kind, *place;
  GtkSpinButton *from, *to;
  GtkWidget *from_label, *remove;
  GtkLabel *to_label;
  BasinModel *model;
  GStrv places; /* [entry] "" or "@PLACE" */
  gboolean one_amount;
};

G_DEFINE_FINAL_TYPE(BasinDamageRow, basin_damage_row, ADW_TYPE_BIN)

static guint removed_signal;

static const BasinLesionInfo *get_info(BasinDamageRow *self) {
  static const BasinLesionInfo cue_noise = {BASIN_CUE_NOISE, NULL,
                                            N_("Standard deviation of noise in the cue"),
                                            .usual_limit = 1, .limit = 1000};
  guint kind = gtk_drop_down_get_selected(self->kind);
  return kind >= CUE_NOISE ? &cue_noise : basin_lesion_kind_get_info(kind);
}

/* A recipe may name places that the list lacks, such as several at once. With NULL, it keeps the
 * place chosen if the model still has it. */
static void list_places(BasinDamageRow *self, const char *wanted) {
  const BasinModel *model = self->model;
  gboolean on_pools = get_info(self)->on_pools;
  g_autoptr(GPtrArray) titles = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  GPtrArray *places = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  g_ptr_array_add(titles,
                  g_strdup(on_pools ? _("In every hidden pool") : _("In every projection")));
  g_ptr_array_add(places, g_strdup(""));
  for (guint i = 0; !on_pools && i < model->n_projections; i++) {
    g_ptr_array_add(titles, basin_model_dup_projection_name(model, i));
    g_ptr_array_add(places, g_strdup_printf("@%s:%s", model->pools[model->projections[i].from].name,
                                            model->pools[model->projections[i].to].name));
  }
  for (guint i = 0; i < model->n_pools; i++) {
    g_ptr_array_add(
        titles, g_strdup_printf(on_pools ? _("In %s") : _("To and from %s"), model->pools[i].name));
    g_ptr_array_add(places, g_strconcat("@", model->pools[i].name, NULL));
  }
  guint selected = 0;
  if (wanted && !g_ptr_array_find_with_equal_func(places, wanted, g_str_equal, &selected)) {
    selected = places->len;
    g_ptr_array_add(titles, g_strdup(wanted + strlen("@")));
    g_ptr_array_add(places, g_strdup(wanted));
  }
  if (!wanted && self->places &&
      !g_ptr_array_find_with_equal_func(
          places, self->places[gtk_drop_down_get_selected(self->place)], g_str_equal, &selected))
    selected = 0;
  g_strfreev(self->places);
  self->places = (GStrv)g_ptr_array_free(places, FALSE);
  basin_drop_down_show(self->place, (const char *const *)titles->pdata, selected);
  gtk_widget_set_visible(GTK_WIDGET(self->place),
                         gtk_drop_down_get_selected(self->kind) != CUE_NOISE);
}

static void on_kind_chosen(BasinDamageRow *self) {
  const BasinLesionInfo *info = get_info(self);
  GtkSpinButton *ends[] = {self->from, self->to};
  for (guint i = 0; i < G_N_ELEMENTS(ends); i++) {
    gtk_spin_button_set_range(ends[i], 0, info->limit);
    gtk_widget_set_tooltip_text(GTK_WIDGET(ends[i]), _(info->amount));
  }
  gtk_spin_button_set_value(self->from, info->harmless);
  gtk_spin_button_set_value(self->to, (info->harmless + info->usual_limit) / 2);
  if (self->model)
    list_places(self, NULL);
}

static void on_remove(BasinDamageRow *self) {
  g_signal_emit(self, removed_signal, 0);
}

void basin_damage_row_fit(BasinDamageRow *self, const BasinModel *model, gboolean one_amount,
                          gboolean removable) {
  g_autoptr(BasinModel) earlier = self->model;
  self->model = basin_model_ref(model);
  if (model != earlier)
    list_places(self, NULL);
  self->one_amount = one_amount;
  gtk_widget_set_visible(self->from_label, !one_amount);
  gtk_widget_set_visible(GTK_WIDGET(self->from), !one_amount);
  gtk_label_set_text(self->to_label, one_amount ? _("Amount") : _("to"));
  gtk_widget_set_visible(self->remove, removable);
}

void basin_damage_row_fill(BasinDamageRow *self, const BasinSweep *sweep, guint damage) {
  const BasinLesion *lesion = sweep->swept->pdata[damage];
  const double *levels = basin_sweep_get_levels(sweep, damage);
  gtk_drop_down_set_selected(self->kind, lesion ? lesion->kind : CUE_NOISE);
  const char *place = strchr(sweep->plan.damage[damage], '@');
  list_places(self, place ? place : "");
  gboolean recovers = lesion && sweep->plan.course == BASIN_COURSE_RECOVERY;
  if (!recovers)
    gtk_spin_button_set_value(self->from, levels[0]);
  gtk_spin_button_set_value(self->to, recovers ? lesion->amount : levels[sweep->n_levels - 1]);
}

/* Without the trailing zeros of the digits that an amount may have. */
static gboolean show_amount(GtkSpinButton *button) {
  g_autofree char *text = g_strdup_printf("%.10g", gtk_spin_button_get_value(button));
  if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(button))))
    gtk_editable_set_text(GTK_EDITABLE(button), text);
  return TRUE;
}

char *basin_damage_row_dup_damage(BasinDamageRow *self) {
  if (gtk_drop_down_get_selected(self->kind) == CUE_NOISE)
    return g_strdup(BASIN_CUE_NOISE);
  char amount[G_ASCII_DTOSTR_BUF_SIZE] = "";
  if (self->one_amount)
    g_ascii_formatd(amount, sizeof amount, "%.10g", basin_damage_row_get_levels(self, 1).to);
  return g_strconcat(get_info(self)->name, *amount ? "=" : "", amount,
                     self->places[gtk_drop_down_get_selected(self->place)], NULL);
}

BasinLevels basin_damage_row_get_levels(BasinDamageRow *self, guint count) {
  gtk_spin_button_update(self->from);
  gtk_spin_button_update(self->to);
  return (BasinLevels){gtk_spin_button_get_value(self->from), gtk_spin_button_get_value(self->to),
                       count};
}

static void basin_damage_row_finalize(GObject *object) {
  BasinDamageRow *self = BASIN_DAMAGE_ROW(object);
  g_clear_pointer(&self->model, basin_model_unref);
  g_strfreev(self->places);
  G_OBJECT_CLASS(basin_damage_row_parent_class)->finalize(object);
}

static void basin_damage_row_class_init(BasinDamageRowClass *class) {
  G_OBJECT_CLASS(class)->finalize = basin_damage_row_finalize;
  removed_signal = g_signal_new("removed", BASIN_TYPE_DAMAGE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("experiments/damage-row.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinDamageRow, kind);
  gtk_widget_class_bind_template_child(widget_class, BasinDamageRow, place);
  gtk_widget_class_bind_template_child(widget_class, BasinDamageRow, from);
  gtk_widget_class_bind_template_child(widget_class, BasinDamageRow, to);
  gtk_widget_class_bind_template_child(widget_class, BasinDamageRow, from_label);
  gtk_widget_class_bind_template_child(widget_class, BasinDamageRow, to_label);
  gtk_widget_class_bind_template_child(widget_class, BasinDamageRow, remove);
  gtk_widget_class_bind_template_callback(widget_class, on_remove);
  gtk_widget_class_bind_template_callback(widget_class, show_amount);
}

static void basin_damage_row_init(BasinDamageRow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  const char *kinds[CUE_NOISE + 2] = {[CUE_NOISE] = _("Noise in the cue")};
  for (guint kind = 0; kind < BASIN_N_LESION_KINDS; kind++)
    kinds[kind] = _(basin_lesion_kind_get_info(kind)->title);
  basin_drop_down_ellipsize(self->kind);
  basin_drop_down_ellipsize(self->place);
  basin_drop_down_show(self->kind, kinds, BASIN_LESION_SEVER);
  on_kind_chosen(self);
  g_signal_connect_object(self->kind, "notify::selected", G_CALLBACK(on_kind_chosen), self,
                          G_CONNECT_SWAPPED);
}
