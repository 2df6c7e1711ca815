/* The steps that undo and redo walk through. */
#pragma once

#include "formats/basin-document.h"

typedef struct {
  BasinDocument *document; /* after the step */
  char *title;             /* of the command, translated */
  int state_before;        /* for a step that rewound the pattern, where it was; otherwise -1 */
} BasinStep;

typedef struct BasinHistory BasinHistory;

BasinHistory *basin_history_new(const BasinDocument *first);
void basin_history_free(BasinHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinHistory, basin_history_free)

/* Drops whatever could be redone, and the oldest steps once they take too much memory. Steps in a
 * row with the same `merge_key`, unless it is NULL, become one. */
BasinStep *basin_history_push(BasinHistory *history, const BasinDocument *document,
                              const char *title, const char *merge_key);
/* The next step will not merge with the last. */
void basin_history_seal(BasinHistory *history);

/* Gives every step, past and future, the notebook among these extras. */
void basin_history_put_notebook(BasinHistory *history, GHashTable *extras);

const BasinDocument *basin_history_get_document(const BasinHistory *history);
/* The step that undo or redo would cross, or NULL. */
const BasinStep *basin_history_get_undo(const BasinHistory *history);
const BasinStep *basin_history_get_redo(const BasinHistory *history);
/* These cross that step, and return it. */
const BasinStep *basin_history_undo(BasinHistory *history);
const BasinStep *basin_history_redo(BasinHistory *history);
