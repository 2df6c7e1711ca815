/* What the session is looking at, and moving that through time. */
#include "app/session/basin-session-private.h"

void basin_session_init_viewpoint(BasinSession *self) {
  self->viewpoint = (BasinViewpoint){
      .task = -1,
      .pinned = g_array_new(FALSE, FALSE, sizeof(BasinUnit)),
      .lesion = -1,
  };
}

static void drop_cue(BasinViewpoint *viewpoint) {
  g_clear_pointer(&viewpoint->cue, basin_pattern_unref);
  g_clear_pointer(&viewpoint->start, g_bytes_unref);
}

void basin_session_clear_viewpoint(BasinSession *self) {
  drop_cue(&self->viewpoint);
  g_clear_pointer(&self->viewpoint.pinned, g_array_unref);
}

static gboolean have_same_shape(const BasinModel *a, const BasinModel *b) {
  if (a->kind != b->kind || a->n_pools != b->n_pools || a->n_projections != b->n_projections)
    return FALSE;
  for (guint p = 0; p < a->n_pools; p++)
    if (a->pools[p].units != b->pools[p].units)
      return FALSE;
  for (guint p = 0; p < a->n_projections; p++)
    if (a->projections[p].from != b->projections[p].from ||
        a->projections[p].to != b->projections[p].to)
      return FALSE;
  return TRUE;
}

static guint clamp_pattern(BasinSession *self, guint pattern) {
  return MIN(pattern, MAX(basin_pattern_set_count(self->document->patterns), 1) - 1);
}

BasinChange basin_session_fit_viewpoint(BasinSession *self, const BasinDocument *old) {
  BasinViewpoint *viewpoint = &self->viewpoint;
  const BasinModel *model = self->document->model;
  BasinChange changes = 0;

  if (!have_same_shape(old->model, model)) {
    drop_cue(viewpoint);
    viewpoint->has_unit = FALSE;
    g_array_set_size(viewpoint->pinned, 0);
    basin_session_drop_trace(self);
    changes |= BASIN_CHANGE_CUE | BASIN_CHANGE_SELECTION | BASIN_CHANGE_TRACE;
  }
  if (old->model != model) {
    /* The same moment, at another number of ticks. */
    guint before = old->model->ticks_per_interval, after = model->ticks_per_interval;
    viewpoint->run_on = viewpoint->run_on * after / before;
    viewpoint->state = MIN(viewpoint->state * after / before, basin_session_get_last_state(self));
    viewpoint->task = viewpoint->task < (int)model->tasks->len ? viewpoint->task : -1;
    changes |= BASIN_CHANGE_STATE | BASIN_CHANGE_TASK;
  }
  if (old->patterns != self->document->patterns) {
    viewpoint->pattern = clamp_pattern(self, viewpoint->pattern);
    basin_session_drop_answers(self);
    changes |= BASIN_CHANGE_CUE | BASIN_CHANGE_ANSWERS;
  }
  if (viewpoint->lesion >= (int)self->document->damage->lesions->len) {
    viewpoint->lesion = (int)self->document->damage->lesions->len - 1;
    changes |= BASIN_CHANGE_SELECTION;
  }
  return changes;
}

const BasinViewpoint *basin_session_get_viewpoint(BasinSession *self) {
  return &self->viewpoint;
}

const BasinPattern *basin_session_get_pattern(BasinSession *self) {
  if (self->viewpoint.cue)
    return self->viewpoint.cue;
  if (basin_pattern_set_count(self->document->patterns) == 0)
    return self->blank;
  return basin_pattern_set_get(self->document->patterns, self->viewpoint.pattern);
}

const BasinTask *basin_session_get_task(BasinSession *self) {
  int task = self->viewpoint.task;
  return task < 0 ? NULL : self->document->model->tasks->pdata[task];
}

guint basin_session_get_state(BasinSession *self) {
  return self->trace ? MIN(self->viewpoint.state, self->trace->ticks) : self->viewpoint.state;
}

guint basin_session_get_last_state(BasinSession *self) {
  return basin_model_count_ticks(self->document->model) + self->viewpoint.run_on;
}

void basin_session_set_pattern(BasinSession *self, guint pattern) {
  pattern = clamp_pattern(self, pattern);
  if (pattern == self->viewpoint.pattern && !self->viewpoint.cue && !self->viewpoint.start)
    return;
  drop_cue(&self->viewpoint);
  self->viewpoint.pattern = pattern;
  basin_session_announce(self, BASIN_CHANGE_CUE);
}

void basin_session_set_cue(BasinSession *self, const BasinPattern *cue, GBytes *start) {
  g_return_if_fail(!start || g_bytes_get_size(start) ==
                                 sizeof(float) * basin_model_count_units(self->document->model));
  BasinViewpoint old = self->viewpoint;
  self->viewpoint.cue = cue ? basin_pattern_ref(cue) : NULL;
  self->viewpoint.start = start ? g_bytes_ref(start) : NULL;
  drop_cue(&old);
  basin_session_announce(self, BASIN_CHANGE_CUE);
}

void basin_session_set_state(BasinSession *self, guint state) {
  state = MIN(state, basin_session_get_last_state(self));
  if (state == self->viewpoint.state)
    return;
  self->viewpoint.state = state;
  basin_session_announce(self, BASIN_CHANGE_STATE);
}

