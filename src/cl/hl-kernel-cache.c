/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-kernel-cache.h"

#include "cl/hl-compiled-file.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define VARIABLE "POCL_CACHE_DIR"
#define MAX_BYTES (32 << 20)
#define ROOM_BYTES (4 << 20) /* over twice what the largest step needs while it is built */
#define SCRATCH_PREFIX "tempfile"
#define SCRATCH_SECONDS 600 /* no compiler is still working on a file this old */

/* PoCL keeps a program in XX/HASH/, and scratch files at the top. */
#define SCRATCH_DEPTH 1
#define PROGRAM_DEPTH 2

typedef struct
{
  char *path;
  time_t used; /* PoCL touches a file in it whenever it is built */
  gint64 bytes;
} Program;

static char *folder;
static char *users_setting;

/* Why PoCL could not work in @path, or NULL. It allocates the room for real, since free space does
 * not show a quota. */
static const char *
find_obstacle (const char *path)
{
  g_autofree char *trial = g_build_filename (path, SCRATCH_PREFIX "-XXXXXX", NULL);
  struct statvfs volume;
  struct rlimit limit;
  int fd, code;

  if (g_mkdir_with_parents (path, 0700) != 0 || statvfs (path, &volume) != 0)
    return g_strerror (errno);
  if (volume.f_flag & ST_NOEXEC)
    return _ ("Its volume is mounted with “noexec”");
  /* Passing this limit raises a signal. */
  if (getrlimit (RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < ROOM_BYTES)
    return g_strerror (EFBIG);
  fd = g_mkstemp_full (trial, O_RDWR | O_CLOEXEC, 0600);
  if (fd < 0)
    return g_strerror (errno);
  (void) g_unlink (trial);
  code = posix_fallocate (fd, 0, ROOM_BYTES);
  close (fd);
  return code != 0 ? g_strerror (code) : NULL;
}

static char *
locate (const char *base, const char *name)
{
  g_autofree char *path = g_build_filename (base, "halation", name, NULL);

  return g_canonicalize_filename (path, NULL);
}

void
hl_kernel_cache_claim (const char *name)
{
  g_autofree char *spare = locate (g_get_user_runtime_dir (), name);

  users_setting = g_strdup (g_getenv (VARIABLE));
  folder = locate (users_setting != NULL && *users_setting != '\0' ? users_setting
                                                                   : g_get_user_cache_dir (),
                   name);
  if (find_obstacle (folder) != NULL && find_obstacle (spare) == NULL)
    {
      g_free (folder);
      folder = g_steal_pointer (&spare);
    }
  g_setenv (VARIABLE, folder, TRUE);
}

void
hl_kernel_cache_hide_from (GSubprocessLauncher *launcher)
{
  if (folder != NULL)
    g_subprocess_launcher_setenv (launcher, VARIABLE, users_setting != NULL ? users_setting : "",
                                  TRUE);
}

gboolean
hl_kernel_cache_check_room (GError **error)
{
  const char *obstacle = folder != NULL ? find_obstacle (folder) : NULL;
  g_autofree char *name = NULL;

  if (obstacle == NULL)
    return TRUE;
  name = g_filename_display_name (folder);
  return hl_fail (error, HL_ERROR_FAILED,
                  _ ("PoCL cannot compile kernels in “%s”: %s. Put that right, or set %s to "
                     "another folder"),
                  name, obstacle, VARIABLE);
}

static FTS *
walk (const char *path)
{
  /* It follows no link but @path itself, so it never leaves that folder. */
  return fts_open ((char *[]){ (char *) path, NULL },
                   FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_XDEV, NULL);
}

static void
delete_program (const Program *program)
{
  FTS *tree = walk (program->path);

  if (tree == NULL)
    return;
  for (const FTSENT *node; (node = fts_read (tree)) != NULL;)
    if (node->fts_info != FTS_D)
      (void) g_remove (node->fts_path);
  fts_close (tree);
}

static gboolean
is_hash (const char *name)
{
  return name[strspn (name, "ABCDEFGHIJKLMNOP")] == '\0';
}

/* Deletes @node if it is rubbish. Otherwise adds it to its program, the last in @programs. */
static void
visit (FTS *tree, FTSENT *node, GArray *programs)
{
  const gboolean is_file = node->fts_info == FTS_F;
  Program *program;

  if (node->fts_level == FTS_ROOTLEVEL || (!is_file && node->fts_info != FTS_D))
    return;
  if (node->fts_level <= PROGRAM_DEPTH && (is_file || !is_hash (node->fts_name)))
    {
      if (is_file && node->fts_level == SCRATCH_DEPTH
          && g_str_has_prefix (node->fts_name, SCRATCH_PREFIX)
          && time (NULL) - node->fts_statp->st_mtime > SCRATCH_SECONDS)
        (void) g_unlink (node->fts_path);
      (void) fts_set (tree, node, FTS_SKIP);
      return;
    }
  if (node->fts_level < PROGRAM_DEPTH)
    return;
  if (is_file && hl_compiled_file_is_damaged (node->fts_path))
    {
      (void) g_unlink (node->fts_path);
      return;
    }

  if (node->fts_level == PROGRAM_DEPTH)
    g_array_append_vals (programs, &(Program){ g_strdup (node->fts_path) }, 1);
  program = &g_array_index (programs, Program, programs->len - 1);
  program->used = MAX (program->used, node->fts_statp->st_mtime);
  program->bytes += MAX (node->fts_statp->st_size, 512 * node->fts_statp->st_blocks);
}

static int
compare_recency (gconstpointer a, gconstpointer b)
{
  time_t first = ((const Program *) a)->used;
  time_t second = ((const Program *) b)->used;

  return (first < second) - (first > second);
}

void
hl_kernel_cache_tidy (void)
{
  g_autoptr (GArray) programs = g_array_new (FALSE, FALSE, sizeof (Program));
  FTS *tree = folder != NULL ? walk (folder) : NULL;
  gint64 bytes = 0;

  if (tree == NULL)
    return;
  for (FTSENT *node; (node = fts_read (tree)) != NULL;)
    visit (tree, node, programs);
  fts_close (tree);

  g_array_sort (programs, compare_recency);
  for (guint i = 0; i < programs->len; i++)
    {
      const Program *program = &g_array_index (programs, Program, i);

      bytes += program->bytes;
      if (bytes > MAX_BYTES)
        delete_program (program);
      g_free (program->path);
    }
}
