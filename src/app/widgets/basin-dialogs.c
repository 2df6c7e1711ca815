#include "app/widgets/basin-dialogs.h"

#include <glib/gi18n.h>

#include "app/widgets/basin-file-chooser.h"

/* A dialog's way back to its owner. */
typedef struct {
  GWeakRef owner;
  BasinFileChosen chosen;
  BasinChoiceMade made;
  char *extension; /* with its dot */
  GFile *file;
  const char *answer;
} Reply;

static Reply *new_reply(gpointer owner) {
  Reply *reply = g_rc_box_new0(Reply);
  g_weak_ref_init(&reply->owner, owner);
  return reply;
}

static void clear_reply(gpointer data) {
  Reply *reply = data;
  g_weak_ref_clear(&reply->owner);
  g_free(reply->extension);
  g_clear_object(&reply->file);
}

static void release_reply(gpointer reply) {
  g_rc_box_release_full(reply, clear_reply);
}

static void free_reply(gpointer reply, GClosure *closure) {
  release_reply(reply);
}

/* NULL once it has closed, or the owner has left it. */
static GtkWindow *get_window(gpointer owner) {
  GtkWidget *root = owner ? GTK_WIDGET(gtk_widget_get_root(owner)) : NULL;
  return root && gtk_widget_get_realized(root) ? GTK_WINDOW(root) : NULL;
}

static gboolean pass_answer_on(gpointer data) {
  Reply *reply = data;
  g_autoptr(GtkWidget) owner = g_weak_ref_get(&reply->owner);
  if (!get_window(owner))
    return G_SOURCE_REMOVE;
  if (reply->made)
    reply->made(owner, reply->answer);
  else if (reply->chosen && g_str_equal(reply->answer, "replace"))
    reply->chosen(owner, reply->file);
  return G_SOURCE_REMOVE;
}

/* Later, because the dialog still needs its window, which the answer may close. */
static void on_answered(AdwMessageDialog *dialog, const char *id, Reply *reply) {
  if (reply->answer)
    return;
  reply->answer = g_intern_string(id);
  g_idle_add_full(G_PRIORITY_DEFAULT, pass_answer_on, g_rc_box_acquire(reply), release_reply);
}

static void present_question(gpointer owner, const char *heading, const char *body,
                             const BasinChoice *choices, Reply *reply) {
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(get_window(owner), heading, body));
  for (const BasinChoice *choice = choices; choice->id; choice++) {
    adw_message_dialog_add_response(dialog, choice->id, choice->label);
    adw_message_dialog_set_response_appearance(dialog, choice->id, choice->appearance);
    adw_message_dialog_set_default_response(dialog, choice->id);
  }
  /* An export may fail after its window has closed, and the program must stay to say so. */
  if (!get_window(owner))
    gtk_window_set_application(GTK_WINDOW(dialog), GTK_APPLICATION(g_application_get_default()));
  adw_message_dialog_set_close_response(dialog, choices->id);
  g_signal_connect_data(dialog, "response", G_CALLBACK(on_answered), reply, free_reply, 0);
  gtk_window_present(GTK_WINDOW(dialog));
}

void basin_ask(gpointer owner, const char *heading, const char *body, const BasinChoice *choices,
               BasinChoiceMade made) {
  Reply *reply = new_reply(owner);
  reply->made = made;
  present_question(owner, heading, body, choices, reply);
}

void basin_alert(gpointer owner, const char *heading, const char *body) {
  const BasinChoice choices[] = {{"close", _("_OK")}, {NULL}};
  basin_ask(owner, heading, body, choices, NULL);
}

