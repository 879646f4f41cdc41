/* The constructors and destructors of a part of a program. */
#ifndef TAILOR_THIN_CONSTRUCTORS_H
#define TAILOR_THIN_CONSTRUCTORS_H

#include <llvm-c/Types.h>

/* Removes those for a variable of which the linker chose another module's copy. They get no code,
 * so nothing may come to refer to them. */
void constructors_drop_discarded(LLVMModuleRef module);
/* LLVM runs a constructor while it compiles if it sees all the variables concerned, and so ahead of
 * those in other objects. That must not spread to the variables of a group's other members. */
void constructors_leave_to_run_time(LLVMModuleRef group);

#endif
