#include <stdlib.h>
#include <string.h>

#include "cli/manual/manual.h"
#include "cli/shipped.h"
#include "formats/shipped.h"
#include "render/view.h"

static void offer(const char *typed, const char *prefix, const char *word) {
    char whole[PATH_MAX];
    snprintf(whole, sizeof whole, "%s%s", prefix, word);
    if (strncmp(whole, typed, strlen(typed)) == 0) puts(whole);
}

static void offer_shipped(const char *typed, const char *extension, const char *folder) {
    tc_shipped_files files = {0};
    tc_list_shipped(extension, &files, NULL);
    TC_EACH(const tc_shipped_file, file, files) {
        if (strncmp(file->name, folder, strlen(folder)) == 0) offer(typed, "", file->name);
    }
    free(files.items);
}

static void offer_values(const char *typed, const cli_flag *flag) {
    static const char *const paths[] = {"FILE", "DIR", "FOLDER", "PATH", "RECORDING", "PICTURE", "PAGE", "OUT"};
    bool is_path = strcmp(flag->name, "output") == 0;
    for (size_t i = 0; i < TC_COUNT_OF(paths); i++) is_path |= strstr(flag->value, paths[i]) != NULL;
    puts(is_path ? "files" : "words");
    if (strcmp(flag->name, "rubric") == 0) offer_shipped(typed, ".json", "tasks/");
    for (int i = 0; strcmp(flag->name, "backend") == 0 && i < tc_backend_count(); i++)
        offer(typed, "", tc_backend_name(i));
    const tc_view_setting *setting = tc_find_view_setting(flag->name);
    for (int i = 0; setting && setting->names && i < setting->count; i++) offer(typed, "", setting->names[i]);
}

// The flag whose value comes after this word, if there is one.
static const cli_flag *flag_before(const cli_flag_list *list, const char *word) {
    if (strcmp(word, "-o") == 0) word = "--output";
    for (int i = 0; strncmp(word, "--", 2) == 0 && i < list->count; i++)
        if (list->flags[i]->value && strcmp(list->flags[i]->name, word + 2) == 0) return list->flags[i];
    return NULL;
}

static void offer_arguments(const cli_command *command, const char *before, const char *typed) {
    const cli_flag_list list = cli_list_flags(command);
    const cli_flag *flag = flag_before(&list, before);
    if (flag) {
        offer_values(typed, flag);
    } else if (typed[0] == '-' || command->files == 0) {
        puts("words");
        for (int i = 0; i < list.count; i++)
            if (list.flags[i]->help) offer(typed, "--", list.flags[i]->name);
    } else {
        puts("files");
        if (cli_takes_scenario(command)) offer_shipped(typed, ".lua", "");
    }
}

void cli_print_completions(int count, char **words) {
    const char *typed = count > 0 ? words[count - 1] : "";
    const cli_command *command = count > 1 ? cli_find_command(words[0]) : NULL;
    if (command) {
        offer_arguments(command, words[count - 2], typed);
        return;
    }
    puts("words");
    if (count > 1 && (count > 2 || strcmp(words[0], "help") != 0)) return;
    for (const cli_command *const *each = cli_commands; *each; each++) offer(typed, "", (*each)->name);
    if (count > 1) return;
    offer(typed, "", "help");
    offer(typed, "--", "help");
    offer(typed, "--", "version");
}
