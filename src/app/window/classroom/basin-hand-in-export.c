/* Exporting the hand-in as a PDF. */
#include <glib/gi18n.h>
#include <librsvg/rsvg.h>

#include "app/window/basin-window-private.h"
#include "app/window/classroom/basin-classroom.h"
#include "figures/basin-hand-in.h"
#include "formats/io/basin-file-type.h"
#include "formats/io/basin-save.h"
#include "numeric/basin-instruction-set.h"

typedef struct {
  BasinDocument *document;
  GFile *file;
} Export;

static void free_export(gpointer data) {
  Export *export = data;
  basin_document_unref(export->document);
  g_object_unref(export->file);
  g_free(export);
}

static const char *hold(GPtrArray *texts, char *text) {
  g_ptr_array_add(texts, text);
  return text;
}

static char *dup_scene_note(const BasinScene *scene) {
  g_autofree char *lesions = scene->lesions ? g_strjoinv("; ", scene->lesions) : NULL;
  if (lesions)
    return g_strdup_printf(_("Scene: model %s; seed %u; lesions %s."), scene->model, scene->seed,
                           lesions);
  return g_strdup_printf(_("Scene: model %s; seed %u."), scene->model, scene->seed);
}

/* NULL if it cannot be drawn, which leaves the PNG. With no base file, an SVG can read no other. */
static cairo_surface_t *record_drawing(GBytes *svg) {
  gsize size = 0;
  const guint8 *data = svg ? g_bytes_get_data(svg, &size) : NULL;
  RsvgHandle *handle = size > 0 ? rsvg_handle_new_from_data(data, size, NULL) : NULL;
  if (!handle)
    return NULL;
  cairo_surface_t *recording = cairo_recording_surface_create(
      CAIRO_CONTENT_COLOR_ALPHA,
      &(cairo_rectangle_t){0, 0, BASIN_EXHIBIT_WIDTH, BASIN_EXHIBIT_HEIGHT});
  cairo_t *cr = cairo_create(recording);
  if (!rsvg_handle_render_document(
          handle, cr, &(RsvgRectangle){0, 0, BASIN_EXHIBIT_WIDTH, BASIN_EXHIBIT_HEIGHT}, NULL))
    g_clear_pointer(&recording, cairo_surface_destroy);
  cairo_destroy(cr);
  g_object_unref(handle);
  return recording;
}

static void clear_part(gpointer part) {
  cairo_surface_destroy(((BasinHandInPart *)part)->drawing);
}

static GArray *list_parts(const BasinNotebook *notebook, GPtrArray *texts) {
  GArray *parts = g_array_new(FALSE, FALSE, sizeof(BasinHandInPart));
  g_array_set_clear_func(parts, clear_part);
  for (guint i = 0; i < basin_notebook_count_steps(notebook); i++) {
    const BasinLessonStep *step = notebook->plan->steps->pdata[i];
    const char *answer = notebook->answers->pdata[i];
    if (!step->question)
      continue;
    const BasinHandInPart part = {
        hold(texts,
             g_strdup_printf(step->predicts ? _("Step %u, prediction: %s") : _("Step %u: %s"),
                             i + 1, step->title)),
        step->question, NULL, *answer ? answer : _("(No answer)"),
        hold(texts, dup_scene_note(step->scene))};
    g_array_append_val(parts, part);
  }
  if (*notebook->notes)
    g_array_append_val(parts, ((BasinHandInPart){_("Notes"), .text = notebook->notes}));
  for (guint i = 0; i < notebook->exhibits->len; i++) {
    const BasinExhibit *exhibit = notebook->exhibits->pdata[i];
    const BasinHandInPart part = {hold(texts, g_strdup_printf(_("Figure %u"), i + 1)),
                                  NULL,
                                  exhibit->picture,
                                  exhibit->caption,
                                  exhibit->method,
                                  record_drawing(exhibit->drawing)};
    g_array_append_val(parts, part);
  }
  return parts;
}

static const char *get_title(const BasinNotebook *notebook) {
  return notebook->plan ? notebook->plan->title : _("Hand-in");
}

static gpointer write_pdf(gpointer data, BasinWork *work, GError **error) {
  const Export *export = data;
  g_autoptr(BasinNotebook) notebook = basin_notebook_read(export->document, error);
  if (!notebook)
    return NULL;
  if (!basin_file_has_extension(export->file, ".pdf")) {
    basin_file_fail_save(export->file, _("A hand-in’s name must end in “.pdf”."), error);
    return NULL;
  }
  g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) parts = list_parts(notebook, texts);
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  const char *origin =
      hold(texts, g_strdup_printf(_("%s · Basin %s, %s kernels"),
                                  hold(texts, g_date_time_format(now, "%F")), BASIN_VERSION,
                                  basin_instruction_set_get_name(basin_instruction_set_get())));
  const char *byline =
      hold(texts, g_strconcat(notebook->student, *notebook->student ? "\n" : "", origin, NULL));
  g_autoptr(GBytes) pdf = basin_hand_in_render(
      get_title(notebook), byline, (const BasinHandInPart *)parts->data, parts->len, error);
  if (pdf)
    basin_file_save(export->file, pdf, error);
  return NULL;
}

static void deliver_pdf(gpointer owner, gconstpointer data, gpointer result, const GError *error) {
  if (error)
    basin_alert(owner, _("The File Could Not Be Saved"), error->message);
  else
    basin_notify_saved(owner, ((const Export *)data)->file);
}

static void export_to(gpointer owner, GFile *file) {
  BasinWindow *self = owner;
  Export *export = g_new(Export, 1);
  *export =
      (Export){basin_document_ref(basin_session_get_document(self->session)), g_object_ref(file)};
  static const BasinWorkerClass writer = {write_pdf, deliver_pdf, free_export};
  basin_worker_run_once(&writer, self, export);
}

void basin_window_export_hand_in(BasinWindow *self) {
  g_autofree char *name =
      g_strconcat(get_title(basin_director_get_notebook(self->director)), ".pdf", NULL);
  basin_choose_file_to_save(self, _("Export the Hand-in"), name, export_to);
}
