#include <reckon/recorder.hpp>

#include <reckon/files.hpp>
#include <reckon/internal/aside_file.hpp>
#include <reckon/internal/text_input.hpp>

#include "stored/recording_writer.hpp"

#include <atomic>
#include <exception>
#include <mutex>

namespace reckon {

struct Recorder::State {
    State(detail::AsideFile aside, std::string shown, Unfinished unfinished)
        : keeps_partial(unfinished == Unfinished::keep), file(std::move(aside)), name(std::move(shown)) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (!keeps_partial && has_partial) {
            const std::lock_guard lock{mutex};
            is_open = false;
            file.discard();
        } else if (std::uncaught_exceptions() > exceptions_at_start) {
            writer.flush(); // A run that an exception ends must not replace an older, whole recording.
        } else {
            finish();
        }
    }

    /// Runs a step that uses the file, under the lock. If it fails, the recording is over.
    template <class Step> void attempt(const Step& step) noexcept {
        const std::lock_guard lock{mutex};
        if (!is_open) {
            return;
        }
        try {
            result = step();
        } catch (const std::exception&) {
            lacks_memory = true;
        }
        if (!result || lacks_memory) {
            is_open = false;
            writer.stop();
            file.close();
        }
    }

    Result<> write(std::string_view bytes) {
        written += bytes.size();
        return file.write(bytes);
    }

    /// A server that starts and stops again must not cost the recording of the run before.
    Result<> commit(bool has_thinks) {
        if (has_thinks || !file.would_replace()) {
            Result<> committed = file.commit();
            has_partial = !committed;
            return committed;
        }
        if (writer.has_refusals()) {
            return Error{"every think was refused, so the older file was kept"};
        }
        file.discard();
        has_partial = false;
        return Error{"no think was recorded, so the older file was kept"};
    }

    void finish() noexcept {
        writer.stop();
        writer.end_segment();
        writer.flush();
        attempt([&, has_thinks = writer.thinks() > 0] {
            Result<> ended = writer.status();
            ended = ended ? write(RecordingEncoder::footer()) : ended;
            ended = ended ? commit(has_thinks) : ended;
            is_open = false;
            return ended;
        });
    }

    Result<> status() {
        const std::lock_guard lock{mutex};
        const Result<> first = lacks_memory ? Error{"cannot record: out of memory"} : result;
        const Result<> any = first ? writer.status() : first;
        if (any) {
            return {};
        }
        const std::string hint =
            keeps_partial && has_partial ? "; what was recorded is in " + detail::path_text(file.path()) : "";
        return Error{any.errors().front().message + hint, name};
    }

    const int exceptions_at_start = std::uncaught_exceptions();
    const bool keeps_partial;
    bool lacks_memory = false;
    bool has_partial = true; ///< Until it is committed or discarded.
    bool is_open = true;
    std::mutex mutex; ///< Over the file, `result` and the three flags above. A think takes it only to flush.
    detail::AsideFile file;
    std::string name;
    std::atomic<std::uint64_t> written = 0;
    std::atomic<bool> is_watching = true;
    Result<> result;
    /// Last, so that its thread ends while the file is there.
    detail::RecordingWriter writer{detail::RecordingWriter::Use::file,
                                   [this](std::string_view chunk) { attempt([&] { return write(chunk); }); }};
};

Result<Recorder> Recorder::create(const std::filesystem::path& file, Unfinished unfinished) {
    std::error_code ignored;
    if (const Result<FileKind> kind =
            std::filesystem::is_regular_file(file, ignored) ? file_kind(file) : FileKind::unknown;
        kind && kind.value() != FileKind::unknown && kind.value() != FileKind::recording) {
        return Error{"will not write over a " + std::string{to_string(kind.value())}, detail::path_text(file)};
    }
    Result<detail::AsideFile> aside = detail::AsideFile::create(file, ".partial");
    if (!aside) {
        return aside.errors();
    }
    const std::string header = RecordingEncoder::header();
    if (const Result<> wrote = aside.value().write(header); !wrote) {
        aside.value().discard();
        return wrote.errors();
    }
    auto state = std::make_unique<State>(std::move(aside).value(), detail::path_text(file), unfinished);
    state->written = header.size();
    return Recorder{std::move(state)};
}

Recorder::Recorder(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

void Recorder::on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept {
    state_->writer.observe(before, now, senses, thought);
}

void Recorder::on_refusal(const Brain& brain, Time now, const Senses& senses, const Thought& thought) noexcept {
    on_think(brain, now, senses, thought);
}

bool Recorder::observes(BotId /*bot*/) const noexcept {
    return !state_->writer.is_over();
}

bool Recorder::watches(BotId bot) const noexcept {
    return state_->is_watching && observes(bot);
}

void Recorder::set_watching(bool watching) noexcept {
    state_->is_watching = watching;
}

void Recorder::mark(const Mark& event) noexcept {
    state_->writer.mark(event);
}

void Recorder::refusal(const RecordedRefusal& refusal) noexcept {
    state_->writer.refusal(refusal);
}

void Recorder::trigger(const Trigger& trigger) noexcept {
    state_->writer.trigger(trigger);
}

void Recorder::annotate(Time now, const Annotation& annotation) noexcept {
    state_->writer.annotate(now, annotation);
}

void Recorder::despawn(Time now, std::uint64_t id) noexcept {
    state_->writer.despawn(now, id);
}

void Recorder::gap(Time now, BotId bot, std::uint64_t thinks) noexcept {
    state_->writer.gap({now, bot, thinks});
}

void Recorder::flush() noexcept {
    state_->writer.flush();
}

Result<> Recorder::finish() {
    state_->finish();
    return state_->status();
}

Result<> Recorder::status() const {
    return state_->status();
}

const std::filesystem::path& Recorder::partial_file() const noexcept {
    return state_->file.path();
}

std::uint64_t Recorder::thinks() const noexcept {
    return state_->writer.thinks();
}

std::uint64_t Recorder::bytes() const noexcept {
    return state_->written + state_->writer.pending();
}

} // namespace reckon
