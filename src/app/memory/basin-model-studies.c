#include "app/memory/basin-study.h"

#include <glib/gi18n.h>

#include "app/session/basin-session-picture.h"
#include "figures/memory/basin-memory-figures.h"

/* Samples times inputs times the smaller of the two, which is about what a solver's work is. */
#define MOST_SOLVER_WORK 2e9

static gboolean spikes(const BasinDocument *document) {
  return document->model->kind->spikes;
}

static BasinFigure *make_raster(const BasinStudyInput *input, BasinWork *work, GError **error) {
  if (!input->trace || !input->trace->spikes)
    return basin_notice_figure_new(_("The spikes appear here once the pattern has run."));
  return basin_raster_figure_new(input->trace, 0, input->state, input->document->patterns);
}

static gboolean point_at_raster(BasinSession *session, const BasinPointer *pointer, guint grip,
                                BasinStudyInput *input) {
  basin_session_point_at_time(session, pointer);
  return FALSE;
}

static const BasinStudy raster = {
    "spikes",
    N_("Spikes"),
    .make = make_raster,
    .follows = BASIN_CHANGE_TRACE | BASIN_CHANGE_STATE,
    .applies = spikes,
    .point = point_at_raster,
};

static gboolean has_symbols(const BasinDocument *document) {
  return basin_question_applies(document->model);
}

static BasinFigure *make_question(const BasinStudyInput *input, BasinWork *work, GError **error) {
  const BasinNetwork network = basin_document_get_network(input->document);
  g_autoptr(BasinQuestion) question = basin_question_ask(&network, input->texts[0], input->texts[1],
                                                         basin_work_get_cancellable(work), error);
  return question ? basin_question_figure_new(question) : NULL;
}

static const BasinStudy symbols = {
    "symbols",
    N_("Symbols"),
    N_("Any word is a symbol. * binds, + adds, and ~ is the rough inverse."),
    {
        {"structure", N_("Structure"), BASIN_CONTROL_TEXT,
         .text = "chase*verb + dog*subj + cat*obj"},
        {"role", N_("Ask for"), BASIN_CONTROL_TEXT, .text = "obj"},
    },
    make_question,
    .follows = BASIN_CHANGE_NETWORK,
    .applies = has_symbols,
};

static gboolean has_neurons(const BasinDocument *document) {
  return basin_tuning_count_pages(document->model) > 0;
}

static BasinFigure *make_tuning(const BasinStudyInput *input, BasinWork *work, GError **error) {
  const BasinNetwork network = basin_document_get_network(input->document);
  g_autofree BasinTuning *tuning = basin_tuning_new(&network, (guint)input->values[0] - 1);
  return basin_tuning_figure_new(tuning);
}

static const BasinStudy tuning = {
    "tuning",
    N_("Tuning curves"),
    NULL,
    {{"neurons", N_("Group of neurons"), BASIN_CONTROL_SPIN, 1, 1, 100000, 1}},
    make_tuning,
    .follows = BASIN_CHANGE_NETWORK,
    .applies = has_neurons,
};

static gboolean is_linear(const BasinDocument *document) {
  return document->model->kind == &basin_kind_linear;
}

static BasinFigure *make_solutions(const BasinStudyInput *input, BasinWork *work, GError **error) {
  const BasinDocument *document = input->document;
  if (!basin_pairs_check(document->model, document->patterns, error))
    return NULL;
  g_auto(BasinPairs) pairs =
      basin_pairs_gather(document->model, basin_pattern_set_get_all(document->patterns),
                         basin_pattern_set_count(document->patterns));
  g_autoptr(BasinArray) inputs = basin_rows_add_constant(pairs.cues);
  if ((double)MAX(inputs->rows, inputs->columns) * inputs->columns * inputs->columns >
      MOST_SOLVER_WORK)
    return basin_notice_figure_new(_("This model is too large to solve four times over."));
  return basin_solutions_figure_new(basin_solutions_new(inputs, pairs.targets));
}

static const BasinStudy solutions = {
    "solutions",
    N_("Solvers"),
    .make = make_solutions,
    .follows = BASIN_CHANGE_MODEL | BASIN_CHANGE_PATTERNS,
    .applies = is_linear,
};

static gboolean has_pictures(const BasinDocument *document) {
  return basin_shift_study_applies(document->model, document->patterns);
}

static BasinFigure *make_shifts(const BasinStudyInput *input, BasinWork *work, GError **error) {
  GCancellable *cancellable = basin_work_get_cancellable(work);
  g_autoptr(BasinShiftStudy) study = basin_shift_study_new(
      input->document->model, input->document->patterns, input->values[2], cancellable);
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  return basin_shift_figure_new(study, input->values[0], input->values[1]);
}

static const BasinStudy shifts = {
    "shifts",
    N_("Shifted pictures"),
    NULL,
    {
        {"right", N_("Right"), BASIN_CONTROL_SLIDER, 1, -BASIN_FARTHEST_SHIFT, BASIN_FARTHEST_SHIFT,
         0.1},
        {"down", N_("Down"), BASIN_CONTROL_SLIDER, 0, -BASIN_FARTHEST_SHIFT, BASIN_FARTHEST_SHIFT,
         0.1},
        {"weight", N_("Tangent weight"), BASIN_CONTROL_SLIDER, 3, 0, 5, 0.1},
    },
    make_shifts,
    .follows = BASIN_CHANGE_MODEL | BASIN_CHANGE_PATTERNS,
    .applies = has_pictures,
};

const BasinStudy *const basin_model_studies[] = {&raster,    &symbols, &tuning,
                                                 &solutions, &shifts,  NULL};
