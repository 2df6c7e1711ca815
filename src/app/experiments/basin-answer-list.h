/* Answers item by item, "duck → bird": the network's as it now is, or the trials behind one point
 * of a sweep. Activating one opens it in the twin view. */
#pragma once

#include "analysis/sweeps/basin-summary.h"
#include "app/widgets/basin-panel.h"

#define BASIN_TYPE_ANSWER_LIST (basin_answer_list_get_type())
G_DECLARE_FINAL_TYPE(BasinAnswerList, basin_answer_list, BASIN, ANSWER_LIST, BasinPanel)

void basin_answer_list_show_trials(BasinAnswerList *self, const BasinSummary *summary,
                                   BasinCurve curve, guint level);
void basin_answer_list_show_present(BasinAnswerList *self);
/* Drops a list of trials unless they are of this sweep, which may be NULL. */
void basin_answer_list_follow(BasinAnswerList *self, const BasinSweep *sweep);
