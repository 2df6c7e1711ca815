/* Times the real window, from a command to the frame that shows its result being on the display.
 * Usage: bench-window BASIN BASIN-CLI, on a display; tests/gui/on_display.py provides one. */
#include <stdio.h>
#include <time.h>

#include "app/basin-application.h"
#include "app/basin-session-probe.h"
#include "app/widgets/basin-figure-view.h"
#include "app/window/basin-window.h"
#include "app/window/classroom/basin-page-settings.h"
#include "basin-workloads.h"

enum {
  REPEATS = 56,
  MAPS = 15,
  LAUNCHES = 5,
  TRAININGS = 3,
  IDLE_MS = 40, /* between moves, so that none waits for the display's next refresh */
  HEARTBEAT_MS = 4,
};

typedef struct {
  GtkWidget *window;
  BasinSession *session;
  gboolean painted;
  gint64 heartbeat, longest_stall;
} Bench;

static double count_ms_since(gint64 began) {
  return (double)(g_get_monotonic_time() - began) / G_TIME_SPAN_MILLISECOND;
}

/* Of all threads. Unlike the time that passes, it holds on a busy machine. */
static double count_cpu_ms_since(clock_t began) {
  return 1000.0 * (double)(clock() - began) / CLOCKS_PER_SEC;
}

static gboolean on_heartbeat(gpointer data) {
  Bench *bench = data;
  gint64 now = g_get_monotonic_time();
  bench->longest_stall = MAX(bench->longest_stall, now - bench->heartbeat);
  bench->heartbeat = now;
  return G_SOURCE_CONTINUE;
}

static void on_painted(Bench *bench) {
  bench->painted = TRUE;
}

