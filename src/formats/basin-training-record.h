/* Writing the story of some training into a weight set that is not yet shared. */
#pragma once

#include "formats/basin-document.h"

/* Before the first advance: keeps the starting weights as a checkpoint, if one is due. */
void basin_weight_set_record_start(BasinWeightSet *set, const BasinTrainer *trainer);
/* After each epoch: its errors, and now and then a checkpoint and the errors on the document's test
 * patterns. */
void basin_weight_set_record_epoch(BasinWeightSet *set, const BasinTrainer *trainer,
                                   const BasinDocument *document, GCancellable *cancellable);
/* Takes the trainer's weights and progress, from which training can carry on. */
void basin_weight_set_catch_up(BasinWeightSet *set, const BasinTrainer *trainer);
