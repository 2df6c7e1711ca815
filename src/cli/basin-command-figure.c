#include <glib/gi18n.h>

#include "cli/basin-figure-views.h"
#include "formats/io/basin-csv.h"
#include "formats/io/basin-save.h"

#define SMALLEST_SIDE 200
#define LARGEST_SIDE 8000

static gboolean parse_size(const char *text, guint64 size[2], GError **error) {
  g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
  gboolean valid = g_strv_length(sides) == 2;
  for (guint i = 0; valid && i < 2; i++)
    valid = g_ascii_string_to_unsigned(sides[i], 10, SMALLEST_SIDE, LARGEST_SIDE, &size[i], NULL);
  return valid || basin_usage_fail(error, _("--size must be WIDTHxHEIGHT, each from %d to %d."),
                                   SMALLEST_SIDE, LARGEST_SIDE);
}

static gboolean save(BasinOptions *options, const BasinFigureRequest *request, GError **error) {
  if (!request->view || !request->out)
    return basin_usage_fail(error, _("Give both --view and --out."));
  g_autofree char *lower = g_ascii_strdown(request->out, -1);
  gboolean as_numbers = g_str_has_suffix(lower, ".csv");
  BasinPicture picture = BASIN_PICTURE_PNG;
  guint64 size[] = {1200, 800};
  BasinFigureMaker make = basin_figure_views_find(request->view, error);
  GFile *file = NULL;
  if (!make || (!as_numbers && !basin_picture_from_name(request->out, &picture, error)) ||
      (request->size && !parse_size(request->size, size, error)) ||
      !basin_output_claim(options, request->out, BASIN_OUTPUT_PLAIN, &file, error))
    return FALSE;

  g_autoptr(BasinSetup) setup = basin_setup_new(options, BASIN_WEIGHTS_NEEDED, error);
  g_autoptr(BasinFigure) figure = setup ? make(request, setup, error) : NULL;
  if (!figure)
    return FALSE;
  if (as_numbers) {
    g_autoptr(BasinTable) table = basin_figure_tabulate(figure);
    return basin_csv_save(file, table, error);
  }
  BasinLook look = {request->dark, request->high_contrast, 1};
  g_autoptr(GBytes) bytes =
      basin_figure_render(figure, &look, (double)size[0], (double)size[1], picture, error);
  return bytes && basin_file_save(file, bytes, error);
}

static gboolean run(BasinOptions *options, GError **error) {
  BasinFigureRequest r = {.state = BASIN_USUAL_STATE};
  const GOptionArg text = G_OPTION_ARG_FILENAME;
  const GOptionEntry own[] = {
      {"view", 0, 0, text, &r.view,
       N_("network, twin, difference, unfolded, backward, weight-changes, weights, state-space, "
          "similarity, dendrogram, basins, nearest, course or update"),
       N_("VIEW")},
      {"out", 0, 0, text, &r.out, N_("A picture (.png, .svg, .pdf), or its numbers (.csv)"),
       N_("FILE")},
      {"pattern", 0, 0, text, &r.pattern, N_("The pattern, by its number or its name"), "N"},
      {"state", 0, 0, G_OPTION_ARG_INT, &r.state, N_("The state, from 0"), "N"},
      {"show", 0, 0, text, &r.show,
       N_("What units show: activation, net-input, error, delta, incoming or outgoing"),
       N_("WHAT")},
      {"unit", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &r.units,
       N_("A unit, by number or label; course takes several"), N_("POOL[UNIT]")},
      {"projection", 0, 0, text, &r.projection, N_("One projection's weights, not all"),
       N_("FROM:TO")},
      {"hinton", 0, 0, G_OPTION_ARG_NONE, &r.hinton, N_("Draw weights as squares")},
      {"pool", 0, 0, text, &r.pool, N_("The pool whose state space is drawn"), N_("POOL")},
      {"by", 0, 0, text, &r.tag, N_("Colour patterns by this tag"), N_("TAG")},
      {"where", 0, 0, text, &r.where, N_("Draw only these patterns in state space"),
       N_("TAG=VALUE")},
      {"items", 0, 0, text, &r.items, N_("The three items of a basin map"), "A,B,C"},
      {"size", 0, 0, text, &r.size, N_("In pixels or points (1200x800)"), N_("WIDTHxHEIGHT")},
      {"dark", 0, 0, G_OPTION_ARG_NONE, &r.dark, N_("Draw on a dark background")},
      {"high-contrast", 0, 0, G_OPTION_ARG_NONE, &r.high_contrast,
       N_("Draw with stronger contrast")},
      {NULL},
  };
  gboolean done = basin_options_parse(options, own, error);
  r.threads = options->threads;
  done = done && save(options, &r, error);
  for (const GOptionEntry *entry = own; entry->long_name; entry++)
    if (entry->arg == text)
      g_free(*(char **)entry->arg_data);
  g_strfreev(r.units);
  return done;
}

const BasinCommand basin_command_figure = {"figure", N_("Draw any view of the window into a file"),
                                           BASIN_TAKES_NETWORK | BASIN_TAKES_REPLACE, run};
