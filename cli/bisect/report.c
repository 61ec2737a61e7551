#include "cli/bisect/report.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "formats/json_values.h"

enum { MOST_FILES_SHOWN = 8 };

static const char *const sides[2] = {"good", "bad"};
static const char *const mode_names[] = {
    [BISECT_EXACT] = "exact", [BISECT_DISTANCE] = "distance", [BISECT_MEASURE] = "measure", [BISECT_SPEED] = "speed"};

// NULL after the last, and the first after NULL.
static const char *next_file(const tc_file *files, const char *name) {
    name = name ? name + strlen(name) + 1 : files->bytes;
    return name && name < files->bytes + files->size ? name : NULL;
}

static const cJSON *values_of(const bisect_difference *difference, int side) {
    return cJSON_GetObjectItemCaseSensitive(difference->lines[side], "values");
}

static void print_difference(const bisect_report *report, const bisect_difference *difference) {
    const cJSON *line = bisect_line_of(difference);
    printf("step %" PRId64 ", substep %" PRId64 ", pass %s", report->parting.step, difference->pass.substep,
           difference->pass.name);
    if (!line) {
        putchar('\n');
        return;
    }
    const bisect_text element =
        bisect_name_element(&report->search->judge.probe->recording, tc_json_text(line, "element"),
                            bisect_whole_at(line, "body"), bisect_whole_at(line, "id"));
    printf(", %s, in %s:\n", element.text, tc_json_text(line, "array"));
    for (int side = 0; side < 2; side++) {
        const cJSON *values = values_of(difference, side), *word;
        printf("  %-5s%s", sides[side], values ? "" : " does not have it");
        cJSON_ArrayForEach(word, values) printf(" %s", cJSON_IsString(word) ? word->valuestring : "?");
        putchar('\n');
    }
}

static void print_clues(const bisect_parting *parting) {
    const int64_t *counts = parting->first.line_counts;
    if (counts[0] == counts[1]) counts = parting->node.line_counts;
    if (parting->substeps[0] != parting->substeps[1])
        printf("That step has %" PRId64 " substeps in the good build and %" PRId64 " in the bad.\n",
               parting->substeps[0], parting->substeps[1]);
    if (counts[0] != counts[1])
        printf("That pass writes %" PRId64 " values in the good build and %" PRId64
               " in the bad: a lattice, a cut, a contact or what is asleep differs.\n",
               counts[0], counts[1]);
    if (parting->unseen.text[0])
        printf("A trace shows nothing of what ran just before it (%s), so the change may be there.\n",
               parting->unseen.text);
}

static void print_parting(const bisect_report *report) {
    const bisect_parting *parting = &report->parting;
    const int64_t diverged = parting->divergence.step;
    if (diverged > 0 && diverged != parting->step)
        printf("The builds part at step %" PRId64
               ", in %s, though its passes agree: the change is outside them, as in a "
               "cut, sleep or a hash.\n",
               diverged, parting->divergence.what);
    if (parting->step == 0) {
        puts(diverged > 0 ? "No later pass was found to differ."
             : report->search->judge.question.mode == BISECT_MEASURE
                 ? "Both builds replay the recording alike: the change is in how the script is run or measured."
                 : "Both builds replay the recording alike.");
    } else if (parting->failure.text[0]) {
        printf("The builds part at step %" PRId64 ", which the bad one cannot take: %s\n", parting->step,
               parting->failure.text);
    } else if (!parting->first.pass.name[0]) {
        printf("The builds differ at step %" PRId64 ".\n", parting->step);
        print_clues(parting);
    } else {
        printf("The first value to differ is at ");
        print_difference(report, &parting->first);
        if (bisect_first_node(parting) == &parting->node) {
            printf("The first node to differ is at ");
            print_difference(report, &parting->node);
        }
        print_clues(parting);
    }
}

static void print_commit(const bisect_report *report) {
    const bisect_search *search = report->search;
    const bisect_trial *culprit = bisect_find_trial(search, &search->bad);
    printf("%s is the first bad commit%s\n", search->bad.hex, search->suspects.count > 1 ? " that can be tested" : "");
    printf("  subject  %s\n  author   %s, %s\n", culprit->commit.subject, culprit->commit.author, culprit->commit.date);
    int count = 0;
    for (const char *name = NULL; (name = next_file(&report->files, name)); count++)
        if (count < MOST_FILES_SHOWN) printf("  %-8s %s\n", count == 0 ? "changes" : "", name);
    if (count > MOST_FILES_SHOWN) printf("  %-8s and %d more\n", "", count - MOST_FILES_SHOWN);
    printf("  effect   %s\n  against  " BISECT_SHORT, culprit->finding.reason.text, bisect_last_good(search)->hex);
    if (isfinite(report->slowdown)) printf(", which is %.2f times as fast", report->slowdown);
    putchar('\n');
    if (search->suspects.count > 1) puts("The change may instead be in one of these, which cannot be tested:");
    TC_EACH(const bisect_id, id, search->suspects)
        if (!bisect_same_id(id, &search->bad))
            printf("  " BISECT_SHORT " %s\n", id->hex, bisect_find_trial(search, id)->commit.subject);
}

