#include <reckon/describe.hpp>
#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <string_view>

namespace reckon {

TargetNames::TargetNames(std::span<const Annotation> annotations) {
    std::map<std::string_view, std::size_t> uses;
    for (const Annotation& each : annotations) {
        ++uses[each.name];
    }
    for (const Annotation& each : annotations) {
        if (!each.name.empty()) {
            const bool is_clear =
                uses[each.name] == 1 && each.name.find_first_not_of("0123456789") != std::string::npos;
            const std::string name = detail::printable(each.name);
            texts_[each.id] = is_clear ? name : fmt::format("{} ({})", each.id, name);
        }
    }
}

std::string TargetNames::of(std::uint64_t id) const {
    const auto found = texts_.find(id);
    return found == texts_.end() ? std::to_string(id) : found->second;
}

} // namespace reckon
