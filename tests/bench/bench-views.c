/* The CPU time that each page and pane of the real window takes to answer, on models of three
 * sizes; that of large edits; and the window's memory during long training.
 * Usage: bench-views BASIN [MODEL…], on a display; tests/gui/on_display.py provides one. */
#include <stdio.h>

#include "app/basin-application.h"
#include "app/editor/basin-cell-grid-private.h"
#include "app/window/basin-panels.h"
#include "app/window/basin-window.h"
#include "app/window/classroom/basin-page-settings.h"
#include "basin-timed-command.h"
#include "basin-workloads.h"
#include "careless/basin-stopwatch.h"
#include "editing/basin-template.h"
#include "formats/basin-project.h"

enum {
  QUIET_MS = 300,
  LONG_EPOCHS = 300000,
  LONG_RUNS = 5,
  MANY_PATTERNS = 7200,
};

/* Runs until no thread has anything left to do. */
static void await_rest(void) {
  for (double before = 0; basin_process_cpu_time() - before > 2;) {
    before = basin_process_cpu_time();
    basin_stopwatch_run_loop(QUIET_MS);
  }
}

typedef struct {
  double all, main;
} Clocks;

static Clocks start_timing(void) {
  basin_stopwatch_take_longest();
  return (Clocks){basin_process_cpu_time(), basin_thread_cpu_time()};
}

static void print_timing(Clocks began) {
  basin_stopwatch_note(began.main);
  await_rest();
  printf(" %7.0f /%4.0f", basin_process_cpu_time() - began.all, basin_stopwatch_take_longest());
}

static void time_action(BasinWindow *window, const char *name, const char *target) {
  const Clocks began = start_timing();
  g_action_group_activate_action(G_ACTION_GROUP(window), name,
                                 target ? g_variant_new_string(target) : NULL);
  print_timing(began);
}

static void time_closing(BasinWindow *window) {
  printf("%-12s", "close");
  const Clocks began = start_timing();
  gtk_window_destroy(GTK_WINDOW(window));
  print_timing(began);
  printf("\n");
}

static void time_panels(BasinWindow *window, const char *action, const BasinPanelInfo *table) {
  BasinSession *session = basin_window_get_session(window);
  for (const BasinPanelInfo *info = table; info->name; info++) {
    if (info->applies && !info->applies(basin_session_get_document(session)))
      continue;
    printf("%-12s", info->name);
    time_action(window, action, info->name);
    time_action(window, "step-pattern", NULL);
    time_action(window, "step-back-tick", NULL);
    printf("\n");
    (void)fflush(stdout);
  }
}

static void time_model(GtkApplication *application, const char *name) {
  g_autoptr(GFile) file = basin_bundled_dup_file(name);
  if (!file)
    file = g_file_new_for_commandline_arg(name);
  g_autofree char *title = g_file_get_basename(file);
  const double began = basin_process_cpu_time();
  BasinWindow *window = basin_window_new(application, file);
  await_rest();
  printf("\n%s opens in %.0f ms. CPU ms of all threads / longest stall:\n%-12s %13s %13s %13s\n",
         title, basin_process_cpu_time() - began, "", "show", "next pattern", "tick back");
  BasinSession *session = basin_window_get_session(window);
  g_autoptr(BasinLesion) lesion = basin_lesion_new(BASIN_LESION_SEVER, 0.1, 1);
  basin_session_put_lesion(session, 0, lesion, "Sever", NULL);
  basin_session_select_unit(session,
                            &(BasinUnit){basin_session_get_document(session)->model->n_pools - 1});
  await_rest();
  time_panels(window, "pane", basin_panes);
  basin_window_show_pane(window, basin_panes->name);
  await_rest();
  time_panels(window, "page", basin_pages);
  time_closing(window);
}

/* The semantic model's patterns, many times over. */
static void time_cells(GtkApplication *application) {
  BasinWindow *window = basin_window_new(application, NULL);
  BasinSession *session = basin_window_get_session(window);
  g_autoptr(BasinDocument) document = basin_document_ref(basin_session_get_document(session));
  const BasinRows rows = {FALSE, 0, basin_pattern_set_count(document->patterns)};
  while (basin_pattern_set_count(document->patterns) < MANY_PATTERNS) {
    g_autoptr(BasinDocument) before = document;
    document = basin_edit_copy_patterns(before, rows, FALSE, NULL);
  }
  basin_session_open(session, document);
  GtkWidget *page = GTK_WIDGET(basin_window_show_page(window, "edit"));
  gtk_stack_set_visible_child_name(GTK_STACK(basin_control_find(page, "sections")), "patterns");
  await_rest();
  BasinCellGrid *grid = BASIN_CELL_GRID(basin_control_find(page, "grid"));
  basin_cell_grid_move(grid, (BasinCellPlace){MANY_PATTERNS - 1, G_MAXUINT}, TRUE);
  await_rest();
  printf("\nCopying, then pasting, %u cells:", MANY_PATTERNS * grid->cells->n_columns);
  Clocks began = start_timing();
  basin_cell_grid_copy(grid);
  print_timing(began);
  began = start_timing();
  basin_cell_grid_paste(grid);
  print_timing(began);
  printf("\n");
  g_assert_nonnull(basin_session_get_undo_title(session));
  time_closing(window);
}

static void train_long(GtkApplication *application) {
  BasinWindow *window = basin_window_new(application, NULL);
  BasinSession *session = basin_window_get_session(window);
  g_autoptr(BasinDocument) document = basin_template_instantiate(basin_template_find("xor"));
  g_autoptr(BasinModel) model = basin_model_copy(document->model);
  model->training.epochs = LONG_RUNS * LONG_EPOCHS;
  model->training.error_criterion = 0;
  basin_document_set_model(document, model);
  basin_session_open(session, document);
  await_rest();
  basin_stopwatch_take_longest();
  basin_session_train(session, BASIN_TRAIN_RUN);
  for (guint goal = LONG_EPOCHS; goal <= model->training.epochs; goal += LONG_EPOCHS) {
    while (basin_document_get_weight_set(basin_session_get_document(session))->progress.epoch <
           goal)
      basin_stopwatch_run_loop(QUIET_MS);
    printf("XOR at %u epochs: %.0f MB resident, longest stall %.0f ms\n", goal,
           basin_find_figure("/proc/self/status", "VmRSS:") / 1024, basin_stopwatch_take_longest());
    (void)fflush(stdout);
  }
  gtk_window_destroy(GTK_WINDOW(window));
}

int main(int argc, char **argv) {
  g_autoptr(GApplication) application = basin_application_new(argv[1]);
  g_application_register(application, NULL, NULL);
  for (int i = 2; i < argc; i++)
    time_model(GTK_APPLICATION(application), argv[i]);
  time_cells(GTK_APPLICATION(application));
  if (argc > 2)
    return 0;
  train_long(GTK_APPLICATION(application));
  g_autofree char *large = basin_workload_save_large(g_get_home_dir());
  time_model(GTK_APPLICATION(application), "necker");
  time_model(GTK_APPLICATION(application), "semantic");
  time_model(GTK_APPLICATION(application), large);
  return 0;
}
