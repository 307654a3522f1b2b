#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/recorder.hpp>
#include <reckon/regression.hpp>

#include "regression/definition_mapping.hpp"
#include "regression/find_tests.hpp"
#include "regression/judge_scenario.hpp"
#include "regression/snapshot_comments.hpp"

#include <algorithm>

namespace reckon {
namespace {

[[noreturn]] void fail(std::string message) {
    throw_bad_result({Error{std::move(message)}});
}

std::string lacking_text(const std::string& key) {
    return "not updated: the new decision depends on " + detail::printable(key) +
           ", which the file lacks; assume a value for it";
}

/// Decides recorded thinks again under the new definition, in a form that can be stored.
class Redecider {
public:
    Redecider(const DefinitionPtr& definition, const TestOptions& options)
        : mappings_(detail::DefinitionMappings::create(definition, options.diff.assumptions).value()) {}

    Snapshot redecide(const RecordedThink& think, std::span<const Expectation> expectations = {}) {
        detail::DefinitionMapping& mapping = mappings_.find_or_add(think.before.definition());
        mapping.check_storable().value();
        if (!shares_a_behavior(*mapping.recorded(), *mapping.definition())) {
            fail("not updated: it has no behavior in common with the definition, so it is another bot's test");
        }
        Carried carried = mapping.carry(think, expectations, workspace_);
        if (!carried.lacking.empty() && !expectations.empty()) {
            fail(lacking_text(carried.lacking));
        }
        if (!carried.lacking.empty()) {
            fail("not updated: the file changed while it was being tested");
        }
        return std::move(carried.snapshot);
    }

    void forget(BotId bot) { mappings_.forget(bot); }

private:
    static bool shares_a_behavior(const Definition& recorded, const Definition& edited) {
        const auto& behaviors = recorded.spec().behaviors;
        return behaviors.empty() || std::any_of(behaviors.begin(), behaviors.end(), [&](const BehaviorSpec& behavior) {
                   return static_cast<bool>(edited.behavior(behavior.name));
               });
    }

    detail::DefinitionMappings mappings_;
    Workspace workspace_;
};

/// Copies a recording with each think decided again.
class Rewriter final : public RecordingListener {
public:
    Rewriter(const DefinitionPtr& definition, const std::filesystem::path& file, const TestOptions& options)
        : recorder(Recorder::create(file, Recorder::Unfinished::discard).value()), redecider_(definition, options),
          options_(options) {}

    void on_think(const RecordedThink& think) override {
        const Snapshot now = redecider_.redecide(think);
        recorder.on_think(now.before, now.now, now.senses, now.thought);
    }

    void on_annotation(Time time, const Annotation& annotation) override { recorder.annotate(time, annotation); }

    void on_despawn(Time time, std::uint64_t id) override {
        redecider_.forget(id);
        recorder.despawn(time, id);
    }

    void on_mark(const Mark& mark) override { recorder.mark(mark); }

    void on_gap(const Gap& gap) override {
        redecider_.forget(gap.bot);
        recorder.gap(gap.time, gap.bot, gap.thinks);
    }

    void on_recorded_refusal(const RecordedRefusal& refusal) override { recorder.refusal(refusal); }
    void on_trigger(const Trigger& trigger) override { recorder.trigger(trigger); }

    bool on_progress(std::uint64_t bytes, std::uint64_t total) override {
        recorder.status().value();
        return !options_.diff.progress || options_.diff.progress({bytes, total});
    }

    Recorder recorder;

private:
    Redecider redecider_;
    const TestOptions& options_;
};

/// Gives a file a second name that no other file has: `FILE.original`, or `FILE.original-2` and so on. A hard link
/// takes no time or space and has the same access rights. A file system without hard links gets a copy.
std::filesystem::path keep_original(const std::filesystem::path& file) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path real = fs::is_symlink(file, error) ? fs::canonical(file, error) : file;
    for (int number = 1;; ++number) {
        fs::path original = real;
        original += number == 1 ? ".original" : ".original-" + std::to_string(number);
        if (fs::exists(fs::symlink_status(original, error))) {
            continue;
        }
        if (fs::create_hard_link(real, original, error); error && !fs::copy_file(real, original, error)) {
            fail("not updated: cannot keep the original recording: " + error.message());
        }
        return original;
    }
}

/// For a diff that is whole, and has judged something.
TestStatus status_of(const Diff& diff) {
    if (diff.flipped > 0 || diff.breaking > 0) {
        return TestStatus::failed;
    }
    return diff.undecidable > 0 ? TestStatus::undecidable : TestStatus::passed;
}

/// One file's test. Its steps throw `BadResult`.
class FileTest {
public:
    FileTest(const DefinitionPtr& definition, const std::filesystem::path& file, const TestOptions& options,
             bool update)
        : definition_(definition), options_(options), update_(update), result_{.file = file} {}

