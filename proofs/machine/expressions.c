#include "proofs/machine/machine.h"

enum { MOST_ARGUMENTS = 16 };

static bool is_named(const node *at, const char *name) { return strcmp(at->name, name) == 0; }

const value *refuse(machine *self, const node *at, const char *what, const char *name) {
    add_finding(self->findings, at, "the prover cannot follow %s %s", what, name);
    free(self->now);
    self->now = NULL;
    return NULL;
}

const value *refuse_syntax(machine *self, const node *at) { return refuse(self, at, "this", at->spelling); }

static const value *truth_of(machine *self, const value *subject) {
    if (!subject->target) return subject;
    const bool is_null = subject->target->array == NOWHERE && !subject->target->other;
    return new_value(&self->maker, (bounds){0, !is_null});
}

static const value *pointer_to_cells(machine *self, int address, const type *of) {
    return new_pointer(&self->maker, cells_at(address, of));
}

static const value *locate(machine *self, node *at);

// A record that a call returns has no address until a part of it is asked for.
static const value *locate_temporary(machine *self, node *at) {
    const value *held = evaluate(self, at->kind == NODE_LITERAL ? at->children[0] : at);
    if (!held) return NULL;
    const value *pointer = pointer_to_cells(self, push_cells(self, at->type), at->type);
    store(self, pointer, at->type, held, at);
    return pointer;
}

static const value *locate_member(machine *self, node *at) {
    node *base = at->children[0];
    const value *record = at->is_arrow ? evaluate(self, base) : locate(self, base);
    const field *member = field_named(at->is_arrow ? base->type->element : base->type, at->name);
    if (!member) return refuse(self, at, "the type that holds", at->name);
    return record ? point_within(&self->maker, record, member->cell, member->type->cells, 1) : NULL;
}

static const value *locate(machine *self, node *at) {
    if (at->kind == NODE_BRACKETS) return locate(self, at->children[0]);
    if (at->kind == NODE_MEMBER) return locate_member(self, at);
    if (!at->is_object || at->kind == NODE_LITERAL) return locate_temporary(self, at);
    if (at->kind == NODE_UNARY) return evaluate(self, at->children[0]);
    if (at->kind == NODE_NAME && at->declaration->marks.is_reached)
        return pointer_to_cells(self, self->frame->addresses[at->declaration->slot], at->type);
    if (at->kind == NODE_NAME && at->declaration->address > 0)
        return pointer_to_cells(self, at->declaration->address, at->type);
    if (at->kind == NODE_NAME) return refuse(self, at, "state outside the scene, such as", at->declaration->name);
    if (at->kind != NODE_ELEMENT) return refuse_syntax(self, at);
    const value *base = evaluate(self, at->children[0]), *index = evaluate(self, at->children[1]);
    return index ? operate(self, "+", base, index, at->children[0]->type, at) : NULL;
}

static bool is_same_shape(const type *a, const type *b) {
    return a == b || (a->kind == TYPE_INTEGER && b->kind == TYPE_INTEGER && a->bytes == b->bytes);
}

static const value *evaluate_cast(machine *self, node *at) {
    node *operand = at->children[0];
    const bool is_load = is_named(at, "LValueToRValue"), is_decay = is_named(at, "ArrayToPointerDecay");
    // Most loads are of a variable, whose address need not be kept.
    if (is_load && operand->kind == NODE_NAME && operand->declaration->marks.is_reached) {
        const target cells = cells_at(self->frame->addresses[operand->declaration->slot], at->type);
        return load(self, &(value){.target = &cells}, at->type, at);
    }
    const value *from = is_load || is_decay ? locate(self, operand) : evaluate(self, operand);
    if (!from) return NULL;
    if (is_load) return load(self, from, at->type, at);
    if (is_decay) return point_within(&self->maker, from, 0, operand->type->element->cells, operand->type->count);
    if (is_named(at, "IntegralCast")) return convert(self, from, at);
    if (is_named(at, "IntegralToBoolean") || is_named(at, "PointerToBoolean"))
        return logical_not(&self->maker, logical_not(&self->maker, truth_of(self, from)));
    if (is_named(at, "NullToPointer")) return new_pointer(&self->maker, (target){.array = NOWHERE});
    if (is_named(at, "NoOp") || is_named(at, "ToVoid")) return from;
    if (is_named(at, "BitCast") && from->target &&
        (from->target->array == NOWHERE || is_same_shape(at->type->element, operand->type->element)))
        return from;
    return refuse(self, at, "a cast to", at->type->name);
}

