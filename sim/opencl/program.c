/* Programs. Their binary is PTX, and one build serves every device of the context. */
#include "sim/opencl/objects.h"

static void forget_build(cl_program program)
{
    for (unsigned i = 0; i < session_device_count(); i++) {
        simt_image_free(program->images[i]);
        program->images[i] = NULL;
    }
    simt_module_free(program->module);
    free(program->options);
    free(program->log);
}

static void destroy_program(void *self)
{
    cl_program program = self;
    forget_build(program);
    free(program->images);
    free(program->text);
}

static char *copy_text(const char *text)
{
    return cl_copy(text, strlen(text) + 1);
}

static cl_program create_program(cl_context context, char *text)
{
    cl_program program = object_create(PROGRAM, sizeof *program, context, destroy_program);
    program->text = text;
    program->status = CL_BUILD_NONE;
    program->options = copy_text("");
    program->log = copy_text("");
    program->images = cl_alloc(session_device_count(), sizeof(struct simt_image *));
    return program;
}

static size_t piece_length(const char *const *pieces, const size_t *lengths, cl_uint index)
{
    return lengths && lengths[index] ? strnlen(pieces[index], lengths[index]) : strlen(pieces[index]);
}

static cl_int join_pieces(cl_uint count, const char *const *pieces, const size_t *lengths, char **text)
{
    size_t total = 0;
    if (!count || !pieces)
        return REFUSE(CL_INVALID_VALUE, "the program has no text");
    for (cl_uint i = 0; i < count; i++) {
        if (!pieces[i])
            return REFUSE(CL_INVALID_VALUE, "string %u is NULL", i);
        total += piece_length(pieces, lengths, i);
    }
    char *end = *text = cl_alloc(total + 1, 1);
    for (cl_uint i = 0; i < count; end += piece_length(pieces, lengths, i++))
        memcpy(end, pieces[i], piece_length(pieces, lengths, i));
    return CL_SUCCESS;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *error)
{
    SESSION_CALL();
    char *text = NULL;
    cl_int status = object_check(context, CONTEXT);
    if (status == CL_SUCCESS)
        status = join_pieces(count, strings, lengths, &text);
    cl_program program = text ? create_program(context, text) : NULL;
    return CREATED(program, status);
}

static cl_int check_devices(cl_context context, cl_uint count, const cl_device_id *devices)
{
    if (!count != !devices)
        return REFUSE(CL_INVALID_VALUE, "the list of devices and its length do not agree");
    for (cl_uint i = 0; i < count; i++)
        TRY(context_check_device(context, devices[i]));
    return CL_SUCCESS;
}

static cl_int load_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                          const size_t *lengths, const char *const *binaries, cl_program *created)
{
    TRY(object_check(context, CONTEXT));
    TRY(check_devices(context, count, devices));
    if (!count || !lengths || !lengths[0])
        return REFUSE(CL_INVALID_VALUE, "it needs a binary and its length for each device");
    char *text;
    TRY(join_pieces(1, binaries, lengths, &text));
    struct simt_source source = {sizeof source, "program.ptx", text, .language = SIMT_PTX};
    struct simt_module *module = simt_module_create(&source, tool_log());
    bool has_kernel = module && simt_module_kernel(module, 0);
    simt_module_free(module);
    if (!has_kernel) {
        free(text);
        return REFUSE(CL_INVALID_BINARY, "the binary is not PTX with a kernel");
    }
    *created = create_program(context, text);
    (*created)->is_binary = true;
    return CL_SUCCESS;
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *lengths, const unsigned char **binaries, cl_int *statuses,
                                     cl_int *error)
{
    SESSION_CALL();
    cl_program program = NULL;
    cl_int status = load_binary(context, count, devices, lengths, (const char *const *)binaries, &program);
    for (cl_uint i = 0; statuses && i < count; i++)
        statuses[i] = status;
    return CREATED(program, status);
}

/* Options that only allow less exact arithmetic, or change no code, are taken and have no effect. */
static bool is_permission(const char *word)
{
    static const char *const permissions[] = {
        "-w",
        "-Werror",
        "-g",
        "-cl-std=CL1.0",
        "-cl-std=CL1.1",
        "-cl-std=CL1.2",
        "-cl-std=CL2.0", /* the C++ bindings ask for it; what 1.2 lacks is still an error */
        "-cl-std=CL3.0",
        "-cl-kernel-arg-info",
        "-cl-mad-enable",
        "-cl-no-signed-zeros",
        "-cl-denorms-are-zero",
        "-cl-finite-math-only",
        "-cl-unsafe-math-optimizations",
        "-cl-strict-aliasing",
        "-cl-fp32-correctly-rounded-divide-sqrt",
        "-cl-nv-verbose",
    };
    for (size_t i = 0; i < COUNT_OF(permissions); i++)
        if (strcmp(word, permissions[i]) == 0)
            return true;
    return false;
}

