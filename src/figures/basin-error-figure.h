/* Both errors over the epochs of training. */
#pragma once

#include "figures/basin-figure.h"
#include "network/basin-trainer.h"

/* Copies the points. Either list may be empty. It wants at least 240 by 170 pixels. */
BasinFigure *basin_error_figure_new(const BasinErrorPoint *training, guint n_training,
                                    const BasinErrorPoint *test, guint n_test);
