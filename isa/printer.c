/* A module as PTX text. Assembling that text gives the same module. */
#include <inttypes.h>

#include "isa/module.h"

/* ptxas wants a name in .debug_str for every inlined function, and we keep none. */
#define INLINED_NAME_LABEL "$L__inlined_function"

static void print_quoted(const char *string, struct text *text)
{
    text_add(text, "\"");
    for (; *string; string++) {
        text_add(text, *string == '"' || *string == '\\' ? "\\" : "");
        text_add_bytes(text, string, 1);
    }
    text_add(text, "\"");
}

/* ---- Operands ---- */

static void print_constant(enum ptx_type type, uint64_t bits, struct text *text)
{
    unsigned spare_bits = 64 - MIN(type_infos[type].bits, 64);
    if (type == TYPE_F32)
        text_format(text, "0f%08" PRIX64, bits);
    else if (type == TYPE_F64)
        text_format(text, "0d%016" PRIX64, bits);
    else if (type_is_signed(type))
        text_format(text, "%" PRId64, (int64_t)(bits << spare_bits) >> spare_bits);
    else
        text_format(text, bits >> 24 ? "0x%" PRIX64 : "%" PRIu64, bits);
}

static void print_offset(int64_t offset, struct text *text)
{
    if (offset)
        text_format(text, "+%" PRId64, offset);
}

static void print_operand(const struct function *function, const struct operand *operand, struct text *text)
{
    if (operand->negated)
        text_add(text, operand->type == TYPE_PRED ? "!" : "-");
    switch (operand->kind) {
    case OPERAND_REGISTER:
        text_add(text, function->registers.items[operand->reg].name);
        break;
    case OPERAND_IMMEDIATE:
        print_constant(operand->type, operand->bits, text);
        break;
    case OPERAND_SPECIAL:
        text_add(text, special_register_names[operand->special]);
        break;
    case OPERAND_VARIABLE:
        text_add(text, operand->variable->name);
        break;
    case OPERAND_FUNCTION:
        text_add(text, operand->function->name);
        break;
    case OPERAND_LABEL:
        text_add(text, function->labels.items[operand->label].name);
        break;
    case OPERAND_SINK:
    case OPERAND_NONE:
        text_add(text, "_");
        break;
    }
    struct part_selector selector = operand->selector;
    if (selector.count)
        text_format(text, ".%c%0*x", selector.part_bits == 8 ? 'b' : 'h', selector.count, selector.digits);
    print_offset(operand->offset, text);
}

/* ptxas wants a constant beside a .f32 register to be written as a float, also in a vector of .b32. */
static bool is_among_floats(const struct function *function, const struct operand *operands, uint32_t count,
                            uint32_t index)
{
    enum { LONGEST_VECTOR = 8 };
    for (uint32_t i = index - MIN(index, LONGEST_VECTOR); i < MIN(count, index + LONGEST_VECTOR); i++)
        if (operands[i].position == operands[index].position && operands[i].kind == OPERAND_REGISTER &&
            function->registers.items[operands[i].reg].type == TYPE_F32)
            return true;
    return false;
}

static void print_operands(const struct function *function, const struct operand *operands, uint32_t count,
                           struct text *text)
{
    for (uint32_t i = 0; i < count; i++) {
        unsigned punctuation = operands[i].punctuation;
        text_add(text, punctuation & AFTER_BAR ? "|" : i ? ", " : "");
        text_add(text, punctuation & OPENS_BRACKET ? "[" : "");
        text_add(text, punctuation & OPENS_BRACE ? "{" : "");
        if (operands[i].kind == OPERAND_IMMEDIATE && operands[i].type == TYPE_B32 &&
            is_among_floats(function, operands, count, i))
            print_constant(TYPE_F32, operands[i].bits, text);
        else
            print_operand(function, &operands[i], text);
        text_add(text, punctuation & CLOSES_BRACE ? "}" : "");
        text_add(text, punctuation & CLOSES_BRACKET ? "]" : "");
    }
}

/* ---- Instructions ---- */

static void print_call(const struct function *function, const struct instruction *call, struct text *text)
{
    const struct operand *target = &call->operands[call->dest_count];
    if (call->dest_count) {
        text_add(text, "(");
        print_operands(function, call->operands, call->dest_count, text);
        text_add(text, "), ");
    }
    print_operand(function, target, text);
    text_add(text, ", (");
    print_operands(function, target + 1, call->operand_count - call->dest_count - 1, text);
    text_add(text, ")");
}

