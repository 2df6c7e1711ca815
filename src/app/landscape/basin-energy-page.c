#include <glib/gi18n.h>

#include "analysis/landscape/basin-hebb.h"
#include "app/landscape/basin-landscape-pages.h"
#include "app/session/basin-session-picture.h"
#include "app/session/basin-worker.h"
#include "app/widgets/basin-figure-view.h"
#include "figures/landscape/basin-landscape-figures.h"
#include "formats/lessons/basin-stage.h"

enum {
  LOW_PLOT_HEIGHT = 180,
  MOST_UNITS = 400 /* the energy of every state is worked out at each redraw */
};

struct _BasinEnergyPage {
  BasinPanel parent;
  GtkWidget *bar, *storages, *views;
  GtkToggleButton *learned, *hebbian, *capacity;
  GtkSpinner *spinner;
  BasinFigureView *network, *plot;
  BasinCoupling *coupling;
  BasinWeights *stored; /* in a Hebbian step; NULL if the model does not allow it */
  BasinWorker *sweeper;
  BasinCapacity sweep; /* as far as it has come */
};

G_DEFINE_FINAL_TYPE(BasinEnergyPage, basin_energy_page, BASIN_TYPE_PANEL)

/* Elsewhere symmetry would be an accident. */
gboolean basin_energy_page_applies(const BasinDocument *document) {
  const BasinModel *model = document->model;
  return basin_coupling_applies(model) && model->n_pools == 1 && model->n_projections == 1 &&
         model->pools[0].units <= MOST_UNITS;
}

static void show_capacity(BasinEnergyPage *self) {
  gtk_spinner_set_spinning(self->spinner, basin_worker_is_busy(self->sweeper));
  if (gtk_toggle_button_get_active(self->capacity))
    basin_figure_view_take_figure(self->plot,
                                  self->sweep.levels > 0
                                      ? basin_capacity_figure_new(&self->sweep)
                                      : basin_notice_figure_new(_("Storing random patterns…")));
}

static gpointer run_sweep(gpointer request, BasinWork *work, GError **error) {
  const BasinDocument *document = request;
  BasinCapacity sweep = {document->seed};
  while (basin_capacity_advance(&sweep, document->model, basin_work_get_cancellable(work), error)) {
    if (sweep.levels == BASIN_CAPACITY_LEVELS)
      return g_memdup2(&sweep, sizeof sweep);
    basin_work_report(work, g_memdup2(&sweep, sizeof sweep));
  }
  return NULL;
}

static void deliver_sweep(gpointer owner, gconstpointer request, gpointer result,
                          const GError *error) {
  BasinEnergyPage *self = owner;
  g_autofree BasinCapacity *sweep = result;
  if (sweep)
    self->sweep = *sweep;
  show_capacity(self);
  if (error)
    basin_session_fail(basin_panel_get_session(self), _("Training Stopped"), error);
}

static void show_run(BasinEnergyPage *self, BasinSession *session) {
  const BasinNetworkView view = basin_session_view_network(session);
  const gboolean ready = view.trace && view.trace->width == self->coupling->units;
  const gboolean has_positions = ready && basin_links_figure_applies(view.trace->model);
  basin_figure_view_take_figure(
      self->network,
      has_positions ? basin_links_figure_new(self->coupling, view.trace, view.state, view.stored)
      : ready       ? basin_network_figure_new(&view)
                    : NULL);
  basin_figure_view_take_figure(
      self->plot, ready ? basin_energy_figure_new(self->coupling, view.trace, view.state) : NULL);
}

static gboolean is_hebbian(BasinEnergyPage *self, const BasinWeightSet *set) {
  return self->stored && basin_weights_equal(self->stored, set->weights);
}

static void refresh_network(BasinEnergyPage *self, const BasinDocument *document,
                            BasinChange changes) {
  const gboolean sweeps = basin_capacity_applies(document->model);
  if (changes & (BASIN_CHANGE_MODEL | BASIN_CHANGE_PATTERNS)) {
    g_clear_pointer(&self->stored, basin_weights_unref);
    self->stored = sweeps ? basin_hebb_store(document->model, document->patterns, NULL) : NULL;
    gtk_widget_set_visible(self->bar, sweeps);
    gtk_widget_set_sensitive(self->storages, self->stored != NULL);
    if (!sweeps)
      gtk_toggle_button_set_active(self->capacity, FALSE);
  }
  if (changes & BASIN_CHANGE_NETWORK) {
    const BasinNetwork network = basin_document_get_network(document);
    g_clear_pointer(&self->coupling, basin_coupling_free);
    self->coupling = basin_coupling_new(&network);
  }
  if (changes & BASIN_CHANGE_MODEL || self->sweep.seed != document->seed) {
    basin_worker_cancel(self->sweeper);
    self->sweep = (BasinCapacity){document->seed};
  }
  gtk_toggle_button_set_active(
      is_hebbian(self, basin_document_get_weight_set(document)) ? self->hebbian : self->learned,
      TRUE);
}

