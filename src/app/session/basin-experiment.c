#include "app/session/basin-experiment.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/session/basin-session-private.h"
#include "figures/sweeps/basin-sweep-figure.h"
#include "formats/sweeps/basin-observations-csv.h"
#include "formats/sweeps/basin-sweep-extras.h"
#include "formats/sweeps/basin-sweep-folder.h"

#define REPORT_INTERVAL (G_USEC_PER_SEC / 4)
#define KEEP_INTERVAL (15 * G_USEC_PER_SEC)

struct _BasinExperiment {
  GObject parent;
  BasinSession *session;
  BasinWorker *runner;
  GCancellable *stop;   /* of the run under way; unlike the worker's own, it still delivers */
  guint number, latest; /* of the sweep shown, and of the document's last */
  guint outcome;
  BasinSummary *summary;
  BasinSweepProgress progress;
  GBytes *kept, *patients; /* the document's extras, as last seen */
  GArray *observations;
};

G_DEFINE_FINAL_TYPE(BasinExperiment, basin_experiment, G_TYPE_OBJECT)

static guint changed_signal;

/* The sweep comes from the first of these that is set. It runs if there is a `stop`. */
typedef struct {
  BasinSweep *sweep;
  GPtrArray *networks; /* with the plan, the folder and the document */
  BasinDocument *document;

  guint number;
  BasinPlan plan;
  GFile *folder;
  GCancellable *stop;

  BasinWork *work;
  gint64 reported, packed;
  guint cases_reported;
} Job;

typedef struct {
  BasinSweepProgress progress;
  BasinSummary *summary; /* NULL if nothing is new */
  GHashTable *extras;    /* may be NULL */
  GError *failure;
  gboolean last;
} News;

static void free_job(gpointer data) {
  Job *job = data;
  g_clear_pointer(&job->sweep, basin_sweep_unref);
  g_clear_pointer(&job->networks, g_ptr_array_unref);
  g_clear_pointer(&job->document, basin_document_unref);
  g_clear_object(&job->folder);
  g_clear_object(&job->stop);
  basin_plan_clear(&job->plan);
  g_free(job);
}

static void free_news(gpointer data) {
  News *news = data;
  g_clear_pointer(&news->summary, basin_summary_unref);
  g_clear_pointer(&news->extras, g_hash_table_unref);
  g_clear_error(&news->failure);
  g_free(news);
}

static BasinSweep *prepare_sweep(const Job *job, GError **error) {
  if (!job->networks)
    return basin_sweep_unpack(job->document->extras, job->number, error);
  if (job->folder && !basin_networks_load(job->folder, job->document->model, job->networks, error))
    return NULL;
  return basin_sweep_new(job->document->model, job->document->patterns, job->networks, &job->plan,
                         error);
}

static void report(const BasinSweepProgress *progress, gpointer data) {
  Job *job = data;
  gint64 now = g_get_monotonic_time();
  if (now - job->reported < REPORT_INTERVAL)
    return;
  News *news = g_new0(News, 1);
  news->progress = *progress;
  if (!job->reported || progress->cases_done != job->cases_reported)
    news->summary = basin_summary_new(job->sweep);
  if (!job->reported || now - job->packed > KEEP_INTERVAL) {
    news->extras = basin_sweep_pack(job->sweep, job->number, NULL);
    job->packed = g_get_monotonic_time();
  }
  job->cases_reported = progress->cases_done;
  job->reported = g_get_monotonic_time();
  basin_work_report(job->work, news);
}

static gpointer run_job(gpointer request, BasinWork *work, GError **error) {
  Job *job = request;
  job->work = work;
  if (!job->sweep && !(job->sweep = prepare_sweep(job, error)))
    return NULL;
  News *news = g_new0(News, 1);
  news->last = TRUE;
  if (job->stop && basin_sweep_count_done(job->sweep) < job->sweep->n_cases) {
    BasinSweepRun run = {.cancellable = job->stop, .report = report, .data = job};
    if (!basin_sweep_run(job->sweep, &run, &news->failure) && g_cancellable_is_cancelled(job->stop))
      g_clear_error(&news->failure);
    news->extras = basin_sweep_pack(job->sweep, job->number, news->failure ? NULL : &news->failure);
  }
  news->summary = basin_summary_new(job->sweep);
  return news;
}

static gboolean remember(GBytes **known, GBytes *bytes) {
  if (*known == bytes)
    return FALSE;
  g_clear_pointer(known, g_bytes_unref);
  *known = bytes ? g_bytes_ref(bytes) : NULL;
  return TRUE;
}

