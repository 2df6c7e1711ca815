#include <glib/gi18n.h>

#include "cli/basin-command.h"
#include "formats/basin-model-file.h"
#include "network/basin-kind.h"

static gboolean run(BasinOptions *options, GError **error) {
  if (!basin_options_parse(options, NULL, error))
    return FALSE;
  g_autoptr(BasinTable) table = basin_table_new((const char *[]){"name", "kind", "title", NULL});
  g_auto(GStrv) names = basin_bundled_dup_names();
  for (guint i = 0; names[i]; i++) {
    g_autoptr(GFile) file = basin_bundled_dup_file(names[i]);
    g_autoptr(BasinSource) source = basin_source_load(file, NULL, error);
    g_auto(BasinModelFiles) files = {NULL};
    g_autoptr(BasinModel) model = source ? basin_model_read(source, &files, error) : NULL;
    if (!model)
      return FALSE;
    basin_table_add_text(table, names[i]);
    basin_table_add_text(table, model->kind->name);
    basin_table_add_text(table, model->title);
  }
  basin_print_table(table);
  return TRUE;
}

const BasinCommand basin_command_models = {"models", N_("List the bundled models"), 0, run};
