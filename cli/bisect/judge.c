#include "cli/bisect/judge.h"

#include <inttypes.h>
#include <math.h>

enum { LEAST_ROUNDS = 3, MOST_ROUNDS = 15, ENOUGH_SECONDS = 4 };
// With no tolerance, a smaller loss of speed is taken for noise.
#define LEAST_LOSS 1.1

const char *const bisect_verdict_names[BISECT_VERDICTS] = {"good", "bad", "skipped"};

// They take turns, so that both meet the same load. Other work only ever adds time, so each one's best counts.
tc_status bisect_race(const bisect_probe *probe, const bisect_build *build, const bisect_build *other, double *ratio,
                      tc_error *error) {
    double best[2] = {INFINITY, INFINITY}, total = 0;
    for (int round = 0; round < LEAST_ROUNDS || (round < MOST_ROUNDS && total < ENOUGH_SECONDS); round++)
        for (int side = 0; side < 2; side++) {
            double seconds;
            TC_TRY(bisect_time(probe, side == 0 ? build : other, &seconds, error));
            best[side] = fmin(best[side], seconds);
            total += seconds;
        }
    *ratio = best[0] / best[1];
    return TC_OK;
}

static bisect_finding find(bool is_bad, double value, bisect_text reason) {
    return (bisect_finding){is_bad ? BISECT_BAD : BISECT_GOOD, value, reason};
}

static bisect_text describe_replay(const bisect_divergence *divergence) {
    if (divergence->step == 0) return bisect_format("it replays the recording identically");
    return bisect_format("it leaves the recording at step %" PRId64 ", with %s %s", divergence->step, divergence->what,
                         divergence->replayed);
}

static tc_status judge_bits(const bisect_judge *judge, const bisect_build *build, bisect_finding *finding,
                            tc_error *error) {
    bisect_divergence divergence;
    TC_TRY(bisect_replay(judge->probe, build, &divergence, error));
    *finding = find(!bisect_same_divergence(&divergence, &judge->divergence), NAN, describe_replay(&divergence));
    return TC_OK;
}

static tc_status judge_distance(const bisect_judge *judge, const bisect_build *build, bisect_finding *finding,
                                tc_error *error) {
    bisect_distance distance;
    TC_TRY(bisect_find_distance(judge->probe, build, &judge->points, &distance, error));
    *finding = find(distance.metres > judge->question.tolerance, distance.metres,
                    distance.metres == 0 ? bisect_format("nothing has moved")
                                         : bisect_format("%s has moved by %.3g mm at step %" PRId64,
                                                         distance.element.text, 1e3 * distance.metres, distance.step));
    return TC_OK;
}

static tc_status judge_measure(const bisect_judge *judge, const bisect_build *build, bisect_finding *finding,
                               tc_error *error) {
    const bisect_question *question = &judge->question;
    double value;
    TC_TRY(bisect_measure(judge->probe, build, question->measure.text, &value, error));
    const double allowed = question->tolerance * (question->is_relative ? fabs(judge->measured) : 1);
    const double change = value - judge->measured;
    *finding = find(fabs(change) > allowed, value,
                    bisect_format("%s is %.6g, a change of %+.3g", question->measure.text, value, change));
    return TC_OK;
}

static tc_status judge_speed(const bisect_judge *judge, const bisect_build *build, bisect_finding *finding,
                             tc_error *error) {
    double ratio;
    TC_TRY(bisect_race(judge->probe, build, &judge->good, &ratio, error));
    *finding = find(ratio > judge->slowest_good, ratio,
                    bisect_format("it takes %.2f times as long as the good revision", ratio));
    return TC_OK;
}

static tc_status (*const judges[])(const bisect_judge *, const bisect_build *, bisect_finding *,
                                   tc_error *) = {[BISECT_EXACT] = judge_bits,
                                                  [BISECT_DISTANCE] = judge_distance,
                                                  [BISECT_MEASURE] = judge_measure,
                                                  [BISECT_SPEED] = judge_speed};

// A failure is the change that we look for if the bad revision fails too. Otherwise it is some other, passing fault.
tc_status bisect_judge_build(const bisect_judge *judge, const bisect_build *build, bisect_finding *finding,
                             tc_error *error) {
    const tc_status status = judges[judge->question.mode](judge, build, finding, error);
    if (status != TC_BAD_INPUT) return status;
    *finding = (bisect_finding){judge->are_failures_bad ? BISECT_BAD : BISECT_SKIPPED, NAN,
                                bisect_format("%s", error->message)};
    return TC_OK;
}

// `why` says what is wrong with the user's recording.
static tc_status record_again(bisect_judge *judge, bisect_text why, tc_error *error) {
    const tc_status status = bisect_record_again(judge->probe, &judge->good, error);
    if (status != TC_OK) {
        if (status != TC_STOPPED)
            tc_locate(error, bisect_format("%s; and the scenario cannot be recorded again", why.text).text);
        return status;
    }
    cli_warn(judge->warnings,
             bisect_format("%s. The good revision has recorded the scenario again, and that is used instead", why.text)
                 .text);
    return bisect_replay(judge->probe, &judge->good, &judge->divergence, error);
}

tc_status bisect_judge_good(bisect_judge *judge, const bisect_build *good, bisect_finding *finding, tc_error *error) {
    const bisect_question *question = &judge->question;
    judge->good = *good;
    const tc_status status = bisect_replay(judge->probe, good, &judge->divergence, error);
    if (status == TC_BAD_INPUT)
        TC_TRY(record_again(judge, bisect_format("the good revision cannot use this recording (%s)", error->message),
                            error));
    else
        TC_TRY(status);
    *finding = find(false, NAN, describe_replay(&judge->divergence));
    if (question->mode == BISECT_DISTANCE)
        return bisect_sample_points(judge->probe, good, question->samples, &judge->points, error);
    if (question->mode != BISECT_MEASURE) return TC_OK;
    TC_TRY(bisect_measure(judge->probe, good, question->measure.text, &judge->measured, error));
    *finding = find(false, judge->measured, bisect_format("%s is %.6g", question->measure.text, judge->measured));
    return TC_OK;
}

tc_status bisect_judge_bad(bisect_judge *judge, const bisect_build *bad, bisect_finding *finding, tc_error *error) {
    const bisect_question *question = &judge->question;
    judge->slowest_good = question->tolerance > 0 ? 1 + question->tolerance : LEAST_LOSS;
    TC_TRY(bisect_judge_build(judge, bad, finding, error));
    // A replay stops where it diverges, so it cannot show whether these two part later.
    if (question->mode == BISECT_EXACT && finding->verdict == BISECT_GOOD && judge->divergence.step > 0) {
        const bisect_text why = bisect_format("both revisions leave this recording at step %" PRId64 " in the same way",
                                              judge->divergence.step);
        TC_TRY(record_again(judge, why, error));
        TC_TRY(bisect_judge_build(judge, bad, finding, error));
    }
    judge->are_failures_bad = finding->verdict == BISECT_SKIPPED;
    if (judge->are_failures_bad) finding->verdict = BISECT_BAD;
    // Halfway between the two ends is as far as can be from the noise of either.
    if (question->mode == BISECT_SPEED && question->tolerance == 0 && finding->value > LEAST_LOSS)
        judge->slowest_good = sqrt(finding->value);
    return TC_OK;
}

void bisect_free_judge(bisect_judge *judge) { free(judge->points.items); }