    TestResult run() && {
        try {
            judge();
            result_.status = status();
            if (update_ && (result_.status == TestStatus::failed || passes_only_by_assumption())) {
                accept();
            }
        } catch (const BadResult& bad) {
            result_.status = TestStatus::error;
            result_.errors = bad.errors();
        }
        for (Error& error : result_.errors) {
            error.file = error.file.empty() ? detail::path_text(result_.file) : error.file;
        }
        return std::move(result_);
    }

private:
    void judge() {
        result_.kind = detail::test_kind(result_.file).value();
        if (result_.kind == FileKind::snapshot) {
            const Snapshot snapshot = load_snapshot(result_.file).value();
            result_.note = snapshot.note;
            result_.diff = diff(snapshot, definition_, options_.diff).value();
        } else if (result_.kind == FileKind::recording) {
            result_.diff = diff(result_.file, definition_, options_.diff).value();
        } else if (result_.kind == FileKind::scenario) {
            detail::judge_scenario(definition_, options_, result_, update_ ? &corrections_ : nullptr);
        } else {
            if (std::error_code ignored; std::filesystem::file_size(result_.file, ignored) == 0) {
                fail("the file is empty");
            }
            const bool is_known = result_.kind != FileKind::unknown;
            fail("not a snapshot, a recording or a scenario" +
                 (is_known ? ", but a " + std::string{to_string(result_.kind)} : ""));
        }
    }

    [[nodiscard]] TestStatus status() const {
        const Diff& diff = result_.diff;
        if (diff.stopped) {
            return TestStatus::stopped;
        }
        if (diff.damage) {
            throw_bad_result({*diff.damage});
        }
        if (diff.thinks == 0 && !diff.refusals.empty()) {
            fail("every think of the recording was refused, so it tests nothing");
        }
        if (diff.thinks == 0) {
            fail(result_.kind == FileKind::scenario ? R"(no line has "expect", so the scenario tests nothing)"
                                                    : "the recording has no think, so it tests nothing");
        }
        return status_of(diff);
    }

    [[nodiscard]] bool passes_only_by_assumption() const {
        if (result_.status != TestStatus::passed || options_.diff.assumptions.empty() ||
            result_.kind == FileKind::scenario) {
            return false;
        }
        const DiffOptions unaided{.progress = options_.diff.progress};
        const Result<Diff> without = result_.kind == FileKind::snapshot
                                         ? diff(load_snapshot(result_.file).value(), definition_, unaided)
                                         : diff(result_.file, definition_, unaided);
        return without.value().undecidable > 0;
    }

    void accept() {
        if (const std::optional<std::string> refusal = why_not_updatable(result_)) {
            result_.errors = {Error{*refusal}};
            return;
        }
        result_.status = TestStatus::updated;
        if (result_.kind == FileKind::snapshot) {
            accept_snapshot();
        } else if (result_.kind == FileKind::recording) {
            accept_recording();
        } else {
            detail::correct_scenario(result_.file, corrections_);
        }
    }

    void accept_snapshot() const {
        const std::string bytes = detail::read_file(result_.file, std::size_t{1} << 30U).value();
        Snapshot old = parse_snapshot(bytes, detail::path_text(result_.file)).value();
        Snapshot now = Redecider{definition_, options_}.redecide(detail::SnapshotThink{old}.get(), old.expectations);
        now.note = std::move(old.note);
        now.annotations = std::move(old.annotations);
        now.expectations = std::move(old.expectations);
        std::string fresh = snapshot_bytes(now, snapshot_form(bytes)).value();
        if (snapshot_form(bytes) == SnapshotForm::text) {
            fresh = detail::encode_like(bytes, detail::with_comments_of(detail::decode_text(bytes, {}).value(), fresh));
            if (const Result<Snapshot> again = parse_snapshot(fresh, {}); !again) {
                fail("not updated: with its comments it would not load: " + again.errors().front().message);
            }
        }
        replace_file(result_.file, fresh).value();
    }

    void accept_recording() {
        Rewriter rewriter{definition_, result_.file, options_};
        const RecordingEnd end = read_recording(result_.file, rewriter).value();
        if (end.damage) {
            throw_bad_result({*end.damage});
        }
        if (end.stopped) {
            result_.status = TestStatus::stopped;
            return;
        }
        const std::filesystem::path original = keep_original(result_.file);
        rewriter.recorder.finish().value();
        result_.original = original;
    }

    const DefinitionPtr& definition_;
    const TestOptions& options_;
    bool update_;
    TestResult result_;
    detail::Corrections corrections_;
};

} // namespace

std::optional<std::string> why_not_updatable(const TestResult& result) {
    const Diff& diff = result.diff;
    if (std::ranges::any_of(diff.flips, [](const FlipGroup& group) { return !group.unmet.empty(); })) {
        return "not updated: it states what is right, so fix the definition or edit that expectation by hand";
    }
    if (!diff.broken_rules.empty()) {
        return "not updated: it breaks the rule " + detail::quote(diff.broken_rules.front().rule);
    }
    if (diff.undecidable > 0) {
        return "not updated: it has undecidable thinks";
    }
    const auto unknown =
        std::ranges::find_if(diff.flips, [](const FlipGroup& group) { return !group.lacking.empty(); });
    return unknown != diff.flips.end() ? std::optional{lacking_text(unknown->lacking)} : std::nullopt;
}

TestResult run_test(const DefinitionPtr& definition, const std::filesystem::path& file, const TestOptions& options) {
    return FileTest{definition, file, options, false}.run();
}

TestResult test_snapshot(const DefinitionPtr& definition, const Snapshot& snapshot, const TestOptions& options) {
    Result<Diff> judged = diff(snapshot, definition, options.diff);
    if (!judged) {
        return {.kind = FileKind::snapshot, .note = snapshot.note, .errors = judged.errors()};
    }
    const TestStatus status = status_of(judged.value());
    return {.kind = FileKind::snapshot, .status = status, .note = snapshot.note, .diff = std::move(judged).value()};
}

TestResult update_test(const DefinitionPtr& definition, const std::filesystem::path& file, const TestOptions& options) {
    return FileTest{definition, file, options, true}.run();
}

} // namespace reckon
