#include "proofs/machine/machine.h"

static void declare(machine *self, node *variable, const value *first) {
    if (!is_understood(variable->type))
        refuse(self, variable, "the type", variable->type->name);
    else if (variable->is_static && !variable->is_const)
        refuse(self, variable, "state outside the scene, such as", variable->name);
    else if (self->now && (variable->slot >= MOST_SLOTS || self->now->top + variable->type->cells > MOST_CELLS))
        refuse(self, variable, "so many variables, at", variable->name);
    if (!self->now) return;
    variable->marks.is_reached = true;
    const int address = self->frame->addresses[variable->slot] = push_cells(self, variable->type);
    const target cells = cells_at(address, variable->type);
    if (first) store(self, &(value){.target = &cells}, variable->type, first, variable);
}

static void declare_all(machine *self, const node *statement) {
    for (int i = 0; i < statement->count; i++) {
        node *variable = statement->children[i];
        if (variable->kind != NODE_VARIABLE) continue;
        const value *first = variable->count > 0 ? evaluate(self, variable->children[0]) : NULL;
        if (self->now) declare(self, variable, first);
    }
}

void declare_constants(machine *self) {
    const node *root = self->program->root;
    for (int i = 0; i < root->count; i++) {
        node *variable = root->children[i];
        if (variable->kind != NODE_VARIABLE || !is_kernel(variable) || !variable->is_const || variable->count == 0)
            continue;
        const value *first = evaluate(self, variable->children[0]);
        if (!first) return;
        variable->address = push_cells(self, variable->type);
        const target cells = cells_at(variable->address, variable->type);
        store(self, &(value){.target = &cells}, variable->type, first, variable);
    }
}

static void execute_if(machine *self, const node *statement) {
    const int top = self->now->top;
    const value *condition;
    path *other = branch(self, statement->children[0], &condition);
    execute(self, statement->children[1]);
    path *first = self->now;
    self->now = other;
    if (statement->count > 2) execute(self, statement->children[2]);
    self->now = join_paths(self, first, self->now, top);
}

static void leave(machine *self, path **gathered, int top) {
    *gathered = join_paths(self, *gathered, self->now, top);
    self->now = NULL;
}

static void execute_return(machine *self, const node *statement) {
    const value *result = statement->count > 0 ? evaluate(self, statement->children[0]) : NULL;
    self->frame->result = join_values(self, self->frame->result, narrowed(self, self->now, result));
    leave(self, &self->frame->returned, self->frame->base);
}

static bool is_label(const node *at) { return at->kind == NODE_CASE || at->kind == NODE_DEFAULT; }
static node *after_label(const node *label) { return label->children[label->count - 1]; }

// A copy of `entry` on which the switch jumps to that label. With no label, it is where no case matches.
static path *jump_to(machine *self, const path *entry, const value *subject, const node *body, const node *label) {
    path *kept = self->now;
    self->now = copy_path(entry);
    for (int i = 0; i < body->count; i++)
        for (const node *next = body->children[i]; is_label(next); next = after_label(next)) {
            if (next->kind == NODE_DEFAULT) continue;
            if (next->count > 2) refuse(self, next, "a range in a", "case");
            const value *own = evaluate(self, next->children[0]);
            if (own) assume_truth(self, compare_equal(&self->maker, subject, own), next == label);
        }
    path *jumped = self->now;
    self->now = kept;
    return jumped;
}

static void execute_switch(machine *self, const node *statement) {
    const value *subject = evaluate(self, statement->children[0]);
    const node *body = statement->children[1];
    if (subject && body->kind != NODE_BLOCK) refuse_syntax(self, statement);
    if (!self->now) return;
    path *entry = self->now;
    loop own = {.top = entry->top}, *outer = self->loop;
    bool has_default = false;
    self->now = NULL;
    self->loop = &own;
    for (int i = 0; i < body->count; i++) {
        node *next = body->children[i];
        for (; is_label(next); next = after_label(next)) {
            has_default |= next->kind == NODE_DEFAULT;
            self->now = join_paths(self, self->now, jump_to(self, entry, subject, body, next), own.top);
            next->marks.is_reached = true;
        }
        if (next->kind == NODE_DECLARATIONS) refuse(self, next, "a declaration without braces in a", "switch");
        execute(self, next);
    }
    if (!has_default) self->now = join_paths(self, self->now, jump_to(self, entry, subject, body, NULL), own.top);
    self->now = join_paths(self, self->now, own.broken, own.top);
    if (own.continued) outer->continued = join_paths(self, outer->continued, own.continued, outer->top);
    self->loop = outer;
    free(entry);
}

static void dispatch(machine *self, node *statement) {
    node **parts = statement->children;
    switch (statement->kind) {
    case NODE_BLOCK:
        for (int i = 0; i < statement->count; i++) execute(self, parts[i]);
        break;
    case NODE_DECLARATIONS:
        declare_all(self, statement);
        break;
    case NODE_HINTED:
        execute(self, parts[statement->count - 1]);
        break;
    case NODE_IF:
        execute_if(self, statement);
        break;
    case NODE_FOR:
        execute(self, parts[0]);
        run_loop(self, parts[2], parts[3], parts[4], false);
        break;
    case NODE_WHILE:
        run_loop(self, parts[0], NULL, parts[1], false);
        break;
    case NODE_DO:
        run_loop(self, parts[1], NULL, parts[0], true);
        break;
    case NODE_SWITCH:
        execute_switch(self, statement);
        break;
    case NODE_NOTHING:
        break;
    case NODE_RETURN:
        execute_return(self, statement);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        leave(self, statement->kind == NODE_BREAK ? &self->loop->broken : &self->loop->continued, self->loop->top);
        break;
    default:
        evaluate(self, statement);
    }
}

void execute(machine *self, node *statement) {
    if (!self->now || !statement) return;
    statement->marks.is_reached = true;
    const int top = self->now->top;
    dispatch(self, statement);
    if (self->now && statement->kind != NODE_DECLARATIONS) self->now->top = top;
}

// A premise covers the shared maths that its expression calls, but not a pass's own functions.
const value *call_function(machine *self, const node *function, const value **arguments, const node *call) {
    frame own = {.caller = self->frame, .call = call, .function = function, .base = self->now->top};
    node *premise = self->premise;
    self->frame = &own;
    if (!is_shared_maths(function)) self->premise = NULL;
    for (int i = 0; i < function->count; i++)
        if (function->children[i]->kind == NODE_PARAMETER) declare(self, function->children[i], arguments[i]);
    execute(self, body_of(function));
    self->now = join_paths(self, own.returned, self->now, own.base);
    self->frame = own.caller;
    self->premise = premise;
    if (!self->now) return NULL;
    return own.result ? own.result : constant(&self->maker, 0);
}
