#include <reckon/types/consideration.hpp>

#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>

#include <algorithm>
#include <array>

namespace reckon {

std::vector<float> sample(const Curve& curve, std::span<const float> xs) {
    std::vector<detail::Segment> segments;
    const detail::Term term = detail::curve_term(curve, Range{}, 0, 0, segments);
    std::vector<float> values(detail::padded(xs.size()));
    std::copy(xs.begin(), xs.end(), values.begin());
    for (std::size_t first = 0; first < values.size(); first += detail::lane_count) {
        detail::Responses block{};
        detail::baseline::kernel.respond(term, segments.data(), &values[first], block);
        std::copy_n(block.response, detail::lane_count, &values[first]);
    }
    values.resize(xs.size());
    return values;
}

std::string_view to_string(CurveKind kind) noexcept {
    constexpr std::array<std::string_view, 7> words{"linear", "polynomial", "logistic", "logit",
                                                    "normal", "sine",       "points"};
    return detail::word_for(kind, words);
}

std::string_view to_string(When when) noexcept {
    constexpr std::array<std::string_view, 3> words{"always", "starting", "running"};
    return detail::word_for(when, words);
}

} // namespace reckon
