#include "figures/basin-hand-in.h"

#include <cairo-pdf.h>
#include <gio/gio.h>
#include <pango/pangocairo.h>

#include "figures/basin-picture.h"

/* In points. */
enum {
  PAPER_WIDTH = 595,
  PAPER_HEIGHT = 842,
  MARGIN = 56,
  TEXT_WIDTH = PAPER_WIDTH - 2 * MARGIN,
  BOTTOM = PAPER_HEIGHT - MARGIN,
  TALLEST_PICTURE = 270,
  ROOM_TO_BEGIN = 70, /* so that no heading is left alone at the foot of a page */
};

typedef struct {
  cairo_t *cr;
  double y;
  guint page;
} Paper;

static PangoLayout *new_layout(const Paper *paper, const char *text, const char *font) {
  PangoLayout *layout = pango_cairo_create_layout(paper->cr);
  pango_cairo_context_set_resolution(pango_layout_get_context(layout), 72);
  pango_context_set_round_glyph_positions(pango_layout_get_context(layout), FALSE);
  PangoFontDescription *description = pango_font_description_from_string(font);
  pango_layout_set_font_description(layout, description);
  pango_font_description_free(description);
  pango_layout_set_width(layout, TEXT_WIDTH * PANGO_SCALE);
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_text(layout, text, -1);
  return layout;
}

static void finish_page(Paper *paper) {
  g_autofree char *number = g_strdup_printf("%u", ++paper->page);
  g_autoptr(PangoLayout) layout = new_layout(paper, number, "Sans 9");
  pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  cairo_move_to(paper->cr, MARGIN, BOTTOM + MARGIN / 3.0);
  pango_cairo_show_layout(paper->cr, layout);
  cairo_show_page(paper->cr);
  paper->y = MARGIN;
}

static void make_room(Paper *paper, double height) {
  if (paper->y + height > BOTTOM)
    finish_page(paper);
}

/* Line by line, so that a long answer runs on to the next page. */
static void write_text(Paper *paper, const char *text, const char *font, double gap) {
  if (!text || !*text)
    return;
  g_autoptr(PangoLayout) layout = new_layout(paper, text, font);
  for (const GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next) {
    PangoRectangle box;
    pango_layout_line_get_extents(line->data, NULL, &box);
    const double height = 1.1 * pango_units_to_double(box.height);
    make_room(paper, height);
    cairo_move_to(paper->cr, MARGIN, paper->y - pango_units_to_double(box.y));
    pango_cairo_show_layout_line(paper->cr, line->data);
    paper->y += height;
  }
  paper->y += gap;
}

static cairo_status_t read_stream(void *stream, unsigned char *data, unsigned int length) {
  gsize count = 0;
  g_input_stream_read_all(stream, data, length, &count, NULL, NULL);
  return count == length ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_READ_ERROR;
}

static void write_heading(Paper *paper, const BasinHandInPart *part, double room) {
  make_room(paper, ROOM_TO_BEGIN + room);
  write_text(paper, part->heading, "Sans Bold 12", 3);
  write_text(paper, part->prompt, "Sans Italic 10.5", 4);
}

static void write_picture(Paper *paper, const BasinHandInPart *part) {
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(part->picture);
  cairo_surface_t *image = cairo_image_surface_create_from_png_stream(read_stream, stream);
  const double width = MAX(cairo_image_surface_get_width(image), 1);
  const double height = MAX(cairo_image_surface_get_height(image), 1);
  const double scale = MIN(TEXT_WIDTH / width, TALLEST_PICTURE / height);
  write_heading(paper, part, scale * height);
  cairo_save(paper->cr);
  cairo_translate(paper->cr, (PAPER_WIDTH - scale * width) / 2, paper->y);
  cairo_scale(paper->cr, scale, scale);
  cairo_set_source_surface(paper->cr, part->drawing ? part->drawing : image, 0, 0);
  cairo_paint(paper->cr);
  cairo_restore(paper->cr);
  cairo_surface_destroy(image);
  paper->y += scale * height + 4;
}

GBytes *basin_hand_in_render(const char *title, const char *byline, const BasinHandInPart *parts,
                             guint n_parts, GError **error) {
  g_autoptr(GString) output = g_string_new(NULL);
  Paper paper = {basin_picture_begin(BASIN_PICTURE_PDF, PAPER_WIDTH, PAPER_HEIGHT, output), MARGIN};
  cairo_pdf_surface_set_metadata(cairo_get_target(paper.cr), CAIRO_PDF_METADATA_TITLE, title);
  write_text(&paper, title, "Sans Bold 18", 4);
  write_text(&paper, byline, "Sans 10.5", 18);
  for (const BasinHandInPart *part = parts; part < parts + n_parts; part++) {
    if (part->picture)
      write_picture(&paper, part);
    else
      write_heading(&paper, part, 0);
    write_text(&paper, part->text, "Sans 10.5", 4);
    write_text(&paper, part->note, "Sans 7.5", 0);
    paper.y += 16;
  }
  finish_page(&paper);
  if (!basin_picture_finish(paper.cr, output, error))
    return NULL;
  return g_string_free_to_bytes(g_steal_pointer(&output));
}
