/* The bridge as one unit, since most of a file's compile time goes to LLVM's headers. Under this
 * name, clang's analyzer also follows the paths through the included files. */

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "llvm/archive.cpp"
#include "llvm/checkpoint.cpp"
#include "llvm/code_key.cpp"
#include "llvm/facts.cpp"
#include "llvm/flow.cpp"
#include "llvm/guest.cpp"
#include "llvm/inline.cpp"
#include "llvm/ir.cpp"
#include "llvm/json_writer.cpp"
#include "llvm/lean.cpp"
#include "llvm/linker.cpp"
#include "llvm/module.cpp"
#include "llvm/named_metadata.cpp"
#include "llvm/object.cpp"
#include "llvm/passes.cpp"
#include "llvm/pgo.cpp"
#include "llvm/prices.cpp"
#include "llvm/region.cpp"
#include "llvm/surgery.cpp"
#include "llvm/symbol_names.cpp"
#include "llvm/thin.cpp"
/* NOLINTEND(bugprone-suspicious-include) */
