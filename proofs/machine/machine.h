// Runs a pass's source on intervals, down every path at once. Whatever a real run can do, within the stated ranges of
// its inputs, is among the things that this one does.
#pragma once

#include "kernels/schedule.h"
#include "proofs/findings.h"
#include "proofs/machine/pointers.h"

enum { MOST_CELLS = 1 << 13, MOST_FACTS = 256, MOST_PENDING = 128, MOST_SLOTS = 128 };

typedef struct stack_cell {
    const value *value;
    node_marks *writers; // The stores that the value may have come from.
} stack_cell;

// What the conditions on a path say of the value with that id.
typedef struct fact {
    uint64_t id;
    bounds range;
} fact;

// Where something happened. If that was in shared maths, `at` is where a pass called that.
typedef struct site {
    const node *at, *within;
} site;

// A store to the scene. It need not be within its field's range until another thread or pass could see it.
typedef struct pending {
    int array, component, cell;
    uint64_t element;
    const value *value;
    site site;
    node_marks *writers;
} pending;

// All that is known on one path, or on several that have met. A path that cannot be taken is NULL.
typedef struct path {
    int top, fact_count, pending_count;
    fact facts[MOST_FACTS];
    pending pending[MOST_PENDING];
    stack_cell cells[MOST_CELLS];
} path;

typedef struct frame frame;
struct frame {
    frame *caller;
    const node *call, *function;
    int base, addresses[MOST_SLOTS];
    path *returned;
    const value *result;
};

typedef struct loop loop;
struct loop {
    int top;
    path *broken, *continued;
};

// Which cells a loop was found to change when it last ran with the stack that high. It saves a round of guessing.
typedef struct habit {
    const node *body;
    int top;
    bool *is_changing;
    struct habit *next;
} habit;

typedef enum use { READ = 1, WRITTEN = 2, ADDED_TO = 4, RAISED = 8, PREPENDED = 16 } use;

typedef struct scene_array {
    const type *type; // Of an element.
    cell_field *fields;
    uint64_t *stores; // For each cell, a count that tells a load from an earlier one.
    growth *sums;     // For each cell, what it is ever set to, and the most that is added to it.
    unsigned *uses;   // For each cell, over all the passes.
    // In the present pass: the first read, write and accumulation.
    const node *read, *written, *accumulated;
    const char *filler; // The last pass that stored anything but zero in it.
    bool is_emptied;    // Some pass stores only zero in it.
} scene_array;

typedef struct machine {
    const program *program;
    findings *findings;
    value_maker maker;
    arena lasting; // For what must outlive the values of a guess that failed.
    const char *pass;
    path *now;
    frame *frame;
    loop *loop;
    habit *habits;
    node *premise; // Whose value is being found.
    int weight;    // How many terms each addition to a sum stands for.
    scene_array arrays[TC_ARRAY_COUNT];
    const type *cell_types[MOST_CELLS];
} machine;

// passes.c
void open_machine(machine *self, const program *source, findings *found);
void run_pass(machine *self, tc_pass_id pass);
bounds count_of_domain(const program *source, tc_domain domain);

// paths.c
path *copy_path(const path *from);
// Takes both, and keeps the cells under `top`.
path *join_paths(machine *self, path *a, path *b, int top);
const value *join_values(machine *self, const value *a, const value *b);
node_marks *join_writers(machine *self, node_marks *a, node_marks *b);

// facts.c
const value *narrowed(machine *self, const path *on, const value *known);
// Each ends the present path if it cannot be so.
void assume(machine *self, const value *subject, bounds range);
void assume_truth(machine *self, const value *condition, bool is_true);

// storage.c
int push_cells(machine *self, const type *of);
target cells_at(int address, const type *of);
void mark_read(node_marks *writers);
const value *load(machine *self, const value *pointer, const type *of, const node *at);
// `at` is marked as needed if what it stores is read, or is left in the scene.
void store(machine *self, const value *pointer, const type *of, const value *stored, node *at);

// scene.c
const value *load_from_scene(machine *self, const target *from, int cell, const node *at);
void store_in_scene(machine *self, const target *to, int cell, const value *stored, bool is_certain, node *at);
void accumulate(machine *self, const value *pointer, use how, const value *term, const node *at);
bool is_stated_sum(const machine *self, const value *pointer);
void check_pending(machine *self, const path *on, const pending *stored);
void publish(machine *self);

// arithmetic.c
site site_of(const machine *self, const node *at);
// Whether a premise covers what is being done, in which case it is marked as needed.
bool is_excused(machine *self);
// Reports it if it might not fit `limits`.
const value *fit(machine *self, value *result, bounds limits, const char *what, const node *at);
// For what is about to be divided or shifted right.
void check_dividend(machine *self, const value *dividend, const node *at);
const value *operate(machine *self, const char *operation, const value *a, const value *b, const type *in,
                     const node *at);
const value *convert(machine *self, const value *from, const node *cast);

// expressions.c. Each returns NULL if the path has ended.
const value *evaluate(machine *self, node *expression);
// Leaves the path on which it is true, and returns the other.
path *branch(machine *self, node *condition, const value **result);
// Ends the path. The two texts say what cannot be followed.
const value *refuse(machine *self, const node *at, const char *what, const char *name);
const value *refuse_syntax(machine *self, const node *at);

// premises.c. NULL if the expression is no premise.
const value *evaluate_premise(machine *self, node *comma, bool *is_premise);
// The kernel has asked whether that size is past that limit.
void note_test(const value *size, bounds limit);

// statements.c
void declare_constants(machine *self);
void execute(machine *self, node *statement);
const value *call_function(machine *self, const node *function, const value **arguments, const node *call);

// loops.c
void run_loop(machine *self, node *condition, node *step, node *body, bool is_tested_last);

// primitives.c
bool is_primitive(const char *name);
const value *call_primitive(machine *self, const node *at, const char *name, const value **arguments);