/* Scores that do not fit this sweep stay in the document, for one that they do. */
static void read_observations(BasinExperiment *self) {
  g_clear_pointer(&self->observations, g_array_unref);
  if (!self->patients || !self->summary)
    return;
  g_autoptr(BasinSource) source = basin_source_new(BASIN_PATIENTS_EXTRA, self->patients, NULL);
  self->observations = basin_observations_read(source, self->summary->sweep, NULL);
}

static void keep(BasinExperiment *self, GHashTable *extras) {
  g_autoptr(BasinDocument) edited = basin_document_copy(basin_session_get_document(self->session));
  basin_document_put_extras(edited, extras);
  self->latest = MAX(self->latest, self->number);
  remember(&self->kept, basin_extras_get_sweep_cases(extras, self->number));
  basin_session_edit(self->session, edited, _("Run Sweep"), "sweep");
}

static void deliver(gpointer owner, gconstpointer request, gpointer result, const GError *error) {
  BasinExperiment *self = owner;
  News *news = result;
  if (!news || news->last)
    g_clear_object(&self->stop);
  if (!news) {
    g_signal_emit(self, changed_signal, 0, FALSE);
    basin_session_fail(self->session, _("The Sweep Cannot Be Set Up"), error);
    return;
  }
  self->progress = news->progress;
  /* The news that brought the first summary may have been overtaken. */
  const Job *job = request;
  if (!news->summary && (!self->summary || self->summary->sweep != job->sweep))
    news->summary = basin_summary_new(job->sweep);
  if (self->number != job->number)
    remember(&self->kept, NULL);
  self->number = job->number;
  gboolean fresh = news->summary != NULL;
  if (fresh) {
    g_clear_pointer(&self->summary, basin_summary_unref);
    self->summary = g_steal_pointer(&news->summary);
    read_observations(self);
  }
  if (news->extras)
    keep(self, news->extras);
  if (news->last && news->extras)
    basin_session_seal(self->session);
  g_signal_emit(self, changed_signal, 0, fresh);
  if (news->failure)
    basin_session_fail(self->session, _("The Sweep Stopped"), news->failure);
  free_news(news);
}

static void abandon(BasinExperiment *self) {
  g_cancellable_cancel(self->stop);
  g_clear_object(&self->stop);
  basin_worker_cancel(self->runner);
}

static void launch(BasinExperiment *self, Job *job) {
  abandon(self);
  self->stop = g_cancellable_new();
  job->stop = g_object_ref(self->stop);
  self->progress = (BasinSweepProgress){.seconds_left = NAN};
  basin_worker_submit(self->runner, job);
  g_signal_emit(self, changed_signal, 0, FALSE);
}

static GHashTable *get_extras(BasinExperiment *self) {
  return basin_session_get_document(self->session)->extras;
}

static Job *new_job(BasinExperiment *self, guint number) {
  Job *job = g_new0(Job, 1);
  job->document = basin_document_ref(basin_session_get_document(self->session));
  job->number = number;
  return job;
}

void basin_experiment_show(BasinExperiment *self, guint number) {
  abandon(self);
  self->number = number;
  remember(&self->kept, basin_extras_get_sweep_cases(get_extras(self), number));
  g_clear_pointer(&self->summary, basin_summary_unref);
  read_observations(self);
  if (self->kept)
    basin_worker_submit(self->runner, new_job(self, number));
  g_signal_emit(self, changed_signal, 0, TRUE);
}

static void follow_document(BasinExperiment *self, BasinChange changes) {
  if (!(changes & BASIN_CHANGE_DOCUMENT))
    return;
  g_autoptr(GArray) numbers = basin_extras_list_sweeps(get_extras(self));
  guint latest = numbers->len ? g_array_index(numbers, guint, numbers->len - 1) : 0;
  GBytes *cases = basin_extras_get_sweep_cases(get_extras(self), self->number);
  gboolean to_latest =
      changes & BASIN_CHANGE_OPENED || latest > self->latest || (self->kept && !cases);
  self->latest = latest;
  gboolean other_patients =
      remember(&self->patients, g_hash_table_lookup(get_extras(self), BASIN_PATIENTS_EXTRA));
  if (to_latest || cases != self->kept) {
    basin_experiment_show(self, to_latest ? latest : self->number);
  } else if (other_patients) {
    read_observations(self);
    g_signal_emit(self, changed_signal, 0, TRUE);
  }
}

