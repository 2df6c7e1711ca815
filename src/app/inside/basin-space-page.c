#include <glib/gi18n.h>

#include "app/inside/basin-inside.h"
#include "app/session/basin-moment.h"
#include "app/widgets/basin-choices.h"
#include "app/widgets/basin-controls.h"
#include "app/widgets/basin-figure-view.h"
#include "figures/dynamics/basin-space-figures.h"

struct _BasinSpacePage {
  BasinPanel parent;
  BasinFigureView *view;
  GtkToggleButton *paths, *similarity;
  GtkDropDown *pool, *tag, *subset;
  GtkRange *checkpoint;
  GtkLabel *epoch;
  GtkSpinner *spinner;
  BasinWorker *worker;
  BasinSpace *space;
  char *variant;
  gboolean damaged;
};

G_DEFINE_FINAL_TYPE(BasinSpacePage, basin_space_page, BASIN_TYPE_PANEL)

/* NULL stands for the present weights. */
static const BasinCheckpoint *get_checkpoint(const BasinDocument *document, guint index) {
  const GArray *checkpoints = basin_document_get_weight_set(document)->checkpoints;
  return index < checkpoints->len ? &g_array_index(checkpoints, BasinCheckpoint, index) : NULL;
}

static gpointer make_space(gpointer request, BasinWork *work, GError **error) {
  const BasinMoment *moment = request;
  guint index, pool;
  const char *where;
  g_variant_get(moment->settings, "(uum&s)", &index, &pool, &where);
  g_autoptr(BasinSpace) intact = basin_moment_dup_space(moment, where, pool, work, error);
  const BasinCheckpoint *checkpoint = get_checkpoint(moment->document, index);
  if (!intact || (!checkpoint && !basin_document_is_damaged(moment->document)))
    return g_steal_pointer(&intact);
  BasinNetwork network = basin_document_get_network(moment->document);
  if (checkpoint)
    network.weights = checkpoint->weights;
  return basin_space_new_variant(intact, &network, 0, basin_work_get_cancellable(work), error);
}

static void show_space(BasinSpacePage *self) {
  if (!self->space)
    return;
  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(basin_panel_get_session(self));
  BasinSpaceView view = {self->space,
                         viewpoint->state,
                         basin_drop_down_get_choice(self->tag),
                         viewpoint->cue ? -1 : (int)viewpoint->pattern,
                         self->variant,
                         self->damaged};
  basin_figure_view_take_figure(self->view, gtk_toggle_button_get_active(self->paths)
                                                ? basin_trajectory_figure_new(&view)
                                            : gtk_toggle_button_get_active(self->similarity)
                                                ? basin_similarity_figure_new(&view)
                                                : basin_dendrogram_figure_new(&view));
}

static char *dup_variant(const BasinMoment *moment) {
  guint index;
  g_variant_get_child(moment->settings, 0, "u", &index);
  const BasinCheckpoint *checkpoint = get_checkpoint(moment->document, index);
  gboolean damaged = basin_document_is_damaged(moment->document);
  if (!checkpoint)
    return damaged ? g_strdup(_("Damaged")) : NULL;
  return g_strdup_printf(damaged ? _("Epoch %u, damaged") : _("Epoch %u"), checkpoint->epoch);
}

static void deliver_space(gpointer owner, gconstpointer request, gpointer result,
                          const GError *error) {
  BasinSpacePage *self = owner;
  g_clear_pointer(&self->space, basin_space_unref);
  g_free(self->variant);
  self->space = result;
  self->variant = dup_variant(request);
  self->damaged = basin_document_is_damaged(((const BasinMoment *)request)->document);
  gtk_spinner_set_spinning(self->spinner, basin_worker_is_busy(self->worker));
  if (error)
    basin_figure_view_take_figure(self->view, basin_notice_figure_new(error->message));
  show_space(self);
}

static void request_space(BasinSpacePage *self) {
  BasinSession *session = basin_panel_get_session(self);
  const BasinDocument *document = basin_session_get_document(session);
  guint index = (guint)gtk_range_get_value(self->checkpoint);
  const BasinCheckpoint *checkpoint = get_checkpoint(document, index);
  g_autofree char *epoch = checkpoint ? g_strdup_printf(_("Epoch %u"), checkpoint->epoch) : NULL;
  gtk_label_set_text(self->epoch, epoch ? epoch
                                  : get_checkpoint(document, 0)
                                      ? _("Now")
                                      : _("None yet: train to keep some"));
  gtk_spinner_start(self->spinner);
  GVariant *settings = g_variant_new("(uums)", index, gtk_drop_down_get_selected(self->pool),
                                     basin_drop_down_get_choice(self->subset));
  basin_worker_submit(self->worker, basin_moment_new(session, settings));
}

