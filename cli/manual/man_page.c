#include <string.h>

#include "cli/manual/manual.h"

// Writes a line of text, or the rest of one, so that roff prints it as it is.
static void put_line(const char *text, size_t length) {
    fputs("\\&", stdout);
    for (const char *letter = text; letter < text + length; letter++) {
        const char *escape = *letter == '-' ? "\\-" : *letter == '\\' ? "\\e" : *letter == '\'' ? "\\(aq" : NULL;
        escape ? fputs(escape, stdout) : putchar(*letter);
    }
}

static void put(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    put_line(text, strlen(text));
    fputs(after, stdout);
}

// An indented line is a row of a table, whose first cell ends at two spaces.
static void put_details(const char *line) {
    for (size_t length; (length = strcspn(line, "\n")) > 0; line += length + (line[length] == '\n')) {
        const char *term = line + strspn(line, " "),
                   *rest = term == line ? NULL : memmem(term, strcspn(term, "\n"), "  ", 2);
        if (rest) {
            fputs(".TP\n", stdout);
            put_line(term, (size_t)(rest - term));
            putchar('\n');
            term = rest + strspn(rest, " ");
        }
        put_line(term, (size_t)(line + length - term));
        putchar('\n');
    }
}

static void put_flags(const cli_command *command, bool are_common) {
    const cli_flag_list list = cli_list_flags(command);
    for (int i = 0; i < list.count; i++) {
        const cli_flag *flag = list.flags[i];
        if (!flag->help || cli_is_common_flag(list.codes[i]) != are_common) continue;
        put(".TP\n\\fB\\-\\-", flag->name, "\\fR");
        if (flag->value) put(" \\fI", flag->value, "\\fR");
        put("\n", flag->help, ".\n");
    }
}

void cli_print_man_page(void) {
    printf(".TH TROCAR 1 \"\" \"Trocar %s\" \"User Commands\"\n.nh\n.ad l\n", tc_version());
    puts(".SH NAME\ntrocar \\- " CLI_PURPOSE "\n.SH SYNOPSIS\n.B trocar\n.I COMMAND\n.RI [ options ]\n.SH DESCRIPTION\n"
         "A scenario is a Lua script, and a recording is one SQLite file that stands alone.\n"
         "Wherever a scenario is asked for, the name of a shipped experiment will do.\n"
         "Output goes to the working folder, and warnings and progress to standard error.\n"
         ".SH OPTIONS\nEvery command takes these:");
    put_flags(cli_commands[0], true);
    puts(".SH COMMANDS");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf(".SS %s\n", (*command)->name);
        put("\\fBtrocar ", (*command)->usage, "\\fR\n.PP\n");
        put("", (*command)->summary, ".\n");
        put_details((*command)->details);
        put_flags(*command, false);
    }
    puts(".SH EXIT STATUS");
    for (const cli_exit_meaning *exit = cli_exit_meanings; exit->meaning; exit++)
        printf(".TP\n.B %d\n%s.\n", exit->status, exit->meaning);
    puts(".SH FILES\nThese are under the installation's prefix, which is /usr for the Debian package.\n"
         ".TP\n.I share/trocar/experiments\nThe shipped experiments, tasks and rubrics.\n"
         ".TP\n.I share/trocar/lua\nAnnotations of the scenario's calls, for the Lua language server.\n"
         ".TP\n.I share/doc/trocar\nThe manual, which starts at README.md.\n"
         ".SH EXAMPLES\nRecord an experiment, replay it on another backend, and draw its end:\n.PP\n.EX\n"
         "trocar run palpation \\-o press.trocar\ntrocar replay press.trocar \\-\\-backend scalar\n"
         "trocar render press.trocar \\-o press.png\n.EE\n.SH SEE ALSO\n.BR sqlite3 (1),\n.BR git\\-bisect (1)");
}
