#include <reckon/internal/program.hpp>
#include <reckon/internal/reload.hpp>

#include <mutex>
#include <utility>

namespace reckon {

struct detail::Lineage {
    std::mutex mutex;
    DefinitionPtr latest;
};

void detail::succeed(DefinitionPtr& definition, DefinitionPtr successor) {
    const Program& old = definition->program();
    old.successors = old.lineage.lock();
    if (!old.successors) {
        old.successors = std::make_shared<Lineage>();
    }
    successor->program().lineage = old.successors;
    successor->program().generation = old.generation + 1;
    {
        const std::scoped_lock lock{old.successors->mutex};
        old.successors->latest = successor;
    }
    old.is_replaced = true;
    definition = std::move(successor);
}

DefinitionPtr detail::current(const DefinitionPtr& definition) {
    const Program& program = definition->program();
    if (!program.is_replaced) {
        return definition;
    }
    const std::scoped_lock lock{program.successors->mutex};
    return program.successors->latest;
}

bool detail::is_successor(const Definition& later, const Definition& earlier) {
    const Program& old = earlier.program();
    return old.is_replaced && later.program().generation > old.generation &&
           later.program().lineage.lock() == old.successors;
}

Result<> replace(DefinitionPtr& definition, const DefinitionPtr& edited) {
    if (!definition || !edited) {
        return Error{"replace needs both the definition in use and the edited one, but one is empty"};
    }
    definition = detail::current(definition);
    // A copy of its own, since a tool may go on using `edited` after the host has replaced it in turn.
    Result<DefinitionPtr> successor = compile(edited->spec(), definition);
    if (!successor) {
        return successor.errors();
    }
    detail::succeed(definition, std::move(successor).value());
    return {};
}

} // namespace reckon
