#include "llvm/archive.h"

#include <llvm-c/Core.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/IRObjectFile.h>

using namespace llvm;

BridgeFileKind bridge_file_kind(const char *bytes, size_t size)
{
    switch (identify_magic(StringRef(bytes, size))) {
    case file_magic::archive:
        return BRIDGE_FILE_ARCHIVE;
    case file_magic::elf_relocatable:
    case file_magic::elf_executable:
    case file_magic::elf_shared_object:
    case file_magic::macho_object:
    case file_magic::wasm_object:
        return BRIDGE_FILE_MACHINE_CODE;
    default:
        return BRIDGE_FILE_OTHER;
    }
}

const char *bridge_embedded_bitcode(const char *bytes, size_t size, size_t *bitcode_size)
{
    const std::optional<MemoryBufferRef> found = expectedToOptional(
        object::IRObjectFile::findBitcodeInMemBuffer({StringRef(bytes, size), ""}));
    *bitcode_size = found ? found->getBufferSize() : 0;
    return found ? found->getBufferStart() : nullptr;
}

static Error visit_members(MemoryBufferRef buffer, BridgeMemberVisitor visit, void *state)
{
    Expected<std::unique_ptr<object::Archive>> archive = object::Archive::create(buffer);
    if (!archive)
        return archive.takeError();
    Error problem = Error::success();
    for (const object::Archive::Child &child : (*archive)->children(problem)) {
        Expected<MemoryBufferRef> member = child.getMemoryBufferRef();
        if (!member)
            return joinErrors(std::move(problem), member.takeError());
        /* LLVM notices a short member only when it looks for the next. */
        const bool is_cut = !(*archive)->isThin() && member->getBufferEnd() > buffer.getBufferEnd();
        if (is_cut)
            return joinErrors(std::move(problem), createStringError("it ends within a member"));
        if (!visit(member->getBufferIdentifier().str().c_str(), member->getBufferStart(),
                   member->getBufferSize(), state))
            break;
    }
    return problem;
}

char *bridge_archive_visit(const char *path, const char *bytes, size_t size,
                           BridgeMemberVisitor visit, void *state)
{
    Error problem = visit_members({StringRef(bytes, size), path}, visit, state);
    return problem ? LLVMCreateMessage(toString(std::move(problem)).c_str()) : nullptr;
}
