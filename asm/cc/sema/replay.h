/* What semantics asks of the parser: to read kept tokens again, now that their names have a meaning. */
#pragma once

#include "asm/cc/sema/sema.h"

/* These read from `f->context`. */
struct stmt *replay_function_body(struct front *f);
struct function *replay_function_declaration(struct front *f, const struct template *template);
void replay_class_definition(struct front *f, struct record *record);
void replay_declaration(struct front *f);
struct variable *replay_variable(struct front *f);
const struct type *replay_type(struct front *f);
const struct type *replay_parameter_type(struct front *f);
struct template_argument replay_template_argument(struct front *f);
argument_list replay_template_arguments(struct front *f);

struct expr *replay_default_argument(struct front *f, const struct variable *parameter);
/* Within a constructor. */
struct expr *replay_field_initialiser(struct front *f, const struct field *field);
