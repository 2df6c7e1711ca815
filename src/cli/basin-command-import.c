#include <glib/gi18n.h>
#include <string.h>

#include "cli/basin-command.h"
#include "editing/basin-import.h"
#include "editing/basin-memory-proposal.h"
#include "formats/io/basin-file-type.h"
#include "formats/model/basin-model-keys.h"
#include "recurrent/basin-recurrent.h"

static int find_column(const BasinSheet *sheet, const char *text, GError **error) {
  const guint count = basin_sheet_count_columns(sheet);
  const int index = basin_sheet_find_column(sheet, text);
  guint64 number;
  if (index < 0 && g_ascii_string_to_unsigned(text, 10, 1, count, &number, NULL))
    return number - 1;
  if (index < 0)
    basin_input_fail(error, _("There is no column “%s”. Give a heading, or a number from 1 to %u."),
                     text, count);
  return index;
}

/* FIRST[..LAST]=USE, where USE is a word, or ROLE:POOL for units. */
static gboolean apply_mapping(const BasinSheet *sheet, GArray *columns, const char *mapping,
                              GError **error) {
  const char *equals = strrchr(mapping, '=');
  if (!equals || equals == mapping || !equals[1])
    return basin_usage_fail(error, _("Write “%s” as FIRST[..LAST]=USE."), mapping);
  g_autofree char *range = g_strndup(mapping, equals - mapping);
  g_auto(GStrv) ends = g_strsplit(range, "..", 2);
  g_auto(GStrv) use = g_strsplit(equals + 1, ":", 2);
  const int first = find_column(sheet, ends[0], error);
  const int last = first >= 0 && ends[1] ? find_column(sheet, ends[1], error) : first;
  if (last < 0)
    return FALSE;
  const int choice = basin_option_choose("--column", use[0],
                                         use[1] ? basin_role_names : basin_column_use_names, error);
  if (choice < 0)
    return FALSE;
  if (choice == (use[1] ? (int)BASIN_ROLE_HIDDEN : (int)BASIN_COLUMN_UNIT))
    return basin_usage_fail(error, _("For units, write input:POOL, output:POOL or inout:POOL."));
  const BasinRange chosen = {.column = MIN(first, last), .columns = ABS(last - first) + 1};
  if (use[1])
    basin_import_set_pool(columns, chosen, use[1], choice);
  else
    basin_import_set_use(columns, chosen, choice);
  return TRUE;
}

static BasinDocument *read_table(const BasinSource *source, GStrv mappings, const BasinKind *kind,
                                 GError **error) {
  g_autoptr(BasinSheet) sheet = basin_columns_read_sheet(source, error);
  if (!sheet)
    return NULL;
  /* What is suggested beyond the guess suits the guessed pools alone. */
  g_autoptr(GArray) columns = !kind->settles ? basin_columns_guess_for_memory(sheet)
                              : mappings     ? basin_columns_guess(sheet, NULL)
                                             : basin_import_suggest(sheet, NULL);
  for (; mappings && *mappings; mappings++)
    if (!apply_mapping(sheet, columns, *mappings, error))
      return NULL;
  g_autoptr(BasinTable) preview = basin_columns_dup_preview(sheet, columns);
  basin_print_table(preview);
  return basin_import_new_document(sheet, columns, kind, error);
}

static BasinDocument *read_patterns(GFile *file, const BasinSource *source, GError **error) {
  g_autoptr(BasinProject) project = basin_project_read(file, source, NULL, error);
  if (!project)
    return NULL;
  basin_print_notes(project->notes);
  return basin_document_new(project);
}

static gboolean run(BasinOptions *options, GError **error) {
  g_autofree char *out = NULL, *kind = NULL;
  g_auto(GStrv) mappings = NULL;
  const GOptionEntry entries[] = {
      {"out", 0, 0, G_OPTION_ARG_FILENAME, &out,
       N_("Save a model with its files (.basin), or a workspace (.basinz)"), N_("FILE")},
      {"column", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &mappings,
       N_("What a table’s columns are for: name, frequency, tag, ignore, input:POOL, output:POOL "
          "or inout:POOL; repeatable"),
       N_("FIRST[..LAST]=USE")},
      {"kind", 0, 0, G_OPTION_ARG_FILENAME, &kind,
       N_("The kind of network for a table (default: recurrent)"), "recurrent|linear|mlp|nef"},
      {NULL},
  };
  GFile *output = NULL;
  if (!basin_options_parse(options, entries, error) ||
      !basin_output_claim(options, out, BASIN_OUTPUT_DOCUMENT, &output, error))
    return FALSE;
  if (kind && basin_option_choose("--kind", kind, basin_proposed_kind_names, error) < 0)
    return FALSE;
  const BasinKind *chosen = kind ? basin_kind_format_find(kind, NULL)->kind : &basin_recurrent_kind;
  g_autoptr(GFile) file = g_file_new_for_commandline_arg(options->operand);
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(BasinSource) source = basin_source_load(file, notes, error);
  if (!source)
    return FALSE;
  const gboolean is_table = basin_source_identify(source) == BASIN_FILE_TABLE;
  if (!is_table && (!out || mappings || kind))
    return basin_usage_fail(error, _("Only a table has columns to preview. Give just --out."));
  g_autoptr(BasinDocument) document =
      is_table ? read_table(source, mappings, chosen, error) : read_patterns(file, source, error);
  if (!document)
    return FALSE;
  basin_print_notes(notes);
  return !out || basin_output_save_document(output, document, error);
}

const BasinCommand basin_command_import = {
    "import", N_("Propose a network for a table of items or a file of patterns"),
    BASIN_TAKES_FILE | BASIN_TAKES_REPLACE, run};