void basin_experiment_remove_shown(BasinExperiment *self) {
  g_autoptr(BasinDocument) edited = basin_document_copy(basin_session_get_document(self->session));
  basin_document_remove_sweep(edited, self->number);
  basin_session_edit(self->session, edited, _("Remove Sweep"), NULL);
}

void basin_experiment_start(BasinExperiment *self, const BasinPlan *plan, GPtrArray *networks,
                            GFile *folder) {
  Job *job = new_job(self, self->latest + 1);
  job->networks = g_ptr_array_ref(networks);
  g_set_object(&job->folder, folder);
  basin_plan_copy(plan, &job->plan);
  launch(self, job);
}

void basin_experiment_stop(BasinExperiment *self) {
  g_cancellable_cancel(self->stop);
}

void basin_experiment_resume(BasinExperiment *self) {
  Job *job = new_job(self, self->number);
  job->sweep = self->summary ? basin_sweep_ref(self->summary->sweep) : NULL;
  launch(self, job);
}

void basin_experiment_set_patients(BasinExperiment *self, GFile *file, GPtrArray *notes) {
  g_autoptr(GError) error = NULL;
  g_autoptr(BasinSource) source = file ? basin_source_load(file, notes, &error) : NULL;
  g_autoptr(GArray) checked =
      source ? basin_observations_read(source, self->summary->sweep, &error) : NULL;
  if (error) {
    basin_session_fail(self->session, _("The Patients’ Scores Cannot Be Read"), error);
    return;
  }
  g_autoptr(BasinDocument) edited = basin_document_copy(basin_session_get_document(self->session));
  basin_document_put_extra(edited, BASIN_PATIENTS_EXTRA, checked ? source->bytes : NULL);
  basin_session_edit(self->session, edited, file ? _("Overlay Patients") : _("Remove Patients"),
                     NULL);
}

const BasinSummary *basin_experiment_get_summary(BasinExperiment *self) {
  return self->summary;
}

const BasinSweepProgress *basin_experiment_get_progress(BasinExperiment *self) {
  return self->stop ? &self->progress : NULL;
}

const GArray *basin_experiment_get_observations(BasinExperiment *self) {
  return self->observations;
}

gboolean basin_experiment_can_resume(BasinExperiment *self) {
  return !self->stop && self->summary && self->summary->n_done < self->summary->sweep->n_cases;
}

guint basin_experiment_get_number(BasinExperiment *self) {
  return self->number;
}

guint basin_experiment_get_outcome(BasinExperiment *self) {
  return self->outcome < self->summary->sweep->scorer->outcomes->len ? self->outcome
                                                                     : BASIN_OUTCOME_CORRECT;
}

void basin_experiment_set_outcome(BasinExperiment *self, guint outcome) {
  self->outcome = outcome;
  g_signal_emit(self, changed_signal, 0, TRUE);
}

BasinFigure *basin_experiment_dup_figure(BasinExperiment *self) {
  return basin_sweep_figure_new(self->summary, basin_experiment_get_outcome(self),
                                self->observations);
}

BasinExperiment *basin_experiment_new(BasinSession *session) {
  BasinExperiment *self = g_object_new(BASIN_TYPE_EXPERIMENT, NULL);
  self->session = session;
  g_signal_connect_object(session, "changed", G_CALLBACK(follow_document), self, G_CONNECT_SWAPPED);
  follow_document(self, BASIN_CHANGE_ALL);
  return self;
}

static void basin_experiment_finalize(GObject *object) {
  BasinExperiment *self = BASIN_EXPERIMENT(object);
  abandon(self);
  basin_worker_free(self->runner);

  g_clear_pointer(&self->summary, basin_summary_unref);
  g_clear_pointer(&self->observations, g_array_unref);
  remember(&self->kept, NULL);
  remember(&self->patients, NULL);

  G_OBJECT_CLASS(basin_experiment_parent_class)->finalize(object);
}

static void basin_experiment_class_init(BasinExperimentClass *class) {
  G_OBJECT_CLASS(class)->finalize = basin_experiment_finalize;
  changed_signal = g_signal_new("changed", BASIN_TYPE_EXPERIMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void basin_experiment_init(BasinExperiment *self) {
  static const BasinWorkerClass runner = {run_job, deliver, free_job, free_news};

  self->runner = basin_worker_new(&runner, self);
}
