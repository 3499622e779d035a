/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "io/hl-file.h"
#include "io/hl-load.h"
#include "io/hl-save.h"
#include "support/test-images.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define NOBODY 65534

/* Each test runs in a folder of its own, which holds "old.png" at first. */
typedef struct
{
  char *folder;
  HlImage *image;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->folder = g_dir_make_tmp ("halation-XXXXXX", NULL);
  self->image = test_image_noise (64, 64, FALSE, 1);
  g_assert_no_errno (g_chdir (self->folder));
  g_assert_true (g_file_set_contents ("old.png", "old", -1, NULL));
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_autoptr (GDir) folder = g_dir_open (".", 0, NULL);

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    g_assert_no_errno (g_remove (name));
  g_assert_no_errno (g_chdir ("/"));
  g_assert_no_errno (g_rmdir (self->folder));
  hl_image_unref (self->image);
  g_free (self->folder);
}

static void
assert_content (const char *path, const char *expected)
{
  g_autofree char *content = NULL;

  g_assert_true (g_file_get_contents (path, &content, NULL, NULL));
  g_assert_cmpstr (content, ==, expected);
}

static void
assert_untouched (void)
{
  g_autoptr (GDir) folder = g_dir_open (".", 0, NULL);

  g_assert_cmpstr (g_dir_read_name (folder), ==, "old.png");
  g_assert_null (g_dir_read_name (folder));
  assert_content ("old.png", "old");
}

static void
assert_refused (const Fixture *self, const char *path, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (hl_save_file (self->image, path, NULL, NULL, &error));
  g_assert_nonnull (strstr (error->message, path));
  if (strstr (error->message, cause) == NULL)
    g_error ("“%s” does not say “%s”", error->message, cause);
}

static guint
get_mode (const char *path)
{
  GStatBuf status;

  g_assert_no_errno (g_stat (path, &status));
  return status.st_mode & 07777;
}

static void
test_permissions (Fixture *self, gconstpointer data)
{
  mode_t mask = umask (027);

  g_assert_no_errno (g_chmod ("old.png", 0604));
  g_assert_true (hl_file_write ("old.png", "new", 3, HL_BACKUP_NEVER, NULL, NULL));
  g_assert_true (hl_file_write ("fresh", NULL, 0, HL_BACKUP_NEVER, NULL, NULL));
  umask (mask);
  assert_content ("old.png", "new");
  assert_content ("fresh", "");
  g_assert_cmphex (get_mode ("old.png"), ==, 0604);
  g_assert_cmphex (get_mode ("fresh"), ==, 0640);
}

static void
test_links (Fixture *self, gconstpointer data)
{
  g_assert_no_errno (symlink ("old.png", "near"));
  g_assert_no_errno (symlink ("near", "far"));
  g_assert_no_errno (symlink ("unborn", "dangling"));
  g_assert_no_errno (symlink ("loop.png", "loop.png"));

  g_assert_true (hl_file_write ("far", "new", 3, HL_BACKUP_NEVER, NULL, NULL));
  g_assert_true (hl_file_write ("dangling", "born", 4, HL_BACKUP_NEVER, NULL, NULL));
  assert_content ("old.png", "new");
  assert_content ("unborn", "born");
  g_assert_true (g_file_test ("far", G_FILE_TEST_IS_SYMLINK));
  g_assert_true (hl_file_is_same ("far", "./old.png"));
  g_assert_false (hl_file_is_same ("far", "unborn"));
  assert_refused (self, "loop.png", "symbolic links");
}

static void
test_bad_targets (Fixture *self, gconstpointer data)
{
  g_assert_no_errno (g_mkdir ("folder.png", 0700));
  g_assert_no_errno (mkfifo ("pipe.png", 0600));
  assert_refused (self, "folder.png", "It is a folder");
  assert_refused (self, "pipe.png", "not a regular file");
  assert_refused (self, "missing/a.png", "The folder does not exist");
  assert_refused (self, "old.png/a.png", "Not a directory");
  g_assert_false (hl_save_check ("missing/a.png", NULL));
  g_assert_true (hl_save_check ("old.png", NULL));
  g_assert_false (hl_file_make_folder ("old.png", NULL));
}

/* A limit on the size of files fails a write half-way, as a full disk does. */
static void
test_full_disk (Fixture *self, gconstpointer data)
{
  struct rlimit usual;
  g_autoptr (GPtrArray) errors = g_ptr_array_new_with_free_func ((GDestroyNotify) g_error_free);
  static const char *const names[] = { "old.png", "a.bmp", "a.jpg", "a.tif", "a.webp", "a.ppm" };

  signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1000, usual.rlim_max }));
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      GError *error = NULL;

      if (!hl_save_file (self->image, names[i], NULL, NULL, &error))
        g_ptr_array_add (errors, error);
    }
  /* The test's own log may be a file. */
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));

  g_assert_cmpuint (errors->len, ==, G_N_ELEMENTS (names));
  for (guint i = 0; i < errors->len; i++)
    g_assert_nonnull (strstr (((GError *) errors->pdata[i])->message, "File too large"));
  assert_untouched ();
}

static int
run_in_child (void (*body) (const Fixture *), const Fixture *self)
{
  pid_t child = fork ();
  int status;

  if (child == 0)
    {
      body (self);
      _exit (0);
    }
  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  return status;
}

