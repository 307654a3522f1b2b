#include "fit/fit_tests.hpp"

#include <reckon/internal/hash.hpp>
#include <reckon/scenario.hpp>

#include <algorithm>
#include <functional>

namespace reckon::detail {
namespace {

constexpr std::size_t sampled_test_thinks = 300;  ///< Of each recording that is a test.
constexpr std::size_t noted_failures = 100;       ///< In each run of such a recording.
constexpr std::size_t sampled_kept_thinks = 3000; ///< Of all kept recordings together.

/// Fills in `waiting` and `may_wait`. A gate that has since been edited may hide a wait, or let a new one begin.
void add_waits(WantedThink& wanted, const Snapshot& recorded, const Assumptions& assumptions, Workspace& workspace) {
    const Definition& definition = *wanted.think.before.definition();
    if (std::ranges::none_of(definition.program().behaviors, &CompiledBehavior::has_delay)) {
        return;
    }
    const std::vector<WaitState> waits = recorded.before.state().waits;
    for (const Candidate& candidate : recorded.before.explain(recorded.now, recorded.senses, workspace).candidates) {
        const std::string name{recorded.before.definition()->name(candidate.behavior)};
        const Result<BehaviorId> behavior = definition.behavior(name);
        if (!behavior || candidate.running ||
            !definition.program().behaviors[definition.index(behavior.value()).value()].has_delay) {
            continue;
        }
        const auto is_its = [&](const WaitState& wait) {
            return wait.behavior == name && wait.target == candidate.target;
        };
        if (candidate.verdict == Verdict::delayed) {
            wanted.waiting.push_back({behavior.value(), candidate.target});
        } else if (std::ranges::none_of(waits, is_its) && !assumptions.contains(name + ".waited")) {
            wanted.may_wait.push_back({behavior.value(), candidate.target});
        }
    }
}

/// Calls `visit` with each of these thinks. Reading on is much quicker than seeking each.
void visit_thinks(const Recording& recording, const std::set<std::pair<BotId, std::size_t>>& thinks,
                  const std::function<void(const Snapshot&)>& visit) {
    struct Picker final : RecordingListener {
        void on_think(const RecordedThink& think) override { pick(think); }

        std::function<void(const RecordedThink&)> pick;
    };
    for (const BotId bot : recording.bots()) {
        Picker picker;
        picker.pick = [&, position = std::size_t{0}](const RecordedThink& think) mutable {
            if (thinks.contains({bot, position++})) {
                visit(think.snapshot());
            }
        };
        recording.replay(bot, picker).value();
    }
}

} // namespace

FitTests::FitTests(std::span<const std::filesystem::path> files, const FitOptions& options) : options_(options) {
    for (const std::filesystem::path& path : files) {
        File& file = files_.emplace_back(File{path});
        const FileKind kind = file_kind(path).value();
        if (kind == FileKind::snapshot) {
            file.snapshot = load_snapshot(path).value();
        } else if (kind == FileKind::recording) {
            file.recording = Recording::open(path).value();
            file.thinks = sample(*file.recording, sampled_test_thinks);
        }
    }
}

std::set<FitTests::ThinkAt> FitTests::sample(const Recording& recording, std::size_t count) {
    const double share =
        static_cast<double>(count) / static_cast<double>(std::max<std::uint64_t>(recording.thinks(), 1));
    std::set<ThinkAt> thinks;
    for (const BotId bot : recording.bots()) {
        for (std::size_t position = 0; position < recording.times(bot).size(); ++position) {
            if (unit_draw(mix(mix(0, bot), position)) < share) {
                thinks.emplace(bot, position);
            }
        }
    }
    return thinks;
}

TestResult FitTests::run(const DefinitionPtr& definition, std::size_t test) {
    File& file = files_[test];
    const TestOptions options{{options_.assumptions, file.recording ? noted_failures : 0}, options_.seed};
    TestResult result =
        file.snapshot ? test_snapshot(definition, *file.snapshot, options) : run_test(definition, file.path, options);
    result.file = file.path;
    const auto note = [&](const auto& groups) {
        for (const auto& group : groups) {
            for (const ThinkLocation& location : group.locations) {
                file.thinks.emplace(location.bot, location.position);
            }
        }
    };
    note(result.diff.flips);
    note(result.diff.lacking);
    note(result.diff.broken_rules);
    return result;
}

KeptThinks FitTests::kept(const DefinitionPtr& definition, FitEffort& effort) const {
    const DiffOptions options{.assumptions = options_.assumptions,
                              .progress = [&](const DiffProgress& /*now*/) { return effort.goes_on(); }};
    KeptThinks sum;
    for (const Recording* recording : options_.keep) {
        const Diff found = effort.goes_on() ? diff(*recording, definition, options).value() : Diff{};
        sum = {sum.thinks + found.thinks, sum.flipped + found.flipped, sum.undecidable + found.undecidable};
    }
    return effort.is_stopped() ? KeptThinks{} : sum;
}

FitTests::Tools& FitTests::tools_for(const DefinitionPtr& definition) {
    if (!tools_ || tools_->definition != definition) {
        tools_ = Tools{definition, Carrier::create(definition, options_.assumptions).value(), RuleChecker{definition}};
    }
    return *tools_;
}

WantedThink FitTests::carried(const Snapshot& recorded, const DefinitionPtr& definition) {
    Tools& tools = tools_for(definition);
    WantedThink wanted{tools.carrier.carry(recorded).value().snapshot, recorded.expectations.empty()};
    Snapshot& think = wanted.think;
    think.annotations = {};
    wanted.rules = tools.rules.demands(think.before, think.senses, think.thought);
    add_waits(wanted, recorded, options_.assumptions, workspace_);
    for (std::size_t index = 0; wanted.is_exact && index < recorded.thought.active.size(); ++index) {
        const Decision& decision = recorded.thought.active[index];
        think.expectations.push_back({.behavior = std::string{recorded.senses.definition()->name(decision.behavior)},
                                      .target = decision.target});
    }
    return wanted;
}

std::vector<WantedThink> FitTests::played(const std::filesystem::path& file, const DefinitionPtr& definition) {
    ScenarioReader reader = ScenarioReader::open(definition, file).value();
    ScenarioPlayer player{definition, {options_.seed}};
    std::vector<WantedThink> thinks;
    while (const std::optional<ScenarioLine> line = reader.next().value()) {
        PlayedThink think = player.play(*line).value();
        think.senses = player.with_answers(think);
        std::vector<RuleDemand> rules = tools_for(definition).rules.demands(think.before, think.senses, think.thought);
        std::vector<Expectation> expected = line->expectations;
        for (const ExpectedDecision& decision : line->expect.value_or(std::vector<ExpectedDecision>{})) {
            expected.push_back(
                {.behavior = std::string{definition->name(decision.behavior)}, .target = decision.target});
        }
        if (line->expect || !expected.empty() || !rules.empty()) {
            thinks.push_back({{std::move(think.before),
                               line->time,
                               std::move(think.senses),
                               think.thought,
                               {},
                               {},
                               std::move(expected)},
                              line->expect.has_value(),
                              std::move(rules)});
            thinks.back().line = line->number;
            add_waits(thinks.back(), thinks.back().think, {}, workspace_);
        }
    }
    return thinks;
}

void FitTests::add_goals(std::size_t test, const DefinitionPtr& definition, MovedParts& parts,
                         std::deque<FitGoal>& goals) {
    const auto add = [&](WantedThink wanted) {
        const ThinkLocation location{wanted.think.before.bot(), wanted.think.now, 0, wanted.line};
        goals.push_back({ThinkModel{std::move(wanted), parts, workspace_}, test, location});
    };
    if (test >= files_.size()) {
        for (const auto& [rule, think] : rule_breaks_) {
            if (files_.size() + rule == test) {
                WantedThink wanted = carried(think, definition);
                wanted.think.expectations.clear();
                wanted.is_exact = false;
                std::erase_if(wanted.rules,
                              [&](const RuleDemand& demand) { return files_.size() + demand.rule != test; });
                add(std::move(wanted));
            }
        }
    } else if (const File& file = files_[test]; file.snapshot) {
        add(carried(*file.snapshot, definition));
    } else if (file.recording) {
        visit_thinks(*file.recording, file.thinks, [&](const Snapshot& think) { add(carried(think, definition)); });
    } else {
        for (WantedThink& wanted : played(file.path, definition)) {
            add(std::move(wanted));
        }
    }
}

void FitTests::add_kept_goals(const DefinitionPtr& definition, MovedParts& parts, std::deque<FitGoal>& goals) {
    std::uint64_t all = 0;
    for (const Recording* recording : options_.keep) {
        all += recording->thinks();
    }
    for (const Recording* recording : options_.keep) {
        const std::uint64_t share = sampled_kept_thinks * recording->thinks() / std::max<std::uint64_t>(all, 1);
        visit_thinks(*recording, sample(*recording, share), [&](const Snapshot& think) {
            WantedThink wanted = carried(think, definition);
            wanted.rules.clear();
            if (ThinkModel model{std::move(wanted), parts, workspace_}; model.loss(parts) == 0) {
                goals.push_back({std::move(model)});
            }
        });
    }
}

} // namespace reckon::detail