void basin_session_set_run_on(BasinSession *self, guint ticks) {
  self->viewpoint.run_on = ticks;
  self->viewpoint.state = MIN(self->viewpoint.state, basin_session_get_last_state(self));
  basin_session_announce(self, BASIN_CHANGE_CUE | BASIN_CHANGE_STATE);
}

void basin_session_set_task(BasinSession *self, int task) {
  if (task == self->viewpoint.task || task < -1 || task >= (int)self->document->model->tasks->len)
    return;
  self->viewpoint.task = task;
  basin_session_drop_answers(self);
  basin_session_announce(self, BASIN_CHANGE_TASK | BASIN_CHANGE_ANSWERS);
}

void basin_session_choose_task(BasinSession *self, const char *name) {
  const GPtrArray *tasks = basin_session_get_document(self)->model->tasks;
  int task = (int)tasks->len - 1;
  while (task >= 0 && g_strcmp0(((const BasinTask *)tasks->pdata[task])->name, name) != 0)
    task--;
  basin_session_set_task(self, task);
}

void basin_session_set_show(BasinSession *self, BasinShow show) {
  if (show == self->viewpoint.show)
    return;
  self->viewpoint.show = show;
  /* As a change of cue, because the run may have to record more. */
  basin_session_announce(self, BASIN_CHANGE_SELECTION | BASIN_CHANGE_CUE);
}

static gboolean has_unit(BasinSession *self, BasinUnit unit) {
  const BasinModel *model = self->document->model;
  return unit.pool < model->n_pools && unit.unit < model->pools[unit.pool].units;
}

void basin_session_select_unit(BasinSession *self, const BasinUnit *unit) {
  self->viewpoint.has_unit = unit && has_unit(self, *unit);
  if (self->viewpoint.has_unit)
    self->viewpoint.unit = *unit;
  basin_session_announce(self, BASIN_CHANGE_SELECTION);
}

void basin_session_pin_unit(BasinSession *self, BasinUnit unit, gboolean pinned) {
  GArray *units = self->viewpoint.pinned;
  for (guint i = units->len; i-- > 0;) {
    BasinUnit other = g_array_index(units, BasinUnit, i);
    if (basin_unit_equal(other, unit))
      g_array_remove_index(units, i);
  }
  if (pinned && has_unit(self, unit))
    g_array_append_val(units, unit);
  basin_session_announce(self, BASIN_CHANGE_SELECTION);
}

void basin_session_select_lesion(BasinSession *self, int lesion) {
  lesion = CLAMP(lesion, -1, (int)self->document->damage->lesions->len - 1);
  if (lesion == self->viewpoint.lesion)
    return;
  self->viewpoint.lesion = lesion;
  basin_session_announce(self, BASIN_CHANGE_SELECTION);
}

/* A step by pattern ends on a settled state: this pattern's first, then the next one's. */
static gboolean step_pattern(BasinSession *self, gboolean forward) {
  const BasinViewpoint *viewpoint = &self->viewpoint;
  guint last = basin_session_get_last_state(self);
  if (!forward || viewpoint->state == last) {
    guint count = basin_pattern_set_count(self->document->patterns);
    if (forward ? viewpoint->pattern + 1 >= count : viewpoint->pattern == 0)
      return FALSE;
    basin_session_set_pattern(self, forward ? viewpoint->pattern + 1 : viewpoint->pattern - 1);
  }
  basin_session_set_state(self, last);
  return TRUE;
}

gboolean basin_session_step(BasinSession *self, BasinEvery step, gboolean forward) {
  if (step == BASIN_EVERY_PATTERN)
    return step_pattern(self, forward);
  guint state = self->viewpoint.state;
  if (state == (forward ? basin_session_get_last_state(self) : 0))
    return FALSE;
  guint size = step == BASIN_EVERY_TICK ? 1 : self->document->model->ticks_per_interval;
  basin_session_set_state(self, (forward ? state / size + 1 : (state - 1) / size) * size);
  return TRUE;
}

static gboolean play_step(gpointer data) {
  BasinSession *self = data;
  if (!basin_session_step(self, self->activity.step, TRUE))
    basin_session_set_playing(self, FALSE);
  return G_SOURCE_CONTINUE;
}

static void schedule_playing(BasinSession *self) {
  g_clear_handle_id(&self->play_source, g_source_remove);
  if (self->activity.playing)
    self->play_source = g_timeout_add(1000 / self->activity.speed, play_step, self);
  basin_session_announce(self, BASIN_CHANGE_ACTIVITY);
}

void basin_session_set_playing(BasinSession *self, gboolean playing) {
  if (playing == self->activity.playing)
    return;
  if (playing && self->activity.step != BASIN_EVERY_PATTERN &&
      self->viewpoint.state == basin_session_get_last_state(self))
    basin_session_set_state(self, 0);
  self->activity.playing = playing;
  schedule_playing(self);
}

void basin_session_settle_from_start(BasinSession *self) {
  basin_session_set_step(self, BASIN_EVERY_TICK);
  basin_session_set_state(self, 0);
  basin_session_set_playing(self, TRUE);
}

void basin_session_set_step(BasinSession *self, BasinEvery step) {
  self->activity.step = step;
  basin_session_announce(self, BASIN_CHANGE_ACTIVITY);
}

void basin_session_set_speed(BasinSession *self, double speed) {
  g_return_if_fail(speed > 0);
  self->activity.speed = speed;
  schedule_playing(self);
}
