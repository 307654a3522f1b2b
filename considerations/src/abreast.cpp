#include "considerations/src/abreast.hpp"

#include <algorithm>
#include <limits>

namespace reckon::detail {
namespace {

bool is_usual(const Term& term) {
    return term.shape == Shape::interval || term.shape == Shape::linear || term.shape == Shape::logistic ||
           (term.shape == Shape::whole_power && term.power <= 4);
}

/// Makes a lane that gives 1 for every number.
void leave_open(Abreast& abreast, std::size_t lane) {
    using Float = std::numeric_limits<float>;
    abreast.intervals[parameter::lowest][lane] = -Float::infinity();
    abreast.intervals[parameter::highest][lane] = Float::infinity();
    abreast.intervals[parameter::except][lane] = Float::quiet_NaN();
    abreast.curves[parameter::width][lane] = 1;
    abreast.curves[parameter::offset][lane] = 1;
    abreast.powers[lane] = 1;
}

void put(const Term& term, Abreast& abreast, std::size_t lane) {
    if (term.shape == Shape::interval) {
        for (const std::size_t which : {parameter::lowest, parameter::highest, parameter::except}) {
            abreast.intervals[which][lane] = term.parameters[which];
        }
        return;
    }
    for (std::size_t which = 0; which < parameter::count; ++which) {
        abreast.curves[which][lane] = term.parameters[which];
    }
    if (term.shape == Shape::logistic) {
        abreast.powers[lane] = 0;
    } else {
        abreast.powers[lane] = term.shape == Shape::linear ? 1.0F : term.power;
        abreast.curves[parameter::rate][lane] = 0;
    }
}

} // namespace

std::unique_ptr<const Abreast> put_abreast(std::span<const Term> terms, std::size_t own_terms) {
    if (terms.empty() || terms.size() > lane_count || !std::all_of(terms.begin(), terms.end(), is_usual)) {
        return nullptr;
    }
    auto abreast = std::make_unique<Abreast>();
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        // A spare lane reads the last term's input again, where NaN is a veto anyway.
        const std::size_t term = std::min(lane, terms.size() - 1);
        const bool of_target = term >= own_terms;
        abreast->of_target[lane] = of_target ? 1 : 0;
        abreast->inputs[lane] = static_cast<std::uint16_t>(terms[term].input * (of_target ? lane_count : 1));
        leave_open(*abreast, lane);
        if (term == lane) {
            put(terms[term], *abreast, lane);
        }
    }
    return abreast;
}

} // namespace reckon::detail
