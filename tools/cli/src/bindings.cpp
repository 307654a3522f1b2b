#include <reckon/definition_file.hpp>
#include <reckon/internal/hosts.hpp>
#include <reckon/internal/output_file.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "bindings/generators.hpp"
#include "command.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::cli {
namespace {

struct BindingsLanguage {
    std::string_view name{};
    std::string_view extension{};
    std::string_view comment_sign{};
    std::string (*generate)(const BindingsSource&) = nullptr;
};

/// The first is for a file whose extension is none of these.
constexpr auto languages = std::to_array<BindingsLanguage>({
    {"cpp", ".hpp", "//", cpp_header},
    {"csharp", ".cs", "//", csharp_source},
    {"java", ".java", "//", java_source},
    {"lua", ".lua", "--", lua_source},
});

std::string language_names() {
    std::vector<std::string_view> names;
    names.reserve(languages.size());
    for (const BindingsLanguage& language : languages) {
        names.push_back(language.name);
    }
    return fmt::format("{}", fmt::join(names, ", "));
}

BindingsSource bindings_source(const Definition& definition, const std::filesystem::path& file) {
    BindingsSource source{.file_name = detail::path_text(file.filename()),
                          .file_stem = detail::path_text(file.stem()),
                          .model = detail::host_model_of(definition)};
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
                "Generate typed code for a definition's inputs, types, kinds and params",
                {{"DEFINITION", &file_, "The definition file (TOML)"},
                 {"-o,--output", &output_, "Write the code here, unless it is unchanged (default: print it)", "FILE"},
                 {"--language", &language_, language_names() + " (default: by the output's extension, or cpp)", "NAME"},
                 {"--namespace", &name_space_, "Declare it all in this one (default: the file's name)", "NAME"},
                 {"--depfile", &depfile_, "List the files that the code depends on, for a build tool", "FILE"}}};
    }

    Exit run(const Streams& streams) override {
        if (!depfile_.empty() && output_.empty()) {
            throw BadResult{{Error{"reckon bindings: --depfile needs --output"}}};
        }
        const BindingsLanguage& language = chosen_language();
        const std::vector<DefinitionFile> files = read_definition_files(file_).value();
        BindingsSource source = bindings_source(*parse_definition(files).value(), file_);
        source.output_stem = detail::path_text(std::filesystem::path{output_}.stem());
        source.name_space = name_space_;
        const std::string code = language.generate(source);
        if (output_.empty()) {
            streams.out << code;
            return Exit::success;
        }
        if (!depfile_.empty()) {
            check_replaceable(depfile_, FileKind::unknown);
        }
        write_code(code, language);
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
    [[nodiscard]] const BindingsLanguage& chosen_language() const {
        const std::string extension = detail::path_text(std::filesystem::path{output_}.extension());
        for (const BindingsLanguage& language : languages) {
            if (language_.empty() ? detail::same_word(extension, language.extension)
                                  : detail::same_word(language_, language.name)) {
                return language;
            }
        }
        if (!language_.empty()) {
            throw BadResult{{Error{fmt::format("reckon bindings: --language is {}, but must be one of {}",
                                               detail::quote(language_), language_names())}}};
        }
        return languages.front();
    }

    /// An unchanged file keeps its time, so that nothing is recompiled.
    void write_code(const std::string& code, const BindingsLanguage& language) const {
        constexpr std::size_t largest_file = std::size_t{1} << 28U;
        check_replaceable(output_, FileKind::unknown);
        if (std::error_code ignored;
            std::filesystem::is_regular_file(output_, ignored) && !detail::names_descriptor(output_)) {
            const std::string old = detail::read_file(output_, largest_file).value();
            if (old == code) {
                return;
            }
            const std::string banner = fmt::format("{} {}", language.comment_sign, bindings_banner);
            if (!old.empty() && !detail::without_bom(old).starts_with(banner)) {
                throw BadResult{{Error{"will not write over a file that `reckon bindings` did not generate", output_}}};
            }
        }
        write_report(output_, code);
    }

    std::string file_;
    std::string output_;
    std::string language_;
    std::string name_space_;
    std::string depfile_;
};

} // namespace

void refuse_namespace(const BindingsSource& source, std::string_view examples) {
    throw BadResult{{Error{
        fmt::format("reckon bindings: {} cannot be the namespace; give --namespace a name such as {}",
                    detail::quote(source.name_space.empty() ? source.file_stem : source.name_space), examples)}}};
}

std::unique_ptr<Command> make_bindings() {
    return std::make_unique<BindingsCommand>();
}

} // namespace reckon::cli
