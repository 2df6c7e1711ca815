/* Filling, pasting and copying the grid's cells: at once, or on a worker if there are many. */
#include "app/editor/basin-cell-grid-private.h"

#include <glib/gi18n.h>

#include "app/session/basin-worker.h"
#include "app/widgets/basin-panel.h"

enum {
  MOST_CELLS_AT_ONCE = 50000
};

typedef struct {
  BasinCells *cells;
  BasinRange range;
  char *text;
  const char *title; /* for Undo */
  BasinDocument *(*write)(const BasinCells *cells, BasinRange range, const char *text,
                          GError **error);
} Job;

static void free_job(gpointer data) {
  Job *job = data;
  basin_cells_unref(job->cells);
  g_free(job->text);
  g_free(job);
}

static Job *new_job(BasinCellGrid *self) {
  const Job job = {basin_cells_ref(self->cells), basin_cell_grid_get_selection(self)};
  return g_memdup2(&job, sizeof job);
}

static gboolean is_large(const Job *job) {
  return (gsize)job->range.rows * job->range.columns + (job->text ? strlen(job->text) / 2 : 0) >
         MOST_CELLS_AT_ONCE;
}

static GtkWidget *get_panel(BasinCellGrid *self) {
  return gtk_widget_get_ancestor(GTK_WIDGET(self), BASIN_TYPE_PANEL);
}

gboolean basin_cell_grid_is_editable(BasinCellGrid *self) {
  return self->cells && self->cells->class->write && get_panel(self);
}

static gpointer run_edit(gpointer data, BasinWork *work, GError **error) {
  const Job *job = data;
  return job->write(job->cells, job->range, job->text, error);
}

static void deliver_edit(gpointer owner, gconstpointer data, gpointer result, const GError *error) {
  BasinCellGrid *self = owner;
  const Job *job = data;
  g_autoptr(BasinDocument) edited = result;
  GtkWidget *panel = get_panel(self);
  if (!panel)
    return;
  const char *refusal = error ? error->message : NULL;
  if (edited && job->cells->document != basin_panel_get_document(panel))
    refusal = _("The work changed while these cells were being written. Try again.");
  gtk_label_set_text(self->message, refusal);
  gtk_widget_set_visible(GTK_WIDGET(self->message), refusal != NULL);
  if (!refusal)
    basin_session_edit(basin_panel_get_session(panel), edited, job->title, NULL);
}

/* Takes the job. */
static gboolean edit(BasinCellGrid *self, Job *job) {
  if (is_large(job)) {
    static const BasinWorkerClass writer = {run_edit, deliver_edit, free_job,
                                            (GDestroyNotify)basin_document_unref};
    basin_cell_grid_end_typing(self);
    basin_session_stop_training(basin_panel_get_session(get_panel(self)));
    basin_worker_run_once(&writer, self, job);
    return TRUE;
  }
  g_autoptr(GError) error = NULL;
  BasinDocument *edited = run_edit(job, NULL, &error);
  if (edited)
    basin_cell_grid_end_typing(self);
  deliver_edit(self, job, edited, error);
  free_job(job);
  return !error;
}

gboolean basin_cell_grid_fill(BasinCellGrid *self, const char *text, const char *title) {
  Job *job = new_job(self);
  /* Headings change one at a time, never along with their columns. */
  if (job->range.row == BASIN_HEADING_ROW && job->range.rows > 1) {
    job->range.row = 0;
    job->range.rows--;
  }
  job->text = g_strdup(text);
  job->title = title;
  job->write = basin_cells_fill;
  return edit(self, job);
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer data) {
  g_autoptr(BasinCellGrid) self = data;
  g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
  if (!basin_cell_grid_is_editable(self) || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  Job *job = new_job(self);
  job->text = text ? g_steal_pointer(&text) : g_strdup("");
  job->title = _("Paste");
  job->write = basin_cells_paste;
  edit(self, job);
}

void basin_cell_grid_paste(BasinCellGrid *self) {
  /* The clipboard still has what was there before. */
  self->paste_waits = self->copier && basin_worker_is_busy(self->copier);
  if (!self->paste_waits)
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, on_pasted,
                                  g_object_ref(self));
}

static gpointer run_copy(gpointer data, BasinWork *work, GError **error) {
  const Job *job = data;
  return basin_cells_copy(job->cells, job->range);
}

static void deliver_copy(gpointer owner, gconstpointer data, gpointer result, const GError *error) {
  BasinCellGrid *self = owner;
  g_autofree char *text = result;
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
  if (self->paste_waits)
    basin_cell_grid_paste(self);
}

void basin_cell_grid_copy(BasinCellGrid *self) {
  static const BasinWorkerClass copier = {run_copy, deliver_copy, free_job, g_free};
  Job *job = new_job(self);
  job->range.rows = MIN(job->range.rows, (guint)((int)self->cells->n_rows - job->range.row));
  if (!self->copier)
    self->copier = basin_worker_new(&copier, self);
  basin_worker_cancel(self->copier);
  /* A table with no document borrows what it shows, which a worker could outlive. */
  if (is_large(job) && self->cells->document) {
    basin_worker_submit(self->copier, job);
  } else {
    deliver_copy(self, job, run_copy(job, NULL, NULL), NULL);
    free_job(job);
  }
}
