#include "llvm/object.h"

#include "llvm/copy.hpp"
#include "llvm/passes.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Object/SymbolSize.h>
#include <llvm/Support/LEB128.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;
using namespace llvm::object;

namespace
{

/* Copies are named by their index, and the code generator names their sections after them. */
constexpr StringLiteral COPY_PREFIX = "tailor.copy.";
/* The code generator folds short constant arrays into the instructions that copy them. */
constexpr uint64_t LONGEST_FOLDED_ARRAY = 128;

/* Declares, in the scratch module, each symbol that the copied code refers to. */
class Declarer final : public ValueMaterializer
{
public:
    explicit Declarer(Module &module) : module(&module)
    {
    }

    GlobalObject *declare(const GlobalValue &original, const Twine &name)
    {
        GlobalObject *copy = nullptr;
        if (auto *type = dyn_cast<FunctionType>(original.getValueType()))
            copy = declare_function(original, type, name);
        else
            copy = declare_variable(original, name);
        if (original.hasExternalWeakLinkage())
            copy->setLinkage(GlobalValue::ExternalWeakLinkage);
        copy->setVisibility(original.getVisibility());
        copy->setUnnamedAddr(original.getUnnamedAddr());
        copy->setDSOLocal(original.isDSOLocal());
        return copy;
    }

    Value *materialize(Value *value) override
    {
        const auto *original = dyn_cast<GlobalValue>(value);
        if (original == nullptr)
            return nullptr;
        const bool needs_name = original->hasLocalLinkage() || !original->hasName();
        return declare(*original, needs_name ? StringRef("tailor.local") : original->getName());
    }

private:
    Function *declare_function(const GlobalValue &original, FunctionType *type, const Twine &name)
    {
        Function *copy = Function::Create(type, GlobalValue::ExternalLinkage,
                                          original.getAddressSpace(), name, module);
        if (const auto *function = dyn_cast<Function>(&original)) {
            copy->setAttributes(function->getAttributes());
            copy->setCallingConv(function->getCallingConv());
            copy->setAlignment(function->getAlign());
        }
        return copy;
    }

    GlobalVariable *declare_variable(const GlobalValue &original, const Twine &name)
    {
        auto *copy = new GlobalVariable(*module, original.getValueType(), false,
                                        GlobalValue::ExternalLinkage, nullptr, name, nullptr,
                                        original.getThreadLocalMode(), original.getAddressSpace());
        const auto *variable = dyn_cast<GlobalVariable>(&original);
        if (variable == nullptr)
            return copy;
        copy->setConstant(variable->isConstant());
        copy->setAlignment(variable->getAlign());
        if (variable->isConstant() && variable->hasDefinitiveInitializer()) {
            const auto *array = dyn_cast<ConstantDataArray>(variable->getInitializer());
            if (array != nullptr && array->getNumElements() <= LONGEST_FOLDED_ARRAY)
                copy->setInitializer(const_cast<ConstantDataArray *>(array));
        }
        return copy;
    }

    Module *module;
};

void copy_settings(Module &to, const Module &from)
{
    to.setTargetTriple(from.getTargetTriple());
    to.setDataLayout(from.getDataLayout());
    SmallVector<Module::ModuleFlagEntry, 16> flags;
    from.getModuleFlagsMetadata(flags);
    for (const Module::ModuleFlagEntry &flag : flags) {
        const StringRef key = flag.Key->getString();
        /* With a debug version, the bitcode reader would abort on an invalid copy. */
        if (isa<MDNode>(flag.Val) ? key == "ProfileSummary" : key != "Debug Info Version")
            to.addModuleFlag(flag.Behavior, key, flag.Val);
    }
}

void write_copies(ArrayRef<LLVMValueRef> globals, bool apart, raw_ostream &bitcode)
{
    const Module &source = *unwrap<GlobalObject>(globals.front())->getParent();
    Module scratch("", source.getContext());
    copy_settings(scratch, source);
    Declarer declarer(scratch);
    ValueToValueMapTy map;
    for (const auto [index, global] : enumerate(globals))
        map[unwrap(global)] =
            declarer.declare(*unwrap<GlobalObject>(global), COPY_PREFIX + Twine(index));
    for (LLVMValueRef global : globals) {
        if (const auto *function = dyn_cast<Function>(unwrap(global))) {
            auto *copy = cast<Function>(map[function]);
            tailor::copy_body(*copy, *function, map, &declarer);
            if (!apart)
                continue;
            if (function->hasLocalLinkage() && !function->hasAddressTaken())
                copy->setLinkage(GlobalValue::InternalLinkage);
            /* What the outliner finds among these few says nothing about the whole program. */
            copy->addFnAttr("nooutline");
        } else {
            const auto *variable = unwrap<GlobalVariable>(global);
            cast<GlobalVariable>(map[variable])
                ->setInitializer(MapValue(variable->getInitializer(), map, RF_NoModuleLevelChanges,
                                          nullptr, &declarer));
        }
    }
    WriteBitcodeToFile(scratch, bitcode);
}

struct SilentHandler final : DiagnosticHandler {
    bool handleDiagnostics(const DiagnosticInfo &info) override
    {
        failed = failed || info.getSeverity() == DS_Error;
        return true;
    }

