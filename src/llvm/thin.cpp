#include "llvm/thin.h"

#include <llvm-c/Core.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/IRMover.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/Error.h>

using namespace llvm;

struct BridgeMover : IRMover {
    using IRMover::IRMover;
    uint64_t placed = 0;
};

/* IRMover orders globals by where it meets them, and gives no map from old to new. */
static constexpr StringLiteral PLACE = "tailor.place";

static void note_places(BridgeMover &mover, Module &module)
{
    LLVMContext &context = module.getContext();
    for (GlobalObject &object : module.global_objects()) {
        const auto *variable = dyn_cast<GlobalVariable>(&object);
        const bool has_section =
            object.hasSection() || (variable != nullptr && variable->hasImplicitSection());
        if (!has_section || object.isDeclarationForLinker() || object.hasAppendingLinkage())
            continue;
        Constant *place = ConstantInt::get(Type::getInt64Ty(context), mover.placed++);
        object.setMetadata(PLACE, MDNode::get(context, ConstantAsMetadata::get(place)));
    }
}

static void restore_places(Module &module)
{
    std::vector<std::pair<uint64_t, GlobalObject *>> placed;
    for (GlobalObject &object : module.global_objects())
        if (const MDNode *note = object.getMetadata(PLACE))
            placed.emplace_back(mdconst::extract<ConstantInt>(note->getOperand(0))->getZExtValue(),
                                &object);
    sort(placed, less_first());
    for (GlobalObject *object : make_second_range(placed)) {
        object->setMetadata(PLACE, nullptr);
        if (auto *variable = dyn_cast<GlobalVariable>(object)) {
            variable->removeFromParent();
            module.insertGlobalVariable(variable);
        } else if (auto *function = dyn_cast<Function>(object)) {
            function->removeFromParent();
            module.getFunctionList().push_back(function);
        }
    }
}

BridgeMover *bridge_mover_create(LLVMModuleRef destination)
{
    auto *mover = new BridgeMover(*unwrap(destination));
    note_places(*mover, mover->getModule());
    return mover;
}

void bridge_mover_destroy(BridgeMover *mover)
{
    restore_places(mover->getModule());
    delete mover;
}

static bool is_needed(const GlobalValue &global, const Module &destination)
{
    if (global.isDeclaration())
        return false;
    const GlobalValue *present = destination.getNamedValue(global.getName());
    if (global.hasLocalLinkage() || global.hasAppendingLinkage() || present == nullptr ||
        present->hasLocalLinkage())
        return true;
    return global.hasAvailableExternallyLinkage() ? present->isDeclaration()
                                                  : present->isDeclarationForLinker();
}

/* That an address is never compared, or a variable never written, held only for one module. */
static void reconcile(GlobalValue &global, Module &destination)
{
    GlobalValue *present = destination.getNamedValue(global.getName());
    if (present == nullptr || present->hasLocalLinkage() || global.hasLocalLinkage())
        return;
    global.setUnnamedAddr(
        GlobalValue::getMinUnnamedAddr(global.getUnnamedAddr(), present->getUnnamedAddr()));
    present->setUnnamedAddr(global.getUnnamedAddr());
    const auto *variable = dyn_cast<GlobalVariable>(&global);
    auto *declared = dyn_cast<GlobalVariable>(present);
    if (variable != nullptr && declared != nullptr && declared->isDeclaration() &&
        !variable->isConstant())
        declared->setConstant(false);
}

char *bridge_mover_add(BridgeMover *mover, LLVMModuleRef source)
{
    std::unique_ptr<Module> module(unwrap(source));
    std::vector<GlobalValue *> needed;
    note_places(*mover, *module);
    for (GlobalValue &global : module->global_values()) {
        reconcile(global, mover->getModule());
        if (is_needed(global, mover->getModule()))
            needed.push_back(&global);
    }
    Error failure = mover->move(std::move(module), needed, nullptr, /*IsPerformingImport=*/false);
    return failure ? LLVMCreateMessage(toString(std::move(failure)).c_str()) : nullptr;
}

/* LLVM would print the addresses of nested nodes. */
static void print_contents(const Metadata *value, raw_ostream &stream)
{
    for (SmallVector<const Metadata *, 8> open = {value}; !open.empty();) {
        const Metadata *next = open.pop_back_val();
        if (const auto *node = dyn_cast_or_null<MDNode>(next)) {
            if (node->isUniqued())
                append_range(open, node->operands());
        } else if (next != nullptr) {
            next->print(stream);
        }
    }
}

void bridge_module_visit_flags(LLVMModuleRef module, BridgeFlagVisitor *visit, void *state)
{
    SmallVector<Module::ModuleFlagEntry, 8> flags;
    unwrap(module)->getModuleFlagsMetadata(flags);
    for (const Module::ModuleFlagEntry &flag : flags) {
        const auto *number = mdconst::dyn_extract_or_null<ConstantInt>(flag.Val);
        const bool is_bound = flag.Behavior == Module::Min || flag.Behavior == Module::Max;
        if (flag.Behavior == Module::Append || flag.Behavior == Module::AppendUnique ||
            (is_bound && number != nullptr && number->isZero()))
            continue;
        std::string value = std::to_string(flag.Behavior);
        raw_string_ostream stream(value);
        print_contents(flag.Val, stream);
        visit(flag.Key->getString().str().c_str(), value.c_str(), state);
    }
}

unsigned bridge_section_traits(LLVMValueRef object)
{
    const auto *global = unwrap<GlobalObject>(object);
    const auto *variable = dyn_cast<GlobalVariable>(global);
    const bool is_constant = variable != nullptr && variable->isConstant();
    unsigned traits = 0;
    for (const bool trait :
         {variable != nullptr, global->hasComdat(), global->isThreadLocal(), is_constant,
          is_constant && variable->getInitializer()->needsRelocation(),
          is_constant && variable->hasGlobalUnnamedAddr()})
        traits = traits << 1U | static_cast<unsigned>(trait);
    return traits;
}

bool bridge_module_is_split(LLVMModuleRef module)
{
    const auto *flag =
        mdconst::extract_or_null<ConstantInt>(unwrap(module)->getModuleFlag("EnableSplitLTOUnit"));
    return flag != nullptr && !flag->isZero();
}

void bridge_share_debug_types(LLVMContextRef context)
{
    unwrap(context)->enableDebugTypeODRUniquing();
}

void bridge_prune_cache(const char *folder, const char *policy)
{
    Expected<CachePruningPolicy> parsed = parseCachePruningPolicy(policy);
    if (parsed)
        pruneCache(folder, *parsed);
    else
        consumeError(parsed.takeError());
}