void instruction_print(const struct function *function, const struct instruction *instruction,
                       struct text *text)
{
    if (instruction->guard.kind != OPERAND_NONE) {
        text_add(text, "@");
        print_operand(function, &instruction->guard, text);
        text_add(text, " ");
    }
    text_add(text, instruction->mnemonic);
    text_add(text, instruction->operand_count ? " " : "");
    if (instruction->opcode == OP_CALL)
        print_call(function, instruction, text);
    else if (instruction->opcode == OP_BRX_IDX)
        print_operand(function, &instruction->operands[0], text);
    else
        print_operands(function, instruction->operands,
                       instruction->operand_count + !!(instruction->flags & FLAG_CACHE_HINT), text);
    if (instruction->list_name)
        text_format(text, ", %s", instruction->list_name);
    text_add(text, ";");
}

/* ---- Variables ---- */

static void print_linkage(enum linkage linkage, struct text *text)
{
    if (linkage != LINKAGE_INTERNAL)
        text_format(text, "%s ", linkage_directives[linkage]);
}

static void print_declarator(const struct variable *variable, const char *name, struct text *text)
{
    text_format(text, ".%s ", space_names[variable->space]);
    text_add(text, variable->is_managed ? ".attribute(.managed) " : "");
    if (variable->alignment != type_bytes(variable->type))
        text_format(text, ".align %u ", variable->alignment);
    text_format(text, ".%s ", type_infos[variable->type].spelling);
    if (variable->pointer_alignment) {
        text_add(text, ".ptr ");
        if (variable->pointer_space != SPACE_GENERIC)
            text_format(text, ".%s ", space_names[variable->pointer_space]);
        text_format(text, ".align %u ", variable->pointer_alignment);
    }
    text_add(text, name);
    if (variable->is_array && variable->bytes)
        text_format(text, "[%" PRIu64 "]", variable->bytes / type_bytes(variable->type));
    else if (variable->is_array)
        text_add(text, "[]");
}

static void print_relocation(const struct relocation *relocation, struct text *text)
{
    const struct operand *target = &relocation->target;
    if (relocation->bytes == 1)
        text_format(text, "0x%" PRIX64 "(", (uint64_t)0xFF << 8 * relocation->shift_bytes);
    text_format(text, relocation->is_generic ? "generic(%s)" : "%s",
                target->kind == OPERAND_FUNCTION ? target->function->name : target->variable->name);
    print_offset(target->offset, text);
    text_add(text, relocation->bytes == 1 ? ")" : "");
}

static void print_initial_values(const struct variable *variable, struct text *text)
{
    enum { VALUES_PER_LINE = 16 };
    unsigned size = type_bytes(variable->type);
    uint32_t relocation = 0;
    text_add(text, variable->is_array ? " = {" : " = ");
    for (uint64_t offset = 0; offset < variable->initial_bytes; offset += size) {
        text_add(text, !offset ? "" : offset / size % VALUES_PER_LINE ? ", " : ",\n    ");
        if (relocation < variable->relocations.count &&
            variable->relocations.items[relocation].offset == offset) {
            print_relocation(&variable->relocations.items[relocation++], text);
            continue;
        }
        uint64_t bits = 0;
        for (unsigned i = 0; i < MIN(size, sizeof bits); i++)
            bits |= (uint64_t)variable->initial[offset + i] << 8 * i;
        print_constant(variable->type, bits, text);
    }
    text_add(text, variable->is_array ? "}" : "");
}

static void print_variable(const struct variable *variable, struct text *text)
{
    print_linkage(variable->linkage, text);
    print_declarator(variable, variable->name, text);
    if (variable->initial_bytes)
        print_initial_values(variable, text);
    LIST_FOR_EACH (field, &variable->opaque_fields)
        text_format(text, "%s%s = %s", field == variable->opaque_fields.items ? " = {" : ", ", field->name,
                    field->value);
    text_add(text, variable->opaque_fields.count ? "};\n" : ";\n");
}

/* ---- Heads ---- */

/* With `function` NULL, each parameter is nameless, as in a prototype. */
static void print_parameters(const struct function *function, const struct operand *parameters,
                             uint32_t count, const char *separator, struct text *text)
{
    for (uint32_t i = 0; i < count; i++) {
        const struct operand *parameter = &parameters[i];
        text_add(text, i ? separator : "");
        if (parameter->kind == OPERAND_VARIABLE)
            print_declarator(parameter->variable, function ? parameter->variable->name : "_", text);
        else
            text_format(text, ".reg .%s %s", type_infos[parameter->type].spelling,
                        function ? function->registers.items[parameter->reg].name : "_");
    }
}

static void print_extent(const char *directive, const uint32_t extent[3], struct text *text)
{
    if (extent[0])
        text_format(text, "\n%s %u, %u, %u", directive, extent[0], extent[1], extent[2]);
}

static bool has_parameters_in_body(const struct module *module, const struct function *function)
{
    return function->is_kernel && module_is_older_than(module, 1, 4);
}

