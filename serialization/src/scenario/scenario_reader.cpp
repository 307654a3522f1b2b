#include <reckon/internal/input_file.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/scenario.hpp>

#include "scenario/json_fields.hpp"
#include "scenario/scenario_line.hpp"

#include <utility>

namespace reckon {

ScenarioReader::ScenarioReader(DefinitionPtr definition, std::istream& input, std::string file)
    : definition_(std::move(definition)), owned_(detail::decode_stream(input)), input_(owned_.get()),
      file_(std::move(file)) {}

Result<ScenarioReader> ScenarioReader::open(DefinitionPtr definition, const std::filesystem::path& file) {
    Result<std::unique_ptr<std::istream>> opened = detail::open_input(file);
    if (!opened) {
        return opened.errors();
    }
    ScenarioReader reader{std::move(definition), *opened.value(), detail::path_text(file)};
    reader.owned_ = detail::decode_stream(std::move(opened).value());
    reader.input_ = reader.owned_.get();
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
    return !text_.empty();
}

Result<std::optional<ScenarioLine>> ScenarioReader::next() {
    try {
        const bool is_first = number_ == 0;
        while (!ended_ && read_line()) {
            // Every line is checked, since files are joined, marks and all.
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
        if (is_first) {
            // Most likely whatever should have written it has failed.
            return Error{.message = "the scenario is empty: it has no think", .file = file_, .line = 1};
        }
        return std::optional<ScenarioLine>{};
    } catch (const BadResult& bad) {
        ended_ = true;
        const Error& cause = bad.errors().front();
        return Error{.message = cause.message, .file = file_, .line = number_, .column = cause.column};
    }
}

} // namespace reckon
