/* A lesion is a description, never an edit: a kind, a place, an amount and a seed. */
#pragma once

#include "network/basin-model.h"

typedef enum {
  BASIN_LESION_SEVER,
  BASIN_LESION_NOISE,
  BASIN_LESION_UNIFORM_NOISE,
  BASIN_LESION_SCALE,
  BASIN_LESION_ABLATE,
  BASIN_LESION_ACTIVATION_NOISE,
  BASIN_N_LESION_KINDS,
} BasinLesionKind;

typedef struct {
  const char *name;   /* in commands and files */
  const char *title;  /* untranslated, like the next: pass through _() */
  const char *amount; /* what the amount means */
  gboolean on_pools;  /* rather than on projections */
  double harmless;    /* the amount that changes nothing */
  double usual_limit; /* the far end of a slider */
  double limit;       /* the largest valid amount */
} BasinLesionInfo;

const BasinLesionInfo *basin_lesion_kind_get_info(BasinLesionKind kind);

/* Places go by name, so that a lesion outlives edits to the model and can be stored as text. */
typedef struct {
  char *pool; /* the pool; for a projection, its receiver */
  char *from; /* NULL for a pool; a projection's sender, or BASIN_PLACE_BIAS for the biases */
  guint unit; /* from 1: one unit picked by hand, ablated at any amount above 0. 0: all units */
} BasinPlace;

#define BASIN_PLACE_BIAS "bias"

typedef struct {
  BasinLesionKind kind;
  double amount;
  guint64 seed;
  gboolean enabled;
  GArray *places; /* BasinPlace. Empty: every projection, or every hidden pool */
} BasinLesion;

BasinLesion *basin_lesion_new(BasinLesionKind kind, double amount, guint64 seed);
BasinLesion *basin_lesion_copy(const BasinLesion *lesion);
void basin_lesion_free(BasinLesion *lesion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinLesion, basin_lesion_free)

void basin_lesion_add_place(BasinLesion *lesion, const char *from, const char *pool, guint unit);
/* Whether it is switched on, with an amount that changes something. */
gboolean basin_lesion_is_active(const BasinLesion *lesion);

/* Whether the lesion reaches a place, by default or by name, whatever its amount. */
gboolean basin_lesion_covers_projection(const BasinLesion *lesion, const BasinModel *model,
                                        guint projection);
gboolean basin_lesion_covers_bias(const BasinLesion *lesion, const BasinModel *model, guint pool);
/* The whole pool, not units picked from it. */
gboolean basin_lesion_covers_pool(const BasinLesion *lesion, const BasinModel *model, guint pool);

/* Reads KIND=AMOUNT[@PLACE[@PLACE...]], where a place is POOL, FROM:TO, bias:POOL or POOL[UNIT]
 * (a number from 1, or a label). For a lesion of links, POOL means all projections to and from
 * it. Without "=AMOUNT", as in a sweep's --damage, the amount is NAN if `needs_amount` is off. */
BasinLesion *basin_lesion_parse(const BasinModel *model, const char *text, guint64 seed,
                                gboolean needs_amount, GError **error);
/* What basin_lesion_parse() reads. */
char *basin_lesion_dup_text(const BasinLesion *lesion);
/* In words, translated: "Sever 20% of links in hidden -> name". */
char *basin_lesion_dup_description(const BasinLesion *lesion);
/* Its named places, as that description lists them. */
char *basin_lesion_dup_places(const BasinLesion *lesion);
/* Reads POOL[UNIT], as in a place. */
gboolean basin_unit_parse(const BasinModel *model, const char *text, BasinUnit *unit);
/* Fails if the amount is out of range, or a place is not in the model, or nothing is covered. */
gboolean basin_lesion_check(const BasinLesion *lesion, const BasinModel *model, GError **error);
