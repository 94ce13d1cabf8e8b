/* Runs the tree at compile time, for constant expressions, constexpr functions and static initialisers. */
#include "asm/cc/sema/sema.h"

enum { STEP_LIMIT = 20 << 20, CALL_DEPTH_LIMIT = 512, MEMORY_LIMIT_BYTES = 256 << 20, BYTES_PER_STEP = 64 };

/* A variable's address, or what an EXPR_BOUND stands for. */
struct binding {
    const void *key;
    struct value value;
};

struct frame {
    LIST(struct binding) bindings;
    struct value result; /* or the address to put it at */
    const struct stmt *sought_label;
};

struct evaluator {
    struct front *f;
    struct arena arena;
    struct frame *frame;
    uint64_t steps;
    unsigned call_depth;
    const struct name *outermost_callee;
    bool runs_any_function;

    struct expr *root;
    struct variable *variable; /* being initialised, if any */
    struct value result;
};

enum flow { FLOW_NEXT, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN };

static struct value compute(struct evaluator *e, const struct expr *expr);
static void compute_into(struct evaluator *e, const struct expr *expr, struct value address);
static enum flow run(struct evaluator *e, const struct stmt *stmt);

static NO_RETURN void refuse(struct evaluator *e, struct source_loc loc, const char *subject,
                             const char *reason)
{
    fail_at(e->f, e->call_depth ? e->root->loc : loc, "not a constant expression: %s %s", subject, reason);
}

static void step(struct evaluator *e, struct source_loc loc, uint64_t count)
{
    e->f->steps += count + e->frame->bindings.count / ITEMS_PER_STEP;
    check_limits(e->f, loc);
    if ((e->steps += count) > STEP_LIMIT)
        refuse(e, loc, "it", "takes too many steps to work out: more than 20 million");
}

static struct value allocate(struct evaluator *e, const struct type *type, struct source_loc loc)
{
    if (e->arena.total_bytes + type_size(type) > MEMORY_LIMIT_BYTES)
        refuse(e, loc, "it", "needs more than 256 MB of memory to work out");
    return (struct value){.object = object_new(&e->arena, type_size(type))};
}

static struct binding *find_binding(const struct evaluator *e, const void *key)
{
    LIST_FOR_EACH (binding, &e->frame->bindings)
        if (binding->key == key)
            return binding;
    return NULL;
}

static void bind(struct evaluator *e, const void *key, struct value value)
{
    struct binding *binding = find_binding(e, key);
    if (binding)
        binding->value = value;
    else
        ARENA_PUSH(&e->arena, &e->frame->bindings, (struct binding){key, value});
}

static const char *quoted_name(struct evaluator *e, const struct name *name)
{
    return name ? arena_format(e->f->arena, "'%s'", name->text) : "a value";
}

static struct value variable_address(struct evaluator *e, struct variable *variable, struct source_loc loc)
{
    const struct binding *binding = find_binding(e, variable);
    if (binding)
        return binding->value;
    if (variable->is_constant)
        return (struct value){.object = variable->initial};
    if (variable->type->kind == TYPE_RECORD && variable->type->record->is_empty)
        return allocate(e, variable->type, loc);
    if (variable->storage == STORAGE_AUTOMATIC)
        refuse(e, loc, quoted_name(e, variable->name), "is known only at run time");
    if (!variable->address_only) {
        variable->address_only = NEW(e->f, struct object);
        variable->address_only->variable = variable;
    }
    return (struct value){.object = variable->address_only};
}

static void check_access(struct evaluator *e, struct value address, uint64_t size, bool writes,
                         struct source_loc loc)
{
    const struct object *object = address.object;
    if (object && (!object->bytes || (writes && !object->is_writable)))
        refuse(e, loc, quoted_name(e, object->variable->name), "is known only at run time");
    if (!object || address.integer > object->size || size > object->size - address.integer)
        refuse(e, loc, "it", "reaches outside an object");
    step(e, loc, size / BYTES_PER_STEP + object->pointers.count / BYTES_PER_STEP);
}

static struct value load(struct evaluator *e, struct value address, const struct expr *expr)
{
    check_access(e, address, type_size(expr->type), false, expr->loc);
    struct value value = object_read(address.object, address.integer, expr->type);
    const struct field *field = expr_bit_field(expr->a);
    if (field) {
        unsigned unused = 64U - field->bit_width;
        uint64_t top = value.integer >> field->bit_offset << unused;
        value.integer = type_is_signed(field->type) ? (uint64_t)((int64_t)top >> unused) : top >> unused;
    }
    return value;
}

