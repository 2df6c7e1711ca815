#include "formats/io/basin-sheet-asides.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "formats/io/basin-text.h"

static const char *const totals[] = {"total",   "totals",   "subtotal",       "sum",    "count",
                                     "totales", "suma",     "somme",          "totale", "summe",
                                     "gesamt",  "ergebnis", "gesamtergebnis", NULL};
static const char *const means[] = {"mean",     "means",   "average",    "avg", "media",
                                    "promedio", "moyenne", "mittelwert", NULL};
/* These are names too often to count, except right below a total or a mean. */
static const char *const statistics[] = {"sd",       "std",    "stdev", "deviation", "se",
                                         "variance", "median", "min",   "minimum",   "max",
                                         "maximum",  "n",      NULL};

static gboolean says(const char *label, const char *const *words) {
  while (*label) {
    BasinSpan word = {label, label};
    while (g_ascii_isalnum(*word.end) || (guchar)*word.end > 127)
      word.end++;
    for (guint i = 0; words[i]; i++)
      if (basin_span_is(word, words[i]))
        return TRUE;
    label = *word.end ? word.end + 1 : word.end;
  }
  return FALSE;
}

gboolean basin_label_says_total(const char *label) {
  return says(label, totals);
}

gboolean basin_label_says_summary(const char *label) {
  return says(label, totals) || says(label, means);
}

/* NAN for anything but a number. */
static double get_number(const BasinSheet *sheet, guint row, guint column) {
  double number;
  return basin_sheet_get_number(sheet, row, column, &number, NULL) ? number : NAN;
}

/* The row's first cell that holds anything, unless that is a number. */
static const char *get_label(const BasinSheet *sheet, guint row) {
  guint column = 0;
  while (!*basin_sheet_get_text(sheet, row, column))
    column++;
  return isnan(get_number(sheet, row, column)) ? basin_sheet_get_text(sheet, row, column) : "";
}

typedef struct {
  double sum, section_sum; /* of all items so far, and of those since the last summary */
  gboolean graded;         /* has held a number other than 0 and 1 */
} Tally;

typedef struct {
  const BasinSheet *sheet;
  gboolean *dropped; /* [row] */
  gboolean has_zeros;
  Tally *tallies; /* [column], brought up to date only for a row that may be a summary */
  guint tallied, items, section_items;
} Sieve;

static void tally_up_to(Sieve *sieve, guint end) {
  for (; sieve->tallied < end; sieve->tallied++) {
    if (sieve->dropped[sieve->tallied])
      continue;
    sieve->items++;
    sieve->section_items++;
    for (guint column = 0; column < basin_sheet_count_columns(sieve->sheet); column++) {
      const double number = get_number(sieve->sheet, sieve->tallied, column);
      Tally *tally = &sieve->tallies[column];
      tally->sum += isnan(number) ? 0 : number;
      tally->section_sum += isnan(number) ? 0 : number;
      tally->graded |= !isnan(number) && number != 0 && number != 1;
    }
  }
}

/* To the decimals that the cell shows. A whole number must be exact, or any 0 would be a mean. */
static gboolean shows_sum_or_mean(const char *cell, double number, double sum, guint count) {
  const char *mark = strpbrk(cell, ".,");
  const double rounding = mark ? 0.5 * pow(10, -(double)strspn(mark + 1, "0123456789")) : 0;
  const double slack = rounding + 1e-9 * (1 + fabs(number));
  return count > 0 && (fabs(number - sum) <= slack || fabs(number - sum / count) <= slack);
}

typedef struct {
  gboolean adds_up;    /* each number is the sum or the mean of those above it */
  gboolean stands_out; /* many are neither 0 nor 1, in columns that hold nothing else */
} Evidence;

static Evidence weigh(Sieve *sieve, guint row) {
  tally_up_to(sieve, row);
  guint numbers = 0, zeros = 0, overall = 0, in_section = 0, odd = 0;
  for (guint column = 0; column < basin_sheet_count_columns(sieve->sheet); column++) {
    const char *cell = basin_sheet_get_text(sieve->sheet, row, column);
    const double number = get_number(sieve->sheet, row, column);
    const Tally *tally = &sieve->tallies[column];
    if (isnan(number))
      continue;
    numbers++;
    zeros += number == 0;
    overall += shows_sum_or_mean(cell, number, tally->sum, sieve->items);
    in_section += shows_sum_or_mean(cell, number, tally->section_sum, sieve->section_items);
    odd += !tally->graded && number != 0 && number != 1;
  }
  return (Evidence){zeros < numbers && MAX(overall, in_section) == numbers,
                    sieve->items > 2 && 3 * odd > numbers};
}