static cl_int read_options(const char *options, struct simt_source *source)
{
    struct words words = {0}, defines = {0}, folders = {0};
    while (options && *options)
        options = words_add_line(&words, options);
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        struct words *list = after_prefix(word, "-D") ? &defines : after_prefix(word, "-I") ? &folders : NULL;
        if (list && (word[2] || i + 1 < words.count))
            words_add(list, word[2] ? word + 2 : words.items[++i]);
        else if (strcmp(word, "-cl-opt-disable") == 0)
            source->unoptimised = true;
        else if (strcmp(word, "-cl-fast-relaxed-math") == 0)
            words_add(&defines, "__FAST_RELAXED_MATH__=1");
        else if (!is_permission(word))
            return REFUSE(CL_INVALID_BUILD_OPTIONS, "the option '%s' is not supported", word);
    }
    source->defines = defines.items;
    source->define_count = defines.count;
    source->include_folders = folders.items;
    source->include_folder_count = folders.count;
    return CL_SUCCESS;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      simt_cl_program_callback *notify, void *user_data)
{
    SESSION_CALL();
    TRY(object_check(program, PROGRAM));
    TRY(check_devices(program->object.context, count, devices));
    if (user_data && !notify)
        return REFUSE(CL_INVALID_VALUE, "there is user data, but no callback");
    if (program->kernel_count)
        return REFUSE(CL_INVALID_OPERATION, "the program still has kernels");
    struct simt_source source = {sizeof source, program->is_binary ? "program.ptx" : "program.cl",
                                 program->text, .language = program->is_binary ? SIMT_PTX : SIMT_OPENCL};
    TRY(read_options(options, &source));

    forget_build(program);
    struct simt_log *log = simt_log_create();
    program->module = simt_module_create(&source, log);
    program->options = copy_text(options ? options : "");
    program->log = copy_text(simt_log_text(log));
    program->status = program->module ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
    simt_log_free(log);
    if (notify)
        notify(program, user_data);
    return program->module ? CL_SUCCESS
                           : REFUSE(CL_BUILD_PROGRAM_FAILURE, "the program has errors:\n%s", program->log);
}

struct simt_image *program_image(cl_program program, unsigned device)
{
    if (!program->images[device])
        program->images[device] = simt_image_create(session_device(device), program->module, tool_log());
    return program->images[device];
}

static const char *binary_of(cl_program program)
{
    return program->module ? simt_module_ptx(program->module) : program->is_binary ? program->text : "";
}

static cl_int answer_binaries(cl_program program, cl_program_info query, SIMT_CL_ANSWER)
{
    size_t count = program->object.context->device_count, length = strlen(binary_of(program));
    if (value && room < count * sizeof(size_t))
        return REFUSE(CL_INVALID_VALUE, "it needs room for %zu devices", count);
    for (size_t i = 0; value && i < count; i++) {
        if (query == CL_PROGRAM_BINARY_SIZES)
            ((size_t *)value)[i] = length;
        else if (((char **)value)[i])
            memcpy(((char **)value)[i], binary_of(program), length);
    }
    if (size)
        *size = count * sizeof(size_t);
    return CL_SUCCESS;
}

static cl_int answer_kernels(cl_program program, cl_program_info query, SIMT_CL_ANSWER)
{
    TRY(program_check_built(program));
    struct words names = {0};
    while (simt_module_kernel(program->module, names.count))
        words_add(&names, simt_module_kernel(program->module, names.count)->name);
    return query == CL_PROGRAM_NUM_KERNELS ? ANSWER(size_t, names.count)
                                           : ANSWER_TEXT(words_join(names, ";"));
}

cl_int program_check_built(cl_program program)
{
    TRY(object_check(program, PROGRAM));
    return program->module ? CL_SUCCESS
                           : REFUSE(CL_INVALID_PROGRAM_EXECUTABLE, "the program has not been built");
}

cl_int clGetProgramInfo(cl_program program, cl_program_info query, SIMT_CL_ANSWER)
{
    SESSION_CALL();
    TRY(object_check(program, PROGRAM));
    switch (query) {
    case CL_PROGRAM_REFERENCE_COUNT:
        return ANSWER(cl_uint, program->object.references);
    case CL_PROGRAM_CONTEXT:
        return ANSWER(cl_context, program->object.context);
    case CL_PROGRAM_NUM_DEVICES:
        return clGetContextInfo(program->object.context, CL_CONTEXT_NUM_DEVICES, room, value, size);
    case CL_PROGRAM_DEVICES:
        return clGetContextInfo(program->object.context, CL_CONTEXT_DEVICES, room, value, size);
    case CL_PROGRAM_SOURCE:
        return ANSWER_TEXT(program->is_binary ? "" : program->text);
    case CL_PROGRAM_BINARY_SIZES:
    case CL_PROGRAM_BINARIES:
        return answer_binaries(program, query, room, value, size);
    case CL_PROGRAM_NUM_KERNELS:
    case CL_PROGRAM_KERNEL_NAMES:
        return answer_kernels(program, query, room, value, size);
    default:
        return UNKNOWN_QUERY;
    }
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info query,
                             SIMT_CL_ANSWER)
{
    SESSION_CALL();
    TRY(object_check(program, PROGRAM));
    TRY(context_check_device(program->object.context, device));
    switch (query) {
    case CL_PROGRAM_BUILD_STATUS:
        return ANSWER(cl_build_status, program->status);
    case CL_PROGRAM_BUILD_OPTIONS:
        return ANSWER_TEXT(program->options);
    case CL_PROGRAM_BUILD_LOG:
        return ANSWER_TEXT(program->log);
    case CL_PROGRAM_BINARY_TYPE:
        return ANSWER(cl_program_binary_type,
                      *binary_of(program) ? CL_PROGRAM_BINARY_TYPE_EXECUTABLE : CL_PROGRAM_BINARY_TYPE_NONE);
    default:
        return UNKNOWN_QUERY;
    }
}
