#include "app/experiments/basin-experiment-trial.h"

#include <glib/gi18n.h>

#include "analysis/sweeps/basin-patient.h"
#include "app/widgets/basin-dialogs.h"

typedef struct {
  BasinSweep *sweep;
  BasinTrial trial;
} Request;

static void free_request(gpointer data) {
  basin_sweep_unref(((Request *)data)->sweep);
  g_free(data);
}

static void free_patient(gpointer data) {
  basin_patient_clear(data);
  g_free(data);
}

static gpointer replay(gpointer data, BasinWork *work, GError **error) {
  const Request *request = data;
  BasinCaseId id = basin_sweep_identify(request->sweep, request->trial.number);
  if (!basin_sweep_get_network(request->sweep, id.network)) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                        _("Its network was not kept with the results."));
    return NULL;
  }
  BasinPatient *patient = g_new(BasinPatient, 1);
  *patient = basin_patient_start(request->sweep, id);
  if (!basin_patient_advance(patient, request->trial.level, basin_work_get_cancellable(work),
                             error))
    g_clear_pointer(&patient, free_patient);
  return patient;
}

gboolean basin_models_settle_alike(const BasinModel *a, const BasinModel *b) {
  gboolean alike = a->kind == b->kind && a->n_pools == b->n_pools &&
                   a->n_projections == b->n_projections && a->intervals == b->intervals &&
                   a->ticks_per_interval == b->ticks_per_interval && a->averaging == b->averaging;
  for (guint i = 0; alike && i < a->n_pools; i++)
    alike =
        a->pools[i].units == b->pools[i].units && g_str_equal(a->pools[i].name, b->pools[i].name);
  for (guint i = 0; alike && i < a->n_projections; i++)
    alike = a->projections[i].from == b->projections[i].from &&
            a->projections[i].to == b->projections[i].to &&
            basin_model_count_cells(a, i) == basin_model_count_cells(b, i);
  return alike;
}

static gboolean are_same_cue(const BasinPattern *a, const BasinPattern *b) {
  gboolean same = a->n_events == b->n_events && a->number == b->number;
  for (guint i = 0; same && i < a->n_events; i++) {
    const BasinEvent *x = &a->events[i], *y = &b->events[i];
    same = x->kind == y->kind && x->pool == y->pool && x->start == y->start &&
           x->duration == y->duration &&
           memcmp(x->values, y->values, x->units * sizeof(float)) == 0;
  }
  return same;
}

/* Makes the weights current, as a set of their own unless one already has them. */
static const char *use_weights(BasinDocument *document, const BasinWeights *weights,
                               const char *wanted, const char *origin) {
  for (guint i = 0; i < document->weight_sets->len; i++) {
    const BasinWeightSet *set = document->weight_sets->pdata[i];
    if (basin_weights_equal(set->weights, weights)) {
      document->current = i;
      return set->name;
    }
  }
  basin_document_add_weights(document, wanted, weights, TRUE)->origin = g_strdup(origin);
  return basin_document_get_weight_set(document)->name;
}

static void adopt(BasinSession *session, const BasinPatient *patient, guint cue) {
  const BasinSweep *sweep = patient->sweep;
  g_autoptr(BasinDocument) edited = basin_document_copy(basin_session_get_document(session));
  g_autofree char *name = g_strdup_printf(_("Sweep network %u"), patient->id.network + 1);
  const char *intact =
      use_weights(edited, basin_sweep_get_network(sweep, patient->id.network), name, NULL);
  g_autofree char *retrained = g_strdup_printf(_("%s, retrained"), intact);
  use_weights(edited, patient->weights, retrained, intact);
  basin_document_set_damage(edited, patient->damage);
  basin_session_edit(session, edited, _("Open Trial"), NULL);

  basin_session_choose_task(session, sweep->plan.task);
  g_autoptr(BasinPattern) presented = basin_patient_dup_cue(patient, cue);
  basin_session_set_pattern(session, basin_scorer_get_pattern(sweep->scorer, cue));
  if (!are_same_cue(presented, basin_session_get_pattern(session)))
    basin_session_set_cue(session, presented, NULL);
}

void basin_show_twins(gpointer panel) {
  BasinSession *session = basin_panel_get_session(panel);

  basin_session_set_state(session, basin_session_get_last_state(session));
  const gboolean damaged = basin_document_is_damaged(basin_session_get_document(session));
  gtk_widget_activate_action(panel, "win.page", "s", damaged ? "twin" : "network");
}

static void deliver(gpointer owner, gconstpointer data, gpointer result, const GError *error) {
  const Request *request = data;
  BasinSession *session = basin_panel_get_session(owner);
  const char *heading = _("The Trial Cannot Be Opened");
  if (!result) {
    basin_session_fail(session, heading, error);
    return;
  }
  if (basin_models_settle_alike(request->sweep->scorer->model,
                                basin_session_get_document(session)->model)) {
    adopt(session, result, request->trial.cue);
    basin_show_twins(owner);
  } else {
    basin_alert(owner, heading,
                _("The sweep ran on a model with other pools, projections or timing than the one "
                  "that is open. Open that model, or undo the changes to this one."));
  }
  free_patient(result);
}

BasinWorker *basin_trial_worker_new(BasinPanel *panel) {
  static const BasinWorkerClass class = {replay, deliver, free_request, free_patient};
  return basin_worker_new(&class, panel);
}

void basin_trial_open(BasinWorker *worker, const BasinSweep *sweep, BasinTrial trial) {
  basin_worker_cancel(worker);
  basin_worker_submit(worker,
                      g_memdup2(&(Request){basin_sweep_ref(sweep), trial}, sizeof(Request)));
}
