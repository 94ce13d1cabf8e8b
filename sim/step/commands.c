/* The commands of the prompt. One table drives both their lookup and the help text. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>

#include "sim/step/session.h"

/* `rest` is what follows the command's name, without the spaces around it. */
typedef void command_handler(struct stepper *stepper, const char *rest);

static bool take_number(const char **rest, uint64_t *number)
{
    if (!isdigit((unsigned char)**rest))
        return false;
    char *end;
    errno = 0;
    *number = strtoull(*rest, &end, 10);
    *rest = end + strspn(end, " \t");
    return !errno && *number < UINT64_MAX;
}

static bool take_word(const char **rest, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(*rest, word, length) != 0)
        return false;
    *rest += length + strspn(*rest + length, " \t");
    return true;
}

/* ---- Running ---- */

static void start_motion(struct stepper *stepper, enum motion motion, const char *rest)
{
    const char *given = rest;
    stepper->steps_left = 1;
    if (*rest && (motion == CONTINUING || !take_number(&rest, &stepper->steps_left) || *rest ||
                  !stepper->steps_left)) {
        session_error(stepper, "expected %s, not '%s'",
                      motion == CONTINUING ? "nothing more" : "a number of steps", given);
        return;
    }
    stepper->motion = motion;
    stepper->shows_ptx = motion == STEPPING_INSTRUCTIONS;
}

static void run_continue(struct stepper *stepper, const char *rest)
{
    start_motion(stepper, CONTINUING, rest);
}

static void run_step(struct stepper *stepper, const char *rest)
{
    start_motion(stepper, STEPPING_LINES, rest);
}

static void run_next(struct stepper *stepper, const char *rest)
{
    start_motion(stepper, STEPPING_OVER_CALLS, rest);
}

static void run_stepi(struct stepper *stepper, const char *rest)
{
    start_motion(stepper, STEPPING_INSTRUCTIONS, rest);
}

static void run_quit(struct stepper *stepper, UNUSED const char *rest)
{
    stepper->motion = QUITTING;
}

/* ---- Breakpoints ---- */

static bool ends_with(const char *text, const char *end, size_t length)
{
    return strlen(text) >= length && strncmp(text + strlen(text) - length, end, length) == 0;
}

/* [FILE:]LINE: the first line with code from there on, as an index in the listing. */
static bool take_line(struct stepper *stepper, const char **rest, uint32_t *index)
{
    const struct recording *listing = stepper->listing;
    const char *given = *rest, *colon = strchr(given, ':');
    uint64_t number;
    *rest = colon ? colon + 1 : given;
    if (!take_number(rest, &number))
        return session_error(stepper, "expected a line's number, not '%s'", given);
    const struct recorded_line *last = NULL;
    LIST_FOR_EACH (line, &listing->lines) {
        if (colon ? !ends_with(listing->files.items[line->file].name, given, (size_t)(colon - given))
                  : line->file != 0)
            continue;
        *index = (uint32_t)(line - listing->lines.items);
        if (line->number >= number)
            return true;
        last = line;
    }
    return last ? session_error(stepper,
                                "the kernel has no code from line %" PRIu64 " on; its last line is %u",
                                number, last->number)
                : session_error(stepper, "the kernel has no code in that file");
}

static void show_breakpoint(struct stepper *stepper, const struct breakpoint *breakpoint)
{
    struct page *page = &stepper->page;
    const struct recorded_line *line = &stepper->listing->lines.items[breakpoint->line];
    page_add(page, INK_PLAIN, "Breakpoint %u at line %s", breakpoint->number,
             line_number(stepper->listing, line).text);
    if (breakpoint->blocks.end)
        page_add(page, INK_PLAIN, ", block %" PRIu64, breakpoint->blocks.first);
    if (breakpoint->warps.end)
        page_add(page, INK_PLAIN, ", warp %" PRIu64, breakpoint->warps.first);
    page_add(page, INK_PLAIN, ": ");
    page_code(page, INK_PLAIN, line->text, PAGE_WIDTH);
    page_end_line(page);
}

static bool take_member(struct stepper *stepper, const char **rest, const char *noun, uint64_t count,
                        struct interval *chosen)
{
    if (!take_number(rest, &chosen->first) || chosen->first >= count)
        return session_error(stepper, "expected a %s's number, from 0 to %" PRIu64, noun, count - 1);
    chosen->end = chosen->first + 1;
    return true;
}

