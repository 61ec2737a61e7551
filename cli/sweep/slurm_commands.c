// Talks to Slurm through its programs, with no shell in between.
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#include "cli/process.h"
#include "cli/sweep/slurm.h"

enum { LARGEST_ANSWER = 64 << 20, MOST_WORDS = 256, OWN_WORDS = 16, PATTERN_SIZE = 2 * PATH_MAX + 32 };

// The answer is kept in memory. On a full disk it would be empty, and a job that is running would seem to have ended.
tc_status sweep_ask_slurm(const char *const *arguments, tc_file *output, tc_error *error) {
    const int files[] = {memfd_create("answer", MFD_CLOEXEC), memfd_create("complaint", MFD_CLOEXEC)};
    char answer[32], complaint[32];
    snprintf(answer, sizeof answer, "/proc/self/fd/%d", files[0]);
    snprintf(complaint, sizeof complaint, "/proc/self/fd/%d", files[1]);
    *output = (tc_file){0};
    int exit_status = 0;
    tc_status status = cli_run_process(&(cli_process_def){arguments, NULL, answer, complaint}, &exit_status, error);
    if (status == TC_OK) status = tc_read_file(exit_status == 0 ? answer : complaint, LARGEST_ANSWER, output, error);
    close(files[0]);
    close(files[1]);
    if (status != TC_OK || exit_status == 0) return status;
    while (output->size > 0 && output->bytes[output->size - 1] == '\n') output->bytes[--output->size] = '\0';
    return TC_REFUSE(error, "%s failed with status %d: %s", arguments[0], exit_status, output->bytes);
}

static int64_t read_limit(const char *config, const char *key) {
    const char *found = strstr(config, key);
    return found ? strtoll(found + strlen(key) + strspn(found + strlen(key), " ="), NULL, 10) : INT64_MAX;
}

// One array always does: past the cluster's limits, each task takes several runs.
static tc_status count_tasks(const sweep *self, sweep_array *array, tc_error *error) {
    tc_file config;
    tc_error cause;
    const tc_status status = sweep_ask_slurm((const char *[]){"scontrol", "show", "config", NULL}, &config, &cause);
    if (status == TC_OK) {
        const int64_t size =
            tc_min(read_limit(config.bytes, "MaxArraySize"), read_limit(config.bytes, "max_array_tasks"));
        // The cluster's count of jobs is for all its users.
        const int64_t jobs = read_limit(config.bytes, "MaxJobCount") / 2;
        array->tasks = tc_min(tc_min(array->tasks, self->queue.count), tc_min(size, jobs));
    }
    free(config.block);
    if (status != TC_OK) return TC_FAIL(error, status, "--slurm cannot reach Slurm from here: %s", cause.message);
    return array->tasks > 0 ? TC_OK : TC_REFUSE(error, "this cluster allows no job arrays: its MaxArraySize is 0");
}

// In place, at spaces that are outside quotes. Nothing is expanded.
static tc_status split_words(char *text, const char **words, int *count, tc_error *error) {
    for (char *from = text; *(from += strspn(from, " \t\n")) != '\0';) {
        if (*count == MOST_WORDS) return TC_REFUSE(error, "--sbatch takes %d words at most", MOST_WORDS - OWN_WORDS);
        char *to = from, quote = '\0';
        words[(*count)++] = to;
        for (; *from != '\0' && (quote || !strchr(" \t\n", *from)); from++) {
            if (quote ? *from == quote : *from == '"' || *from == '\'')
                quote = (char)(quote ? '\0' : *from);
            else
                *to++ = *from;
        }
        if (quote) return TC_REFUSE(error, "--sbatch: a quote is not closed");
        from += *from != '\0';
        *to = '\0';
    }
    return TC_OK;
}

