/* What a window shows, without the widgets: a document with its history, the viewpoint on it, and
 * the results that follow from the two.
 *
 * Signals: "changed" (BasinChange), "failed" (a heading and a message, for the user), and
 * "pointed" (BasinPointer). */
#pragma once

#include "analysis/tasks/basin-answers.h"
#include "figures/basin-network-figure.h"
#include "formats/basin-document.h"

typedef enum {
  BASIN_CHANGE_OPENED = 1 << 0, /* another piece of work altogether; comes with all the rest */
  BASIN_CHANGE_MODEL = 1 << 1,
  BASIN_CHANGE_PATTERNS = 1 << 2, /* or the test patterns */
  BASIN_CHANGE_WEIGHTS = 1 << 3,  /* the current set, with its progress and curves */
  BASIN_CHANGE_DAMAGE = 1 << 4,
  BASIN_CHANGE_DOCUMENT = 1 << 5, /* any part of it, extras included; or its history */
  BASIN_CHANGE_CUE = 1 << 6,      /* the pattern being looked at, or how long it runs */
  BASIN_CHANGE_STATE = 1 << 7,
  BASIN_CHANGE_TASK = 1 << 8,
  BASIN_CHANGE_SELECTION = 1 << 9, /* units, the lesion in hand, or what the units show */
  BASIN_CHANGE_TRACE = 1 << 10,
  BASIN_CHANGE_ANSWERS = 1 << 11,
  BASIN_CHANGE_ACTIVITY = 1 << 12, /* playing or training, or their settings */
  BASIN_CHANGE_ALL = (1 << 13) - 1,
} BasinChange;

#define BASIN_CHANGE_NETWORK (BASIN_CHANGE_MODEL | BASIN_CHANGE_WEIGHTS | BASIN_CHANGE_DAMAGE)

#define BASIN_TYPE_SESSION (basin_session_get_type())
G_DECLARE_FINAL_TYPE(BasinSession, basin_session, BASIN, SESSION, GObject)

BasinSession *basin_session_new(const BasinDocument *document);
/* Starts afresh, with no history. */
void basin_session_open(BasinSession *self, const BasinDocument *document);
/* The same as a command that can be undone, and that keeps the lesson's notebook. */
void basin_session_replace(BasinSession *self, const BasinDocument *document, const char *title);
/* Takes the notebook among these extras. Answers are not for Undo to take back. */
void basin_session_keep_notebook(BasinSession *self, GHashTable *extras);

/* The document. Pointers last until the next change; workers take references. */

const BasinDocument *basin_session_get_document(BasinSession *self);
/* Every edit is: copy the document, change the copy, hand it in here. `title` names the command
 * for Undo. Edits in a row with one `merge_key` (may be NULL) are undone together. */
void basin_session_edit(BasinSession *self, const BasinDocument *edited, const char *title,
                        const char *merge_key);
/* Ends such a run of edits, as when a slider is let go. */
void basin_session_seal(BasinSession *self);
void basin_session_edit_model(BasinSession *self, const BasinModel *model, const char *title,
                              const char *merge_key);
/* Replaces the lesion at `position`, or appends it if that is past the end. NULL removes it. */
void basin_session_put_lesion(BasinSession *self, guint position, const BasinLesion *lesion,
                              const char *title, const char *merge_key);
void basin_session_heal(BasinSession *self);
/* Replaces the intact weights, soon, with ones drawn from the document's seed. */
void basin_session_renew_weights(BasinSession *self);

/* NULL if there is nothing to undo or redo. */
const char *basin_session_get_undo_title(BasinSession *self);
const char *basin_session_get_redo_title(BasinSession *self);
void basin_session_undo(BasinSession *self);
void basin_session_redo(BasinSession *self);

/* The viewpoint: always valid for the document. Setters clamp or ignore what is out of range. */

typedef struct {
  guint pattern;     /* 0 if there are none */
  BasinPattern *cue; /* the user's own, looked at in place of that pattern; or NULL */
  GBytes *start;     /* floats for BasinRun's `start`, with a cue; or NULL */
  guint state;       /* as asked for; draw basin_session_get_state() */
  guint run_on;      /* ticks past the model's last */
  int task;          /* among the model's, or -1 */
  BasinShow show;
  gboolean has_unit;
  BasinUnit unit;
  GArray *pinned; /* BasinUnit */
  int lesion;     /* the one in hand, whose places are outlined; or -1 */
} BasinViewpoint;

