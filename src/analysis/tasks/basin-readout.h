/* What a network is saying at one state, for any model and any cue. */
#pragma once

#include "network/basin-pattern-set.h"
#include "network/basin-task.h"
#include "network/basin-trace.h"

typedef struct {
  char *response;  /* "eagle"; NULL while it says nothing */
  char *expected;  /* what the pattern's targets would say; NULL if it has none */
  char *faults;    /* where every unit must meet its target, those that do not, or ""; else NULL */
  double strength; /* the activation or similarity behind the response, or the best candidate's */
  gboolean given;  /* the units read are all clamped, so the response is no answer of its own */
} BasinReadout;

/* Reads as the `chosen` task does. If that is NULL or names nothing, it uses the model's first task
 * that names things, or else the stored item nearest to the output; and since a chosen task has its
 * own idea of what is right, nothing is then expected. The trace must hold the state's activations.
 */
BasinReadout basin_readout_take(const BasinTrace *trace, guint pattern, guint state,
                                const BasinPatternSet *stored, const BasinTask *chosen);
gboolean basin_readout_is_right(const BasinReadout *readout);
void basin_readout_clear(BasinReadout *readout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinReadout, basin_readout_clear)

/* The response in quotation marks, or "no answer"; translated, for use within a sentence. */
char *basin_readout_dup_quoted(const BasinTrace *trace, guint pattern, guint state,
                               const BasinPatternSet *stored, const BasinTask *chosen);
/* The state's number and the response, as a translated heading. */
char *basin_readout_dup_heading(const BasinTrace *trace, guint pattern, guint state,
                                const BasinPatternSet *stored);