/* The chooser has asked about replacing the name as typed, but not this one. */
static void save_with_extension(GtkWidget *owner, GFile *typed, const Reply *asked) {
  g_autofree char *name = g_file_get_parse_name(typed);
  g_autofree char *full = g_strconcat(name, asked->extension, NULL);
  g_autoptr(GFile) file = g_file_parse_name(full);
  if (!g_file_query_exists(file, NULL)) {
    asked->chosen(owner, file);
    return;
  }
  const BasinChoice choices[] = {
      {"cancel", _("_Cancel")}, {"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE}, {NULL}};
  g_autofree char *body = g_strdup_printf(_("“%s” already exists."), full);
  Reply *reply = new_reply(owner);
  reply->chosen = asked->chosen;
  reply->file = g_object_ref(file);
  present_question(owner, _("Replace the File?"), body, choices, reply);
}

static void on_file_chosen(GFile *file, gpointer data) {
  Reply *reply = data;
  g_autoptr(GtkWidget) owner = g_weak_ref_get(&reply->owner);
  if (get_window(owner) && file) {
    g_autofree char *name = g_file_get_basename(file);
    if (reply->extension && !strchr(name, '.'))
      save_with_extension(owner, file, reply);
    else
      reply->chosen(owner, file);
  }
  release_reply(reply);
}

static void choose(gpointer owner, BasinFileQuestion question, BasinFileChosen chosen) {
  Reply *reply = new_reply(owner);
  reply->chosen = chosen;
  reply->extension = question.name ? g_strdup(strrchr(question.name, '.')) : NULL;
  question.answer = on_file_chosen;
  question.data = reply;
  basin_file_chooser_present(get_window(owner), &question);
}

void basin_choose_file_to_open(gpointer owner, const char *title, const char *const *extensions,
                               BasinFileChosen chosen) {
  choose(owner, (BasinFileQuestion){title, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, extensions}, chosen);
}

void basin_choose_folder(gpointer owner, const char *title, BasinFileChosen chosen) {
  choose(owner, (BasinFileQuestion){title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER}, chosen);
}

void basin_choose_file_to_save(gpointer owner, const char *title, const char *suggested_name,
                               BasinFileChosen chosen) {
  g_autofree char *name = g_strdelimit(g_strdup(suggested_name), "/\\:", '-');
  choose(owner, (BasinFileQuestion){title, GTK_FILE_CHOOSER_ACTION_SAVE, name}, chosen);
}

G_GNUC_BEGIN_IGNORE_DEPRECATIONS

void basin_show_about(gpointer owner) {
  adw_show_about_window(get_window(owner), "application-name", _("Basin"), "application-icon",
                        BASIN_APP_ID, "version", BASIN_VERSION, "developer-name",
                        _("A workbench for attractor networks"), "license-type",
                        GTK_LICENSE_GPL_3_0, NULL);
}

G_GNUC_END_IGNORE_DEPRECATIONS

static void forget_toast(GWeakRef *last) {
  g_weak_ref_set(last, NULL);
}

static gboolean show_next_toast(gpointer overlay) {
  AdwToast *toast = g_object_steal_data(overlay, "next-toast");
  if (!toast || !get_window(overlay)) {
    g_clear_object(&toast);
    return G_SOURCE_REMOVE;
  }
  /* One at a time: a notice that waited its turn would be out of date. */
  static GWeakRef last;
  g_autoptr(AdwToast) earlier = g_weak_ref_get(&last);
  if (earlier)
    adw_toast_dismiss(earlier);
  g_weak_ref_set(&last, toast);
  g_signal_connect_swapped(toast, "dismissed", G_CALLBACK(forget_toast), &last);
  adw_toast_overlay_add_toast(overlay, toast);
  return G_SOURCE_REMOVE;
}

void basin_notify(gpointer owner, const char *text, const char *button, const char *action) {
  GtkWindow *window = get_window(owner);
  while (window && !ADW_IS_APPLICATION_WINDOW(window))
    window = gtk_window_get_transient_for(window);
  if (!window)
    return;
  g_autofree char *markup = g_markup_escape_text(text, -1);
  AdwToast *toast = adw_toast_new(markup);
  if (action) {
    adw_toast_set_button_label(toast, button);
    adw_toast_set_detailed_action_name(toast, action);
    adw_toast_set_timeout(toast, 0);
  }
  /* Later, because a field may complain while the focus is on its way to the earlier toast. */
  GtkWidget *overlay = adw_application_window_get_content(ADW_APPLICATION_WINDOW(window));
  g_object_set_data_full(G_OBJECT(overlay), "next-toast", toast, g_object_unref);
  g_idle_add_full(G_PRIORITY_DEFAULT, show_next_toast, g_object_ref(overlay), g_object_unref);
}

char *basin_file_dup_title(GFile *file) {
  g_autofree char *name = g_file_get_basename(file);
  return g_filename_display_name(name);
}

void basin_notify_saved(gpointer owner, GFile *file) {
  g_autofree char *name = basin_file_dup_title(file);
  g_autofree char *text = g_strdup_printf(_("Saved “%s”"), name);
  basin_notify(owner, text, NULL, NULL);
}
