#include "cli/bisect/history.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_ANSWER = 256 << 20, MOST_WORDS = 16 };

// A list that ends with NULL.
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

bool bisect_same_id(const bisect_id *a, const bisect_id *b) { return strcmp(a->hex, b->hex) == 0; }

// Git gives status 1 when the answer is "none", and then `answer` is empty. Free its block even after a failure.
static tc_status run_git(const bisect_cache *cache, const char *const *arguments, tc_file *answer, tc_error *error) {
    const bisect_text output = bisect_cached(cache, "git.out"), errors = bisect_cached(cache, "git.err");
    const cli_process_def def = {.arguments = arguments, .output = output.text, .errors = errors.text};
    int status;
    TC_TRY(bisect_run(cache, &def, 0, &status, error));
    if (status > 1) return TC_FAIL(error, TC_IO_FAILED, "git: %s", bisect_find_line(errors.text, "fatal").text);
    return answer ? tc_read_file(output.text, LONGEST_ANSWER, answer, error) : TC_OK;
}

// With `more`, which may be NULL, after the words.
static tc_status ask(const bisect_history *history, const char *const *words, const bisect_ids *more, tc_file *answer,
                     tc_error *error) {
    *answer = (tc_file){0};
    const char **arguments = calloc(MOST_WORDS + (size_t)(more ? more->count : 0), sizeof *arguments);
    if (!arguments) return TC_NO_MEMORY(error);
    int count = 0;
    arguments[count++] = "git";
    arguments[count++] = history->repository.text;
    while (*words) arguments[count++] = *words++;
    for (int32_t i = 0; more && i < more->count; i++) arguments[count++] = more->items[i].hex;
    const tc_status status = run_git(history->cache, arguments, answer, error);
    free(arguments);
    return status;
}

static bisect_id read_id(const char *line) {
    bisect_id id = {""};
    sscanf(line, "%64[0-9a-f]", id.hex);
    return id;
}

static tc_status ask_for_id(const bisect_history *history, const char *const *words, const bisect_ids *more,
                            bisect_id *id, tc_error *error) {
    tc_file answer;
    const tc_status status = ask(history, words, more, &answer, error);
    if (status == TC_OK) *id = read_id(answer.bytes);
    free(answer.block);
    return status;
}

static tc_status read_ids(char *lines, bisect_ids *ids, tc_error *error) {
    ids->count = 0;
    for (const char *line; (line = strsep(&lines, "\n")) && line[0];) TC_APPEND(*ids, error, read_id(line));
    return TC_OK;
}

static tc_status ask_for_ids(const bisect_history *history, const char *const *words, const bisect_ids *more,
                             bisect_ids *ids, tc_error *error) {
    tc_file answer;
    tc_status status = ask(history, words, more, &answer, error);
    if (status == TC_OK) status = read_ids(answer.bytes, ids, error);
    free(answer.block);
    return status;
}

tc_status bisect_open_history(bisect_history *history, const bisect_cache *cache, const char *folder, tc_error *error) {
    history->cache = cache;
    tc_file answer = {0};
    const tc_status status =
        run_git(cache, WORDS("git", "-C", folder, "rev-parse", "--absolute-git-dir"), &answer, error);
    if (status == TC_OK) history->repository = bisect_format("--git-dir=%.*s", (int)answer.size - 1, answer.bytes);
    free(answer.block);
    if (status == TC_IO_FAILED) tc_locate(error, bisect_format("--repo %s must be a clone of Trocar", folder).text);
    return status;
}

tc_status bisect_resolve(const bisect_history *history, const char *revision, bisect_id *id, tc_error *error) {
    // In two goes, because a revision such as :/words would take the suffix for its own.
    TC_TRY(
        ask_for_id(history, WORDS("rev-parse", "--verify", "--quiet", "--end-of-options", revision), NULL, id, error));
    const bisect_text commit = bisect_format("%s^{commit}", id->hex);
    if (id->hex[0])
        TC_TRY(ask_for_id(history, WORDS("rev-parse", "--verify", "--quiet", commit.text), NULL, id, error));
    if (id->hex[0]) return TC_OK;
    return TC_REFUSE(error, "there is no commit '%s' in %s", revision, strchr(history->repository.text, '=') + 1);
}

