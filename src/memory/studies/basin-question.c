#include "memory/studies/basin-question.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "memory/basin-binding.h"

#include "memory/basin-symbols.h"
#include "network/basin-error.h"
#include "numeric/basin-floats.h"

typedef struct {
  const BasinProjectionWeights *symbols;
  GPtrArray *names; /* of the first symbols; later ones go by number */
} Names;

static char *dup_name(const Names *names, guint symbol) {
  return symbol < names->names->len ? g_strdup(names->names->pdata[symbol])
                                    : basin_symbol_dup_name(symbol);
}

static BasinArray *look_up(const char *name, gpointer data, GError **error) {
  const Names *names = data;
  g_autofree char *folded = g_utf8_casefold(name, -1);
  const guint count = names->symbols->receivers;
  guint64 number = 0;
  guint symbol = 0;
  if (*folded == 's' && g_ascii_string_to_unsigned(folded + 1, 10, 1, count, &number, NULL))
    return basin_symbols_dup(names->symbols, number - 1);
  if (!g_ptr_array_find_with_equal_func(names->names, folded, g_str_equal, &symbol)) {
    symbol = names->names->len;
    if (symbol == count) {
      basin_input_fail(error, _("No symbol is called “%s”, and all %u have names already."), name,
                       count);
      return NULL;
    }
    g_ptr_array_add(names->names, g_steal_pointer(&folded));
  }
  return basin_symbols_dup(names->symbols, symbol);
}

static BasinArray *unbind(const char *structure, const char *role, Names *names, GError **error) {
  g_autoptr(BasinArray) whole = basin_expression_evaluate(structure, look_up, names, error);
  if (!whole || role[strspn(role, " \t")] == '\0')
    return g_steal_pointer(&whole);
  g_autoptr(BasinArray) key = basin_expression_evaluate(role, look_up, names, error);
  if (!key)
    return NULL;
  g_autoptr(BasinArray) inverse = basin_symbol_involute(key);
  return basin_symbol_bind(whole, inverse);
}

static void rank(const Names *names, float *const *cosines, BasinQuestion *question) {
  const guint answer = basin_floats_find_largest(question->symbols, cosines[1]);
  question->answer_cosine = cosines[1][answer];
  question->answer = question->answer_cosine > 0 ? dup_name(names, answer) : NULL;
  question->n_candidates = MIN(BASIN_CANDIDATES, question->symbols);
  for (guint i = 0; i < question->n_candidates; i++) {
    const guint symbol = basin_floats_find_largest(question->symbols, cosines[0]);
    question->candidates[i] =
        (BasinCandidate){dup_name(names, symbol), cosines[0][symbol], cosines[1][symbol]};
    cosines[0][symbol] = -INFINITY;
  }
}

gboolean basin_question_applies(const BasinModel *model) {
  return basin_model_is_memory(model) &&
         basin_model_get_memory(model)->symbols == BASIN_SYMBOLS_RANDOM;
}

BasinQuestion *basin_question_ask(const BasinNetwork *network, const char *structure,
                                  const char *role, GCancellable *cancellable, GError **error) {
  const BasinModel *model = network->model;
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
  Names names = {&network->weights->projections[parts.encoders], known};
  while (known->len < MIN(BASIN_N_NAMED_SYMBOLS, names.symbols->receivers))
    g_ptr_array_add(known, basin_symbol_dup_name(known->len));
  g_autoptr(BasinArray) noisy = unbind(structure, role, &names, error);
  if (!noisy)
    return NULL;
  basin_symbol_blur(noisy->values, noisy->columns, 0, NULL);

  g_autoptr(BasinPattern) pattern = basin_pattern_new("", 0);
  basin_pattern_add_query(pattern, model, 0, noisy->values, NULL);
  const BasinRun run = {*network,
                        &(const BasinPattern *){pattern},
                        1,
                        {BASIN_RECORD(BASIN_FIELD_ACTIVATION), BASIN_EVERY_PATTERN},
                        model->ticks_per_interval,
                        .cancellable = cancellable};
  g_autoptr(BasinTrace) trace = basin_run(&run, error);
  if (!trace)
    return NULL;

  BasinQuestion *question = g_new0(BasinQuestion, 1);
  question->symbols = names.symbols->receivers;
  float **vectors = basin_float_rows_new(2, noisy->columns);
  float **cosines = basin_float_rows_new(2, question->symbols);
  basin_array_store_floats(noisy, vectors[0]);
  memcpy(vectors[1], basin_trace_get(trace, BASIN_FIELD_ACTIVATION, 0, trace->ticks, parts.output),
         noisy->columns * sizeof(float));
  basin_floats_normalise(noisy->columns, vectors[1]);
  basin_symbols_compare(&(BasinNetwork){model, network->weights}, 2, (const float **)vectors,
                        cosines);
  rank(&names, cosines, question);
  basin_float_rows_free(vectors);
  basin_float_rows_free(cosines);
  return question;
}

void basin_question_free(BasinQuestion *question) {
  for (guint i = 0; i < question->n_candidates; i++)
    g_free(question->candidates[i].name);
  g_free(question->answer);
  g_free(question);
}