static void store(struct evaluator *e, struct value address, const struct field *field,
                  const struct expr *source, struct value value)
{
    check_access(e, address, type_size(source->type), true, source->loc);
    if (field && field->is_bit_field) {
        uint64_t mask = UINT64_MAX >> (64 - field->bit_width) << field->bit_offset;
        uint64_t unit = object_read(address.object, address.integer, source->type).integer;
        value.integer = (unit & ~mask) | (value.integer << field->bit_offset & mask);
    }
    object_write(&e->arena, address.object, address.integer, source->type, value);
}

static void copy(struct evaluator *e, struct value to, struct value from, const struct expr *expr)
{
    uint64_t size =
        expr->type->kind == TYPE_RECORD && expr->type->record->is_empty ? 0 : type_size(expr->type);
    if (!size)
        return;
    check_access(e, from, size, false, expr->loc);
    check_access(e, to, size, true, expr->loc);
    object_copy(&e->arena, to.object, to.integer, from.object, from.integer, size);
}

static struct value materialise(struct evaluator *e, const struct expr *expr)
{
    struct value address = allocate(e, expr->type, expr->loc);
    compute_into(e, expr, address);
    return address;
}

static void bind_parameter(struct evaluator *e, const struct variable *parameter, struct value value)
{
    if (!type_is_aggregate(parameter->type)) {
        struct value address = allocate(e, parameter->type, parameter->loc);
        object_write(&e->arena, address.object, 0, parameter->type, value);
        value = address;
    }
    bind(e, parameter, value);
}

static struct value call(struct evaluator *e, const struct expr *expr, struct value destination)
{
    struct function *function = compute(e, expr->a).function;
    if (!function)
        refuse(e, expr->loc, "it", "calls through a null pointer");
    if (!function->is_constexpr && !e->runs_any_function)
        refuse(e, expr->loc, quoted_name(e, function->name), "is not a constexpr function");
    struct value *values = ARENA_ARRAY(&e->arena, struct value, expr->operands.count + 1), *next = values;
    if (function->role == ROLE_CONSTRUCTOR)
        *next++ = destination;
    LIST_FOR_EACH (operand, &expr->operands)
        *next++ = compute(e, *operand);
    if (!function_define(e->f, function) ||
        next - values < function->parameters.count + (function->self != NULL))
        refuse(e, expr->loc, quoted_name(e, function->name), "has no usable definition here");
    if (!e->call_depth)
        e->outermost_callee = function->name;
    if (e->call_depth++ == CALL_DEPTH_LIMIT)
        refuse(e, expr->loc, "its calls", "are nested more than 512 deep");

    struct frame frame = {.result = destination}, *caller = e->frame;
    e->frame = &frame;
    if (function->self)
        bind_parameter(e, function->self, *values++);
    LIST_FOR_EACH (parameter, &function->parameters)
        bind_parameter(e, *parameter, *values++);
    run(e, function->body);
    e->frame = caller;
    e->call_depth--;
    return frame.result;
}

static void fill(struct evaluator *e, const struct expr *aggregate, struct value address)
{
    if (aggregate->zeroes_first) {
        check_access(e, address, type_size(aggregate->type), true, aggregate->loc);
        object_copy(&e->arena, address.object, address.integer, NULL, 0, type_size(aggregate->type));
    }
    LIST_FOR_EACH (part, &aggregate->parts) {
        struct value at = address;
        at.integer += part->offset;
        for (uint64_t i = 0; i < part->repeat; i++, at.integer += type_size(part->value->type)) {
            if (type_is_aggregate(part->value->type))
                compute_into(e, part->value, at);
            else
                store(e, at, part->field, part->value, compute(e, part->value));
        }
    }
}

/* Does what comes before the operand that gives the result of a comma, a let or a conditional. */
static const struct expr *final_operand(struct evaluator *e, const struct expr *expr)
{
    struct value first = compute(e, expr->a);
    if (expr->kind == EXPR_LET)
        bind(e, expr->bound, first);
    return expr->kind == EXPR_CONDITIONAL && !first.integer ? expr->c : expr->b;
}

static void compute_into(struct evaluator *e, const struct expr *expr, struct value address)
{
    step(e, expr->loc, 1);
    if (!type_is_aggregate(expr->type))
        store(e, address, NULL, expr, compute(e, expr));
    else if (expr->kind == EXPR_LOAD)
        copy(e, address, compute(e, expr->a), expr);
    else if (expr->kind == EXPR_CALL)
        call(e, expr, address);
    else if (expr->kind == EXPR_AGGREGATE)
        fill(e, expr, address);
    else if (expr->kind != EXPR_STATEMENTS)
        compute_into(e, final_operand(e, expr), address);
    else
        refuse(e, expr->loc, "it", "holds statements");
}