static tc_status check_words(const char *const *words, int count, tc_error *error) {
    static const char *const ours[] = {"--array", "-a", "--job-name", "-J", "--clusters", "-M", "--wrap"};
    for (int i = 0; i < count; i++)
        for (size_t j = 0; j < TC_COUNT_OF(ours); j++)
            if (strncmp(words[i], ours[j], strlen(ours[j])) == 0)
                return TC_REFUSE(error, "--sbatch cannot take %s: the sweep names its array and follows it", ours[j]);
    return TC_OK;
}

// Slurm reads the whole path as a pattern, and replaces nothing in one that has a backslash. So all tasks share a log.
static void name_log(const char *folder, char pattern[PATTERN_SIZE]) {
    for (; *folder != '\0'; folder++) {
        if (*folder == '%' || *folder == '\\') *pattern++ = '\\';
        *pattern++ = *folder;
    }
    memcpy(pattern, "/" SWEEP_JOB_LOG, sizeof "/" SWEEP_JOB_LOG);
}

// The user's options come after the defaults, which they override, and before what the sweep relies on.
static tc_status call_sbatch(const sweep *self, char *passed, sweep_array *array, tc_error *error) {
    char folder[PATH_MAX], script[PATTERN_SIZE], log[PATTERN_SIZE], threads[16], range[48];
    if (!realpath(self->folder, folder)) return TC_FAIL(error, TC_IO_FAILED, "%s: %s", self->folder, strerror(errno));
    snprintf(script, sizeof script, "%s/" SWEEP_JOB_SCRIPT, folder);
    name_log(folder, log);
    snprintf(threads, sizeof threads, "%d", self->threads);
    const int length = snprintf(range, sizeof range, "0-%" PRId64, array->tasks - 1);
    if (self->jobs > 0) snprintf(range + length, sizeof range - (size_t)length, "%%%d", self->jobs);
    const char *words[MOST_WORDS + OWN_WORDS] = {"sbatch",          "--output", log, "--open-mode=append",
                                                 "--cpus-per-task", threads};
    int count = 0;
    while (words[count]) count++;
    TC_TRY(split_words(passed, words, &count, error));
    TC_TRY(check_words(words, count, error));
    const char *const last[] = {"--parsable", "--job-name", array->name, "--array", range, script};
    memcpy(&words[count], last, sizeof last);
    tc_file answer;
    const tc_status status = sweep_ask_slurm(words, &answer, error);
    if (status == TC_OK) array->job = strtoll(answer.bytes, NULL, 10);
    free(answer.block);
    return status;
}

tc_status sweep_submit(const sweep *self, const cli_options *options, sweep_array *array, tc_error *error) {
    char path[PATH_MAX];
    sweep_path(self, "slurm", path);
    TC_TRY(sweep_make_folder(path, error));
    TC_TRY(count_tasks(self, array, error));
    uint64_t token;
    if (getentropy(&token, sizeof token) != 0) return TC_FAIL(error, TC_IO_FAILED, "no entropy: %s", strerror(errno));
    snprintf(array->name, sizeof array->name, "trocar-%016" PRIx64, token);
    sweep_path(self, SWEEP_JOB_LOG, path);
    unlink(path);
    TC_TRY(sweep_write_plan(self, options, array, error));
    TC_TRY(sweep_forget_queue(self, error));
    const char *given = cli_own(options, "sbatch");
    char *passed = strdup(given ? given : "");
    const tc_status status = passed ? call_sbatch(self, passed, array, error) : TC_NO_MEMORY(error);
    free(passed);
    if (status != TC_OK) sweep_recall_queue(self);
    TC_TRY(status);
    const int64_t share = (self->queue.count + array->tasks - 1) / array->tasks;
    cli_say("Slurm job %" PRId64 ": %" PRId64 " task%s of %s%" PRId64 " run%s", array->job, array->tasks,
            array->tasks == 1 ? "" : "s", share * array->tasks > self->queue.count ? "up to " : "", share,
            share == 1 ? "" : "s");
    return TC_OK;
}
