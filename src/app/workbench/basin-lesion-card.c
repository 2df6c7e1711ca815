#include "app/workbench/basin-lesion-card.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/session/basin-worker.h"
#include "app/widgets/basin-controls.h"
#include "app/widgets/basin-key-field.h"
#include "app/workbench/basin-lesion-places.h"

enum {
  SLIDER_STEPS = 100,
  SLIDER_DIGITS = 3
};

struct _BasinLesionCard {
  BasinPanel parent;
  GtkSwitch *enabled;
  GtkDropDown *kind;
  GtkMenuButton *places;
  GtkLabel *places_label;
  GtkBox *place_list;
  GtkLabel *amount_label;
  GtkRange *slider;
  AdwBin *amount_slot;
  GtkLabel *hits;
  GtkLabel *seed;

  guint position;
  const BasinLesionInfo *info; /* that the slider and the field are set up for */
  BasinWorker *counter;
};

G_DEFINE_FINAL_TYPE(BasinLesionCard, basin_lesion_card, BASIN_TYPE_PANEL)

BasinLesionCard *basin_lesion_card_new(BasinSession *session, guint position) {
  BasinLesionCard *self = BASIN_LESION_CARD(basin_panel_new(BASIN_TYPE_LESION_CARD, session));
  self->position = position;
  return self;
}

void basin_lesion_card_focus_amount(BasinLesionCard *self) {
  gtk_widget_grab_focus(GTK_WIDGET(self->slider));
}

/* NULL while the card is on its way out. */
static const BasinLesion *get_lesion(BasinLesionCard *self) {
  const GPtrArray *lesions = basin_panel_get_document(self)->damage->lesions;
  return self->position < lesions->len ? lesions->pdata[self->position] : NULL;
}

/* A copy to change, or NULL if it is not the user who is changing things. */
static BasinLesion *begin_edit(BasinLesionCard *self) {
  return basin_panel_is_refreshing(self) || !get_lesion(self) ? NULL
                                                              : basin_lesion_copy(get_lesion(self));
}

static void take_in_hand(BasinLesionCard *self) {
  if (!basin_panel_is_refreshing(self) && get_lesion(self))
    basin_session_select_lesion(basin_panel_get_session(self), self->position);
}

static void end_edit(BasinLesionCard *self, const BasinLesion *lesion, const char *title) {
  basin_session_put_lesion(basin_panel_get_session(self), self->position, lesion, title, NULL);
}

static void on_switched(BasinLesionCard *self) {
  g_autoptr(BasinLesion) lesion = begin_edit(self);
  if (!lesion)
    return;
  lesion->enabled = gtk_switch_get_active(self->enabled);
  end_edit(self, lesion, lesion->enabled ? _("Switch Lesion On") : _("Switch Lesion Off"));
}

static void on_kind_chosen(BasinLesionCard *self) {
  g_autoptr(BasinLesion) lesion = begin_edit(self);
  if (!lesion)
    return;
  const BasinLesionInfo *old = basin_lesion_kind_get_info(lesion->kind);
  lesion->kind = gtk_drop_down_get_selected(self->kind);
  const BasinLesionInfo *info = basin_lesion_kind_get_info(lesion->kind);
  /* Amounts of different kinds do not compare, and only ablation takes single units. */
  lesion->amount = info->harmless;
  for (guint i = lesion->places->len; i-- > 0;)
    if (old->on_pools != info->on_pools || g_array_index(lesion->places, BasinPlace, i).unit > 0)
      g_array_remove_index(lesion->places, i);
  end_edit(self, lesion, _("Change Kind of Lesion"));
}

static void on_slid(BasinLesionCard *self) {
  g_autoptr(BasinLesion) lesion = begin_edit(self);
  if (!lesion)
    return;
  double precision = pow(10, SLIDER_DIGITS);
  lesion->amount = round(gtk_range_get_value(self->slider) * precision) / precision;
  lesion->enabled = TRUE;
  g_autofree char *key = g_strdup_printf("lesion %u", self->position);
  basin_session_put_lesion(basin_panel_get_session(self), self->position, lesion,
                           _("Change Amount of Damage"), key);
}

static void on_released(gpointer self) {
  basin_session_seal(basin_panel_get_session(self));
}

static void on_amount_typed(BasinKeyField *field, BasinLesionCard *self) {
  g_autoptr(BasinLesion) lesion = begin_edit(self);
  if (lesion && basin_key_field_apply(field, lesion))
    end_edit(self, lesion, _("Change Amount of Damage"));
}

