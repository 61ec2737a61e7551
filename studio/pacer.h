// When steps are due. One that is a little late is made up for; past that, simulated time slows.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct studio_pacer {
    bool is_paused;
    int single_steps; // That were asked for while it was paused.
    double speed;
    int64_t due;                   // By tc_nanoseconds.
    double simulated, wall, spent; // Recent sums of the first two times, and the mean that a step takes.
} studio_pacer;

// After any time in which no step was due, which the clock then leaves out.
void studio_resume_pace(studio_pacer *pacer, int64_t now);
// For a step that starts now. It returns the wall time that the step stands for.
double studio_take_turn(studio_pacer *pacer, int rate, int64_t now);
void studio_note_step(studio_pacer *pacer, double seconds);
// Simulated time over wall time.
double studio_pace_of(const studio_pacer *pacer);
bool studio_is_behind(const studio_pacer *pacer);
