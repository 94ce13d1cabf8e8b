/* What went wrong in a kernel, or is worth a remark. */
#pragma once

#include "isa/list.h"

struct finding {
    const char *kind; /* a string literal, as in "out-of-bounds"; NULL for a note */
    const char *file; /* the source if known, else the PTX; the module owns it */
    uint32_t line;    /* in `file`; 0 for none */
    uint32_t ptx_line;
    char *message; /* on the heap; may have several lines */
};

struct findings {
    LIST(struct finding) list;
};

/* A finding that the user knows of. */
struct acceptance {
    const char *kind;
    uint32_t line;
};

struct acceptances {
    LIST(struct acceptance) list;
};

/* `accepted` may be NULL. */
bool is_finding_accepted(const struct acceptances *accepted, const char *kind, uint32_t line);

void findings_free(struct findings *findings);
/* Takes the message over. */
void findings_add(struct findings *findings, struct finding finding);
