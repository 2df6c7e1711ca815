/* The files that commands write, and what they may replace. */
#include <glib/gi18n.h>

#include "cli/basin-command.h"
#include "formats/io/basin-file-type.h"
#include "formats/io/basin-save.h"

/* The same under every name that a file has. NULL if it is absent, or a device. */
static char *dup_identity(GFile *file) {
  g_autoptr(GFileInfo) info =
      g_file_query_info(file, "standard::type,id::file", G_FILE_QUERY_INFO_NONE, NULL, NULL);
  return info && g_file_info_get_file_type(info) == G_FILE_TYPE_REGULAR
             ? g_strdup(g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_ID_FILE))
             : NULL;
}

static gboolean is_same(gconstpointer a, gconstpointer b) {
  g_autofree char *own = dup_identity((GFile *)a), *other = dup_identity((GFile *)b);
  return own ? g_strcmp0(own, other) == 0
             : g_file_equal((GFile *)a, (GFile *)b) && !g_file_query_exists((GFile *)a, NULL);
}

static gboolean is_input(const BasinOptions *options, GFile *operand, GFile *file) {
  g_autoptr(GPtrArray) inputs = basin_project_list_files(operand);
  if (options->patterns)
    g_ptr_array_add(inputs, g_file_new_for_commandline_arg(options->patterns));
  if (options->weights)
    g_ptr_array_add(inputs, g_file_new_for_commandline_arg(options->weights[0]));
  return g_ptr_array_find_with_equal_func(inputs, file, is_same, NULL);
}

static gboolean check_loss(const BasinOptions *options, const char *path, GFile *file,
                           BasinOutputKind kind, GError **error) {
  if (options->replace || !g_file_query_exists(file, NULL))
    return TRUE;
  g_autoptr(GFile) operand = g_file_new_for_commandline_arg(options->operand);
  const gboolean is_workspace = basin_file_has_extension(file, BASIN_WORKSPACE_EXTENSION);
  /* Work may go on in place: in its workspace, or in weights that no lesion spoils. */
  if (is_workspace ? kind != BASIN_OUTPUT_PLAIN && is_same(file, operand)
                   : kind == BASIN_OUTPUT_TRAINED && !options->lesions &&
                         basin_file_has_extension(file, ".mat"))
    return TRUE;
  if (is_input(options, operand, file))
    return basin_input_fail(
        error, _("%s is one of this command’s inputs. Choose another name, or add --replace."),
        path);
  if (is_workspace || basin_file_has_extension(file, ".basin"))
    return basin_input_fail(error, _("%s holds other work. Choose another name, or add --replace."),
                            path);
  return TRUE;
}

gboolean basin_output_claim(BasinOptions *options, const char *path, BasinOutputKind kind,
                            GFile **file, GError **error) {
  if (!path)
    return TRUE;
  *file = g_file_new_for_commandline_arg(path);
  const gboolean taken = g_ptr_array_find_with_equal_func(options->outputs, *file, is_same, NULL);
  g_ptr_array_add(options->outputs, *file);
  if (taken)
    return basin_usage_fail(error, _("Two options would both write %s."), path);
  if (kind == BASIN_OUTPUT_DOCUMENT && !basin_file_has_extension(*file, ".basin") &&
      !basin_file_has_extension(*file, BASIN_WORKSPACE_EXTENSION))
    return basin_usage_fail(error, _("--out takes a .basin model, or a %s workspace."),
                            BASIN_WORKSPACE_EXTENSION);
  return basin_file_check_writable(*file, error) && check_loss(options, path, *file, kind, error);
}

gboolean basin_output_save_document(GFile *file, const BasinDocument *document, GError **error) {
  if (basin_file_has_extension(file, BASIN_WORKSPACE_EXTENSION))
    return basin_workspace_save(file, document, error);
  if (basin_damage_is_active(document->damage))
    basin_print_message("%s", _("A model file holds no lesions: its weights are saved intact."));
  g_autoptr(BasinProject) project = basin_document_dup_project(document);
  return basin_project_save(file, project, error);
}
