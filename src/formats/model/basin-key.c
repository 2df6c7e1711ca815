#include "formats/model/basin-key.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "formats/io/basin-number.h"
#include "network/basin-error.h"

static const char *const flag_choices[] = {"false", "true", NULL};

static const char *const *get_choices(const BasinKey *key) {
  return key->type == BASIN_KEY_FLAG ? flag_choices : key->choices;
}

static char *dup_range(const BasinKey *key) {
  g_autofree char *min = basin_double_dup_text(key->min);
  g_autofree char *max = basin_double_dup_text(key->max);
  if (key->type == BASIN_KEY_COUNT)
    return g_strdup_printf(_("a whole number from %s to %s"), min, max);
  return g_strdup_printf(_("a number from %s to %s, with a point before any decimals"), min, max);
}

static gboolean fail_value(const BasinKey *key, const char *text, GError **error) {
  g_autoptr(GString) allowed = g_string_new(NULL);
  const char *const *choices = get_choices(key);
  gboolean takes_numbers = !choices;
  for (; choices && *choices; choices++)
    if (**choices)
      g_string_append_printf(allowed, "%s, ", *choices);
    else
      takes_numbers = TRUE;
  if (key->unset && *key->unset)
    g_string_append_printf(allowed, "%s, ", key->unset);
  g_autofree char *range = dup_range(key);
  if (takes_numbers)
    g_string_append(allowed, range);
  else
    g_string_truncate(allowed, allowed->len - strlen(", "));
  return basin_input_fail(error, _("“%s” cannot be “%s”. It takes: %s."), key->name, text,
                          allowed->str);
}

static gboolean parse_in_range(const BasinKey *key, const char *text, double *number) {
  return basin_number_parse(text, number) && *number >= key->min && *number <= key->max;
}

static gboolean set_number(const BasinKey *key, gpointer member, const char *text) {
  const gboolean unset = key->unset && g_ascii_strcasecmp(text, key->unset) == 0;
  double number = key->type == BASIN_KEY_COUNT ? 0 : NAN;
  if (!unset && !parse_in_range(key, text, &number))
    return FALSE;
  if (key->type == BASIN_KEY_NUMBER)
    *(double *)member = number;
  else if (number == floor(number))
    *(guint *)member = number;
  else
    return FALSE;
  return TRUE;
}

static gboolean set_choice(const BasinKey *key, gpointer object, const char *text) {
  const char *const *choices = get_choices(key);
  for (int i = 0; choices[i]; i++) {
    double number = 0;
    if (*choices[i] ? g_ascii_strcasecmp(text, choices[i]) != 0
                    : !parse_in_range(key, text, &number))
      continue;
    G_STRUCT_MEMBER(int, object, key->offset) = i;
    if (!*choices[i])
      G_STRUCT_MEMBER(double, object, key->number_offset) = number;
    return TRUE;
  }
  return FALSE;
}

/* A backslash means nothing, except that "\;" is a semicolon within an item. */
static GStrv split_list(const char *text) {
  if (!*text)
    return NULL;
  g_autoptr(GStrvBuilder) items = g_strv_builder_new();
  while (*text) {
    g_autoptr(GString) item = g_string_new(NULL);
    for (; *text && *text != ';'; text++) {
      text += g_str_has_prefix(text, "\\;");
      g_string_append_c(item, *text);
    }
    text += *text == ';';
    g_strv_builder_add(items, g_strstrip(item->str));
  }
  return g_strv_builder_end(items);
}

static char *join_list(const char *const *items) {
  GString *text = g_string_new(NULL);
  for (; items && *items; items++) {
    g_autoptr(GString) item = g_string_new(*items);
    g_string_replace(item, ";", "\\;", 0);
    g_string_append(text, item->str);
    if (items[1] || item->len == 0)
      g_string_append(text, g_str_has_suffix(item->str, "\\") ? " ;" : ";");
  }
  return g_string_free(text, FALSE);
}

