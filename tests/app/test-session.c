#include "app/basin-session-probe.h"
#include "support/basin-sample-network.h"

enum {
  PATTERNS = 6,
  EPOCHS = 100,
  LAST_STATE = 15
};

static void settle(BasinSession *session) {
  while (basin_session_is_busy(session))
    g_main_context_iteration(NULL, TRUE);
}

static BasinSession *new_session(void) {
  g_autoptr(BasinModel) model = basin_sample_model_new(8);
  model->training.epochs = EPOCHS;
  g_autoptr(BasinPatternSet) patterns = basin_sample_patterns_new(model, PATTERNS);
  BasinProject project = {.model = model, .patterns = patterns, .test_patterns = patterns};
  g_autoptr(BasinDocument) document = basin_document_new(&project);
  BasinSession *session = basin_session_new(document);
  settle(session);
  return session;
}

static const BasinWeightSet *get_set(BasinSession *session) {
  return basin_document_get_weight_set(basin_session_get_document(session));
}

static void sever(BasinSession *session, double amount, const char *merge_key) {
  g_autoptr(BasinLesion) lesion = basin_lesion_new(BASIN_LESION_SEVER, amount, 1);
  basin_session_put_lesion(session, 0, lesion, "Sever", merge_key);
}

static double get_amount(BasinSession *session) {
  const GPtrArray *lesions = basin_session_get_document(session)->damage->lesions;
  return lesions->len ? ((const BasinLesion *)lesions->pdata[0])->amount : -1;
}

static void test_a_drag_is_one_step(void) {
  g_autoptr(BasinSession) session = new_session();
  sever(session, 0.125, "drag");
  sever(session, 0.25, "drag");
  basin_session_seal(session);
  sever(session, 0.5, "drag");
  basin_session_undo(session);
  g_assert_cmpfloat(get_amount(session), ==, 0.25);
  basin_session_undo(session);
  g_assert_cmpfloat(get_amount(session), ==, -1);
  g_assert_null(basin_session_get_undo_title(session));

  basin_session_redo(session);
  sever(session, 0.75, "drag");
  g_assert_null(basin_session_get_redo_title(session));
  basin_session_undo(session);
  g_assert_cmpfloat(get_amount(session), ==, 0.25);
  settle(session);
}

static void test_history_is_capped(void) {
  g_autoptr(BasinSession) session = new_session();
  for (guint i = 0; i < 300; i++)
    sever(session, i / 512.0, NULL);
  guint steps = 0;
  for (; basin_session_get_undo_title(session); steps++)
    basin_session_undo(session);
  g_assert_cmpuint(steps, ==, 200);
  g_assert_cmpfloat(get_amount(session), ==, 99 / 512.0);
  settle(session);
}

static void test_training_in_pieces(void) {
  g_autoptr(BasinSession) whole = new_session();
  basin_session_train(whole, BASIN_TRAIN_RUN);
  settle(whole);

  g_autoptr(BasinSession) pieces = new_session();
  for (guint i = 0; i < PATTERNS + 2; i++)
    basin_session_train(pieces, BASIN_TRAIN_PATTERN);
  settle(pieces);
  g_assert_cmpuint(get_set(pieces)->progress.epoch, ==, 1);
  g_assert_cmpuint(get_set(pieces)->progress.position, ==, 2);
  basin_session_set_follow_patterns(pieces, TRUE);
  basin_session_train(pieces, BASIN_TRAIN_RUN);
  while (get_set(pieces)->progress.position == 2)
    g_main_context_iteration(NULL, TRUE);
  basin_session_set_follow_patterns(pieces, FALSE);
  settle(pieces);

  const BasinWeightSet *set = get_set(pieces);
  g_assert_true(basin_weights_equal(set->weights, get_set(whole)->weights));
  g_assert_cmpuint(set->curve->len, ==, EPOCHS);
  g_assert_cmpuint(set->test_curve->len, ==, EPOCHS / 5);
  /* Thinned twice, at 32 and at 64 epochs: 0, 4, ... 100. */
  g_assert_cmpuint(set->checkpoints->len, ==, 26);
  const BasinCheckpoint *last = &g_array_index(set->checkpoints, BasinCheckpoint, 25);
  g_assert_true(basin_weights_equal(last->weights, set->weights));
}