static void run_break(struct stepper *stepper, const char *rest)
{
    const struct launch *launch = session_launch(stepper);
    if (!*rest) {
        LIST_FOR_EACH (breakpoint, &stepper->breakpoints)
            show_breakpoint(stepper, breakpoint);
        if (!stepper->breakpoints.count)
            page_paragraph(&stepper->page, 0, INK_PLAIN, "There are no breakpoints.");
        return;
    }
    struct breakpoint breakpoint = {0};
    bool is_valid = take_line(stepper, &rest, &breakpoint.line);
    while (is_valid && *rest)
        is_valid = take_word(&rest, "block")
                       ? take_member(stepper, &rest, "block", launch->block_count, &breakpoint.blocks)
                   : take_word(&rest, "warp")
                       ? take_member(stepper, &rest, "warp", launch->warps_per_block, &breakpoint.warps)
                       : session_error(stepper, "expected 'block N' or 'warp N', not '%s'", rest);
    if (!is_valid)
        return;
    breakpoint.number = ++stepper->breakpoints_made;
    LIST_PUSH(&stepper->breakpoints, breakpoint);
    show_breakpoint(stepper, &breakpoint);
}

static void run_delete(struct stepper *stepper, const char *rest)
{
    const char *given = rest;
    uint64_t number = 0;
    uint32_t kept = 0;
    bool is_number = take_number(&rest, &number) && !*rest;
    LIST_FOR_EACH (breakpoint, &stepper->breakpoints)
        if (*given && (!is_number || breakpoint->number != number))
            stepper->breakpoints.items[kept++] = *breakpoint;
    if (*given && kept == stepper->breakpoints.count)
        session_error(stepper, "there is no breakpoint '%s'; 'break' lists them", given);
    stepper->breakpoints.count = kept;
}

/* ---- Choosing a warp ---- */

static void run_warp(struct stepper *stepper, const char *rest)
{
    struct interval chosen = {0};
    if (!take_member(stepper, &rest, "warp", session_launch(stepper)->warps_per_block, &chosen))
        return;
    struct warp *warp = &stepper->focus->block->warps[chosen.first];
    if (!session_path(warp)) {
        session_error(stepper, "warp %" PRIu64 " has ended", chosen.first);
        return;
    }
    session_focus(stepper, warp);
    show_position(stepper);
}

static void run_block(struct stepper *stepper, const char *rest)
{
    struct interval chosen = {0};
    if (!take_member(stepper, &rest, "block", session_launch(stepper)->block_count, &chosen))
        return;
    struct warp *warp = session_first_warp(stepper, chosen);
    if (!warp) {
        session_error(stepper,
                      "block %" PRIu64 " has ended, or is not on an SM yet; 'break LINE block %" PRIu64
                      "' waits for it",
                      chosen.first, chosen.first);
        return;
    }
    session_focus(stepper, warp);
    show_position(stepper);
}

/* ---- Looking ---- */

static void run_print(struct stepper *stepper, const char *rest)
{
    char format = 0;
    if (rest[0] == '/') {
        format = rest[1];
        if (!format || !strchr("xduf", format)) {
            session_error(stepper, "the formats are /x, /d, /u and /f");
            return;
        }
        rest += 2 + strspn(rest + 2, " \t");
    }
    print_expression(stepper, rest, format);
}

static void run_list(struct stepper *stepper, const char *rest)
{
    uint32_t line = session_line(stepper, stepper->focus, session_path(stepper->focus));
    if (!*rest || take_line(stepper, &rest, &line))
        show_source(stepper, line == NOT_RECORDED ? stepper->listing->lines.count - 1 : line);
}

static void show_help(struct stepper *stepper);

