#include <glib/gi18n.h>
#include <locale.h>

#include "app/basin-appearance.h"
#include "app/basin-application.h"

int main(int argc, char **argv) {
  setlocale(LC_ALL, "");
  g_autofree char *folder = basin_program_dup_folder(argv[0]);
  g_autofree char *built = g_build_filename(folder, "..", "..", "po", NULL);
  bindtextdomain(GETTEXT_PACKAGE,
                 g_file_test(built, G_FILE_TEST_IS_DIR) ? built : BASIN_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);

  g_autoptr(GApplication) application = basin_application_new(argv[0]);
  return g_application_run(application, argc, argv);
}
