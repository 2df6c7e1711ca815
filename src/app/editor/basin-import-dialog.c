#include "app/editor/basin-import-dialog.h"

#include <glib/gi18n.h>

#include "app/editor/basin-cell-grid.h"
#include "app/session/basin-worker.h"
#include "app/widgets/basin-controls.h"
#include "app/widgets/basin-figure-view.h"
#include "app/widgets/basin-panel.h"
#include "editing/basin-edit.h"
#include "editing/basin-import.h"
#include "editing/basin-memory-proposal.h"
#include "formats/model/basin-model-file.h"

struct BasinSpreadsheet {
  BasinSheet *sheet;
  GArray *guess, *memory_guess;
  char *name;

  GPtrArray *notes; /* where the sheet puts them; only the dialog's worker reads it */
};

static void clear_spreadsheet(gpointer data) {
  BasinSpreadsheet *spreadsheet = data;
  g_clear_pointer(&spreadsheet->sheet, basin_sheet_free);
  g_clear_pointer(&spreadsheet->guess, g_array_unref);
  g_clear_pointer(&spreadsheet->memory_guess, g_array_unref);
  g_ptr_array_unref(spreadsheet->notes);
  g_free(spreadsheet->name);
}

void basin_spreadsheet_unref(BasinSpreadsheet *spreadsheet) {
  g_atomic_rc_box_release_full(spreadsheet, clear_spreadsheet);
}

BasinSpreadsheet *basin_spreadsheet_read(const BasinSource *source, const BasinModel *model,
                                         GError **error) {
  BasinSpreadsheet *spreadsheet = g_atomic_rc_box_new0(BasinSpreadsheet);
  spreadsheet->notes = g_ptr_array_new_null_terminated(1, g_free, TRUE);

  spreadsheet->name = g_path_get_basename(source->name);
  g_autoptr(BasinSource) noted =
      basin_source_new(spreadsheet->name, source->bytes, spreadsheet->notes);
  spreadsheet->sheet = basin_columns_read_sheet(noted, error);
  if (!spreadsheet->sheet) {
    basin_spreadsheet_unref(spreadsheet);
    return NULL;
  }
  spreadsheet->guess = basin_import_suggest(spreadsheet->sheet, model);
  spreadsheet->memory_guess = model ? NULL : basin_columns_guess_for_memory(spreadsheet->sheet);
  return spreadsheet;
}

#define BASIN_TYPE_IMPORT_DIALOG (basin_import_dialog_get_type())
G_DECLARE_FINAL_TYPE(BasinImportDialog, basin_import_dialog, BASIN, IMPORT_DIALOG, AdwWindow)

struct _BasinImportDialog {
  AdwWindow parent;
  BasinCellGrid *grid;
  BasinFigureView *view;
  GtkLabel *selection, *summary;
  GtkDropDown *use, *spread, *kind;
  GtkEditable *pool;
  GtkWidget *spread_row, *pool_row, *kind_row;
  GtkButton *accept;

  BasinSpreadsheet *spreadsheet;
  GArray *columns;
  gboolean mapped; /* by the user, so that no guess replaces them */
  GFile *file;
  BasinNetworkMade made;
  BasinSession *session;
  BasinDocument *base; /* that the patterns are for; NULL for a new network */
  gboolean test;
  BasinWorker *worker;
  BasinDocument *result; /* of the columns as they stand, or NULL */
  gboolean showing;
};

G_DEFINE_FINAL_TYPE(BasinImportDialog, basin_import_dialog, ADW_TYPE_WINDOW)

typedef struct {
  BasinSpreadsheet *spreadsheet;
  GArray *columns;
  BasinDocument *base;
  gboolean test;
  const BasinKind *kind;
  char *notes;
} Trial;

static void free_trial(gpointer data) {
  Trial *trial = data;
  basin_spreadsheet_unref(trial->spreadsheet);
  g_array_unref(trial->columns);
  g_clear_pointer(&trial->base, basin_document_unref);
  g_free(trial->notes);
  g_free(trial);
}

/* A line for each, without the name of the file that each begins with. */
static char *dup_list(const GPtrArray *notes, const char *name) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < notes->len; i++) {
    const char *note = notes->pdata[i];
    if (g_str_has_prefix(note, name))
      note += strlen(name);
    g_string_append_printf(text, "\n• %s", note + strspn(note, ",: "));
  }
  return g_string_free(text, FALSE);
}

