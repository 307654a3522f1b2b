#include "tests/storage/story.hpp"

#include <reckon/definition_file.hpp>

#include <algorithm>
#include <bit>
#include <fstream>
#include <limits>
#include <random>
#include <sstream>

namespace reckon::test {
namespace {

constexpr std::string_view story_definition = R"(format = 1
sets = ["healer"]
[inputs]
health = { range = [0, 100] }
mana = {}
[targets.enemies]
distance = { range = [0, 40] }
visible = { lazy = true }
[priorities]
combat = { rank = 2 }
rest = { rank = 1 }
[[behavior]]
name = "strike"
type = "Attack"
priority = "combat"
targets = "enemies"
retry_after = "5s"
claim = { limit = 1 }
considerations = [
  { input = "target.distance", curve = "linear", invert = true },
  { input = "target.visible", is = true },
]
[[behavior]]
name = "heal"
priority = "rest"
set = "healer"
weight = 0.6
delay = ["2s", "2s"]
considerations = [{ input = "health", below = 50 }]
[[behavior]]
name = "idle"
priority = "rest"
weight = 0.5
)";

Brain story_brain() {
    const DefinitionPtr definition = parse_definition(story_definition, "story.toml").value();
    const PriorityId combat = definition->priority("combat").value();
    const PriorityId rest = definition->priority("rest").value();
    Brain brain{definition, 7, 99};
    brain.set_enabled(definition->set("healer").value(), true).value();
    brain.set_weight_scale(definition->behavior("idle").value(), 0.5F).value();
    brain.set_priority(definition->behavior("heal").value(), combat).value();
    brain.set_exclusion(combat, rest, true).value();
    brain.set_exclusive(rest, true).value();
    brain.set_max_active(2).value();
    return brain;
}

Senses story_senses(const DefinitionPtr& definition, float health) {
    const GroupId enemies = definition->group("enemies").value();
    const TargetInputId distance = definition->input(enemies, "distance").value();
    Senses senses{definition};
    senses.set(definition->input("health").value(), health);
    senses.set(definition->input("mana").value(), std::numeric_limits<float>::quiet_NaN());
    senses.add_target(enemies, ogre).set(distance, 10);
    senses.add_target(enemies, 3).set(distance, std::numeric_limits<float>::infinity());
    senses.set_claim({definition->behavior("strike").value(), ogre, ClaimStatus::granted});
    return senses;
}

/// Writes words, each followed by a space.
class WordWriter {
public:
    template <class... Values> void add(const Values&... values) { (put(values), ...); }
    [[nodiscard]] std::string text() const { return out_.str(); }

private:
    template <class Value> void put(const Value& value) { out_ << value << ' '; }
    template <class Value> void put(const std::optional<Value>& value) { value ? put(*value) : put("none"); }
    void put(Time time) { put(time.count()); }
    void put(float value) { put(std::bit_cast<std::uint32_t>(value)); }
    void put(Value value) { add(static_cast<int>(value.form()), value.number(), value.id()); }
    void put(StopReason reason) { put(to_string(reason)); }

    std::ostringstream out_;
};

void add_state(WordWriter& words, const BrainState& state) {
    words.add("\nstate", state.bot, state.seed, state.runs_started, state.clock, state.changes.max_active);
    for (const std::string& set : state.sets) {
        words.add("set", set);
    }
    words.add("kind", state.kind);
    for (const std::string& set : state.sets_off) {
        words.add("off", set);
    }
    for (const RunState& run : state.runs) {
        words.add("run", run.behavior, run.type, run.target, run.run, run.started, run.reported, run.restored,
                  int{run.step}, run.step_done);
        for (const auto& [subject, since] : run.failing) {
            words.add("failing", subject, since);
        }
    }
    for (const HistoryEntry& entry : state.history) {
        words.add(to_string(entry.map), entry.name, entry.target, entry.time, int{entry.repeats});
    }
    for (const PauseState& pause : state.pauses) {
        words.add("pause", pause.behavior, pause.target, pause.time, pause.spent);
    }
    for (const WaitState& wait : state.waits) {
        words.add("wait", wait.behavior, wait.target, wait.ready);
    }
    const auto add_all = [&](const auto& map) {
        for (const auto& entry : map) {
            words.add("change", entry.first, entry.second);
        }
    };
    add_all(state.changes.priorities);
    add_all(state.changes.weight_scales);
    add_all(state.changes.exclusive);
    for (const auto& [priorities, excluded] : state.changes.exclusions) {
        words.add("exclusion", priorities.first, priorities.second, excluded);
    }
}

void add_senses(WordWriter& words, const Definition& definition, const Senses& senses) {
    for (const InputId input : definition.inputs()) {
        words.add(definition.name(input), senses.value(input));
    }
    for (const GroupId group : definition.groups()) {
        for (std::size_t i = 0; i < senses.targets(group).size(); ++i) {
            words.add(definition.name(group), senses.targets(group)[i]);
            for (const TargetInputId input : definition.inputs(group)) {
                words.add(senses.value(input, i));
            }
        }
    }
    for (const BehaviorId behavior : definition.behaviors()) {
        for (const Claim& claim : senses.claims()) {
            if (claim.behavior == behavior) {
                words.add("claim", definition.name(behavior), claim.target, claim.status == ClaimStatus::taken);
            }
        }
    }
}

void add_thought(WordWriter& words, const Definition& definition, const Thought& thought) {
    const auto add = [&](const auto& what, const Decision& decision) {
        words.add(what, definition.name(decision.behavior), definition.name(decision.type), decision.target,
                  decision.run, decision.score, decision.step);
    };
    words.add("\nthought", thought.time, thought.nan_inputs, to_string(thought.refusal));
    for (const Decision& decision : thought.active) {
        add("active", decision);
    }
    for (const Decision& decision : thought.started) {
        add("started", decision);
    }
    for (const Stop& stop : thought.stopped) {
        add(stop.reason, stop.decision);
    }
    for (const ClaimRequest& request : thought.claims) {
        words.add("request", definition.name(request.behavior), request.target, request.score);
    }
}

} // namespace

