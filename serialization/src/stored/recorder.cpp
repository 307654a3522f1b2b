#include <reckon/recorder.hpp>

#include <reckon/files.hpp>
#include <reckon/internal/aside_file.hpp>
#include <reckon/internal/text_input.hpp>

#include "stored/chunks.hpp"
#include "stored/interval_timer.hpp"

#include <atomic>
#include <exception>
#include <mutex>

namespace reckon {

// One lock over one encoder puts every thread's thinks in one order, so a bot may hop between threads.
struct Recorder::State {
    State(detail::AsideFile aside, std::string shown, Unfinished unfinished)
        : file(std::move(aside)), name(std::move(shown)), keeps_partial(unfinished == Unfinished::keep) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (!keeps_partial && has_partial) {
            file.discard();
        } else if (std::uncaught_exceptions() > exceptions_at_start) {
            flush(); // A run that an exception ends must not replace an older, whole recording.
        } else {
            finish();
        }
    }

    /// Hands the encoder to `encode`, unless the recording is over.
    template <class Encode> void record(Time now, const Encode& encode) noexcept {
        const std::lock_guard lock{mutex};
        if (!is_open) {
            return;
        }
        encode(encoder);
        // A few bots take minutes to fill a chunk, and a crash should not lose the very thinks that led to it.
        if ((keeps_partial && timer.begin_interval_if_due(now)) ||
            encoder.pending() >= detail::usual_chunk_bytes - 1024) {
            flush();
        }
    }

    /// Runs a step that uses the file. If it fails, the recording is over.
    template <class Step> void attempt(const Step& step) noexcept {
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
            file.close();
        }
    }

    Result<> write(std::string_view bytes) {
        written += bytes.size();
        return file.write(bytes);
    }

    void flush() noexcept {
        attempt([&] {
            buffer.clear();
            encoder.take(buffer);
            const Result<> wrote = write(buffer);
            return wrote ? encoder.status() : wrote;
        });
    }

    /// A server that starts and stops again must not cost the recording of the run before.
    Result<> commit() {
        if (thinks > 0 || !file.would_replace()) {
            Result<> committed = file.commit();
            has_partial = !committed;
            return committed;
        }
        if (has_refusals) {
            return Error{"every think was refused, so the older file was kept"};
        }
        file.discard();
        has_partial = false;
        return Error{"no think was recorded, so the older file was kept"};
    }

    void finish() noexcept {
        encoder.keyframe();
        flush();
        attempt([&] { return write(RecordingEncoder::footer()); });
        attempt([&] { return commit(); });
        is_open = false;
    }

    Result<> status() const {
        const Result<> first = lacks_memory ? Error{"cannot record: out of memory"} : result;
        const Result<> any = first ? encoder.status() : first;
        if (any) {
            return {};
        }
        const std::string hint =
            keeps_partial && has_partial ? "; what was recorded is in " + detail::path_text(file.path()) : "";
        return Error{any.errors().front().message + hint, name};
    }

    std::mutex mutex;
    RecordingEncoder encoder;
    detail::AsideFile file;
    std::string name;
    std::string buffer;
    detail::IntervalTimer timer;
    std::uint64_t written = 0;
    std::uint64_t thinks = 0;
    Result<> result;
    int exceptions_at_start = std::uncaught_exceptions();
    bool lacks_memory = false;
    bool has_refusals = false;
    bool keeps_partial;
    bool has_partial = true;         ///< Until it is committed or discarded.
    std::atomic<bool> is_open{true}; ///< Written under the lock.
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
    state_->record(now, [&](RecordingEncoder& encoder) {
        encoder.on_think(before, now, senses, thought);
        state_->thinks += thought ? 1U : 0U;
        state_->has_refusals = state_->has_refusals || !thought;
    });
}

void Recorder::on_refusal(const Brain& brain, Time now, const Senses& senses, const Thought& thought) noexcept {
    on_think(brain, now, senses, thought);
}

bool Recorder::watches(BotId /*bot*/) const noexcept {
    return state_->is_open.load(std::memory_order_relaxed);
}

void Recorder::mark(const Mark& event) noexcept {
    state_->record(event.time, [&](RecordingEncoder& encoder) { encoder.mark(event); });
}

void Recorder::refusal(const RecordedRefusal& refusal) noexcept {
    state_->record(refusal.to, [&](RecordingEncoder& encoder) {
        encoder.refusal(refusal);
        state_->has_refusals = true;
    });
}

void Recorder::trigger(const Trigger& trigger) noexcept {
    state_->record(trigger.time, [&](RecordingEncoder& encoder) { encoder.trigger(trigger); });
}

void Recorder::annotate(Time now, const Annotation& annotation) noexcept {
    state_->record(now, [&](RecordingEncoder& encoder) { encoder.annotate(now, annotation); });
}

void Recorder::despawn(Time now, std::uint64_t id) noexcept {
    state_->record(now, [&](RecordingEncoder& encoder) { encoder.despawn(now, id); });
}

void Recorder::gap(Time now, BotId bot, std::uint64_t thinks) noexcept {
    state_->record(now, [&](RecordingEncoder& encoder) { encoder.gap(now, bot, thinks); });
}

void Recorder::flush() noexcept {
    const std::lock_guard lock{state_->mutex};
    state_->flush();
}

Result<> Recorder::finish() {
    const std::lock_guard lock{state_->mutex};
    state_->finish();
    return state_->status();
}

Result<> Recorder::status() const {
    const std::lock_guard lock{state_->mutex};
    return state_->status();
}

const std::filesystem::path& Recorder::partial_file() const noexcept {
    return state_->file.path();
}

std::uint64_t Recorder::thinks() const noexcept {
    const std::lock_guard lock{state_->mutex};
    return state_->thinks;
}

std::uint64_t Recorder::bytes() const noexcept {
    const std::lock_guard lock{state_->mutex};
    return state_->written + state_->encoder.pending();
}

} // namespace reckon