void bisect_print_text(const bisect_report *report) {
    const bisect_search *search = report->search;
    if (!search->bad.hex[0]) {
        const bisect_trial *bad = &search->trials.items[1];
        printf("There is nothing to find: " BISECT_SHORT " is good too (%s).\n"
               "Only commits are built, so a change that is not committed is not seen.\n",
               bad->commit.id.hex, bad->finding.reason.text);
        return;
    }
    print_commit(report);
    if (report->is_compared) print_parting(report);
}

// Null if it is negative.
static void add_whole(cJSON *object, const char *key, int64_t value) {
    cli_add_number(object, key, value < 0 ? NAN : (double)value);
}

static void add_pass(cJSON *object, const bisect_pass *pass) {
    add_whole(object, "substep", pass->name[0] ? pass->substep : -1);
    tc_add_text_or_null(object, "pass", pass->name);
}

static void add_difference(cJSON *result, const char *key, const bisect_difference *difference) {
    const cJSON *line = difference ? bisect_line_of(difference) : NULL;
    if (!line) {
        cJSON_AddNullToObject(result, key);
        return;
    }
    cJSON *object = cJSON_AddObjectToObject(result, key);
    add_pass(object, &difference->pass);
    tc_add_text_or_null(object, "array", tc_json_text(line, "array"));
    add_whole(object, "body", bisect_whole_at(line, "body"));
    tc_add_text_or_null(object, "element", tc_json_text(line, "element"));
    add_whole(object, "id", bisect_whole_at(line, "id"));
    for (int side = 0; side < 2; side++) {
        const cJSON *values = values_of(difference, side);
        cJSON_AddItemToObject(object, sides[side], values ? cJSON_Duplicate(values, true) : cJSON_CreateNull());
    }
}

static void add_parting(cJSON *result, const bisect_parting *parting) {
    const bisect_difference *node = bisect_first_node(parting);
    const int64_t diverged = parting->divergence.step > 0 ? parting->divergence.step : -1;
    add_whole(result, "step", parting->step > 0 ? parting->step : diverged);
    add_pass(result, &parting->first.pass);
    add_whole(result, "node", node ? bisect_whole_at(bisect_line_of(node), "id") : -1);
    add_difference(result, "first_value", &parting->first);
    add_difference(result, "first_node", node);
    add_whole(result, "diverged_at", diverged);
    tc_add_text_or_null(result, "failure", parting->failure.text);
}

static void add_commit(cJSON *result, const bisect_report *report) {
    const bisect_search *search = report->search;
    const bisect_trial *culprit = bisect_find_trial(search, &search->bad);
    cJSON_AddStringToObject(result, "subject", culprit->commit.subject);
    cJSON_AddStringToObject(result, "author", culprit->commit.author);
    cJSON_AddStringToObject(result, "date", culprit->commit.date);
    cJSON_AddStringToObject(result, "last_good", bisect_last_good(search)->hex);
    cJSON *files = cJSON_AddArrayToObject(result, "files"), *suspects = cJSON_AddArrayToObject(result, "suspects");
    for (const char *name = NULL; (name = next_file(&report->files, name));)
        cJSON_AddItemToArray(files, cJSON_CreateString(name));
    TC_EACH(const bisect_id, id, search->suspects) cJSON_AddItemToArray(suspects, cJSON_CreateString(id->hex));
    cli_add_number(result, "value", culprit->finding.value);
    cli_add_number(result, "slowdown", report->slowdown);
    add_parting(result, &report->parting);
}

void bisect_print_json(const bisect_report *report) {
    const bisect_search *search = report->search;
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "mode", mode_names[search->judge.question.mode]);
    cJSON_AddBoolToObject(result, "found", search->suspects.count == 1);
    tc_add_text_or_null(result, "commit", search->bad.hex);
    if (search->bad.hex[0]) add_commit(result, report);
    cJSON *tested = cJSON_AddArrayToObject(result, "tested");
    TC_EACH(const bisect_trial, trial, search->trials) {
        cJSON *entry = tc_append_object(tested);
        cJSON_AddStringToObject(entry, "commit", trial->commit.id.hex);
        bisect_add_finding(entry, &trial->finding);
    }
    cli_add_number(result, "builds", search->builder.builds);
    cJSON_AddItemReferenceToObject(result, "warnings", search->judge.warnings);
    cli_print_json(result);
}
