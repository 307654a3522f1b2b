#include "story.hpp"

#include <iomanip>
#include <iostream>
#include <sstream>
#include <vector>

namespace examples {
namespace {

const reckon::BehaviorSpec& spec_of(const reckon::Definition& definition, const reckon::Decision& decision) {
    return definition.resolved().behaviors.at(definition.index(decision.behavior).value_or(0));
}

} // namespace

std::filesystem::path source_file(std::string_view name) {
    return std::filesystem::path{RECKON_EXAMPLES_DIR} / name;
}

Story::Story(std::ostream& out, StoryFiles files) : out_(out), files_(std::move(files)) {
    if (files_.recording) {
        recorder_ = reckon::Recorder::create(*files_.recording).value();
    }
    workspace_.set_observer(this);
}

void Story::name(std::uint64_t id, const std::string& name) {
    names_[id] = name;
    if (recorder_) {
        recorder_->annotate(now_, {.id = id, .name = name});
    }
}

void Story::scene(std::string_view title) {
    out_ << "\n== " << title << '\n';
}

void Story::say(reckon::Time now, std::string_view text) {
    print(now, "--", text);
}

void Story::end() {
    if (recorder_) {
        recorder_->finish().value();
        out_ << "\nRecorded " << recorder_->thinks() << " thinks.\n";
    }
}

void Story::on_think(const reckon::Brain& before, reckon::Time now, const reckon::Senses& senses,
                     const reckon::Thought& thought) {
    now_ = now;
    if (recorder_) {
        recorder_->on_think(before, now, senses, thought);
    }
    if (other_ != nullptr) {
        other_->on_think(before, now, senses, thought);
    }
    const auto who = names_.find(before.bot());
    if (who == names_.end()) {
        return;
    }
    const reckon::Definition& definition = *before.definition();
    for (const reckon::Decision& decision : thought.started) {
        std::string text{definition.name(decision.behavior)};
        if (decision.target) {
            text += ": " + target_name(definition, decision);
        }
        if (!spec_of(definition, decision).steps.empty()) {
            text += " (" + std::string{definition.name(decision.type)} + ')';
        }
        // A decision that repeats the last one is not printed again.
        if (std::string& last = last_printed_[before.bot()]; last != text) {
            print(now, who->second, text);
            last = text;
        }
    }
}

void Story::on_refusal(const reckon::Brain& brain, reckon::Time now, const reckon::Senses& senses,
                       const reckon::Thought& thought) {
    if (recorder_) {
        recorder_->on_refusal(brain, now, senses, thought);
    }
    if (other_ != nullptr) {
        other_->on_refusal(brain, now, senses, thought);
    }
}

bool Story::watches(reckon::BotId bot) const {
    return (recorder_ && recorder_->watches(bot)) || (other_ != nullptr && other_->watches(bot));
}

void Story::mark(const reckon::Mark& event) {
    if (recorder_) {
        recorder_->mark(event);
    }
    if (other_ != nullptr) {
        other_->mark(event);
    }
}

std::string Story::target_name(const reckon::Definition& definition, const reckon::Decision& decision) const {
    const reckon::TargetId id = decision.target.value_or(0);
    for (const reckon::GroupSpec& group : definition.resolved().groups) {
        if (group.positions && group.name == spec_of(definition, decision).targets) {
            std::ostringstream point;
            point << reckon::position_of(id).x << ", " << reckon::position_of(id).y;
            return point.str();
        }
    }
    return names_.contains(id) ? names_.at(id) : std::to_string(id);
}

void Story::print(reckon::Time now, std::string_view who, std::string_view text) {
    const auto tenths = now.count() / 100;
    std::ostringstream line;
    line << std::setw(4) << tenths / 600 << ':' << std::setfill('0') << std::setw(2) << tenths / 10 % 60 << '.'
         << tenths % 10 << "  " << std::setfill(' ') << std::left << std::setw(8) << who << ' ' << text << '\n';
    out_ << line.str();
}

int run(int argc, char** argv, void (*tell_story)(Story&)) {
    const std::vector<std::string> words(argv, argv + argc);
    StoryFiles files;
    for (std::size_t i = 1; i < words.size(); i += 2) {
        if (i + 1 == words.size() || (words[i] != "--record" && words[i] != "--flights")) {
            const bool help = words[i] == "--help" || words[i] == "-h";
            (help ? std::cout : std::cerr) << "Usage: " << words[0] << " [--record FILE] [--flights FOLDER]\n";
            return help ? 0 : 2;
        }
        (words[i] == "--record" ? files.recording : files.flights) = words[i + 1];
    }
    try {
        Story story{std::cout, files};
        tell_story(story);
        story.end();
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}

} // namespace examples