static gpointer run_trial(gpointer data, BasinWork *work, GError **error) {
  Trial *trial = data;
  const BasinSheet *sheet = trial->spreadsheet->sheet;
  GPtrArray *notes = trial->spreadsheet->notes;
  const guint earlier = notes->len;
  BasinDocument *document =
      trial->base ? basin_import_patterns(trial->base, sheet, trial->columns, trial->test, error)
                  : basin_import_new_document(sheet, trial->columns, trial->kind, error);
  trial->notes = dup_list(notes, trial->spreadsheet->name);
  g_ptr_array_set_size(notes, (int)earlier);
  return document;
}

static void show_result(BasinImportDialog *self, const char *notes) {
  g_autoptr(BasinPatternSet) patterns = basin_document_dup_patterns(self->result, self->test);
  const guint count = basin_pattern_set_count(patterns);
  const guint rows = basin_sheet_count_rows(self->spreadsheet->sheet);
  g_autofree char *made =
      count > rows
          ? g_strdup_printf(_("%u patterns: each row is cued from each pool in turn."), count)
          : g_strdup_printf(ngettext("%u pattern.", "%u patterns.", count), count);
  g_autofree char *advice = basin_document_dup_advice(self->result);
  g_autofree char *text =
      g_strstrip(g_strjoin(" ", made, self->base || !advice ? "" : advice, notes, NULL));
  gtk_label_set_text(self->summary, text);
  const BasinPattern *first = basin_pattern_set_get(patterns, 0);
  g_autoptr(BasinTrace) trace = basin_pattern_sketch(first, self->result->model, NULL);
  g_autofree char *caption = g_strdup_printf(_("The first pattern: %s"), first->name);
  basin_figure_view_take_figure(
      self->view, basin_network_figure_new(&(BasinNetworkView){trace, .caption = caption}));
}

static void deliver_trial(gpointer owner, gconstpointer request, gpointer result,
                          const GError *error) {
  BasinImportDialog *self = owner;
  self->result = result;
  gtk_widget_set_sensitive(GTK_WIDGET(self->accept), result != NULL);
  basin_widget_set_class(self->summary, "error", result == NULL);
  if (result) {
    show_result(self, ((const Trial *)request)->notes);
  } else {
    gtk_label_set_text(self->summary, error->message);
    basin_figure_view_take_figure(self->view, NULL);
  }
}

/* Of the sheet's columns; the table has one of its own before them. */
static BasinRange get_selection(BasinImportDialog *self) {
  const BasinRange range = basin_cell_grid_get_selection(self->grid);
  const guint first = MAX(range.column, 1);
  return (BasinRange){.column = first - 1, .columns = MAX(range.column + range.columns - first, 1)};
}

static BasinColumn *get_column(BasinImportDialog *self, guint index) {
  return &g_array_index(self->columns, BasinColumn, index);
}

/* The list has the plain uses, then the roles for a new network or else the model's pools and
 * an entry for none of them. */
static guint find_use(BasinImportDialog *self, const BasinColumn *column) {
  if (column->use != BASIN_COLUMN_UNIT)
    return column->use;
  if (!self->base)
    return BASIN_COLUMN_UNIT + column->role;
  const int pool =
      column->pool ? basin_model_match_pool(self->base->model, column->pool, NULL) : -1;
  return BASIN_COLUMN_UNIT + (pool < 0 ? self->base->model->n_pools : (guint)pool);
}

static void show_selection(BasinImportDialog *self) {
  const BasinRange range = get_selection(self);
  const BasinColumn *column = get_column(self, range.column);
  const char *first = basin_sheet_get_heading(self->spreadsheet->sheet, range.column);
  g_autofree char *title =
      range.columns == 1 ? g_strdup_printf(_("Column “%s”"), first)
                         : g_strdup_printf(_("%u columns from “%s” on"), range.columns, first);
  self->showing = TRUE;
  gtk_label_set_text(self->selection, title);
  gtk_drop_down_set_selected(self->use, find_use(self, column));
  gtk_drop_down_set_selected(self->spread, column->words ? column->role + 1 : 0);
  gtk_editable_set_text(self->pool, column->pool ? column->pool : "");
  gtk_widget_set_visible(self->spread_row, !self->base && (column->use == BASIN_COLUMN_NAME ||
                                                           column->use == BASIN_COLUMN_TAG));
  gtk_widget_set_visible(self->pool_row,
                         !self->base && (column->use == BASIN_COLUMN_UNIT || column->words));
  self->showing = FALSE;
}

static const BasinKind *get_kind(BasinImportDialog *self) {
  return basin_kind_format_find(basin_proposed_kind_names[gtk_drop_down_get_selected(self->kind)],
                                NULL)
      ->kind;
}

