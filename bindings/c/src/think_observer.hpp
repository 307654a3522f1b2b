#pragma once

#include <reckon/workspace.hpp>

#include "definition_object.hpp"

#include <span>

namespace reckon::c {

/// For one call: shows thinks to the definition's recording and link, and keeps those of watched brains.
class ThinkObserver final : public Observer {
public:
    /// `watched` is sorted by bot id.
    ThinkObserver(DefinitionObject& owner, std::span<BrainObject* const> watched, Time now);

    [[nodiscard]] bool is_needed() const noexcept { return recorder_ || link_ || !watched_.empty(); }

    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) override;
    void on_refusal(const Brain& brain, Time now, const Senses& senses, const Thought& thought) override;
    [[nodiscard]] bool observes(BotId bot) const override;
    [[nodiscard]] bool watches(BotId bot) const override;

private:
    [[nodiscard]] std::span<BrainObject* const> watched_with(BotId bot) const noexcept;
    void keep(const Brain& before, Time now, const Senses& senses, const Thought& thought) const;

    Ref<RecorderObject> recorder_;
    Ref<LinkObject> link_;
    std::span<BrainObject* const> watched_;
};

} // namespace reckon::c
