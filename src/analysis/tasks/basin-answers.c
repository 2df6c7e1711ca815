#include "analysis/tasks/basin-answers.h"

#include <glib/gi18n.h>

#include "analysis/tasks/basin-scorer.h"
#include "network/basin-error.h"

/* With no task, the words are those of the readout, so that the two never disagree. */
static void put_into_words(BasinAnswers *answers, const BasinScorer *scorer,
                           const BasinTrace *trace) {
  g_autoptr(BasinTask) task = basin_model_dup_naming_task(scorer->model);
  if (!task->pool || !basin_trace_has_pool(trace, basin_model_find_pool(scorer->model, task->pool)))
    return;
  g_autoptr(BasinVocabulary) names =
      basin_vocabulary_new(scorer->model, scorer->patterns, task, NULL);

  for (guint i = 0; i < answers->n_answers; i++) {
    BasinAnswer *answer = &answers->answers[i];
    BasinReading reading = basin_vocabulary_read_state(names, trace, i, trace->ticks);
    int expected = names->expected[answer->pattern];
    answer->strength = reading.strength;
    answer->response =
        g_string_chunk_insert_const(answers->texts, basin_vocabulary_get_name(names, reading.word));
    if (expected >= 0)
      answer->expected =
          g_string_chunk_insert_const(answers->texts, basin_vocabulary_get_name(names, expected));
  }
}

static void explain_near_misses(BasinAnswers *answers, const BasinScorer *scorer,
                                const BasinTrace *trace) {
  for (guint cue = 0; cue < answers->n_answers; cue++) {
    BasinAnswer *answer = &answers->answers[cue];
    if (answer->correct || !g_str_equal(answer->response, answer->expected))
      continue;
    g_autofree char *faults = basin_scorer_dup_faults(scorer, trace, NULL, cue);
    answer->faults = *faults ? g_string_chunk_insert(answers->texts, faults) : NULL;
  }
}

static BasinAnswers *collect(const BasinScorer *scorer, const BasinTrace *trace,
                             const BasinTrace *intact, const BasinDamage *damage) {
  guint count = scorer->cues->len;
  g_autofree BasinScore *scores = g_new(BasinScore, count);
  g_autofree float *measures = g_new(float, (gsize)count * scorer->n_measures);
  basin_scorer_score(scorer, trace, intact, damage, scores, measures);

  BasinAnswers *answers = g_new0(BasinAnswers, 1);
  answers->answers = g_new(BasinAnswer, count);
  answers->n_answers = count;
  answers->texts = g_string_chunk_new(1024);
  for (guint cue = 0; cue < count; cue++) {
    g_autofree char *faults = intact ? basin_scorer_dup_faults(scorer, trace, intact, cue) : NULL;
    const char *expected = basin_scorer_get_expected(scorer, cue);
    const char *response = basin_scorer_get_response(scorer, cue, &scores[cue]);
    if (faults)
      response = *faults ? faults : expected;
    answers->answers[cue] = (BasinAnswer){
        .pattern = basin_scorer_get_pattern(scorer, cue),
        .expected = g_string_chunk_insert_const(answers->texts, expected),
        .response = g_string_chunk_insert_const(answers->texts, response),
        .strength =
            scorer->task->rule == BASIN_RULE_SETTLING_TIME ? measures[cue] : scores[cue].strength,
        .outcome = g_string_chunk_insert_const(answers->texts,
                                               scorer->outcomes->pdata[scores[cue].outcome]),
        .correct = scores[cue].outcome == BASIN_OUTCOME_CORRECT,
        .errors = trace->errors[cue],
    };
    answers->n_correct += answers->answers[cue].correct;
  }
  return answers;
}

BasinAnswers *basin_answers_new(const BasinNetwork *network, const BasinPatternSet *patterns,
                                const BasinTask *task, guint threads, GCancellable *cancellable,
                                GError **error) {
  g_autoptr(BasinScorer) scorer = basin_scorer_new(network->model, patterns, task, error);
  if (!scorer)
    return NULL;
  BasinRun run = {.network = *network,
                  .recording.errors = TRUE,
                  .threads = threads,
                  .cancellable = cancellable};
  g_autoptr(BasinTrace) trace = basin_scorer_settle(scorer, &run, error);
  if (!trace)
    return NULL;
  g_autoptr(BasinTrace) intact = NULL;
  run.network.damage = NULL;
  if (basin_scorer_needs_intact(scorer) && !(intact = basin_scorer_settle(scorer, &run, error)))
    return NULL;
  BasinAnswers *answers = collect(scorer, trace, intact, network->damage);
  if (!task)
    put_into_words(answers, scorer, trace);
  explain_near_misses(answers, scorer, trace);
  return answers;
}

void basin_answers_free(BasinAnswers *answers) {
  g_free(answers->answers);
  g_string_chunk_free(answers->texts);
  g_free(answers);
}

const BasinTask *basin_model_find_task(const BasinModel *model, const char *name, GError **error) {
  g_autoptr(GString) known = g_string_new(NULL);
  for (guint i = 0; i < model->tasks->len; i++) {
    const BasinTask *task = model->tasks->pdata[i];
    if (g_str_equal(task->name, name))
      return task;
    g_string_append_printf(known, "%s%s", i ? ", " : "", task->name);
  }
  if (known->len)
    basin_input_fail(error, _("The model has no task “%s”. Its tasks are %s."), name, known->str);
  else
    basin_input_fail(error,
                     _("The model has no task “%s”, nor any other. Add a [task %s] group to it."),
                     name, name);
  return NULL;
}