// For `+=`, `++` and their like. Returns the new value, or the old for a postfix operator.
static const value *update(machine *self, node *at, const value *operand, const type *working) {
    const value *pointer = operand ? locate(self, at->children[0]) : NULL;
    if (!pointer) return NULL;
    const bool is_sum = at->name[0] == '+' || at->name[0] == '-';
    if (is_sum && is_stated_sum(self, pointer)) {
        at->marks.is_needed = true;
        if (at->name[0] == '-') operand = subtract(&self->maker, constant(&self->maker, 0), operand);
        accumulate(self, pointer, WRITTEN, operand, at);
        return load(self, pointer, at->type, at);
    }
    const value *old = load(self, pointer, at->type, at), *made = operate(self, at->name, old, operand, working, at);
    if (at->type->range.high == 1) made = logical_not(&self->maker, logical_not(&self->maker, made));
    made = convert(self, made, at);
    store(self, pointer, at->type, made, at);
    return at->is_postfix ? old : made;
}

static const value *evaluate_unary(machine *self, node *at) {
    if (is_named(at, "&")) return locate(self, at->children[0]);
    if (is_named(at, "++") || is_named(at, "--")) return update(self, at, constant(&self->maker, 1), at->type);
    const value *operand = evaluate(self, at->children[0]);
    if (!operand) return NULL;
    if (is_named(at, "!")) return logical_not(&self->maker, truth_of(self, operand));
    if (is_named(at, "-")) return operate(self, "-", constant(&self->maker, 0), operand, at->type, at);
    if (is_named(at, "~"))
        return operate(self, "-", constant(&self->maker, at->type->range.low < 0 ? -1 : at->type->range.high), operand,
                       at->type, at);
    return operand;
}

static path *branch_logically(machine *self, node *at, const value **result) {
    const int top = self->now->top;
    const bool is_both = is_named(at, "&&");
    const value *first, *second = NULL;
    path *decided = branch(self, at->children[0], &first);
    if (!is_both) {
        path *swapped = self->now;
        self->now = decided;
        decided = swapped;
    }
    path *untrue = branch(self, at->children[1], &second);
    *result = first && second ? combine(&self->maker, is_both ? BOTH : EITHER, first, second)
                              : constant(&self->maker, !is_both);
    if (is_both) return join_paths(self, decided, untrue, top);
    self->now = join_paths(self, decided, self->now, top);
    return untrue;
}

path *branch(machine *self, node *condition, const value **result) {
    *result = NULL;
    if (!self->now) return NULL;
    condition->marks.is_reached = true;
    if (condition->kind == NODE_BRACKETS) return branch(self, condition->children[0], result);
    if (condition->kind == NODE_BINARY && (is_named(condition, "&&") || is_named(condition, "||")))
        return branch_logically(self, condition, result);
    const value *found = evaluate(self, condition);
    if (!found) return NULL;
    *result = found = truth_of(self, found);
    if (!contains(found->range, exactly(0))) return NULL;
    path *other = is_exact(found->range) ? NULL : copy_path(self->now);
    assume_truth(self, found, false);
    path *untrue = self->now;
    self->now = other;
    assume_truth(self, found, true);
    return untrue;
}

static const value *evaluate_binary(machine *self, node *at) {
    if (is_named(at, "&&") || is_named(at, "||")) {
        const value *result;
        const int top = self->now->top;
        path *untrue = branch(self, at, &result);
        const bool is_decided = !untrue || !self->now;
        if (is_decided) result = constant(&self->maker, !untrue);
        self->now = join_paths(self, self->now, untrue, top);
        return self->now ? result : NULL;
    }
    bool is_premise = false;
    const value *given = is_named(at, ",") ? evaluate_premise(self, at, &is_premise) : NULL;
    if (is_premise) return given;
    if (is_named(at, "=")) {
        const value *stored = evaluate(self, at->children[1]), *pointer = stored ? locate(self, at->children[0]) : NULL;
        if (pointer) store(self, pointer, at->type, stored, at);
        return pointer ? stored : NULL;
    }
    const value *a = evaluate(self, at->children[0]), *b = evaluate(self, at->children[1]);
    return !b || is_named(at, ",") ? b : operate(self, at->name, a, b, at->type, at);
}

