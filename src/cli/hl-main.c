/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-cli.h"
#include "core/hl-locale.h"
#include "core/hl-streams.h"
#include "core/hl-text.h"
#include "steps/kernel/sandbox/hl-sandbox-child.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

#define EXIT_USAGE 2

/* One line a command. Each names hl_command_NAME, in that command's own file. */
/* clang-format off */
#define COMMANDS(X) \
  X (apply) \
  X (batch) \
  X (bench) \
  X (examine) \
  X (compare) \
  X (sweep) \
  X (host_code) \
  X (coursework) \
  X (check) \
  X (mark) \
  X (devices) \
  X (steps)
/* clang-format on */

#define DECLARE(name) extern const HlCommand hl_command_##name;
#define LIST(name) &hl_command_##name,

COMMANDS (DECLARE)

static const HlCommand *const commands[] = { COMMANDS (LIST) };

static char *
describe_usage (void)
{
  GString *text = g_string_new (_ ("Usage: halation-cli COMMAND [ARGUMENT…] [OPTION…]"));

  g_string_append (text, "\n\n");
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (text, "  %-12s%s\n", commands[i]->name, _ (commands[i]->summary));
  g_string_append_printf (text, "\n%s\n",
                          _ ("“halation-cli COMMAND --help” shows a command’s options."));
  return g_string_free (text, FALSE);
}

static gboolean
run (char **words, GError **error)
{
  const char *names[G_N_ELEMENTS (commands) + 1] = { NULL };
  g_auto (HlCli) cli = { .arguments = g_strdupv (words) };

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      names[i] = commands[i]->name;
      cli.command = commands[i];
      if (hl_text_same_name (words[0], names[i]))
        return cli.command->run (&cli, error);
    }
  return hl_fail (error, HL_ERROR_USAGE, _ ("There is no command “%s”. Did you mean “%s”?"),
                  words[0], hl_text_nearest (words[0], names));
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *usage = NULL;
  gboolean done = TRUE;

  hl_streams_init ();
  hl_locale_init ();
  hl_sandbox_child_take_over (argc, argv);
  hl_devices_prepare_environment ();
  g_set_prgname ("halation-cli");
  usage = describe_usage ();

  if (argc < 2)
    {
      g_printerr ("%s", usage);
      return EXIT_USAGE;
    }
  if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, argv[1]))
    g_print ("%s", usage);
  else if (g_str_equal (argv[1], "--version"))
    g_print ("halation-cli %s\n", HL_VERSION);
  else
    done = run (argv + 1, &error);

  if ((fflush (stdout) != 0 || ferror (stdout)) && done)
    done =
        hl_fail (&error, HL_ERROR_FAILED, _ ("Could not write the output: %s"), g_strerror (errno));
  if (error != NULL)
    hl_cli_remark ("%s", error->message);
  if (done)
    return EXIT_SUCCESS;
  return g_error_matches (error, HL_ERROR, HL_ERROR_USAGE) ? EXIT_USAGE : EXIT_FAILURE;
}
