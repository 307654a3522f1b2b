#pragma once

#include <reckon/internal/aside_file.hpp>
#include <reckon/recorder.hpp>

#include <filesystem>
#include <string>

namespace reckon::detail {

/// A recording that replaces its file only on `commit`; unlike a `Recorder`, it leaves nothing if it is abandoned.
/// Every failure throws `BadResult`.
class RecordingDraft {
public:
    explicit RecordingDraft(const std::filesystem::path& file);
    RecordingDraft(const RecordingDraft&) = delete;
    RecordingDraft& operator=(const RecordingDraft&) = delete;
    ~RecordingDraft();

    /// Writes out what the encoder holds, once that is enough to be worth it.
    void drain();
    void commit();

    RecordingEncoder encoder;

private:
    void write();

    AsideFile file_;
    std::string bytes_ = RecordingEncoder::header();
    bool is_committed_ = false;
};

} // namespace reckon::detail
