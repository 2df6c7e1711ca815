/* The session's document and history. */
#include "app/session/basin-session-private.h"

#include <glib/gi18n.h>

#include "formats/lessons/basin-notebook.h"

G_DEFINE_FINAL_TYPE(BasinSession, basin_session, G_TYPE_OBJECT)

static guint changed_signal, failed_signal, pointed_signal;

void basin_session_announce(BasinSession *self, BasinChange changes) {
  self->unannounced |= changes;
  /* What a listener changes is announced after this round, so that all hear the same order. */
  if (self->announcing)
    return;
  self->announcing = TRUE;
  while (self->unannounced) {
    BasinChange round = self->unannounced;
    self->unannounced = 0;
    basin_session_derive(self, round);
    g_signal_emit(self, changed_signal, 0, round);
  }
  self->announcing = FALSE;
}

void basin_session_fail(BasinSession *self, const char *heading, const GError *error) {
  g_signal_emit(self, failed_signal, 0, heading, error->message);
}

gboolean basin_session_offer_pointer(BasinSession *self, const BasinPointer *pointer) {
  gboolean handled = FALSE;
  g_signal_emit(self, pointed_signal, 0, pointer, &handled);
  return handled;
}

static BasinChange compare(const BasinDocument *old, const BasinDocument *new) {
  BasinChange changes = BASIN_CHANGE_DOCUMENT;
  if (old->model != new->model)
    changes |= BASIN_CHANGE_MODEL;
  if (old->patterns != new->patterns || old->test_patterns != new->test_patterns)
    changes |= BASIN_CHANGE_PATTERNS;
  if (basin_document_get_weight_set(old) != basin_document_get_weight_set(new))
    changes |= BASIN_CHANGE_WEIGHTS;
  if (old->damage != new->damage)
    changes |= BASIN_CHANGE_DAMAGE;
  return changes;
}

BasinChange basin_session_adopt_document(BasinSession *self) {
  g_autoptr(BasinDocument) old = self->document;
  self->document = basin_document_ref(basin_history_get_document(self->history));
  return compare(old, self->document) | basin_session_fit_viewpoint(self, old);
}

static void start_afresh(BasinSession *self) {
  g_clear_pointer(&self->document, basin_document_unref);
  self->document = basin_document_ref(basin_history_get_document(self->history));
  g_clear_handle_id(&self->play_source, g_source_remove);
  self->activity.playing = FALSE;
  basin_session_clear_viewpoint(self);
  basin_session_init_viewpoint(self);
  basin_session_drop_trace(self);
  basin_session_drop_answers(self);
  basin_session_fit_training(self, BASIN_CHANGE_ALL);
  basin_session_announce(self, BASIN_CHANGE_ALL);
}

void basin_session_open(BasinSession *self, const BasinDocument *document) {
  BasinHistory *history = basin_history_new(document);
  g_clear_pointer(&self->history, basin_history_free);
  self->history = history;
  start_afresh(self);
}

void basin_session_replace(BasinSession *self, const BasinDocument *document, const char *title) {
  g_autoptr(BasinDocument) next = basin_document_copy(document);
  basin_document_put_notebook(next, self->document->extras);
  basin_history_push(self->history, next, title, NULL);
  start_afresh(self);
}

void basin_session_keep_notebook(BasinSession *self, GHashTable *extras) {
  basin_history_put_notebook(self->history, extras);
  basin_session_announce(self, basin_session_adopt_document(self));
}

BasinSession *basin_session_new(const BasinDocument *document) {
  BasinSession *self = g_object_new(BASIN_TYPE_SESSION, NULL);
  basin_session_open(self, document);
  self->experiment = basin_experiment_new(self);
  return self;
}

const BasinDocument *basin_session_get_document(BasinSession *self) {
  return self->document;
}

void basin_session_edit(BasinSession *self, const BasinDocument *edited, const char *title,
                        const char *merge_key) {
  basin_history_push(self->history, edited, title, merge_key);
  BasinChange changes = basin_session_adopt_document(self);
  basin_session_announce(self, changes | basin_session_fit_training(self, changes));
}

void basin_session_seal(BasinSession *self) {
  basin_history_seal(self->history);
}

