#include "network/basin-kind.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The shares are those of the handbook's semantic network, which has 7 intervals. */
static double take_sevenths(double intervals, guint sevenths) {
  return intervals < 2 ? intervals / 2 : round(intervals * sevenths / 7);
}

BasinEvent basin_model_get_usual_event(const BasinModel *model, guint pool, BasinEventKind kind) {
  const double all = model->intervals;
  BasinEvent event = {kind, pool, 0, all, kind == BASIN_EVENT_TARGET, model->pools[pool].units};
  if (kind == BASIN_EVENT_TARGET && model->kind->settles) {
    event.duration = take_sevenths(all, 2);
    event.start = all - event.duration;
  } else if (kind != BASIN_EVENT_TARGET && model->pools[pool].role == BASIN_ROLE_INOUT) {
    /* It must be let go, or it has nothing to learn. */
    event.duration = take_sevenths(all, 3);
  } else if (kind != BASIN_EVENT_TARGET && !model->kind->settles && !model->kind->spikes) {
    /* A feedforward network answers at once, and rolls only if its cue is released. */
    event.duration = 1;
  }
  return event;
}

const char *basin_kind_get_tick_title(const BasinKind *kind) {
  return kind->tick_title ? _(kind->tick_title) : _("State");
}
