/* What every memory does at its two ends, for some patterns of a run that go through together.
 *
 * State 0 shows the first cue alone. At each later state, the cue is the input of that tick. */
#pragma once

#include "memory/basin-memory.h"

typedef struct {
  const BasinRun *run;
  BasinTrace *trace;
  BasinMemoryParts parts;
  guint first, count;      /* patterns of the run; the functions below count from `first` */
  float **cues, **outputs; /* [pattern], padded */
  const float *output_bias;
  float *scratch;
  guint *leaders; /* [pattern]: the symbol that drives the output most, if there are symbols */
  guint *judged;  /* [pattern]: the states so far that had a target */
} BasinChunk;

typedef void (*BasinChunkJob)(const BasinChunk *chunk, gconstpointer data);

/* Records state 0, and hands the run's patterns to workers, at most `most` at a time. */
void basin_chunks_run(const BasinRun *run, BasinTrace *trace, guint most, BasinChunkJob job,
                      gconstpointer data);

/* Works out the cue of a state, and records it. Where no input holds it, the last output does. */
void basin_chunk_take_cue(const BasinChunk *chunk, guint pattern, guint state);
/* Adds the bias and any damage to the output, and records it with its target, delta and error. */
void basin_chunk_give_output(const BasinChunk *chunk, guint pattern, guint state);

/* Takes a cue for each pattern, calls `pass` to fill the outputs and gives them, tick by tick. */
typedef void (*BasinChunkPass)(const BasinChunk *chunk, guint state, gconstpointer data);
void basin_chunk_roll(const BasinChunk *chunk, BasinChunkPass pass, gconstpointer data);

/* A pool's activation noise, if it has any, in an array to free. */
float *basin_chunk_dup_noise(const BasinChunk *chunk, guint pattern, guint state, guint pool);
/* Turns net inputs into activations: adds noise, applies `response` unless it is NULL, silences
 * ablated units, and records both. */
void basin_chunk_respond(const BasinChunk *chunk, guint pattern, guint state, guint pool,
                         double (*response)(double), float *values);
/* Records that a pool has no input, target or delta of its own. */
void basin_chunk_record_none(const BasinChunk *chunk, guint pattern, guint state, guint pool);
