#pragma once

#include <reckon/carry.hpp>
#include <reckon/definition_document.hpp>
#include <reckon/describe.hpp>
#include <reckon/inspector.hpp>
#include <reckon/recording.hpp>
#include <reckon/snapshot.hpp>
#include <reckon/types/explanation.hpp>
#include <reckon/what_if.hpp>

#include "editing/rename_log.hpp"
#include "jobs.hpp"
#include "live_stream.hpp"
#include "pause_rule.hpp"
#include "teach/fitting.hpp"
#include "teach/test_maker.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

namespace reckon::ui {

using Panel = InspectorPanel;

/// Where the thinks come from. A scenario is played into a recording, and a snapshot is a recording of one think.
struct Source {
    std::shared_ptr<Recording> recording{}; ///< Null with only a definition open: the sandbox.
    std::string name{};
    std::filesystem::path file{}; ///< Set only for a recording's file.
};

/// Thinks that came from a live stream, and so exist nowhere else until they are saved.
struct Capture {
    std::uint64_t number = 0; ///< Each stream has its own.
    std::string name{};
    std::shared_ptr<const Recording> recording{}; ///< Hold it no longer than `Session::lend_recording` allows.
    bool on_screen = false;
};

/// The think on screen.
struct ThinkView {
    Snapshot recorded; ///< As it happened. In the sandbox: a new bot with every set on, and one target in each group.
    Snapshot tuned;    ///< Under the document's definition, and decided again.
    Snapshot shown;    ///< `tuned` with the what-if values, and decided again.
    Explanation explanation{};        ///< Of `shown`.
    std::vector<std::string> notes{}; ///< What did not carry over to the document's definition.
    TargetNames names{};              ///< For every text of describe.hpp about it.
};

/// What the Why and Tuning panels have open. It may name what an edit removed.
struct Selection {
    std::string behavior{}; ///< Empty: none.
    std::optional<TargetId> target{};
    /// An index in the behavior's considerations. Past their end are its priority's `requires`, as in a candidate.
    std::optional<std::size_t> consideration{};
    bool follows_winner = false; ///< The user has chosen nothing. An empty selection turns into this.

    bool operator==(const Selection&) const = default;
};

/// What is open under the counts at the top of Tuning.
enum class TuningList : std::uint8_t { none, flips, tests, problems, edits, fit };

/// All that the panels share. Only the thread that draws uses it. What a panel changes shows in `think_view` from the
/// next frame on, so pointers into that stay valid for a whole frame.
class Session {
public:
    Selection selection;
    /// Values that replace the think's. Going to another think clears them, and setting one pauses.
    std::vector<InputChange> what_ifs;
    /// The regression tests to count and to save to: a folder or a file. Empty: none.
    std::filesystem::path tests;
    /// Rises when the tests may have changed: another `tests`, or one was saved.
    std::uint64_t tests_version = 0;
    /// The recorded thinks that the edits flip, ordered by bot and then by position. At most 100,000 are listed.
    std::vector<std::pair<BotId, std::size_t>> flipped_thinks;
    TestMaker test_maker;
    Fitting fitting;
    TuningList tuning_list = TuningList::none;
    /// Set it to bring a panel's tab to the front.
    std::optional<Panel> raise;
    /// Set it to a key of the definition, and Tuning or Definition comes to the front and scrolls to that field.
    SpecPath sought;
    /// What the panels advise while the source has no think.
    std::string advice_while_empty;
    /// Set in each frame in which a field may hold an edit that the document lacks. The file is not merged meanwhile.
    bool editing_field = false;
    bool playing = false;
    float speed = 1;
    PauseRule pause_rule;

    void show_list(TuningList list) noexcept {
        tuning_list = list;
        raise = Panel::tuning;
    }

    // The definition

    /// Null until something is open; then the panels are not drawn. Edit it directly.
    [[nodiscard]] DefinitionDocument* document() noexcept { return document_ ? &*document_ : nullptr; }
    void set_document(DefinitionDocument document);
    /// Rises with each `set_document`.
    [[nodiscard]] std::uint64_t document_version() const noexcept { return document_version_; }
    /// Call it before the edit that makes the rename.
    void note_rename(Rename rename) { rename_log_.add(std::move(rename)); }
    /// For all that is read from a recording. Never null, and another object whenever the renames change.
    [[nodiscard]] RenamesPtr renames() const;

    // The thinks

