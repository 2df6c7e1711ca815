#include "formats/basin-locale.h"

#include <glib/gi18n.h>
#include <locale.h>

char *basin_program_dup_folder(const char *program) {
  g_autofree char *path = g_find_program_in_path(program);
  return g_path_get_dirname(path ? path : program);
}

void basin_locale_adopt(const char *program) {
  setlocale(LC_ALL, "");
  g_autofree char *folder = basin_program_dup_folder(program);
  g_autofree char *built = g_build_filename(folder, "..", "..", "po", NULL);
  bindtextdomain(GETTEXT_PACKAGE,
                 g_file_test(built, G_FILE_TEST_IS_DIR) ? built : BASIN_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
