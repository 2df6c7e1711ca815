#include <glib/gi18n.h>

#include "cli/basin-command.h"
#include "network/basin-kind.h"

static gboolean run(BasinOptions *options, GError **error) {
  if (!basin_options_parse(options, NULL, error))
    return FALSE;
  g_autoptr(BasinTable) table = basin_table_new((const char *[]){"name", "kind", "title", NULL});
  g_auto(GStrv) names = basin_bundled_dup_names();
  for (guint i = 0; names[i]; i++) {
    g_autoptr(BasinModel) model = basin_bundled_dup_model(names[i]);
    basin_table_add_text(table, names[i]);
    basin_table_add_text(table, model->kind->name);
    basin_table_add_text(table, model->title);
  }
  basin_print_table(table);
  return TRUE;
}

const BasinCommand basin_command_models = {"models", N_("List the bundled models"), 0, run};
