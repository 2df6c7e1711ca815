/* What the tests of the formats share. */
#pragma once

#include "formats/workspace/basin-workspace.h"
#include "support/basin-test-cli.h"

/* Input `in` (2 units, no bias) into output `out` (3 units, learned); 4 intervals of 2 ticks. */
#define SMALL_MODEL                                                                                \
  "[model]\nformat=1\nintervals=4\nticks-per-interval=2\n"                                         \
  "[pool in]\nunits=2\nrole=input\n[pool out]\nunits=3\nrole=output\n[projection in -> out]\n"

BasinModel *sample_read_model(const char *text, GError **error);
/* Reads `text` as a file of this name, for SMALL_MODEL. */
BasinPatternSet *sample_read_patterns(const char *name, const char *text, GPtrArray *notes,
                                      GError **error);
BasinDocument *sample_open_fixture(const char *name);

/* Some note must hold `part`. */
void assert_noted(const GPtrArray *notes, const char *part);
/* Compares a set with the body of a .pat file, without its header. */
void assert_patterns_are(const BasinModel *model, const BasinPatternSet *set, const char *pat);
/* Member by member, without going through a writer. */
void assert_same_patterns(const BasinPatternSet *a, const BasinPatternSet *b);