gboolean basin_key_set(const BasinKey *key, gpointer object, const char *text, GError **error) {
  g_autofree char *value = g_strstrip(g_strdup(text));
  gpointer member = G_STRUCT_MEMBER_P(object, key->offset);
  switch (key->type) {
  case BASIN_KEY_COUNT:
  case BASIN_KEY_NUMBER:
    return set_number(key, member, value) || fail_value(key, value, error);
  case BASIN_KEY_FLAG:
  case BASIN_KEY_CHOICE:
    return set_choice(key, object, value) || fail_value(key, value, error);
  case BASIN_KEY_TEXT:
    g_free(*(char **)member);
    *(char **)member = *value ? g_strdup(value) : NULL;
    return TRUE;
  case BASIN_KEY_LIST:
    g_strfreev(*(GStrv *)member);
    *(GStrv *)member = split_list(value);
    return TRUE;
  }
  g_return_val_if_reached(FALSE);
}

char *basin_key_dup_text(const BasinKey *key, gconstpointer object) {
  gconstpointer member = G_STRUCT_MEMBER_P(object, key->offset);
  switch (key->type) {
  case BASIN_KEY_COUNT: {
    const guint count = *(const guint *)member;
    return count == 0 && key->unset ? g_strdup(key->unset) : g_strdup_printf("%u", count);
  }
  case BASIN_KEY_NUMBER: {
    const double number = *(const double *)member;
    return isnan(number) && key->unset ? g_strdup(key->unset) : basin_double_dup_text(number);
  }
  case BASIN_KEY_FLAG:
  case BASIN_KEY_CHOICE: {
    const char *choice = get_choices(key)[*(const int *)member];
    return *choice ? g_strdup(choice)
                   : basin_double_dup_text(G_STRUCT_MEMBER(double, object, key->number_offset));
  }
  case BASIN_KEY_TEXT: {
    const char *text = *(char *const *)member;
    return g_strdup(text ? text : "");
  }
  case BASIN_KEY_LIST:
    return join_list(*(const char *const *const *)member);
  }
  g_return_val_if_reached(NULL);
}

/* Levenshtein's distance, over the starts of long words. */
static guint count_edits(const char *a, const char *b) {
  enum {
    LONGEST = 64
  };
  const guint length = MIN(strlen(b), LONGEST);
  guint row[LONGEST + 1];
  for (guint j = 0; j <= length; j++)
    row[j] = j;
  for (guint i = 0; a[i] && i < LONGEST; i++) {
    guint diagonal = row[0]++;
    for (guint j = 1; j <= length; j++) {
      const guint swap = diagonal + (g_ascii_tolower(a[i]) != g_ascii_tolower(b[j - 1]));
      diagonal = row[j];
      row[j] = MIN(swap, MIN(row[j], row[j - 1]) + 1);
    }
  }
  return row[length];
}

int basin_words_find(const char *const *words, const char *name) {
  for (int i = 0; words[i]; i++)
    if (strcmp(words[i], name) == 0)
      return i;
  for (int i = 0; words[i]; i++)
    if (g_ascii_strcasecmp(words[i], name) == 0)
      return i;
  return -1;
}

const char *basin_words_find_nearest(const char *const *words, const char *name) {
  const char *nearest = *words;
  for (; *words; words++)
    if (count_edits(*words, name) < count_edits(nearest, name))
      nearest = *words;
  return nearest;
}

const BasinKey *basin_keys_find(const GPtrArray *keys, const char *group, const char *name,
                                GError **error) {
  g_autofree const char **names = g_new0(const char *, keys->len + 1);
  for (guint i = 0; i < keys->len; i++) {
    const BasinKey *key = keys->pdata[i];
    if (strcmp(key->name, name) == 0)
      return key;
    names[i] = key->name;
  }
  const char *nearest = basin_words_find_nearest(names, name);
  basin_input_fail(error, _("[%s] has no key “%s”. The nearest is “%s”."), group, name,
                   nearest ? nearest : "");
  return NULL;
}
