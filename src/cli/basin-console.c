#include <signal.h>
#include <stdio.h>

#include "cli/basin-command.h"
#include "formats/io/basin-csv.h"

#define ERASE_LINE "\r\033[K"

static gboolean shows_progress;
static volatile sig_atomic_t interrupted;

void basin_clear_progress(void) {
  if (shows_progress)
    fputs(ERASE_LINE, stderr);
  shows_progress = FALSE;
}

void basin_print_table(const BasinTable *table) {
  g_autoptr(GBytes) csv = basin_csv_write(table);
  basin_clear_progress();
  fwrite(g_bytes_get_data(csv, NULL), 1, g_bytes_get_size(csv), stdout);
}

void basin_print_message(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  basin_clear_progress();
  fprintf(stderr, "basin-cli: %s\n", message);
}

void basin_print_notes(const GPtrArray *notes) {
  for (guint i = 0; i < notes->len; i++)
    basin_print_message("%s", (const char *)notes->pdata[i]);
}

void basin_print_progress(const char *format, ...) {
  enum {
    STANDARD_ERROR = 2,
    PAUSE = 100 * G_TIME_SPAN_MILLISECOND
  };
  static gint64 next_time;
  if (g_get_monotonic_time() < next_time)
    return;
  next_time = g_get_monotonic_time() + PAUSE;
  if (!g_log_writer_supports_color(STANDARD_ERROR))
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  fprintf(stderr, ERASE_LINE "%s", message);
  shows_progress = TRUE;
}

static void on_signal(int number) {
  interrupted = TRUE;
  signal(number, SIG_DFL);
}

/* A signal handler may not take the cancellable's lock, so a thread passes the news on. */
static gpointer watch(gpointer cancellable) {
  while (!interrupted)
    g_usleep(20 * G_TIME_SPAN_MILLISECOND);
  g_cancellable_cancel(cancellable);
  return NULL;
}

GCancellable *basin_catch_interrupt(void) {
  static GCancellable *cancellable;
  if (!cancellable) {
    cancellable = g_cancellable_new();
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
#ifdef G_OS_UNIX
    /* Nor should a closed terminal or pipe end the program before it has saved. */
    signal(SIGHUP, on_signal);
    signal(SIGPIPE, SIG_IGN);
#endif
    g_thread_unref(g_thread_new("interrupt", watch, cancellable));
  }
  return cancellable;
}