    bool failed = false;
};

bool generate_code(TargetMachine &machine, StringRef bitcode, raw_pwrite_stream &object)
{
    /* A target that only writes assembly, as NVPTX does, would say so on standard error. */
    if (!machine.getTarget().hasMCAsmBackend())
        return false;
    LLVMContext context;
    context.setDiscardValueNames(true);
    context.setDiagnosticHandler(std::make_unique<SilentHandler>());
    std::optional<std::unique_ptr<Module>> module =
        expectedToOptional(parseBitcodeFile(MemoryBufferRef(bitcode, ""), context));
    /* The code generator may crash on what a faulty transformation has left. */
    if (!module || verifyModule(**module))
        return false;
    if (const std::optional<uint64_t> threshold = (*module)->getLargeDataThreshold())
        machine.setLargeDataThreshold(*threshold);
    legacy::PassManager passes;
    passes.add(new TargetLibraryInfoWrapperPass(machine.getTargetTriple()));
    if (machine.addPassesToEmitFile(passes, object, nullptr, CodeGenFileType::ObjectFile))
        return false;
    passes.run(**module);
    return !static_cast<const SilentHandler *>(context.getDiagHandlerPtr())->failed;
}

/* Attributes the parts of an object file to the copies that they belong to. */
class Reader
{
public:
    Reader(const ObjectFile &object, MutableArrayRef<BridgeEmitted> emitted)
        : object(&object), emitted(emitted)
    {
    }

    void read()
    {
        for (const auto &[symbol, size] : computeSymbolSizes(*object)) {
            BridgeEmitted *owner = owner_named(cantFail(symbol.getName()));
            const SymbolRef::Type type = cantFail(symbol.getType());
            if (owner != nullptr && (type == SymbolRef::ST_Function || type == SymbolRef::ST_Data))
                read_symbol(symbol, size, *owner);
        }
        if (object->isELF())
            for (const SectionRef &section : object->sections())
                read_section(section);
    }

private:
    BridgeEmitted *owner_named(StringRef name)
    {
        /* The pointer to a personality function, and its section, are named after it. */
        if (name.contains("DW.ref."))
            return nullptr;
        size_t index = 0;
        if (name.rsplit(COPY_PREFIX).second.getAsInteger(10, index) || index >= emitted.size())
            return nullptr;
        return &emitted[index];
    }

    void read_symbol(const SymbolRef &symbol, uint64_t size, BridgeEmitted &owner)
    {
        owner.bytes = size;
        if (!object->isELF())
            return;
        const SectionRef section = *cantFail(symbol.getSection());
        owners[section.getIndex()] = &owner;
        owner.alignment = section.getAlignment().value();
        owner.contents_hash = xxh3_64bits(cantFail(section.getContents()));
    }

    void read_section(const SectionRef &section)
    {
        const section_iterator relocated = cantFail(section.getRelocatedSection());
        if (relocated != object->section_end()) {
            read_records(section, *relocated);
            return;
        }
        const StringRef name = cantFail(section.getName());
        BridgeEmitted *owner = owner_named(name);
        if (owner == nullptr || owners.contains(section.getIndex()))
            return;
        if (name.starts_with(".gcc_except_table") || name.starts_with(".ARM.extab"))
            owner->exception_table_bytes += alignTo(section.getSize(), section.getAlignment());
        else
            owner->other_bytes += section.getSize();
    }

