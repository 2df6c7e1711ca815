#include "figures/basin-board.h"

typedef struct {
  char *label;
  BasinSeries style;
} Entry;

static void clear_entry(gpointer entry) {
  g_free(((Entry *)entry)->label);
}

static void draw_legend(const BasinBoard *board, const BasinCanvas *canvas, BasinRect *room) {
  g_autofree BasinLegendKey *keys = g_new(BasinLegendKey, board->keys->len);
  for (guint i = 0; i < board->keys->len; i++) {
    const Entry *entry = &g_array_index(board->keys, Entry, i);
    keys[i] = basin_series_get_key(&entry->style, canvas);
    keys[i].label = entry->label;
  }
  basin_legend_draw_below(canvas, keys, board->keys->len, room->height / 3, room);
}

void basin_board_draw_plots(BasinBoard *board, const BasinCanvas *canvas, BasinRect room) {
  draw_legend(board, canvas, &room);
  const guint rows = (board->plots->len + board->columns - 1) / board->columns;
  const double gap = canvas->em;
  const double width = (room.width + gap) / board->columns, height = room.height / rows;
  for (guint i = 0; i < board->plots->len; i++) {
    if (board->columns == 1 && rows > 1)
      basin_plot_set_label_width(board->plots->pdata[i], 3.2);
    const guint row = i / board->columns, column = i % board->columns;
    basin_plot_draw(
        board->plots->pdata[i], canvas,
        (BasinRect){room.x + column * width, room.y + row * height, width - gap, height - gap / 3});
  }
}

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  BasinBoard *board = (BasinBoard *)figure;
  BasinRect room = basin_canvas_get_room(canvas);
  if (board->finding)
    basin_canvas_paragraph(canvas, board->finding, (BasinText){1.1, TRUE, .lines = 2}, &room);
  if (board->note)
    basin_canvas_paragraph(canvas, board->note,
                           (BasinText){BASIN_SMALL, .color = canvas->palette->muted, .lines = 3},
                           &room);
  if (board->finding && room.height > 16 * canvas->em)
    basin_rect_cut_top(&room, canvas->em / 2);
  board->draw(board, canvas, room);
}

static BasinPick pick_plots(const BasinBoard *board, double x, double y) {
  BasinPick found = {0};
  for (guint i = 0; i < board->plots->len && found.kind == BASIN_PICK_NOTHING; i++)
    found = (board->picks_states ? basin_plot_pick_state : basin_plot_pick)(board->plots->pdata[i],
                                                                            x, y);
  return found;
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  const BasinBoard *board = (const BasinBoard *)figure;
  return board->pick(board, x, y);
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const BasinTable *own = ((const BasinBoard *)figure)->table;
  BasinTable *table = basin_table_new((const char *const *)own->columns);
  for (guint i = 0; i < own->cells->len; i++)
    basin_table_add_cell(table, &g_array_index(own->cells, BasinCell, i));
  return table;
}

static char *describe(const BasinFigure *figure) {
  const BasinBoard *board = (const BasinBoard *)figure;
  return board->description ? g_strdup(board->description)
                            : g_strjoin(" ", board->finding, board->note, NULL);
}

static void clear(BasinFigure *figure) {
  BasinBoard *board = (BasinBoard *)figure;
  if (board->clear)
    board->clear(board);
  g_free(board->finding);
  g_free(board->note);
  g_free(board->description);
  g_ptr_array_unref(board->plots);
  g_array_unref(board->keys);
  basin_table_free(board->table);
}

gpointer basin_board_new(gsize size, guint columns, const char *const *headings) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  BasinBoard *board = basin_figure_new(&class, size);
  board->plots = g_ptr_array_new_with_free_func((GDestroyNotify)basin_plot_free);
  board->columns = columns;
  board->keys = g_array_new(FALSE, FALSE, sizeof(Entry));
  g_array_set_clear_func(board->keys, clear_entry);
  board->table = basin_table_new(headings);
  board->draw = basin_board_draw_plots;
  board->pick = pick_plots;
  return board;
}

BasinPlot *basin_board_add_plot(BasinBoard *board, const char *title, const BasinAxis *x,
                                const BasinAxis *y) {
  BasinPlot *plot = basin_plot_new(x, y);

  if (title)
    basin_plot_set_title(plot, title);
  g_ptr_array_add(board->plots, plot);
  return plot;
}

void basin_board_add_series(BasinBoard *board, BasinPlot *plot, const BasinSeries *series) {
  basin_plot_add(plot, series);
  basin_plot_hide_legend(plot);
  for (guint i = 0; i < board->keys->len; i++)
    if (g_strcmp0(g_array_index(board->keys, Entry, i).label, series->label) == 0)
      return;
  if (series->label)
    g_array_append_vals(board->keys, &(Entry){g_strdup(series->label), *series}, 1);
}

void basin_board_add_cells(BasinBoard *board, const char *text, guint count,
                           const double *numbers) {
  if (text)
    basin_table_add_text(board->table, text);
  for (guint i = 0; i < count; i++)
    basin_table_add_number(board->table, numbers[i]);
}
