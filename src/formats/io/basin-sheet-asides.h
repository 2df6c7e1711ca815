/* The rows that people add to a table, and that are none of its items. */
#pragma once

#include "formats/io/basin-sheet.h"

/* Removes totals, means, remarks and repeats of the header, and notes that it has. A row that is
 * only called “total” or “mean” stays, since those are also words that a network may learn. */
void basin_sheet_drop_asides(BasinSheet *sheet);

/* Whether a label has a word for a total, in one of the languages that spreadsheets often speak. */
gboolean basin_label_says_total(const char *label);
/* The same for a total or a mean. */
gboolean basin_label_says_summary(const char *label);