static void print_head(const struct module *module, const struct function *function, struct text *text)
{
    print_linkage(function->linkage, text);
    text_add(text, function->is_kernel ? ".entry " : ".func ");
    if (function->results.count) {
        text_add(text, "(");
        print_parameters(function, function->results.items, function->results.count, ", ", text);
        text_add(text, ") ");
    }
    text_add(text, function->name);
    if (has_parameters_in_body(module, function))
        return;
    text_add(text, function->parameters.count ? "(\n    " : "(");
    print_parameters(function, function->parameters.items, function->parameters.count, ",\n    ", text);
    text_add(text, ")");
}

static void print_tuning(const struct function *function, struct text *text)
{
    print_extent(".maxntid", function->max_threads, text);
    print_extent(".reqntid", function->required_threads, text);
    print_extent(".reqnctapercluster", function->cluster_blocks, text);
    if (function->min_blocks_per_sm)
        text_format(text, "\n.minnctapersm %u", function->min_blocks_per_sm);
    if (function->max_registers)
        text_format(text, "\n.maxnreg %u", function->max_registers);
}

/* ---- Bodies ---- */

static uint32_t count_registers(const struct operand *parameters, uint32_t count)
{
    uint32_t registers = 0;
    for (uint32_t i = 0; i < count; i++)
        registers += parameters[i].kind == OPERAND_REGISTER;
    return registers;
}

/* Parameters in registers come first in the list, and the head has declared them. */
/* By type, then so that %r9 comes before %r10. */
static int compare_registers(const void *left, const void *right)
{
    const struct virtual_register *a = left, *b = right;
    size_t a_length = strlen(a->name), b_length = strlen(b->name);
    if (a->type != b->type)
        return a->type < b->type ? -1 : 1;
    return a_length == b_length ? strcmp(a->name, b->name) : a_length < b_length ? -1 : 1;
}

static void print_registers(const struct function *function, struct text *text)
{
    enum { NAMES_PER_LINE = 10 };
    uint32_t first = count_registers(function->results.items, function->results.count) +
                     count_registers(function->parameters.items, function->parameters.count);
    uint32_t count = function->registers.count - first, on_line = 0;
    if (!count)
        return;
    struct virtual_register *sorted = alloc_zeroed(count, sizeof *sorted);
    qsort(memcpy(sorted, function->registers.items + first, count * sizeof *sorted), count, sizeof *sorted,
          compare_registers);
    for (uint32_t i = 0; i < count; i++) {
        if (on_line++ == 0)
            text_format(text, "    .reg .%s ", type_infos[sorted[i].type].spelling);
        if (on_line == NAMES_PER_LINE || i + 1 == count || sorted[i + 1].type != sorted[i].type)
            on_line = 0;
        text_format(text, "%s%s", sorted[i].name, on_line ? ", " : ";\n");
    }
    free(sorted);
}

/* The list of labels or the prototype that an instruction names. */
static void print_list(const struct function *function, const struct instruction *instruction,
                       struct text *text)
{
    const struct operand *operands = instruction->operands;
    uint32_t results = instruction->dest_count, rest = instruction->operand_count - results - 1;
    text_format(text, "%s: ", instruction->list_name);
    if (instruction->opcode == OP_BRX_IDX) {
        text_add(text, ".branchtargets ");
        print_operands(function, operands + 1, rest, text);
    } else {
        text_add(text, ".callprototype (");
        print_parameters(NULL, operands, results, ", ", text);
        text_add(text, ") _ (");
        print_parameters(NULL, operands + results + 1, rest, ", ", text);
        text_add(text, ")");
    }
    text_add(text, ";\n");
}

static bool is_same_origin(const struct origin *a, const struct origin *b)
{
    for (; a && b; a = a->inlined_at, b = b->inlined_at)
        if (a->file != b->file || a->line != b->line || a->column != b->column)
            return false;
    return a == b;
}

/* Callers come first, so that each `inlined_at` finds its own caller again. */
static void print_origin(const struct origin *origin, struct text *text)
{
    const struct origin *caller = origin->inlined_at;
    if (caller)
        print_origin(caller, text);
    text_format(text, "    .loc %u %u %u", origin->file, origin->line, origin->column);
    if (caller)
        text_format(text, ", function_name " INLINED_NAME_LABEL ", inlined_at %u %u %u", caller->file,
                    caller->line, caller->column);
    text_add(text, "\n");
}

static void print_field(const char *field, struct text *text)
{
    text_add(text, " ");
    if (*field && !strpbrk(field, " \t\r\""))
        text_add(text, field);
    else
        print_quoted(field, text);
}

static void print_annotation(const struct annotation *annotation, const char *indent, struct text *text)
{
    text_format(text, "%s//@", indent);
    print_field(annotation->kind, text);
    LIST_FOR_EACH (field, &annotation->fields)
        print_field(*field, text);
    text_add(text, "\n");
}

