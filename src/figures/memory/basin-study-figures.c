/* The figures that are plots and nothing more. */
#include "figures/memory/basin-memory-figures.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "figures/basin-board.h"

BasinFigure *basin_overfitting_figure_new(const BasinOverfitting *overfitting) {
  BasinBoard *board = basin_board_new(
      sizeof *board, 3, (const char *[]){"curve", "x", "y", "training_rmse", "true_rmse", NULL});
  const BasinFit *fits = overfitting->fits;
  board->finding = g_strdup_printf(
      _("Regularising takes the MLP’s true error from %s to %s, and the NEF’s from %s to %s."),
      basin_number_format_fixed(fits[BASIN_FIT_LARGE_MLP].true_error, 2).text,
      basin_number_format_fixed(fits[BASIN_FIT_DECAYED_MLP].true_error, 2).text,
      basin_number_format_fixed(fits[BASIN_FIT_BARE_NEF].true_error, 2).text,
      basin_number_format_fixed(fits[BASIN_FIT_REGULARISED_NEF].true_error, 2).text);
  board->note = g_strdup(_("Each title gives the root-mean-square error on the samples, and then "
                           "against the true curve."));
  for (guint i = 0; i < BASIN_OVERFIT_SAMPLES; i++)
    basin_board_add_cells(board, "samples", 4,
                          (double[]){overfitting->sample_x[i], overfitting->sample_y[i], NAN, NAN});

  for (BasinFitKind kind = 0; kind < BASIN_N_FITS; kind++) {
    const BasinFit *fit = &fits[kind];
    g_autofree char *title = g_strdup_printf("%s: %s; %s", basin_fit_kind_get_title(kind),
                                             basin_number_format_fixed(fit->training_error, 2).text,
                                             basin_number_format_fixed(fit->true_error, 2).text);
    BasinPlot *plot = basin_board_add_plot(board, title, &(BasinAxis){_("Input"), -1.05, 1.05},
                                           &(BasinAxis){_("Output"), -1.8, 1.8});
    const BasinSeries all[] = {
        {_("True curve"), BASIN_LINE_STARTS, overfitting->x, overfitting->truth,
         .ink = BASIN_INK_MUTED, .line = BASIN_LINE_DASHED},
        {_("Learned curve"), BASIN_LINE_STARTS, overfitting->x, fit->y},
        {_("Noisy samples"), BASIN_OVERFIT_SAMPLES, overfitting->sample_x, overfitting->sample_y,
         .ink = 1, .line = BASIN_LINE_NONE, .marker = BASIN_MARKER_CIRCLE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(all); i++)
      basin_board_add_series(board, plot, &all[i]);
    for (guint i = 0; i < BASIN_LINE_STARTS; i++)
      basin_board_add_cells(
          board, basin_fit_kind_get_title(kind), 4,
          (double[]){overfitting->x[i], fit->y[i], fit->training_error, fit->true_error});
  }
  return &board->figure;
}

static BasinRunner find_winner(const BasinRace *race, gboolean whitened) {
  BasinRunner winner = BASIN_RUNNER_CONJUGATE_GRADIENT; /* which cannot diverge */
  for (BasinRunner runner = 0; runner < BASIN_N_RUNNERS; runner++)
    if (race->errors[whitened][runner][BASIN_RACE_PASSES] <
        race->errors[whitened][winner][BASIN_RACE_PASSES])
      winner = runner;
  return winner;
}

BasinFigure *basin_race_figure_new(const BasinRace *race) {
  BasinBoard *board = basin_board_new(
      sizeof *board, 2, (const char *[]){"optimiser", "whitened", "passes", "error", NULL});
  const BasinRunner raw = find_winner(race, FALSE), white = find_winner(race, TRUE);
  const double lowest = race->errors[TRUE][white][BASIN_RACE_PASSES];
  board->finding = g_strdup_printf(
      _("The lowest error is %s on raw inputs (%s), and %s on whitened ones (%s)."),
      basin_number_format(race->errors[FALSE][raw][BASIN_RACE_PASSES]).text,
      basin_runner_get_title(raw), basin_number_format(lowest).text, basin_runner_get_title(white));
  board->note = g_strdup(_("An 8-12-2 network learns from 200 samples whose spread differs a "
                           "hundredfold between directions. A curve that stops has diverged."));
  for (guint whitened = 0; whitened < 2; whitened++) {
    BasinPlot *plot = basin_board_add_plot(
        board, whitened ? _("Whitened inputs") : _("Raw inputs"),
        &(BasinAxis){_("Passes over the samples"), 0, BASIN_RACE_PASSES, .whole = TRUE},
        &(BasinAxis){_("Error (log scale)"), pow(10, floor(log10(MIN(lowest, 1e-3)))), 1,
                     .logarithmic = TRUE});
    for (BasinRunner runner = 0; runner < BASIN_N_RUNNERS; runner++) {
      const double *errors = race->errors[whitened][runner];
      basin_board_add_series(board, plot,
                             &(BasinSeries){basin_runner_get_title(runner), BASIN_RACE_PASSES + 1,
                                            NULL, errors, .ink = runner, .badged = TRUE});
      for (guint pass = 0; pass <= BASIN_RACE_PASSES; pass++)
        basin_board_add_cells(board, basin_runner_get_title(runner), 3,
                              (double[]){whitened, pass, errors[pass]});
    }
  }
  return &board->figure;
}

static char *dup_survey_finding(const BasinSurveySetup *setup) {
  const guint *fixed = setup->fixed;
  if (setup->varied == BASIN_VARY_SYMBOLS)
    return g_strdup_printf(
        _("Accuracy by the number of symbols (dimensions: %u, noise vectors: %u)."),
        fixed[BASIN_VARY_DIMENSIONS], fixed[BASIN_VARY_NOISE]);
  if (setup->varied == BASIN_VARY_DIMENSIONS)
    return g_strdup_printf(
        _("Accuracy by the number of dimensions (symbols: %u, noise vectors: %u)."),
        fixed[BASIN_VARY_SYMBOLS], fixed[BASIN_VARY_NOISE]);
  return g_strdup_printf(_("Accuracy by the amount of noise (symbols: %u, dimensions: %u)."),
                         fixed[BASIN_VARY_SYMBOLS], fixed[BASIN_VARY_DIMENSIONS]);
}

BasinFigure *basin_survey_figure_new(const BasinSurvey *survey) {
  BasinBoard *board = basin_board_new(
      sizeof *board, 2,
      (const char *[]){"memory", "symbols", "dimensions", "noise", "cosine", "correct", NULL});
  const BasinSurveySetup *setup = &survey->setup;
  const double last = survey->levels[survey->n_levels - 1];
  const BasinAxis axes[] = {
      [BASIN_VARY_SYMBOLS] = {_("Symbols (log scale)"), 0.8 * survey->levels[0], 1.25 * last,
                              .logarithmic = TRUE},
      [BASIN_VARY_DIMENSIONS] = {_("Dimensions"), 0, 1.04 * last},
      [BASIN_VARY_NOISE] = {_("Noise vectors"), 0, 1.05 * last, .whole = TRUE},
  };
  BasinPlot *cosine =
      basin_board_add_plot(board, _("How clean the output is"), &axes[setup->varied],
                           &(BasinAxis){_("Mean cosine with the symbol"), 0, 1.03});
  BasinPlot *correct =
      basin_board_add_plot(board, _("How often the right symbol is nearest"), &axes[setup->varied],
                           &(BasinAxis){_("Correct"), 0, 1.03, .percent = TRUE});
  guint points = 0;
  for (guint memory = 0; memory < BASIN_SURVEY_MEMORIES; memory++) {
    if (!survey->titles[memory])
      continue;
    points += survey->n_levels;
    const gboolean ideal = memory == BASIN_CONTENDER_IDEAL;
    BasinSeries series = {survey->titles[memory],
                          survey->n_levels,
                          survey->levels,
                          survey->cosine[memory],
                          .ink = ideal ? BASIN_INK_TEXT : (BasinInk)memory - 1,
                          .line = ideal ? BASIN_LINE_DASHED : BASIN_LINE_SOLID,
                          .marker = BASIN_MARKER_CIRCLE + memory};
    basin_board_add_series(board, cosine, &series);
    series.y = survey->correct[memory];
    basin_board_add_series(board, correct, &series);
    for (guint level = 0; level < survey->n_levels && !isnan(series.y[level]); level++) {
      double cells[] = {setup->fixed[0], setup->fixed[1], setup->fixed[2],
                        survey->cosine[memory][level], series.y[level]};
      cells[setup->varied] = survey->levels[level];
      basin_board_add_cells(board, series.label, G_N_ELEMENTS(cells), cells);
    }
  }
  board->finding = dup_survey_finding(setup);
  board->note = g_strdup_printf(
      _("A memory that merely passed its cue on would be correct as often as the ideal one; only "
        "the cosine shows whether it cleans. Measured points: %u of %u, with %u probes each."),
      basin_table_count_rows(board->table), points, setup->probes);
  return &board->figure;
}

BasinFigure *basin_question_figure_new(const BasinQuestion *question) {
  BasinBoard *board =
      basin_board_new(sizeof *board, 1, (const char *[]){"symbol", "before", "after", NULL});
  board->finding =
      question->answer
          ? g_strdup_printf(_("The memory answers “%s”, with a cosine of %s."), question->answer,
                            basin_number_format_fixed(question->answer_cosine, 2).text)
          : g_strdup(_("The memory stays silent: no symbol is near enough."));
  board->note = g_strdup_printf(_("Before cleanup the nearest of its %u symbols is “%s”, at %s."),
                                question->symbols, question->candidates[0].name,
                                basin_number_format_fixed(question->candidates[0].before, 2).text);
  const char *names[BASIN_CANDIDATES + 1] = {NULL};
  double x[2][BASIN_CANDIDATES], y[2][BASIN_CANDIDATES];
  for (guint i = 0; i < question->n_candidates; i++) {
    const BasinCandidate *candidate = &question->candidates[i];
    names[i] = candidate->name;
    x[0][i] = i - 0.2;
    x[1][i] = i + 0.2;
    y[0][i] = candidate->before;
    y[1][i] = candidate->after;
    basin_board_add_cells(board, names[i], 2, (double[]){y[0][i], y[1][i]});
  }
  BasinPlot *plot =
      basin_board_add_plot(board, NULL, &(BasinAxis){_("Nearest symbols"), .categories = names},
                           &(BasinAxis){_("Cosine with the symbol"), -0.2, 1.02});
  for (guint after = 0; after < 2; after++)
    basin_board_add_series(board, plot,
                           &(BasinSeries){after ? _("After cleanup") : _("Before cleanup"),
                                          question->n_candidates, x[after], y[after],
                                          .ink = after ? 0 : 1, .bar_width = 0.38});
  return &board->figure;
}

BasinFigure *basin_tuning_figure_new(const BasinTuning *tuning) {
  BasinBoard *board = basin_board_new(sizeof *board, 1,
                                      (const char *[]){"neuron", "x", "rate_hz", "decoded", NULL});
  const gboolean of_symbol = tuning->axis == BASIN_TUNING_SIMILARITY;
  board->finding =
      g_strdup_printf(_("Tuning curves of neurons %u to %u, of %u."), tuning->first + 1,
                      tuning->first + tuning->n_curves, tuning->neurons);
  board->note = g_strdup(
      of_symbol ? _("One symbol’s neurons stay silent until the cue resembles it more than chance.")
                : _("The curves are random and fixed; learning finds only how to add them up."));
  const char *const titles[] = {
      [BASIN_TUNING_INPUT] = _("Input"),
      [BASIN_TUNING_PREFERRED] = _("The cue along the neuron’s preferred direction"),
      [BASIN_TUNING_SIMILARITY] = _("The cue’s cosine with the symbol"),
  };
  const BasinAxis across = {titles[tuning->axis], tuning->x[0], tuning->x[BASIN_TUNING_POINTS - 1]};
  BasinPlot *rates =
      basin_board_add_plot(board, NULL, &across, &(BasinAxis){_("Rate (Hz)"), .from_zero = TRUE});
  for (guint j = 0; j < tuning->n_curves; j++) {
    const double *curve = tuning->rates[j];
    const gboolean falls = curve[0] > curve[BASIN_TUNING_POINTS - 1];
    basin_board_add_series(board, rates,
                           &(BasinSeries){of_symbol ? _("A neuron")
                                          : falls   ? _("Prefers low values")
                                                    : _("Prefers high values"),
                                          BASIN_TUNING_POINTS, tuning->x, curve, .ink = falls,
                                          .weight = 0.6});
    for (guint i = 0; i < BASIN_TUNING_POINTS; i++)
      basin_board_add_cells(board, NULL, 4,
                            (double[]){tuning->first + j + 1, tuning->x[i], curve[i],
                                       tuning->has_decoded ? tuning->decoded[i] : NAN});
  }
  if (tuning->has_decoded)
    basin_board_add_series(
        board, basin_board_add_plot(board, NULL, &across, &(BasinAxis){_("Decoded output")}),
        &(BasinSeries){of_symbol ? _("Weighted sum of these neurons")
                                 : _("Weighted sum of all the neurons"),
                       BASIN_TUNING_POINTS, tuning->x, tuning->decoded, .ink = BASIN_INK_TEXT});
  return &board->figure;
}
