#include "support/basin-test-cli.h"

#include <string.h>
#include <sys/wait.h>

const char *basin_test_get_cli(void) {
  return g_test_get_filename(G_TEST_BUILT, "..", "src", "cli", "basin-cli", NULL);
}

BasinTestRun *basin_test_spawn(const char *folder, const char *const *arguments) {
  BasinTestRun *run = g_new0(BasinTestRun, 1);
  g_autoptr(GError) error = NULL;
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LANGUAGE", "en", TRUE);
  int status;
  g_spawn_sync(folder, (GStrv)arguments, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &run->out,
               &run->err, &status, &error);
  g_assert_no_error(error);
  run->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return run;
}

G_GNUC_PRINTF(2, 0)
static BasinTestRun *run_cli(const char *folder, const char *format, va_list values) {
  g_autofree char *program = g_shell_quote(basin_test_get_cli());
  g_autofree char *rest = g_strdup_vprintf(format, values);
  g_autofree char *line = g_strjoin(" ", program, rest, NULL);
  g_auto(GStrv) arguments = NULL;
  g_assert_true(g_shell_parse_argv(line, NULL, &arguments, NULL));
  return basin_test_spawn(folder, (const char *const *)arguments);
}

BasinTestRun *basin_test_cli(const char *folder, const char *format, ...) {
  va_list values;
  va_start(values, format);
  BasinTestRun *run = run_cli(folder, format, values);
  va_end(values);
  return run;
}

char *basin_test_cli_output(const char *folder, const char *format, ...) {
  va_list values;
  va_start(values, format);
  g_autoptr(BasinTestRun) run = run_cli(folder, format, values);
  va_end(values);
  if (run->status != 0)
    g_error("basin-cli %s gave status %d: %s", format, run->status, run->err);
  return g_steal_pointer(&run->out);
}

void basin_test_run_free(BasinTestRun *run) {
  g_free(run->out);
  g_free(run->err);
  g_free(run);
}

char *basin_test_dup_shared(const char *relative) {
  const char *shared = g_getenv("BASIN_SHARED");
  g_autofree char *path = g_build_filename(shared ? shared : "", relative, NULL);
  if (shared && g_file_test(path, G_FILE_TEST_EXISTS))
    return g_steal_pointer(&path);
  g_test_skip_printf("%s is not in the folder that BASIN_SHARED names", relative);
  return NULL;
}

/* Not G_TEST_OPTION_ISOLATE_DIRS, whose paths GLib leaks. */
static char *test_folder;

static void remove_folder(gpointer unused) {
  basin_test_run_free(basin_test_spawn(NULL, (const char *[]){"rm", "-rf", test_folder, NULL}));
  g_clear_pointer(&test_folder, g_free);
}

const char *basin_test_get_folder(void) {
  if (!test_folder) {
    test_folder = g_dir_make_tmp("basin-test-XXXXXX", NULL);
    g_assert_nonnull(test_folder);
    g_test_queue_destroy(remove_folder, NULL);
  }
  return test_folder;
}

GFile *basin_test_dup_file(const char *name, const char *text) {
  GFile *file = g_file_new_build_filename(basin_test_get_folder(), name, NULL);
  g_autoptr(GFile) folder = g_file_get_parent(file);
  g_assert_cmpint(g_mkdir_with_parents(g_file_peek_path(folder), 0700), ==, 0);
  if (text)
    g_assert_true(g_file_set_contents_full(g_file_peek_path(file), text, -1,
                                           G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL));
  return file;
}

GBytes *basin_test_dup_contents(const char *name) {
  g_autoptr(GFile) file = basin_test_dup_file(name, NULL);
  g_autoptr(GError) error = NULL;
  GBytes *bytes = g_file_load_bytes(file, NULL, NULL, &error);
  g_assert_no_error(error);
  return bytes;
}

BasinSource *basin_test_source_new(const char *name, const char *text) {
  g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
  return basin_source_new(name, bytes, NULL);
}

BasinSheet *basin_test_sheet_new(const char *csv) {
  g_autoptr(BasinSource) source = basin_test_source_new("test.csv", csv);
  g_autoptr(GError) error = NULL;
  BasinSheet *sheet = basin_sheet_read(source, NULL, &error);
  g_assert_no_error(error);
  return sheet;
}

double basin_test_get_number(const BasinSheet *sheet, guint row, const char *heading) {
  const int column = basin_sheet_find_column(sheet, heading);
  g_assert_cmpint(column, >=, 0);
  g_assert_cmpuint(row, <, basin_sheet_count_rows(sheet));
  g_autoptr(GError) error = NULL;
  double number;
  basin_sheet_get_number(sheet, row, column, &number, &error);
  g_assert_no_error(error);
  return number;
}

void basin_test_expect_error(GError **error, const char *part) {
  if (!*error || !strstr((*error)->message, part))
    g_error("Expected an error with “%s”, but got: %s", part, *error ? (*error)->message : "none");
  g_clear_error(error);
}
