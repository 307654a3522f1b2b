#include "tests/replay/replay.hpp"

#include <reckon/definition_file.hpp>

#include <algorithm>
#include <bit>
#include <charconv>
#include <istream>
#include <stdexcept>
#include <string_view>

namespace reckon::replay {
namespace {

class Words {
public:
    explicit Words(std::string_view line) : rest_(line) {}

    [[nodiscard]] std::string_view rest() const { return rest_; }

    std::string_view next() {
        const std::string_view word = rest_.substr(0, rest_.find(' '));
        rest_.remove_prefix(std::min(word.size() + 1, rest_.size()));
        return word;
    }

    template <class Number> Number number() {
        const std::string_view word = next();
        Number value{};
        if (std::from_chars(word.data(), word.data() + word.size(), value).ec != std::errc{}) {
            throw std::runtime_error{"expected a number, not \"" + std::string{word} + '"'};
        }
        return value;
    }

    std::optional<TargetId> target() {
        if (rest_.starts_with('-')) {
            next();
            return std::nullopt;
        }
        return number<TargetId>();
    }

    /// All that are left, each read as `Bits`.
    template <class Item, class Bits = Item> std::vector<Item> list() {
        std::vector<Item> items;
        while (!rest_.empty()) {
            items.push_back(std::bit_cast<Item>(number<Bits>()));
        }
        return items;
    }

private:
    std::string_view rest_;
};

// The members of a braced list are read from left to right.
void read_tick_line(const Definition& definition, Tick& tick, const std::string& line) {
    Words words{line};
    const std::string_view keyword = words.next();
    if (keyword == "rows") {
        tick.bots = words.list<BotId>();
        tick.claim_offsets.resize(tick.bots.size() + 1);
    } else if (keyword == "finish") {
        tick.reports.push_back({words.number<std::size_t>(),
                                {.behavior = definition.behavior(words.next()).value(),
                                 .target = words.target(),
                                 .run = words.number<std::uint64_t>()},
                                words.next() == "done" ? Outcome::done : Outcome::failed,
                                Time{words.number<std::int64_t>()}});
    } else if (keyword == "input") {
        tick.inputs.push_back({definition.input(words.next()).value(), words.list<float, std::uint32_t>()});
    } else if (keyword == "offsets") {
        tick.groups.push_back({definition.group(words.next()).value(), words.list<std::uint32_t>()});
    } else if (keyword == "ids" && !tick.groups.empty()) {
        words.next();
        tick.groups.back().ids = words.list<TargetId>();
    } else if ((keyword == "column" || keyword == "answers") && !tick.groups.empty()) {
        const GroupId group = definition.group(words.next()).value();
        (keyword == "column" ? tick.groups.back().columns : tick.answers)
            .push_back({definition.input(group, words.next()).value(), words.list<float, std::uint32_t>()});
    } else if (keyword == "claim") {
        for (auto later = words.number<std::size_t>() + 1; later < tick.claim_offsets.size(); ++later) {
            ++tick.claim_offsets[later];
        }
        tick.claims.push_back({definition.behavior(words.next()).value(), words.target(),
                               words.next() == "granted" ? ClaimStatus::granted : ClaimStatus::taken});
    } else if (keyword == "stopped" || keyword == "started" || keyword == "active") {
        tick.events += line + '\n';
    } else {
        throw std::runtime_error{"unexpected line: " + line};
    }
}

Brain read_bot(const DefinitionPtr& definition, Words words) {
    const auto bot = words.number<BotId>();
    Brain brain{definition, bot, words.number<std::uint64_t>()};
    while (!words.rest().empty()) {
        brain.set_enabled(definition->set(words.next()).value(), true).value();
    }
    return brain;
}

} // namespace

Replay read(std::istream& in) {
    Replay replay;
    std::string line;
    std::string toml;
    while (std::getline(in, line) && line.starts_with("toml ")) {
        toml += line.substr(line.find(' ') + 1) + '\n';
    }
    replay.definition = parse_definition(toml, "arena.toml").value();
    for (; in; std::getline(in, line)) {
        Words words{line};
        const std::string_view keyword = words.next();
        if (keyword == "bot") {
            replay.brains.push_back(read_bot(replay.definition, words));
        } else if (keyword == "tick") {
            replay.ticks.push_back({Time{words.number<std::int64_t>()}});
        } else {
            read_tick_line(*replay.definition, replay.ticks.at(replay.ticks.size() - 1), line);
        }
    }
    return replay;
}

} // namespace reckon::replay
