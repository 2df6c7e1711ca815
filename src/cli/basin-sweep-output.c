#include "cli/basin-sweep-output.h"

#include <glib/gi18n.h>

#include "analysis/sweeps/basin-sweep-words.h"
#include "cli/basin-command.h"
#include "figures/sweeps/basin-sweep-figure.h"
#include "formats/io/basin-csv.h"
#include "formats/sweeps/basin-observations-csv.h"
#include "numeric/basin-workers.h"

void basin_sweep_output_clear(BasinSweepOutput *output) {
  g_free(output->out);
  g_free(output->patients);
  g_free(output->outcome);
  g_strfreev(output->formats);
  g_clear_object(&output->folder);
  g_clear_pointer(&output->observations, g_array_unref);
}

GOptionEntry *basin_sweep_output_dup_entries(BasinSweepOutput *output, const GOptionEntry *own) {
  const GOptionEntry shared[] = {
      {"out", 0, 0, G_OPTION_ARG_FILENAME, &output->out, N_("The folder for the results"), "DIR"},
      {"replace", 0, 0, G_OPTION_ARG_NONE, &output->replace,
       N_("Delete the results that the folder already holds")},
      {"figure", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &output->formats,
       N_("The figure’s format: svg (the default), pdf or png; may be repeated"), "FORMAT"},
      {"outcome", 0, 0, G_OPTION_ARG_FILENAME, &output->outcome,
       N_("The outcome to draw by group, in place of “correct”"), "NAME"},
      {"patients", 0, 0, G_OPTION_ARG_FILENAME, &output->patients,
       N_("Draw patients’ scores from a CSV file over the curves"), "FILE"},
  };
  GArray *entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
  for (; own->long_name; own++)
    g_array_append_vals(entries, own, 1);
  g_array_append_vals(entries, shared, G_N_ELEMENTS(shared));
  return (GOptionEntry *)g_array_free(entries, FALSE);
}

static gboolean read_patients(BasinSweepOutput *output, const BasinSweep *sweep, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_path(output->patients);
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(BasinSource) source = basin_source_load(file, notes, error);
  output->observations = source ? basin_observations_read(source, sweep, error) : NULL;
  basin_print_notes(notes);
  return output->observations != NULL;
}

gboolean basin_sweep_output_begin(BasinSweepOutput *output, const BasinRecipe *recipe,
                                  const BasinSweep *sweep, GError **error) {
  if (!output->formats)
    output->formats = g_strsplit("svg", ",", -1);
  for (char **format = output->formats; *format; format++)
    if (basin_option_choose("--figure", *format, basin_sweep_figure_formats, error) < 0)
      return FALSE;
  if (output->outcome) {
    const GPtrArray *outcomes = sweep->scorer->outcomes;
    g_autofree const char **names = g_new0(const char *, outcomes->len + 1);
    memcpy(names, outcomes->pdata, outcomes->len * sizeof *names);
    int index = basin_option_choose("--outcome", output->outcome, names, error);
    if (index < 0)
      return FALSE;
    output->outcome_index = index;
  }
  if (output->patients && !read_patients(output, sweep, error))
    return FALSE;
  output->folder = g_file_new_for_path(output->out);
  g_autoptr(GError) failure = NULL;
  if (basin_sweep_folder_claim(output->folder, recipe, output->replace, &failure))
    return TRUE;
  if (g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_EXISTS))
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS, "%s %s", failure->message,
                _("To delete them instead, add --replace."));
  else
    g_propagate_error(error, g_steal_pointer(&failure));
  return FALSE;
}

static gboolean save_figures(const BasinSweepOutput *output, const BasinSummary *summary,
                             GError **error) {
  g_autoptr(BasinFigure) figure =
      basin_sweep_figure_new(summary, output->outcome_index, output->observations);
  for (char **format = output->formats; *format; format++) {
    BasinPicture picture =
        basin_option_choose("--figure", *format, basin_sweep_figure_formats, NULL);
    if (!basin_sweep_folder_save_figure(output->folder, basin_sweep_figure_formats[picture],
                                        basin_sweep_figure_render(figure, picture, error), error))
      return FALSE;
  }
  if (!output->observations)
    return TRUE;
  g_autoptr(BasinTable) placed = basin_observations_tabulate(output->observations, summary);
  g_autoptr(GFile) file = g_file_get_child(output->folder, "overlay.csv");
  return basin_csv_save(file, placed, error);
}

typedef struct {
  const BasinSweepOutput *output;
  const BasinRecipe *recipe;
  const BasinSummary *summary;
  GError *errors[2];
} Saving;

/* Loading fonts takes about as long as writing the tables. */
static void save_part(guint job, guint worker, gpointer data) {
  Saving *saving = data;
  if (job == 0)
    save_figures(saving->output, saving->summary, &saving->errors[job]);
  else
    basin_sweep_folder_save(saving->output->folder, saving->recipe, saving->summary,
                            &saving->errors[job]);
}

gboolean basin_sweep_output_finish(const BasinSweepOutput *output, const BasinRecipe *recipe,
                                   const BasinSweep *sweep, guint threads, GError **error) {
  g_autoptr(BasinSummary) summary = basin_summary_new(sweep);
  Saving saving = {output, recipe, summary};
  basin_workers_run(threads, G_N_ELEMENTS(saving.errors), save_part, &saving);
  if (saving.errors[0] || saving.errors[1]) {
    g_propagate_error(error, g_steal_pointer(&saving.errors[saving.errors[1] != NULL]));
    g_clear_error(&saving.errors[0]);
    return FALSE;
  }
  g_autofree char *failures = basin_summary_dup_failures(summary);
  if (failures)
    basin_print_message("%s", failures);
  g_autoptr(BasinTable) table = basin_summary_tabulate(summary);
  basin_print_table(table);
  return TRUE;
}