Story::Story() {
    Brain brain = story_brain();
    RecordingEncoder encoder;
    Collector collector;
    collector.next = &encoder;
    Workspace workspace;
    workspace.set_observer(&collector);
    const auto think = [&](std::int64_t now, float health) {
        Senses senses = story_senses(brain.definition(), health);
        return brain.think(Time{now}, senses, workspace, [](const Question&) { return true; });
    };
    const Annotation hero{7, "Zoë", "party", MapPosition{1.5F, -2}};
    encoder.annotate(Time{1000}, hero);
    const Thought first = think(1000, 80.5F);
    brain.finish(first.active[0], Outcome::failed, Time{1200});
    think(1500, 40);
    think(2000, 40);
    encoder.gap(Time{2500}, 7, 3);
    think(3000, 40);
    think(7000, 40);
    encoder.despawn(Time{8000}, 7);
    recording = finished(encoder);
    thinks = std::move(collector.thinks);
    thinks.back().note = "back to the fight";
    thinks.back().annotations = {hero};
}

void Collector::on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) {
    thinks.push_back({before, now, senses, thought});
    if (next != nullptr) {
        next->on_think(before, now, senses, thought);
    }
}

Thought think_in(const RandomWorld& world, Brain& brain, Workspace& workspace, Duration clock_offset) {
    Senses senses{brain.definition()};
    world.meddle(brain, clock_offset);
    world.fill(senses, Lazy::withheld);
    return brain.think(world.now + clock_offset, senses, workspace,
                       [&](const Question& question) { return world.answer(question); });
}

std::string describe(const Snapshot& snapshot) {
    WordWriter words;
    words.add("now", snapshot.now);
    add_senses(words, *snapshot.before.definition(), snapshot.senses);
    add_state(words, snapshot.before.state());
    add_thought(words, *snapshot.before.definition(), snapshot.thought);
    return words.text();
}

std::vector<std::string> describe(const std::vector<Snapshot>& snapshots) {
    std::vector<std::string> texts;
    texts.reserve(snapshots.size());
    for (const Snapshot& snapshot : snapshots) {
        texts.push_back(describe(snapshot));
    }
    return texts;
}

std::string finished(RecordingEncoder& encoder) {
    encoder.status().value();
    std::string bytes = RecordingEncoder::header();
    encoder.take(bytes);
    return bytes + RecordingEncoder::footer();
}

Result<RecordingEnd> decode(std::string_view bytes, RecordingListener& listener) {
    RecordingDecoder decoder{"test.recording"};
    static_cast<void>(decoder.feed(bytes, listener)); // `end` has the error too.
    return decoder.end();
}

std::filesystem::path sample_path(std::string_view name) {
    return std::filesystem::path{RECKON_SOURCE_DIR} / "tests/data/formats" / name;
}

std::string bytes_of(const std::filesystem::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream{file, std::ios::binary}.rdbuf();
    return bytes.str();
}

Folder::Folder() {
    do {
        path_ = std::filesystem::temp_directory_path() / ("reckon-storage-" + std::to_string(std::random_device{}()));
    } while (!std::filesystem::create_directory(path_));
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::vector<std::string> Folder::names() const {
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator{path_}) {
        found.push_back(entry.path().filename().string());
    }
    std::sort(found.begin(), found.end());
    return found;
}

} // namespace reckon::test