static void try_columns(BasinImportDialog *self) {
  basin_cell_grid_take_cells(self->grid,
                             basin_sheet_cells_new(self->spreadsheet->sheet, self->columns));
  g_clear_pointer(&self->result, basin_document_unref);
  gtk_widget_set_sensitive(GTK_WIDGET(self->accept), FALSE);
  Trial *trial = g_new(Trial, 1);
  *trial = (Trial){g_atomic_rc_box_acquire(self->spreadsheet), basin_columns_copy(self->columns),
                   self->base ? basin_document_ref(self->base) : NULL, self->test, get_kind(self)};
  basin_worker_cancel(self->worker);
  basin_worker_submit(self->worker, trial);
}

static void on_kind_chosen(BasinImportDialog *self) {
  if (self->showing)
    return;
  if (!self->mapped) {
    g_array_unref(self->columns);
    self->columns = basin_columns_copy(get_kind(self)->settles ? self->spreadsheet->guess
                                                               : self->spreadsheet->memory_guess);
  }
  try_columns(self);
  show_selection(self);
}

static void on_use_chosen(BasinImportDialog *self) {
  if (self->showing)
    return;
  self->mapped = TRUE;
  const BasinRange range = get_selection(self);
  const guint choice = gtk_drop_down_get_selected(self->use);
  if (choice < BASIN_COLUMN_UNIT) {
    basin_import_set_use(self->columns, range, choice);
  } else if (self->base && choice - BASIN_COLUMN_UNIT == self->base->model->n_pools) {
    basin_import_set_use(self->columns, range, BASIN_COLUMN_IGNORED);
  } else if (self->base) {
    const BasinPool *pool = &self->base->model->pools[choice - BASIN_COLUMN_UNIT];
    basin_import_set_pool(self->columns, range, pool->name, pool->role);
  } else {
    basin_import_set_pool(self->columns, range, NULL, choice - BASIN_COLUMN_UNIT);
  }
  try_columns(self);
  show_selection(self);
}

static void on_spread_chosen(BasinImportDialog *self) {
  if (self->showing)
    return;
  self->mapped = TRUE;
  const BasinRange range = get_selection(self);
  const guint choice = gtk_drop_down_get_selected(self->spread);
  for (guint i = range.column; i < range.column + range.columns; i++) {
    BasinColumn *column = get_column(self, i);
    g_autofree char *pool = column->words ? g_strdup(column->pool)
                                          : basin_column_dup_pool_name(self->spreadsheet->sheet, i);
    if (choice == 0)
      g_clear_pointer(&column->words, g_strfreev);
    else if (column->use == BASIN_COLUMN_NAME || column->use == BASIN_COLUMN_TAG)
      basin_column_spread(column, self->spreadsheet->sheet, i, pool, choice - 1);
  }
  try_columns(self);
  show_selection(self);
}

static void on_pool_named(BasinImportDialog *self) {
  if (self->showing)
    return;
  self->mapped = TRUE;
  const BasinRange range = get_selection(self);
  for (guint i = range.column; i < range.column + range.columns; i++) {
    BasinColumn *column = get_column(self, i);
    g_free(column->pool);
    column->pool = g_strstrip(g_strdup(gtk_editable_get_text(self->pool)));
  }
  try_columns(self);
}

static void on_accept(BasinImportDialog *self) {
  GtkWindow *window = gtk_window_get_transient_for(GTK_WINDOW(self));
  g_autoptr(BasinImportDialog) held = g_object_ref(self);
  gtk_window_destroy(GTK_WINDOW(held));
  if (self->made) {
    self->made(window, self->result, self->file);
    return;
  }
  /* A sweep may have added its results in the meantime. */
  g_autoptr(BasinDocument) edited = basin_document_copy(self->result);
  g_hash_table_unref(edited->extras);
  edited->extras = g_hash_table_ref(basin_session_get_document(self->session)->extras);
  basin_session_edit(self->session, edited, _("Load Patterns"), NULL);
}

static void list_uses(BasinImportDialog *self) {
  static const char *const uses[] = {
      N_("Nothing"),     N_("Names of patterns"), N_("Frequencies"),        N_("Tags"),
      N_("Input units"), N_("Target units"),      N_("Units that are both")};
  g_autoptr(GtkStringList) list = gtk_string_list_new(NULL);
  for (gsize i = 0; i < (self->base ? BASIN_COLUMN_UNIT : G_N_ELEMENTS(uses)); i++)
    gtk_string_list_append(list, _(uses[i]));
  for (guint p = 0; self->base && p < self->base->model->n_pools; p++)
    gtk_string_list_take(list, g_strdup_printf(_("Units of %s"), self->base->model->pools[p].name));
  if (self->base)
    gtk_string_list_append(list, _("No pool yet"));
  gtk_drop_down_set_model(self->use, G_LIST_MODEL(list));
}

