#include <reckon/definition_document.hpp>

#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/text_input.hpp>

#include "definition/parse_spec.hpp"
#include "edit/comments.hpp"
#include "edit/definition_text.hpp"
#include "edit/merge_spec.hpp"
#include "files/replace_files.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

namespace reckon {
namespace {

std::optional<MergeSide> side_to_keep(const Collision& collision, std::span<const Collision> settled) {
    for (const Collision& other : settled) {
        if (other.location == collision.location && other.mine == collision.mine && other.theirs == collision.theirs) {
            return other.keep;
        }
    }
    return std::nullopt;
}

/// Null if there is none.
const DefinitionFile* first_changed_on_disk(std::span<const DefinitionFile> files) {
    const auto found = std::find_if(files.begin(), files.end(), [](const DefinitionFile& file) {
        // Reading a pipe again could wait for ever.
        if (std::error_code ignored; std::filesystem::is_other(file.path, ignored)) {
            return false;
        }
        const Result<std::string> bytes = read_definition_bytes(file.path);
        return !bytes || bytes.value() != file.bytes;
    });
    return found != files.end() ? &*found : nullptr;
}

std::vector<DefinitionFile> changed_files(std::span<const DefinitionFile> before,
                                          std::span<const DefinitionFile> after) {
    std::vector<DefinitionFile> changed;
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (after[i] != before[i]) {
            changed.push_back(after[i]);
        }
    }
    return changed;
}

} // namespace

Result<DefinitionDocument> DefinitionDocument::open(const std::filesystem::path& file, const DefinitionPtr& previous) {
    Result<std::vector<DefinitionFile>> files = read_definition_files(file);
    Result<DefinitionPtr> definition = files ? detail::parse_related(files.value(), previous) : files.errors();
    if (!definition) {
        return definition.errors();
    }
    DefinitionDocument document{std::move(definition).value()};
    document.file_ = file;
    document.files_ = std::move(files).value();
    return document;
}

DefinitionDocument::DefinitionDocument(DefinitionPtr definition)
    : saved_(std::move(definition)), current_{.definition = saved_} {}

const DefinitionSpec& DefinitionDocument::spec() const noexcept {
    return current_.errors.empty() ? current_.definition->spec() : current_.invalid;
}

void DefinitionDocument::edit(DefinitionSpec spec, std::string label, std::uint64_t gesture) {
    if (spec == this->spec()) {
        return;
    }
    const bool continues = gesture != 0 && gesture == gesture_;
    gesture_ = gesture;
    if (!continues) {
        push_undo_step(std::move(label));
    } else if (spec == undo_.back().spec) {
        // The gesture is back where it began, so there is nothing to undo.
        undo_.pop_back();
        gesture_ = 0;
    }
    set_spec(std::move(spec));
    if (gesture_ == 0) {
        merge_next_step(undo_);
    }
}

std::string_view DefinitionDocument::undo_label() const noexcept {
    return undo_.empty() ? std::string_view{} : undo_.back().label;
}

std::string_view DefinitionDocument::redo_label() const noexcept {
    return redo_.empty() ? std::string_view{} : redo_.back().label;
}

void DefinitionDocument::undo() {
    take_step(undo_, redo_);
}

void DefinitionDocument::redo() {
    take_step(redo_, undo_);
}

bool DefinitionDocument::changed_on_disk() const {
    return first_changed_on_disk(files_) != nullptr;
}

Result<DefinitionDocument> DefinitionDocument::read_again() const {
    if (file_.empty()) {
        return Error{.message = "the definition has no file to reload"};
    }
    return open(file_, current_.definition);
}

Result<std::vector<Collision>> DefinitionDocument::collisions() const {
    const Result<DefinitionDocument> on_disk = read_again();
    if (!on_disk) {
        return on_disk.errors();
    }
    std::vector<Collision> found;
    const Result<DefinitionSpec> merged =
        detail::merge_specs(saved_->spec(), spec(), on_disk.value().spec(), [&](Collision collision) {
            found.push_back(std::move(collision));
            return MergeSide::theirs;
        });
    if (!merged) {
        return merged.errors();
    }
    return found;
}

Result<> DefinitionDocument::reload(std::span<const Collision> settled) {
    Result<DefinitionDocument> read = read_again();
    if (!read) {
        return read.errors();
    }
    DefinitionDocument& on_disk = read.value();
    std::vector<Error> unsettled;
    Result<DefinitionSpec> merged =
        detail::merge_specs(saved_->spec(), spec(), on_disk.spec(), [&](const Collision& collision) {
            const std::optional<MergeSide> side = side_to_keep(collision, settled);
            if (!side) {
                unsettled.push_back({.message = collision.location + " was changed both here and on disk; choose one",
                                     .file = detail::path_text(file_)});
            }
            return side.value_or(MergeSide::theirs);
        });
    if (!merged || !unsettled.empty()) {
        return merged ? unsettled : merged.errors();
    }

    const detail::CommentSet own_comments = detail::comments_without(detail::comments_in(files_), outside_comments_);
    outside_comments_ = detail::comments_without(detail::comments_in(on_disk.files_), own_comments);
    files_ = std::move(on_disk.files_);
    if (on_disk.spec() == saved_->spec()) {
        return {};
    }
    const OutsideChange change{std::exchange(saved_, on_disk.saved_), on_disk.saved_};
    gesture_ = 0;
    current_ = {.definition = saved_};
    set_spec(std::move(merged).value());
    for (std::deque<Step>* steps : {&undo_, &redo_}) {
        for (Step& step : *steps) {
            step.unmerged.push_back(change);
        }
        std::erase_if(*steps, [](const Step& step) { return step.unmerged.size() > undo_limit; });
        merge_next_step(*steps);
    }
    return {};
}

