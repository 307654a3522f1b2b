#include <reckon/internal/pick_think.hpp>

#include "command.hpp"
#include "why_answer.hpp"

#include <algorithm>
#include <iterator>

namespace reckon::cli {
namespace {

class Why final : public Command {
public:
    Usage usage() override {
        Usage usage{"why",
                    "Explain one think, or why a behavior did not run in it",
                    {{"FILE", &choice_.file, "A recording or a snapshot"},
                     {"--bot", &choice_.bot, "The bot's id or name, if there are several", "BOT"},
                     {"--at", &choice_.at, "Its latest think at or before this time: 12500 or 12.5s", "TIME"},
                     {"--think", &choice_.think, "Or its think of this number, from 0, where times repeat", "N"}}};
        std::ranges::copy(question_.arguments(), std::back_inserter(usage.arguments));
        usage.arguments.push_back({"--json", &json_, "Print one line of JSON"});
        return usage;
    }

    Exit run(const Streams& streams) override {
        question_.check();
        print_answer(streams.out, pick_think(choice_, streams.err), question_, json_, choice_.file);
        return Exit::success;
    }

private:
    ThinkChoice choice_;
    WhyQuestion question_;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Command> make_why() {
    return std::make_unique<Why>();
}

} // namespace reckon::cli