static void offer_choices(BasinSpacePage *self, const BasinDocument *document, gboolean afresh) {
  const BasinModel *model = document->model;
  const guint pool = gtk_drop_down_get_selected(self->pool);
  basin_drop_down_show_pools(
      self->pool, model, afresh || pool >= model->n_pools ? basin_space_choose_pool(model) : pool);
  basin_drop_down_offer_tags(self->tag, document->patterns, _("nothing"),
                             afresh ? basin_space_choose_tag(document->patterns)
                                    : basin_drop_down_get_choice(self->tag));
  basin_drop_down_offer_subsets(self->subset, document->patterns, _("all"),
                                afresh ? NULL : basin_drop_down_get_choice(self->subset));
}

/* The slider's last position is the present, and it stays there as checkpoints are added. */
static void offer_checkpoints(BasinSpacePage *self, const BasinDocument *document,
                              gboolean afresh) {
  guint count = basin_document_get_weight_set(document)->checkpoints->len;
  GtkAdjustment *adjustment = gtk_range_get_adjustment(self->checkpoint);
  double value = gtk_adjustment_get_value(adjustment);
  gboolean at_present = afresh || value >= gtk_adjustment_get_upper(adjustment);
  gtk_adjustment_configure(adjustment, at_present ? MAX(count, 1) : value, 0, MAX(count, 1), 1, 4,
                           0);
  gtk_widget_set_sensitive(GTK_WIDGET(self->checkpoint), count > 0);
}

static void refresh(BasinPanel *panel, BasinChange changes) {
  BasinSpacePage *self = BASIN_SPACE_PAGE(panel);
  const BasinDocument *document = basin_panel_get_document(panel);
  gboolean afresh = (changes & BASIN_CHANGE_OPENED) != 0;
  if (afresh) {
    basin_worker_cancel(self->worker);
    g_clear_pointer(&self->space, basin_space_unref);
    basin_figure_view_take_figure(self->view,
                                  basin_notice_figure_new(_("Running all the patterns…")));
  }
  if (changes & (BASIN_CHANGE_MODEL | BASIN_CHANGE_PATTERNS))
    offer_choices(self, document, afresh);
  if (changes & BASIN_CHANGE_WEIGHTS)
    offer_checkpoints(self, document, afresh);
  if (changes & (BASIN_CHANGE_NETWORK | BASIN_CHANGE_PATTERNS))
    request_space(self);
  if (changes & (BASIN_CHANGE_STATE | BASIN_CHANGE_CUE))
    show_space(self);
}

static void on_data(BasinSpacePage *self) {
  if (!basin_panel_is_refreshing(self))
    request_space(self);
}

static void on_look(BasinSpacePage *self) {
  if (!basin_panel_is_refreshing(self))
    show_space(self);
}

static gboolean on_pointed(BasinSpacePage *self, const BasinPointer *pointer) {
  if (pointer->gesture != BASIN_GESTURE_PRESS || pointer->pick.kind != BASIN_PICK_PATTERN)
    return FALSE;
  BasinSession *session = basin_panel_get_session(self);
  guint state = basin_session_get_viewpoint(session)->state;
  basin_session_set_pattern(session, pointer->pick.index);
  basin_session_set_state(session, state);
  return TRUE;
}

static void basin_space_page_dispose(GObject *object) {
  BasinSpacePage *self = BASIN_SPACE_PAGE(object);
  g_clear_pointer(&self->worker, basin_worker_free);
  g_clear_pointer(&self->space, basin_space_unref);
  g_clear_pointer(&self->variant, g_free);
  G_OBJECT_CLASS(basin_space_page_parent_class)->dispose(object);
}

static void basin_space_page_class_init(BasinSpacePageClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_space_page_dispose;
  BASIN_PANEL_CLASS(class)->refresh = refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, BASIN_RESOURCE("inside/space-page.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinSpacePage, view);
  gtk_widget_class_bind_template_child(widget_class, BasinSpacePage, paths);
  gtk_widget_class_bind_template_child(widget_class, BasinSpacePage, similarity);
  gtk_widget_class_bind_template_child(widget_class, BasinSpacePage, pool);
  gtk_widget_class_bind_template_child(widget_class, BasinSpacePage, tag);
  gtk_widget_class_bind_template_child(widget_class, BasinSpacePage, subset);
  gtk_widget_class_bind_template_child(widget_class, BasinSpacePage, checkpoint);
  gtk_widget_class_bind_template_child(widget_class, BasinSpacePage, epoch);
  gtk_widget_class_bind_template_child(widget_class, BasinSpacePage, spinner);
  gtk_widget_class_bind_template_callback(widget_class, on_data);
  gtk_widget_class_bind_template_callback(widget_class, on_look);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
}

static void basin_space_page_init(BasinSpacePage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  static const BasinWorkerClass recorder = {make_space, deliver_space, basin_moment_free,
                                            (GDestroyNotify)basin_space_unref};
  self->worker = basin_worker_new(&recorder, self);
  basin_drop_down_ellipsize(self->pool);
  basin_drop_down_ellipsize(self->tag);
  basin_drop_down_ellipsize(self->subset);
}
