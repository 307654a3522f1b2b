#include "attach_record.hpp"

#include <reckon/internal/pick_think.hpp>
#include <reckon/recorder.hpp>
#include <reckon/types/recording_stream.hpp>

#include "bot_timeline.hpp"
#include "interruption.hpp"
#include "progress.hpp"
#include "timeline.hpp"

#include <chrono>
#include <filesystem>

namespace reckon::cli {
namespace {

/// Copies through a `Recorder`, so that each chunk is checked and an older file is replaced only at the end.
class StreamCopier final : public RecordingListener {
public:
    StreamCopier(Recorder& recorder, ProgressLine& progress, std::ostream& err)
        : recorder_(recorder), progress_(progress), err_(err) {}

    void on_think(const RecordedThink& think) override {
        recorder_.on_think(think.before, think.now, think.senses, think.thought);
    }
    void on_annotation(Time time, const Annotation& annotation) override { recorder_.annotate(time, annotation); }
    void on_despawn(Time time, std::uint64_t id) override { recorder_.despawn(time, id); }
    void on_mark(const Mark& mark) override {
        recorder_.mark(mark);
        progress_.clear();
        err_ << time_text(mark.time) << (mark.bot ? "  bot " + std::to_string(*mark.bot) : "") << "  "
             << mark_text(mark) << '\n'
             << std::flush;
    }
    void on_gap(const Gap& gap) override {
        recorder_.gap(gap.time, gap.bot, gap.thinks);
        lost += gap.thinks;
    }
    void on_recorded_refusal(const RecordedRefusal& refusal) override {
        recorder_.refusal(refusal);
        if (refusal.targets_left_out == 0) {
            refused.try_emplace(refusal.bot, refusal.cause);
        }
    }

    std::uint64_t lost = 0;
    std::map<BotId, std::string> refused;

private:
    Recorder& recorder_;
    ProgressLine& progress_;
    std::ostream& err_;
};

RecordedStream copy_stream(Attachment& server, Recorder& recorder, Duration length, std::ostream& err) {
    const Interruption interruption;
    ProgressLine progress{err, "Recording"};
    RecordingDecoder decoder{server.name()};
    StreamCopier copier{recorder, progress, err};
    std::optional<Error> cut_short;
    const auto start = std::chrono::steady_clock::now();
    for (Duration spent{}; spent < length && !cut_short && !Interruption::is_requested;
         spent = std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start)) {
        progress.update(static_cast<std::uint64_t>(spent.count()), static_cast<std::uint64_t>(length.count()));
        const std::optional<std::string> bytes = server.read();
        if (const Result<> fed = bytes ? decoder.feed(*bytes, copier) : Error{server.reason(), server.name()}; !fed) {
            cut_short = fed.errors().front();
        }
        recorder.status().value();
    }
    return {.thinks = recorder.thinks(), .lost = copier.lost, .refused = copier.refused, .cut_short = cut_short};
}

} // namespace

RecordedStream record_stream(Attachment& server, const std::string& file, Duration length, std::ostream& err,
                             const std::function<void()>& begin) {
    std::filesystem::path empty;
    try {
        Recorder recorder = Recorder::create(file).value();
        empty = recorder.partial_file();
        begin();
        empty.clear();
        RecordedStream recorded = copy_stream(server, recorder, length, err);
        if (recorded.thinks == 0 && recorded.refused.empty()) {
            empty = recorder.partial_file();
            refuse((recorded.cut_short ? recorded.cut_short->message : "no watched bot thought in that time") +
                       "; nothing was recorded",
                   server.name());
        }
        recorder.finish().value();
        recorded.bytes = recorder.bytes();
        return recorded;
    } catch (const BadResult&) {
        // A device or a pipe is written directly, and is its own partial file.
        if (std::error_code ignored; empty != file && std::filesystem::is_regular_file(empty, ignored)) {
            std::filesystem::remove(empty, ignored);
        }
        throw;
    }
}

} // namespace reckon::cli