static void test_training_waits_for_new_weights(void) {
  g_autoptr(BasinSession) session = new_session();
  basin_session_train(session, BASIN_TRAIN_EPOCH);
  settle(session);
  g_autoptr(BasinWeights) expected = basin_weights_ref(get_set(session)->weights);
  /* Which of the two would finish first is a matter of chance. */
  for (guint i = 0; i < 200; i++) {
    basin_session_renew_weights(session);
    basin_session_train(session, BASIN_TRAIN_EPOCH);
    settle(session);
    g_assert_true(basin_weights_equal(get_set(session)->weights, expected));
  }
}

static void test_retraining_and_healing(void) {
  g_autoptr(BasinSession) session = new_session();
  g_autoptr(BasinWeights) intact = basin_weights_copy(get_set(session)->weights);
  const float *first =
      basin_trace_get(basin_session_get_trace(session), BASIN_FIELD_ACTIVATION, 0, LAST_STATE, 1);
  g_autofree float *hidden = g_memdup2(first, 8 * sizeof *first);

  sever(session, 0.5, NULL);
  basin_session_train(session, BASIN_TRAIN_EPOCH);
  settle(session);
  basin_session_train(session, BASIN_TRAIN_EPOCH);
  settle(session);
  const BasinDocument *document = basin_session_get_document(session);
  g_assert_cmpuint(document->weight_sets->len, ==, 2);
  g_assert_cmpuint(get_set(session)->progress.epoch, ==, 2);
  g_assert_true(basin_document_is_damaged(document));
  g_assert_false(basin_damage_is_active(document->damage));
  const BasinTrace *twin = basin_session_get_intact_trace(session);
  g_assert_cmpmem(basin_trace_get(twin, BASIN_FIELD_ACTIVATION, 0, LAST_STATE, 1),
                  8 * sizeof *first, hidden, 8 * sizeof *first);

  basin_session_heal(session);
  settle(session);
  g_assert_true(basin_weights_equal(get_set(session)->weights, intact));
  g_assert_true(basin_session_get_trace(session) == basin_session_get_intact_trace(session));
}

static void test_stepping(void) {
  g_autoptr(BasinSession) session = new_session();
  g_assert_false(basin_session_step(session, BASIN_EVERY_TICK, FALSE));
  basin_session_step(session, BASIN_EVERY_TICK, TRUE);
  basin_session_step(session, BASIN_EVERY_INTERVAL, TRUE);
  g_assert_cmpuint(basin_session_get_state(session), ==, 3);
  for (guint i = 0; i < PATTERNS; i++)
    g_assert_true(basin_session_step(session, BASIN_EVERY_PATTERN, TRUE));
  g_assert_false(basin_session_step(session, BASIN_EVERY_PATTERN, TRUE));

  /* The state to draw never runs ahead of the trace. */
  basin_session_set_run_on(session, 5);
  basin_session_set_state(session, G_MAXUINT);
  g_assert_cmpuint(basin_session_get_state(session), ==, LAST_STATE);
  settle(session);
  g_assert_cmpuint(basin_session_get_state(session), ==, LAST_STATE + 5);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/session/a-drag-is-one-step", test_a_drag_is_one_step);
  g_test_add_func("/session/history-is-capped", test_history_is_capped);
  g_test_add_func("/session/training-in-pieces", test_training_in_pieces);
  g_test_add_func("/session/training-waits-for-new-weights", test_training_waits_for_new_weights);
  g_test_add_func("/session/retraining-and-healing", test_retraining_and_healing);
  g_test_add_func("/session/stepping", test_stepping);
  return g_test_run();
}
