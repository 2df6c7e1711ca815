/* Training as a worker runs it: at full speed, reporting a few times a second. */
#pragma once

#include "app/session/basin-worker.h"
#include "formats/basin-document.h"

typedef struct {
  BasinDocument *document;
  BasinWeightSet *set; /* to carry on from; the document's lesions are applied to its weights */
  guint64 goal;        /* patterns presented since epoch 0 */
  gint64 pause;        /* microseconds after each pattern, which is then reported; or 0 */
} BasinTrainingJob;

typedef struct {
  BasinWeightSet *set;
  BasinDamage *damage; /* with the lesions that are now in the weights switched off */
  int pattern;         /* the one just presented, if it was presented alone; otherwise -1 */
} BasinTrainingReport;

guint64 basin_progress_count_presented(const BasinProgress *progress,
                                       const BasinPatternSet *patterns);
/* The next multiple of the model's epochs. */
guint basin_document_find_end_of_run(const BasinDocument *document);

/* The parts of a BasinWorkerClass. After an error, the last report has all that was learned. */
gpointer basin_training_job_run(gpointer data, BasinWork *work, GError **error);
void basin_training_job_free(gpointer data);
void basin_training_report_free(gpointer data);