static const value *evaluate_choice(machine *self, node *at) {
    const int top = self->now->top;
    const value *condition;
    path *other = branch(self, at->children[0], &condition);
    const value *yes = evaluate(self, at->children[1]);
    path *first = self->now;
    self->now = other;
    const value *no = evaluate(self, at->children[2]);
    self->now = join_paths(self, first, self->now, top);
    return join_values(self, yes, no);
}

static const value *evaluate_list(machine *self, node *at) {
    if (!is_understood(at->type)) return refuse(self, at, "the type", at->type->name);
    const value **cells = NEW_ARRAY(&self->maker.arena, const value *, at->type->cells);
    int filled = 0;
    for (int i = 0; i < at->count; i++) {
        const value *item = evaluate(self, at->children[i]);
        if (!item) return NULL;
        for (int k = 0; k < at->children[i]->type->cells; k++) cells[filled++] = item->cells ? item->cells[k] : item;
    }
    for (; filled < at->type->cells; filled++)
        cells[filled] = type_of_cell(at->type, filled)->kind == TYPE_POINTER
                            ? new_pointer(&self->maker, (target){.array = NOWHERE})
                            : constant(&self->maker, 0);
    if (at->type->kind != TYPE_RECORD && at->type->kind != TYPE_ARRAY) return cells[0];
    value *whole = new_value(&self->maker, (bounds){0, at->type->cells});
    whole->cells = cells;
    return whole;
}

static const value *evaluate_call(machine *self, node *at) {
    const node *function = bare(at->children[0])->declaration;
    if (!function || function->kind != NODE_FUNCTION || at->count > MOST_ARGUMENTS) return refuse_syntax(self, at);
    if (!body_of(function) && !is_primitive(function->name)) return refuse(self, at, "a call to", function->name);
    for (const frame *in = self->frame; in; in = in->caller)
        if (in->function == function) return refuse(self, at, "recursion in", function->name);
    const value *arguments[MOST_ARGUMENTS] = {0};
    for (int i = 1; i < at->count; i++)
        if (!(arguments[i - 1] = evaluate(self, at->children[i]))) return NULL;
    if (!is_primitive(function->name)) return call_function(self, function, arguments, at);
    const value *result = call_primitive(self, at, function->name, arguments);
    return self->now ? result : NULL;
}

static const value *evaluate_size(machine *self, const node *at) {
    const type *of = at->working_type ? at->working_type : at->children[0]->type;
    return is_named(at, "sizeof") && is_understood(of) ? constant(&self->maker, of->bytes) : refuse_syntax(self, at);
}

static const value *dispatch(machine *self, node *at) {
    switch (at->kind) {
    case NODE_SIZE:
        return evaluate_size(self, at);
    case NODE_NUMBER:
    case NODE_CHARACTER:
    case NODE_CONSTANT:
        return constant(&self->maker, at->number);
    case NODE_NAME:
        if (at->declaration->kind == NODE_ENUMERATOR) return constant(&self->maker, at->declaration->number);
        return refuse_syntax(self, at);
    case NODE_BRACKETS:
        return evaluate(self, at->children[0]);
    case NODE_CONVERSION:
    case NODE_CAST:
        return evaluate_cast(self, at);
    case NODE_UNARY:
        return evaluate_unary(self, at);
    case NODE_BINARY:
        return evaluate_binary(self, at);
    case NODE_UPDATE:
        return update(self, at, evaluate(self, at->children[1]), at->working_type);
    case NODE_CHOICE:
        return evaluate_choice(self, at);
    case NODE_LIST:
    case NODE_ZEROS:
        return evaluate_list(self, at);
    case NODE_CALL:
        return evaluate_call(self, at);
    case NODE_MEMBER: {
        const value *pointer = locate_member(self, at);
        return pointer ? load(self, pointer, at->type, at) : NULL;
    }
    default:
        return refuse_syntax(self, at);
    }
}

const value *evaluate(machine *self, node *expression) {
    if (!self->now) return NULL;
    expression->marks.is_reached = true;
    const value *found = dispatch(self, expression);
    return found && !found->cells ? narrowed(self, self->now, found) : found;
}
