#include <reckon/definition_file.hpp>

#include <reckon/internal/reload.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/limits.hpp>

#include "definition/parse_spec.hpp"

#include <array>

namespace reckon {
namespace {

Result<DefinitionPtr> compile_files(std::span<const detail::NamedBytes> files, const DefinitionPtr& previous) {
    Result<DefinitionSpec> spec = detail::parse_spec(files);
    if (!spec) {
        return spec.errors();
    }
    Result<DefinitionPtr> definition = compile(std::move(spec).value(), previous);
    if (definition) {
        return definition;
    }
    // The spec is valid, so these are about how it follows `previous`.
    std::vector<Error> errors = definition.errors();
    for (Error& error : errors) {
        error.file = files.back().name;
    }
    detail::JoinedDocument::parse(files).value().locate(errors);
    return errors;
}

void locate_in(std::span<Error> errors, std::span<const detail::NamedBytes> files) {
    if (errors.empty()) {
        return;
    }
    if (const Result<detail::JoinedDocument> document = detail::JoinedDocument::parse(files)) {
        document.value().locate(errors);
    }
}

} // namespace

Result<DefinitionPtr> load_definition(const std::filesystem::path& file, const DefinitionPtr& previous) {
    const Result<std::vector<DefinitionFile>> files = read_definition_files(file);
    return files ? parse_definition(files.value(), previous) : files.errors();
}

Result<> reload(DefinitionPtr& definition, const std::filesystem::path& file) {
    if (!definition) {
        return Error{"there is no definition to reload; call load_definition first", detail::path_text(file)};
    }
    definition = detail::current(definition);
    Result<DefinitionPtr> loaded = load_definition(file, definition);
    if (!loaded) {
        return loaded.errors();
    }
    detail::succeed(definition, std::move(loaded).value());
    return {};
}

Result<DefinitionPtr> parse_definition(std::string_view bytes, std::string_view file, const DefinitionPtr& previous) {
    return compile_files(std::array{detail::NamedBytes{std::string{file}, bytes}}, previous);
}

Result<DefinitionPtr> parse_definition(std::span<const DefinitionFile> files, const DefinitionPtr& previous) {
    return compile_files(detail::named_bytes(files), previous);
}

Result<DefinitionPtr> detail::parse_related(std::span<const DefinitionFile> files, const DefinitionPtr& previous) {
    Result<DefinitionSpec> spec = parse_spec(named_bytes(files));
    return spec ? compile_related(std::move(spec).value(), previous) : spec.errors();
}

Result<DefinitionPtr> detail::parse_stored(std::string_view bytes, std::string_view file,
                                           const DefinitionPtr& previous) {
    Result<DefinitionSpec> spec = parse_spec(bytes, file, validate_contents);
    return spec ? compile_stored(std::move(spec).value(), previous) : spec.errors();
}

Result<std::string> read_definition_bytes(const std::filesystem::path& file) {
    return detail::read_file(file, limits::definition_bytes);
}

void locate(std::span<Error> errors, std::string_view bytes, std::string_view file) {
    locate_in(errors, std::array{detail::NamedBytes{std::string{file}, bytes}});
}

void locate(std::span<Error> errors, std::span<const DefinitionFile> files) {
    locate_in(errors, detail::named_bytes(files));
}

} // namespace reckon