// It is cut short between characters, not within one.
static void take_line(char **lines, char *text, size_t size) {
    const char *line = *lines ? strsep(lines, "\n") : "";
    size_t length = strnlen(line, size - 1);
    while (length > 0 && (line[length] & 0xC0) == 0x80) length--;
    snprintf(text, size, "%.*s", (int)length, line);
}

tc_status bisect_describe(const bisect_history *history, const bisect_id *id, bisect_commit *commit, tc_error *error) {
    tc_file answer;
    const tc_status status =
        ask(history, WORDS("rev-list", "-1", "--encoding=UTF-8", "--format=%T%n%an%n%aI%n%s", id->hex, "--"), NULL,
            &answer, error);
    if (status == TC_OK) {
        char *lines = answer.bytes;
        strsep(&lines, "\n");
        commit->id = *id;
        take_line(&lines, commit->tree.hex, sizeof commit->tree.hex);
        take_line(&lines, commit->author, sizeof commit->author);
        take_line(&lines, commit->date, sizeof commit->date);
        take_line(&lines, commit->subject, sizeof commit->subject);
    }
    free(answer.block);
    return status;
}

tc_status bisect_list_parents(const bisect_history *history, const bisect_id *id, bisect_ids *parents,
                              tc_error *error) {
    return ask_for_ids(history, WORDS("rev-parse", bisect_format("%s^@", id->hex).text), NULL, parents, error);
}

tc_status bisect_list_suspects(const bisect_history *history, const bisect_id *bad, const bisect_ids *good,
                               bisect_ids *suspects, tc_error *error) {
    return ask_for_ids(history, WORDS("rev-list", "--bisect-all", "--ancestry-path", bad->hex, "--not"), good, suspects,
                       error);
}

tc_status bisect_find_fork(const bisect_history *history, const bisect_id *id, const bisect_ids *others,
                           bisect_id *fork, tc_error *error) {
    return ask_for_id(history, WORDS("merge-base", id->hex), others, fork, error);
}

tc_status bisect_list_changed_files(const bisect_history *history, const bisect_id *from, const bisect_id *to,
                                    tc_file *names, tc_error *error) {
    return ask(history, WORDS("diff-tree", "-r", "-z", "--name-only", from->hex, to->hex, "--"), NULL, names, error);
}

// `git worktree` would write to the repository. This has an index of its own, and turns off the settings with which
// git would run the user's hooks or keep files beside the user's index.
tc_status bisect_check_out(const bisect_history *history, const bisect_id *tree, const char *folder, tc_error *error) {
    const bisect_text index = bisect_format("GIT_INDEX_FILE=%s.index", folder);
    const bisect_text work_tree = bisect_format("--work-tree=%s", folder);
    TC_TRY(bisect_make_folder(folder, error));
    // The cache is ours alone, so this can only be from a search that was killed.
    unlink(bisect_format("%s.index.lock", folder).text);
#define GIT                                                                                            \
    "env", index.text, "git", "-C", folder, history->repository.text, work_tree.text, "-c",            \
        "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false", "-c", "core.splitIndex=false", "-c", \
        "core.sparseCheckout=false", "-c", "core.ignoreStat=false", "-c", "submodule.recurse=false"
    TC_TRY(run_git(history->cache, WORDS(GIT, "read-tree", "--reset", "-u", tree->hex), NULL, error));
    // A checkout that was interrupted leaves files that the index does not know, and the build would compile them.
    return run_git(history->cache, WORDS(GIT, "clean", "-ffdxq"), NULL, error);
}
