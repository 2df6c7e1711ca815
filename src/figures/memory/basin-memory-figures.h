/* The figures of the feedforward memories. Each keeps what it needs of its arguments. */
#pragma once

#include "figures/basin-figure.h"
#include "memory/studies/basin-overfitting.h"
#include "memory/studies/basin-question.h"
#include "memory/studies/basin-race.h"
#include "memory/studies/basin-shift-study.h"
#include "memory/studies/basin-solutions.h"
#include "memory/studies/basin-survey.h"
#include "memory/studies/basin-tuning.h"

/* Every position picks a point: `x` is its place on the line, and `index` is the stored point
 * under it, or G_MAXUINT. */
BasinFigure *basin_playground_figure_new(const BasinPlayground *playground);

BasinFigure *basin_overfitting_figure_new(const BasinOverfitting *overfitting);
BasinFigure *basin_race_figure_new(const BasinRace *race);
BasinFigure *basin_survey_figure_new(const BasinSurvey *survey);
/* Takes the solutions. */
BasinFigure *basin_solutions_figure_new(BasinSolutions *solutions);
/* The first few pictures, moved by this many pixels, and what each network makes of them. */
BasinFigure *basin_shift_figure_new(const BasinShiftStudy *study, double right, double down);
BasinFigure *basin_question_figure_new(const BasinQuestion *question);
BasinFigure *basin_tuning_figure_new(const BasinTuning *tuning);

/* The trace must hold spikes and the output at every tick. Picks states. */
BasinFigure *basin_raster_figure_new(const BasinTrace *trace, guint pattern, guint state,
                                     const BasinPatternSet *stored);
