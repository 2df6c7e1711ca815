/* Small networks to start from, with patterns that they learn under the default options. */
#pragma once

#include "formats/basin-document.h"

typedef struct BasinBlueprint BasinBlueprint;

typedef struct {
  const char *name;
  const char *title; /* untranslated, like the next: pass through _() */
  const char *description;
  const BasinBlueprint *blueprint;
  const BasinKind *memory; /* NULL: a recurrent network */
} BasinTemplate;

/* Ends with an empty one. */
extern const BasinTemplate basin_templates[];

/* May be NULL. */
const BasinTemplate *basin_template_find(const char *name);
/* Untrained. */
BasinDocument *basin_template_instantiate(const BasinTemplate *start);