std::vector<std::string> DefinitionDocument::comments_at_risk() const {
    if (outside_comments_.empty()) {
        return {};
    }
    const Result<std::vector<DefinitionFile>> edited = edited_files();
    std::vector<std::string> lost;
    for (const std::string& comment :
         detail::comments_without(detail::comments_in(files_), detail::comments_in(edited ? edited.value() : files_))) {
        if (outside_comments_.contains(comment)) {
            lost.push_back(comment);
        }
    }
    return lost;
}

Result<std::string> DefinitionDocument::text() const {
    if (!current_.errors.empty()) {
        return current_.errors;
    }
    return edit_definition_text(files_.size() == 1 ? files_.front().bytes : to_toml(spec()), spec(),
                                detail::path_text(file_));
}

Result<std::vector<DefinitionFile>> DefinitionDocument::edited_files() const {
    if (!current_.errors.empty()) {
        return current_.errors;
    }
    std::vector<DefinitionFile> files;
    if (files_.empty()) {
        return files;
    }
    Result<std::vector<std::string>> bytes = detail::edit_files(detail::named_bytes(files_), spec());
    if (!bytes) {
        return bytes.errors();
    }
    for (std::size_t i = 0; i < files_.size(); ++i) {
        files.push_back({files_[i].path, std::move(bytes.value()[i])});
    }
    return files;
}

Result<std::vector<DefinitionFile>> DefinitionDocument::unsaved_files() const {
    const Result<std::vector<DefinitionFile>> edited = edited_files();
    if (!edited) {
        return edited.errors();
    }
    return changed_files(files_, edited.value());
}

Result<> DefinitionDocument::save(IfChangedOnDisk if_changed) {
    if (file_.empty()) {
        return Error{.message = "the definition has no file yet; save it under a name"};
    }
    if (const DefinitionFile* changed = first_changed_on_disk(files_);
        if_changed == IfChangedOnDisk::refuse && changed != nullptr) {
        return Error{.message = "the file changed on disk since it was read; reload it, overwrite it, or save under "
                                "another name",
                     .file = detail::path_text(changed->path)};
    }
    if (const std::vector<std::string> lost = comments_at_risk();
        if_changed == IfChangedOnDisk::refuse && !lost.empty()) {
        return Error{.message = "saving would remove a comment that was added on disk: " + lost.front(),
                     .file = detail::path_text(file_)};
    }
    Result<std::vector<DefinitionFile>> edited = edited_files();
    if (!edited) {
        return edited.errors();
    }
    std::vector<DefinitionFile> written = changed_files(files_, edited.value());
    if (written.empty()) {
        written.push_back(files_.back());
    }
    if (Result<> replaced = detail::replace_files(written); !replaced) {
        return replaced;
    }
    mark_saved(std::move(edited).value());
    return {};
}

Result<> DefinitionDocument::save_as(const std::filesystem::path& file) {
    std::error_code ignored;
    if (std::filesystem::equivalent(file, file_, ignored)) {
        return save();
    }
    if (std::any_of(files_.begin(), files_.end(),
                    [&](const DefinitionFile& own) { return std::filesystem::equivalent(file, own.path, ignored); })) {
        return Error{"the definition includes this file; save it under another name", detail::path_text(file)};
    }
    Result<std::string> bytes = text();
    if (!bytes) {
        return bytes.errors();
    }
    if (Result<> written = replace_file(file, bytes.value()); !written) {
        return written;
    }
    mark_saved({{file, std::move(bytes).value()}});
    return {};
}

void DefinitionDocument::mark_saved(std::vector<DefinitionFile> files) {
    files_ = std::move(files);
    file_ = files_.back().path;
    saved_ = current_.definition;
    gesture_ = 0;
    dirty_ = false;
}

DefinitionDocument::Step DefinitionDocument::current_step(std::string label) const {
    return {std::move(label), spec(), current_.errors.empty() ? nullptr : current_.definition};
}

void DefinitionDocument::push_undo_step(std::string label) {
    undo_.push_back(current_step(std::move(label)));
    if (undo_.size() > undo_limit) {
        undo_.pop_front();
    }
    redo_.clear();
}

void DefinitionDocument::take_step(std::deque<Step>& from, std::deque<Step>& to) {
    if (from.empty()) {
        return;
    }
    Step step = std::move(from.back());
    from.pop_back();
    to.push_back(current_step(std::move(step.label)));
    gesture_ = 0;
    if (step.last_valid) {
        set_spec(step.last_valid->spec());
    }
    set_spec(std::move(step.spec));
    merge_next_step(from);
}

void DefinitionDocument::merge_next_step(std::deque<Step>& steps) const {
    const auto theirs = [](const Collision&) { return MergeSide::theirs; };
    for (; !steps.empty(); steps.pop_back()) {
        Step& step = steps.back();
        Result<DefinitionSpec> merged = std::move(step.spec);
        for (const OutsideChange& change : std::exchange(step.unmerged, {})) {
            if (merged) {
                merged = detail::merge_specs(change.before->spec(), merged.value(), change.after->spec(), theirs);
            }
            step.last_valid = step.last_valid ? change.after : nullptr;
        }
        // A step is dropped if, after the merge, taking it would change nothing.
        if (merged && merged.value() != spec()) {
            step.spec = std::move(merged).value();
            return;
        }
    }
}

void DefinitionDocument::set_spec(DefinitionSpec spec) {
    dirty_ = spec != saved_->spec();
    ++revision_;
    if (Result<DefinitionPtr> compiled = detail::compile_related(spec, current_.definition)) {
        current_ = {.definition = std::move(compiled).value()};
    } else {
        current_.errors = compiled.errors();
        current_.invalid = std::move(spec);
    }
}

} // namespace reckon
