#include <glib/gi18n.h>
#include <locale.h>

#include "app/basin-application.h"

int main(int argc, char **argv) {
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, BASIN_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);

  g_autoptr(GApplication) application = basin_application_new(argv[0]);
  return g_application_run(application, argc, argv);
}