    /// A stream on screen that has unsaved thinks stays among the `unsaved_captures`.
    void set_source(Source source);
    /// Shows a live stream in place of any source. `append` feeds it, and `end_stream` leaves what came as a recording.
    void begin_stream(std::string name, std::size_t limit = LiveStream::usual_limit);
    void append(std::string_view bytes);
    void end_stream() noexcept { stream_ended_ = true; }
    /// The bytes that a live stream keeps at most, once it has had to drop its oldest thinks.
    [[nodiscard]] std::optional<std::size_t> trimmed_to() const noexcept { return trimmed_to_; }
    [[nodiscard]] const std::string& source_name() const noexcept { return source_.name; }
    [[nodiscard]] bool is_live() const noexcept { return stream_ != nullptr; }
    /// Null in the sandbox. Valid for this frame.
    [[nodiscard]] const Recording* recording() const noexcept { return source_.recording.get(); }
    /// For a job's `work` to capture. Keep it nowhere else: a live stream waits until every copy is gone.
    [[nodiscard]] std::shared_ptr<const Recording> lend_recording() const noexcept { return source_.recording; }
    /// Rises with each new source, and every few seconds while a live one grows: the time to analyze it again.
    [[nodiscard]] std::uint64_t recording_version() const noexcept { return recording_version_; }
    /// Rises with each new source, and when a live one drops its oldest thinks: indices are then invalid.
    [[nodiscard]] std::uint64_t source_version() const noexcept { return source_version_; }

    /// The streams that have unsaved thinks, oldest first. Of those that were replaced, it keeps at most this many:
    /// the latest, and those with the most thinks.
    static constexpr std::size_t earlier_capture_limit = 4;
    [[nodiscard]] std::vector<Capture> unsaved_captures() const;
    /// Notes that a capture is saved or given up: all of it, or as it was with this many thinks.
    void release_capture(std::uint64_t number, std::optional<std::uint64_t> thinks = std::nullopt);
    /// The number of the capture on screen. 0 if the source is a file, or there is none.
    [[nodiscard]] std::uint64_t capture_number() const noexcept { return capture_number_; }

    [[nodiscard]] const Source& source() const noexcept { return source_; }
    /// Whether the definition has a file or edits, and so is more than a copy of a recording's.
    [[nodiscard]] bool has_own_definition() const noexcept;
    /// The recording that is compared with the one on screen. It has no `recording` if there is none, and never grows.
    [[nodiscard]] const Source& other_source() const noexcept { return other_source_; }
    /// Rises whenever `other_source` changes.
    [[nodiscard]] std::uint64_t other_version() const noexcept { return other_version_; }
    void compare_with(Source other);
    /// The selected bot in `other_source`: the only one with its name, or else the one with its id.
    [[nodiscard]] std::optional<BotId> compared_bot() const;
    /// Shows this source at the same bot and time, as far as it has them. A copy of a recording's definition follows
    /// it, unless it is being fitted.
    void set_source_in_place(Source source);
    /// Whether there is another source, and the one on screen is a recording's file too.
    [[nodiscard]] bool can_switch_source() const noexcept;
    /// Swaps the two, if it can, and stays at the same bot and time.
    void switch_source();

    // The current bot and time

    /// None without a recording, or while it has no think.
    [[nodiscard]] std::optional<BotId> bot() const noexcept { return bot_; }
    [[nodiscard]] Time time() const noexcept { return time_; }
    /// The index of the bot's think at `time`. None before its first.
    [[nodiscard]] std::optional<std::size_t> think_index() const noexcept { return think_index_; }

    /// Keeps the time, unless that is before the bot's first think.
    void select_bot(BotId bot);
    /// For a bot that the live stream lacked until now: selects it at its next think, and marks the gap before that.
    void await_bot(BotId bot);
    void seek(Time time);
    /// Pauses at one think.
    void go_to(BotId bot, std::size_t index);
    /// What made `pause_rule` pause here: `Ann starts flee`. Empty anywhere else.
    [[nodiscard]] const std::string& pause_cause() const noexcept { return pause_cause_; }
    /// Pauses, and shows a think of its own, such as a failing test's, until one of the three above is called. If the
    /// recording has that moment, the current bot and time go there.
    void visit(Snapshot snapshot, std::string title);
    /// The same, but the think follows no rename, because `reckon test` knows of none.
    void visit_test(Snapshot snapshot, std::string title);
    /// The think on screen and a title for it, if the user has paused there: to `visit` once its source is gone.
    [[nodiscard]] std::optional<std::pair<Snapshot, std::string>> paused_think() const;
    void end_visit();
    /// The title of the visit; empty if there is none.
    [[nodiscard]] const std::string& visiting() const noexcept { return visit_title_; }

    /// Whether it visits a think that the recording lacks. `bot` and `time` are then only the place to go back to, and
    /// no panel may show them as the present.
    [[nodiscard]] bool is_elsewhere() const noexcept { return visit_ && !visit_is_recorded_; }