static void on_redraw(BasinLesionCard *self) {
  g_autoptr(BasinLesion) lesion = begin_edit(self);
  if (!lesion)
    return;
  lesion->seed++;
  end_edit(self, lesion, _("Redraw Lesion"));
}

static void on_remove(BasinLesionCard *self) {
  end_edit(self, NULL, _("Remove Lesion"));
}

/* The first check box stands for no places at all. */
static void on_place_toggled(GtkWidget *check, BasinLesionCard *self) {
  g_autoptr(BasinLesion) lesion = begin_edit(self);
  if (!lesion)
    return;
  guint index = 0;
  while ((check = gtk_widget_get_prev_sibling(check)))
    index++;
  g_autoptr(GArray) places =
      basin_lesion_list_places(lesion, basin_panel_get_document(self)->model);
  if (index == 0)
    g_array_set_size(lesion->places, 0);
  else if (index <= places->len)
    basin_lesion_toggle_place(lesion, &g_array_index(places, BasinPlace, index - 1));
  end_edit(self, lesion, _("Move Lesion"));
}

static void show_place_checks(BasinLesionCard *self, const BasinLesion *lesion) {
  const BasinModel *model = basin_panel_get_document(self)->model;
  g_autoptr(GArray) places = basin_lesion_list_places(lesion, model);
  GtkWidget *check = gtk_widget_get_first_child(GTK_WIDGET(self->place_list));
  for (guint i = 0; i <= places->len; i++, check = gtk_widget_get_next_sibling(check)) {
    if (!check) {
      check = gtk_check_button_new();
      g_signal_connect(check, "toggled", G_CALLBACK(on_place_toggled), self);
      gtk_box_append(self->place_list, check);
    }
    const BasinPlace *place = i > 0 ? &g_array_index(places, BasinPlace, i - 1) : NULL;
    g_autofree char *title = place ? basin_place_dup_title(place, model)
                                   : g_strdup(basin_lesion_get_default_places_title(lesion));
    g_object_set(check, "label", title, "active",
                 place ? basin_lesion_has_place(lesion, place) : lesion->places->len == 0, NULL);
  }
  basin_box_remove_from(self->place_list, check);
}

static void on_places_opened(BasinLesionCard *self) {
  basin_panel_refresh(self, BASIN_CHANGE_DAMAGE);
  gtk_widget_child_focus(GTK_WIDGET(self->place_list), GTK_DIR_TAB_FORWARD);
}

static void show_places(BasinLesionCard *self) {
  const BasinLesion *lesion = get_lesion(self);
  g_autofree char *title =
      basin_lesion_dup_places_title(lesion, basin_panel_get_document(self)->model);
  gtk_label_set_text(self->places_label, title);
  if (gtk_widget_get_visible(GTK_WIDGET(gtk_menu_button_get_popover(self->places))))
    show_place_checks(self, lesion);
}

static void set_up_amount(BasinLesionCard *self, const BasinLesionInfo *info) {
  self->info = info;
  double span = fabs(info->usual_limit - info->harmless);
  gtk_range_set_range(self->slider, MIN(info->harmless, info->usual_limit),
                      MAX(info->harmless, info->usual_limit));
  gtk_range_set_increments(self->slider, span / SLIDER_STEPS, span / 10);
  gtk_range_set_inverted(self->slider, info->usual_limit < info->harmless);
  gtk_label_set_text(self->amount_label, _(info->amount));
  basin_widget_set_accessible_label(self->slider, _(info->amount));

  BasinKey key = {"amount", info->amount, BASIN_KEY_NUMBER, offsetof(BasinLesion, amount),
                  0,        info->limit};
  BasinKeyField *field = basin_key_field_new(&key);
  g_signal_connect(field, "edited", G_CALLBACK(on_amount_typed), self);
  adw_bin_set_child(self->amount_slot, GTK_WIDGET(field));
}

typedef struct {
  BasinDocument *document;
  guint position;
} CountRequest;

static void free_count_request(gpointer data) {
  CountRequest *request = data;
  basin_document_unref(request->document);
  g_free(request);
}

static gpointer count_hits(gpointer data, BasinWork *work, GError **error) {
  const CountRequest *request = data;
  BasinNetwork network = basin_document_get_network(request->document);
  BasinHits hits =
      basin_damage_count_hits(network.damage, request->position, network.model, network.weights);
  return g_memdup2(&hits, sizeof hits);
}

