/* One score of a real patient, to be drawn over a sweep's curves. */
#pragma once

#include <glib.h>

typedef struct {
  char *patient;
  double level;  /* NAN: wherever the model is as accurate overall as the patient */
  guint group;   /* one of the sweep's, or the one after them for all patterns together */
  guint outcome; /* one of the task's */
  double value;
} BasinObservation;
