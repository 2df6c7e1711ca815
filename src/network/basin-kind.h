/* What a kind of network provides. Everything else reaches it through basin_run() and
 * BasinTrainer, and so works for every kind. */
#pragma once

#include "network/basin-trainer.h"

/* The patterns of one weight update. */
typedef struct {
  const BasinPattern *const *patterns;
  guint n_patterns;
  guint64 noise_draw;
  GCancellable *cancellable;
} BasinBatch;

struct BasinKind {
  const char *name; /* in the model file */

  /* A kind with options of its own keeps them in a struct that starts with the BasinModel and holds
   * no pointers. This is its size, or 0. */
  gsize model_size;
  /* Sets those options, and any defaults that differ from the usual. May be NULL. */
  void (*set_defaults)(BasinModel *model);
  /* Hidden units come in groups of this many, which share their weights. 0 is 1. */
  guint hidden_group;
  /* What a tick is, as an untranslated axis title. NULL: a step of continuous time. */
  const char *tick_title;
  gboolean spikes;

  /* Starting weights, in place of uniform ones. May be NULL. */
  BasinWeights *(*draw_weights)(const BasinModel *model, guint64 seed);
  /* Patterns that follow from the model alone, or NULL if it has none. If it has, its starting
   * weights already know them, and neither needs a file. May be NULL. */
  BasinPatternSet *(*make_patterns)(const BasinModel *model);

  /* The name of a symbol in a trace's `recalls`. NULL if the kind fills in none. */
  char *(*dup_symbol_name)(guint symbol);

  /* Fills a trace made for this run. May stop early once the run is cancelled. */
  void (*run)(const BasinRun *run, BasinTrace *trace);

  /* Refuses patterns that the kind cannot learn. May be NULL. */
  gboolean (*check_training)(const BasinModel *model, const BasinPatternSet *patterns,
                             GError **error);
  /* A learner is the kind's working copy of the weights. The network's weights already hold any
   * damage, so its `damage` matters only for activation noise. */
  gpointer (*learner_new)(const BasinNetwork *network, const BasinPatternSet *patterns,
                          const BasinProgress *progress, guint threads);
  /* Adds the batch's errors to `errors` and updates the weights; or, if cancelled, does neither
   * and returns FALSE. */
  gboolean (*learner_update)(gpointer learner, const BasinBatch *batch, BasinErrors *errors);
  /* Writes the present values into a copy of the weights that it started from, and sets the
   * progress's `change` and `rates` if the next update depends on them. */
  void (*learner_read)(gconstpointer learner, BasinWeights *weights, BasinProgress *progress);
  void (*learner_free)(gpointer learner);

  /* It follows the equations of a recurrent network, from any start state. */
  gboolean settles;
};

/* When a pool gets an input or a target if nobody says: an event with no values. Tables that stored
 * models name are timed by this, so it must not change. */
BasinEvent basin_model_get_usual_event(const BasinModel *model, guint pool, BasinEventKind kind);

/* What a model's states count, translated: "State", or the kind's own word. */
const char *basin_kind_get_tick_title(const BasinKind *kind);
