// A loop is run turn by turn while its condition is certain. After that, the prover guesses what each variable can be
// at the start of any turn, runs a turn from there, and widens the guess until the turn stays within it. A variable
// that is only added to is guessed to be its first value, plus the most that a turn adds times the most turns.
#include "kernels/error.h"
#include "proofs/machine/machine.h"

// The first is in values made.
enum { MOST_CERTAIN_WORK = 200000, PATIENCE = 4, MOST_GUESSES = 40 };

typedef struct guess {
    bool is_changing, has_given_up, was_narrowed, wraps;
    growth growth; // Over all the turns.
    const target *target;
    node_marks *writers;
    const value *head;
} guess;

typedef struct search {
    node *condition, *step, *body;
    const path *entry;
    guess *guesses;
    int round;
} search;

static void run_turn(machine *self, loop *own, node *body, node *step) {
    execute(self, body);
    self->now = join_paths(self, self->now, own->continued, own->top);
    own->continued = NULL;
    execute(self, step);
}

static const value *head_of(machine *self, const guess *from, const value *first, bounds limits) {
    value_maker *maker = &self->maker;
    const value *head = is_empty(from->growth.fresh) ? NULL : new_value(maker, from->growth.fresh);
    if (first) {
        const value *change = new_value(maker, from->growth.change);
        const value *grown = derive(maker, SUM, 0, first, change, bounds_add(first->range, change->range));
        head = head ? derive(maker, ONE_OF, 0, grown, head, bounds_hull(grown->range, head->range)) : grown;
    }
    TC_ASSERT(head);
    value *own = copy_value(maker, head);
    own->id = own->birth = ++maker->births;
    own->range = bounds_meet(own->range, limits);
    own->wraps = from->wraps || (first && first->wraps);
    own->target = with_new_elements(maker, from->target);
    return own;
}

// How far a counter that starts at `first` can be from the bound that it is moving toward.
static tc_i128 distance_to(machine *self, const value *bound, const value *first, bool is_rising) {
    if (!is_rising) return first->range.high - bound->range.low;
    if (bound->origin == LEAST)
        return bounds_min(exactly(distance_to(self, bound->a, first, true)),
                          exactly(distance_to(self, bound->b, first, true)))
            .low;
    return subtract(&self->maker, bound, first)->range.high;
}

// A counter that its condition has narrowed to a constant no longer shows what it was made from.
static bounds change_in_turn(machine *self, const value *head, const value *end) {
    const growth turn = growth_since(&self->maker, end, head);
    if (is_empty(turn.fresh)) return turn.change;
    return bounds_add(end->range, bounds_negate(narrowed(self, self->now, head)->range));
}

static tc_i128 turns_allowed(machine *self, const search *in, const value *condition) {
    if (condition->origin == BOTH)
        return bounds_min(exactly(turns_allowed(self, in, condition->a)),
                          exactly(turns_allowed(self, in, condition->b)))
            .low;
    const bool is_strict = condition->origin != NOT;
    const value *less = is_strict ? condition : condition->a;
    for (int i = 0; less->origin == LESS && i < in->entry->top; i++) {
        const value *head = in->guesses[i].head, *first = in->entry->cells[i].value;
        if (!head || !first || (head->id != less->a->id && head->id != less->b->id)) continue;
        const bool is_left = head->id == less->a->id, is_rising = is_left == is_strict;
        const bounds change = change_in_turn(self, head, self->now->cells[i].value);
        const tc_i128 pace = is_rising ? change.low : -change.high;
        if (pace <= 0) continue;
        const tc_i128 distance = distance_to(self, is_left ? less->b : less->a, first, is_rising) + !is_strict;
        return distance <= 0 ? 0 : (distance - 1) / pace + 1;
    }
    return BOUNDLESS;
}

static const target *keep_targets(machine *self, const target *from) {
    if (!from) return NULL;
    target *kept = arena_copy(&self->lasting, from, sizeof *from);
    kept->other = keep_targets(self, from->other);
    return kept;
}

// Returns whether the guess held.
static bool revise(machine *self, const search *in, int address, tc_i128 turns) {
    guess *own = &in->guesses[address];
    const stack_cell first = in->entry->cells[address], last = self->now->cells[address];
    own->writers = join_writers(self, own->writers, last.writers);
    if (!own->is_changing && last.value == first.value) return true;
    const value *end = narrowed(self, self->now, last.value);
    const target *reached = join_targets(&self->maker,
                                         own->target   ? own->target
                                         : first.value ? first.value->target
                                                       : NULL,
                                         end->target);
    bool has_held = own->is_changing && same_places(reached, own->target) && (own->wraps || !end->wraps);
    own->target = keep_targets(self, reached);
    own->wraps |= end->wraps;
    if (!own->is_changing) {
        own->is_changing = true;
        own->growth = (growth){exactly(0), first.value ? empty_bounds() : end->range};
        return false;
    }
    const bounds limits = self->cell_types[address]->range;
    // One that is clamped in each turn comes back from the whole of its type.
    if (own->has_given_up && !own->was_narrowed) {
        own->was_narrowed = true;
        own->growth.fresh = end->range;
        return false;
    }
    const growth turn =
        own->has_given_up ? (growth){empty_bounds(), end->range} : growth_since(&self->maker, end, own->head);
    const bounds change = bounds_hull(exactly(0), bounds_multiply(turn.change, (bounds){0, turns}));
    const bounds fresh =
        bounds_meet(bounds_add(bounds_hull(turn.fresh, first.value ? empty_bounds() : end->range), change), limits);
    if (contains(own->growth.change, change) && contains(own->growth.fresh, fresh)) return has_held;
    own->growth = (growth){bounds_hull(own->growth.change, change), bounds_hull(own->growth.fresh, fresh)};
    if (in->round >= PATIENCE) {
        own->growth = (growth){exactly(0), limits};
        own->has_given_up = true;
    }
    return false;
}