    /// Null if there is no think to show.
    [[nodiscard]] const ThinkView* think_view() const noexcept { return think_view_ ? &*think_view_ : nullptr; }
    /// Rises whenever `think_view` changes: by going elsewhere, an edit or a what-if value.
    [[nodiscard]] std::uint64_t think_version() const noexcept { return think_version_; }

    // Wording

    /// The host's name for a bot or a target, or else its number. `Wolf #7` if another bot, or another target of the
    /// think on screen, has that name too.
    [[nodiscard]] std::string name_of(std::uint64_t id) const;
    /// Whether a behavior's targets are positions: in the open definition or, if that lacks it, in the recording's.
    [[nodiscard]] bool targets_positions(std::string_view behavior) const;
    /// `name_of` a behavior's target, or the coordinates of a position.
    [[nodiscard]] std::string target_name(std::string_view behavior, TargetId target) const;
    /// `flee`, or `bolt on Wolf`.
    [[nodiscard]] std::string label(std::string_view behavior, std::optional<TargetId> target) const;
    /// A behavior's index in `series_color`, the same in every panel.
    [[nodiscard]] std::size_t color_index(std::string_view behavior) const;

    /// Shows errors across the top of the window, until the user dismisses them.
    void report(const std::vector<Error>& errors);
    [[nodiscard]] const std::vector<std::string>& problems() const noexcept { return problems_; }
    void dismiss_problems() noexcept { problems_.clear(); }

    [[nodiscard]] Jobs& jobs() noexcept { return jobs_; }

    /// Begins a frame: delivers jobs and live thinks, plays on, and rebuilds `think_view` if anything changed.
    void update(double seconds);

private:
    void set_capture_aside();
    void take_arrived(double seconds);
    void take_trimmed(std::shared_ptr<Recording> recording);
    void select_arrival();
    void find_namesakes();
    [[nodiscard]] std::optional<BotId> same_bot_in(const Recording& other) const;
    void follow_renames();
    void follow_winner();
    void play(double seconds);
    /// Plays on to a time, unless `pause_rule` stops it before. Thinks past a bot's count in `known` are new.
    void advance(Time time, const std::map<BotId, std::size_t>& known = {});
    [[nodiscard]] std::vector<BotId> bots_to_pause_for() const;
    void move_to(std::optional<BotId> bot, Time time, std::optional<std::size_t> index);
    [[nodiscard]] std::optional<Snapshot> read_think();
    void refresh_think_view();

    std::optional<DefinitionDocument> document_;
    std::uint64_t document_version_ = 0;
    mutable RenameLog rename_log_;
    RenamesPtr followed_renames_ = std::make_shared<Renames>(); ///< By `pause_rule` and `think_view`.
    Source source_;
    Source other_source_;
    std::uint64_t other_version_ = 0;
    std::uint64_t capture_number_ = 0;
    std::uint64_t released_thinks_ = 0; ///< Of the capture on screen.
    std::vector<Capture> earlier_captures_;
    std::unique_ptr<LiveStream> stream_;
    bool stream_ended_ = false;
    std::optional<std::size_t> trimmed_to_;
    std::unordered_set<std::string> shared_names_; ///< Those that several bots have.
    std::uint64_t names_version_ = 0;
    std::optional<double> grown_for_; ///< Seconds since thinks arrived that `recording_version_` does not cover.
    std::uint64_t recording_version_ = 0;
    std::uint64_t source_version_ = 0;

    std::optional<BotId> bot_;
    std::optional<BotId> awaited_;
    Time time_{};
    std::optional<std::size_t> think_index_;
    double unplayed_ = 0; ///< Milliseconds, less than one.
    std::optional<Snapshot> visit_;
    std::string visit_title_;
    bool visit_is_recorded_ = false;
    bool visit_is_test_ = false;
    std::string pause_cause_;

    std::optional<ThinkView> think_view_;
    std::optional<Carrier> carrier_;
    DefinitionPtr carried_to_;
    bool moved_ = true;
    std::vector<InputChange> applied_what_ifs_;
    std::uint64_t think_version_ = 0;
    Workspace workspace_;

    std::vector<std::string> problems_;
    Jobs jobs_;
};

/// A time on the host's clock, for people: `12.5s`, `3:07.25`.
std::string time_text(Time time);
/// The inverse. `unit` is for a bare number.
std::optional<Time> read_clock_time(std::string words, std::string_view unit);
/// Reads what `time_text` writes, or a duration, and refuses a time outside the recording. A bare number is seconds or,
/// if only that fits, milliseconds.
Result<Time> parse_time_in(const Recording& recording, std::string_view words);

} // namespace reckon::ui
