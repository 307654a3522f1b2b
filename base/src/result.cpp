#include <reckon/result.hpp>

#include <reckon/internal/text.hpp>

namespace reckon {
namespace {

std::string path_text(const SpecPath& path) {
    std::string text;
    for (const auto& step : path) {
        if (const auto* key = std::get_if<std::string>(&step)) {
            text += (text.empty() ? "" : ".") + detail::printable(*key);
        } else {
            text += '[' + std::to_string(std::get<std::size_t>(step)) + ']';
        }
    }
    return text;
}

} // namespace

std::string to_string(const Error& error) {
    std::string location = detail::printable(error.file);
    if (error.line != 0) {
        location += (location.empty() ? "line " : ":") + std::to_string(error.line);
        if (error.column != 0) {
            location += ':' + std::to_string(error.column);
        }
    } else if (!error.path.empty()) {
        location += (location.empty() ? "" : ": ") + path_text(error.path);
        location += error.offset ? ", character " + std::to_string(*error.offset + 1) : "";
    }
    return location.empty() ? error.message : location + ": " + error.message;
}

std::string to_string(const std::vector<Error>& errors) {
    std::string text;
    for (const Error& error : errors) {
        text += (text.empty() ? "" : "\n") + to_string(error);
    }
    return text;
}

BadResult::BadResult(std::vector<Error> errors) : std::runtime_error(to_string(errors)), errors_(std::move(errors)) {}

void throw_bad_result(const std::vector<Error>& errors) {
    throw BadResult{errors};
}

} // namespace reckon
