/* The rules by which a settled network's answers are scored. */
#include "analysis/tasks/basin-scorer.h"

#include <math.h>

#include "analysis/dynamics/basin-course.h"
#include "analysis/tasks/basin-selection.h"
#include "numeric/basin-random.h"

typedef struct {
  const BasinScorer *scorer;
  const BasinTrace *trace;
  guint cue;
  float *values; /* the cue's last state */
  float *other;  /* room for whatever it is compared with */
} Answer;

static guint classify(const Answer *answer, const char *response, const guint *right_for,
                      guint count) {
  const BasinScorer *scorer = answer->scorer;
  guint pattern = basin_scorer_get_pattern(scorer, answer->cue), i = 0;
  while (i < scorer->judges->len &&
         !basin_judge_holds(scorer->judges->pdata[i], pattern, response, right_for, count))
    i++;
  return 1 + i;
}

/* The patterns for which a response is right; none for a symbol that is no word. */
static GArray get_patterns(const BasinVocabulary *vocabulary, guint response) {
  return response < vocabulary->words->len
             ? *basin_vocabulary_get_word(vocabulary, response)->patterns
             : (GArray){0};
}

static gboolean is_right_for(const Answer *answer, guint response) {
  const GArray patterns = get_patterns(answer->scorer->vocabulary, response);
  for (guint i = 0; i < patterns.len; i++)
    if (g_array_index(&patterns, guint, i) == basin_scorer_get_pattern(answer->scorer, answer->cue))
      return TRUE;
  return FALSE;
}

static guint classify_word(const Answer *answer, int response) {
  const BasinVocabulary *vocabulary = answer->scorer->vocabulary;
  if (response < 0)
    return 1 + answer->scorer->judges->len;
  /* A near miss of the right answer has its tags, but is no confusion with another item. */
  const GArray others =
      is_right_for(answer, response) ? (GArray){0} : get_patterns(vocabulary, response);
  return classify(answer, basin_vocabulary_get_name(vocabulary, response),
                  (const guint *)others.data, others.len);
}

static BasinReading read_answer(const Answer *answer) {
  return basin_vocabulary_read_state(answer->scorer->vocabulary, answer->trace, answer->cue,
                                     answer->trace->ticks);
}

static BasinScore score_naming(const Answer *answer) {
  const BasinScorer *scorer = answer->scorer;
  guint pattern = basin_scorer_get_pattern(scorer, answer->cue);
  BasinReading reading = read_answer(answer);
  BasinScore score = {reading.word, BASIN_OUTCOME_CORRECT, reading.strength};
  if (reading.word == scorer->vocabulary->expected[pattern])
    return score;
  if (reading.word < 0)
    score.outcome = scorer->n_classes - 1;
  else if (!is_right_for(answer, reading.word))
    score.outcome = classify_word(answer, reading.word);
  return score;
}

static BasinScore score_all_units(const Answer *answer) {
  const BasinScorer *scorer = answer->scorer;
  const BasinVocabulary *vocabulary = scorer->vocabulary;
  guint pattern = basin_scorer_get_pattern(scorer, answer->cue);
  int expected = vocabulary->expected[pattern];
  if (!vocabulary->is_signed) {
    basin_vocabulary_gather_target(vocabulary, scorer->model,
                                   basin_pattern_set_get(scorer->patterns, pattern), answer->other);
    /* The weakest unit's activation, as seen from its target's end of the range. */
    float weakest = 1;
    for (guint unit = 0; unit < vocabulary->width; unit++) {
      float value = answer->other[unit] > 0.5f ? answer->values[unit] : 1 - answer->values[unit];
      if (!isnan(answer->other[unit]) && answer->other[unit] != 0.5f && !(value >= weakest))
        weakest = isnan(value) ? 0 : value;
    }
    if (weakest > 0.5f)
      return (BasinScore){expected, BASIN_OUTCOME_CORRECT, weakest};
  }
  BasinReading reading = read_answer(answer);
  gboolean right = vocabulary->is_signed && reading.word == expected;
  return (BasinScore){reading.word,
                      right ? BASIN_OUTCOME_CORRECT : classify_word(answer, reading.word),
                      reading.strength};
}

static double measure_distance(const Answer *answer, guint choice) {
  const BasinScorer *scorer = answer->scorer;
  basin_vocabulary_gather(scorer->vocabulary, answer->trace, scorer->cues->len + choice,
                          answer->trace->ticks, answer->other);
  double squares = 0;
  for (guint unit = 0; unit < scorer->vocabulary->width; unit++) {
    double difference = answer->values[unit] - answer->other[unit];
    squares += difference * difference;
  }
  return sqrt(squares / scorer->vocabulary->width);
}

