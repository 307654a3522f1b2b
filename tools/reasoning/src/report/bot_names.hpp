#pragma once

#include <reckon/annotation.hpp>
#include <reckon/handles.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <utility>

namespace reckon::detail {

/// Keeps the names of bots. A name may come before its bot's first think, and a host may name endless targets, so
/// only the latest names of others are kept.
class BotNames {
public:
    void annotate(const Annotation& annotation) {
        if (annotation.name.empty()) {
            return;
        }
        if (const auto bot = bots_.find(annotation.id); bot != bots_.end()) {
            bot->second = annotation.name;
            return;
        }
        if (newer_.size() == names_in_a_batch) {
            older_ = std::exchange(newer_, {});
        }
        newer_[annotation.id] = annotation.name;
    }

    void add_bot(BotId bot) {
        const Table& table = newer_.contains(bot) ? newer_ : older_;
        const auto found = table.find(bot);
        bots_.emplace(bot, found == table.end() ? std::string{} : found->second);
    }

    /// Of a bot that was added.
    [[nodiscard]] const std::string& of(BotId bot) const { return bots_.at(bot); }

private:
    using Table = std::unordered_map<std::uint64_t, std::string>;

    static constexpr std::size_t names_in_a_batch = 65'536;

    Table bots_;
    Table newer_;
    Table older_;
};

} // namespace reckon::detail
