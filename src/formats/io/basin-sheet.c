#include "formats/io/basin-sheet.h"

#include <csv.h>
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <math.h>
#include <string.h>

#include "formats/io/basin-csv.h"
#include "formats/io/basin-number.h"
#include "formats/io/basin-text.h"
#include "network/basin-error.h"

typedef struct {
  guint first, count; /* among the cells */
  guint filled;       /* cells that are not empty */
  guint extent;       /* up to the last of those */
  guint line;
} Row;

/* Most cells of a large table are empty or one digit, and share these rather than take room. */
static const char common_texts[][2] = {"", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};

struct BasinSheet {
  BasinSource *source;
  char *texts;    /* the common ones, then the other cells', each with its terminator */
  guint32 *cells; /* places in those */
  gsize n_texts, n_cells, room_for_cells;
  GArray *rows;    /* Row; in the end, the header and those below it */
  GArray *columns; /* guint: the places in a row that hold anything */
  char separator;
  gboolean has_decimal_commas, has_decimal_points;

  /* While parsing. */
  Row row;
  int last_terminator;
};

static const Row *get_row(const BasinSheet *sheet, guint index) {
  return &g_array_index(sheet->rows, Row, index);
}

static const char *get_cell(const BasinSheet *sheet, const Row *row, guint place) {
  return place < row->count ? sheet->texts + sheet->cells[row->first + place] : "";
}

static guint32 store_text(BasinSheet *sheet, const char *text, gsize length) {
  if (length == 1 && (guchar)(*text - '0') < 10)
    return sizeof *common_texts * (1 + *text - '0');
  if (length == 0)
    return 0;
  const BasinSpan span = basin_span_trim((BasinSpan){text, text + length});
  length = span.end - span.start;
  char *stored = memcpy(sheet->texts + sheet->n_texts, span.start, length);
  stored[length] = '\0';
  sheet->n_texts += length + 1;
  return length ? basin_csv_skip_guard(stored) - sheet->texts : 0;
}

static void add_cell(void *text, size_t length, void *data) {
  BasinSheet *sheet = data;
  if (sheet->n_cells == sheet->room_for_cells) {
    sheet->room_for_cells = 2 * sheet->n_cells + 1024;
    sheet->cells = g_renew(guint32, sheet->cells, sheet->room_for_cells);
  }
  const guint32 cell = sheet->cells[sheet->n_cells++] = store_text(sheet, text, length);
  sheet->row.count++;
  if (cell) {
    sheet->row.filled++;
    sheet->row.extent = sheet->row.count;
  }
}

static void end_row(int terminator, void *data) {
  BasinSheet *sheet = data;
  const Row *row = &sheet->row;
  const gboolean completes_crlf = terminator == '\n' && sheet->last_terminator == '\r';
  if (row->filled > 0)
    g_array_append_val(sheet->rows, *row);
  sheet->row = (Row){sheet->n_cells, .line = row->line + (row->count || !completes_crlf)};
  sheet->last_terminator = terminator;
}

/* FALSE if a quotation is left open. */
static gboolean parse(BasinSheet *sheet, BasinSpan text, char separator) {
  sheet->n_texts = sizeof common_texts;
  sheet->n_cells = 0;
  g_array_set_size(sheet->rows, 0);
  sheet->separator = separator;
  sheet->row = (Row){.line = 1};
  sheet->last_terminator = 0;

  struct csv_parser parser;
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, separator);
  csv_set_blk_size(&parser, 1 << 16);
  csv_parse(&parser, text.start, text.end - text.start, add_cell, end_row, sheet);
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const gboolean closed = csv_fini(&parser, add_cell, end_row, sheet) == 0;
  csv_free(&parser);
  return closed;
}

/* The separator that splits the most rows as it does the row before. A comma also marks
 * decimals, so it loses a tie. */
static char choose_separator(BasinSheet *sheet, BasinSpan text) {
  enum {
    SAMPLE_LINES = 50
  };
  BasinSpan sample = {text.start, text.start};
  for (guint lines = 0; sample.end < text.end && lines < SAMPLE_LINES; sample.end++)
    lines += *sample.end == '\n';

  char best = ',';
  guint best_score = 0;
  for (const char *separator = "\t;,|"; *separator; separator++) {
    parse(sheet, sample, *separator);
    guint score = 0;
    for (guint i = 0; i < sheet->rows->len; i++)
      if (get_row(sheet, i)->count > 1)
        score += 1 + (i > 0 && get_row(sheet, i)->count == get_row(sheet, i - 1)->count);
    if (score > best_score) {
      best = *separator;
      best_score = score;
    }
  }
  return best;
}

static gboolean same_heading(const char *a, const char *b) {
  g_autofree char *folded_a = g_utf8_casefold(a, -1);
  g_autofree char *folded_b = g_utf8_casefold(b, -1);
  return strcmp(folded_a, folded_b) == 0;
}

static gboolean holds_heading(const BasinSheet *sheet, const Row *row,
                              const char *const *headings) {
  for (; headings && *headings; headings++)
    for (guint place = 0; place < row->extent; place++)
      if (same_heading(get_cell(sheet, row, place), *headings))
        return TRUE;
  return FALSE;
}

