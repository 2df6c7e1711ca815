/* A key file as a list of groups. GKeyFile reads and keeps each group's keys, comments and
 * translations; this adds line numbers, and refuses the repeats that it would merge in silence. */
#pragma once

#include "formats/io/basin-source.h"

typedef struct {
  char *heading;  /* between the brackets */
  char *comment;  /* the lines above it, as written */
  guint line;     /* of the heading */
  GKeyFile *keys; /* in the one group BASIN_SECTION */
  GHashTable *lines;
} BasinSection;

#define BASIN_SECTION "section"

BasinSection *basin_section_new(void);
void basin_section_free(BasinSection *section);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinSection, basin_section_free)

GPtrArray *basin_sections_read(const BasinSource *source, GError **error);

/* The heading's line if the key is absent. */
guint basin_section_get_line(const BasinSection *section, const char *key);
/* As written, with no escapes; NULL if the key is absent. */
char *basin_section_dup_value(const BasinSection *section, const char *key);

void basin_section_append(GString *text, const BasinSection *section, const char *heading);
