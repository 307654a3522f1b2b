#include <reckon/internal/program.hpp>
#include <reckon/internal/reload.hpp>

#include <mutex>
#include <utility>

namespace reckon {

struct detail::Lineage {
    std::mutex mutex;
    std::weak_ptr<const Definition> latest; ///< Weak, since that definition owns this.
    std::uint64_t replacements = 0;
};

void detail::succeed(DefinitionPtr& definition, DefinitionPtr successor) {
    const Program& old = definition->program();
    if (!old.lineage) {
        old.lineage = std::make_shared<Lineage>();
    }
    {
        const std::scoped_lock lock{old.lineage->mutex};
        successor->program().lineage = old.lineage;
        successor->program().generation = ++old.lineage->replacements;
        old.lineage->latest = successor;
    }
    old.is_replaced = true;
    definition = std::move(successor);
}

DefinitionPtr detail::current(const DefinitionPtr& definition) {
    const Program& program = definition->program();
    if (!program.is_replaced) {
        return definition;
    }
    const std::scoped_lock lock{program.lineage->mutex};
    DefinitionPtr latest = program.lineage->latest.lock();
    return latest ? latest : definition;
}

bool detail::is_successor(const Definition& later, const Definition& earlier) {
    const Program& old = earlier.program();
    return old.is_replaced && later.program().generation > old.generation && later.program().lineage == old.lineage;
}

Result<> replace(DefinitionPtr& definition, const DefinitionPtr& edited) {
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
