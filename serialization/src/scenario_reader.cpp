#include <reckon/scenario.hpp>

#include "serialization/src/json_fields.hpp"
#include "serialization/src/scenario_line.hpp"
#include "serialization/src/text_input.hpp"

#include <utility>

namespace reckon {

ScenarioReader::ScenarioReader(DefinitionPtr definition, std::istream& input, std::string file)
    : definition_(std::move(definition)), input_(&input), file_(std::move(file)) {}

Result<ScenarioReader> ScenarioReader::open(DefinitionPtr definition, const std::filesystem::path& file) {
    Result<std::ifstream> opened = detail::open_file(file);
    if (!opened) {
        return opened.errors();
    }
    auto stream = std::make_unique<std::ifstream>(std::move(opened).value());
    ScenarioReader reader{std::move(definition), *stream, detail::path_text(file)};
    reader.owned_ = std::move(stream);
    return reader;
}

/// Fills `text_`; false at the end. Unlike `std::getline`, it stops at the limit and knows all three line ends.
bool ScenarioReader::read_line() {
    text_.clear();
    ++number_;
    for (char byte = 0; input_->get(byte);) {
        const bool second_half = std::exchange(after_return_, byte == '\r') && byte == '\n';
        if (second_half) {
            continue;
        }
        if (byte == '\n' || byte == '\r') {
            return true;
        }
        if (text_.size() == limits::scenario_line_bytes) {
            detail::reject("the line is longer than the limit of " +
                           std::to_string(limits::scenario_line_bytes >> 20U) + " MiB");
        }
        text_ += byte;
    }
    if (input_->bad() || !input_->eof()) {
        detail::reject("cannot read the scenario");
    }
    return !text_.empty();
}

Result<std::optional<ScenarioLine>> ScenarioReader::next() {
    try {
        while (!ended_ && read_line()) {
            // Every line is checked: files are joined, marks and all, and wide text may begin with a blank line.
            detail::refuse_wide_text(text_, file_).value();
            const std::string_view text = detail::without_bom(text_);
            if (text.find_first_not_of(" \t") == std::string_view::npos) {
                continue;
            }
            detail::check_utf8(text, file_).value();
            ScenarioLine line = detail::read_scenario_line(*definition_, text);
            line.file = file_;
            line.number = number_;
            return std::optional{std::move(line)};
        }
        ended_ = true;
        return std::optional<ScenarioLine>{};
    } catch (const BadResult& bad) {
        ended_ = true;
        const Error& cause = bad.errors().front();
        return Error{.message = cause.message, .file = file_, .line = number_, .column = cause.column};
    }
}

} // namespace reckon
