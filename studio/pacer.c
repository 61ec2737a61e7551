#include "studio/pacer.h"

#include <math.h>

enum { MOST_LATENESS_NANOSECONDS = 50000000 };
static const double memory_seconds = 0.5, least_share = 0.95;

void studio_resume_pace(studio_pacer *pacer, int64_t now) {
    pacer->due = now;
    pacer->simulated = pacer->wall = 0;
}

// The time is the schedule's and not the clock's, so a machine that keeps up adds no jitter to a trainee's motion.
double studio_take_turn(studio_pacer *pacer, int rate, int64_t now) {
    if (pacer->is_paused) {
        pacer->single_steps--;
        return 1.0 / rate;
    }
    const int64_t last = pacer->due;
    pacer->due += llround(1e9 / (rate * pacer->speed));
    if (pacer->due < now - MOST_LATENESS_NANOSECONDS) pacer->due = now - MOST_LATENESS_NANOSECONDS;
    const double seconds = (double)(pacer->due - last) / 1e9, kept = exp(-seconds / memory_seconds);
    pacer->simulated = pacer->simulated * kept + 1.0 / rate;
    pacer->wall = pacer->wall * kept + seconds;
    return seconds;
}

void studio_note_step(studio_pacer *pacer, double seconds) {
    pacer->spent += (seconds - pacer->spent) * (pacer->spent > 0 ? 0.1 : 1);
}

double studio_pace_of(const studio_pacer *pacer) {
    if (pacer->is_paused) return 0;
    return pacer->wall > 0 ? pacer->simulated / pacer->wall : pacer->speed;
}

bool studio_is_behind(const studio_pacer *pacer) {
    return !pacer->is_paused && studio_pace_of(pacer) < least_share * pacer->speed;
}
