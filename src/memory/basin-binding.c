#include "memory/basin-binding.h"

#include <glib/gi18n-lib.h>
#include <gsl/gsl_fft_halfcomplex.h>
#include <gsl/gsl_fft_real.h>
#include <string.h>

#include "network/basin-error.h"

#define DEEPEST 64

BasinArray *basin_symbol_bind(const BasinArray *a, const BasinArray *b) {
  const guint n = a->columns;
  BasinArray *bound = basin_array_copy(a);
  g_autoptr(BasinArray) other = basin_array_copy(b);
  double *x = bound->values, *y = other->values;
  gsl_fft_real_workspace *work = gsl_fft_real_workspace_alloc(n);
  gsl_fft_real_wavetable *forward = gsl_fft_real_wavetable_alloc(n);
  gsl_fft_halfcomplex_wavetable *backward = gsl_fft_halfcomplex_wavetable_alloc(n);
  gsl_fft_real_transform(x, 1, n, forward, work);
  gsl_fft_real_transform(y, 1, n, forward, work);

  /* A spectrum is a real term, then complex pairs, then another real term if n is even. */
  x[0] *= y[0];
  for (guint i = 1; i + 1 < n; i += 2) {
    const double real = x[i] * y[i] - x[i + 1] * y[i + 1];
    x[i + 1] = x[i] * y[i + 1] + x[i + 1] * y[i];
    x[i] = real;
  }
  if (n % 2 == 0)
    x[n - 1] *= y[n - 1];

  gsl_fft_halfcomplex_inverse(x, 1, n, backward, work);
  gsl_fft_halfcomplex_wavetable_free(backward);
  gsl_fft_real_wavetable_free(forward);
  gsl_fft_real_workspace_free(work);
  return bound;
}

BasinArray *basin_symbol_involute(const BasinArray *a) {
  BasinArray *turned = basin_array_new(1, a->columns);
  for (guint i = 0; i < a->columns; i++)
    turned->values[i] = a->values[(a->columns - i) % a->columns];
  return turned;
}

typedef struct {
  const char *next;
  guint depth;
  BasinSymbolLookup look_up;
  gpointer data;
  GError **error;
} Parser;

static void skip_spaces(Parser *parser) {
  while (g_unichar_isspace(g_utf8_get_char(parser->next)))
    parser->next = g_utf8_next_char(parser->next);
}

/* Passes the next character if it is one of these. */
static gboolean take(Parser *parser, const char *characters) {
  skip_spaces(parser);
  if (!*parser->next || !g_utf8_strchr(characters, -1, g_utf8_get_char(parser->next)))
    return FALSE;
  parser->next = g_utf8_next_char(parser->next);
  return TRUE;
}

static BasinArray *parse_name(Parser *parser) {
  const char *start = parser->next;
  while (*parser->next == '_' || g_unichar_isalnum(g_utf8_get_char(parser->next)) ||
         g_unichar_ismark(g_utf8_get_char(parser->next)))
    parser->next = g_utf8_next_char(parser->next);
  g_autofree char *name = g_strndup(start, parser->next - start);
  if (*name)
    return parser->look_up(name, parser->data, parser->error);
  if (*start)
    basin_input_fail(parser->error, _("A symbol’s name is missing before “%s”."), start);
  else
    basin_input_fail(parser->error, _("A symbol’s name is missing at the end."));
  return NULL;
}

static BasinArray *parse_sum(Parser *parser);

static BasinArray *parse_group(Parser *parser) {
  if (++parser->depth > DEEPEST) {
    g_set_error(parser->error, BASIN_ERROR, BASIN_ERROR_TOO_LARGE,
                _("Parentheses can be nested only %d deep."), DEEPEST);
    return NULL;
  }
  g_autoptr(BasinArray) value = parse_sum(parser);
  parser->depth--;
  if (!value || take(parser, ")"))
    return g_steal_pointer(&value);
  basin_input_fail(parser->error, _("A closing parenthesis is missing."));
  return NULL;
}

static BasinArray *parse_factor(Parser *parser) {
  gboolean involute = FALSE;
  while (take(parser, "~"))
    involute = !involute;
  g_autoptr(BasinArray) value = take(parser, "(") ? parse_group(parser) : parse_name(parser);
  return value && involute ? basin_symbol_involute(value) : g_steal_pointer(&value);
}

static BasinArray *parse_product(Parser *parser) {
  BasinArray *product = parse_factor(parser);
  while (product && take(parser, "*⊗⊛×")) {
    g_autoptr(BasinArray) left = product;
    g_autoptr(BasinArray) right = parse_factor(parser);
    product = right ? basin_symbol_bind(left, right) : NULL;
  }
  return product;
}

static BasinArray *parse_sum(Parser *parser) {
  g_autoptr(BasinArray) sum = parse_product(parser);
  while (sum) {
    const int sign = take(parser, "+") ? 1 : take(parser, "-−") ? -1 : 0;
    if (sign == 0)
      break;
    g_autoptr(BasinArray) term = parse_product(parser);
    if (!term)
      return NULL;
    for (guint i = 0; i < sum->columns; i++)
      sum->values[i] += sign * term->values[i];
  }
  return g_steal_pointer(&sum);
}

BasinArray *basin_expression_evaluate(const char *text, BasinSymbolLookup look_up, gpointer data,
                                      GError **error) {
  Parser parser = {text, 0, look_up, data, error};
  g_autoptr(BasinArray) value = parse_sum(&parser);
  if (!value || !*parser.next)
    return g_steal_pointer(&value);
  basin_input_fail(error, _("Expected + or * before “%s”."), parser.next);
  return NULL;
}
