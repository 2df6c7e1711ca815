#include "app/workbench/basin-lesion-pane.h"

#include <glib/gi18n.h>

#include "app/workbench/basin-lesion-card.h"
#include "app/workbench/basin-lesion-places.h"

struct _BasinLesionPane {
  BasinPanel parent;
  GtkBox *cards;
  GtkWidget *retrained;
  GtkLabel *hint;
  guint n_cards;
};

G_DEFINE_FINAL_TYPE(BasinLesionPane, basin_lesion_pane, BASIN_TYPE_PANEL)

static const GPtrArray *get_lesions(BasinSession *session) {
  return basin_session_get_document(session)->damage->lesions;
}

/* At state 0 no damage has had any effect yet. */
static void leave_state_zero(BasinSession *session) {
  if (basin_session_get_state(session) == 0 && !basin_session_get_activity(session)->playing)
    basin_session_set_state(session, basin_session_get_last_state(session));
}

static BasinLesion *new_lesion(BasinSession *session) {
  return basin_lesion_new(BASIN_LESION_SEVER, 0, basin_session_get_document(session)->seed);
}

static void add_lesion(BasinSession *session, const BasinLesion *lesion) {
  guint position = get_lesions(session)->len;
  basin_session_put_lesion(session, position, lesion, _("Add Lesion"), NULL);
  basin_session_select_lesion(session, position);
  leave_state_zero(session);
}

void basin_lesion_pane_begin(BasinLesionPane *self, gboolean add) {
  BasinSession *session = basin_panel_get_session(self);
  if (add || get_lesions(session)->len == 0) {
    g_autoptr(BasinLesion) lesion = new_lesion(session);
    add_lesion(session, lesion);
  }
  GtkWidget *card = gtk_widget_get_last_child(GTK_WIDGET(self->cards));
  if (card)
    basin_lesion_card_focus_amount(BASIN_LESION_CARD(card));
}

static gboolean basin_lesion_pane_handle_pointer(BasinPanel *panel, const BasinPointer *pointer) {
  if (pointer->gesture != BASIN_GESTURE_PRESS)
    return FALSE;
  BasinSession *session = basin_panel_get_session(panel);
  int in_hand = basin_session_get_viewpoint(session)->lesion;
  g_autoptr(BasinLesion) lesion =
      in_hand < 0 ? new_lesion(session) : basin_lesion_copy(get_lesions(session)->pdata[in_hand]);
  if (!basin_lesion_toggle_pick(lesion, basin_session_get_document(session)->model, &pointer->pick))
    return FALSE;
  if (in_hand < 0)
    add_lesion(session, lesion);
  else
    basin_session_put_lesion(session, in_hand, lesion, _("Move Lesion"), NULL);
  return TRUE;
}

static const char *get_hint(const BasinLesion *lesion) {
  if (!lesion)
    return _("Add a lesion, or click an arrow in the picture. Then drag its amount, and watch "
             "the answers change.");
  if (lesion->kind == BASIN_LESION_ABLATE)
    return _("Click units or pools’ names in the picture to choose where it strikes.");
  if (basin_lesion_kind_get_info(lesion->kind)->on_pools)
    return _("Click pools in the picture to choose where it strikes.");
  return _("Click arrows or pools’ names in the picture to choose where it strikes.");
}

static void basin_lesion_pane_refresh(BasinPanel *panel, BasinChange changes) {
  BasinLesionPane *self = BASIN_LESION_PANE(panel);
  if (!(changes & (BASIN_CHANGE_NETWORK | BASIN_CHANGE_SELECTION)))
    return;
  BasinSession *session = basin_panel_get_session(panel);
  const GPtrArray *lesions = get_lesions(session);
  for (; self->n_cards < lesions->len; self->n_cards++)
    gtk_box_append(self->cards, GTK_WIDGET(basin_lesion_card_new(session, self->n_cards)));
  for (; self->n_cards > lesions->len; self->n_cards--)
    gtk_box_remove(self->cards, gtk_widget_get_last_child(GTK_WIDGET(self->cards)));
  gtk_widget_set_visible(GTK_WIDGET(self->cards), self->n_cards > 0);

  if (basin_session_get_viewpoint(session)->lesion < 0 && gtk_widget_get_mapped(GTK_WIDGET(self)))
    basin_session_select_lesion(session, G_MAXINT);
  int in_hand = basin_session_get_viewpoint(session)->lesion;
  gtk_label_set_text(self->hint, get_hint(in_hand < 0 ? NULL : lesions->pdata[in_hand]));
  const BasinWeightSet *set = basin_document_get_weight_set(basin_session_get_document(session));
  gtk_widget_set_visible(self->retrained, set->origin != NULL);
}

/* A lesion is in hand, and outlined in the picture, only while this pane is in sight. */
static void on_mapped_changed(BasinLesionPane *self) {
  basin_session_select_lesion(basin_panel_get_session(self),
                              gtk_widget_get_mapped(GTK_WIDGET(self)) ? G_MAXINT : -1);
}

static void basin_lesion_pane_class_init(BasinLesionPaneClass *class) {
  BASIN_PANEL_CLASS(class)->refresh = basin_lesion_pane_refresh;
  BASIN_PANEL_CLASS(class)->handle_pointer = basin_lesion_pane_handle_pointer;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("workbench/lesion-pane.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinLesionPane, cards);
  gtk_widget_class_bind_template_child(widget_class, BasinLesionPane, retrained);
  gtk_widget_class_bind_template_child(widget_class, BasinLesionPane, hint);
  gtk_widget_class_bind_template_callback(widget_class, on_mapped_changed);
}

static void basin_lesion_pane_init(BasinLesionPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
