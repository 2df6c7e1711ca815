/* Lesions as they are typed, stored and described. */
#include "network/basin-lesion.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "network/basin-error.h"

static gboolean parse_kind(const char *name, BasinLesionKind *kind, GError **error) {
  g_autoptr(GString) known = g_string_new(NULL);
  for (*kind = 0; *kind < BASIN_N_LESION_KINDS; (*kind)++) {
    const char *candidate = basin_lesion_kind_get_info(*kind)->name;
    if (g_ascii_strcasecmp(name, candidate) == 0)
      return TRUE;
    g_string_append_printf(known, "%s%s", known->len > 0 ? ", " : "", candidate);
  }
  return basin_usage_fail(error, _("“%s” is not a kind of lesion. The kinds are: %s."), name,
                          known->str);
}

static gboolean parse_amount(const char *text, double *amount, GError **error) {
  char *end = NULL;
  *amount = g_ascii_strtod(text, &end);
  if (end != text && g_str_equal(end, "%"))
    *amount /= 100;
  else if (end == text || *end)
    *amount = NAN;
  if (isfinite(*amount))
    return TRUE;
  return basin_usage_fail(
      error, _("A lesion needs an amount with a decimal point, as in sever=0.2, not “%s”."), text);
}

/* From 1; 0 if there is no such unit. Lesions are stored by number, so that comes before a label.
 */
static guint find_unit(const BasinModel *model, const char *pool_name, const char *text) {
  guint64 number = 0;
  if (g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT, &number, NULL))
    return (guint)number;
  const int pool = basin_model_find_pool(model, pool_name);
  return pool < 0 ? 0 : basin_pool_find_unit(&model->pools[pool], text) + 1;
}

static gboolean parse_place(const BasinModel *model, char *text, BasinLesion *lesion,
                            GError **error) {
  char *bracket = strchr(text, '['), *colon = strchr(text, ':');
  if (bracket && g_str_has_suffix(bracket, "]")) {
    bracket[strlen(bracket) - 1] = '\0';
    *bracket = '\0';
    const guint unit = find_unit(model, g_strstrip(text), bracket + 1);
    if (unit == 0)
      return basin_input_fail(error, _("Pool “%s” has no unit “%s”."), text, bracket + 1);
    basin_lesion_add_place(lesion, NULL, text, unit);
  } else if (colon) {
    *colon++ = '\0';
    basin_lesion_add_place(lesion, g_strstrip(text), g_strstrip(colon), 0);
  } else {
    basin_lesion_add_place(lesion, NULL, text, 0);
  }
  return TRUE;
}

BasinLesion *basin_lesion_parse(const BasinModel *model, const char *text, guint64 seed,
                                gboolean needs_amount, GError **error) {
  g_auto(GStrv) parts = g_strsplit(*text ? text : " ", "@", -1);
  g_autoptr(BasinLesion) lesion = basin_lesion_new(BASIN_LESION_SEVER, NAN, seed);
  char *amount = strchr(parts[0], '=');
  if (amount)
    *amount++ = '\0';
  if (!parse_kind(g_strstrip(parts[0]), &lesion->kind, error))
    return NULL;
  if ((amount || needs_amount) &&
      !parse_amount(amount ? g_strstrip(amount) : "", &lesion->amount, error))
    return NULL;
  for (char **place = parts + 1; *place; place++)
    if (!parse_place(model, g_strstrip(*place), lesion, error))
      return NULL;
  return basin_lesion_check(lesion, model, error) ? g_steal_pointer(&lesion) : NULL;
}

gboolean basin_unit_parse(const BasinModel *model, const char *text, BasinUnit *unit) {
  g_autoptr(BasinLesion) lesion = basin_lesion_new(BASIN_LESION_ABLATE, 1, 0);
  g_autofree char *copy = g_strstrip(g_strdup(text));
  if (!parse_place(model, copy, lesion, NULL) || !basin_lesion_check(lesion, model, NULL))
    return FALSE;
  const BasinPlace *place = &g_array_index(lesion->places, BasinPlace, 0);
  *unit = (BasinUnit){basin_model_find_pool(model, place->pool), place->unit - 1};
  return place->unit > 0;
}

static void append_place(const BasinPlace *place, const char *arrow, GString *text) {
  if (place->from)
    g_string_append_printf(text, "%s%s", place->from, arrow);
  g_string_append(text, place->pool);
  if (place->unit > 0)
    g_string_append_printf(text, "[%u]", place->unit);
}

char *basin_lesion_dup_text(const BasinLesion *lesion) {
  GString *text = g_string_new(basin_lesion_kind_get_info(lesion->kind)->name);
  if (!isnan(lesion->amount)) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.15g", lesion->amount);
    if (g_ascii_strtod(digits, NULL) != lesion->amount)
      g_ascii_dtostr(digits, sizeof digits, lesion->amount);
    g_string_append_printf(text, "=%s", digits);
  }
  for (guint i = 0; i < lesion->places->len; i++)
    append_place(&g_array_index(lesion->places, BasinPlace, i), ":", g_string_append_c(text, '@'));
  return g_string_free(text, FALSE);
}

char *basin_lesion_dup_places(const BasinLesion *lesion) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < lesion->places->len; i++)
    append_place(&g_array_index(lesion->places, BasinPlace, i), " → ",
                 g_string_append(text, i > 0 ? ", " : ""));
  return g_string_free(text, FALSE);
}

char *basin_lesion_dup_description(const BasinLesion *lesion) {
  gboolean all_picked = lesion->places->len > 0;
  for (guint i = 0; i < lesion->places->len; i++)
    all_picked &= g_array_index(lesion->places, BasinPlace, i).unit > 0;
  g_autofree char *named = basin_lesion_dup_places(lesion);
  const char *places = named;
  if (lesion->places->len == 0)
    places = basin_lesion_kind_get_info(lesion->kind)->on_pools ? _("every hidden pool")
                                                                : _("every projection");

  const double amount = lesion->amount;
  switch (lesion->kind) {
  case BASIN_LESION_SEVER:
    return g_strdup_printf(_("Sever %.3g%% of links in %s"), 100 * amount, places);
  case BASIN_LESION_NOISE:
    return g_strdup_printf(_("Add Gaussian noise of SD %.3g to weights in %s"), amount, places);
  case BASIN_LESION_UNIFORM_NOISE:
    return g_strdup_printf(_("Add noise within ±%.3g to weights in %s"), amount, places);
  case BASIN_LESION_SCALE:
    return g_strdup_printf(_("Multiply weights by %.3g in %s"), amount, places);
  case BASIN_LESION_ABLATE:
    return all_picked ? g_strdup_printf(_("Ablate %s"), places)
                      : g_strdup_printf(_("Ablate %.3g%% of units in %s"), 100 * amount, places);
  case BASIN_LESION_ACTIVATION_NOISE:
    return g_strdup_printf(_("Add noise of SD %.3g to net inputs in %s"), amount, places);
  default:
    g_assert_not_reached();
  }
}
