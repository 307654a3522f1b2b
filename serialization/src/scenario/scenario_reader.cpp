#include <reckon/internal/input_file.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/scenario.hpp>

#include "files/encoding.hpp"
#include "scenario/json_fields.hpp"
#include "scenario/scenario_line.hpp"

#include <fmt/format.h>

#include <iostream>
#include <utility>

namespace reckon {

ScenarioReader::ScenarioReader(DefinitionPtr definition, std::istream& input, std::string file)
    : definition_(std::move(definition)), input_(&input), file_(std::move(file)) {}

Result<ScenarioReader> ScenarioReader::open(DefinitionPtr definition, const std::filesystem::path& file) {
    Result<std::unique_ptr<std::istream>> opened = detail::open_input(file);
    if (!opened) {
        return opened.errors();
    }
    ScenarioReader reader{std::move(definition), *opened.value(), detail::path_text(file)};
    reader.owned_ = std::move(opened).value();
    return reader;
}

/// Reads until `bytes_` has this size. False if the input ends first.
bool ScenarioReader::fill(std::size_t size) {
    for (char byte = 0; bytes_.size() < size && input_->get(byte);) {
        bytes_ += byte;
    }
    if (bytes_.size() < size && (input_->bad() || !input_->eof())) {
        detail::reject("cannot read the file");
    }
    return bytes_.size() >= size;
}

/// The next line as UTF-8, or none at the end. Unlike `std::getline`, it stops at the limit and knows LF, CRLF and CR.
std::optional<std::string> ScenarioReader::read_line() {
    ++number_;
    if (encoding_ == nullptr) {
        while (detail::is_partial_bom(bytes_) && fill(bytes_.size() + 1)) {
        }
        encoding_ = &detail::encoding_of(bytes_);
    }
    const auto check_size = [](std::size_t size) {
        if (size > limits::scenario_line_bytes) {
            detail::reject(
                fmt::format("the line is longer than the limit of {} MiB", limits::scenario_line_bytes >> 20U));
        }
    };
    const std::size_t unit_bytes = encoding_->unit_bytes;
    const std::string line_feed = detail::encode_like(encoding_->bom, "\n").substr(encoding_->bom.size());
    const std::string carriage_return = detail::encode_like(encoding_->bom, "\r").substr(encoding_->bom.size());
    // The LF of a CRLF is only read now, since a pipe's writer may have sent nothing after the CR.
    if (after_return_ && fill(unit_bytes) && bytes_.starts_with(line_feed)) {
        bytes_.erase(0, unit_bytes);
    }
    std::size_t end = 0;
    for (; fill(end + unit_bytes); end += unit_bytes) {
        const std::string_view unit{&bytes_[end], unit_bytes};
        after_return_ = unit == carriage_return;
        if (after_return_ || unit == line_feed) {
            break;
        }
        check_size(end / unit_bytes);
    }
    if (bytes_.empty()) {
        return std::nullopt;
    }
    // Without a line end, the line includes any part of a code unit that the file ends in.
    const bool has_line_end = bytes_.size() >= end + unit_bytes;
    std::string text =
        detail::decode_as(*encoding_, std::string_view{bytes_}.substr(0, has_line_end ? end : bytes_.size()), {})
            .value();
    bytes_.erase(0, end + unit_bytes);
    check_size(text.size());
    return text;
}

/// Skims the input up to its end or its first bad line, and returns to where it was.
ScenarioClaims ScenarioReader::look_ahead() {
    // On Windows, standard input may seem to seek even though it is a pipe.
    const std::istream::pos_type nowhere{-1};
    const auto start = input_ != &std::cin && input_->good() ? input_->tellg() : nowhere;
    if (start == nowhere || input_->rdbuf()->pubseekpos(start, std::ios::in) != start) {
        return ScenarioClaims::unknown;
    }
    detail::ClaimsSurvey survey;
    try {
        ScenarioReader ahead{definition_, *input_, file_};
        for (std::optional<std::string> text; !survey.is_final() && (text = ahead.read_line());) {
            if (text->find_first_not_of(" \t") != std::string::npos) {
                survey.add(detail::skim_scenario_line(*text));
            }
        }
    } catch (const BadResult&) { // NOLINT(bugprone-empty-catch): `next` reports it when it gets there.
    }
    input_->clear();
    input_->seekg(start);
    return survey.answers();
}

Result<std::optional<ScenarioLine>> ScenarioReader::next() {
    try {
        const bool is_first = number_ == 0;
        if (is_first && definition_->program().has_claims) {
            answers_ = look_ahead();
        }
        for (std::optional<std::string> text; !ended_ && (text = read_line());) {
            if (text->find_first_not_of(" \t") == std::string::npos) {
                continue;
            }
            ScenarioLine line = detail::read_scenario_line(*definition_, *text);
            line.file = file_;
            line.number = number_;
            line.answers = answers_;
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