static gboolean parse_with_comma(const char *cell, double *number) {
  g_autofree char *copy = strchr(cell, ',') ? g_strdelimit(g_strdup(cell), ",", '.') : NULL;
  return copy && basin_number_parse(copy, number);
}

static gboolean parse_word(const char *cell, double *number) {
  static const struct {
    double number;
    const char *words[16];
  } meanings[] = {
      {NAN, {"", "NA", "NaN", "n/a"}},
      {1, {"x", "✓", "✔", "true", "yes", "y", "verdadero", "sí", "wahr", "ja", "vrai", "oui"}},
      {0, {"✗", "✘", "false", "no", "n", "falso", "falsch", "nein", "faux", "non"}},
  };
  for (guint i = 0; i < G_N_ELEMENTS(meanings); i++)
    for (const char *const *word = meanings[i].words; *word; word++)
      if (g_ascii_strcasecmp(cell, *word) == 0) {
        *number = meanings[i].number;
        return TRUE;
      }
  return FALSE;
}

/* Cells that were copied from a page can hold its minus sign and its unbreakable spaces. */
static gboolean parse_typeset(const char *cell, double *number) {
  if (g_str_is_ascii(cell))
    return FALSE;
  g_autoptr(GString) plain = g_string_new(cell);
  g_string_replace(plain, "−", "-", 1);
  g_string_replace(plain, "\u00a0", "", 0);
  return basin_number_parse(plain->str, number) || parse_with_comma(plain->str, number);
}

static gboolean parse_cell(const char *cell, double *number) {
  return basin_number_parse(cell, number) || parse_word(cell, number) ||
         parse_with_comma(cell, number) || parse_typeset(cell, number);
}

static gboolean holds_number(const BasinSheet *sheet, const Row *row) {
  double number;
  for (guint place = 0; place < row->extent; place++)
    if (parse_cell(get_cell(sheet, row, place), &number) && !isnan(number))
      return TRUE;
  return FALSE;
}

/* A title can be about as wide as the table, and an item can be called “word” or “name”. So a later
 * row must show two of the three signs of a header, before the numbers begin. */
static guint find_header(const BasinSheet *sheet, const char *const *headings) {
  const guint searched = MIN(sheet->rows->len, 20);
  guint widest = 0, header = 0;
  for (guint i = 0; i < searched; i++)
    widest = MAX(widest, get_row(sheet, i)->filled);
  while (get_row(sheet, header)->filled * 2 <= widest)
    header++;
  for (guint i = header + 1;
       i < searched && !holds_heading(sheet, get_row(sheet, header), headings); i++) {
    const Row *row = get_row(sheet, i);
    const gboolean is_text = !holds_number(sheet, row);
    const gboolean is_wider = row->extent > get_row(sheet, header)->extent;
    if (is_text + is_wider + holds_heading(sheet, row, headings) >= 2 && row->filled * 2 > widest)
      header = i;
    if (!is_text && row->filled == widest)
      break;
  }
  return header;
}

static gboolean find_columns(BasinSheet *sheet, GError **error) {
  const Row *header = get_row(sheet, 0);
  g_autofree gboolean *used = g_new0(gboolean, header->count);
  for (guint i = 0; i < sheet->rows->len; i++) {
    const Row *row = get_row(sheet, i);
    if (row->extent > header->count)
      return basin_source_fail(sheet->source, row->line, error,
                               _("This row has %u cells, but the header in line %u has %u."),
                               row->extent, header->line, header->count);
    for (guint place = 0; place < row->extent; place++)
      used[place] |= sheet->cells[row->first + place] != 0;
  }
  for (guint place = 0; place < header->count; place++)
    if (used[place])
      g_array_append_val(sheet->columns, place);
  return TRUE;
}

/* Like 1,234 or 1.234, whose mark could set off thousands. */
static gboolean could_be_thousands(const char *cell, char mark) {
  cell += *cell == '-';
  const gsize whole = *cell == '0' ? 0 : strspn(cell, "0123456789");
  return whole >= 1 && whole <= 3 && cell[whole] == mark &&
         strspn(cell + whole + 1, "0123456789") == 3 && !cell[whole + 4];
}

static void find_decimal_marks(BasinSheet *sheet) {
  double number;
  for (guint i = get_row(sheet, 0)->first + get_row(sheet, 0)->count; i < sheet->n_cells; i++) {
    if (sheet->cells[i] < sizeof common_texts)
      continue;
    const char *cell = sheet->texts + sheet->cells[i];
    if (!sheet->has_decimal_commas && strchr(cell, ','))
      sheet->has_decimal_commas = !could_be_thousands(cell, ',') && parse_with_comma(cell, &number);
    if (!sheet->has_decimal_points && strchr(cell, '.'))
      sheet->has_decimal_points =
          !could_be_thousands(cell, '.') && basin_number_parse(cell, &number);
  }
}

