#include "app/basin-application.h"
#include "formats/basin-locale.h"

int main(int argc, char **argv) {
  basin_locale_adopt(argv[0]);

  g_autoptr(GApplication) application = basin_application_new(argv[0]);
  return g_application_run(application, argc, argv);
}
