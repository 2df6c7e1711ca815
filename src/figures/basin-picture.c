#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

#include "figures/basin-picture.h"
#include "network/basin-error.h"

gboolean basin_picture_from_name(const char *file_name, BasinPicture *picture, GError **error) {
  static const char *const endings[] = {
      [BASIN_PICTURE_PNG] = ".png", [BASIN_PICTURE_SVG] = ".svg", [BASIN_PICTURE_PDF] = ".pdf"};
  g_autofree char *lower = g_ascii_strdown(file_name, -1);
  for (guint i = 0; i < G_N_ELEMENTS(endings); i++) {
    if (g_str_has_suffix(lower, endings[i])) {
      *picture = i;
      return TRUE;
    }
  }
  return basin_usage_fail(error, _("%s: the name of a picture must end in .png, .svg or .pdf."),
                          file_name);
}

static cairo_status_t append(void *closure, const unsigned char *data, unsigned int length) {
  g_string_append_len(closure, (const char *)data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *create_surface(BasinPicture picture, double width, double height,
                                       GString *output) {
  if (picture == BASIN_PICTURE_SVG)
    return cairo_svg_surface_create_for_stream(append, output, width, height);
  if (picture == BASIN_PICTURE_PDF) {
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(append, output, width, height);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    return surface;
  }
  return cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)ceil(width), (int)ceil(height));
}

cairo_t *basin_picture_begin(BasinPicture picture, double width, double height, GString *output) {
  cairo_surface_t *surface = create_surface(picture, width, height, output);
  cairo_t *cr = cairo_create(surface);
  cairo_surface_destroy(surface);
  return cr;
}

gboolean basin_picture_finish(cairo_t *cr, GString *output, GError **error) {
  cairo_surface_t *surface = cairo_surface_reference(cairo_get_target(cr));
  cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  if (status == CAIRO_STATUS_SUCCESS && cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE)
    status = cairo_surface_write_to_png_stream(surface, append, output);
  cairo_surface_finish(surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status(surface);
  cairo_surface_destroy(surface);
  return status == CAIRO_STATUS_SUCCESS ||
         basin_input_fail(error, _("The picture could not be drawn: %s."),
                          cairo_status_to_string(status));
}

static gboolean renumber(const GMatchInfo *match, GString *result, gpointer numbers) {
  g_autofree char *prefix = g_match_info_fetch(match, 1);
  char *number = g_match_info_fetch(match, 2);
  guint serial = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, number));
  if (serial == 0)
    serial = g_hash_table_size(numbers) + 1;
  g_hash_table_insert(numbers, number, GUINT_TO_POINTER(serial));
  g_string_append_printf(result, "%s%u", prefix, serial);
  return FALSE;
}

/* Cairo names surfaces by a counter that runs for as long as the program does. */
static char *dup_with_stable_names(const char *svg) {
  g_autoptr(GRegex) name =
      g_regex_new("((?:id=\"|#)(?:surface|image|source-))([0-9]+)", G_REGEX_RAW, 0, NULL);
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  return g_regex_replace_eval(name, svg, -1, 0, 0, renumber, numbers, NULL);
}

GBytes *basin_figure_render(BasinFigure *figure, const BasinLook *look, double width, double height,
                            BasinPicture picture, GError **error) {
  g_autoptr(GString) output = g_string_new(NULL);
  cairo_t *cr = basin_picture_begin(picture, width, height, output);
  basin_figure_draw(figure, look, width, height, cr);
  if (!basin_picture_finish(cr, output, error))
    return NULL;
  if (picture != BASIN_PICTURE_SVG)
    return g_string_free_to_bytes(g_steal_pointer(&output));
  char *svg = dup_with_stable_names(output->str);
  return g_bytes_new_take(svg, strlen(svg));
}
