#include "llvm/symbol_names.h"

#include <llvm/Demangle/ItaniumDemangle.h>
#include <llvm/Support/Allocator.h>

#include <cstring>
#include <vector>

using namespace llvm::itanium_demangle;

namespace
{

struct NodeAllocator {
    llvm::BumpPtrAllocator memory;

    void reset()
    {
        memory.Reset();
    }
    template <typename T, typename... Arguments> T *makeNode(Arguments &&...arguments)
    {
        return new (memory.Allocate<T>()) T(std::forward<Arguments>(arguments)...);
    }
    void *allocateNodeArray(size_t count)
    {
        return static_cast<void *>(memory.Allocate<Node *>(count));
    }
};

struct ChildFinder {
    std::vector<const Node *> *found;

    template <typename Field> void add(Field field) const
    {
        if constexpr (std::is_same_v<Field, NodeArray>)
            found->insert(found->end(), field.begin(), field.end());
        else if constexpr (std::is_convertible_v<Field, const Node *>)
            found->push_back(field);
    }
    template <typename Kind> void operator()(const Kind *node) const
    {
        node->match([this](auto... fields) { (this->add(fields), ...); });
    }
    void operator()(const ForwardTemplateReference *node) const
    {
        found->push_back(node->Ref);
    }
};

} // namespace

size_t bridge_symbol_count_parts(const char *symbol, size_t most)
{
    ManglingParser<NodeAllocator> parser(symbol, symbol + std::strlen(symbol));
    std::vector<const Node *> waiting = {parser.parse()};
    size_t count = 0;
    while (!waiting.empty() && count < most) {
        const Node *node = waiting.back();
        waiting.pop_back();
        if (node == nullptr)
            continue;
        count++;
        node->visit(ChildFinder{&waiting});
    }
    return count;
}
