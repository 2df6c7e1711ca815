/* Paragraphs made of whole, translated sentences. */
#pragma once

#include <glib.h>

/* Appends a sentence, after a space unless it starts a line. */
void basin_prose_add(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);
