#include <reckon/definition_file.hpp>
#include <reckon/internal/hosts.hpp>
#include <reckon/internal/output_file.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "bindings/cpp_header.hpp"
#include "bindings/cpp_text.hpp"
#include "command.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

namespace reckon::cli {
namespace {

BindingsSource bindings_source(const Definition& definition, const std::filesystem::path& file) {
    BindingsSource source{detail::path_text(file.filename()), detail::host_model_of(definition), {}, {}};
    for (const detail::HostInput& input : source.model.inputs) {
        source.input_notes.push_back(detail::find_spec(definition, input)->note);
    }
    for (const detail::HostGroup& group : source.model.groups) {
        source.group_notes.push_back(
            definition.resolved().groups[definition.program().names<GroupKind>().at(group.name)].note);
    }
    return source;
}

/// An absolute path, as a depfile has it.
std::string depfile_path(const std::filesystem::path& file) {
    std::error_code ignored;
    const std::u8string path = std::filesystem::absolute(file, ignored).generic_u8string();
    std::string text;
    for (const char8_t letter : path) {
        text += letter == ' ' || letter == '#' ? "\\" : "";
        text += letter == '$' ? "$" : "";
        text += static_cast<char>(letter);
    }
    return text;
}

class BindingsCommand final : public Command {
public:
    Usage usage() override {
        return {"bindings",
                "Generate a C++ header with a definition's inputs, types, kinds and params",
                {{"DEFINITION", &file_, "The definition file (TOML)"},
                 {"-o,--output", &output_, "Write the header here, unless it is unchanged (default: print it)", "FILE"},
                 {"--namespace", &name_space_, "Declare it all in this one (default: the file's name)", "NAME"},
                 {"--depfile", &depfile_, "List the files that the header depends on, for a build tool", "FILE"}}};
    }

    Exit run(const Streams& streams) override {
        if (!depfile_.empty() && output_.empty()) {
            throw BadResult{{Error{"reckon bindings: --depfile needs --output"}}};
        }
        const std::vector<DefinitionFile> files = read_definition_files(file_).value();
        const DefinitionPtr definition = parse_definition(files).value();
        const std::string header = cpp_header(bindings_source(*definition, file_), chosen_namespace());
        if (output_.empty()) {
            streams.out << header;
            return Exit::success;
        }
        if (!depfile_.empty()) {
            check_replaceable(depfile_, FileKind::unknown);
        }
        write_header(header);
        if (!depfile_.empty()) {
            std::string rule = depfile_path(output_) + ':';
            for (const DefinitionFile& file : files) {
                rule += ' ' + depfile_path(file.path);
            }
            write_report(depfile_, rule + '\n');
        }
        return Exit::success;
    }

private:
    [[nodiscard]] std::string chosen_namespace() const {
        const std::string stem = detail::path_text(std::filesystem::path{file_}.stem());
        std::string name = name_space_.empty() ? cpp_identifiers({&stem, 1}, NameCase::snake).front() : name_space_;
        if (!is_cpp_namespace(name)) {
            throw BadResult{{Error{fmt::format("reckon bindings: {} cannot be the namespace; give --namespace a name "
                                               "such as guard or game::ai",
                                               detail::quote(name_space_.empty() ? stem : name))}}};
        }
        return name;
    }

    /// An unchanged header keeps its time, so that nothing is recompiled.
    void write_header(const std::string& header) const {
        constexpr std::size_t largest_header = std::size_t{1} << 28U;
        check_replaceable(output_, FileKind::unknown);
        if (std::error_code ignored;
            std::filesystem::is_regular_file(output_, ignored) && !detail::names_descriptor(output_)) {
            const std::string old = detail::read_file(output_, largest_header).value();
            if (old == header) {
                return;
            }
            if (!old.empty() && !detail::without_bom(old).starts_with(cpp_banner)) {
                throw BadResult{{Error{"will not write over a file that `reckon bindings` did not generate", output_}}};
            }
        }
        write_report(output_, header);
    }

    std::string file_;
    std::string output_;
    std::string name_space_;
    std::string depfile_;
};

} // namespace

std::unique_ptr<Command> make_bindings() {
    return std::make_unique<BindingsCommand>();
}

} // namespace reckon::cli
