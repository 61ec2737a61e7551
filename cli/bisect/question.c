#include "cli/bisect/question.h"

#include <math.h>
#include <string.h>

#include "scripting/script.h"

enum { USUAL_SAMPLES = 8, MOST_SAMPLES = 10000, MOST_SUGGESTIONS = 256 };

static bool read_tolerance(const char *text, bool is_slower, bisect_question *question) {
    const char *equals = strrchr(text, '='), *number = equals ? equals + 1 : text;
    char *unit;
    const double amount = strtod(number, &unit);
    if (unit == number || !isfinite(amount) || amount < 0) return false;
    unit += strspn(unit, " ");
    question->is_relative = strcmp(unit, "%") == 0;
    question->tolerance = question->is_relative ? amount / 100 : amount;
    if (is_slower) return !equals && question->is_relative && amount > 0;
    if (equals) {
        question->mode = BISECT_MEASURE;
        question->measure = bisect_format("%.*s", (int)(equals - text), text);
        return equals > text && (question->is_relative || !unit[0]);
    }
    question->mode = BISECT_DISTANCE;
    question->tolerance = amount / 1e3;
    return !unit[0] || strcmp(unit, "mm") == 0;
}

static tc_status check_measure(const char *name, const cJSON *measures, tc_error *error) {
    if (cJSON_GetObjectItemCaseSensitive(measures, name)) return TC_OK;
    const char *names[MOST_SUGGESTIONS];
    int count = 0;
    for (const cJSON *measure = measures->child; measure && count < MOST_SUGGESTIONS; measure = measure->next)
        names[count++] = measure->string;
    if (count == 0) return TC_REFUSE(error, "the recording has no measures, so it has no '%s'", name);
    return TC_REFUSE(error, "the recording has no measure '%s': did you mean '%s'?", name,
                     tc_nearest_name(name, names, count, NULL));
}

tc_status bisect_read_question(const cli_options *options, const bisect_recording *recording, bisect_question *question,
                               tc_error *error) {
    const char *tolerance = cli_own(options, "tolerance");
    const bool is_slower = cli_own(options, "slower");
    *question = (bisect_question){.mode = is_slower ? BISECT_SPEED : BISECT_EXACT, .samples = USUAL_SAMPLES};
    if (tolerance && !read_tolerance(tolerance, is_slower, question))
        return TC_REFUSE(error, "--tolerance takes %s, not '%s'",
                         is_slower ? "a share of the time with --slower, such as 20%"
                                   : "millimetres (0.5), or a measure and its change (sag=0.001 or sag=2%)",
                         tolerance);
    if (cli_own(options, "samples") && question->mode != BISECT_DISTANCE)
        return TC_REFUSE(error, "--samples goes with a --tolerance in millimetres");
    TC_TRY(cli_own_whole(options, "samples", 1, MOST_SAMPLES, &question->samples, error));
    if (question->mode != BISECT_MEASURE || cli_own(options, "scenario")) return TC_OK;
    TC_TRY(bisect_check_script(recording, error));
    return check_measure(question->measure.text, recording->measures, error);
}