static struct value assign(struct evaluator *e, const struct expr *expr)
{
    struct value value = compute(e, expr->b), address = compute(e, expr->a);
    if (type_is_aggregate(expr->type))
        copy(e, address, value, expr);
    else
        store(e, address, expr_bit_field(expr->a), expr->b, value);
    return expr->is_place ? address : value;
}

static struct value arithmetic(struct evaluator *e, const struct expr *expr)
{
    struct value value = compute(e, expr->a);
    if (expr->kind == EXPR_UNARY)
        fold_unary(expr->op, expr->type, &value);
    else if (expr->kind == EXPR_ELEMENT)
        value.integer += compute(e, expr->b).integer * type_size(expr->type->base);
    else if (expr->kind == EXPR_BINARY &&
             !fold_binary(expr->op, expr->a->type, value, compute(e, expr->b), &value))
        refuse(e, expr->loc, "the result", "of this operation is undefined");
    /* Subtracting pointers goes through integers, which then carry the object along. */
    else if (expr->kind == EXPR_CONVERT && expr->type->kind != TYPE_VOID &&
             !(value.object && expr->type->kind == TYPE_LONG) &&
             !fold_convert(expr->a->type, expr->type, &value))
        refuse(e, expr->loc, "the value", "does not fit its type");
    return value;
}

/* A scalar's value; the address of a place or an aggregate. */
static struct value compute(struct evaluator *e, const struct expr *expr)
{
    step(e, expr->loc, 1);
    if (type_is_aggregate(expr->type) && !expr->is_place)
        return materialise(e, expr);
    struct value value;
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return value_of_constant(expr);
    case EXPR_VARIABLE:
        return variable_address(e, expr->variable, expr->loc);
    case EXPR_FUNCTION:
        return (struct value){.function = expr->function};
    case EXPR_DEREFERENCE:
    case EXPR_ADDRESS:
        return compute(e, expr->a);
    case EXPR_MEMBER:
        value = compute(e, expr->a);
        value.integer += expr->offset;
        return value;
    case EXPR_TEMPORARY:
        return materialise(e, expr->a);
    case EXPR_BIT_CAST:
        return object_read(materialise(e, expr->a).object, 0, expr->type);
    case EXPR_LOAD:
        return load(e, compute(e, expr->a), expr);
    case EXPR_ELEMENT:
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_CONVERT:
        return arithmetic(e, expr);
    case EXPR_AND:
    case EXPR_OR:
        value = compute(e, expr->a);
        return value.integer == (expr->kind == EXPR_OR) ? value : compute(e, expr->b);
    case EXPR_CALL:
        return call(e, expr, (struct value){0});
    case EXPR_ASSIGN:
        return assign(e, expr);
    case EXPR_INITIALISE:
        value = compute(e, expr->a);
        if (type_is_aggregate(expr->b->type))
            compute_into(e, expr->b, value);
        else
            store(e, value, expr_bit_field(expr->a), expr->b, compute(e, expr->b));
        return value;
    case EXPR_CONDITIONAL:
    case EXPR_COMMA:
    case EXPR_LET:
        return compute(e, final_operand(e, expr));
    case EXPR_BOUND:
        if (find_binding(e, expr))
            return find_binding(e, expr)->value;
        /* fall through */
    default:
        refuse(e, expr->loc, "it", "can be worked out only at run time");
    }
}

static enum flow run_loop(struct evaluator *e, const struct stmt *loop)
{
    for (bool tests = !loop->tests_last; !tests || !loop->value || compute(e, loop->value).integer;
         tests = true) {
        enum flow flow = run(e, loop->body);
        if (flow == FLOW_BREAK || flow == FLOW_RETURN)
            return flow == FLOW_BREAK ? FLOW_NEXT : flow;
        if (loop->step)
            compute(e, loop->step);
    }
    return FLOW_NEXT;
}

static enum flow run_switch(struct evaluator *e, const struct stmt *stmt)
{
    uint64_t value = compute(e, stmt->value).integer;
    e->frame->sought_label = stmt->otherwise;
    LIST_FOR_EACH (label, &stmt->children)
        if ((*label)->value->integer == value)
            e->frame->sought_label = *label;
    enum flow flow = e->frame->sought_label ? run(e, stmt->body) : FLOW_NEXT;
    if (e->frame->sought_label)
        refuse(e, stmt->loc, "it", "jumps into a nested statement");
    return flow == FLOW_BREAK ? FLOW_NEXT : flow;
}

static void run_declaration(struct evaluator *e, const struct stmt *stmt)
{
    const struct record *record = type_innermost_record(stmt->variable->type);
    if (record && record->needs_destruction)
        refuse(e, stmt->loc, quoted_name(e, stmt->variable->name), "has a destructor");
    if (!find_binding(e, stmt->variable))
        bind(e, stmt->variable, allocate(e, stmt->variable->type, stmt->loc));
    if (stmt->value && !e->frame->sought_label)
        compute_into(e, stmt->value, find_binding(e, stmt->variable)->value);
}