// Returns whether every guess held. The paths that leave the loop are added to `own`.
static bool try_guesses(machine *self, const search *in, loop *own) {
    self->now = copy_path(in->entry);
    for (int i = 0; i < own->top; i++) {
        guess *next = &in->guesses[i];
        stack_cell *held = &self->now->cells[i];
        if (next->is_changing)
            held->value = next->head =
                head_of(self, next, narrowed(self, in->entry, held->value), self->cell_types[i]->range);
        held->writers = join_writers(self, held->writers, next->writers);
    }
    const value *condition = NULL;
    if (in->condition) own->broken = branch(self, in->condition, &condition);
    run_turn(self, own, in->body, in->step);
    publish(self);
    if (!self->now) return true;
    const tc_i128 turns = condition ? turns_allowed(self, in, condition) : BOUNDLESS;
    // The first round may have used what was known of the scene before a store in the loop.
    // In the second, a counter may still be guessed to be a constant, which hides its pace.
    const bool is_premature = in->round <= 1 && turns == BOUNDLESS;
    bool have_held = in->round > 0 && !is_premature;
    for (int i = 0; i < own->top; i++) have_held &= revise(self, in, i, is_premature ? 1 : turns);
    free(self->now);
    self->now = NULL;
    return have_held;
}

static habit *habit_of(machine *self, const search *in) {
    for (habit *known = self->habits; known; known = known->next)
        if (known->body == in->body && known->top == in->entry->top) return known;
    bool *is_changing = NEW_ARRAY(&self->lasting, bool, in->entry->top);
    return self->habits = NEW(&self->lasting, habit, in->body, in->entry->top, is_changing, self->habits);
}

static void guess_from_habit(const search *in, const habit *known) {
    for (int i = 0; i < known->top; i++) {
        const value *first = in->entry->cells[i].value;
        if (known->is_changing[i] && first)
            in->guesses[i] =
                (guess){.is_changing = true, .growth = {exactly(0), empty_bounds()}, .target = first->target};
    }
}

static path *run_uncertain_turns(machine *self, search *in) {
    publish(self);
    path *entry = self->now;
    in->entry = entry;
    in->guesses = calloc((size_t)entry->top, sizeof(guess));
    TC_ASSERT(in->guesses);
    habit *usual = habit_of(self, in);
    guess_from_habit(in, usual);
    const int known = self->findings->count;
    path *returned = self->frame->returned;
    const value *result = self->frame->result;
    loop own = {.top = entry->top};
    for (self->loop = &own;; in->round++) {
        TC_ASSERT(in->round < MOST_GUESSES);
        self->frame->returned = own.broken = NULL;
        self->frame->result = result;
        void *start = obstack_alloc(&self->maker.arena, 1);
        if (try_guesses(self, in, &own)) break;
        obstack_free(&self->maker.arena, start);
        self->findings->count = known;
        free(self->frame->returned);
        free(own.broken);
    }
    self->loop = NULL;
    self->frame->returned = join_paths(self, returned, self->frame->returned, self->frame->base);
    for (int i = 0; i < own.top; i++) usual->is_changing[i] = in->guesses[i].is_changing;
    free(in->guesses);
    free(entry);
    return own.broken;
}

void run_loop(machine *self, node *condition, node *step, node *body, bool is_tested_last) {
    if (!self->now) return;
    loop own = {.top = self->now->top}, *outer = self->loop;
    self->loop = &own;
    if (is_tested_last) run_turn(self, &own, body, step);
    for (const uint64_t start = self->maker.births; self->now;) {
        self->loop = &own;
        path *before = copy_path(self->now);
        const value *found;
        path *ended = condition ? branch(self, condition, &found) : NULL;
        if (!condition || (ended && self->now) || (self->now && self->maker.births - start > MOST_CERTAIN_WORK)) {
            free(ended);
            free(self->now);
            self->now = before;
            ended = run_uncertain_turns(self, &(search){.condition = condition, .step = step, .body = body});
        } else {
            free(before);
        }
        own.broken = join_paths(self, own.broken, ended, own.top);
        run_turn(self, &own, body, step);
    }
    self->now = join_paths(self, own.broken, NULL, own.top);
    self->loop = outer;
}