static void
save_without_permission (const Fixture *self)
{
  /* Nothing is read-only to root. */
  if (getuid () == 0)
    {
      g_assert_no_errno (chown (".", NOBODY, NOBODY));
      g_assert_no_errno (setuid (NOBODY));
    }
  assert_refused (self, "old.png", "The file is read-only");
  g_assert_no_errno (g_chmod (".", 0500));
  assert_refused (self, "new.png", "permission to write to the folder");
  g_assert_no_errno (g_chmod (".", 0700));
}

static void
test_read_only (Fixture *self, gconstpointer data)
{
  g_assert_no_errno (g_chmod ("old.png", 0444));
  g_assert_cmpint (run_in_child (save_without_permission, self), ==, 0);
  assert_untouched ();
}

static gboolean
write_and_die (GOutputStream *stream, gpointer data, GError **error)
{
  return g_output_stream_write_all (stream, "half", 4, NULL, NULL, error) && raise (SIGKILL) == 0;
}

static void
save_and_die (const Fixture *self)
{
  hl_file_write_with ("old.png", write_and_die, NULL, HL_BACKUP_NEVER, NULL, NULL);
}

static void
test_killed (Fixture *self, gconstpointer data)
{
  int status = run_in_child (save_and_die, self);

  g_assert_true (WIFSIGNALED (status) && WTERMSIG (status) == SIGKILL);
  assert_content ("old.png", "old");
}

static void
cancel_midway (double fraction, gpointer cancellable)
{
  if (fraction > 0)
    g_cancellable_cancel (cancellable);
}

static void
test_cancelled (Fixture *self, gconstpointer data)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  HlSaveOptions options = { .progress = &(HlProgress){ cancellable, cancel_midway, cancellable } };
  g_autoptr (GError) error = NULL;

  g_assert_false (hl_save_file (self->image, "old.png", &options, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_untouched ();
}

static void
test_odd_names (Fixture *self, gconstpointer data)
{
  g_autofree char *stem = g_strnfill (251, 'n');
  g_autofree char *longest = g_strconcat (stem, ".png", NULL);
  const char *names[] = { "a b 'c' \"d\".png", "<b>&amp;.png", "%s%n.png",
                          "\xff\xfe.png",      "-\n.png",      longest };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *shown = g_filename_display_name (names[i]);
      g_autoptr (HlPicture) picture = NULL;
      g_autoptr (GError) error = NULL;

      g_assert_null (hl_load_file (names[i], NULL, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      g_assert_nonnull (strstr (error->message, shown));

      g_assert_true (hl_save_file (self->image, names[i], NULL, NULL, NULL));
      picture = hl_load_file (names[i], NULL, NULL);
      test_assert_same_image (picture->image, self->image);
    }
}

static void
assert_unreadable (const char *path, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (hl_load_file (path, NULL, &error));
  if (strstr (error->message, cause) == NULL)
    g_error ("“%s” does not say “%s”", error->message, cause);
}

static void
test_not_images (Fixture *self, gconstpointer data)
{
  g_assert_true (g_file_set_contents ("empty.png", "", -1, NULL));
  g_assert_true (g_file_set_contents ("cars.bmp", "BMW, Fiat, Renault and Volvo", -1, NULL));
  g_assert_true (g_file_set_contents ("page.png", "<html></html>", -1, NULL));
  assert_unreadable ("empty.png", "The file is empty");
  assert_unreadable ("cars.bmp", "not an image");
  assert_unreadable ("page.png", "not an image");
  assert_unreadable (".", "It is a folder");
}

/* The files are holes of a terabyte, so they can only be judged without being read. */
static void
test_huge (Fixture *self, gconstpointer data)
{
  g_assert_true (g_file_set_contents ("huge.ppm", "P6 600000 600000 255\n", -1, NULL));
  g_assert_no_errno (truncate ("huge.ppm", (off_t) 1 << 40));
  g_assert_no_errno (truncate ("old.png", (off_t) 1 << 40));
  assert_unreadable ("huge.ppm", "600000 × 600000 pixels is too large");
  assert_unreadable ("old.png", "not an image");
}

static void
test_pipe (Fixture *self, gconstpointer data)
{
  g_autoptr (GBytes) bytes = hl_save_bytes (self->image, &hl_format_bmp, NULL, NULL);
  g_autoptr (HlPicture) picture = NULL;
  g_autofree char *path = NULL;
  int ends[2];

  g_assert_no_errno (pipe (ends));
  g_assert_cmpint (write (ends[1], g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)), >, 0);
  close (ends[1]);
  path = g_strdup_printf ("/dev/fd/%d", ends[0]);
  picture = hl_load_file (path, NULL, NULL);
  close (ends[0]);
  test_assert_same_image (picture->image, self->image);
}

static void
add (const char *path, void (*run) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, set_up, run, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add ("/save/permissions", test_permissions);
  add ("/save/links", test_links);
  add ("/save/bad-targets", test_bad_targets);
  add ("/save/full-disk", test_full_disk);
  add ("/save/read-only", test_read_only);
  add ("/save/killed", test_killed);
  add ("/save/cancelled", test_cancelled);
  add ("/save/odd-names", test_odd_names);
  add ("/load/not-images", test_not_images);
  add ("/load/huge", test_huge);
  add ("/load/pipe", test_pipe);
  return g_test_run ();
}
