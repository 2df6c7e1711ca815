#define _DEFAULT_SOURCE

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "formats/basin-format-samples.h"
#include "formats/io/basin-save.h"

static void assert_holds(GFile *file, const char *text) {
  g_autofree char *contents = NULL;
  g_assert_true(g_file_load_contents(file, NULL, &contents, NULL, NULL, NULL));
  g_assert_cmpstr(contents, ==, text);
}

static void expect_failed_save(GFile *file, const BasinDocument *document, const char *cause) {
  g_autoptr(GError) error = NULL;
  g_assert_false(basin_workspace_save(file, document, &error));
  g_assert_nonnull(strstr(error->message, "any earlier file is unchanged"));
  basin_test_expect_error(&error, cause);
  assert_holds(file, "earlier");
}

/* A limit on the size of files makes writes fail part of the way, as a full disk does. */
static void test_no_room(void) {
  g_autoptr(GFile) file = basin_test_dup_file("w.basinz", "earlier");
  g_autoptr(BasinDocument) document = sample_open_fixture("format-1.basinz");
  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
  expect_failed_save(file, document, "The disk may be full");
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){4000, usual.rlim_max});
  expect_failed_save(file, document, g_strerror(EFBIG));
  setrlimit(RLIMIT_FSIZE, &usual);
}

static void test_unreadable_work_is_refused(void) {
  g_autoptr(GFile) file = basin_test_dup_file("w.basinz", "earlier");
  g_autoptr(BasinDocument) document = sample_open_fixture("format-1.basinz");
  document->model->training.momentum = 2;
  expect_failed_save(file, document, "“momentum” cannot be “2”");
}

static void test_read_only_folder(void) {
  enum {
    NOBODY = 65534
  };
  g_autoptr(GBytes) bytes = g_bytes_new_static("later", 5);
  /* Permissions do not bind root, and access() asks about the real user. */
  const gboolean is_root = getuid() == 0;
  g_autofree char *folder = g_build_filename(g_get_tmp_dir(), "basin-XXXXXX", NULL);
  g_assert_nonnull(g_mkdtemp(folder));
  g_autoptr(GFile) file = g_file_new_build_filename(folder, "w.basinz", NULL);
  g_file_set_contents(g_file_peek_path(file), "earlier", -1, NULL);
  g_chmod(g_file_peek_path(file), 0666);
  g_chmod(folder, 0555);
  if (is_root)
    g_assert_cmpint(setreuid(NOBODY, -1), ==, 0);
  g_autoptr(GError) error = NULL;
  const gboolean saved = basin_file_save(file, bytes, &error);
  if (is_root)
    g_assert_cmpint(setreuid(0, -1), ==, 0);
  g_assert_false(saved);
  basin_test_expect_error(&error, "Its folder is read-only");
  assert_holds(file, "earlier");
  g_chmod(folder, 0700);
  g_file_delete(file, NULL, NULL);
  g_rmdir(folder);
}

static void test_kill_during_save(void) {
  enum {
    SIZE = 1 << 20
  };
  g_autoptr(GFile) file = basin_test_dup_file("w.basinz", NULL);
  g_autoptr(GBytes) earlier = g_bytes_new_take(g_strnfill(SIZE, 'a'), SIZE);
  g_autoptr(GBytes) later = g_bytes_new_take(g_strnfill(SIZE, 'b'), SIZE);
  g_assert_true(basin_file_save(file, earlier, NULL));
  for (guint round = 0; round < 20; round++) {
    const pid_t child = fork();
    g_assert_cmpint(child, >=, 0);
    if (child == 0) {
      while (basin_file_save(file, later, NULL) && basin_file_save(file, earlier, NULL))
        continue;
      _exit(1);
    }
    g_usleep(500 * round);
    kill(child, SIGKILL);
    int status;
    waitpid(child, &status, 0);
    g_assert_true(WIFSIGNALED(status));
    g_autoptr(GBytes) found = basin_test_dup_contents("w.basinz");
    g_assert_true(g_bytes_equal(found, earlier) || g_bytes_equal(found, later));
  }
}

static void test_links_and_modes_survive(void) {
  g_autoptr(GFile) target = basin_test_dup_file("target", "earlier");
  g_autoptr(GFile) link = basin_test_dup_file("link", NULL);
  g_autoptr(GBytes) bytes = g_bytes_new_static("later", 5);
  g_chmod(g_file_peek_path(target), 0600);
  g_assert_true(g_file_make_symbolic_link(link, "target", NULL, NULL));
  g_assert_true(basin_file_save(link, bytes, NULL));
  assert_holds(target, "later");
  GStatBuf status;
  g_stat(g_file_peek_path(target), &status);
  g_assert_cmpuint(status.st_mode & 0777, ==, 0600);
}

static void test_bundled_models_stay(void) {
  g_autoptr(GFile) file = basin_bundled_dup_file("semantic");
  g_autoptr(GError) error = NULL;
  g_assert_false(basin_file_check_writable(file, &error));
  basin_test_expect_error(&error, "built in");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/save/no-room", test_no_room);
  g_test_add_func("/save/read-only-folder", test_read_only_folder);
  g_test_add_func("/save/kill-during-save", test_kill_during_save);
  g_test_add_func("/save/links-and-modes-survive", test_links_and_modes_survive);
  g_test_add_func("/save/bundled-models-stay", test_bundled_models_stay);
  g_test_add_func("/save/unreadable-work-is-refused", test_unreadable_work_is_refused);
  return g_test_run();
}
