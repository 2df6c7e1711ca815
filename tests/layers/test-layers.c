/* Holds the sources' includes to the table of folders in docs/architecture.md. */
#include <glib.h>
#include <string.h>

static char *dup_contents(const char *path) {
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

/* The last column of the folder's row. */
static char *dup_uses(const char *manual, const char *folder) {
  g_autofree char *pattern = g_strdup_printf("\\| `src/%s`.*\\|(.*)\\|", folder);
  g_auto(GStrv) parts = g_regex_split_simple(pattern, manual, 0, 0);
  g_assert_cmpuint(g_strv_length(parts), ==, 3);
  return g_strdup(parts[1]);
}

static void check_file(const char *path, const char *folder, const char *uses) {
  g_autofree char *text = dup_contents(path);
  g_auto(GStrv) parts = g_regex_split_simple("#include \"(\\w+)/", text, 0, 0);
  for (guint i = 1; i < g_strv_length(parts); i += 2) {
    g_autofree char *quoted = g_strdup_printf("`%s`", parts[i]);
    if (!g_str_equal(parts[i], folder) && !strstr(uses, quoted))
      g_test_fail_printf("%s includes from src/%s", path, parts[i]);
  }
  if (!g_str_equal(folder, "app") &&
      g_regex_match_simple("#include <(g[dst]k|adwaita)", text, 0, 0))
    g_test_fail_printf("%s includes GTK", path);
}

/* Returns the number of files. */
static guint check_tree(const char *path, const char *folder, const char *uses) {
  g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
  if (!listing) {
    check_file(path, folder, uses);
    return 1;
  }
  guint count = 0;
  for (const char *name; (name = g_dir_read_name(listing));) {
    g_autofree char *child = g_build_filename(path, name, NULL);
    count += check_tree(child, folder, uses);
  }
  return count;
}

static void test_includes(void) {
  g_autofree char *manual =
      dup_contents(g_test_get_filename(G_TEST_DIST, "..", "docs", "architecture.md", NULL));
  const char *root = g_test_get_filename(G_TEST_DIST, "..", "src", NULL);
  g_autoptr(GDir) listing = g_dir_open(root, 0, NULL);
  guint count = 0;
  for (const char *folder; (folder = g_dir_read_name(listing));) {
    g_autofree char *path = g_build_filename(root, folder, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
      continue;
    g_autofree char *uses = dup_uses(manual, folder);
    count += check_tree(path, folder, uses);
  }
  g_assert_cmpuint(count, >, 100);
}

/* The files directly in src/formats, which make up the document, have their place as "". */
static void test_formats(void) {
  static const char *const order[] = {"io", "model",     "patterns", "weights",
                                      "",   "workspace", "sweeps",   "lessons"};
  const char *root = g_test_get_filename(G_TEST_DIST, "..", "src", "formats", NULL);
  for (guint i = 0; i < G_N_ELEMENTS(order); i++) {
    g_autofree char *folder = g_build_filename(root, order[i], NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(listing);
    for (const char *name; (name = g_dir_read_name(listing));) {
      g_autofree char *path = g_build_filename(folder, name, NULL);
      g_autofree char *text = strchr(name, '.') ? dup_contents(path) : g_strdup("");
      for (guint later = i + 1; later < G_N_ELEMENTS(order); later++) {
        g_autofree char *header = g_build_path("/", "\"formats", order[later], "basin-", NULL);
        if (strstr(text, header))
          g_test_fail_printf("%s includes %s…", path, header);
      }
    }
  }
}

/* The pages come between widgets/ and window/, and are strangers to each other. */
static int rank_app_folder(const char *name) {
  return g_str_equal(name, "session")   ? 0
         : g_str_equal(name, "widgets") ? 1
         : g_str_equal(name, "window")  ? 3
                                        : 2;
}

static void test_app(void) {
  const char *root = g_test_get_filename(G_TEST_DIST, "..", "src", "app", NULL);
  g_autoptr(GDir) folders = g_dir_open(root, 0, NULL);
  guint count = 0;
  for (const char *own; (own = g_dir_read_name(folders));) {
    g_autofree char *folder = g_build_filename(root, own, NULL);
    g_autoptr(GDir) listing = g_str_equal(own, "window") ? NULL : g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing)); count++) {
      g_autofree char *path = g_build_filename(folder, name, NULL);
      g_autofree char *text = dup_contents(path);
      g_auto(GStrv) parts = g_regex_split_simple("#include \"app/(\\w+)/", text, 0, 0);
      for (guint i = 1; i < g_strv_length(parts); i += 2)
        if (!g_str_equal(parts[i], own) && rank_app_folder(parts[i]) >= rank_app_folder(own))
          g_test_fail_printf("%s includes from src/app/%s", path, parts[i]);
    }
  }
  g_assert_cmpuint(count, >, 50);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/layers/includes", test_includes);
  g_test_add_func("/layers/formats", test_formats);
  g_test_add_func("/layers/app", test_app);
  return g_test_run();
}