void basin_session_edit_model(BasinSession *self, const BasinModel *model, const char *title,
                              const char *merge_key) {
  g_autoptr(BasinDocument) edited = basin_document_copy(self->document);
  basin_document_set_model(edited, model);
  basin_session_edit(self, edited, title, merge_key);
}

void basin_session_put_lesion(BasinSession *self, guint position, const BasinLesion *lesion,
                              const char *title, const char *merge_key) {
  g_autoptr(BasinDamage) damage = basin_damage_copy(self->document->damage);
  position = MIN(position, damage->lesions->len);
  if (position < damage->lesions->len)
    g_ptr_array_remove_index(damage->lesions, position);
  if (lesion)
    g_ptr_array_insert(damage->lesions, position, basin_lesion_copy(lesion));

  g_autoptr(BasinDocument) edited = basin_document_copy(self->document);
  basin_document_set_damage(edited, damage);
  basin_session_edit(self, edited, title, merge_key);
}

void basin_session_heal(BasinSession *self) {
  g_autoptr(BasinDocument) edited = basin_document_copy(self->document);
  basin_document_heal(edited);
  basin_session_edit(self, edited, _("Heal"), NULL);
}

void basin_session_restart(BasinSession *self) {
  basin_session_set_playing(self, FALSE);
  if (self->viewpoint.state == 0)
    return;
  BasinStep *step = basin_history_push(self->history, self->document, _("Restart Pattern"), NULL);
  step->state_before = self->viewpoint.state;
  self->viewpoint.state = 0;
  basin_session_announce(self, BASIN_CHANGE_STATE | BASIN_CHANGE_DOCUMENT);
}

static const char *get_title(const BasinStep *step) {
  return step ? step->title : NULL;
}

const char *basin_session_get_undo_title(BasinSession *self) {
  return get_title(basin_history_get_undo(self->history));
}

const char *basin_session_get_redo_title(BasinSession *self) {
  return get_title(basin_history_get_redo(self->history));
}

static void travel(BasinSession *self, gboolean back) {
  basin_session_stop_training(self);
  const BasinStep *step =
      back ? basin_history_undo(self->history) : basin_history_redo(self->history);
  if (!step)
    return;
  int state_before = step->state_before;
  BasinChange changes = basin_session_adopt_document(self);
  basin_session_announce(self, changes | basin_session_fit_training(self, changes));
  if (state_before >= 0)
    basin_session_set_state(self, back ? state_before : 0);
}

void basin_session_undo(BasinSession *self) {
  travel(self, TRUE);
}

void basin_session_redo(BasinSession *self) {
  travel(self, FALSE);
}

const BasinActivity *basin_session_get_activity(BasinSession *self) {
  return &self->activity;
}

BasinExperiment *basin_session_get_experiment(BasinSession *self) {
  return self->experiment;
}

static void basin_session_finalize(GObject *object) {
  BasinSession *self = BASIN_SESSION(object);
  g_clear_handle_id(&self->play_source, g_source_remove);
  basin_session_drop_trace(self);
  basin_session_drop_answers(self);
  g_object_unref(self->experiment);
  basin_intact_cache_unref(self->cache);
  basin_worker_free(self->renewer);
  basin_worker_free(self->trainer);
  basin_worker_free(self->tracer);
  basin_worker_free(self->scorer);
  basin_session_clear_viewpoint(self);
  basin_pattern_unref(self->blank);
  basin_document_unref(self->document);
  basin_history_free(self->history);
  G_OBJECT_CLASS(basin_session_parent_class)->finalize(object);
}

static void basin_session_class_init(BasinSessionClass *class) {
  G_OBJECT_CLASS(class)->finalize = basin_session_finalize;
  changed_signal = g_signal_new("changed", BASIN_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  failed_signal = g_signal_new("failed", BASIN_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  pointed_signal = g_signal_new("pointed", BASIN_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0,
                                g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 1,
                                G_TYPE_POINTER);
}

static void basin_session_init(BasinSession *self) {
  self->activity.speed = 8;
  self->cache = basin_intact_cache_new();
  self->blank = basin_pattern_new("", 0);
  basin_session_init_results(self);
  basin_session_init_training(self);
}
