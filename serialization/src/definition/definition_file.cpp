#include <reckon/definition_file.hpp>

#include <reckon/internal/reload.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/limits.hpp>

#include "definition/parse_spec.hpp"

namespace reckon {

Result<DefinitionPtr> load_definition(const std::filesystem::path& file, const DefinitionPtr& previous) {
    const Result<std::string> bytes = read_definition_bytes(file);
    if (!bytes) {
        return bytes.errors();
    }
    return parse_definition(bytes.value(), detail::path_text(file), previous);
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
    Result<DefinitionSpec> spec = detail::parse_spec(bytes, file);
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
        error.file = file;
    }
    locate(errors, bytes, file);
    return errors;
}

Result<DefinitionPtr> detail::parse_related(std::string_view bytes, std::string_view file,
                                            const DefinitionPtr& previous) {
    Result<DefinitionSpec> spec = parse_spec(bytes, file);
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
    if (errors.empty()) {
        return;
    }
    if (const Result<detail::TomlNode> document = detail::parse_document(bytes, file)) {
        detail::locate_in(errors, document.value(), file);
    }
}

} // namespace reckon
