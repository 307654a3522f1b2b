#include <reckon/describe.hpp>
#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/why_not.hpp>

#include "command.hpp"
#include "snapshot_output.hpp"
#include "table.hpp"
#include "think_json.hpp"
#include "why_not_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <locale>
#include <ostream>
#include <sstream>

namespace reckon::cli {
namespace {

/// One think cannot tell a first request from one that is never answered.
void print_claim_hint(std::ostream& out, const Explanation& explanation) {
    if (std::ranges::count(explanation.candidates, Verdict::awaiting_claim, &Candidate::verdict) > 0) {
        out << '\n';
        print_paragraph(out,
                        "If a claim is still awaited at the next think, check that the host calls the squad's `brief` "
                        "(after adding the targets), `submit` and `settle`, or that the scenario has a \"squad\".",
                        body_indent);
    }
}

class Why final : public Command {
public:
    Usage usage() override {
        return {"why",
                "Explain one think, or why a behavior did not run in it",
                {{"FILE", &choice_.file, "A recording or a snapshot"},
                 {"--bot", &choice_.bot, "The bot's id or name, if there are several", "BOT"},
                 {"--at", &choice_.at, "Its latest think at or before this time: 12500 or 12.5s", "TIME"},
                 {"--think", &choice_.think, "Or its think of this number, from 0, where times repeat", "N"},
                 {"--not", &behavior_, "Say what stops this behavior, and what would make it win", "BEHAVIOR"},
                 {"--target", &target_, "With --not: on this target only, by id, name or X,Y", "TARGET"},
                 {"--all", &all_, "Show every target, obstacle, consideration and change"},
                 {"--json", &json_, "Print one line of JSON"}}};
    }

    Exit run(const Streams& streams) override {
        if (behavior_.empty() && !target_.empty()) {
            refuse("--target needs --not BEHAVIOR");
        }
        const Snapshot snapshot = pick_think(choice_, streams.err);
        const std::optional<WhyNot> answer = behavior_.empty() ? std::nullopt : std::optional{ask(snapshot)};
        Workspace workspace;
        const Explanation explanation = snapshot.before.explain(snapshot.now, snapshot.senses, workspace);
        const std::optional<std::string> difference = describe_difference(snapshot.thought, explanation);
        if (json_) {
            Json json;
            write_heading(json, snapshot);
            json["difference"] = difference;
            write_candidates(json, explanation, snapshot.senses);
            if (answer) {
                json["why_not"] = why_not_json(*answer);
            }
            print_json(streams.out, json);
            return Exit::success;
        }
        const Detail detail = all_ ? Detail::all : Detail::brief;
        print_heading(streams.out, snapshot);
        if (difference) {
            print_paragraph(streams.out, *difference, 2);
        }
        if (answer && !all_) {
            print_think_sentence(streams.out, explanation, snapshot.senses);
        } else {
            print_explanation(streams.out, explanation, snapshot.senses, detail);
        }
        if (answer) {
            print_why_not(streams.out, *answer, snapshot.senses, detail);
        }
        print_claim_hint(streams.out, explanation);
        print_target_names(streams.out, snapshot);
        return Exit::success;
    }

private:
    template <class T> T checked(Result<T> result) const {
        if (!result) {
            refuse(result.errors().front().message, choice_.file);
        }
        return std::move(result).value();
    }

    [[nodiscard]] WhyNot ask(const Snapshot& snapshot) const {
        const BehaviorId behavior = checked(snapshot.before.definition()->behavior(behavior_));
        return checked(
            why_not(snapshot.before, snapshot.now, snapshot.senses, behavior, pick_target(snapshot, behavior)));
    }

    /// Any id is accepted, because "the bot did not sense it" is a valid answer.
    [[nodiscard]] std::optional<TargetId> pick_target(const Snapshot& snapshot, BehaviorId behavior) const {
        if (!target_.empty() && !parse_id(target_) && detail::has_positions(*snapshot.before.definition(), behavior)) {
            return pick_position(snapshot, behavior);
        }
        if (target_.empty() || parse_id(target_)) {
            return parse_id(target_);
        }
        std::vector<Annotation> known;
        for (const GroupId group : snapshot.before.definition()->groups()) {
            for (const TargetId id : snapshot.senses.targets(group)) {
                if (std::none_of(known.begin(), known.end(), [&](const Annotation& each) { return each.id == id; })) {
                    known.push_back(annotation_in(snapshot, id));
                }
            }
        }
        return pick_named(known, target_, "target", choice_.file).id;
    }

    /// `4,-2.5`, or `(4, -2.5)` as it is printed.
    [[nodiscard]] TargetId pick_position(const Snapshot& snapshot, BehaviorId behavior) const {
        std::string numbers = target_;
        std::ranges::replace_if(
            numbers, [](char letter) { return letter == '(' || letter == ',' || letter == ')'; }, ' ');
        std::istringstream in{numbers};
        in.imbue(std::locale::classic());
        MapPosition position;
        if (std::string rest; !(in >> position.x >> position.y) || in >> rest) {
            refuse(fmt::format("the targets of {} are positions, so --target takes X,Y, not {}",
                               detail::quote(snapshot.before.definition()->name(behavior)), detail::quote(target_)));
        }
        return position_id(position);
    }

    ThinkChoice choice_;
    std::string behavior_;
    std::string target_;
    bool all_ = false;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Command> make_why() {
    return std::make_unique<Why>();
}

} // namespace reckon::cli
