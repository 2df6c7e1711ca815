/* Cues of one's own, made by changing a pattern's inputs. Targets stay, to judge the answer by. */
#pragma once

#include "network/basin-model.h"
#include "network/basin-pattern.h"
#include "numeric/basin-random.h"

/* `share` of the way from `a` to `b`, with the name and the targets of the nearer. An input that
 * only one of them has fades to 0 towards the other, and is gone at the end. */
BasinPattern *basin_cue_blend(const BasinPattern *a, const BasinPattern *b, double share);

/* The rest edit a pattern that is not yet shared. With one seed, more of a change contains less. */

/* Frees each unit from its input with this probability, for the network to fill in. */
void basin_cue_erase(BasinPattern *pattern, double share, guint64 seed);
/* Adds Gaussian noise to every input. Clamps between 0 and 1 stay there. */
void basin_cue_add_noise(BasinPattern *pattern, double deviation, guint64 seed);
/* The same for one event, unless it is a target. If `bounded`, no clamp moves out of 0 to 1. */
void basin_event_add_noise(BasinEvent *event, double deviation, gboolean bounded,
                           BasinRandom *random);

/* Gives one unit this input in place of any other; NAN gives it none. The input lasts as long as
 * the pool's other input, or the pattern's, or else for the first half of the run. */
void basin_cue_paint(BasinPattern *pattern, const BasinModel *model, BasinUnit unit,
                     BasinEventKind kind, float value);
/* Holds one unit at `value` from a state to the end. */
void basin_cue_clamp_from(BasinPattern *pattern, const BasinModel *model, BasinUnit unit,
                          guint state, float value);
/* Drops the inputs that no longer reach any unit, and the targets unless they are to be kept. */
void basin_cue_tidy(BasinPattern *pattern, gboolean keep_targets);