static gboolean is_summary(Sieve *sieve, guint row, gboolean below_summary) {
  const char *label = get_label(sieve->sheet, row);
  const gboolean is_last = row + 1 == basin_sheet_count_rows(sieve->sheet);
  const gboolean announced = basin_label_says_summary(label);
  if (below_summary && (announced || says(label, statistics)))
    return TRUE;
  const gboolean nameless = !*label && row > 1 && (is_last || *get_label(sieve->sheet, row - 1));
  if (!announced && !nameless)
    return FALSE;
  const Evidence evidence = weigh(sieve, row);
  if (announced)
    return evidence.adds_up || evidence.stands_out;
  return evidence.adds_up && (evidence.stands_out || *get_label(sieve->sheet, row - 1));
}

static gboolean repeats_header(const BasinSheet *sheet, guint row) {
  for (guint column = 0; column < basin_sheet_count_columns(sheet); column++)
    if (strcmp(basin_sheet_get_text(sheet, row, column), basin_sheet_get_heading(sheet, column)) !=
        0)
      return FALSE;
  return TRUE;
}

/* A cell or two of text. Where only what is present is marked, that could also be an item that has
 * no features, or the end of a file that is cut short. */
static gboolean is_remark(const Sieve *sieve, guint row) {
  const BasinSheet *sheet = sieve->sheet;
  const guint columns = basin_sheet_count_columns(sheet);
  guint filled = 0;
  for (guint column = columns; column-- > 0;) {
    const char *cell = basin_sheet_get_text(sheet, row, column);
    double number;
    if (*cell && (++filled > MIN(2, columns / 2) || g_str_has_suffix(cell, "%") ||
                  basin_sheet_get_number(sheet, row, column, &number, NULL)))
      return FALSE;
  }
  const char *text = get_label(sheet, row);
  if (strpbrk(text, ":#*") || basin_span_count_words((BasinSpan){text, text + strlen(text)}) > 2)
    return TRUE;
  const gboolean set_apart =
      row > 1 && (sieve->dropped[row - 1] ||
                  (basin_sheet_get_line(sheet, row) > basin_sheet_get_line(sheet, row - 1) + 1 &&
                   basin_sheet_get_line(sheet, 1) == basin_sheet_get_line(sheet, 0) + 1));
  return basin_sheet_check_row(sheet, row, NULL) ? sieve->has_zeros : set_apart;
}

static gboolean holds_zero(const BasinSheet *sheet) {
  for (guint row = 0; row < basin_sheet_count_rows(sheet); row++)
    for (guint column = 0; column < basin_sheet_count_columns(sheet); column++)
      if (get_number(sheet, row, column) == 0)
        return TRUE;
  return FALSE;
}

typedef struct {
  guint count, first;
} Rows;

static void drop(Sieve *sieve, guint row, Rows *rows) {
  sieve->dropped[row] = TRUE;
  if (rows->count++ == 0)
    rows->first = row;
}

void basin_sheet_drop_asides(BasinSheet *sheet) {
  const guint columns = basin_sheet_count_columns(sheet);
  g_autofree gboolean *dropped = g_new0(gboolean, basin_sheet_count_rows(sheet) + 1);
  g_autofree Tally *tallies = g_new0(Tally, columns);
  Sieve sieve = {sheet, dropped, holds_zero(sheet), tallies};
  Rows summaries = {0}, remarks = {0};
  gboolean below_summary = FALSE;
  for (guint row = 0; row < basin_sheet_count_rows(sheet); row++) {
    if (repeats_header(sheet, row) || is_remark(&sieve, row)) {
      drop(&sieve, row, &remarks);
    } else if ((below_summary = is_summary(&sieve, row, below_summary))) {
      drop(&sieve, row, &summaries);
      sieve.section_items = 0;
      for (guint column = 0; column < columns; column++)
        tallies[column].section_sum = 0;
    }
  }
  const BasinSource *source = basin_sheet_get_source(sheet);
  if (summaries.count)
    basin_source_note(
        source, basin_sheet_get_line(sheet, summaries.first),
        ngettext(
            "%u row of totals or means is left out. If it is an item, give it another name.",
            "%u rows of totals or means are left out. If one is an item, give it another name.",
            summaries.count),
        summaries.count);
  if (remarks.count)
    basin_source_note(source, basin_sheet_get_line(sheet, remarks.first),
                      ngettext("%u row that holds only text is left out.",
                               "%u rows that hold only text are left out.", remarks.count),
                      remarks.count);
  basin_sheet_remove_rows(sheet, dropped);
}
