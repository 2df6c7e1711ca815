#include "app/memory/basin-study.h"

#include <glib/gi18n.h>

#include "figures/memory/basin-memory-figures.h"

/* clang-format off */
#define SEED_CONTROL {"seed", N_("Seed"), BASIN_CONTROL_SPIN, 1, 1, 999, 1}
/* clang-format on */

enum {
  LEARNER,
  POINTS,
  START,
  SEED
};

static BasinFigure *make_playground(const BasinStudyInput *input, BasinWork *work, GError **error) {
  BasinPlaygroundSetup setup = {(BasinLineLearner)input->values[LEARNER],
                                .n_points = (guint)input->values[POINTS], input->values[START],
                                (guint64)input->values[SEED]};
  memcpy(setup.points, input->points, sizeof setup.points);
  const BasinPlayground playground = basin_playground_compute(&setup);
  return basin_playground_figure_new(&playground);
}

static gboolean point_at_playground(BasinSession *session, const BasinPointer *pointer, guint grip,
                                    BasinStudyInput *input) {
  const gboolean holds_point = grip < BASIN_MOST_POINTS;
  if (pointer->pick.kind != BASIN_PICK_POINT ||
      (holds_point && pointer->gesture != BASIN_GESTURE_DRAG))
    return FALSE;
  *(holds_point ? &input->points[grip] : &input->values[START]) = pointer->pick.x;
  return TRUE;
}

static const BasinStudy playground = {
    "playground",
    N_("Playground"),
    N_("Drag the stored points. Click anywhere else to start a roll there."),
    {
        [LEARNER] = {"learner", N_("Network"), BASIN_CONTROL_CHOICE, BASIN_LEARNER_TANGENT_MLP, 0,
                     BASIN_N_LINE_LEARNERS - 1, 1, basin_line_learner_get_title},
        [POINTS] = {"points", N_("Stored points"), BASIN_CONTROL_SPIN, 5, 1, BASIN_MOST_POINTS, 1},
        [START] = {"start", N_("Start"), BASIN_CONTROL_SLIDER, 0.31, -1, 1, 0.01},
        [SEED] = SEED_CONTROL,
    },
    make_playground,
    .point = point_at_playground,
    .points = basin_playground_usual_points,
};

static BasinFigure *make_overfitting(const BasinStudyInput *input, BasinWork *work,
                                     GError **error) {
  const double *values = input->values;
  const BasinOverfitting overfitting = basin_overfitting_compute(
      &(BasinOverfittingSetup){values[0], values[1], values[2], (guint64)values[3]});
  return basin_overfitting_figure_new(&overfitting);
}

static const BasinStudy overfitting = {
    "overfitting",
    N_("Overfitting"),
    NULL,
    {
        {"noise", N_("Sample noise"), BASIN_CONTROL_SLIDER, 0.2, 0, 0.5, 0.01},
        {"decay", N_("Weight decay"), BASIN_CONTROL_SLIDER, 0.001, 0, 0.02, 0.0001},
        {"regularisation", N_("Regularisation"), BASIN_CONTROL_SLIDER, 0.3, 0, 1, 0.01},
        SEED_CONTROL,
    },
    make_overfitting,
};

static BasinFigure *make_solvers(const BasinStudyInput *input, BasinWork *work, GError **error) {
  return basin_solutions_figure_new(
      basin_solutions_new_example((BasinProblem)input->values[0], (guint64)input->values[1]));
}

static const BasinStudy solvers = {
    "solvers",
    N_("Solvers"),
    NULL,
    {
        {"problem", N_("Problem"), BASIN_CONTROL_CHOICE, 0, 0, BASIN_N_PROBLEMS - 1, 1,
         basin_problem_get_title},
        SEED_CONTROL,
    },
    make_solvers,
};

static BasinFigure *make_race(const BasinStudyInput *input, BasinWork *work, GError **error) {
  const BasinRace race =
      basin_race_compute(&(BasinRaceSetup){input->values[0], (guint64)input->values[1]});
  return basin_race_figure_new(&race);
}

static const BasinStudy race = {
    "optimisers",
    N_("Optimisers"),
    NULL,
    {{"rate", N_("Learning rate"), BASIN_CONTROL_SLIDER, 0.1, 0.01, 1, 0.01}, SEED_CONTROL},
    make_race,
};

static const char *get_varied_title(guint varied) {
  const char *const titles[BASIN_N_VARIED] = {_("Symbols"), _("Dimensions"), _("Noise")};
  return titles[varied];
}

static void report_survey(const BasinSurvey *survey, gpointer work) {
  basin_work_report(work, basin_survey_figure_new(survey));
}

static BasinFigure *make_survey(const BasinStudyInput *input, BasinWork *work, GError **error) {
  const double *values = input->values;
  BasinSurvey survey =
      basin_survey_begin(&(BasinSurveySetup){(BasinVaried)values[0],
                                             {(guint)values[1], (guint)values[2], (guint)values[3]},
                                             (guint)values[4],
                                             1});
  if (!basin_survey_measure(&survey, report_survey, work, basin_work_get_cancellable(work), error))
    return NULL;
  return basin_survey_figure_new(&survey);
}

static const BasinStudy survey = {
    "accuracy",
    N_("Accuracy"),
    NULL,
    {
        {"against", N_("Against"), BASIN_CONTROL_CHOICE, 0, 0, BASIN_N_VARIED - 1, 1,
         get_varied_title},
        {"symbols", N_("Symbols"), BASIN_CONTROL_SPIN, 300, 2, 20000, 50},
        {"dimensions", N_("Dimensions"), BASIN_CONTROL_SPIN, 128, 2, 1000, 16},
        {"noise", N_("Noise"), BASIN_CONTROL_SPIN, 4, 0, 50, 1},
        {"probes", N_("Probes"), BASIN_CONTROL_SPIN, 300, 10, 10000, 100},
    },
    make_survey,
    .slow = TRUE,
};

const BasinStudy *const basin_demo_studies[] = {&playground, &overfitting, &solvers,
                                                &race,       &survey,      NULL};