static enum flow run(struct evaluator *e, const struct stmt *stmt)
{
    step(e, stmt->loc, 1);
    if (e->frame->sought_label == stmt)
        e->frame->sought_label = NULL;
    if (e->frame->sought_label && stmt->kind != STMT_BLOCK && stmt->kind != STMT_DECLARATION)
        return FLOW_NEXT;
    enum flow flow = FLOW_NEXT;
    switch (stmt->kind) {
    case STMT_BLOCK:
        for (uint32_t i = 0; i < stmt->children.count && flow == FLOW_NEXT; i++)
            flow = run(e, stmt->children.items[i]);
        return flow;
    case STMT_EXPRESSION:
        compute(e, stmt->value);
        return FLOW_NEXT;
    case STMT_DECLARATION:
        run_declaration(e, stmt);
        return FLOW_NEXT;
    case STMT_IF:
        if (compute(e, stmt->value).integer)
            return run(e, stmt->body);
        return stmt->otherwise ? run(e, stmt->otherwise) : FLOW_NEXT;
    case STMT_LOOP:
        return run_loop(e, stmt);
    case STMT_SWITCH:
        return run_switch(e, stmt);
    case STMT_LABEL:
        return FLOW_NEXT;
    case STMT_BREAK:
        return FLOW_BREAK;
    case STMT_CONTINUE:
        return FLOW_CONTINUE;
    case STMT_RETURN:
        if (stmt->value && type_is_aggregate(stmt->value->type))
            compute_into(e, stmt->value, e->frame->result);
        else if (stmt->value)
            e->frame->result = compute(e, stmt->value);
        return FLOW_RETURN;
    default:
        refuse(e, stmt->loc, quoted_name(e, e->outermost_callee), "can be worked out only at run time");
    }
}

static void check_outlives(struct evaluator *e, struct value value)
{
    const struct variable *target = value.object ? value.object->variable : NULL;
    if (value.object &&
        (!target || target->storage == STORAGE_AUTOMATIC || target->storage == STORAGE_SHARED))
        refuse(e, e->root->loc, "the address", "is known only at run time");
}

static void evaluate_root(struct front *f, void *data)
{
    struct evaluator *e = data;
    if (!e->variable) {
        check_outlives(e, e->result = compute(e, e->root));
        return;
    }
    struct value scratch = materialise(e, e->root);
    LIST_FOR_EACH (pointer, &scratch.object->pointers)
        check_outlives(e, pointer->value);
    struct object *kept = e->variable->initial = object_new(f->arena, scratch.object->size);
    object_copy(f->arena, kept, 0, scratch.object, 0, kept->size);
    kept->variable = e->variable;
    kept->is_writable = false;
}

static bool try_evaluate(struct evaluator *e, enum attempt_mode mode)
{
    struct frame frame = {0};
    e->frame = &frame;
    /* The arena has to be freed even when the compilation gives up, so that is passed on only afterwards. */
    jmp_buf *outer = e->f->recovery;
    e->f->recovery = NULL;
    bool succeeded = front_attempt(e->f, mode, evaluate_root, e);
    e->f->recovery = outer;
    e->frame = NULL;
    arena_free(&e->arena);
    if (!succeeded && (mode == ATTEMPT_SAME || e->f->gave_up))
        front_abandon(e->f);
    return succeeded;
}

struct value evaluate_constant(struct front *f, struct expr *expr)
{
    if (expr->kind == EXPR_CONSTANT)
        return value_of_constant(expr);
    struct evaluator e = {.f = f, .root = expr};
    try_evaluate(&e, ATTEMPT_SAME);
    return e.result;
}

int64_t evaluate_integer(struct front *f, struct expr *expr)
{
    expr = scalar_operand(f, expr, NULL);
    if (!type_is_integer(type_underlying(expr->type)))
        fail_at(f, expr->loc, "expected an integer constant, but this has type '%s'",
                type_name(f, expr->type));
    return (int64_t)evaluate_constant(f, expr).integer;
}

bool is_constant_expression(struct front *f, struct expr *expr)
{
    struct evaluator e = {.f = f, .root = expr};
    return expr->kind == EXPR_CONSTANT || try_evaluate(&e, ATTEMPT_QUIET);
}

void evaluate_initialiser(struct front *f, struct variable *variable, struct expr *value,
                          bool runs_any_function)
{
    struct evaluator e = {
        .f = f, .root = value, .variable = variable, .runs_any_function = runs_any_function};
    try_evaluate(&e, ATTEMPT_SAME);
}
