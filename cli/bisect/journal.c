#include "cli/bisect/journal.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_JOURNAL = 64 << 20 };

// One that cannot be read is started again, which costs only time.
tc_status bisect_open_journal(bisect_journal *journal, const bisect_cache *cache, uint64_t key, tc_error *error) {
    journal->path = bisect_cached(cache, bisect_format("search-%016" PRIx64 ".json", key).text);
    tc_file file;
    cJSON *kept =
        tc_read_file(journal->path.text, LONGEST_JOURNAL, &file, NULL) == TC_OK ? cJSON_Parse(file.bytes) : NULL;
    free(file.block);
    journal->findings = cJSON_IsObject(kept) ? kept : cJSON_CreateObject();
    if (journal->findings != kept) cJSON_Delete(kept);
    return journal->findings ? TC_OK : TC_NO_MEMORY(error);
}

bool bisect_recall(const bisect_journal *journal, const bisect_id *id, bisect_finding *finding) {
    const cJSON *entry = cJSON_GetObjectItemCaseSensitive(journal->findings, id->hex);
    for (bisect_verdict verdict = 0; verdict < BISECT_VERDICTS; verdict++) {
        if (strcmp(tc_json_text(entry, "verdict"), bisect_verdict_names[verdict]) != 0) continue;
        *finding = (bisect_finding){verdict, cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(entry, "value")),
                                    bisect_format("%s", tc_json_text(entry, "reason"))};
        return true;
    }
    return false;
}

void bisect_add_finding(cJSON *object, const bisect_finding *finding) {
    cJSON_AddStringToObject(object, "verdict", bisect_verdict_names[finding->verdict]);
    cli_add_number(object, "value", finding->value);
    cJSON_AddStringToObject(object, "reason", finding->reason.text);
}

tc_status bisect_remember(bisect_journal *journal, const bisect_id *id, const bisect_finding *finding,
                          tc_error *error) {
    bisect_add_finding(cJSON_AddObjectToObject(journal->findings, id->hex), finding);
    char *text = cJSON_Print(journal->findings);
    const tc_status status = text ? bisect_write_file(journal->path.text, text, error) : TC_NO_MEMORY(error);
    cJSON_free(text);
    return status;
}

void bisect_close_journal(bisect_journal *journal, bool has_ended) {
    if (has_ended) unlink(journal->path.text);
    cJSON_Delete(journal->findings);
}