BasinSheet *basin_sheet_read(const BasinSource *source, const char *const *headings,
                             GError **error) {
  BasinLines text;
  if (!basin_lines_init(&text, source, error))
    return NULL;
  g_autoptr(BasinSheet) sheet = g_new0(BasinSheet, 1);
  sheet->source = basin_source_new(source->name, source->bytes, source->notes);
  /* A cell's terminator takes the room of the separator after it. */
  sheet->texts = g_malloc(sizeof common_texts + g_bytes_get_size(source->bytes) + 1);
  memcpy(sheet->texts, common_texts, sizeof common_texts);
  sheet->rows = g_array_new(FALSE, FALSE, sizeof(Row));
  sheet->columns = g_array_new(FALSE, FALSE, sizeof(guint));

  if (!parse(sheet, text.rest, choose_separator(sheet, text.rest))) {
    basin_source_fail(source, sheet->row.line, error, _("A quotation mark is never closed."));
    return NULL;
  }
  if (sheet->rows->len == 0) {
    basin_source_fail(source, 0, error, _("The table is empty."));
    return NULL;
  }
  g_array_remove_range(sheet->rows, 0, find_header(sheet, headings));
  if (!find_columns(sheet, error))
    return NULL;
  find_decimal_marks(sheet);
  return g_steal_pointer(&sheet);
}

void basin_sheet_free(BasinSheet *sheet) {
  basin_source_free(sheet->source);
  g_free(sheet->texts);
  g_free(sheet->cells);
  g_array_unref(sheet->rows);
  g_array_unref(sheet->columns);
  g_free(sheet);
}

void basin_sheet_remove_rows(BasinSheet *sheet, const gboolean *unwanted) {
  Row *rows = &g_array_index(sheet->rows, Row, 1);
  guint kept = 0;
  for (guint row = 0; row < basin_sheet_count_rows(sheet); row++)
    if (!unwanted[row])
      rows[kept++] = rows[row];
  g_array_set_size(sheet->rows, 1 + kept);
}

const BasinSource *basin_sheet_get_source(const BasinSheet *sheet) {
  return sheet->source;
}

guint basin_sheet_count_columns(const BasinSheet *sheet) {
  return sheet->columns->len;
}

guint basin_sheet_count_rows(const BasinSheet *sheet) {
  return sheet->rows->len - 1;
}

const char *basin_sheet_get_heading(const BasinSheet *sheet, guint column) {
  return get_cell(sheet, get_row(sheet, 0), g_array_index(sheet->columns, guint, column));
}

int basin_sheet_find_column(const BasinSheet *sheet, const char *heading) {
  for (guint column = 0; column < sheet->columns->len; column++)
    if (same_heading(basin_sheet_get_heading(sheet, column), heading))
      return column;
  return -1;
}

guint basin_sheet_get_line(const BasinSheet *sheet, guint row) {
  return get_row(sheet, row + 1)->line;
}

gboolean basin_sheet_check_row(const BasinSheet *sheet, guint row, GError **error) {
  const guint count = get_row(sheet, row + 1)->count, needed = get_row(sheet, 0)->extent;
  return count >= needed ||
         basin_source_fail(sheet->source, basin_sheet_get_line(sheet, row), error,
                           _("This row ends after %u of the header’s %u cells."), count, needed);
}

const char *basin_sheet_get_text(const BasinSheet *sheet, guint row, guint column) {
  return get_cell(sheet, get_row(sheet, row + 1), g_array_index(sheet->columns, guint, column));
}

static gboolean is_ambiguous(const BasinSheet *sheet, const char *cell) {
  const gboolean commas = sheet->has_decimal_commas, points = sheet->has_decimal_points;
  if (could_be_thousands(cell, ','))
    return points || (!commas && sheet->separator != ';');
  return could_be_thousands(cell, '.') && (commas || (!points && sheet->separator == ';'));
}

gboolean basin_cell_parse_number(const char *cell, double *number, GError **error) {
  if (strlen(cell) > 4 && could_be_thousands(cell, *localeconv()->decimal_point == ',' ? '.' : ','))
    return basin_input_fail(error,
                            _("The mark in “%s” could set off decimals or thousands. Add a 0 after "
                              "it if they are decimals."),
                            cell);
  return parse_cell(cell, number) || basin_input_fail(error, _("“%s” is not a number."), cell);
}

gboolean basin_sheet_get_number(const BasinSheet *sheet, guint row, guint column, double *number,
                                GError **error) {
  const char *cell = basin_sheet_get_text(sheet, row, column);
  if ((guchar)(*cell - '0') < 10 && !cell[1]) {
    *number = *cell - '0';
    return TRUE;
  }
  const gboolean ambiguous = is_ambiguous(sheet, cell);
  return (!ambiguous && parse_cell(cell, number)) ||
         basin_source_fail(sheet->source, basin_sheet_get_line(sheet, row), error,
                           ambiguous
                               ? _("In column “%s”, the mark in “%s” could set off decimals or "
                                   "thousands. Add a 0 after it if they are decimals.")
                               : _("In column “%s”, “%s” is not a number."),
                           basin_sheet_get_heading(sheet, column), cell);
}