static void present(BasinImportDialog *self, GtkWindow *window, BasinSpreadsheet *spreadsheet) {
  self->spreadsheet = g_atomic_rc_box_acquire(spreadsheet);
  self->columns = basin_columns_copy(spreadsheet->guess);
  list_uses(self);
  try_columns(self);
  basin_cell_grid_select(self->grid, (BasinCellPlace){BASIN_HEADING_ROW, 1});
  show_selection(self);
  gtk_window_set_transient_for(GTK_WINDOW(self), window);
  gtk_window_present(GTK_WINDOW(self));
  gtk_widget_grab_focus(GTK_WIDGET(self->grid));
}

void basin_import_dialog_make_network(GtkWindow *window, BasinSpreadsheet *spreadsheet, GFile *file,
                                      BasinNetworkMade made) {
  BasinImportDialog *self = g_object_new(BASIN_TYPE_IMPORT_DIALOG, NULL);
  g_set_object(&self->file, file);
  self->made = made;
  present(self, window, spreadsheet);
}

void basin_import_dialog_replace_patterns(GtkWindow *window, BasinSpreadsheet *spreadsheet,
                                          BasinSession *session, gboolean test) {
  BasinImportDialog *self = g_object_new(BASIN_TYPE_IMPORT_DIALOG, NULL);
  basin_session_stop_training(session);
  self->session = g_object_ref(session);
  self->base = basin_document_ref(basin_session_get_document(session));
  self->test = test;
  gtk_window_set_title(GTK_WINDOW(self), test ? _("Test Patterns From a Spreadsheet")
                                              : _("Patterns From a Spreadsheet"));
  gtk_widget_set_visible(self->kind_row, FALSE);
  gtk_button_set_label(self->accept, _("_Replace Patterns"));
  present(self, window, spreadsheet);
}

static void basin_import_dialog_dispose(GObject *object) {
  BasinImportDialog *self = BASIN_IMPORT_DIALOG(object);
  self->showing = TRUE;
  g_clear_pointer(&self->worker, basin_worker_free);
  G_OBJECT_CLASS(basin_import_dialog_parent_class)->dispose(object);
}

static void basin_import_dialog_finalize(GObject *object) {
  BasinImportDialog *self = BASIN_IMPORT_DIALOG(object);
  basin_spreadsheet_unref(self->spreadsheet);
  g_array_unref(self->columns);
  g_clear_object(&self->file);
  g_clear_object(&self->session);
  g_clear_pointer(&self->base, basin_document_unref);
  g_clear_pointer(&self->result, basin_document_unref);
  G_OBJECT_CLASS(basin_import_dialog_parent_class)->finalize(object);
}

static void basin_import_dialog_class_init(BasinImportDialogClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_import_dialog_dispose;
  G_OBJECT_CLASS(class)->finalize = basin_import_dialog_finalize;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  g_type_ensure(BASIN_TYPE_CELL_GRID);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource(widget_class, BASIN_RESOURCE("editor/import.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinImportDialog, grid);
  gtk_widget_class_bind_template_child(widget_class, BasinImportDialog, view);
  gtk_widget_class_bind_template_child(widget_class, BasinImportDialog, selection);
  gtk_widget_class_bind_template_child(widget_class, BasinImportDialog, summary);
  gtk_widget_class_bind_template_child(widget_class, BasinImportDialog, use);
  gtk_widget_class_bind_template_child(widget_class, BasinImportDialog, spread);
  gtk_widget_class_bind_template_child(widget_class, BasinImportDialog, pool);
  gtk_widget_class_bind_template_child(widget_class, BasinImportDialog, spread_row);
  gtk_widget_class_bind_template_child(widget_class, BasinImportDialog, pool_row);
  gtk_widget_class_bind_template_child(widget_class, BasinImportDialog, kind);
  gtk_widget_class_bind_template_child(widget_class, BasinImportDialog, kind_row);
  gtk_widget_class_bind_template_child(widget_class, BasinImportDialog, accept);
  gtk_widget_class_bind_template_callback(widget_class, on_kind_chosen);
  gtk_widget_class_bind_template_callback(widget_class, show_selection);
  gtk_widget_class_bind_template_callback(widget_class, on_use_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_spread_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_pool_named);
  gtk_widget_class_bind_template_callback(widget_class, on_accept);
}

static void basin_import_dialog_init(BasinImportDialog *self) {
  static const BasinWorkerClass worker = {run_trial, deliver_trial, free_trial,
                                          (GDestroyNotify)basin_document_unref};
  self->showing = TRUE;
  self->worker = basin_worker_new(&worker, self);
  gtk_widget_init_template(GTK_WIDGET(self));
  basin_drop_down_ellipsize(self->use);
}
