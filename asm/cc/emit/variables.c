/* Declarations of variables, with their initialisers and annotations. Each local array is a variable of its
 * own, so that the simulator can check its bounds. */
#include <inttypes.h>

#include "asm/cc/emit/emitter.h"

enum { ADDRESS_BYTES = 8, INITIALISER_LIMIT_BYTES = 16 << 20 };

void emit_quoted(struct text *text, const char *string)
{
    text_add(text, "\"");
    for (const char *at = string; *at; at++) {
        if (*at == '"' || *at == '\\')
            text_add(text, "\\");
        text_add_bytes(text, (unsigned char)*at < ' ' ? " " : at, 1);
    }
    text_add(text, "\"");
}

const char *emit_variable_name(struct arena *arena, const struct ir_variable *variable)
{
    return variable->name ? variable->name : arena_format(arena, "__local%u", variable->index);
}

/* Zeros at the end need no writing. */
static uint64_t initialised_bytes(const struct ir_variable *variable)
{
    uint64_t count = variable->initialiser ? variable->bytes : 0;
    while (count && !variable->initialiser[count - 1])
        count--;
    LIST_FOR_EACH (relocation, &variable->relocations)
        count = MAX(count, relocation->offset + ADDRESS_BYTES);
    return count;
}

bool emit_check_initialiser(struct module_emitter *module, const struct ir_variable *variable)
{
    module->initialised_bytes += initialised_bytes(variable);
    return module->initialised_bytes <= INITIALISER_LIMIT_BYTES ||
           diag_error(module->diag, variable->loc,
                      "the file's initialisers have more than %d MB; pass such data in a buffer",
                      INITIALISER_LIMIT_BYTES >> 20);
}

static void emit_bytes(const struct ir_variable *variable, struct text *ptx)
{
    uint64_t count = initialised_bytes(variable);
    for (uint64_t i = 0; i < count; i++)
        text_format(ptx, "%s%u", i ? ", " : " = {", variable->initialiser[i]);
    text_add(ptx, count ? "}" : "");
}

static void emit_address(const struct ir_relocation *relocation, struct text *ptx)
{
    if (relocation->target->op == IR_FUNCTION)
        text_add(ptx, relocation->target->function->name);
    else
        text_format(ptx, "generic(%s)", relocation->target->variable->name);
    if (relocation->addend)
        text_format(ptx, "+%" PRId64, relocation->addend);
}

/* An initialiser that holds addresses is written as 64-bit words. */
static void emit_words(const struct ir_variable *variable, struct text *ptx, struct diag *diag)
{
    uint64_t count = divide_up(initialised_bytes(variable), ADDRESS_BYTES);
    const struct ir_relocation **addresses = alloc_zeroed(count, sizeof(struct ir_relocation *));
    LIST_FOR_EACH (relocation, &variable->relocations) {
        if (relocation->offset % ADDRESS_BYTES)
            diag_error(diag, variable->loc, "an address in an initialiser must be aligned to %d bytes",
                       ADDRESS_BYTES);
        addresses[relocation->offset / ADDRESS_BYTES] = relocation;
    }
    for (uint64_t i = 0; i < count; i++) {
        uint64_t word = 0;
        for (uint64_t at = i * ADDRESS_BYTES;
             variable->initialiser && at < MIN((i + 1) * ADDRESS_BYTES, variable->bytes); at++)
            word |= (uint64_t)variable->initialiser[at] << 8 * (at % ADDRESS_BYTES);
        text_add(ptx, i ? ", " : " = {");
        if (addresses[i])
            emit_address(addresses[i], ptx);
        else
            text_format(ptx, "0x%" PRIX64, word);
    }
    text_add(ptx, "}");
    free(addresses);
}

static void annotate_variable(const struct ir_description *description, const char *name, struct text *ptx)
{
    text_format(ptx, "//@ variable %s ", name);
    emit_quoted(ptx, description->name);
    text_format(ptx, " %s %u", description->kind, description->element_bytes);
    for (uint32_t i = 0; i < description->dimension_count; i++)
        text_format(ptx, " %" PRIu64, description->dimensions[i]);
    text_add(ptx, "\n");
}

void emit_variable(const struct ir_variable *variable, struct text *ptx, struct diag *diag)
{
    struct arena arena = {0};
    const char *name = emit_variable_name(&arena, variable),
               *indent = variable->space == IR_LOCAL ? "\t" : "";
    bool is_visible =
        !variable->is_internal && (variable->space == IR_GLOBAL || variable->space == IR_CONSTANT);
    text_format(ptx, "%s%s%s%s", indent,
                variable->is_dynamic ? ".extern "
                : is_visible         ? ".visible "
                                     : "",
                emit_space_suffix(variable->space), variable->is_managed ? " .attribute(.managed)" : "");
    if (variable->is_dynamic) {
        text_format(ptx, " .align %u .b8 %s[]", MAX(variable->align, 16), name);
    } else if (variable->relocations.count) {
        text_format(ptx, " .align %u .u64 %s[%" PRIu64 "]", MAX(variable->align, ADDRESS_BYTES), name,
                    divide_up(variable->bytes, ADDRESS_BYTES));
        emit_words(variable, ptx, diag);
    } else {
        text_format(ptx, " .align %u .b8 %s[%" PRIu64 "]", variable->align, name, MAX(variable->bytes, 1));
        emit_bytes(variable, ptx);
    }
    text_add(ptx, ";\n");
    if (variable->description.name && variable->description.kind) {
        text_add(ptx, indent);
        annotate_variable(&variable->description, name, ptx);
    }
    arena_free(&arena);
}