    /* Unwind and frame records name their function through a relocation. */
    void read_records(const SectionRef &relocations, const SectionRef &records)
    {
        const StringRef name = cantFail(records.getName());
        if (name != ".eh_frame" && name != ".stack_sizes")
            return;
        const StringRef contents = cantFail(records.getContents());
        for (const RelocationRef &relocation : relocations.relocations()) {
            BridgeEmitted *owner = target_of(relocation);
            const uint8_t *field = contents.bytes_begin() + relocation.getOffset();
            if (owner != nullptr && name == ".stack_sizes") {
                owner->frame_bytes = decodeULEB128(field + object->getBytesInAddress());
                owner->has_frame_bytes = true;
            } else if (owner != nullptr && owner->eh_frame_bytes == 0 &&
                       starts_entry(contents, relocation.getOffset())) {
                /* The address follows the record's length and its CIE pointer. */
                owner->eh_frame_bytes = 4 + support::endian::read32(field - 8, byte_order());
            }
        }
    }

    [[nodiscard]] endianness byte_order() const
    {
        return object->isLittleEndian() ? endianness::little : endianness::big;
    }

    /* Whether an unwind record's first address is here. A common record may name a function too,
     * as its personality. */
    [[nodiscard]] bool starts_entry(StringRef records, uint64_t offset) const
    {
        uint64_t start = 0;
        while (start + 8 < offset)
            start += 4 + support::endian::read32(records.data() + start, byte_order());
        return start + 8 == offset;
    }

    BridgeEmitted *target_of(const RelocationRef &relocation)
    {
        const symbol_iterator symbol = relocation.getSymbol();
        if (symbol == object->symbol_end())
            return nullptr;
        const section_iterator section = cantFail(symbol->getSection());
        return section == object->section_end() ? nullptr : owners.lookup(section->getIndex());
    }

    const ObjectFile *object;
    MutableArrayRef<BridgeEmitted> emitted;
    DenseMap<uint64_t, BridgeEmitted *> owners;
};

uint64_t count_unwind_entries(StringRef records, endianness order)
{
    uint64_t count = 0;
    /* A record starts with its length, and then with 0 if it is a common one. */
    for (; records.size() >= 8;
         records = records.substr(4 + support::endian::read32(records.data(), order)))
        count += support::endian::read32(records.data() + 4, order) != 0;
    return count;
}

} // namespace

LLVMMemoryBufferRef bridge_copy_apart(const LLVMValueRef *globals, size_t count)
{
    SmallString<0> bitcode;
    raw_svector_ostream stream(bitcode);
    write_copies({globals, count}, true, stream);
    return wrap(MemoryBuffer::getMemBufferCopy(bitcode).release());
}

bool bridge_emit_apart(LLVMTargetMachineRef machine, LLVMMemoryBufferRef copies, size_t count,
                       BridgeEmitted *emitted)
{
    SmallString<0> code;
    raw_svector_ostream stream(code);
    if (!generate_code(*reinterpret_cast<TargetMachine *>(machine), unwrap(copies)->getBuffer(),
                       stream))
        return false;
    std::optional<std::unique_ptr<ObjectFile>> object =
        expectedToOptional(ObjectFile::createObjectFile(MemoryBufferRef(code, "")));
    if (!object)
        return false;
    std::fill_n(emitted, count, BridgeEmitted{});
    Reader(**object, {emitted, count}).read();
    return true;
}

bool bridge_emit_together(LLVMTargetMachineRef machine, const LLVMValueRef *functions, size_t count,
                          uint64_t *bytes, uint64_t *unwind_entries)
{
    SmallString<0> bitcode;
    raw_svector_ostream bitcode_stream(bitcode);
    write_copies({functions, count}, false, bitcode_stream);
    /* Options leave their mark on a machine that has generated code. */
    const std::unique_ptr<TargetMachine> fresh(
        reinterpret_cast<TargetMachine *>(bridge_target_copy(machine)));
    SmallString<0> code;
    raw_svector_ostream code_stream(code);
    if (!generate_code(*fresh, bitcode, code_stream))
        return false;
    std::optional<std::unique_ptr<ObjectFile>> object =
        expectedToOptional(ObjectFile::createObjectFile(MemoryBufferRef(code, "")));
    if (!object || !(*object)->isELF())
        return false;

    *bytes = *unwind_entries = 0;
    for (const ELFSectionRef section : (*object)->sections()) {
        const StringRef name = cantFail(section.getName());
        /* The linker folds the index entries of neighbours that unwind alike. */
        if ((section.getFlags() & ELF::SHF_ALLOC) == 0 || name.starts_with(".ARM.exidx"))
            continue;
        *bytes += section.getSize();
        if (name == ".eh_frame")
            *unwind_entries += count_unwind_entries(cantFail(section.getContents()),
                                                    (*object)->isLittleEndian() ? endianness::little
                                                                                : endianness::big);
    }
    return true;
}
