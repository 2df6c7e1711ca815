#include "formats/basin-bundled.h"

#include <stdlib.h>
#include <string.h>

#include "basin-model-resources.h"
#include "formats/io/basin-text.h"
#include "formats/model/basin-model-file.h"

#define FOLDER "/org/basin_workbench/Basin/models/"

GStrv basin_bundled_dup_names(void) {
  g_auto(GStrv) folders = g_resource_enumerate_children(basin_models_get_resource(), FOLDER,
                                                        G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (guint i = 0; folders && folders[i]; i++) {
    g_autofree char *name = g_path_get_basename(folders[i]);
    g_autoptr(GFile) file = basin_bundled_dup_file(name);
    if (file)
      g_strv_builder_add(builder, name);
  }
  GStrv names = g_strv_builder_end(builder);
  qsort(names, g_strv_length(names), sizeof *names, basin_compare_strings);
  return names;
}

GFile *basin_bundled_dup_file(const char *name) {
  g_autofree char *path = g_strconcat(FOLDER, name, "/", name, ".basin", NULL);
  if (!g_resource_get_info(basin_models_get_resource(), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL,
                           NULL, NULL))
    return NULL;
  g_autofree char *uri = g_strconcat("resource://", path, NULL);
  return g_file_new_for_uri(uri);
}

BasinModel *basin_bundled_dup_model(const char *name) {
  g_autoptr(GFile) file = basin_bundled_dup_file(name);
  g_autoptr(BasinSource) source = basin_source_load(file, NULL, NULL);
  g_auto(BasinModelFiles) files = {NULL};
  return basin_model_read(source, &files, NULL);
}
