/* One description of each setting serves reading, writing, --set and the editor. */
#pragma once

#include <glib.h>

typedef enum {
  BASIN_KEY_COUNT,  /* guint */
  BASIN_KEY_NUMBER, /* double */
  BASIN_KEY_FLAG,   /* gboolean */
  BASIN_KEY_CHOICE, /* an enum */
  BASIN_KEY_TEXT,   /* char *, NULL if empty */
  BASIN_KEY_LIST,   /* GStrv, NULL if empty; items are separated by semicolons */
} BasinKeyType;

/* Among a key's choices, the one that is written as a number: see `number_offset`. */
#define BASIN_CHOICE_NUMBER ""

/* A table of these ends with an empty one. */
typedef struct {
  const char *name;
  const char *title; /* untranslated: pass through _() */
  BasinKeyType type;
  gsize offset;               /* in the struct that the table describes */
  double min, max;            /* of counts and numbers */
  const char *const *choices; /* in the enum's order, ending with NULL */
  gsize number_offset;        /* of the double that goes with BASIN_CHOICE_NUMBER */
  const char *unset;          /* the word, perhaps "", for a count of 0 or a number that is NAN */
  gboolean required;
  gboolean translatable; /* a file may give it in other languages, as title[de] */
} BasinKey;

/* Checks the text and stores its value in `object`, which is untouched on failure. */
gboolean basin_key_set(const BasinKey *key, gpointer object, const char *text, GError **error);
/* What basin_key_set() reads. */
char *basin_key_dup_text(const BasinKey *key, gconstpointer object);

/* Among words that end with NULL, in another letter case if need be; or -1. */
int basin_words_find(const char *const *words, const char *name);
/* The word that is the fewest edits from `name`. */
const char *basin_words_find_nearest(const char *const *words, const char *name);
/* `keys` holds BasinKey pointers. The error names the group and the nearest known key. */
const BasinKey *basin_keys_find(const GPtrArray *keys, const char *group, const char *name,
                                GError **error);