const BasinViewpoint *basin_session_get_viewpoint(BasinSession *self);
/* The own cue, or else the chosen pattern, or else an empty one. */
const BasinPattern *basin_session_get_pattern(BasinSession *self);
/* May be NULL. */
const BasinTask *basin_session_get_task(BasinSession *self);
/* The state to draw, which the trace is sure to hold. */
guint basin_session_get_state(BasinSession *self);
guint basin_session_get_last_state(BasinSession *self);

/* Drops any own cue. */
void basin_session_set_pattern(BasinSession *self, guint pattern);
/* Either may be NULL. */
void basin_session_set_cue(BasinSession *self, const BasinPattern *cue, GBytes *start);
void basin_session_set_state(BasinSession *self, guint state);
void basin_session_set_run_on(BasinSession *self, guint ticks);
void basin_session_set_task(BasinSession *self, int task);
/* NULL, or a name that the model lacks, chooses none. */
void basin_session_choose_task(BasinSession *self, const char *name);
void basin_session_set_show(BasinSession *self, BasinShow show);
/* NULL selects none. */
void basin_session_select_unit(BasinSession *self, const BasinUnit *unit);
void basin_session_pin_unit(BasinSession *self, BasinUnit unit, gboolean pinned);
void basin_session_select_lesion(BasinSession *self, int lesion);

/* Time. */

typedef struct {
  gboolean playing;
  BasinEvery step; /* how far one step of playing goes */
  double speed;    /* steps a second */
  gboolean training;
  guint goal_epoch;         /* where the training under way, or else a whole run, would end */
  gboolean follow_patterns; /* training slows to `speed` and shows each pattern */
} BasinActivity;

const BasinActivity *basin_session_get_activity(BasinSession *self);
/* Says whether there was anywhere to go. */
gboolean basin_session_step(BasinSession *self, BasinEvery step, gboolean forward);
/* Back to state 0, as a command that can be undone. */
void basin_session_restart(BasinSession *self);
/* From the last state, playing starts over. */
void basin_session_set_playing(BasinSession *self, gboolean playing);
/* Plays tick by tick from state 0. */
void basin_session_settle_from_start(BasinSession *self);
void basin_session_set_step(BasinSession *self, BasinEvery step);
void basin_session_set_speed(BasinSession *self, double speed);

/* Training. A damaged network is trained into a new weight set. Changing the options carries on
 * with them; any other edit to the network stops training. */

typedef enum {
  BASIN_TRAIN_PATTERN,
  BASIN_TRAIN_EPOCH,
  BASIN_TRAIN_RUN, /* up to the next multiple of the model's epochs, or the criterion */
} BasinTrainSpan;

void basin_session_train(BasinSession *self, BasinTrainSpan span);
void basin_session_stop_training(BasinSession *self);
void basin_session_set_follow_patterns(BasinSession *self, gboolean follow);

/* Results. They lag a moment behind changes, and are NULL rather than of the wrong shape. */

/* One pattern, with every forward field at every state, and deltas while they are shown. */
const BasinTrace *basin_session_get_trace(BasinSession *self);
/* The same for the intact twin: the very same trace if nothing is damaged. */
const BasinTrace *basin_session_get_intact_trace(BasinSession *self);
/* The weights as damaged, while the viewpoint shows weights. */
const BasinWeights *basin_session_get_shown_weights(BasinSession *self);
/* To the viewpoint's task. */
const BasinAnswers *basin_session_get_answers(BasinSession *self);

/* The pointer on a figure. */

typedef enum {
  BASIN_GESTURE_PRESS,
  BASIN_GESTURE_DRAG,
  BASIN_GESTURE_RELEASE,
  BASIN_GESTURE_SCROLL,
} BasinGesture;

typedef struct {
  BasinGesture gesture;
  BasinPick pick;
  double x, y;      /* in the figure's pixels */
  double scroll;    /* notches towards the user */
  gboolean passing; /* a point that a quick drag jumped over; its end follows at once */
} BasinPointer;

/* Lets the side pane act on a gesture on a picture of the network, and says whether it did. */
gboolean basin_session_offer_pointer(BasinSession *self, const BasinPointer *pointer);

void basin_session_fail(BasinSession *self, const char *heading, const GError *error);
