/* Types, attribute lists and plain constants live as long as their context, so their addresses
 * identify them. Symbols come and go, and are described instead. */
#include "llvm/ir.h"
#include "llvm/object.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/xxhash.h>

using namespace llvm;

namespace
{

class KeyWriter
{
public:
    uint64_t key_of(const Function &function)
    {
        add_value(&function);
        add(function.hasLocalLinkage() && !function.hasAddressTaken());
        add_address(function.getMetadata(LLVMContext::MD_prof));
        if (function.hasPersonalityFn())
            add_value(function.getPersonalityFn());
        for (const Argument &argument : function.args())
            number(&argument);
        for (const BasicBlock &block : function) {
            number(&block);
            for (const Instruction &instruction : block)
                if (!isa<DbgInfoIntrinsic>(instruction))
                    number(&instruction);
        }
        for (const BasicBlock &block : function)
            for (const Instruction &instruction : block)
                if (!isa<DbgInfoIntrinsic>(instruction))
                    add_instruction(instruction);
        return xxh3_64bits(ArrayRef(reinterpret_cast<const uint8_t *>(words.data()),
                                    words.size() * sizeof(uint64_t)));
    }

private:
    void add(uint64_t word)
    {
        words.push_back(word);
    }

    void add_address(const void *address)
    {
        add(reinterpret_cast<uintptr_t>(address));
    }

    void number(const Value *value)
    {
        numbers.try_emplace(value, numbers.size());
    }

    void add_symbol(const GlobalValue &symbol)
    {
        number(&symbol);
        add_address(symbol.getValueType());
        add(symbol.isDSOLocal() + (2 * symbol.hasExternalWeakLinkage()));
        add(symbol.getThreadLocalMode());
        if (const auto *function = dyn_cast<Function>(&symbol)) {
            add_address(function->getAttributes().getRawPointer());
            add(function->getCallingConv());
            add(function->getAlign().valueOrOne().value());
            if (function->isDeclaration())
                add(xxh3_64bits(function->getName()));
        } else if (const auto *variable = dyn_cast<GlobalVariable>(&symbol)) {
            add(variable->getAlign().valueOrOne().value());
            if (variable->isConstant() && variable->hasInitializer())
                add_address(dyn_cast<ConstantData>(variable->getInitializer()));
        }
    }

    void add_value(const Value *value)
    {
        if (const auto known = numbers.find(value); known != numbers.end()) {
            add(known->second);
        } else if (const auto *symbol = dyn_cast<GlobalValue>(value)) {
            add_symbol(*symbol);
        } else if (isa<Constant>(value) && !isa<ConstantData>(value)) {
            add(value->getValueID());
            add_address(value->getType());
            for (const Value *operand : cast<Constant>(value)->operands())
                add_value(operand);
        } else {
            add_address(value);
        }
    }

    void add_instruction(const Instruction &instruction)
    {
        add(instruction.getOpcode() | instruction.getRawSubclassOptionalData() << 8U);
        add(bridge_instruction_state(wrap(&instruction)));
        add_address(instruction.getType());
        add_address(instruction.getMetadata(LLVMContext::MD_prof));
        for (const Value *operand : instruction.operands())
            add_value(operand);
        if (const auto *call = dyn_cast<CallBase>(&instruction)) {
            add_address(call->getAttributes().getRawPointer());
            add(call->getCallingConv() + (uint64_t{call->isTailCall()} << 16U));
        } else if (const auto *address = dyn_cast<GetElementPtrInst>(&instruction)) {
            add_address(address->getSourceElementType());
        } else if (const auto *slot = dyn_cast<AllocaInst>(&instruction)) {
            add_address(slot->getAllocatedType());
            add(slot->getAlign().value());
        } else if (isa<LoadInst, StoreInst>(instruction)) {
            add(getLoadStoreAlignment(const_cast<Instruction *>(&instruction)).value());
        } else if (const auto *phi = dyn_cast<PHINode>(&instruction)) {
            for (const BasicBlock *block : phi->blocks())
                add_value(block);
        } else if (const auto *choice = dyn_cast<SwitchInst>(&instruction)) {
            for (const auto &arm : choice->cases())
                add_value(arm.getCaseValue());
        } else if (const auto *shuffle = dyn_cast<ShuffleVectorInst>(&instruction)) {
            add_value(shuffle->getShuffleMaskForBitcode());
        } else if (const auto *part = dyn_cast<ExtractValueInst>(&instruction)) {
            append_range(words, part->indices());
        }
    }

    SmallVector<uint64_t, 0> words;
    DenseMap<const Value *, unsigned> numbers;
};

} // namespace

uint64_t bridge_code_key(LLVMValueRef function)
{
    return KeyWriter().key_of(*unwrap<Function>(function));
}
