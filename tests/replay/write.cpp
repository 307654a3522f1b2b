#include "tests/replay/replay.hpp"

#include <arena/arena.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <ostream>
#include <sstream>
#include <stdexcept>

namespace reckon::replay {
namespace {

std::string bits_word(std::optional<float> value) {
    return ' ' + std::to_string(std::bit_cast<std::uint32_t>(value.value_or(unset)));
}

std::string candidate_words(const Definition& definition, std::size_t row, BehaviorId behavior,
                            std::optional<TargetId> target) {
    return ' ' + std::to_string(row) + ' ' + std::string{definition.name(behavior)} + ' ' +
           (target ? std::to_string(*target) : "-");
}

std::string run_words(const Definition& definition, std::size_t row, const Decision& decision) {
    return candidate_words(definition, row, decision.behavior, decision.target) + ' ' + std::to_string(decision.run);
}

/// An observer is not told of reports, but the history has their times. Where it has none, the time has no effect.
Time report_time(const Brain& before, const Decision& decision, Time last_think) {
    Time time = last_think;
    for (const HistoryEntry& entry : before.state().history) {
        if (entry.map != HistoryMap::type && entry.name == before.definition()->name(decision.behavior)) {
            time = std::max(time, entry.time);
        }
    }
    return time;
}

struct SeenThink {
    BotId bot = 0;
    Senses senses;
    Thought thought{};
};

class Writer final : public Observer {
public:
    explicit Writer(const Definition& definition) : definition_(definition) {}

    [[nodiscard]] bool watches(BotId /*bot*/) const override { return true; }

    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) override {
        const auto [bot, is_new] = bots_.try_emplace(before.bot());
        if (is_new) {
            const BrainState state = before.state();
            bot->second.line = "bot " + std::to_string(state.bot) + ' ' + std::to_string(state.seed);
            for (const std::string& set : state.sets) {
                bot->second.line += ' ' + set;
            }
        }
        for (const Stop& stop : thought.stopped) {
            if (stop.reason == StopReason::done || stop.reason == StopReason::failed) {
                reports_ += "finish" + run_words(definition_, thinks_.size(), stop.decision) + ' ' +
                            std::string{to_string(stop.reason)} + ' ' +
                            std::to_string(report_time(before, stop.decision, bot->second.last_think).count()) + '\n';
            }
        }
        bot->second.last_think = now;
        thinks_.push_back({before.bot(), senses, thought});
    }

    void end_tick(Time now) {
        ticks_ << "tick " << now.count() << "\nrows";
        for (const SeenThink& think : thinks_) {
            ticks_ << ' ' << think.bot;
        }
        ticks_ << '\n' << reports_;
        write_inputs();
        for (std::size_t group = 0; group < definition_.groups().size(); ++group) {
            write_group(definition_.groups()[group], definition_.resolved().groups[group]);
        }
        write_claims_and_events();
        thinks_.clear();
        reports_.clear();
    }

    void write_to(std::ostream& out) const {
        std::istringstream text{std::string{arena::default_definition_text()}};
        for (std::string line; std::getline(text, line);) {
            out << "toml " << line << '\n';
        }
        for (const auto& [id, bot] : bots_) {
            out << bot.line << '\n';
        }
        out << ticks_.str();
    }

private:
    struct SeenBot {
        std::string line{};
        Time last_think{};
    };

    void write_inputs() {
        for (const InputSpec& spec : definition_.resolved().inputs) {
            if (spec.value.empty()) {
                const InputId input = definition_.input(spec.name).value();
                ticks_ << "input " << spec.name;
                for (const SeenThink& think : thinks_) {
                    ticks_ << bits_word(think.senses.get(input));
                }
                ticks_ << '\n';
            }
        }
    }

    void write_group(GroupId group, const GroupSpec& spec) {
        std::size_t offset = 0;
        std::string ids;
        ticks_ << "offsets " << spec.name << " 0";
        for (const SeenThink& think : thinks_) {
            for (const TargetId id : think.senses.targets(group)) {
                ids += ' ' + std::to_string(id);
                ++offset;
            }
            ticks_ << ' ' << offset;
        }
        ticks_ << "\nids " << spec.name << ids << '\n';
        for (const InputSpec& input : spec.inputs) {
            if (input.value.empty()) {
                ticks_ << (input.lazy ? "answers " : "column ") << spec.name << ' ' << input.name;
                write_column(group, definition_.input(group, input.name).value());
            }
        }
    }

    void write_column(GroupId group, TargetInputId input) {
        for (const SeenThink& think : thinks_) {
            for (std::size_t target = 0; target < think.senses.targets(group).size(); ++target) {
                ticks_ << bits_word(think.senses.get(input, target));
            }
        }
        ticks_ << '\n';
    }

    void write_claims_and_events() {
        std::string stopped;
        std::string started;
        std::string active;
        for (std::size_t row = 0; row < thinks_.size(); ++row) {
            for (const Claim& claim : thinks_[row].senses.claims()) {
                ticks_ << "claim" << candidate_words(definition_, row, claim.behavior, claim.target)
                       << (claim.status == ClaimStatus::granted ? " granted\n" : " taken\n");
            }
            const Thought& thought = thinks_[row].thought;
            for (const Stop& stop : thought.stopped) {
                stopped += event_line(definition_, row, stop);
            }
            for (const Decision& decision : thought.started) {
                started += event_line(definition_, "started", row, decision);
            }
            for (const Decision& decision : thought.active) {
                active += event_line(definition_, "active", row, decision);
            }
        }
        ticks_ << stopped << started << active;
    }

    const Definition& definition_;
    std::map<BotId, SeenBot> bots_;
    std::vector<SeenThink> thinks_; ///< Of this tick, as are the reports.
    std::string reports_;
    std::ostringstream ticks_;
};

} // namespace

std::string event_line(const Definition& definition, std::size_t row, const Stop& stop) {
    return "stopped" + run_words(definition, row, stop.decision) + ' ' + std::string{to_string(stop.reason)} + '\n';
}

std::string event_line(const Definition& definition, const char* keyword, std::size_t row, const Decision& decision) {
    return keyword + run_words(definition, row, decision) + bits_word(decision.score) + '\n';
}

void write(std::ostream& out, std::size_t bots, Duration length) {
    arena::Arena game = arena::Arena::create(arena::default_definition().value(), {.bots = bots}).value();
    Writer writer{*game.definition()};
    game.set_observer(&writer);
    while (game.now() < length) {
        const Time now = game.now();
        game.step();
        writer.end_tick(now);
    }
    if (game.statistics().refusals != 0) {
        throw std::runtime_error{"the arena had thinks refused"};
    }
    writer.write_to(out);
}

} // namespace reckon::replay