static void show_hits(gpointer owner, gconstpointer data, gpointer result, const GError *error) {
  BasinLesionCard *self = owner;
  g_autofree BasinHits *hits = result;
  gulong hit = hits->hit, covered = hits->covered;
  g_autofree char *text =
      self->info->on_pools
          ? g_strdup_printf(ngettext("Hits %lu of %lu unit", "Hits %lu of %lu units", covered), hit,
                            covered)
          : g_strdup_printf(ngettext("Hits %lu of %lu link", "Hits %lu of %lu links", covered), hit,
                            covered);
  gtk_label_set_text(self->hits, text);
}

static void show_lesion(BasinLesionCard *self, const BasinLesion *lesion) {
  const BasinLesionInfo *info = basin_lesion_kind_get_info(lesion->kind);
  if (info != self->info)
    set_up_amount(self, info);
  gtk_switch_set_active(self->enabled, lesion->enabled);
  gtk_drop_down_set_selected(self->kind, lesion->kind);
  gtk_range_set_value(self->slider, lesion->amount);
  basin_key_field_show(BASIN_KEY_FIELD(adw_bin_get_child(self->amount_slot)), lesion);
  g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, lesion->seed);
  g_autofree char *seed = g_strdup_printf(_("Seed %s"), number);
  gtk_label_set_text(self->seed, seed);
  show_places(self);

  CountRequest *request = g_new(CountRequest, 1);
  *request = (CountRequest){basin_document_ref(basin_panel_get_document(self)), self->position};
  basin_worker_submit(self->counter, request);
}

static void basin_lesion_card_refresh(BasinPanel *panel, BasinChange changes) {
  BasinLesionCard *self = BASIN_LESION_CARD(panel);
  if (changes & BASIN_CHANGE_NETWORK && get_lesion(self))
    show_lesion(self, get_lesion(self));
  if (changes & BASIN_CHANGE_SELECTION) {
    int in_hand = basin_session_get_viewpoint(basin_panel_get_session(self))->lesion;
    basin_widget_set_class(self, "in-hand", in_hand == (int)self->position);
  }
}

static void basin_lesion_card_dispose(GObject *object) {
  g_clear_pointer(&BASIN_LESION_CARD(object)->counter, basin_worker_free);
  G_OBJECT_CLASS(basin_lesion_card_parent_class)->dispose(object);
}

static void basin_lesion_card_class_init(BasinLesionCardClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_lesion_card_dispose;
  BASIN_PANEL_CLASS(class)->refresh = basin_lesion_card_refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("workbench/lesion-card.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinLesionCard, enabled);
  gtk_widget_class_bind_template_child(widget_class, BasinLesionCard, kind);
  gtk_widget_class_bind_template_child(widget_class, BasinLesionCard, places);
  gtk_widget_class_bind_template_child(widget_class, BasinLesionCard, places_label);
  gtk_widget_class_bind_template_child(widget_class, BasinLesionCard, place_list);
  gtk_widget_class_bind_template_child(widget_class, BasinLesionCard, amount_label);
  gtk_widget_class_bind_template_child(widget_class, BasinLesionCard, slider);
  gtk_widget_class_bind_template_child(widget_class, BasinLesionCard, amount_slot);
  gtk_widget_class_bind_template_child(widget_class, BasinLesionCard, hits);
  gtk_widget_class_bind_template_child(widget_class, BasinLesionCard, seed);
  gtk_widget_class_bind_template_callback(widget_class, take_in_hand);
  gtk_widget_class_bind_template_callback(widget_class, on_switched);
  gtk_widget_class_bind_template_callback(widget_class, on_kind_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_slid);
  gtk_widget_class_bind_template_callback(widget_class, on_redraw);
  gtk_widget_class_bind_template_callback(widget_class, on_remove);
  gtk_widget_class_bind_template_callback(widget_class, on_places_opened);
}

static void basin_lesion_card_init(BasinLesionCard *self) {
  static const BasinWorkerClass counter = {count_hits, show_hits, free_count_request, g_free};
  self->counter = basin_worker_new(&counter, self);
  gtk_widget_init_template(GTK_WIDGET(self));
  const char *kinds[BASIN_N_LESION_KINDS + 1] = {NULL};
  for (guint kind = 0; kind < BASIN_N_LESION_KINDS; kind++)
    kinds[kind] = _(basin_lesion_kind_get_info(kind)->title);
  basin_drop_down_show(self->kind, kinds, 0);
  basin_drop_down_ellipsize(self->kind);
  basin_widget_connect_release(self->slider, on_released, self);
}
