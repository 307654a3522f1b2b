#include <reckon/internal/recording_draft.hpp>

namespace reckon::detail {

RecordingDraft::RecordingDraft(const std::filesystem::path& file)
    : file_(AsideFile::create(file, ".partial").value()) {}

RecordingDraft::~RecordingDraft() {
    if (!is_committed_) {
        file_.discard();
    }
}

void RecordingDraft::drain() {
    if (encoder.pending() >= std::size_t{60} << 10U) {
        write();
    }
}

void RecordingDraft::commit() {
    write();
    file_.write(RecordingEncoder::footer()).value();
    file_.commit().value();
    is_committed_ = true;
}

void RecordingDraft::write() {
    encoder.take(bytes_);
    encoder.status().value();
    file_.write(bytes_).value();
    bytes_.clear();
}

} // namespace reckon::detail