static BasinScore score_choice(const Answer *answer, guint64 key) {
  const BasinScorer *scorer = answer->scorer;
  const GArray *options = scorer->options->pdata[answer->cue];
  guint n_foils = options->len - 1;
  g_autofree guint *order = g_new(guint, n_foils);
  BasinRandom random = {basin_key_mix(key, answer->cue)};
  basin_random_permute(&random, n_foils, order);
  if (scorer->task->foil_count)
    n_foils = MIN(n_foils, scorer->task->foil_count);

  guint right = g_array_index(options, guint, 0), chosen = right, ties = 1;
  double nearest = measure_distance(answer, right);
  for (guint i = 0; i < n_foils; i++) {
    guint foil = g_array_index(options, guint, 1 + order[i]);
    double distance = measure_distance(answer, foil);
    ties = distance < nearest ? 1 : ties + (distance == nearest);
    /* A dead network must guess: a tie that went to the right choice would score it perfect. */
    if (distance <= nearest && basin_random_below(&random, ties) == 0) {
      nearest = distance;
      chosen = foil;
    }
  }
  BasinScore score = {chosen, BASIN_OUTCOME_CORRECT, 1 - nearest};
  if (chosen != right)
    score.outcome = classify(answer, basin_scorer_get_response(scorer, answer->cue, &score),
                             &g_array_index(scorer->choices, guint, chosen), 1);
  return score;
}

static BasinScore score_features(const Answer *answer, const BasinTrace *intact, float *measures) {
  const BasinScorer *scorer = answer->scorer;
  guint width = scorer->vocabulary->width;
  double threshold = basin_task_get_threshold(scorer->task);
  basin_vocabulary_gather(scorer->vocabulary, intact, answer->cue, intact->ticks, answer->other);
  g_autofree guint *chances = g_new0(guint, scorer->n_measures);
  memset(measures, 0, scorer->n_measures * sizeof *measures);
  for (guint unit = 0; unit < width; unit++) {
    gboolean wanted = answer->other[unit] > threshold;
    gboolean wrong = wanted != (answer->values[unit] > threshold);
    guint overall = !wanted;
    guint by_breadth = 2 + 2 * scorer->feature_breadths[answer->cue * width + unit] + overall;
    chances[overall]++;
    measures[overall] += wrong;
    if (by_breadth < scorer->n_measures) {
      chances[by_breadth]++;
      measures[by_breadth] += wrong;
    }
  }
  float faults = measures[0] + measures[1];
  for (guint i = 0; i < scorer->n_measures; i++)
    measures[i] = chances[i] ? measures[i] / chances[i] : NAN;
  return (BasinScore){-1, faults ? scorer->n_classes - 1 : BASIN_OUTCOME_CORRECT,
                      1 - faults / width};
}

void basin_scorer_score(const BasinScorer *scorer, const BasinTrace *trace,
                        const BasinTrace *intact, const BasinDamage *damage, BasinScore *scores,
                        float *measures) {
  g_autofree float *values = g_new(float, scorer->vocabulary->width);
  g_autofree float *other = g_new(float, scorer->vocabulary->width);
  guint64 foil_key = basin_key_mix(basin_key_mix_text(damage ? damage->network : 0, "foils"),
                                   damage ? damage->repeat : 0);
  for (guint cue = 0; cue < scorer->cues->len; cue++) {
    Answer answer = {scorer, trace, cue, values, other};
    basin_vocabulary_gather(scorer->vocabulary, trace, cue, trace->ticks, values);
    switch (scorer->task->rule) {
    case BASIN_RULE_STRONGEST_UNIT:
    case BASIN_RULE_NEAREST_PATTERN:
      scores[cue] = score_naming(&answer);
      break;
    case BASIN_RULE_FORCED_CHOICE:
      scores[cue] = score_choice(&answer, foil_key);
      break;
    case BASIN_RULE_FEATURES:
      scores[cue] = score_features(&answer, intact, measures + (gsize)cue * scorer->n_measures);
      break;
    case BASIN_RULE_SETTLING_TIME:
      scores[cue] = score_all_units(&answer);
      measures[cue] =
          (float)basin_course_find_settling(trace, cue, basin_task_get_threshold(scorer->task)) /
          scorer->model->ticks_per_interval;
      break;
    default:
      scores[cue] = score_all_units(&answer);
    }
  }
}

char *basin_scorer_dup_faults(const BasinScorer *scorer, const BasinTrace *trace,
                              const BasinTrace *intact, guint cue) {
  const BasinVocabulary *vocabulary = scorer->vocabulary;
  g_autofree float *drawn = g_new(float, vocabulary->width),
                   *wanted = g_new(float, vocabulary->width);
  basin_vocabulary_gather(vocabulary, trace, cue, trace->ticks, drawn);
  if (intact)
    basin_vocabulary_gather(vocabulary, intact, cue, intact->ticks, wanted);
  else
    basin_vocabulary_gather_target(vocabulary, scorer->model, trace->patterns[cue], wanted);
  double threshold = intact ? basin_task_get_threshold(scorer->task) : 0.5;
  return basin_vocabulary_dup_faults(vocabulary, scorer->model, drawn, wanted, threshold, !intact);
}