static void on_changed(Bench *bench) {
  bench->painted = FALSE;
  gdk_frame_clock_request_phase(gtk_widget_get_frame_clock(bench->window),
                                GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
}

static void await_frame(Bench *bench) {
  while (!bench->painted || basin_session_is_busy(bench->session))
    g_main_context_iteration(NULL, TRUE);
  gdk_display_sync(gtk_widget_get_display(bench->window));
}

static void idle(int ms) {
  for (gint64 began = g_get_monotonic_time(); count_ms_since(began) < ms;)
    g_main_context_iteration(NULL, TRUE);
}

static void act(Bench *bench, const char *name) {
  g_action_group_activate_action(G_ACTION_GROUP(bench->window), name, NULL);
}

static int compare_doubles(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const char *what, double *times, guint count, double target) {
  qsort(times, count, sizeof *times, compare_doubles);
  printf("%-40s median %7.1f ms, best %7.1f, worst %7.1f; target %g\n", what, times[count / 2],
         times[0], times[count - 1], target);
}

static void report_stall(Bench *bench, const char *during) {
  printf("  longest stall of the main loop, %-18s %5.1f ms; target 50\n", during,
         (double)bench->longest_stall / G_TIME_SPAN_MILLISECOND);
  bench->longest_stall = 0;
}

static void step(Bench *bench, guint repeat) {
  act(bench, repeat / basin_session_get_last_state(bench->session) % 2 ? "step-back" : "step-tick");
}

static void slide(Bench *bench, guint repeat) {
  gtk_range_set_value(GTK_RANGE(gtk_root_get_focus(GTK_ROOT(bench->window))), 0.005 * (repeat + 1));
}

static void time_moves(Bench *bench, const char *what, void (*move)(Bench *, guint),
                       double target) {
  await_frame(bench);
  idle(10 * IDLE_MS);
  bench->longest_stall = 0;
  double times[REPEATS], cpu[REPEATS];
  for (guint i = 0; i < REPEATS; i++) {
    idle(IDLE_MS);
    gint64 began = g_get_monotonic_time();
    clock_t cpu_began = clock();
    move(bench, i);
    await_frame(bench);
    times[i] = count_ms_since(began);
    cpu[i] = count_cpu_ms_since(cpu_began);
  }
  report(what, times, REPEATS, target);
  report("  processor time", cpu, REPEATS, target);
  report_stall(bench, "meanwhile");
}

/* A map comes from workers of its own: first coarse, then fine, when its spinner stops. */
static void time_maps(Bench *bench, GtkWidget *page) {
  BasinFigureView *view = basin_figure_view_find(page);
  GtkSpinner *spinner = GTK_SPINNER(basin_control_find(page, "spinner"));
  double coarse[MAPS], fine[MAPS], coarse_cpu[MAPS], fine_cpu[MAPS];
  for (guint i = 0; i < MAPS; i++) {
    idle(10 * IDLE_MS);
    while (gtk_spinner_get_spinning(spinner))
      g_main_context_iteration(NULL, TRUE);
    gint64 began = g_get_monotonic_time();
    clock_t cpu_began = clock();
    slide(bench, 4 * i);
    /* The old map is redrawn too, when the new trace arrives, but it says the same. */
    g_autofree char *before = basin_figure_describe(basin_figure_view_get_figure(view));
    for (gboolean same = TRUE; same && gtk_spinner_get_spinning(spinner);) {
      g_main_context_iteration(NULL, TRUE);
      g_autofree char *now = basin_figure_describe(basin_figure_view_get_figure(view));
      same = g_str_equal(before, now);
    }
    on_changed(bench);
    await_frame(bench);
    coarse[i] = count_ms_since(began);
    coarse_cpu[i] = count_cpu_ms_since(cpu_began);
    while (gtk_spinner_get_spinning(spinner))
      g_main_context_iteration(NULL, TRUE);
    on_changed(bench);
    await_frame(bench);
    fine[i] = count_ms_since(began);
    fine_cpu[i] = count_cpu_ms_since(cpu_began);
  }
  report("The same, to a coarse basin map", coarse, MAPS, 250);
  report("  processor time", coarse_cpu, MAPS, 250);
  report("The same, to the fine map", fine, MAPS, 250);
  report("  processor time", fine_cpu, MAPS, 250);
  report_stall(bench, "meanwhile");
}

static double time_command(const char *const *command) {
  gint64 began = g_get_monotonic_time();
  g_autoptr(GError) error = NULL;
  g_autoptr(GSubprocess) child =
      g_subprocess_newv(command, G_SUBPROCESS_FLAGS_STDOUT_SILENCE, &error);
  if (!child || !g_subprocess_wait_check(child, NULL, &error))
    g_error("%s", error->message);
  return count_ms_since(began);
}

static void time_training(Bench *bench, const char *cli) {
  g_autofree char *out = g_build_filename(g_get_home_dir(), "bench.mat", NULL);
  double window = G_MAXDOUBLE, command = G_MAXDOUBLE;
  gint64 longest_stall = 0;
  for (guint i = 0; i < TRAININGS; i++) {
    double took = time_command((const char *[]){cli, "train", "semantic", "--out", out, NULL});
    command = MIN(command, took);
    act(bench, "new-weights");
    await_frame(bench);
    idle(IDLE_MS);
    bench->longest_stall = 0;
    gint64 began = g_get_monotonic_time();
    act(bench, "train");
    await_frame(bench);
    window = MIN(window, count_ms_since(began));
    longest_stall = MAX(longest_stall, bench->longest_stall);
  }
  printf("500 epochs, best of %d: window %.0f ms, command line %.0f ms; ratio %.2f, target 1.10\n",
         TRAININGS, window, command, window / command);
  bench->longest_stall = longest_stall;
  report_stall(bench, "while training");
}

static void report_memory(void) {
  g_autofree char *status = NULL;
  const char *peak = g_file_get_contents("/proc/self/status", &status, NULL, NULL)
                         ? strstr(status, "VmHWM:")
                         : NULL;
  if (peak)
    printf("Peak memory so far: %.0f MB; target 150\n",
           g_ascii_strtod(peak + strlen("VmHWM:"), NULL) / 1024);
}

static void open_large_model(Bench *bench) {
  g_auto(BasinWorkload) workload = basin_workload_new_hub(5000.0 / 280, 2, 1);
  BasinProject project = {
      .model = workload.model, .patterns = workload.patterns, .weights = workload.weights};
  g_autoptr(BasinDocument) document = basin_document_new(&project);
  basin_session_open(bench->session, document);
}

static void open_window(Bench *bench, GApplication *application) {
  g_application_register(application, NULL, NULL);
  g_application_activate(application);
  bench->window = GTK_WIDGET(gtk_application_get_active_window(GTK_APPLICATION(application)));
  bench->session = basin_window_get_session(BASIN_WINDOW(bench->window));
  g_signal_connect_swapped(gtk_widget_get_frame_clock(bench->window), "after-paint",
                           G_CALLBACK(on_painted), bench);
  g_signal_connect_swapped(bench->session, "changed", G_CALLBACK(on_changed), bench);
  await_frame(bench);
}

int main(int argc, char **argv) {
  /* Without a command line to compare with, it only starts, for its parent to time. */
  gboolean launch_only = argc == 2;
  if (!launch_only) {
    double times[LAUNCHES];
    for (guint i = 0; i < LAUNCHES; i++)
      times[i] = time_command((const char *[]){argv[0], argv[1], NULL});
    report("Launch to a trained model, and exit", times, LAUNCHES, 500);
  }

  Bench bench = {.heartbeat = g_get_monotonic_time()};
  g_autoptr(GApplication) application = basin_application_new(argv[1]);
  open_window(&bench, application);
  if (launch_only)
    return 0;

  g_timeout_add_full(G_PRIORITY_HIGH, HEARTBEAT_MS, on_heartbeat, &bench, NULL);
  time_moves(&bench, "A step, semantic model", step, 16);
  act(&bench, "lesion");
  time_moves(&bench, "A lesion slider move, 144 patterns", slide, 33);
  basin_window_show_page(BASIN_WINDOW(bench.window), "twin");
  act(&bench, "lesion");
  time_moves(&bench, "The same, with the twins in sight", slide, 33);
  BasinPanel *basins = basin_window_show_page(BASIN_WINDOW(bench.window), "basins");
  act(&bench, "lesion");
  time_maps(&bench, GTK_WIDGET(basins));
  basin_window_show_page(BASIN_WINDOW(bench.window), "network");
  act(&bench, "heal");
  basin_window_show_pane(BASIN_WINDOW(bench.window), "training");
  time_training(&bench, argv[2]);
  report_memory();
  open_large_model(&bench);
  time_moves(&bench, "A step, 5,000 units", step, 33);
  return 0;
}