static const struct command {
    const char *names[3]; /* then its short form, and what gdb calls it */
    const char *arguments, *help;
    command_handler *run;
    void (*show)(struct stepper *stepper); /* instead, for one without arguments */
    bool repeats;                          /* on an empty line */
} commands[] = {
    // clang-format off
    {{"break", "b", "breakpoints"}, "[LINE [block N] [warp N]]", "Stop warps that come to a line; alone, list the breakpoints", .run = run_break},
    {{"delete", "d"}, "[N]", "Delete one breakpoint, or all", .run = run_delete},
    {{"continue", "c", "run"}, "", "Run all warps until one comes to a breakpoint", .run = run_continue, .repeats = true},
    {{"step", "s"}, "[N]", "Run this warp until its line or its mask changes", .run = run_step, .repeats = true},
    {{"next", "n"}, "[N]", "The same, without stopping inside calls", .run = run_next, .repeats = true},
    {{"stepi", "si"}, "[N]", "Run one PTX instruction of this warp", .run = run_stepi, .repeats = true},
    {{"warp"}, "N", "Turn to another warp of this block", .run = run_warp},
    {{"block"}, "N", "Turn to another block", .run = run_block},
    {{"warps", "w", "threads"}, "", "Show where this block's warps are", .show = show_warps},
    {{"where", "mask", "frame"}, "", "Show this warp's line and active lanes", .show = show_position},
    {{"stack", "bt", "backtrace"}, "", "Show the divergence stack: which lanes wait where", .show = show_paths},
    {{"print", "p"}, "[/x|/d|/u|/f] WHAT", "Print i, %r5 or A[i + 1] across lanes, or an array: A, A[0:8]", .run = run_print},
    {{"locals"}, "", "Print every source variable that has a value", .show = print_locals},
    {{"list", "l"}, "[LINE]", "Show the source", .run = run_list},
    {{"ptx", "disas", "disassemble"}, "", "Show the PTX around the next instruction", .show = show_ptx},
    {{"help", "h", "?"}, "", "Show this text", .show = show_help},
    {{"quit", "q", "exit"}, "", "Abandon the launch", .run = run_quit},
    // clang-format on
};

static void show_help(struct stepper *stepper)
{
    enum { HELP_COLUMN = 38 };
    for (const struct command *command = commands; command < commands + COUNT_OF(commands); command++) {
        page_add(&stepper->page, INK_STRONG, "  %s%s%s ", command->names[0], command->names[1] ? ", " : "",
                 command->names[1] ? command->names[1] : "");
        page_add(&stepper->page, INK_PLAIN, "%s", command->arguments);
        page_paragraph(&stepper->page, HELP_COLUMN, INK_PLAIN, "%s", command->help);
    }
    page_paragraph(&stepper->page, 0, INK_PLAIN,
                   "An empty line repeats the last step. In a mask, # is an active lane and . one that "
                   "waits. Values of lanes that wait are in (parentheses).");
}

static const struct command *find_command(struct stepper *stepper, const char *name)
{
    struct spelling spelling = {.word = name};
    for (const struct command *command = commands; command < commands + COUNT_OF(commands); command++) {
        spelling_consider(&spelling, command->names[0]);
        for (size_t i = 0; i < COUNT_OF(command->names); i++)
            if (command->names[i] && strcmp(command->names[i], name) == 0)
                return command;
    }
    if (spelling.best)
        session_error(stepper, "there is no command '%s'; did you mean '%s'?", name, spelling.best);
    else
        session_error(stepper, "there is no command '%s'; 'help' lists them", name);
    return NULL;
}

/* Returns whether an empty line should repeat it. */
static bool run_command(struct stepper *stepper, const char *text)
{
    take_word(&text, "info ");
    size_t length = strcspn(text, " \t/");
    const struct command *command = find_command(stepper, phrased("%.*s", (int)length, text).text);
    const char *rest = text + length + strspn(text + length, " \t");
    if (command && command->run)
        command->run(stepper, rest);
    else if (command && *rest && command->show != show_help)
        session_error(stepper, "'%s' takes nothing more", command->names[0]);
    else if (command)
        command->show(stepper);
    return command && command->repeats;
}

void session_command(struct stepper *stepper, const char *command)
{
    char *text = alloc_string(command + strspn(command, " \t"));
    size_t length = strcspn(text, "#");
    bool is_comment = *text == '#';
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    text[length] = '\0';
    if (!length && !is_comment && stepper->last_command) {
        run_command(stepper, stepper->last_command);
    } else if (length) {
        free(stepper->last_command);
        stepper->last_command = run_command(stepper, text) ? alloc_string(text) : NULL;
    }
    free(text);
}
