#include <reckon/internal/packed_terms.hpp>

#include <reckon/internal/terms.hpp>

#include <algorithm>

namespace reckon::detail {
namespace {

bool is_usual(const Term& term) {
    return term.shape == Shape::interval || term.shape == Shape::linear || term.shape == Shape::logistic ||
           (term.shape == Shape::whole_power && term.power <= 4);
}

void put_term(const Term& term, PackedTerms& packed, std::size_t lane) {
    const bool is_gate = term.shape == Shape::interval;
    const Term interval = is_gate ? term : interval_term({true, true, true}, 0, 0);
    for (const std::size_t which : {parameter::lowest, parameter::highest, parameter::except}) {
        packed.intervals[which][lane] = interval.parameters[which];
    }
    for (std::size_t which = 0; which < parameter::count; ++which) {
        const float of_a_gate = which == parameter::width || which == parameter::offset ? 1 : 0;
        packed.curves[which][lane] = is_gate ? of_a_gate : term.parameters[which];
    }
    if (term.shape != Shape::logistic) {
        packed.powers[lane] = term.shape == Shape::whole_power ? static_cast<float>(term.power) : 1;
        packed.curves[parameter::rate][lane] = 0;
    }
}

} // namespace

std::unique_ptr<const PackedTerms> pack_terms(std::span<const Term> terms, std::size_t own_terms) {
    if (terms.empty() || terms.size() > lane_count || !std::all_of(terms.begin(), terms.end(), is_usual)) {
        return nullptr;
    }
    auto packed = std::make_unique<PackedTerms>();
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        // A spare lane passes any number. It reads the first term's, whose NaN would veto anyway.
        const std::size_t source = lane < terms.size() ? lane : 0;
        const bool reads_target = source >= own_terms;
        packed->reads_target[lane] = reads_target ? 1 : 0;
        packed->offsets[lane] = static_cast<std::uint16_t>(terms[source].input * (reads_target ? lane_count : 1));
        put_term(lane < terms.size() ? terms[lane] : interval_term({true, true, true}, 0, 0), *packed, lane);
    }
    return packed;
}

} // namespace reckon::detail
