/* Tasks and their outcomes in words, translated. */
#pragma once

#include "network/basin-task.h"

/* How the answer is read, each class of error, and who takes part, a line each. `task` may be
 * NULL. */
char *basin_task_dup_description(const BasinTask *task);

/* Basin's own outcomes are translated; a task's classes of error keep their names. */
const char *basin_outcome_get_title(const char *outcome);