/* How far each list of things between instructions has been printed. */
struct cursor {
    uint32_t label, pragma, annotation;
};

static void print_before(const struct function *function, uint32_t index, struct cursor *at,
                         struct text *text)
{
    for (; at->label < function->labels.count && function->labels.items[at->label].instruction == index;
         at->label++)
        text_format(text, "%s:\n", function->labels.items[at->label].name);
    while (at->pragma < function->pragmas.count && function->pragmas.items[at->pragma].instruction == index) {
        text_add(text, "    .pragma ");
        print_quoted(function->pragmas.items[at->pragma++].text, text);
        text_add(text, ";\n");
    }
    while (at->annotation < function->annotations.count &&
           function->annotations.items[at->annotation].instruction == index)
        print_annotation(&function->annotations.items[at->annotation++], "    ", text);
}

/* Returns whether any of the code was inlined. */
static bool print_body(const struct module *module, const struct function *function, struct text *text)
{
    text_add(text, "\n{\n");
    if (has_parameters_in_body(module, function) && function->parameters.count) {
        text_add(text, "    ");
        print_parameters(function, function->parameters.items, function->parameters.count, ";\n    ", text);
        text_add(text, ";\n");
    }
    print_registers(function, text);
    LIST_FOR_EACH (variable, &function->variables) {
        text_add(text, "    ");
        print_variable(*variable, text);
    }
    text_add(text, "\n");
    struct cursor cursor = {0};
    struct origin origin = {0};
    bool has_inlining = false;
    for (uint32_t i = 0; i < function->instructions.count; i++) {
        const struct instruction *instruction = &function->instructions.items[i];
        print_before(function, i, &cursor, text);
        if (!is_same_origin(&origin, &instruction->origin))
            print_origin(&instruction->origin, text);
        origin = instruction->origin;
        has_inlining |= origin.inlined_at != NULL;
        if (instruction->list_name)
            print_list(function, instruction, text);
        text_add(text, "    ");
        instruction_print(function, instruction, text);
        text_add(text, "\n");
    }
    print_before(function, function->instructions.count, &cursor, text);
    text_add(text, "}\n");
    return has_inlining;
}

/* ---- Modules ---- */

static bool refers_to_functions(const struct module *module)
{
    LIST_FOR_EACH (function, &module->functions)
        if (!(*function)->is_kernel || !(*function)->is_defined)
            return true;
    LIST_FOR_EACH (variable, &module->variables)
        if ((*variable)->relocations.count)
            return true;
    return false;
}

static bool refers_to_later_variables(const struct module *module)
{
    LIST_FOR_EACH (variable, &module->variables)
        LIST_FOR_EACH (relocation, &(*variable)->relocations)
            if (relocation->target.kind == OPERAND_VARIABLE &&
                relocation->target.variable->id > (*variable)->id)
                return true;
    return false;
}

/* Declaring every function first lets any code or initialiser name any of them, and keeps their order. */
static void print_declarations(const struct module *module, struct text *text)
{
    if (refers_to_functions(module)) {
        LIST_FOR_EACH (function, &module->functions) {
            print_head(module, *function, text);
            text_add(text, ";\n");
        }
    }
    if (refers_to_later_variables(module)) {
        LIST_FOR_EACH (variable, &module->variables) {
            print_linkage(LINKAGE_EXTERN, text);
            print_declarator(*variable, (*variable)->name, text);
            text_add(text, ";\n");
        }
    }
    LIST_FOR_EACH (variable, &module->variables)
        print_variable(*variable, text);
    LIST_FOR_EACH (annotation, &module->annotations)
        print_annotation(annotation, "", text);
}

void module_print(const struct module *module, struct text *text)
{
    text_format(text, ".version %s\n.target %s\n", module->version, module->target);
    if (module->address_bits != 64 || !module_is_older_than(module, 2, 3))
        text_format(text, ".address_size %u\n", module->address_bits);
    text_add(text, "\n");
    LIST_FOR_EACH (file, &module->files) {
        text_format(text, ".file %u ", file->number);
        print_quoted(file->name, text);
        text_add(text, "\n");
    }
    print_declarations(module, text);
    bool has_inlining = false;
    LIST_FOR_EACH (function, &module->functions) {
        if (!(*function)->is_defined)
            continue;
        text_add(text, "\n");
        print_head(module, *function, text);
        print_tuning(*function, text);
        has_inlining |= print_body(module, *function, text);
    }
    LIST_FOR_EACH (function, &module->functions)
        if ((*function)->alias_of)
            text_format(text, ".alias %s, %s;\n", (*function)->name, (*function)->alias_of->name);
    if (has_inlining)
        text_add(text, "\n.section .debug_str\n{\n" INLINED_NAME_LABEL ":\n.b8 0\n}\n");
}
