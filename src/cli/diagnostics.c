#include "cli/diagnostics.h"

#include "cli/message.h"
#include "support/arena.h"
#include "support/text.h"
#include "llvm/module.h"

#include <stdio.h>
#include <string.h>

static void handle(const BridgeDiagnostic *diagnostic, void *state)
{
    Diagnostics *diagnostics = state;
    const char *place = diagnostic->position ? diagnostic->position : "tailor";
    Arena arena = {0};
    const char *text = arena_string(&arena, diagnostic->text, strcspn(diagnostic->text, "\n"));
    switch (diagnostic->severity) {
    case BRIDGE_DIAGNOSTIC_ERROR:
        if (!diagnostics->failed)
            error_set(&diagnostics->first_error, "%s", text);
        diagnostics->failed = true;
        break;
    case BRIDGE_DIAGNOSTIC_WARNING:
        message_warning(text);
        break;
    case BRIDGE_DIAGNOSTIC_REMARK:
        text_print_line(stderr, "%s: remark: %s", place, text);
        break;
    case BRIDGE_DIAGNOSTIC_NOTE:
        text_print_line(stderr, "%s: note: %s", place, text);
        break;
    }
    arena_release(&arena);
}

void diagnostics_attach(Diagnostics *diagnostics, LLVMContextRef context, bool remarks)
{
    *diagnostics = (Diagnostics){.context = context};
    bridge_diagnostics_route(context, remarks ? "tailor" : NULL, handle, diagnostics);
}