static void refresh(BasinPanel *panel, BasinChange changes) {
  BasinEnergyPage *self = BASIN_ENERGY_PAGE(panel);
  BasinSession *session = basin_panel_get_session(panel);
  const BasinDocument *document = basin_session_get_document(session);
  if (!basin_energy_page_applies(document))
    return;
  if (changes & BASIN_CHANGE_DOCUMENT)
    refresh_network(self, document, changes);
  const gboolean sweeping = gtk_toggle_button_get_active(self->capacity);
  gtk_widget_set_visible(GTK_WIDGET(self->network), !sweeping);
  gtk_widget_set_visible(self->storages, !sweeping);
  /* A drawing of single links needs the whole width, and most of the height. */
  const gboolean below = !sweeping && basin_links_figure_applies(document->model);
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self->views),
                                 below ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
  g_object_set(self->plot, "vexpand", !below, "height-request", below ? LOW_PLOT_HEIGHT : -1, NULL);
  g_object_set(self->plot, "title", sweeping ? _("Capacity") : _("Energy"), NULL);
  if (sweeping && self->sweep.levels == 0 && !basin_worker_is_busy(self->sweeper))
    basin_worker_submit(self->sweeper, basin_document_ref(document));
  show_capacity(self);
  if (!sweeping && changes & (BASIN_CHANGE_TRACE | BASIN_CHANGE_STATE | BASIN_CHANGE_SELECTION))
    show_run(self, session);
}

static void on_view(BasinEnergyPage *self) {
  basin_panel_refresh(self, BASIN_CHANGE_STATE);
}

/* The first other weights, or else new ones for training to start from. */
static void choose_learned(BasinEnergyPage *self, BasinDocument *document) {
  for (guint i = 0; i < document->weight_sets->len; i++) {
    if (!is_hebbian(self, document->weight_sets->pdata[i])) {
      document->current = i;
      return;
    }
  }
  g_autoptr(BasinWeights) weights = basin_weights_new_random(document->model, document->seed);
  basin_document_add_weights(document, _("Backpropagation"), weights, FALSE);
}

static void on_storage(BasinEnergyPage *self) {
  if (basin_panel_is_refreshing(self))
    return;
  BasinSession *session = basin_panel_get_session(self);
  g_autoptr(BasinDocument) edited = basin_document_copy(basin_session_get_document(session));
  if (gtk_toggle_button_get_active(self->hebbian))
    basin_document_store_hebbian(edited, NULL);
  else
    choose_learned(self, edited);
  basin_session_edit(session, edited, _("Choose Weights"), NULL);
}

static gboolean on_network_pointed(BasinEnergyPage *self, const BasinPointer *pointer) {
  return basin_session_point_at_network(basin_panel_get_session(self), pointer);
}

static gboolean on_plot_pointed(BasinEnergyPage *self, const BasinPointer *pointer) {
  basin_session_point_at_time(basin_panel_get_session(self), pointer);
  return FALSE;
}

static void basin_energy_page_dispose(GObject *object) {
  BasinEnergyPage *self = BASIN_ENERGY_PAGE(object);
  g_clear_pointer(&self->sweeper, basin_worker_free);
  g_clear_pointer(&self->coupling, basin_coupling_free);
  g_clear_pointer(&self->stored, basin_weights_unref);
  G_OBJECT_CLASS(basin_energy_page_parent_class)->dispose(object);
}

static void basin_energy_page_class_init(BasinEnergyPageClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_energy_page_dispose;
  BASIN_PANEL_CLASS(class)->refresh = refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("landscape/energy-page.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinEnergyPage, bar);
  gtk_widget_class_bind_template_child(widget_class, BasinEnergyPage, storages);
  gtk_widget_class_bind_template_child(widget_class, BasinEnergyPage, views);
  gtk_widget_class_bind_template_child(widget_class, BasinEnergyPage, learned);
  gtk_widget_class_bind_template_child(widget_class, BasinEnergyPage, hebbian);
  gtk_widget_class_bind_template_child(widget_class, BasinEnergyPage, capacity);
  gtk_widget_class_bind_template_child(widget_class, BasinEnergyPage, spinner);
  gtk_widget_class_bind_template_child(widget_class, BasinEnergyPage, network);
  gtk_widget_class_bind_template_child(widget_class, BasinEnergyPage, plot);
  gtk_widget_class_bind_template_callback(widget_class, on_view);
  gtk_widget_class_bind_template_callback(widget_class, on_storage);
  gtk_widget_class_bind_template_callback(widget_class, on_network_pointed);
  gtk_widget_class_bind_template_callback(widget_class, on_plot_pointed);
}

static void basin_energy_page_init(BasinEnergyPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  static const BasinWorkerClass sweeper = {run_sweep, deliver_sweep,
                                           (GDestroyNotify)basin_document_unref, g_free};
  self->sweeper = basin_worker_new(&sweeper, self);
}
