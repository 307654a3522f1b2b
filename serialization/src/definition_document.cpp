#include <reckon/definition_document.hpp>

#include "serialization/src/text_input.hpp"

#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>

#include <system_error>
#include <utility>

namespace reckon {

Result<DefinitionDocument> DefinitionDocument::open(const std::filesystem::path& file, const DefinitionPtr& previous) {
    Result<std::string> bytes = read_definition_bytes(file);
    if (!bytes) {
        return bytes.errors();
    }
    Result<DefinitionPtr> definition = parse_definition(bytes.value(), detail::path_text(file), previous);
    if (!definition) {
        return definition.errors();
    }
    DefinitionDocument document{std::move(definition).value()};
    document.file_ = file;
    document.bytes_ = std::move(bytes).value();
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
        remember(std::move(label));
    } else if (spec == undo_.back().spec) {
        // The gesture is back where it began, so there is nothing to undo.
        undo_.pop_back();
        gesture_ = 0;
    }
    become(std::move(spec));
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
    // Reading a pipe again could wait for ever.
    if (std::error_code ignored; file_.empty() || std::filesystem::is_other(file_, ignored)) {
        return false;
    }
    const Result<std::string> bytes = read_definition_bytes(file_);
    return !bytes || bytes.value() != bytes_;
}

Result<> DefinitionDocument::reload() {
    if (file_.empty()) {
        return Error{.message = "the definition has no file to reload"};
    }
    Result<DefinitionDocument> opened = open(file_, current_.definition);
    if (!opened) {
        return opened.errors();
    }
    bytes_ = std::move(opened.value().bytes_);
    saved_ = opened.value().saved_;
    if (saved_->spec() != spec()) {
        remember("Reload");
        current_ = {.definition = saved_};
        ++revision_;
    }
    gesture_ = 0;
    dirty_ = false;
    return {};
}

Result<std::string> DefinitionDocument::text() const {
    if (!current_.errors.empty()) {
        return current_.errors;
    }
    return edit_definition_text(file_.empty() ? to_toml(spec()) : bytes_, spec(), detail::path_text(file_));
}

Result<> DefinitionDocument::save(IfChangedOnDisk if_changed) {
    if (file_.empty()) {
        return Error{.message = "the definition has no file yet; save it under a name"};
    }
    if (if_changed == IfChangedOnDisk::refuse && changed_on_disk()) {
        return Error{.message = "the file changed on disk since it was read; reload it, overwrite it, or save under "
                                "another name",
                     .file = detail::path_text(file_)};
    }
    return save_as(file_);
}

Result<> DefinitionDocument::save_as(const std::filesystem::path& file) {
    Result<std::string> bytes = text();
    if (!bytes) {
        return bytes.errors();
    }
    if (Result<> written = replace_file(file, bytes.value()); !written) {
        return written;
    }
    file_ = file;
    bytes_ = std::move(bytes).value();
    saved_ = current_.definition;
    gesture_ = 0;
    dirty_ = false;
    return {};
}

DefinitionDocument::Step DefinitionDocument::step_to_here(std::string label) const {
    return {std::move(label), spec(), current_.errors.empty() ? nullptr : current_.definition};
}

void DefinitionDocument::remember(std::string label) {
    undo_.push_back(step_to_here(std::move(label)));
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
    to.push_back(step_to_here(std::move(step.label)));
    gesture_ = 0;
    if (step.stand_in) {
        become(step.stand_in->spec());
    }
    become(std::move(step.spec));
}

void DefinitionDocument::become(DefinitionSpec spec) {
    dirty_ = spec != saved_->spec();
    ++revision_;
    if (Result<DefinitionPtr> compiled = compile(spec, current_.definition)) {
        current_ = {.definition = std::move(compiled).value()};
    } else {
        current_.errors = compiled.errors();
        current_.invalid = std::move(spec);
    }
}

} // namespace reckon
